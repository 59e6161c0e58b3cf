"""What a verdict comes to on a platform."""

from deskhand import Action, Verdict, Write
from deskhand.packs.store.backends.platforms.orders import as_order
from deskhand.packs.store.backends.platforms.reads import Reads
from deskhand.packs.store.backends.platforms.writes import (
    AddressParts,
    Cancellation,
    Exchange,
    NewAddress,
    NewDefaultAddress,
    Refund,
    Return,
    ShopWrite,
    Swap,
)
from deskhand.packs.store.policy.rules import Case
from deskhand.packs.store.records.effects import beyond_payment, lines_in, swaps_in
from deskhand.packs.store.records.order import Order
from deskhand.packs.store.records.pricing import ZERO

_VARIANTS = "SELECT sku, shop_variant_id FROM store.products WHERE sku = ANY($1)"


async def write_for(
    reads: Reads, verdict: Verdict, address: AddressParts | None
) -> ShopWrite | None:
    """None for what only staff can do: store credit, an invoice, an address that is on one line."""
    if "refund_to" in verdict.effect or beyond_payment(verdict.effect):
        return None
    if address and not address.is_coded:
        return None
    if "kind" not in verdict.inputs:
        customer = await reads.customer()
        return NewDefaultAddress(customer, address) if customer and address else None
    case, amount = Case(**verdict.inputs), verdict.to_customer
    theirs = await reads.order(verdict.name)
    if case.kind == "address":
        return NewAddress(theirs, address) if address else None
    if case.kind == "cancel":
        return Cancellation(order=theirs, amount=amount)
    if case.kind == "goodwill":
        return Refund(order=theirs, units={}, amount=amount, shipping=ZERO, are_sent=True)
    order = await as_order(reads.ctx, theirs)
    if not _has_its_lines(order, verdict):
        return None
    assert isinstance(reads.ctx, Write)
    return_number = (await reads.ctx.actions.get(reads.ctx.key)).return_number
    if case.kind in ("refund", "cancel_units"):
        return Refund(
            order=theirs,
            units=order.by_shop_line(lines_in(verdict.effect)),
            amount=amount,
            shipping=min(amount, case.parts.get("shipping", ZERO)),
            are_sent=case.kind == "refund",
            return_number=return_number,
        )
    if case.kind == "exchange" and (swaps := await _swaps(reads, order, verdict)):
        return Exchange(order=theirs, swaps=swaps, amount=amount, return_number=return_number)
    return None


async def return_for(reads: Reads, action: Action) -> Return | None:
    """The goods that an action awaits, or has awaited. None if an edit has taken them out."""
    verdict, theirs = action.verdict, await reads.order(action.verdict.name)
    order = await as_order(reads.ctx, theirs)
    if not (action.return_number and _has_its_lines(order, verdict)):
        return None
    return Return(
        order=theirs,
        number=action.return_number,
        units=order.by_shop_line(lines_in(verdict.effect)),
        swaps=await _swaps(reads, order, verdict),
    )


def _has_its_lines(order: Order, verdict: Verdict) -> bool:
    return lines_in(verdict.effect).keys() <= {line.line for line in order.items}


async def _swaps(reads: Reads, order: Order, verdict: Verdict) -> list[Swap]:
    """Empty unless the platform knows every variant that is to be sent."""
    swaps = swaps_in(verdict.effect)
    rows = await reads.ctx.db.fetch(_VARIANTS, [swap.sku for swap in swaps])
    variants = {row["sku"]: row["shop_variant_id"] for row in rows}
    if not all(variants.get(swap.sku) for swap in swaps):
        return []
    lines = {line.line: str(line.shop_line_id) for line in order.items}
    return [Swap(lines[swap.line], variants[swap.sku], swap.count) for swap in swaps]
