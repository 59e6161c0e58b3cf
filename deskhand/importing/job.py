"""One import: its file, the options that settle what the file leaves open, and its report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal[".", ","]

MOST_PROBLEMS = 1000


class BadRow(Exception):
    """A row that cannot be used. It is reported, and the import goes on."""

    def __init__(self, cause: str, column: str | None = None) -> None:
        super().__init__(cause)
        self.column = column


class Problem(BaseModel):
    row: int | None  # as a spreadsheet numbers it
    column: str | None
    message: str


class Report(BaseModel):
    imported: int = 0
    problems: list[Problem] = Field(default_factory=list)
    more_problems: int = 0  # those past MOST_PROBLEMS, which are only counted
    notes: list[str] = Field(default_factory=list)
    format: str | None = None
    dry_run: bool = False

    def problem(self, row: int | None, cause: str, column: str | None = None) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            message = f"{column}: {cause}" if column else cause
            self.problems.append(Problem(row=row, column=column, message=message))
        else:
            self.more_problems += 1

    def note(self, text: str) -> None:
        """Something that was imported in a way that its owner should know of."""
        if text not in self.notes:
            self.notes.append(text)


@dataclass(frozen=True)
class Job:
    path: Path
    currency: str | None = None  # for rows that name none
    platform: str | None = None
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # our name: the file's heading
    zone: tzinfo = UTC  # for times that name none
    progress: Callable[[str], None] = lambda doing: None
    report: Report = field(default_factory=Report)
    ignored: Sequence[str] = ()  # headings of columns to read as if they were not there
    column_prefix: str = ""  # what --column needs before a name, in an import of several tables
    sheet: str | None = None  # of a workbook; by default the one that fits best
    usual_currency: str | None = None  # that of all earlier imports, if they agree
    statuses: Mapping[str, str] = field(default_factory=dict)  # the file's word: ours
