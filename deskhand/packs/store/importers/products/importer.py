"""`deskhand import products`."""

from deskhand import Context, InvalidInput
from deskhand.packs.store.importers.currency import with_usual_currency
from deskhand.packs.store.importers.demo_note import mention_the_demo
from deskhand.packs.store.importers.products import own_format, shopify, woocommerce
from deskhand.packs.store.importers.products.storage import store_variants
from deskhand.packs.store.importers.products.variants import OtherColumns
from deskhand.packs.store.products.indexing import store_index
from deskhand.sdk.importing import Job, Table, open_table

_FORMATS = (own_format, shopify, woocommerce)


async def import_products(ctx: Context, job: Job) -> int:
    count = await _store(
        ctx, job
    )  # apart, so that the file's rows are freed before the index is built
    job.progress("Indexing the names")
    await store_index(ctx.db)
    return count


async def _store(ctx: Context, job: Job) -> int:
    job = await with_usual_currency(ctx, job)
    with open_table(job, [source.LAYOUT for source in _FORMATS]) as table:
        if "order_id" in table.header.places:
            raise InvalidInput(f"{job.path} holds orders. Use `deskhand import orders`.")
        source = next(source for source in _FORMATS if source.LAYOUT is table.layout)
        if source is not own_format:
            _require_a_currency(table)
        listed = await source.read(ctx, table)
        others = own_format.other_columns(listed, table) if source is own_format else OtherColumns()
    await mention_the_demo(ctx, job)
    return await store_variants(ctx.db, job, listed, others, is_whole=source is not own_format)


def _require_a_currency(table: Table) -> None:
    """A platform's product export names none."""
    job = table.job
    if not (job.currency or job.usual_currency or "currency" in table.header.places):
        raise InvalidInput(
            f"{job.path} does not say what currency its prices are in. Nothing was imported. "
            "Say which with --currency CODE, such as --currency USD."
        )
