"""The system that holds the orders: our own tables, a connector's API, Shopify or WooCommerce."""

import re
from collections.abc import Collection

from deskhand import Context, InvalidInput, NotFound, Settings, Write
from deskhand.packs.store.backends.connectors import ORDERS, Connected
from deskhand.packs.store.backends.interface import Backend, no_customer
from deskhand.packs.store.backends.platforms import platform_for
from deskhand.packs.store.backends.platforms.backend import OnPlatform
from deskhand.packs.store.backends.tables import Tables
from deskhand.packs.store.records.customer import Customer
from deskhand.packs.store.records.order import Order

_RECENT_ORDERS = 50


def backend_for(settings: Settings, connected: Collection[str]) -> Backend:
    """`connected` names the reads that a connectors file serves."""
    platform = platform_for(settings)
    if platform and ORDERS in connected:
        raise InvalidInput(
            f"Orders cannot come from both {platform.name} and a connector. "
            f"Take {ORDERS} out of the file that DESKHAND_CONNECTORS names."
        )
    if platform:
        return OnPlatform(platform)
    return Connected() if ORDERS in connected else Tables()


def backend_of(ctx: Context) -> Backend:
    return backend_for(ctx.settings, ctx.live)


async def find_order(ctx: Context, number: str) -> Order:
    """For "2042", also their PP-2042, if no other order of theirs ends so.

    A write needs the whole number, since its arguments are stored and may be sent to a backend.
    """
    backend, digits = backend_of(ctx), number.lstrip("#")
    try:
        return await backend.order(ctx, number)
    except NotFound:
        may_guess = backend.lists_orders and ctx.customer_id and not isinstance(ctx, Write)
        if not (may_guess and digits.isdecimal()):
            raise
        orders = await backend.orders(ctx, _RECENT_ORDERS)
        ending_so = [o.order_id for o in orders if re.fullmatch(rf".*\D{digits}", o.order_id)]
        if len(ending_so) != 1:
            raise
    return await backend.order(ctx, ending_so[0])


async def find_customer(ctx: Context) -> Customer:
    if ctx.customer_id is None:
        raise no_customer(ctx)
    return await backend_of(ctx).customer(ctx)
