"""`deskhand import products`."""

from dataclasses import replace

from deskhand import Context, InvalidInput
from deskhand.packs.store.importers.demo_note import mention_the_demo
from deskhand.packs.store.importers.products import own_format, shopify, woocommerce
from deskhand.packs.store.importers.products.storage import store_variants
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
    with open_table(job, [source.LAYOUT for source in _FORMATS]) as table:
        if "order_id" in table.header.places:
            raise InvalidInput(f"{job.path} holds orders. Use `deskhand import orders`.")
        source = next(source for source in _FORMATS if source.LAYOUT is table.layout)
        if source is not own_format:
            await _infer_currency(ctx, table)
        listed = await source.read(ctx, table)
    await mention_the_demo(ctx, job)
    return await store_variants(ctx.db, job, listed, is_whole=source is not own_format)


async def _infer_currency(ctx: Context, table: Table) -> None:
    """A platform's product export names none. It is known only if the shop has used no other."""
    job = table.job
    if job.currency or "currency" in table.header.places:
        return
    [(of_products, of_orders)] = await ctx.db.fetch(
        """
        SELECT array(SELECT DISTINCT currency FROM store.products WHERE listed_sku IS NOT NULL),
               array(SELECT DISTINCT currency FROM store.orders WHERE fingerprint IS NOT NULL)
        """
    )
    known = {*of_products, *of_orders}
    if len(known) != 1:
        raise InvalidInput(
            f"{job.path} does not say what currency its prices are in. Nothing was imported. "
            "Say which with --currency CODE, such as --currency USD."
        )
    table.job = replace(job, currency=known.pop())
    job.report.note(
        f"The file names no currency, so prices are taken to be in {table.job.currency}, as in all "
        "your earlier imports. If that is wrong, import it again with --currency CODE."
    )
