"""Storing a file's orders. Its rows stream into Postgres, which groups and compares them."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from deskhand.db.connection import Queryable
from deskhand.importing.job import Job
from deskhand.importing.row import MAX_ID, Row
from deskhand.importing.table import Table
from deskhand.packs.store.importers.lines import Line
from deskhand.packs.store.importers.listed import slug_of

_PARTS = re.split(
    r"^-- name: (\w+)\n", Path(__file__).with_suffix(".sql").read_text("utf-8"), flags=re.M
)
_SQL = dict(zip(_PARTS[1::2], _PARTS[2::2], strict=True))

_FLAWS = {
    "missing": "it is empty on every row of order {order}, which was left out. Fill it in.",
    "differs": "it differs between the rows of order {order}, which was left out. Make them agree.",
    "changed": "order {order} has been refunded or changed here, so this cannot change.",
    "huge": "order {order} was left out, as its total is too large to be true.",
}


async def book(db: Queryable, table: Table, parse: Callable[[Row], Line]) -> int:
    """Orders in the file replace stored ones, but for what has been done to them here."""
    job = table.job
    await db.execute(_SQL["stage"])
    await db.copy_records_to_table(
        "staged", records=_lines(table, parse, await _renamed(db)), columns=Line._fields
    )
    job.progress("Checking the orders")
    await db.execute(_SQL["group"])
    job.progress("Storing new orders")
    await db.execute(_SQL["insert_new"])
    await db.execute(_SQL["learn_words"])
    repeats = await db.fetchval(_SQL["repeats"])
    # Stored orders are locked from here to the end, so all that takes long has come before.
    job.progress("Updating stored orders")
    await db.execute(_SQL["update_stored"])
    await _report(db, job, table, repeats)
    return int(await db.fetchval("SELECT count(*) FROM incoming WHERE flaw IS NULL"))


async def _renamed(db: Queryable) -> set[tuple[str, str]]:
    """Variants that share a SKU with another, by that SKU and by the one that we gave them."""
    rows = await db.fetch(
        "SELECT listed_sku, sku FROM store.products WHERE listed_sku NOT IN ('', sku)"
    )
    return {(shared, own) for shared, own in rows}


def _lines(
    table: Table, parse: Callable[[Row], Line], renamed: set[tuple[str, str]]
) -> Iterator[Line]:
    shared = {sku for sku, _ in renamed}
    for line in table.read(parse, instead=_spoiled):
        if line.name and (not line.sku or line.sku in shared):
            slug = slug_of(line.name)
            if not line.sku or (line.sku, slug) in renamed:
                line = line._replace(sku=slug)
        yield line


def _spoiled(row: Row) -> Line | None:
    """An order that lacked a line would show a wrong total, and refund a wrong amount."""
    number = row.text("order_id").strip("'`=\" ")[:MAX_ID]
    return Line(row.number, number) if number else None


async def _report(db: Queryable, job: Job, table: Table, repeats: int) -> None:
    for row, order, flaw, column in await db.fetch(_SQL["flaws"]):
        job.report.problem(row, _FLAWS[flaw].format(order=order), column and table.heading(column))
    [(spoiled, nobodys, kept)] = await db.fetch(_SQL["counts"])
    notes = {
        "Orders with a bad row were left out whole": spoiled,
        "Orders that name no customer are stored, but nobody can ask about them": nobodys,
        "Orders that list one SKU on several rows count each of those rows": repeats,
        "Orders that were refunded or changed here keep those changes": kept,
    }
    for note, count in notes.items():
        if count:
            job.report.note(f"{note}: {count:,}.")
