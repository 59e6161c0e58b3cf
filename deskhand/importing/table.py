"""A file as rows with named columns. An importer starts at `open_table`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from deskhand.importing.columns import Columns
from deskhand.importing.headers import Layout, find_header
from deskhand.importing.job import BadRow, Job
from deskhand.importing.row import Row
from deskhand.importing.sheets import sheets_of

_ROWS_BETWEEN_NEWS = 10_000

T = TypeVar("T")


@contextmanager
def open_table(job: Job, layouts: Sequence[Layout]) -> Iterator["Table"]:
    """The file, in whichever layout its header fits best. Raises `InvalidInput` if none does."""
    with sheets_of(job.path) as sheets:
        wanted = [sheet for sheet in sheets if job.sheet in (None, sheet.name)]
        table = Table(job, find_header(job, wanted, layouts))
        job.report.format = table.layout.name
        yield table


class Table(Columns):
    def read(
        self, parse: Callable[[Row], T | None], instead: Callable[[Row], T | None] | None = None
    ) -> Iterator[T]:
        """What `parse` makes of each row. A `BadRow` is reported, and the row goes to `instead`."""
        width, delimiter = len(self.header.headings), self.header.sheet.delimiter
        for number, cells in self._body():
            if number % _ROWS_BETWEEN_NEWS == 0:
                self.job.progress(f"Read {number:,} rows")
            row = Row(self, number, cells)
            try:
                if len(cells) > width and delimiter and any(map(str.strip, cells[width:])):
                    raise BadRow(
                        "it has more cells than the header. Put quotation marks around "
                        f"any value that holds a {delimiter!r}."
                    )
                item = parse(row)
            except BadRow as error:
                self.job.report.problem(number, str(error), error.column)
                item = instead(row) if instead else None
            if item is not None:
                yield item
