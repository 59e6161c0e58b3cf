"""Finding a workshop's tables among its files and sheets, and reading each."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from deskhand import InvalidInput, Json
from deskhand.packs.workshop.importing.layouts import FILE_NAMES, LAYOUTS
from deskhand.sdk.importing import Job, Layout, Report, Row, key_of, open_table, sheet_names

_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls")


@dataclass
class Folder:
    job: Job
    jobs: dict[str, Job] = field(default_factory=dict)  # by table

    @classmethod
    def at(cls, job: Job) -> "Folder":
        folder = cls(job)
        columns = _columns_by_table(job)
        for name, path, sheet in _sources(job):
            own = replace(
                job,
                path=path,
                sheet=sheet,
                columns=columns[name],
                column_prefix=f"{name}.",
                report=Report(),
            )
            if name in folder.jobs:
                both = f"{_label(folder.jobs[name])} and {_label(own)}"
                raise InvalidInput(f"{both} both seem to hold the {name}. Rename or remove one.")
            folder.jobs[name] = own
        return folder

    def read(self, name: str, parse: Callable[[Row], Json], *key: str) -> list[Json]:
        """A table's rows, without the columns that its file lacks. `key` tells rows apart."""
        if (job := self.jobs.get(name)) is None:
            return []
        rows: dict[object, tuple[int, Json]] = {}

        def keep(row: Row) -> Json:
            item = parse(row)
            number, first = rows.setdefault(tuple(map(item.get, key or item)), (row.number, item))
            if first != item:
                raise row.bad(
                    next(iter(LAYOUTS[name].columns)), f"row {number} has it too. Keep one."
                )
            return item

        with open_table(job, [_layout_of(job, name)]) as table:
            list(table.read(keep))
            absent = LAYOUTS[name].columns.keys() - table.header.places.keys()
            unread = ", ".join(table.other_places)
        report, label = self.job.report, _label(job)
        for problem in job.report.problems:
            report.problem(problem.row, f"{label}, {problem.message}")
        report.more_problems += job.report.more_problems
        for note in job.report.notes:
            report.note(f"{label}: {note}")
        report.note(
            f"Rows read from {label}: {len(rows):,}."
            + (f" Columns not read: {unread}." if unread else "")
        )
        return [{k: v for k, v in item.items() if k not in absent} for _, item in rows.values()]


def _layout_of(job: Job, name: str) -> Layout:
    """A stock count or a price list will do for the parts, unless an unread column may be the rest."""
    if name == "parts":
        partial = replace(LAYOUTS[name], required=["sku"])
        with suppress(InvalidInput), open_table(replace(job, report=Report()), [partial]) as table:
            if not table.other_places and {"price", "stock"} & table.header.places.keys():
                return partial
    return LAYOUTS[name]


def _sources(job: Job) -> Iterator[tuple[str, Path, str | None]]:
    """A workbook is known by its sheets' names if they name several tables, and else by its own."""
    for path in sorted(job.path.iterdir()) if job.path.is_dir() else [job.path]:
        if path.name.startswith((".", "~$")):  # a spreadsheet's lock, or the like
            continue
        is_a_table = path.is_file() and path.suffix.lower() in _TABLES
        sheets = {sheet: _table_called(sheet) for sheet in sheet_names(path)} if is_a_table else {}
        own, named = is_a_table and _table_called(path.stem), [*filter(None, sheets.values())]
        if own and not named[1:]:
            yield own, path, None
        elif named:
            yield from ((name, path, sheet) for sheet, name in sheets.items() if name)
        unread = [f"{path.name}, sheet {sheet}" for sheet, name in sheets.items() if not name]
        for what in (unread if named[1:] or not own else []) or [path.name] * (not (own or named)):
            job.report.note(f"Not read: {what}. It is no table called {', '.join(LAYOUTS)}.")


def _table_called(text: str) -> str | None:
    names = ((key_of(word), table) for table, words in FILE_NAMES.items() for word in words)
    fitting = [(len(word), table) for word, table in names if word in key_of(text)]
    return max(fitting)[1] if fitting else None


def _columns_by_table(job: Job) -> dict[str, dict[str, str]]:
    columns: dict[str, dict[str, str]] = {name: {} for name in LAYOUTS}
    for given, heading in job.columns.items():
        table, _, column = given.partition(".")
        if table not in LAYOUTS or column not in LAYOUTS[table].columns:
            raise InvalidInput(
                f"--column knows no {given!r}. Name a table and one of its columns, as in "
                "--column parts.price=Preis."
            )
        columns[table][column] = heading
    return columns


def _label(job: Job) -> str:
    return f"{job.path.name}, sheet {job.sheet}" if job.sheet else job.path.name
