"""`deskhand import orders`."""

from deskhand import Context
from deskhand.packs.store.importers.currency import with_usual_currency
from deskhand.packs.store.importers.demo_note import mention_the_demo
from deskhand.packs.store.importers.orders import own_format, shopify
from deskhand.packs.store.importers.orders.storage import store_orders
from deskhand.sdk.importing import Job, open_table

_FORMATS = (own_format, shopify)


async def import_orders(ctx: Context, job: Job) -> int:
    job = await with_usual_currency(ctx, job)
    with open_table(job, [source.LAYOUT for source in _FORMATS]) as table:
        source = next(source for source in _FORMATS if source.LAYOUT is table.layout)
        await mention_the_demo(ctx, job)
        return await store_orders(ctx, table, source.parse)
