"""A line of an order as a file lists it, whatever the file's format."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from deskhand.sdk.importing import Row, key_of

MAX_QUANTITY = 100_000

_PAYMENTS = {
    **dict.fromkeys(["pending", "authorized", "voided", "expired", "unpaid", "failed"], "unpaid"),
    **dict.fromkeys(
        ["notpaid", "awaitingpayment", "未付款", "待付款", "未支付", "待支付"], "unpaid"
    ),
    **dict.fromkeys(["refunded", "fullyrefunded", "已退款", "全额退款", "退款成功"], "refunded"),
    **dict.fromkeys(["partiallyrefunded", "partlyrefunded", "部分退款"], "partly_refunded"),
}


class Line(NamedTuple):
    """The columns of `staged` in queries.sql. What concerns the order may be on any of its rows."""

    row_no: int
    order_id: str
    sku: str | None = None
    name: str | None = None  # None on a row with a problem, which keeps its whole order out
    quantity: int | None = None
    unit_price: Decimal | None = None
    currency: str | None = None
    customer_id: str | None = None
    status: str | None = None
    ordered_at: datetime | None = None
    delivered_at: datetime | None = None
    tracking_no: str | None = None
    address: str | None = None
    payment_method: str | None = None
    opened: bool | None = None
    discount: Decimal | None = None
    tax: Decimal | None = None
    is_taxable: bool | None = None
    is_final_sale: bool | None = None
    is_sent: bool | None = None
    refunded_units: int | None = None
    line_total: Decimal | None = None
    amount: Decimal | None = None  # the line's total or the order's: only the figures can tell
    amount_refunded: Decimal | None = None  # likewise
    shipped_at: datetime | None = None
    order_discount: Decimal | None = None
    all_discounts: Decimal | None = None  # which may count the lines' own, and free shipping
    subtotal: Decimal | None = None
    shipping: Decimal | None = None
    order_tax: Decimal | None = None
    total: Decimal | None = None
    paid: Decimal | None = None
    refunded: Decimal | None = None
    payment: str | None = None  # "unpaid", "refunded" or "partly_refunded", where it says so
    is_partly_sent: bool = False
    may_have_arrived: bool = False
    needs_customer: bool = True


def order_id_in(row: Row) -> str:
    number = row.id("order_id")
    return row.need("order_id", number if number and number.lstrip("#") else None)


def quantity_in(row: Row) -> int:
    quantity = row.need("quantity", row.integer("quantity"))
    if not 0 < quantity <= MAX_QUANTITY:
        raise row.bad("quantity", f"{quantity} is not between 1 and {MAX_QUANTITY:,}.")
    return quantity


def discount_in(row: Row, column: str, currency: str | None) -> Decimal | None:
    discount = row.deduction(column, currency)
    if discount and discount < 1 and row.table.heading(column) == "折扣":  # where 0.9 is 10% off
        raise row.bad(column, f"{discount} may be a rate. Give the amount, under 折扣金额.")
    return discount


def payment_in(row: Row, column: str) -> str | None:
    text = row.text(column)
    return _PAYMENTS.get(key_of(text)) if text else None
