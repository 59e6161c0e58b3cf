"""How the customer's refunds stand."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal

from pydantic import BaseModel

from deskhand import Args, Claim, Context, Id, Markdown, Money, NotFound, Result, Voice, tool
from deskhand.packs.store.backends import find_order
from deskhand.packs.store.orders.payments import Payment
from deskhand.packs.store.returns.other_ids import requests_of_customer

_MOST = 5


class RefundsArgs(Args, frozen=True):
    order_id: Id | None = None
    return_no: Id | None = None


class Refund(BaseModel):
    action_id: str
    order_id: str
    state: str
    amount: Decimal
    currency: str
    since: datetime
    text: str


class Refunds(Result):
    refunds: list[Refund]
    payment: Payment | None

    def claims(self) -> Iterable[Claim]:
        yield from self.payment.claims() if self.payment else ()
        for refund in self.refunds:
            facts = {
                "action_state": refund.state,
                "to_customer": Money(refund.amount, refund.currency),
            }
            yield from Claim.all(f"action:{refund.action_id}", facts, refund.since)

    def topics(self) -> Iterable[tuple[str, str]]:
        return [
            ("order", one.order_id)
            for one in ([self.payment] if self.payment else self.refunds[:1])
        ]

    def render(self, say: Voice) -> str:
        payment = self.payment.render(say) if self.payment else None
        if not self.refunds:
            return say.sentences(
                payment,
                say("refunds.none") if not (self.payment and self.payment.refunded) else None,
            )
        lines = [
            say("refunds.line", at=refund.since, text=Markdown(refund.text))
            for refund in self.refunds
        ]
        return say.paragraphs(payment or say("refunds.title"), say.bullets(lines))


@tool(backend="payments", local=True)
async def query_refunds(ctx: Context, args: RefundsArgs) -> Refunds:
    """Say how the customer's refunds stand, for one order or for all; or one return, by its number."""
    actions = await requests_of_customer(ctx)
    if args.return_no:
        actions = [one for one in actions if one.return_number == args.return_no.upper()]
        if not actions:
            raise NotFound("returns.unknown", number=args.return_no)
    else:
        actions = [
            one for one in actions if one.verdict.to_customer > 0 and one.state != "declined"
        ]
    payment = Payment.of(await find_order(ctx, args.order_id)) if args.order_id else None
    refunds = [
        Refund(
            action_id=action.id,
            order_id=action.verdict.name,
            state=action.state,
            amount=action.verdict.to_customer,
            currency=action.verdict.currency,
            since=action.since,
            text=ctx.say("refunds.unconfirmed", what=Markdown(action.verdict.summary))
            if action.state == "needs_confirmation"
            else ctx.actions.describe(action),
        )
        for action in actions
        if action.verdict.currency and (payment is None or action.verdict.name == payment.order_id)
    ]
    return Refunds(refunds=refunds[:_MOST], payment=payment)
