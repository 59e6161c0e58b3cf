"""Claims: what went wrong with an order that no return can mend. Staff look into them."""

from typing import Annotated, Literal

from pydantic import Field

from deskhand import Account, Json, Verdict, Voice, Write, WriteTool
from deskhand.packs.store.lists import Words
from deskhand.packs.store.policy.figures import policy_for
from deskhand.packs.store.records.order import Order, OrderArgs
from deskhand.packs.store.records.status import CALLED_OFF
from deskhand.packs.store.verdicts.review import Review
from deskhand.packs.store.verdicts.units import Obstacle, chosen_units, listed
from deskhand.sdk.text import jsonable

ClaimKind = Literal["not_received", "missing_item", "charged_twice", "price_adjustment", "other"]

_OF_DELIVERY = ("not_received", "missing_item")
_OF_THE_WHOLE_ORDER = ("not_received", "charged_twice")
_UNSENT = {"pending": "still_pending"} | {status: status for status in CALLED_OFF}


class ClaimArgs(OrderArgs, frozen=True):
    kind: ClaimKind
    skus: Words = Field(default_factory=list, description="The units concerned, if only some")
    details: Annotated[str, Field(max_length=8000)] | None = Field(
        default=None, description="What the customer says happened"
    )


class ClaimOutcome(Account):
    order_id: str
    kind: ClaimKind
    outcome: str

    def render(self, say: Voice) -> str:
        return say(f"claim.{self.outcome}", what=say(f"claim.{self.kind}", order=self.order_id))


async def _judge(ctx: Write, args: ClaimArgs) -> Verdict:
    if ctx.verdict:
        return ctx.verdict  # staff report on the facts that they were given
    review = await Review.open(ctx, args.order_id)
    say, order = ctx.say, review.order
    is_of_units = args.skus and args.kind not in _OF_THE_WHOLE_ORDER
    units, obstacle = await chosen_units(ctx, order, args.skus) if is_of_units else ([], None)
    if args.kind in _OF_DELIVERY and order.status in _UNSENT:
        obstacle = Obstacle(_UNSENT[order.status])
    summary = say(f"claim.{args.kind}", order=order.order_id)
    facts = {
        "kind": args.kind,
        "details": args.details,
        "items": [some.line.model_dump(include={"sku", "name", "unit_price"}) for some in units],
        **order.model_dump(
            include={"status", "delivered_at", "tracking_no", "address", "payment_method"}
        ),
        **review.payment.model_dump(include={"paid", "refunded", "currency"}),
        **await _last_scan(ctx, order),
    }
    return Verdict(
        outcome="refuse" if obstacle else "allow",
        rule=obstacle.rule if obstacle else "claim",
        policy_version=policy_for(ctx.settings).version,
        inputs=jsonable(facts),
        resource=order.subject,
        name=order.order_id,
        # Without the customer's words, so that saying it again joins the claim that is open.
        effect={"kind": args.kind, "skus": sorted(some.line.sku for some in units)},
        needs_consent=False,
        waits_for="claim",
        awaits=["resolved", "rejected"],
        summary=say("claim.about", what=summary, items=listed(units, say)) if units else summary,
        explanation=obstacle.explain(say) if obstacle else "",
    )


async def _last_scan(ctx: Write, order: Order) -> Json:
    parcel = await ctx.db.fetchrow(
        "SELECT status AS parcel_status, location FROM store.parcels WHERE tracking_no = $1",
        order.tracking_no,
    )
    return dict(parcel or {})


async def _commit(ctx: Write, verdict: Verdict) -> ClaimOutcome:
    assert ctx.report
    return ClaimOutcome(
        order_id=verdict.name, kind=verdict.effect["kind"], outcome=ctx.report.outcome
    )


file_claim = WriteTool(
    name="file_claim",
    description="Have staff look into a parcel that never came, a missing item, a double charge or "
    "a price adjustment. It pays nothing, and is not for goods that the customer can return.",
    args=ClaimArgs,
    result=ClaimOutcome,
    backend="orders",
    judge=_judge,
    commit=_commit,
    verbs=r"\b(?:claim|report)\b|申诉|核实",
)
