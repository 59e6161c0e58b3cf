"""Sending a request once, and finding out what became of one whose answer was lost."""

from collections.abc import Sequence

from deskhand import Json, Unavailable
from deskhand.packs.store.backends.platforms.woocommerce import (
    addresses,
    customers,
    orders,
    refunds,
)
from deskhand.packs.store.backends.platforms.woocommerce.client import (
    NAME,
    Client,
    Refused,
    Resource,
)
from deskhand.packs.store.backends.platforms.woocommerce.reading import refunded
from deskhand.packs.store.backends.platforms.woocommerce.requests import (
    Change,
    CustomerChange,
    OrderChange,
    Standing,
)
from deskhand.packs.store.backends.platforms.woocommerce.resources import Customer, Order, Refund
from deskhand.packs.store.backends.platforms.woocommerce.shipping import (
    can_be_closed,
    is_surely_unsent,
)
from deskhand.sdk.backends import InDoubt, NotSent, TurnedDown
from deskhand.sdk.money import exact

_INVALID = ("rest_invalid_param", "woocommerce_rest_shop_order_invalid_id", *customers.ABSENT)


async def send(client: Client, change: Change) -> None:
    if isinstance(change, CustomerChange):
        path = f"customers/{change.customer_id}"
        await _put(client, Customer, path, {"shipping": change.shipping})
        return
    try:
        order = await orders.by_id(client, change.order_id)
        earlier = await orders.refunds_of(client, order) if order else []
    except Unavailable as outage:
        raise NotSent(str(outage)) from None
    if order is None:
        raise TurnedDown(f"{NAME} no longer has this order")
    if await _finish_if_begun(client, change, order, earlier):
        return
    _check_is_as_judged(change, order, earlier)
    if change.refund:
        await refunds.pay(client, order.id, change.refund)
        if change.cancels:
            await _cancel_refunded(client, order.id)
    elif change.cancels:
        await _cancel(client, order.id)
    else:
        moved = await _put(client, Order, f"orders/{order.id}", {"shipping": change.shipping})
        _check_total(change, moved)


async def follow_up(client: Client, change: Change) -> bool:
    if isinstance(change, CustomerChange):
        customer = await customers.find(client, str(change.customer_id))
        return customer is not None and addresses.is_set(customer.shipping, change.shipping)
    order = await orders.by_id(client, change.order_id)
    if order is None:
        raise InDoubt(f"{NAME} no longer has this order")
    return await _finish_if_begun(client, change, order, await orders.refunds_of(client, order))


async def finish(client: Client, change: Change) -> None:
    """An order that was refunded and left open would still be packed and sent."""
    if not (isinstance(change, OrderChange) and change.cancels):
        return
    order = await orders.by_id(client, change.order_id)
    if order is None or order.status == "cancelled":
        return
    is_as_paid = exact(order.paid, order.currency) == change.judged.paid
    if not (is_as_paid and can_be_closed(order)):
        raise InDoubt(
            f"{NAME} shows the order as {order.status}, and it may have been sent or paid since"
        )
    await _cancel(client, order.id)


async def _finish_if_begun(
    client: Client, change: OrderChange, order: Order, earlier: Sequence[Refund]
) -> bool:
    if change.refund:
        is_paid = refunds.was_paid(earlier, change.refund, change.mark)
        if is_paid and change.cancels:
            await _cancel_refunded(client, order.id)
        return is_paid
    if change.shipping:
        if is_moved := addresses.is_set(order.shipping, change.shipping):
            _check_total(change, order)
        return is_moved
    if order.status == "cancelled" and _standing(order, earlier).paid != change.judged.paid:
        raise InDoubt(f"{NAME} shows the order as cancelled, but it was paid meanwhile")
    return order.status == "cancelled"


def _standing(order: Order, earlier: Sequence[Refund]) -> Standing:
    total, paid = (exact(amount, order.currency) for amount in (order.total, order.paid))
    return Standing(total=total, paid=paid, refunded=refunded(order, earlier))


def _check_is_as_judged(change: OrderChange, order: Order, earlier: Sequence[Refund]) -> None:
    """WooCommerce would refund the same unit twice, or cancel what has left. So judge it again."""
    if change.needs_unsent and not is_surely_unsent(order):
        raise NotSent(f"The order has just become {order.status} in {NAME}")
    if _standing(order, earlier) != change.judged:
        raise NotSent(f"The order has just been paid, edited or refunded in {NAME}")


def _check_total(change: OrderChange, order: Order) -> None:
    if (total := exact(order.total, order.currency)) != change.judged.total:
        raise InDoubt(
            f"{NAME} took the address, and changed the order's total from {change.judged.total} "
            f"to {total}. Correct its tax there."
        )


async def _cancel(client: Client, order_id: int) -> None:
    order = await _put(client, Order, f"orders/{order_id}", {"status": "cancelled"})
    if order.status != "cancelled":
        raise InDoubt(f"{NAME} was asked to cancel the order, and shows it as {order.status}")


async def _cancel_refunded(client: Client, order_id: int) -> None:
    """Money has moved by now, so no failure may say that nothing has happened."""
    try:
        order = await orders.by_id(client, order_id)
        if order is None or not can_be_closed(order):
            raise InDoubt("The order was refunded, but may have been sent or removed meanwhile")
        if order.status != "cancelled":
            await _cancel(client, order_id)
    except NotSent as outage:
        raise Unavailable(str(outage)) from None
    except TurnedDown as refusal:
        raise InDoubt(f"The order was refunded, but not cancelled. {refusal}") from None


async def _put(client: Client, model: type[Resource], path: str, body: Json) -> Resource:
    try:
        return await client.write("PUT", model, path, body, orders.UNROUNDED)
    except Refused as refusal:
        if refusal.is_about_the_key:
            raise NotSent(str(refusal)) from None
        if refusal.code in _INVALID:
            raise TurnedDown(f"{NAME} refused the change: {refusal.message}") from None
        raise
