"""Which customer an email address stands for, and the other way round."""

from dataclasses import replace

from deskhand import Context, NoAnswer, NotFound
from deskhand.packs.store.backends import backend_of, find_customer


async def as_each_customer_at(ctx: Context, email: str) -> list[Context]:
    return [
        replace(ctx, customer_id=customer_id, memo={})
        for customer_id in await backend_of(ctx).ids_at(ctx, email)
    ]


async def customer_at(ctx: Context, email: str, number: str | None) -> str | None:
    """Of several with one address: the one whose order was named, or else one who has orders."""
    backend, candidates = backend_of(ctx), await as_each_customer_at(ctx, email)
    for one in candidates:
        if number and await _owns(one, number):
            return one.customer_id
    if not backend.lists_orders:  # nothing can show that the address has none
        return candidates[0].customer_id
    for one in candidates:
        if await backend.orders(one, 1):
            return one.customer_id
    for one in candidates:
        if (await find_customer(one)).email:
            return one.customer_id
    return None


async def address_of(ctx: Context) -> str | None:
    if ctx.customer_id is None or "@" in ctx.customer_id:
        return ctx.customer_id
    return (await find_customer(ctx)).email


async def _owns(ctx: Context, number: str) -> bool:
    try:
        await backend_of(ctx).order(ctx, number)
    except (NotFound, NoAnswer) as error:
        return isinstance(error, NoAnswer)
    return True
