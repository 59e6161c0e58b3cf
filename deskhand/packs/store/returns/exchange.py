"""Swapping units for other variants: an exchange once delivered, a change while pending."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pydantic import Field

from deskhand import Unavailable, Verdict, Voice, Write, WriteTool
from deskhand.packs.store.lists import Words
from deskhand.packs.store.policy.rules import Case, Kind
from deskhand.packs.store.records.changes import Change
from deskhand.packs.store.records.effects import Swapped, skus_in, swaps_in
from deskhand.packs.store.records.order import several
from deskhand.packs.store.records.pricing import Sum, Swap
from deskhand.packs.store.returns.replacements import Pair, replacements
from deskhand.packs.store.verdicts.arguments import RefundArgs
from deskhand.packs.store.verdicts.ledger import record, restock
from deskhand.packs.store.verdicts.review import Price, Review
from deskhand.packs.store.verdicts.units import Obstacle, chosen_units, which_item

_SWAP = """
    WITH old AS (
        UPDATE store.order_lines SET swapped = swapped + $4
        WHERE order_id = $1 AND line = $2 RETURNING *
    )
    INSERT INTO store.order_lines (
        order_id, line, sku, name, quantity, unit_price, is_final_sale, is_sent,
        came_for, came_after, surcharge, is_replacement
    )
    SELECT $1, (SELECT max(line) + 1 FROM store.order_lines WHERE order_id = $1),
           $3, (SELECT name FROM store.products WHERE sku = $3), $4, $5, is_final_sale, is_sent,
           line, refunded + refunded_elsewhere + cancelled + swapped - $4,
           coalesce($6::numeric, $5::store.money - unit_price), is_replacement OR $7
    FROM old RETURNING (SELECT sku FROM old)
"""


class SwapArgs(RefundArgs, frozen=True):
    new_skus: Words = Field(
        default_factory=list, description="The variant that replaces each entry of skus, in order"
    )


async def _judge(kind: Kind, ctx: Write, args: SwapArgs) -> Verdict:
    review = await Review.open(ctx, args.order_id, args.reason, args.refund_to)
    say, order = ctx.say, review.order
    units, obstacle = await chosen_units(ctx, order, args.skus, sent=kind == "exchange")
    vaguely = partial(
        review.verdict, kind, say(f"write.any_{kind}", order=order.order_id), Price({})
    )
    if obstacle := obstacle or (review.nothing_left if review.payment.paid else None):
        return await vaguely(obstacle=obstacle)
    if not args.skus and len({some.line.sku for some in units}) > 1:
        # There is no point in asking which, if the answer would be no for any of them.
        if (verdict := await vaguely()).outcome == "refuse":
            return verdict
        raise which_item(order, [some.line for some in units], say)
    if (verdict := await vaguely(units=units)).outcome == "refuse":
        return verdict
    pairs = await replacements(review, units, args.new_skus)
    if isinstance(pairs, Obstacle):
        return await vaguely(obstacle=pairs)
    price = review.as_offered(_price(review, pairs))
    summary = say(f"write.{kind}", order=order.order_id, swaps=[_spell(p, say) for p in pairs])
    rise = sum(swap.surcharge or 0 for swap in swaps_in(price.effect))
    owed = review.bill.owed if review.payment.paid else order.total
    if rise and owed and not price.due.total:
        summary = say("write.to_pay", write=summary, total=order.money(owed + rise))
    return await review.verdict(
        kind,
        summary,
        price,
        units=units,
        is_like_for_like=any(pair.old.sku == pair.new.sku for pair in pairs),
    )


def _price(review: Review, pairs: Sequence[Pair]) -> Price:
    pairs = sorted(pairs, key=lambda pair: (pair.old.line, pair.new.sku))
    bill = review.bill
    # An unpaid order has no payment to refund or to charge, so only what it comes to changes.
    exchange = replace(bill, paid=bill.paid or bill.total).exchange(
        Swap(pair.old.line, pair.count, pair.old_price, pair.new.price) for pair in pairs
    )
    # An earlier version offered a charge even so, which staff may have made by now.
    was_offered = review.offered and review.offered.to_customer == exchange.due.total < 0
    due = exchange.due if bill.paid or was_offered else Sum()
    swaps = [
        Swapped(
            line=pair.old.line,
            sku=pair.new.sku,
            count=pair.count,
            unit_price=unit_price,
            surcharge=surcharge,
        ).model_dump(mode="json")
        for pair, unit_price, surcharge in zip(
            pairs, exchange.unit_prices, exchange.surcharges, strict=True
        )
    ]
    # Goods that were refunded elsewhere are not to be replaced, even where no money moves.
    matters = any(exchange.surcharges) or bill.unknown == "refunded_elsewhere"
    unknown = bill.unknown if matters else None
    return Price({"swaps": swaps}, due, worth=exchange.worth, unknown=unknown)


def _spell(pair: Pair, say: Voice) -> str:
    old = several(pair.old.label(say), pair.count, say)
    if pair.old.sku == pair.new.sku:
        return say("write.like_for_like", old=old)
    return say("write.swap", old=old, new=pair.new.label(say))


async def _commit(ctx: Write, verdict: Verdict) -> Change:
    case, given_up = Case(**verdict.inputs), Counter[str]()
    for sku, count in sorted(skus_in(verdict.effect).items()):
        taken = await ctx.db.fetchval(
            """
            UPDATE store.products SET stock = stock - least(stock, $2)
            WHERE sku = $1 AND (coalesce(stock >= $2, true) OR $3) RETURNING true
            """,
            sku,
            count,
            ctx.report is not None,  # staff have sent it, whatever our count says
        )
        if not (taken or ctx.report):
            raise Unavailable("another order took the last one")  # the retry is judged afresh
    for swap in swaps_in(verdict.effect):
        figures = (swap.line, swap.sku, swap.count, swap.unit_price, swap.surcharge)
        old_sku = await ctx.db.fetchval(_SWAP, verdict.name, *figures, case.is_replacement)
        given_up[old_sku] += swap.count
    if case.kind == "change":  # they never left the warehouse
        await restock(ctx, given_up)
    return await record(ctx, verdict)


def _swap_tool(name: str, kind: Kind, description: str) -> WriteTool:
    return WriteTool(
        name=name,
        description=description,
        args=SwapArgs,
        result=Change,
        backend="orders",
        judge=partial(_judge, kind),
        commit=_commit,
        verbs=r"\b(?:exchange|swap|change|switch|replace)\b|[更调]?换货?|修?改",
    )


exchange_items = _swap_tool(
    "exchange_items",
    "exchange",
    "Exchange units of a delivered order for variants of the same products, or faulty ones for the "
    "same SKU. Find new_skus with search_products first, and put all of an order's swaps in one call.",
)
change_items = _swap_tool(
    "change_items", "change", "As exchange_items, for an order that is still pending."
)
