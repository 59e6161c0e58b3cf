"""An order's number as people type it, without the shop's prefix."""

import re

from deskhand import Context
from deskhand.packs.store.backends.glances import recent_orders

_RECENT_ORDERS = 50


async def with_prefix(ctx: Context, unknown: str) -> str | None:
    """For "2042", their PP-2042, if no other order of theirs ends so."""
    digits = unknown.lstrip("#")
    orders = await recent_orders(ctx, _RECENT_ORDERS) if digits.isdecimal() else []
    ending_so = [o.order_id for o in orders if re.fullmatch(rf".*\D{digits}", o.order_id)]
    return ending_so[0] if len(ending_so) == 1 else None
