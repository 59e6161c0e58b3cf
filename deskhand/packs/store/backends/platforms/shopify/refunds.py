"""Refunds, which Shopify prices, and makes once for each key."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal

from deskhand import Json, Unavailable
from deskhand.packs.store.backends.platforms.interface import Request
from deskhand.packs.store.backends.platforms.records import ZERO, Quote, ShopOrder
from deskhand.packs.store.backends.platforms.shopify import transactions
from deskhand.packs.store.backends.platforms.shopify.client import Client, FieldError
from deskhand.packs.store.backends.platforms.shopify.values import amount, mark
from deskhand.packs.store.backends.platforms.writes import Refund
from deskhand.sdk.backends import InDoubt, TurnedDown
from deskhand.sdk.money import exact

# This mutation's errors have no code.
_ABOUT_THE_KEY = re.compile("idempoten|in progress|concurrent|try again", re.IGNORECASE)


async def suggest(client: Client, order: ShopOrder, **what: object) -> Json | None:
    """None if Shopify holds that this cannot be refunded."""
    try:
        found = (await client.read("SuggestedRefund", id=order.id, **what))["order"]
    except FieldError:
        return None
    if not (found and found["suggestedRefund"]):
        return None
    return {**found["suggestedRefund"], "taxesIncluded": found["taxesIncluded"]}


async def quote(client: Client, order: ShopOrder, units: Mapping[str, int]) -> Quote | None:
    suggested = await suggest(client, order, lines=_lines(units, "NO_RESTOCK"))
    if not (suggested and _covers(suggested, units)):
        return None
    tax = ZERO if suggested["taxesIncluded"] else amount(suggested["totalTaxSet"])
    return Quote(subtotal=amount(suggested["discountedSubtotalSet"]), tax=tax)


async def prepare(client: Client, key: str, refund: Refund) -> Request | None:
    """Goods that come back are restocked by the staff who have seen them."""
    order = refund.order
    lines = _lines(refund.units, "NO_RESTOCK" if refund.are_sent else "CANCEL")
    # A goodwill names no goods, and may draw on all that is left of the payments.
    what: Json = (
        {"lines": lines, "shipping": refund.shipping > 0} if lines else {"everything": True}
    )
    suggested = await suggest(client, order, **what)
    if not suggested or (lines and not _covers(suggested, refund.units)):
        return None
    shares = transactions.spread(refund.amount, suggested["suggestedTransactions"])
    if shares is None or refund.amount < 0:
        return None
    details = {
        "orderId": order.id,
        "currency": order.currency,
        "note": mark(key),
        "notify": True,
        "refundLineItems": lines if refund.are_sent else _back_into_stock(suggested),
        "transactions": [
            {
                "orderId": order.id,
                "parentId": each["parentTransaction"]["id"],
                "gateway": each["gateway"],
                "kind": "REFUND",
                "amount": str(share),
            }
            for each, share in shares
        ],
    }
    if refund.shipping:
        details["shipping"] = {"amount": str(_shipping_as_listed(refund, suggested))}
    return {"key": key, "input": details, "amount": str(refund.amount)}


async def send(client: Client, request: Request) -> None:
    """The order is then read, since the answer to a repeat is the first one, however old."""
    try:
        await client.write("CreateRefund", input=request["input"], key=request["key"])
    except TurnedDown as refusal:
        if await follow_up(client, request):
            return
        if _ABOUT_THE_KEY.search(str(refusal)):
            raise Unavailable(str(refusal)) from None
        raise
    if not await follow_up(client, request):
        raise Unavailable("Shopify has accepted the refund, and does not show it yet")


async def follow_up(client: Client, request: Request) -> bool:
    refunds = await of_order(client, request["input"]["orderId"])
    ours = [refund for refund in refunds if refund["note"] == request["input"]["note"]]
    if ours:
        lines = request["input"]["refundLineItems"]
        is_cancelled = any(line["restockType"] == "CANCEL" for line in lines)
        done = "the goods will not be sent" if is_cancelled else None
        transactions.require_paid(transactions_of(ours), Decimal(request["amount"]), done)
    return bool(ours)


async def paid_under(client: Client, key: str, order_id: str) -> Decimal:
    ours = [refund for refund in await of_order(client, order_id) if refund["note"] == mark(key)]
    return transactions.total(one for one in transactions_of(ours) if one["status"] == "SUCCESS")


async def of_order(client: Client, order_id: str) -> list[Json]:
    if not (order := (await client.read("Refunds", id=order_id))["order"]):
        raise InDoubt("Shopify no longer shows the order")
    return [await whole(client, refund) for refund in order["refunds"]]


async def whole(client: Client, refund: Json) -> Json:
    """With every page of its transactions, and its `units` by line."""
    its_id = refund["id"]
    lines = await client.every("RefundedLines", refund["refundLineItems"], id=its_id)
    paid = await client.every("RefundTransactions", refund["transactions"], id=its_id)
    return refund | {"units": _units(lines), "transactions": transactions.refunds_among(paid)}


def transactions_of(refunds: Iterable[Json]) -> list[Json]:
    return [each for refund in refunds for each in refund["transactions"]]


def _lines(units: Mapping[str, int], restock: str) -> list[Json]:
    return [
        {"lineItemId": line_id, "quantity": count, "restockType": restock}
        for line_id, count in units.items()
        if count
    ]


def _units(lines: Iterable[Json]) -> Counter[str]:
    units = Counter[str]()
    for line in lines:
        units[line["lineItem"]["id"]] += line["quantity"]
    return units


def _covers(suggested: Json, units: Mapping[str, int]) -> bool:
    return _units(suggested["refundLineItems"]) == Counter(units)


def _back_into_stock(suggested: Json) -> list[Json]:
    """Where Shopify had set them aside, if it counts them. With NO_RESTOCK they would still be sent."""
    return [
        {
            "lineItemId": line["lineItem"]["id"],
            "quantity": line["quantity"],
            "restockType": "CANCEL",
        }
        | ({"locationId": line["location"]["id"]} if line["location"] else {})
        for line in suggested["refundLineItems"]
    ]


def _shipping_as_listed(refund: Refund, suggested: Json) -> Decimal:
    """Shopify adds the tax on it, unless prices include that."""
    listed = amount(suggested["shipping"]["amountSet"])
    tax = ZERO if suggested["taxesIncluded"] else amount(suggested["shipping"]["taxSet"])
    if refund.shipping >= listed + tax:
        return listed
    return exact(refund.shipping * listed / (listed + tax), refund.order.currency)
