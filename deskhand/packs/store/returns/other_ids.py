"""What a platform's customer has asked for under their other id: their number, or their address."""

from deskhand import Action, Context
from deskhand.packs.store.backends.glances import recent_orders
from deskhand.packs.store.backends.platforms import platform_for

_RECENT_ORDERS = 50


async def open_under_other_ids(ctx: Context) -> list[Action]:
    """By the orders that are theirs. An account's address alone proves nothing, if it is unverified."""
    orders = await recent_orders(ctx, _RECENT_ORDERS) if platform_for(ctx.settings) else []
    return [
        action
        for order in orders
        for action in await ctx.actions.open_on(order.subject, order.owners)
        if action.caller.customer_id != ctx.customer_id
        if action.consent and not action.is_unpromised
    ]


async def requests_of_customer(ctx: Context) -> list[Action]:
    return [*await open_under_other_ids(ctx), *await ctx.actions.recent()]
