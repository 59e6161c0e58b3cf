"""Reading a customer's orders. Every query here is limited to the one who is asking."""

from datetime import datetime
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from deskhand import Args, Context, Id, Money, NotFound, Voice
from deskhand.core.money import exact
from deskhand.core.tools import NoAnswer
from deskhand.core.voice import Markdown
from deskhand.packs.store.live_orders import ORDERS, live_order


class OrderArgs(Args, frozen=True):
    order_id: Id


class Line(BaseModel):
    line: int
    sku: str
    name: str
    product_id: str | None
    options: dict[str, Any] | None
    category: str | None
    quantity: int  # not counting units that were swapped for others
    refunded: int
    unit_price: Decimal
    opened: bool | None
    warranty_months: int | None

    @property
    def held(self) -> int:
        return self.quantity - self.refunded

    def spell(self, say: Voice) -> Markdown:
        return (
            say("order.several", name=self.name, n=self.quantity)
            if self.quantity > 1
            else say.spell(self.name)
        )


class Order(BaseModel):
    order_id: str
    status: str
    items: list[Line]
    ordered_at: datetime | None
    delivered_at: datetime | None
    tracking_no: str | None
    address: str | None
    total: Decimal
    currency: str
    is_partly_sent: bool = False
    may_have_arrived: bool = False  # its source says "shipped" even of what has been delivered

    @property
    def subject(self) -> str:
        return order_subject(self.order_id)

    def money(self, amount: Decimal) -> Money:
        return Money(amount, self.currency)


def order_subject(order_id: str) -> str:
    return f"order:{order_id}"


def as_owner(customer_id: str | None) -> str | None:
    """A customer's id as orders have it. An email address is the same in any letter case."""
    return customer_id.lower() if customer_id and "@" in customer_id else customer_id


async def order_row(ctx: Context, number: str) -> Any:
    """By its number, with or without `#`, or by its tracking number."""
    order = await ctx.db.fetchrow(
        """
        SELECT * FROM store.orders
        WHERE customer_id = $1
          AND (upper(ltrim(order_id, '#')) = upper(ltrim($2, '#')) OR upper(tracking_no) = upper($2))
        ORDER BY upper(tracking_no) IS NOT DISTINCT FROM upper($2), order_id LIMIT 1
        """,
        as_owner(ctx.customer_id),
        number,
    )
    if order is None:
        raise NotFound("order.unknown" if ctx.customer_id else "order.guest", order=number)
    if order["status"] == "syncing":
        raise NoAnswer("order.syncing", order=order["order_id"])
    return order


async def find_order(ctx: Context, number: str) -> Order:
    if ORDERS in ctx.live:
        return Order(**await live_order(ctx, number))
    order = await order_row(ctx, number)
    rows = await ctx.db.fetch(
        """
        SELECT l.*, p.product_id, p.options, p.category, p.warranty_months, p.name_zh
        FROM store.order_lines l LEFT JOIN store.products p USING (sku)
        WHERE order_id = $1 AND swapped < quantity ORDER BY line
        """,
        order["order_id"],
    )
    currency = order["currency"]
    items = [
        Line(
            **{
                **row,
                "name": (ctx.language == "zh" and row["name_zh"]) or row["name"],
                "quantity": row["quantity"] - row["swapped"],
                "unit_price": exact(row["unit_price"], currency),
            }
        )
        for row in rows
    ]
    total = sum((item.unit_price * item.quantity for item in items), order["extras"])
    return Order(**order, items=items, total=exact(total, currency))


async def products_ordered(ctx: Context) -> dict[str, str]:
    """The id of each product that the customer has ordered, and that order's status."""
    rows = await ctx.db.fetch(
        """
        SELECT p.product_id, o.status
        FROM store.orders o JOIN store.order_lines USING (order_id) JOIN store.products p USING (sku)
        WHERE o.customer_id = $1 AND o.status <> 'cancelled'
        ORDER BY o.status = 'delivered', o.ordered_at
        """,
        as_owner(ctx.customer_id),
    )
    return {row["product_id"]: row["status"] for row in rows}
