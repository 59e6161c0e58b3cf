"""Reading a shop's tables of data, for `deskhand import`."""

from datetime import datetime
from decimal import Decimal
from pathlib import Path

from deskhand.importing import dates, numbers
from deskhand.importing.headers import Layout, key_of
from deskhand.importing.job import BadRow, DecimalMark, Job, Report
from deskhand.importing.row import NOTHING, Row
from deskhand.importing.sheets import Figure, sheets_of
from deskhand.importing.table import Table, open_table

__all__ = [
    "BadRow",
    "Job",
    "Layout",
    "Report",
    "Row",
    "Table",
    "currency_in",
    "decimal_mark",
    "is_blank",
    "key_of",
    "moment_in",
    "numbers_in",
    "open_table",
    "sheet_names",
]


def numbers_in(text: str) -> dict[DecimalMark, Decimal]:
    """The text's value under each decimal mark that fits it: "1,234" has two, and a word none."""
    return numbers.readings(text)[0]


def currency_in(text: str) -> str | None:
    """The code of an amount's currency, if its sign can mean only one: "€5", but not "$5"."""
    sign = numbers.readings(text)[1]
    meant = (numbers.currencies_for(sign) if sign else None) or ()
    return meant[0] if len(meant) == 1 else None


def decimal_mark(cell: str, row: Row) -> DecimalMark:
    """The likeliest one, for a cell of a column that the layout does not know."""
    table = row.table
    if isinstance(cell, Figure) or cell.isdecimal():
        return "."
    if table.job.decimal:
        return table.job.decimal
    shown = table.marks_shown
    return "," if shown == {","} or (not shown and table.header.sheet.delimiter == ";") else "."


def moment_in(text: str) -> datetime | None:
    """The date or time, if it can be read in only one way."""
    return dates.readings(text).get(None)


def sheet_names(path: Path) -> list[str]:
    """Of a workbook, for `Job.sheet`. A text file has none."""
    with sheets_of(path) as sheets:
        return [sheet.name for sheet in sheets if sheet.name]


def is_blank(cell: str) -> bool:
    """Whether it is empty, or holds a stand-in such as "N/A"."""
    return cell.lower() in NOTHING
