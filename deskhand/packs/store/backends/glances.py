"""Looks at a customer's orders that only make an answer better, and so never hold it up.

If the shop is slow or away they find nothing, and the tools then say that it is unavailable.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from deskhand import Context, Unavailable
from deskhand.packs.store.backends import backend_of, find_order
from deskhand.packs.store.records.order import Order

T = TypeVar("T")

_SECONDS = 6
_IS_AWAY = "the shop is away"


async def glance(ctx: Context, read: Callable[[], Awaitable[T]]) -> T | None:
    """None if the shop does not answer. It is then not asked again for this message's plan."""
    if _IS_AWAY in ctx.memo:
        return None
    try:
        async with asyncio.timeout(_SECONDS if backend_of(ctx).is_remote else None):
            return await read()
    except (Unavailable, TimeoutError):
        ctx.memo[_IS_AWAY] = True
        return None


async def recent_orders(ctx: Context, most: int) -> list[Order]:
    backend = backend_of(ctx)
    if not (backend.lists_orders and ctx.customer_id):
        return []
    return await glance(ctx, lambda: backend.orders(ctx, most)) or []


async def order_if_at_hand(ctx: Context, number: str) -> Order | None:
    """Raises as `find_order` does where the backend says that there is none."""
    is_at_hand = backend_of(ctx).lists_orders
    return await glance(ctx, lambda: find_order(ctx, number)) if is_at_hand else None


async def order_to_pick_from(ctx: Context, number: str) -> Order | None:
    """Even a connector is asked, or whoever meant one item would be offered them all."""
    if backend_of(ctx).lists_orders:
        return await order_if_at_hand(ctx, number)
    try:
        return await glance(ctx, lambda: find_order(ctx, number))
    except Exception:  # the write reads it again, and reports what does not fit
        return None
