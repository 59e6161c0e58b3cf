from collections.abc import Iterable
from decimal import Decimal

from deskhand.core.evidence import Claim
from deskhand.core.money import Money, exact
from deskhand.core.tools import Result
from deskhand.core.voice import Voice
from deskhand.pack import Context, tool
from deskhand.packs.store.orders import OrderArgs, order_row, order_subject


class Payment(Result):
    order_id: str
    paid: Decimal
    refunded: Decimal
    currency: str

    @property
    def _amounts(self) -> dict[str, Money]:
        return {
            "paid": Money(self.paid, self.currency),
            "refunded": Money(self.refunded, self.currency),
        }

    def claims(self) -> Iterable[Claim]:
        return Claim.all(order_subject(self.order_id), self._amounts)

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("order", self.order_id)]

    def render(self, say: Voice) -> str:
        phrase = "refunded" if self.refunded else "paid" if self.paid else "unpaid"
        return say(f"payment.{phrase}", order=self.order_id, **self._amounts)


async def payment_for(ctx: Context, number: str) -> Payment:
    order = await order_row(ctx, number)
    [(paid, refunded)] = await ctx.db.fetch(
        """
        SELECT o.paid - coalesce(sum(to_customer) FILTER (WHERE to_customer < 0), 0),
               o.refunded_elsewhere + coalesce(sum(to_customer) FILTER (WHERE to_customer > 0), 0)
        FROM store.orders o LEFT JOIN store.ledger USING (order_id)
        WHERE order_id = $1 GROUP BY o.order_id
        """,
        order["order_id"],
    )
    return Payment(
        order_id=order["order_id"],
        paid=exact(paid, order["currency"]),
        refunded=exact(refunded, order["currency"]),
        currency=order["currency"],
    )


@tool(backend="payments")
async def query_payment(ctx: Context, args: OrderArgs) -> Payment:
    """Look up an order's payment. Gives paid and refunded."""
    return await payment_for(ctx, args.order_id)
