"""Recognising a table by its header, wherever in the first rows that stands."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from deskhand.core.errors import InvalidInput
from deskhand.importing.job import Job
from deskhand.importing.sheets import Sheet

_ROWS_SEARCHED = 50
_IN_BRACKETS = re.compile(r"[(\[（【].*")


@dataclass(frozen=True, kw_only=True)
class Layout:
    """A file format. A column is found by its own name, or by other names, best first."""

    name: str
    columns: Mapping[str, Sequence[str]]
    required: Sequence[str]
    # The columns whose values show how the file writes numbers, and dates.
    numbers: Sequence[str] = ()
    dates: Sequence[str] = ()


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    row: int
    headings: list[str]
    layout: Layout
    places: dict[str, int]

    @property
    def missing(self) -> list[str]:
        return [name for name in self.layout.required if name not in self.places]


@lru_cache(maxsize=4096)  # a layout's names are compared with each row that could be the header
def key_of(heading: str) -> str:
    """Without case, spaces or punctuation, so that "Order ID" is "order_id"."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())


def is_ignored(job: Job, heading: str) -> bool:
    return any(heading.casefold() == ignored.strip().casefold() for ignored in job.ignored)


def find_header(job: Job, sheets: Sequence[Sheet], layouts: Sequence[Layout]) -> Header:
    known = dict.fromkeys(name for layout in layouts for name in layout.columns)
    if unknown := job.columns.keys() - known.keys():
        raise InvalidInput(f"--column knows no {min(unknown)!r}. Use one of: {', '.join(known)}.")
    found: list[Header] = []
    errors: list[InvalidInput] = []
    for sheet in sheets:
        try:
            found.extend(_candidates(job, sheet, layouts))
        except InvalidInput as error:  # as a rule, the delimiter is another
            errors.append(error)
    best = max(found, key=lambda header: (not header.missing, len(header.places)), default=None)
    if best is None and errors:
        raise errors[0]
    if best is None or best.missing:
        raise InvalidInput(_what_is_missing(job, best, layouts))
    for name, heading in job.columns.items():
        if name not in best.places:
            raise InvalidInput(
                f"{job.path} has no column {heading!r}. Correct --column {job.column_prefix}{name}."
            )
    others = {h.sheet.name for h in found if not h.missing and h.sheet.name != best.sheet.name}
    if others:
        job.report.note(
            f"Only the sheet {best.sheet.name!r} was read. "
            f"Save each of the others as a file: {', '.join(sorted(map(str, others)))}."
        )
    return best


def _candidates(job: Job, sheet: Sheet, layouts: Sequence[Layout]) -> Iterator[Header]:
    with closing(sheet.rows()) as rows:
        for number, cells in enumerate(islice(rows, _ROWS_SEARCHED), 1):
            headings = [cell.strip() for cell in cells]
            while headings and not headings[-1]:
                headings.pop()
            names = ["" if is_ignored(job, h) else _spelled_out(h[:200]) for h in headings]
            keys = [key_of(name) for name in names]
            bare = [key_of(_IN_BRACKETS.sub("", name)) for name in names]
            headers = [
                Header(sheet, number, headings, layout, places)
                for layout in layouts
                if (places := _places(layout, job.columns, keys, bare))
            ]
            yield from headers
            if any(not header.missing for header in headers):
                return


def _spelled_out(heading: str) -> str:
    """So that "Tax %" and "Tax (%)" are not taken for the tax."""
    return f"percent {heading}" if re.search("[%％]", heading) else heading


def _places(
    layout: Layout, given: Mapping[str, str], keys: Sequence[str], bare: Sequence[str]
) -> dict[str, int]:
    """A heading as it stands is surer than one without its brackets, as in "Price (USD)"."""
    places: dict[str, int] = {}
    for headings in (keys, bare):
        for name in sorted(layout.columns, key=lambda name: name not in given):
            wanted = [_spelled_out(given[name])] if name in given else [*layout.columns[name], name]
            free = (
                place
                for key in map(key_of, wanted)
                for place, heading in enumerate(headings)
                if heading == key and place not in places.values()
            )
            if name not in places and (place := next(free, None)) is not None:
                places[name] = place
    return places


def _what_is_missing(job: Job, best: Header | None, layouts: Sequence[Layout]) -> str:
    if best is None:
        return (
            f"{job.path} has no header that names the columns {', '.join(layouts[0].required)} "
            f"in its first {_ROWS_SEARCHED} rows. Add one, or name yours with "
            f"--column {job.column_prefix}NAME=HEADING."
        )
    return (
        f"{job.path} has no column for {', '.join(best.missing)} in its header (row {best.row}). "
        f"Add it, or name yours with --column {job.column_prefix}{best.missing[0]}=HEADING."
    )
