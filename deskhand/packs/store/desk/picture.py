"""A customer's profile and orders, for staff."""

import contextlib
from collections.abc import Mapping, Sequence

from deskhand import Context, NoAnswer, NotFound, Verdict, Voice
from deskhand.packs.store.backends import backend_of, find_customer
from deskhand.packs.store.desk.forms import Variants, forms_for
from deskhand.packs.store.policy.rules import Case
from deskhand.packs.store.products.catalogue import products
from deskhand.packs.store.records.order import Line, Order, several
from deskhand.packs.store.verdicts.explanations import named_parts
from deskhand.sdk.desk import Card, Detail, Picture

_MOST_ORDERS = 10


async def picture(ctx: Context, numbers: Sequence[str]) -> Picture:
    backend, customer = backend_of(ctx), await find_customer(ctx)
    newest = await backend.orders(ctx, _MOST_ORDERS + 1) if backend.lists_orders else []
    orders = {order.order_id: order for order in newest[:_MOST_ORDERS]}
    named = {}
    for number in numbers:
        with contextlib.suppress(NotFound, NoAnswer):
            order = orders.get(number) or await backend.order(ctx, number)
            orders[order.order_id], named[number] = order, order.subject
    ids = {line.product_id for one in orders.values() for line in one.items if line.product_id}
    variants = {one.offer.product_id: one.variants for one in await products(ctx, ids=list(ids))}
    profile = customer.model_dump(include={"email", "phone", "address"})
    profile["store_credit"] = customer.credit if customer.store_credit else None
    return Picture(
        name=customer.name,
        profile=_details("customer", profile, ctx.say),
        cards=[_card(order, variants, ctx.say) for order in orders.values()],
        has_more=bool(newest[_MOST_ORDERS:]) or not backend.lists_orders,
        named=named.get(numbers[0]) if numbers else None,
        other_ids=sorted(frozenset.intersection(*[one.owners for one in newest] or [frozenset()])),
    )


def parts(verdict: Verdict, say: Voice) -> list[Detail]:
    if "parts" not in verdict.inputs:
        return []
    named = named_parts(Case(**verdict.inputs), say)
    return [Detail(label=name, value=say.spell(amount)) for name, amount in named]


def _card(order: Order, variants: Variants, say: Voice) -> Card:
    amounts = {"paid": order.paid, "refunded": order.refunded, "goodwill": order.goodwill}
    facts = {
        "ordered_at": order.ordered_at and say.day(order.ordered_at),
        "delivered_at": order.delivered_at and say.day(order.delivered_at),
        **{name: order.money(amount) for name, amount in amounts.items() if amount},
        **order.model_dump(include={"payment_method", "tracking_no", "address"}),
    }
    lines = sorted([*order.items, *order.gone_items], key=lambda line: line.line)
    return Card(
        resource=order.subject,
        title=say("desk.order", order=order.order_id),
        state=say.term("status", order.status),
        lines=[_line(order, line, say) for line in lines],
        details=_details("desk", facts, say),
        forms=[] if order.status == "syncing" else list(forms_for(order, variants, say)),
    )


def _line(order: Order, line: Line, say: Voice) -> Detail:
    counts = {
        "refunded": line.refunded + line.refunded_elsewhere,
        "swapped": line.swapped,
        "cancelled": line.cancelled,
        "unsent": line.held * (order.is_partly_sent and not order.has_sent(line)),
        "final_sale": line.is_final_sale,
    }
    states = [say(f"desk.units_{name}", n=n) for name, n in counts.items() if n]
    return Detail(
        label=several(line.label(say), line.bought, say),
        value=say.joined(" · ", [order.money(line.unit_price), *states]),
    )


def _details(group: str, facts: Mapping[str, object], say: Voice) -> list[Detail]:
    return [
        Detail(label=say(f"{group}.{name}"), value=say.spell(value))
        for name, value in facts.items()
        if value
    ]
