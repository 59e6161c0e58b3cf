"""Going on with a stopped order, at the prices that were quoted."""

from pydantic import Field

from deskhand import Context, Money, Name, Verdict, Write
from deskhand.packs.workshop.orders import Order, cost_of, load_order, priced
from deskhand.packs.workshop.repairs import MOST_REPAIRS, Wanted, find_repairs
from deskhand.packs.workshop.stages.base import RESUME, STAGES, OrderArgs, stage, verdict
from deskhand.packs.workshop.stages.quote import Opened, add_repairs, costed, effect_of, opened


class ResumeArgs(OrderArgs, frozen=True):
    repairs: list[Wanted | Name] = Field(
        default=[], max_length=MOST_REPAIRS, description="Only further ones"
    )


async def _judge(ctx: Write, args: ResumeArgs) -> Verdict:
    say, order = ctx.say, await load_order(ctx, args.order_id)
    own = [item.operation for item in order.items]
    wanted = await find_repairs(ctx, args.repairs) if args.repairs else []
    further = [(one, count) for one, count in wanted if one.per_item or one.code not in own]
    items, lines = await costed(ctx, order.vehicle, further)
    left = [*order.to_do, *items]
    summary = say(
        "quote.resume",
        order=order.order_id,
        vehicle=order.vehicle.label(say),
        repairs=[item.label(say) for item in left] or say.term("tool", STAGES[-1]),
    )
    effect = effect_of(ctx, order, order.vehicle, items, lines) | {"after": order.quote}
    twice = await _booked_since(ctx, order, [item.operation for item in left])
    if rule := "not_stopped" if order.status != "stopped" else twice and "booked":
        why = say(f"refusal.{rule}", orders=twice)
        return verdict(
            order.order_id, summary, effect, outcome="refuse", rule=rule, explanation=why
        )
    extra = cost_of(items, lines)
    total = Money(order.total + extra, order.currency)
    return verdict(
        order.order_id,
        summary,
        effect,
        to_customer=-extra,
        currency=order.currency,
        covers=STAGES[1:],
        explanation=say.paragraphs(
            say("quote.extra" if extra else "quote.unchanged", total=total),
            priced(items, lines, order.currency, say) if items else None,
            say("quote.covers"),
        ),
    )


async def _booked_since(ctx: Write, order: Order, repairs: list[str]) -> list[str]:
    """The vehicle's other orders that are making any of these repairs, or have made them since."""
    rows = await ctx.db.fetch(
        """
        SELECT DISTINCT order_id FROM workshop.items JOIN workshop.orders USING (order_id)
        WHERE plate = $1 AND order_id <> $2 AND operation = ANY($3)
          AND (status = 'open' OR (is_done AND opened_at > $4))
        ORDER BY 1
        """,
        *(order.vehicle.plate, order.order_id, repairs, order.opened_at),
    )
    return [row["order_id"] for row in rows]


async def clear_inbox(ctx: Context, order: Order, by: str) -> None:
    """A stopped order has been seen to. Its hand-over stays only for another of that conversation."""
    others = await ctx.db.fetch(
        "SELECT quote FROM workshop.orders "
        "WHERE status = 'stopped' AND collected_at IS NULL AND order_id <> $1",
        order.order_id,
    )
    keys = [order.quote, *(row["quote"] for row in others)]
    own, *rest = [(await ctx.actions.get(key)).caller.conversation_id for key in keys]
    if own not in rest:
        await ctx.actions.end_hand_over(order.quote, by)


async def _commit(ctx: Write, verdict: Verdict) -> Opened:
    await clear_inbox(ctx, await load_order(ctx, verdict.name), ctx.staff or ctx.pack)
    await ctx.db.execute(
        """
        UPDATE workshop.orders
        SET status = 'open', quote = $2, stop = NULL, collected_at = NULL, handed_over_by = NULL
        WHERE order_id = $1
        """,
        *(verdict.name, ctx.key),
    )
    await ctx.db.execute(
        "UPDATE workshop.lines SET state = 'needed' WHERE order_id = $1 AND state = 'released'",
        verdict.name,
    )
    await add_repairs(ctx, verdict.name, verdict.effect)
    return await opened(ctx, verdict.name, "quote.resumed")


resume_work_order = stage(
    RESUME,
    "In place of stage 1: open a stopped order again. Run the skill resume-work-order.",
    ResumeArgs,
    Opened,
    _judge,
    _commit,
)
