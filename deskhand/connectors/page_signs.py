"""What one answer says about its next page. No standard covers this, so APIs' habits are read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import getitem
from typing import Any
from urllib.parse import urljoin

from deskhand.connectors.answers import search
from deskhand.connectors.backend import Operation, Reply
from deskhand.connectors.config import Pages
from deskhand.core.model import Json

# Names are compared in lower case, with no punctuation.
_LISTS = ("items", "data", "results", "records", "value", "edges", "nodes", "content")
_NEXT = (
    "nextpageurl",
    "nextpageuri",
    "nexturl",
    "nextlink",
    "odatanextlink",
    "nexthref",
    "nextpage",
    "next",
)
_CURSORS = (
    "nextcursor",
    "nextpagetoken",
    "nexttoken",
    "endcursor",
    "aftercursor",
    "nextafter",
    "continuationtoken",
)
_MORE = ("hasmore", "hasnextpage", "hasnext", "moreresults")
_LAST_PAGE = ("xwptotalpages", "xtotalpages", "totalpages", "lastpage", "pagecount")
_TOTALS = ("xwptotal", "xtotalcount", "totalcount", "totalitems", "totalresults", "totalelements")

_BY_CURSOR = (
    "cursor",
    "pagetoken",
    "nexttoken",
    "nextcursor",
    "startcursor",
    "continuationtoken",
    "pageafter",
    "pagecursor",
    "after",
)
_BY_LAST_ID = ("startingafter", "afterid", "sinceid")
_BY_NUMBER = ("page", "pagenumber", "pagenum", "pageno", "currentpage")
_BY_OFFSET = ("offset", "skip", "startat", "pageoffset")
_SIZES = ("limit", "perpage", "pagesize", "maxresults", "top")

_DEPTH = 3


@dataclass(frozen=True)
class Next:
    """With neither an address nor arguments, there is more and no way to ask for it."""

    url: str | None = None
    arguments: Json | None = None
    is_a_guess: bool = False  # the answer does not say whether there is more


@dataclass(frozen=True)
class Page:
    reply: Reply
    operation: Operation
    arguments: Json  # that asked for it
    config: Pages
    before: int = 0  # how many entries the earlier pages had
    was_linked: bool = False  # then a page that links to no other is the last

    @cached_property
    def entries(self) -> list[Any] | None:
        """The answer's own list, so extending it changes the answer. None if it is in doubt."""
        body = self.reply.body
        if isinstance(body, list):
            return body
        lists = {path: one for path, one in _fields(body).items() if isinstance(one, list)}
        if self.config.items:
            return lists.get(tuple(self.config.items.split(".")))
        usual = [one for path, one in lists.items() if _plain(path[-1]) in _LISTS]
        filled = [one for one in lists.values() if one]
        found = usual or filled or list(lists.values())[:1]
        return found[0] if len(found) == 1 else None

    def next(self) -> Next | None:
        if self.config.next:
            return self._as_configured(search(self.config.next, self.reply.body))
        if self.reply.next_url:
            return self._at(self.reply.next_url)
        more = self._said(_MORE, bool)
        if more is False:
            return None
        if self.entries is None and not self._parameter((*_BY_CURSOR, *_BY_NUMBER, *_BY_OFFSET)):
            return Next() if more or self._said(_CURSORS, str) or self._a_list_goes_on() else None
        if pointed := self._pointed_to():
            return pointed
        if self.was_linked:
            return Next() if more else None
        if more is None:
            more = self._has_more()
        return None if more is False else self._counted_on(is_a_guess=not more)

    def lead_on_as(self, last: "Page") -> None:
        """Make this answer, which now has the entries up to `last`, say what follows those."""
        later = _fields(last.reply.body)
        for path in _fields(self.reply.body):
            names = {_plain(path[-1]), _plain("".join(path[-2:]))}
            if names & {*_NEXT, *_CURSORS, *_MORE} or ".".join(path) == self.config.next:
                reduce(getitem, path[:-1], self.reply.body)[path[-1]] = later.get(path)

    def _as_configured(self, value: Any) -> Next | None:
        if value in (None, "", False):
            return None
        name = self.config.send_as
        return Next(arguments={name: value}) if name else self._at(str(value))

    def _at(self, url: str) -> Next:
        return Next(url=urljoin(self.reply.url, url))

    def _a_list_goes_on(self) -> bool:
        """Which one is in doubt. A record with no list may link to the next record."""
        has_lists = any(isinstance(one, list) for one in _fields(self.reply.body).values())
        return has_lists and bool(self._pointed_to() or (self._count(_LAST_PAGE) or 0) > 1)

    def _pointed_to(self) -> Next | None:
        link = self._said(_NEXT, str)
        if link and link.startswith(("http://", "https://", "/", "?")):
            return self._at(link)
        name = self._parameter(_BY_CURSOR)
        if cursor := self._said(_CURSORS, str, int) or (
            name and (link or self._said(["cursor"], str))
        ):
            return Next(arguments={name: cursor} if name else None)
        return None

    def _has_more(self) -> bool | None:
        """By its counts. A bare `total` is one only in a list that can be paged, and not in an order."""
        if self.entries == []:
            return False
        if self._said(_NEXT, int):
            return True
        number = self._number()
        if number is not None and (last := self._count(_LAST_PAGE)) is not None:
            return number - min(self._first_number(), 1) + 1 < last
        is_paged = self._parameter((*_BY_NUMBER, *_BY_OFFSET, *_SIZES)) or self._count(_SIZES)
        total = self._count((*_TOTALS, "total") if is_paged else _TOTALS)
        if total is not None and self.entries:
            return self.before + len(self.entries) < total
        if self.before == 0 and (self._count(_LAST_PAGE) or 0) > 1:
            return True
        return False if any(name in self._signs for name in (*_NEXT, *_CURSORS)) else None

    def _counted_on(self, *, is_a_guess: bool) -> Next | None:
        entries, arguments = self.entries or [], None
        last_id = entries[-1].get("id") if entries and isinstance(entries[-1], dict) else None
        name, number = self._parameter(_BY_NUMBER), self._number()
        if name and number is not None and not self._goes_by_offset():
            arguments = {name: number + 1}
        elif name := self._parameter(_BY_OFFSET):
            arguments = {name: (_whole(self.arguments.get(name)) or 0) + len(entries)}
        elif (name := self._parameter(_BY_LAST_ID)) and last_id is not None:
            arguments = {name: last_id}
        if is_a_guess and not (arguments and entries):
            is_full = entries and len(entries) == self._size()
            return Next() if is_full else None
        return Next(arguments=arguments, is_a_guess=is_a_guess)

    def _goes_by_offset(self) -> bool:
        """Where either may be sent, the one that was sent or that the answer names is in use."""
        if self._parameter(_BY_NUMBER) in self.arguments or not (
            name := self._parameter(_BY_OFFSET)
        ):
            return False
        is_named = self._count(_BY_OFFSET) is not None and self._count(_BY_NUMBER) is None
        return name in self.arguments or is_named

    def _number(self) -> int | None:
        if not (name := self._parameter(_BY_NUMBER)):
            return None
        asked = _whole(self.arguments.get(name))
        return self._first_number() if asked is None else asked

    def _first_number(self) -> int:
        schema = self.operation.parameters[self._parameter(_BY_NUMBER) or ""]
        return 0 if schema.get("default", schema.get("minimum")) == 0 else 1

    def _size(self) -> int | None:
        name = self._parameter(_SIZES)
        default = name and self.operation.parameters[name].get("default")
        return _whole(self.arguments.get(name or "", default))

    def _parameter(self, names: Iterable[str]) -> str | None:
        own = {_plain(name): name for name in self.operation.parameters}
        return next((own[name] for name in names if name in own), None)

    def _said(self, names: Iterable[str], *kinds: type) -> Any:
        values = (self._signs.get(name) for name in names)
        return next((one for one in values if type(one) in kinds and one != ""), None)

    def _count(self, names: Iterable[str]) -> int | None:
        counts = (_whole(self._signs.get(name)) for name in names)
        return next((count for count in counts if count is not None), None)

    @cached_property
    def _signs(self) -> Json:
        """Headers and fields. One that is nested goes by its own name, and by that with its parent's."""
        signs: Json = {_plain(name): value for name, value in self.reply.headers.items()}
        for path, value in sorted(_fields(self.reply.body).items(), key=lambda pair: len(pair[0])):
            signs.setdefault(_plain(path[-1]), value)
            signs.setdefault(_plain("".join(path[-2:])), value)
        return signs


def _fields(value: Any, above: tuple[str, ...] = ()) -> Mapping[tuple[str, ...], Any]:
    found: dict[tuple[str, ...], Any] = {}
    for name, item in value.items() if isinstance(value, dict) else ():
        path = (*above, name)
        found |= (
            _fields(item, path) if isinstance(item, dict) and len(path) < _DEPTH else {path: item}
        )
    return found


def _plain(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())


def _whole(value: Any) -> int | None:
    return int(value) if re.fullmatch(r"[0-9]{1,12}", str(value)) else None
