"""Cancelling a pending order, or some units that have not been sent."""

from deskhand import Verdict, Write, WriteTool
from deskhand.packs.store.records.changes import Change
from deskhand.packs.store.records.effects import lines_in, skus_in
from deskhand.packs.store.verdicts.arguments import RefundArgs
from deskhand.packs.store.verdicts.ledger import record, restock
from deskhand.packs.store.verdicts.review import Price, Review
from deskhand.packs.store.verdicts.units import (
    chosen_units,
    held_units,
    is_everything,
    listed,
    units_effect,
)


async def _judge(ctx: Write, args: RefundArgs) -> Verdict:
    review = await Review.open(ctx, args.order_id, refund_to=args.refund_to)
    say, order = ctx.say, review.order
    units, obstacle = held_units(order), None
    if args.skus:
        units, obstacle = await chosen_units(ctx, order, args.skus, sent=False)
    if obstacle:
        summary = say("write.any_cancel", order=order.order_id)
        return await review.verdict("cancel", summary, Price({}), obstacle=obstacle)
    is_rest = review.is_partly_sent and not any(order.has_sent(some.line) for some in units)
    if is_everything(units, order) and not (units and is_rest):
        # None is held once all are refunded, or staff have a task to pay for them.
        items = listed(held_units(order), say)
        summary = say(
            "write.cancel" if items else "write.any_cancel", order=order.order_id, items=items
        )
        due = review.bill.cancellation()
        price = review.as_offered(Price(units_effect(units), due, worth=due.total))
        return await review.verdict("cancel", summary, price, units=units)
    summary = say("write.cancel_units", order=order.order_id, items=listed(units, say))
    price = await review.price_of_return(units, is_sent=False)
    return await review.verdict("cancel_units", summary, price, units=units)


async def _commit(ctx: Write, verdict: Verdict) -> Change:
    if verdict.inputs["kind"] == "cancel_units":
        await ctx.db.execute(
            """
            UPDATE store.order_lines SET cancelled = cancelled + value::integer
            FROM jsonb_each($2) WHERE order_id = $1 AND line = key::integer
            """,
            verdict.name,
            lines_in(verdict.effect),
        )
    else:
        await ctx.db.execute(
            "UPDATE store.orders SET status = 'cancelled' WHERE order_id = $1", verdict.name
        )
    await restock(ctx, skus_in(verdict.effect))
    return await record(ctx, verdict)


cancel_order = WriteTool(
    name="cancel_order",
    description="Cancel a pending order and return its money; with skus, only those, if the terms allow.",
    args=RefundArgs,
    result=Change,
    backend="orders",
    judge=_judge,
    commit=_commit,
    verbs=r"\bcancel(?:lation)?\b|取消",
)
