"""One order, as the customer is told of it."""

from collections.abc import Iterable

from deskhand import Context, Result, Voice, tool
from deskhand.packs.store.backends import find_order
from deskhand.packs.store.records.order import Order, OrderArgs, by_name
from deskhand.packs.store.records.status import is_custom


class OrderFound(Order, Result):
    def aliases(self) -> dict[str, str]:
        return {f"parcel:{self.tracking_no}": self.subject} if self.tracking_no else {}

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("order", self.order_id), *(("product", item.name) for item in self.items)]

    def render(self, say: Voice) -> str:
        delivered = self.status == "delivered" and self.delivered_at
        status = "in_parts" if self.status == "pending" and self.is_partly_sent else self.status
        status = "custom" if is_custom(status) else status
        refunded = [
            item.model_copy(update={"quantity": item.quantity - item.held})
            for item in self.items
            if item.held < item.quantity
        ]
        cancelled = by_name(self.cancelled_items, say)
        return say.sentences(
            say(
                "order.delivered_on" if delivered else f"order.{status}",
                order=self.order_id,
                status=say.term("status", self.status),
                items=by_name(self.items, say),
                total=self.money(self.total),
                day=say.day(delivered) if delivered else None,
            ),
            say("order.uncollected", amount=self.money(self.unpaid)) if self.unpaid else None,
            say("order.partly_sent") if self.is_partly_sent else None,
            say("order.refunded", items=by_name(refunded, say)) if refunded else None,
            say("order.cancelled_items", items=cancelled) if cancelled else None,
            self.tracking_no and say("order.tracking", number=self.tracking_no),
        )


@tool(backend="orders", local=True)
async def query_order(ctx: Context, args: OrderArgs) -> OrderFound:
    """Look up one order, with its items, address, payment method, status and tracking_no."""
    return OrderFound(**dict((await find_order(ctx, args.order_id)).as_it_stands()))
