"""Refunding units of a delivered order."""

from collections.abc import Sequence

from deskhand import Verdict, Write, WriteTool
from deskhand.packs.store.policy.reasons import wants_less_than
from deskhand.packs.store.records.changes import Change
from deskhand.packs.store.records.effects import lines_in
from deskhand.packs.store.verdicts.arguments import RefundArgs
from deskhand.packs.store.verdicts.ledger import record
from deskhand.packs.store.verdicts.review import Review
from deskhand.packs.store.verdicts.units import (
    Obstacle,
    chosen_units,
    counts_of,
    is_everything,
    listed,
)


async def verdict_on(review: Review, skus: Sequence[str]) -> Verdict:
    say, order, words = review.ctx.say, review.order, review.stated.unread
    units, obstacle = await chosen_units(review.ctx, order, skus)
    obstacle = obstacle or review.nothing_left
    amount = review.bill.worth(counts_of(units)).total
    if not obstacle and wants_less_than(amount, words, is_whole_order=is_everything(units, order)):
        # With no units it is not taken for a repeat of a whole refund that is open.
        units, obstacle = [], Obstacle("part_of_price")
    price = await review.price_of_return(units)
    summary = say("write.any_refund", order=order.order_id)
    verdict = await review.verdict("refund", summary, price, units=units, obstacle=obstacle)
    if obstacle:
        return verdict
    # A refusal explains no fee, so it names what the goods cost.
    money = order.money(amount if verdict.outcome == "refuse" else price.due.total)
    summary = say("write.refund", order=order.order_id, items=listed(units, say), amount=money)
    return verdict.model_copy(update={"summary": summary})


async def _judge(ctx: Write, args: RefundArgs) -> Verdict:
    review = await Review.open(ctx, args.order_id, args.reason, args.refund_to)
    return await verdict_on(review, args.skus)


async def _commit(ctx: Write, verdict: Verdict) -> Change:
    await ctx.db.execute(
        """
        UPDATE store.order_lines
        SET refunded = refunded + value::integer, faulty = faulty + value::integer * $3
        FROM jsonb_each($2) WHERE order_id = $1 AND line = key::integer
        """,
        verdict.name,
        lines_in(verdict.effect),
        int(verdict.inputs["cause"] == "fault"),
    )
    return await record(ctx, verdict)


apply_refund = WriteTool(
    name="apply_refund",
    description="Return units of a delivered order for their money. Know first which units.",
    args=RefundArgs,
    result=Change,
    backend="orders",
    judge=_judge,
    commit=_commit,
    verbs=r"\b(?:refund|return|money back)\b|退[款货钱掉]?",
)
