"""Storing a file's orders. Its rows stream into Postgres, which groups and compares them."""

from collections.abc import Callable, Iterator

from deskhand import Context, Queryable
from deskhand.packs.store.importers.cells import LONGEST_NAME, slug_of
from deskhand.packs.store.importers.orders.lines import Line
from deskhand.packs.store.importers.orders.listing import Listing, unsaid_by
from deskhand.packs.store.importers.orders.queries import SQL
from deskhand.packs.store.importers.orders.updates import update_stored
from deskhand.packs.store.importers.orders.whose_figure import refuse_to_guess
from deskhand.packs.store.importers.unread_columns import UnreadColumns
from deskhand.packs.store.products.indexing import store_index
from deskhand.sdk.importing import Job, Row, Table

_FLAWS = {
    "missing": "it is empty on every row of order {order}, which was left out. Fill it in.",
    "differs": "it differs between the rows of order {order}, which was left out. Make them agree.",
    "changed": "order {order} has been refunded or changed, so this cannot change.",
    "negative": "order {order} was left out, as its discounts are more than its prices.",
    "unknown_refund": "order {order} is partly refunded, and was left out. Add how much was refunded.",
    "huge": "order {order} was left out, as its total is too large to be true.",
}


async def store_orders(
    ctx: Context, table: Table, parse: Callable[[Row], Line], unread: UnreadColumns
) -> int:
    """Orders in the file replace stored ones, but for what has been done to them here."""
    db, job = ctx.db, table.job
    await db.execute(SQL["stage"])
    await db.copy_records_to_table(
        "staged", records=_lines(table, parse, unread, await _renamed(db)), columns=Line._fields
    )
    job.progress("Checking the orders")
    await db.execute(SQL["group"])
    unsaid = unsaid_by(table.header.places)
    unread.check(
        has_totals=await db.fetchval(SQL["has_totals"]),
        has_refunds=not unsaid >= {"refunded_money", "refunded_units"},
    )
    await refuse_to_guess(db, table)
    job.progress("Processing new orders")
    await db.execute(SQL["insert_new"])
    await db.execute(SQL["learn_words"])
    await store_index(db)
    repeats = await db.fetchval(SQL["repeats"])
    # Stored orders are locked from here to the end, so all that takes long has come before.
    job.progress("Comparing with earlier orders")
    await update_stored(ctx, job, unsaid)
    await _report(db, job, table, repeats)
    return int(await db.fetchval("SELECT count(*) FROM incoming WHERE flaw IS NULL"))


async def _renamed(db: Queryable) -> set[tuple[str, str]]:
    """Variants that share a SKU with another, by that SKU and by the one that we gave them."""
    rows = await db.fetch(
        "SELECT listed_sku, sku FROM store.products WHERE listed_sku NOT IN ('', sku)"
    )
    return {(shared, own) for shared, own in rows}


def _lines(
    table: Table, parse: Callable[[Row], Line], unread: UnreadColumns, renamed: set[tuple[str, str]]
) -> Iterator[Line]:
    shared = {sku for sku, _ in renamed}
    for line in table.read(lambda row: parse(unread.see(row)), instead=_spoiled):
        if line.name and (not line.sku or line.sku in shared):
            slug = slug_of(line.name)
            if not line.sku or (line.sku, slug) in renamed:
                line = line._replace(sku=slug)
        yield line


def _spoiled(row: Row) -> Line | None:
    """An order that lacked a line would show a wrong total, and refund a wrong amount."""
    number = row.text("order_id").strip("'`=\" ")[:LONGEST_NAME]
    return Line(row.number, number) if number else None


async def _report(db: Queryable, job: Job, table: Table, repeats: int) -> None:
    for row, order, flaw, column in await db.fetch(SQL["flaws"]):
        job.report.problem(row, _FLAWS[flaw].format(order=order), column and table.heading(column))
    [(spoiled, nobodys)] = await db.fetch(SQL["counts"])
    notes = {
        "Orders with a bad row were left out whole": spoiled,
        "Orders that name no customer are stored, but nobody can ask about them": nobodys,
        "Orders that list one SKU on several rows count each of those rows": repeats,
    }
    for note, count in notes.items():
        if count:
            job.report.note(f"{note}: {count:,}.")
    if other := [sku for (sku,) in await db.fetch(SQL["other_skus"])]:
        job.report.note(
            f"SKUs that the catalogue lacks, though it has goods of the same name, such as "
            f"{', '.join(other[:3])}, cannot be exchanged: {len(other):,}. Give both files the same "
            "SKUs, and name their column with --column sku=HEADING."
        )
    if uneven := await _not_adding_up(db):
        job.report.note(
            f"Orders whose totals do not add up, such as {', '.join(uneven[:3])}, need a supervisor "
            f"for a refund: {len(uneven):,}. A discount, tax or charge may be missing from the file."
        )


async def _not_adding_up(db: Queryable) -> list[str]:
    uneven = []
    await db.execute(SQL["open_doubtful"])
    while rows := await db.fetch("FETCH 2000 FROM doubtful"):
        for order, lines in rows:
            if Listing(order, lines).bill().unknown == "totals_differ":
                uneven.append(order["order_id"])
    await db.execute("CLOSE doubtful")
    return uneven
