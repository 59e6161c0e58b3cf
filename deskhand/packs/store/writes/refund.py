from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from deskhand import Verdict, Write, WriteTool
from deskhand.packs.store.amounts import Words
from deskhand.packs.store.orders import OrderArgs
from deskhand.packs.store.reasons import wants_less_than
from deskhand.packs.store.writes.books import Change, enter
from deskhand.packs.store.writes.dossier import Dossier
from deskhand.packs.store.writes.units import chosen_units, held_units, listed, worth

Reason = Annotated[str, Field(max_length=8000)]


class RefundArgs(OrderArgs, frozen=True):
    reason: Reason = ""
    skus: Words = Field(default_factory=list)


async def verdict_on(dossier: Dossier, skus: Sequence[str], reason: str) -> Verdict:
    say, order = dossier.ctx.say, dossier.order
    units, obstacle = await chosen_units(dossier.ctx, order, skus)
    obstacle = obstacle or dossier.nothing_left
    amount = worth(units, order, dossier.payment)
    is_whole_order = len(units) == len(held_units(order))
    if not obstacle and wants_less_than(amount, reason, is_whole_order=is_whole_order):
        # With no units it is not taken for a repeat of a whole refund that is open.
        units, obstacle = [], "part_of_price"
    summary = say("write.any_refund", order=order.order_id)
    if not obstacle:
        summary = say(
            "write.refund",
            order=order.order_id,
            items=listed(units, say),
            amount=order.money(amount),
        )
    effect = {"lines": sorted(u.line for u in units), "skus": sorted(u.sku for u in units)}
    return dossier.verdict(
        "refund", summary, effect, amount=amount, units=units, reason=reason, obstacle=obstacle
    )


async def _judge(ctx: Write, args: RefundArgs) -> Verdict:
    return await verdict_on(await Dossier.open(ctx, args.order_id), args.skus, args.reason)


async def _commit(ctx: Write, verdict: Verdict) -> Change:
    await ctx.db.executemany(
        "UPDATE store.order_lines SET refunded = refunded + 1 WHERE order_id = $1 AND line = $2",
        [(verdict.name, line) for line in verdict.effect["lines"]],
    )
    return await enter(ctx, verdict)


apply_refund = WriteTool(
    name="apply_refund",
    description="Refund a delivered order: all of it, or one unit for each entry of skus.",
    args=RefundArgs,
    result=Change,
    backend="orders",
    judge=_judge,
    commit=_commit,
    verbs=r"\b(?:refund|return|money back)\b|退[款货钱掉]?",
)
