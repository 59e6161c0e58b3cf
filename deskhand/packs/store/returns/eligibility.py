"""Whether units could be refunded, without starting a refund."""

from collections.abc import Iterable
from decimal import Decimal

from deskhand import Claim, Context, Markdown, Money, Result, Verdict, Voice, tool
from deskhand.packs.store.backends import backend_of
from deskhand.packs.store.records.effects import lines_in
from deskhand.packs.store.records.order import Order
from deskhand.packs.store.returns.refund import verdict_on
from deskhand.packs.store.verdicts.arguments import ReturnArgs
from deskhand.packs.store.verdicts.review import Review
from deskhand.packs.store.verdicts.units import counts_of, held_units


class Eligibility(Result):
    order_id: str
    eligible: bool
    needs_supervisor: bool
    amount: Decimal
    currency: str
    can_exchange: bool
    verdict: Verdict
    only: list[str]  # the items' names, if it is not the whole order

    def claims(self) -> Iterable[Claim]:
        facts: dict[str, object] = {
            "refundable": self.eligible,
            "refundable_amount": Money(self.amount, self.currency),
        }
        facts |= {"can_exchange": self.can_exchange, "rule": self.verdict.rule}
        subject = f"{self.verdict.resource}/{_which(self.verdict)}"
        return Claim.all(subject, {"name": ", ".join(self.only) or None, **facts})

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("order", self.order_id)]

    def render(self, say: Voice) -> str:
        verdict, how = self.verdict, "check.how_for_items" if self.only else "check.how"
        return say.sentences(
            say("check.yes" if self.eligible else "check.no", what=Markdown(verdict.summary)),
            verdict.explanation,
            *verdict.conditions,
            say("check.exchange") if self.can_exchange else None,
            say(how, order=self.order_id, items=self.only) if self.eligible else None,
        )


def _which(verdict: Verdict) -> str:
    counts = sorted(lines_in(verdict.effect).items())
    return f"[{', '.join(f'{line}' if n == 1 else f'{line}x{n}' for line, n in counts)}]"


@tool(backend="orders", local=True)
async def check_refund(ctx: Context, args: ReturnArgs) -> Eligibility:
    """Say whether units could be returned, and for how much, without starting anything."""
    review = await Review.open(ctx, args.order_id, args.reason)
    order, verdict = review.order, await verdict_on(review, args.skus)
    in_stock = await _lines_in_stock(ctx, order)
    eligible = verdict.outcome != "refuse"
    lines = lines_in(verdict.effect)
    names = [item.name for item in order.items if item.line in lines]
    return Eligibility(
        order_id=order.order_id,
        eligible=eligible,
        needs_supervisor=verdict.outcome == "supervisor",
        amount=verdict.to_customer,
        currency=order.currency,
        can_exchange=eligible and set(lines) <= in_stock,
        verdict=verdict,
        only=names if lines != counts_of(held_units(order)) else [],
    )


async def _lines_in_stock(ctx: Context, order: Order) -> set[int]:
    """The lines for which another variant is not sold out."""
    if not backend_of(ctx).changes_units:
        return set()
    rows = await ctx.db.fetch(
        """
        SELECT own.sku FROM store.products own
        JOIN store.products other ON other.product_id = own.product_id AND other.sku <> own.sku
        WHERE own.sku = ANY($1) AND other.published AND coalesce(other.stock, 1) > 0
        """,
        [line.sku for line in order.items],
    )
    skus = {row["sku"] for row in rows}
    return {line.line for line in order.items if line.sku in skus}
