"""What was paid for an order, and how much has been refunded."""

from collections.abc import Iterable
from decimal import Decimal

from deskhand import Claim, Context, Money, Result, Voice, tool
from deskhand.packs.store.backends import find_order
from deskhand.packs.store.records.order import Order, OrderArgs, order_subject


class Payment(Result):
    order_id: str
    paid: Decimal
    refunded: Decimal
    currency: str

    @classmethod
    def of(cls, order: Order) -> "Payment":
        return cls(
            order_id=order.order_id,
            paid=order.paid,
            refunded=order.refunded,
            currency=order.currency,
        )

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


@tool(backend="payments", local=True)
async def query_payment(ctx: Context, args: OrderArgs) -> Payment:
    """Say how much was paid for an order, and how much of that has been refunded."""
    return Payment.of(await find_order(ctx, args.order_id))
