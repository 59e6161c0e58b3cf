"""Shopify's order export: a row a line, with the order's own figures on its first row."""

from decimal import ROUND_DOWN, Decimal

from deskhand.importing.headers import Layout
from deskhand.importing.row import Row
from deskhand.packs.store.importers.lines import Line, order_id_in, quantity_in
from deskhand.packs.store.importers.listed import name_in
from deskhand.packs.store.orders import as_owner

_ADDRESS = [f"shipping_{part}" for part in ("street", "city", "province", "zip", "country")]

LAYOUT = Layout(
    name="Shopify orders",
    columns={
        "order_id": ["name"],
        "customer_id": ["email"],
        "financial_status": [],
        "status": ["fulfillment status"],
        "created_at": [],
        "cancelled_at": [],
        "currency": [],
        "total": [],
        "outstanding_balance": [],
        "refunded_amount": [],
        "quantity": ["lineitem quantity"],
        "lineitem_name": [],
        "lineitem_price": [],
        "lineitem_sku": [],
        "lineitem_discount": [],
        **{column: [] for column in _ADDRESS},
    },
    required=["order_id", "status", "total", "quantity", "lineitem_name", "lineitem_price"],
    numbers=["total", "lineitem_price"],
    dates=["created_at", "cancelled_at"],
)

# Shopify's export does not say whether a parcel has arrived.
_STATUSES = {
    **dict.fromkeys(["unfulfilled", "pending", "scheduled", "onhold", "inprogress"], "pending"),
    "fulfilled": "shipped",
    **dict.fromkeys(["partial", "partiallyfulfilled"], "partial"),
    "restocked": "cancelled",
}
_UNPAID = ("pending", "authorized", "voided", "expired", "unpaid")


def parse(row: Row) -> Line:
    is_first = bool(row.text("total"))
    currency = row.currency("currency", "total") if is_first else None
    quantity = quantity_in(row)
    price = row.need("lineitem_price", row.money("lineitem_price", currency))
    discount = row.money("lineitem_discount", currency)
    line = Line(
        row_no=row.number,
        order_id=order_id_in(row),
        sku=row.id("lineitem_sku"),
        name=row.need("lineitem_name", name_in(row, "lineitem_name")),
        quantity=quantity,
        unit_price=_discounted(price, discount / quantity) if discount else price,
    )
    return _with_order(line, row, currency) if currency else line


def _discounted(price: Decimal, discount: Decimal) -> Decimal:
    return max(Decimal(0), (price - discount).quantize(Decimal("0.01"), ROUND_DOWN))


def _with_order(line: Line, row: Row, currency: str) -> Line:
    status = row.choice("status", _STATUSES) or "pending"
    status = "cancelled" if row.time("cancelled_at") else status
    total = row.need("total", row.money("total", currency))
    payment = row.text("financial_status").lower().replace(" ", "_")
    paid = Decimal(0) if payment in _UNPAID else total
    if payment == "partially_paid":
        paid = max(Decimal(0), total - (row.money("outstanding_balance", currency) or 0))
    refunded = row.money("refunded_amount", currency)
    return line._replace(
        currency=currency,
        customer_id=as_owner(row.id("customer_id")),
        status="shipped" if status == "partial" else status,
        ordered_at=row.time("created_at"),
        address=", ".join(filter(None, (row.text(part).lstrip("'") for part in _ADDRESS))) or None,
        total=total,
        paid=paid,
        refunded=paid if payment == "refunded" and not refunded else refunded,
        needs_customer=False,  # a sale at the counter has no email
        is_partly_sent=status == "partial",
        may_have_arrived=status in ("shipped", "partial"),
    )
