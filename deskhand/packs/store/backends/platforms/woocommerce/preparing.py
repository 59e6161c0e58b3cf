"""Turning a write into a request, where WooCommerce can make exactly that write."""

from collections.abc import Mapping
from typing import assert_never

from deskhand.packs.store.backends.platforms.records import ZERO, ShopOrder
from deskhand.packs.store.backends.platforms.woocommerce import addresses, orders, refunds
from deskhand.packs.store.backends.platforms.woocommerce.client import Client
from deskhand.packs.store.backends.platforms.woocommerce.requests import (
    Change,
    CustomerChange,
    OrderChange,
    Standing,
)
from deskhand.packs.store.backends.platforms.woocommerce.resources import Order
from deskhand.packs.store.backends.platforms.woocommerce.shipping import is_surely_unsent
from deskhand.packs.store.backends.platforms.writes import (
    Cancellation,
    Exchange,
    NewAddress,
    NewDefaultAddress,
    Refund,
    ShopWrite,
)
from deskhand.sdk.money import exact


async def prepare(client: Client, key: str, write: ShopWrite) -> Change | None:
    if isinstance(write, Exchange):
        return None
    if isinstance(write, NewDefaultAddress):
        shipping = addresses.fields_of(write.address)
        return CustomerChange(customer_id=int(write.customer.id), shipping=shipping)
    order = await orders.by_id(client, write.order.id)
    needs_unsent = not (isinstance(write, Refund) and write.are_sent)
    if order is None or (needs_unsent and not is_surely_unsent(order)):
        return None
    change = OrderChange(
        order_id=order.id,
        mark=refunds.mark_of(key),
        judged=_standing(write.order),
        needs_unsent=needs_unsent,
    )
    match write:
        case Refund():
            return await _refund(client, order, write, change)
        case Cancellation():
            return await _cancellation(client, order, write, change)
        case NewAddress():
            return await _new_address(client, order, write, change)
        case _:
            assert_never(write)


def _standing(order: ShopOrder) -> Standing:
    return Standing(total=order.total, paid=order.paid, refunded=order.refunded)


async def _refund(
    client: Client, order: Order, write: Refund, change: OrderChange
) -> OrderChange | None:
    # Some gateways take an amount of nothing to mean the whole payment.
    if not (write.amount > 0 and await _can_refund(client, order, write.units)):
        return None
    cause = "Returned" if write.are_sent else "Cancelled"
    cause = cause if write.units else "Goodwill"
    body = refunds.body_for(
        order,
        write.units,
        amount=write.amount,
        shipping=write.shipping,
        reason=" ".join(filter(None, [cause, write.return_number, change.mark])),
        restock=not write.are_sent,
    )
    return change.model_copy(update={"refund": body})


async def _cancellation(
    client: Client, order: Order, write: Cancellation, change: OrderChange
) -> OrderChange | None:
    """The status pays nothing back, so what is left of the payment is refunded first."""
    if not write.amount:
        return change.model_copy(update={"cancels": True})
    units = {line.id: line.quantity - line.refunded for line in write.order.lines}
    if not await _can_refund(client, order, units):
        return None
    goods = sum(
        (item.total + item.total_tax) * units[str(item.id)] / item.quantity
        for item in order.line_items
        if units.get(str(item.id))
    )
    earlier = await orders.refunds_of(client, order)
    carriage = sum(
        (
            (one.total + one.total_tax) * refunds.part_left(one, earlier)
            for one in order.shipping_lines
        ),
        ZERO,
    )
    shipping = min(carriage, max(ZERO, write.amount - goods))
    body = refunds.body_for(
        order,
        units,
        amount=write.amount,
        shipping=exact(shipping, order.currency),
        reason=f"Cancelled {change.mark}",
        restock=True,
        fees=order.fees,
        earlier=earlier,
    )
    return change.model_copy(update={"refund": body, "cancels": True})


async def _new_address(
    client: Client, order: Order, write: NewAddress, change: OrderChange
) -> OrderChange | None:
    fields = addresses.fields_of(write.address)
    is_abroad = write.address.country != order.shipping.country  # where shipping costs otherwise
    if (
        is_abroad
        or not order.shipping.address_1
        or await addresses.could_change_tax(client, order, fields)
    ):
        return None
    return change.model_copy(update={"shipping": fields})


async def _can_refund(client: Client, order: Order, units: Mapping[str, int]) -> bool:
    countable = {str(item.id) for item in order.line_items if item.is_in_units}
    return (
        bool(order.paid) and units.keys() <= countable and await refunds.can_pay_back(client, order)
    )
