"""Money that staff give on an order, for which no goods come back."""

from decimal import Decimal

from pydantic import Field

from deskhand import ToolError, Verdict, Write, WriteTool
from deskhand.packs.store.records.changes import Change
from deskhand.packs.store.records.order import OrderArgs
from deskhand.packs.store.records.pricing import Sum
from deskhand.packs.store.verdicts.arguments import RefundTo
from deskhand.packs.store.verdicts.ledger import record
from deskhand.packs.store.verdicts.review import Price, Review
from deskhand.sdk.money import exact, smallest_unit


class GoodwillArgs(OrderArgs, frozen=True):
    amount: Decimal = Field(gt=0, lt=10**12)
    refund_to: RefundTo = "original"


class _NoSuchAmount(ToolError):
    kind = "invalid"


async def _judge(ctx: Write, args: GoodwillArgs) -> Verdict:
    review = await Review.open(ctx, args.order_id, refund_to=args.refund_to)
    order = review.order
    amount = exact(args.amount, order.currency)
    if amount != args.amount:
        raise _NoSuchAmount("desk.too_fine", step=order.money(smallest_unit(order.currency)))
    effect = {"goodwill": str(amount)}
    if amount > review.left:  # part of the terms, so that no approval outlasts a change in it
        effect["beyond_payment"] = str(amount - review.left)
    summary = ctx.say("write.goodwill", order=order.order_id, amount=order.money(amount))
    return await review.verdict("goodwill", summary, Price(effect, Sum(amount)))


give_goodwill = WriteTool(
    name="give_goodwill",
    description="Give any amount on an order, as a gesture of goodwill.",
    args=GoodwillArgs,
    result=Change,
    backend="orders",
    desk_only=True,
    judge=_judge,
    commit=record,
)
