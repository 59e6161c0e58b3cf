"""The addresses that are remembered, and what a reading of one changes."""

from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING

from httpx2 import URL

from deskhand.core.model import Record
from deskhand.core.sites import Site
from deskhand.db.connection import Queryable
from deskhand.knowledge.sources import pages_of, replace_documents, take_turn
from deskhand.knowledge.storage import transaction

if TYPE_CHECKING:
    from deskhand.knowledge.crawling.crawl import Reading


class Remembered(Record, frozen=True):
    pack: str
    url: str
    pages: int
    read_at: datetime
    trouble: str | None  # why the last reading was not whole


async def remembered(db: Queryable) -> list[Remembered]:
    rows = await db.fetch(
        """
        SELECT pack, url, read_at, trouble,
               (SELECT count(*) FROM knowledge.source_pages p WHERE (p.pack, source) = (s.pack, url)) AS pages
        FROM knowledge.sites s ORDER BY pack, url
        """
    )
    return [Remembered(**row) for row in rows]


async def read_site(
    db: Queryable, site: Site, most_pages: int, progress: Callable[[str], None] = lambda doing: None
) -> "Reading":
    from deskhand.knowledge.crawling.crawl import crawl  # its libraries are slow to import

    return await crawl(URL(site.url), await pages_of(db, site.pack, site.url), most_pages, progress)


async def store_reading(
    db: Queryable, site: Site, reading: "Reading", *, may_be_new: bool = False
) -> list[str]:
    """Returns the pages that it has lost. A site that was removed meanwhile stays removed."""
    async with transaction(db) as connection:
        await take_turn(connection, site.pack)
        if may_be_new and reading.documents:
            query = "INSERT INTO knowledge.sites VALUES ($1, $2) ON CONFLICT DO NOTHING"
            await connection.execute(query, site.pack, site.url)
        is_remembered = await connection.fetchval(
            """
            UPDATE knowledge.sites SET read_at = now(), trouble = $3
            WHERE pack = $1 AND url = $2 RETURNING true
            """,
            site.pack,
            site.url,
            reading.trouble,
        )
        if not is_remembered:
            return []
        return await replace_documents(
            connection, site.pack, site.url, reading.documents, reading.kept
        )


async def remove_site(db: Queryable, site: Site) -> list[str] | None:
    """Returns the pages that it had, or None if it is not remembered with or without a last slash."""
    async with transaction(db) as connection:
        await take_turn(connection, site.pack)
        url = await connection.fetchval(
            """
            DELETE FROM knowledge.sites WHERE pack = $1 AND url = (
                SELECT url FROM knowledge.sites WHERE pack = $1 AND rtrim(url, '/') = rtrim($2, '/')
                ORDER BY url = $2 DESC LIMIT 1
            ) RETURNING url
            """,
            site.pack,
            site.url,
        )
        return await replace_documents(connection, site.pack, url, []) if url else None
