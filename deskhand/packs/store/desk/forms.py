"""What staff can ask for on an order."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from deskhand import Voice
from deskhand.packs.store.policy.reasons import REASONS
from deskhand.packs.store.products.catalogue import Variant
from deskhand.packs.store.records.order import Line, Order
from deskhand.packs.store.records.status import CALLED_OFF, is_custom
from deskhand.sdk.desk import Form, Input, Value

WRITES = ("apply_refund", "exchange_items", "cancel_order", "change_items", "give_goodwill")

Variants = Mapping[str, Sequence[Variant]]  # by the product's id


def forms_for(order: Order, variants: Variants, say: Voice) -> Iterator[Form]:
    held = [line for line in order.items if line.held and order.status not in CALLED_OFF]
    sent = [line for line in held if order.has_sent(line)]
    unsent = [line for line in held if is_custom(order.status) or not order.has_sent(line)]
    reason = _choice("reason", {one: say(f"desk.{one}") for one in REASONS}, say)
    ways = {one: say(f"desk.{one}") for one in ("original", "store_credit")}
    refund_to = _choice("refund_to", ways, say)

    def form(tool: str, *inputs: Input, takes_goods: bool = False) -> Form:
        args, label = {"order_id": order.order_id}, say(f"desk.{tool}")
        return Form(tool=tool, label=label, args=args, inputs=inputs, takes_goods=takes_goods)

    if sent:
        yield form("apply_refund", _units(order, sent, say), reason, refund_to, takes_goods=True)
    if (swaps := _units(order, sent, say, variants)).values:
        yield form("exchange_items", swaps, reason, takes_goods=True)
    if unsent:
        yield form("cancel_order", _units(order, unsent, say), refund_to)
    if (swaps := _units(order, unsent, say, variants)).values:
        yield form("change_items", swaps)
    amount = Input(name="amount", kind="amount", label=say("desk.amount", currency=order.currency))
    yield form("give_goodwill", amount, refund_to)


def _choice(name: str, labels: Mapping[str, str], say: Voice) -> Input:
    values = [Value(value=value, label=label) for value, label in labels.items()]
    return Input(name=name, kind="choice", label=say(f"desk.{name}"), values=values)


def _units(
    order: Order, lines: Sequence[Line], say: Voice, variants: Variants | None = None
) -> Input:
    """With `variants`, only those that can be swapped, and for what."""
    counts = Counter[str]()
    for line in lines:
        counts[line.sku] += line.held
    values = []
    for sku, line in {line.sku: line for line in lines}.items():
        stocked = [
            one for one in (variants or {}).get(line.product_id or "", ()) if not one.is_sold_out
        ]
        swaps = [
            Value(
                value=one.sku,
                label=say("product.point", spec=one.label(say), value=order.money(one.price)),
            )
            for one in sorted(stocked, key=lambda one: one.sku == sku)
        ]
        if swaps or variants is None:
            values.append(Value(value=sku, label=line.label(say), most=counts[sku], swaps=swaps))
    swaps_name = None if variants is None else "new_skus"
    return Input(
        name="skus", kind="units", label=say("desk.skus"), values=values, swaps_name=swaps_name
    )
