from deskhand import Verdict, Write, WriteTool
from deskhand.packs.store.orders import OrderArgs
from deskhand.packs.store.writes.books import Change, enter, restock
from deskhand.packs.store.writes.dossier import Dossier
from deskhand.packs.store.writes.refund import Reason
from deskhand.packs.store.writes.units import held_units, listed


class CancelArgs(OrderArgs, frozen=True):
    reason: Reason = ""


async def _judge(ctx: Write, args: CancelArgs) -> Verdict:
    dossier = await Dossier.open(ctx, args.order_id)
    order, payment, units = dossier.order, dossier.payment, held_units(dossier.order)
    summary = ctx.say("write.cancel", order=order.order_id, items=listed(units, ctx.say))
    effect = {"skus": sorted(unit.sku for unit in units)}
    return dossier.verdict("cancel", summary, effect, amount=payment.paid - payment.refunded)


async def _commit(ctx: Write, verdict: Verdict) -> Change:
    await ctx.db.execute(
        "UPDATE store.orders SET status = 'cancelled' WHERE order_id = $1", verdict.name
    )
    await restock(ctx, verdict.effect["skus"])
    return await enter(ctx, verdict)


cancel_order = WriteTool(
    name="cancel_order",
    description="Cancel a pending order and return its payment.",
    args=CancelArgs,
    result=Change,
    backend="orders",
    judge=_judge,
    commit=_commit,
    verbs=r"\bcancel(?:lation)?\b|取消",
)
