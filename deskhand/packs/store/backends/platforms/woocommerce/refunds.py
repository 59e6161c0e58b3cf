"""Refunds. WooCommerce takes no idempotency key, and pays a repeat again while money remains.

So each carries a mark in its reason, which is saved before the payment gateway is called.
"""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from deskhand import Json, Unavailable
from deskhand.packs.store.backends.platforms.woocommerce.client import NAME, Client, Refused
from deskhand.packs.store.backends.platforms.woocommerce.orders import UNROUNDED
from deskhand.packs.store.backends.platforms.woocommerce.resources import (
    Charge,
    Gateway,
    Order,
    Refund,
)
from deskhand.packs.store.backends.platforms.woocommerce.shares import spread
from deskhand.sdk.backends import InDoubt, NotSent, TurnedDown

_TIME_FOR_GATEWAY = timedelta(minutes=3)
_CANNOT_CREATE = "woocommerce_rest_cannot_create_order_refund"
# That code also stands for a gateway that paid and then timed out. Only these words rule that out.
_BEFORE_THE_GATEWAY = (
    "Invalid refund amount.",
    "The payment gateway for this order does not exist.",
    "The payment gateway for this order does not support automatic refunds.",
)


async def can_pay_back(client: Client, order: Order) -> bool:
    gateways = await client.unpaged(Gateway, "payment_gateways")
    return any(one.id == order.payment_method and one.can_refund for one in gateways)


def body_for(
    order: Order,
    units: Mapping[str, int],
    *,
    amount: Decimal,
    shipping: Decimal,
    reason: str,
    restock: bool,
    fees: Sequence[Charge] = (),
    earlier: Sequence[Refund] = (),
) -> Json:
    """Only `amount` is paid. The lines are for the shop's stock and its tax reports."""
    items = [item for item in order.line_items if units.get(str(item.id))]
    goods: list[tuple[Charge, Decimal]] = [
        (one, units[str(one.id)] / one.quantity) for one in items
    ]
    goods += [(fee, part_left(fee, earlier)) for fee in fees]
    carriage = [(line, part_left(line, earlier)) for line in order.shipping_lines if shipping]
    lines = _lines(amount - shipping, goods, order) + _lines(shipping, carriage, order)
    return {
        "amount": f"{amount:f}",
        "reason": reason,
        "api_refund": True,
        "api_restock": restock,
        "line_items": [line | {"quantity": units.get(str(line["id"]), 0)} for line in lines],
    }


def part_left(charge: Charge, refunds: Sequence[Refund]) -> Decimal:
    """Of a fee or of shipping, from 0 to 1."""
    back = sum(
        abs(line.total)
        for refund in refunds
        for line in (*refund.shipping_lines, *refund.fee_lines)
        if line.line_id == str(charge.id)
    )
    return max(Decimal(0), 1 - back / charge.total) if charge.total else Decimal(1)


def _lines(amount: Decimal, parts: Sequence[tuple[Charge, Decimal]], order: Order) -> list[Json]:
    """The amount, shared between these parts of lines and each of their taxes."""
    weights = [
        whole * part
        for line, part in parts
        for whole in (line.total, *(tax.total for tax in line.taxes))
    ]
    shares = (f"{share:f}" for share in spread(amount, weights, order.currency))
    return [
        {
            "id": line.id,
            "refund_total": next(shares),
            "refund_tax": [{"id": tax.id, "refund_total": next(shares)} for tax in line.taxes],
        }
        for line, _ in parts
    ]


async def pay(client: Client, order_id: int, body: Json) -> None:
    try:
        refund = await client.write("POST", Refund, f"orders/{order_id}/refunds", body, UNROUNDED)
    except Refused as refusal:
        raise _outcome_of(refusal) from None
    _check_paid(refund, body)


def was_paid(refunds: Sequence[Refund], body: Json, mark: str) -> bool:
    """False proves nothing by itself: after a gateway's error, WooCommerce removes the record."""
    marked = [refund for refund in refunds if mark in refund.reason]
    if not marked:
        return False
    if len(marked) > 1:
        raise InDoubt(f"{NAME} shows this refund {len(marked)} times")
    [refund] = marked
    is_new = datetime.now(UTC) - refund.date_created_gmt < _TIME_FOR_GATEWAY
    if is_new and not refund.refunded_payment:
        raise Unavailable(f"{NAME} is still waiting for the payment gateway")
    _check_paid(refund, body)
    return True


def mark_of(key: str) -> str:
    return f"[Deskhand {key}]"


def paid_under(refunds: Sequence[Refund], key: str) -> Decimal:
    paid = (one for one in refunds if mark_of(key) in one.reason and one.refunded_payment)
    return sum((one.amount for one in paid), Decimal(0))


def _check_paid(refund: Refund, body: Json) -> None:
    if not refund.refunded_payment:
        raise InDoubt(
            f"{NAME} has recorded refund {refund.id}, but not that it was paid. "
            "Look for it at the payment provider."
        )
    if refund.amount != Decimal(body["amount"]):
        raise InDoubt(f"{NAME} paid {refund.amount.normalize():f} instead of {body['amount']}")


def _outcome_of(refusal: Refused) -> Exception:
    if refusal.code in ("woocommerce_rest_authentication_error", "woocommerce_rest_cannot_create"):
        return NotSent(str(refusal))
    if refusal.code == "rest_invalid_param" or refusal.message in _BEFORE_THE_GATEWAY:
        return TurnedDown(f"{NAME} refused the refund: {refusal.message}")
    if refusal.code == _CANNOT_CREATE:
        return InDoubt(
            f"{NAME} reports an error, after which the refund may still have been paid. "
            f"Look for it at the payment provider. The error: {refusal.message}"
        )
    return refusal
