"""Requesting an order's invoice, and saying whether that has been done."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal

from deskhand import Claim, Context, Money, Name, Result, Verdict, Voice, Write, WriteTool, tool
from deskhand.packs.store.backends import find_order
from deskhand.packs.store.records.changes import Change
from deskhand.packs.store.records.order import OrderArgs
from deskhand.packs.store.verdicts.ledger import record
from deskhand.packs.store.verdicts.review import Price, Review
from deskhand.packs.store.verdicts.units import Obstacle

_REQUESTS = """
    SELECT at, effect FROM store.changes WHERE order_id = $1 AND kind = 'invoice'
    UNION ALL
    SELECT at, jsonb_build_object('amount', invoiced::text)
    FROM store.live_changes WHERE order_id = $1 AND kind = 'invoice'
"""


class Invoice(Result):
    order_id: str
    requested: bool
    requested_at: datetime | None = None
    amount: Decimal | None = None
    currency: str
    title: str | None = None
    tax_id: str | None = None

    @property
    def _sum(self) -> Money | None:
        return None if self.amount is None else Money(self.amount, self.currency)

    def claims(self) -> Iterable[Claim]:
        facts = self.model_dump(include={"requested", "requested_at", "title", "tax_id"})
        return Claim.all(f"invoice:{self.order_id}", {**facts, "amount": self._sum})

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("order", self.order_id)]

    def render(self, say: Voice) -> str:
        if self.requested_at is None:
            return say("invoice.none", order=self.order_id)
        day = say.day(self.requested_at)
        return say.sentences(
            say("invoice.requested", order=self.order_id, amount=self._sum, day=day),
            self.title and say("invoice.title", title=made_out_to(self.title, self.tax_id, say)),
        )


def made_out_to(title: str | None, tax_id: str | None, say: Voice) -> str:
    name = title or say("write.personal")
    return say("write.taxpayer", title=name, tax_id=tax_id) if tax_id else name


@tool(backend="orders", local=True)
async def query_invoice(ctx: Context, args: OrderArgs) -> Invoice:
    """Say whether an order's invoice has been requested, when, and in whose name."""
    order = await find_order(ctx, args.order_id)
    row = await ctx.db.fetchrow(_REQUESTS, order.order_id)
    found = {"requested_at": row["at"], **row["effect"]} if row else {}
    return Invoice(order_id=order.order_id, currency=order.currency, requested=bool(row), **found)


class InvoiceArgs(OrderArgs, frozen=True):
    title: Name | None = None
    tax_id: Name | None = None


async def _judge(ctx: Write, args: InvoiceArgs) -> Verdict:
    review = await Review.open(ctx, args.order_id)
    say, order, amount = ctx.say, review.order, review.left
    title = made_out_to(args.title, args.tax_id, say)
    told = order.money(amount or order.total)  # with nothing left it is refused
    is_repeat = await ctx.db.fetchrow(_REQUESTS, order.order_id) is not None
    return await review.verdict(
        "invoice",
        say("write.invoice", order=order.order_id, amount=told, title=title),
        Price({"title": args.title, "tax_id": args.tax_id, "amount": str(amount)}),
        obstacle=Obstacle("already_invoiced") if is_repeat else review.nothing_left,
    )


request_invoice = WriteTool(
    name="request_invoice",
    description="Request an order's one invoice, made out to title or else to the customer.",
    args=InvoiceArgs,
    result=Change,
    backend="orders",
    judge=_judge,
    commit=record,
    verbs=r"\b(?:invoice|issue|send)\b|开具?|发?票",
)
