"""`deskhand import orders`."""

from functools import partial

from deskhand import Context, InvalidInput
from deskhand.packs.store.importers.currency import with_usual_currency
from deskhand.packs.store.importers.demo_note import mention_the_demo
from deskhand.packs.store.importers.orders import own_format, shopify
from deskhand.packs.store.importers.orders.storage import store_orders
from deskhand.packs.store.importers.unread_columns import UnreadColumns
from deskhand.sdk.importing import Job, open_table

_FORMATS = (own_format, shopify)


async def import_orders(ctx: Context, job: Job) -> int:
    statuses = own_format.statuses_with(job.statuses)
    job = await with_usual_currency(ctx, job)
    with open_table(job, [source.LAYOUT for source in _FORMATS]) as table:
        is_shopify = table.layout is shopify.LAYOUT
        if is_shopify and job.statuses:
            raise InvalidInput("Shopify's statuses have fixed meanings. Leave out --status.")
        parse = shopify.parse if is_shopify else partial(own_format.parse, statuses=statuses)
        await mention_the_demo(ctx, job)
        unread = UnreadColumns(table, has_fixed_headings=is_shopify)
        return await store_orders(ctx, table, parse, unread)
