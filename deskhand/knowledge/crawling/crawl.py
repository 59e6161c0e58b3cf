"""One reading of an address: the pages that its sitemap lists, or it and the pages below it."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

import httpx2
from httpx2 import URL

from deskhand.core.text import digest
from deskhand.knowledge.crawling.addresses import address, is_below, is_on_site
from deskhand.knowledge.crawling.contents import Sitemap, document_in, links_in, sitemap_in
from deskhand.knowledge.crawling.fetching import (
    AGENT,
    Failed,
    Fetcher,
    Gone,
    Outage,
    OverLimit,
    Page,
    Skipped,
)
from deskhand.knowledge.documents import Document

MOST_BYTES = 200_000_000
MOST_SECONDS = 900


@dataclass
class Reading:
    documents: list[Document] = field(default_factory=list)
    kept: set[str] = field(default_factory=set)  # earlier pages that stay as they are
    problems: list[str] = field(default_factory=list)
    trouble: str | None = None  # why it is not whole


async def crawl(
    start: URL, known: Collection[str], most_pages: int, progress: Callable[[str], None]
) -> Reading:
    """`known` names the pages that the last reading left."""
    async with httpx2.AsyncClient(timeout=None, headers={"user-agent": AGENT}) as http:
        fetcher = Fetcher(http, start, MOST_BYTES)
        return await _Crawl(fetcher, start, set(known), most_pages, progress).run()


class _Crawl:
    def __init__(
        self,
        fetcher: Fetcher,
        start: URL,
        known: set[str],
        most_pages: int,
        progress: Callable[[str], None],
    ) -> None:
        self._fetcher = fetcher
        self._start = start
        self._known = known
        self._most_pages = most_pages
        self._progress = progress
        self._reading = Reading()
        self._queue: deque[URL] = deque()
        self._seen = {start}
        self._asked = 0
        self._top: Page | None = None  # links below it are followed; None for a sitemap
        self._is_all_listed = True
        self._gone: set[str] = set()
        self._by_text: dict[str, Document] = {}

    async def run(self) -> Reading:
        reading = self._reading
        try:
            async with asyncio.timeout(MOST_SECONDS):
                await self._read_all()
        except TimeoutError:
            self._cut(f"{MOST_SECONDS} seconds")
        except OverLimit as limit:
            self._cut(str(limit))
        except Outage as outage:
            trouble = f"Nothing was changed, since {outage}."
            return Reading(kept=self._known, problems=[trouble], trouble=trouble)
        reading.documents = list(self._by_text.values())
        if not self._is_all_listed:
            reading.kept = self._known - self._gone
        return reading

    async def _read_all(self) -> None:
        await self._begin()
        await self._drain()
        if not self._is_all_listed:  # so each earlier page must say for itself whether it is gone
            self._add(map(URL, sorted(self._known)))
            await self._drain()
        if await self._shows_a_notice():
            raise Outage("the site shows one page, such as a notice, in place of the others")
        if await self._has_vanished():
            raise Outage("the site has none of its pages, not even its home page")

    async def _begin(self) -> None:
        try:
            page = await self._get(self._start)
            if sitemap := await asyncio.to_thread(sitemap_in, page):
                await self._list(sitemap)
                return
            if page.url.path.endswith((".xml", ".xml.gz")):
                raise Failed("it is no sitemap")
        except Skipped as cause:
            self._skip(self._start, cause, is_a_list=True)
            return
        self._top = page
        await self._take(self._start, page)

    async def _list(self, first: Sitemap) -> None:
        if not (first.pages or first.sitemaps):
            raise Failed("it lists no pages")
        self._add(self._on_site(first.pages))
        inner = deque(self._on_site(first.sitemaps))
        while inner:
            if (url := inner.popleft()) in self._seen:
                continue
            self._seen.add(url)
            try:
                sitemap = await asyncio.to_thread(sitemap_in, await self._get(url))
                if sitemap is None:
                    raise Failed("it is no sitemap")
            except Skipped as cause:
                self._skip(url, cause, is_a_list=True)
            else:
                self._add(self._on_site(sitemap.pages))
                inner += self._on_site(sitemap.sitemaps)
        if not self._queue:
            raise Failed("it lists no page of this site")

    def _on_site(self, links: Iterable[str]) -> list[URL]:
        urls = []
        for link in links:
            if (url := address(link, self._start)) and is_on_site(url, self._start):
                urls.append(url)
            else:
                self._reading.problems.append(f"{link[:200]} was skipped: it is not on the site.")
        return urls

    def _add(self, urls: Iterable[URL]) -> None:
        for url in urls:
            if url not in self._seen:
                self._seen.add(url)
                self._queue.append(url)

    async def _drain(self) -> None:
        while self._queue:
            url = self._queue.popleft()
            try:
                page = await self._get(url)
                if self._top and not is_below(page.url, self._top.url):
                    raise (Failed if page.is_detour else Skipped)(f"it leads to {page.url}")
            except Skipped as cause:
                self._skip(url, cause)
            else:
                await self._take(url, page)

    async def _get(self, url: URL) -> Page:
        if self._asked >= self._most_pages:
            raise OverLimit(f"{self._most_pages:,} pages (DESKHAND_CRAWL_PAGES)")
        self._asked += 1
        self._progress(f"Reading page {self._asked:,} of {len(self._seen):,}")
        page = await self._fetcher.get(url)
        if page.is_detour and str(url) in self._known and not is_below(page.url, url):
            raise Failed(f"for now it leads to {page.url}")  # such as a sign-in page
        return page

    async def _take(self, url: URL, page: Page) -> None:
        self._seen.add(page.url)
        if page.url != url and not page.is_detour:
            self._gone.add(str(url))
        if top := self._top:
            links = await asyncio.to_thread(links_in, page)
            self._add(link for link in links if is_below(link, top.url))
        try:
            document = await asyncio.to_thread(document_in, page)
        except Skipped as cause:
            self._skip(page.url, cause)
            return
        first = self._by_text.setdefault(_text_of(document), document)
        if first.name != document.name:
            self._skip(page.url, Skipped(f"it has the same text as {first.name}"))
        elif document.left_out:
            self._reading.problems.append(document.left_out)

    def _skip(self, url: URL, cause: Skipped, *, is_a_list: bool = False) -> None:
        reading, name = self._reading, str(url)
        reading.problems.append(problem := f"{name} was skipped: {cause}.")
        was_read = name in self._known
        has_failed = isinstance(cause, Outage) or (isinstance(cause, Failed) and was_read)
        if isinstance(cause, Gone):
            self._gone.add(name)
        elif has_failed and was_read:
            reading.kept.add(name)
        if has_failed or is_a_list:
            reading.trouble = reading.trouble or problem
        if is_a_list or (has_failed and self._top):  # it may have linked to others
            self._is_all_listed = False

    def _cut(self, limit: str) -> None:
        self._is_all_listed = False
        trouble = f"The reading was cut at {limit}. Give the address of a smaller part of the site."
        self._reading.trouble = trouble
        self._reading.problems.insert(0, trouble)

    async def _shows_a_notice(self) -> bool:
        """A shop that is closed for maintenance may answer 200, with one text at every address."""
        if len(self._by_text) != 1:
            return False
        [(text, only)] = self._by_text.items()
        other = min(self._known - self._gone - {only.name}, default=None)
        if other is None:
            return False
        try:
            page = await self._fetcher.get(URL(other))
            has_moved = page.url != other and not page.is_detour
            return not has_moved and _text_of(await asyncio.to_thread(document_in, page)) == text
        except Skipped:
            return False

    async def _has_vanished(self) -> bool:
        """A host that has lost or suspended a site answers 404 at every address.

        A lone page may be a file on a host that never had a home page, so it is believed.
        """
        if self._by_text or len(self._known) < 2 or not self._known <= self._gone:
            return False
        try:
            await self._fetcher.get(self._start.join("/"))
        except Skipped as cause:
            return isinstance(cause, Gone | Outage)
        return False


def _text_of(document: Document) -> str:
    """A page with no title is called after its address, which is no part of its text."""
    own_title = document.title if document.title not in document.name else ""
    return digest([own_title, [[piece.section, piece.text] for piece in document.pieces]])
