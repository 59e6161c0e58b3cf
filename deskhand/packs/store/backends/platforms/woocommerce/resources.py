"""The parts of WooCommerce's resources that Deskhand reads, under its names for them."""

from datetime import UTC, datetime
from decimal import Decimal
from html import unescape
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator

Amount = Annotated[Decimal, BeforeValidator(lambda amount: amount or 0)]
Text = Annotated[str, BeforeValidator(lambda text: str(text or "").strip())]
Title = Annotated[Text, AfterValidator(unescape)]  # WordPress stores it as HTML
Gmt = Annotated[datetime, AfterValidator(lambda time: time.replace(tzinfo=UTC))]


def listed(array: Any) -> list[Any]:
    """PHP writes a list from which something was removed as an object, and no list as text."""
    if isinstance(array, dict):
        return list(array.values())
    return array if isinstance(array, list) else []


class Identified(BaseModel):
    id: int


class Meta(BaseModel):
    key: str
    value: Any = None


class Address(BaseModel):
    first_name: Text = ""
    last_name: Text = ""
    company: Text = ""
    address_1: Text = ""
    address_2: Text = ""
    city: Text = ""
    state: Text = ""
    postcode: Text = ""
    country: Text = ""
    email: Text = ""
    phone: Text = ""

    def on_one_line(self) -> str | None:
        street = (self.company, self.address_1, self.address_2)
        parts = (*street, self.city, self.state, self.postcode, self.country)
        return ", ".join(filter(None, parts)) if self.address_1 else None


class Tax(BaseModel):
    id: int  # of its rate
    total: Amount


class Charge(BaseModel):
    """A line of goods, of shipping or of a fee. Its total is after discounts, and never includes tax."""

    id: int
    total: Amount
    total_tax: Amount
    taxes: list[Tax]


class LineItem(Charge):
    name: Title
    sku: Text = ""
    product_id: int
    variation_id: int
    quantity: Decimal  # a plugin may sell by the metre
    subtotal: Amount
    subtotal_tax: Amount

    @property
    def is_in_units(self) -> bool:
        return self.quantity % 1 == 0


class Order(BaseModel):
    id: int
    number: Text
    status: str
    currency: str
    prices_include_tax: bool
    date_created_gmt: Gmt
    date_paid_gmt: Gmt | None
    date_completed_gmt: Gmt | None
    customer_id: int
    billing: Address
    shipping: Address
    payment_method: Text
    payment_method_title: Title
    line_items: list[LineItem]
    shipping_lines: list[Charge]
    fee_lines: list[Charge] = []
    shipping_total: Amount
    shipping_tax: Amount
    total_tax: Amount
    total: Amount
    refunds: list[Identified]
    meta_data: Annotated[list[Meta], BeforeValidator(listed)]

    @property
    def fees(self) -> list[Charge]:
        """A negative one is a plugin's discount on goods that it does not name."""
        return [line for line in self.fee_lines if line.total > 0]

    @property
    def paid(self) -> Decimal:
        """Cash on delivery is `processing` before it is paid, so the status does not tell."""
        return self.total if self.date_paid_gmt else Decimal(0)


class RefundedLine(BaseModel):
    meta_data: Annotated[list[Meta], BeforeValidator(listed)]

    @property
    def line_id(self) -> str | None:
        return next((str(m.value) for m in self.meta_data if m.key == "_refunded_item_id"), None)


class RefundedItem(RefundedLine):
    quantity: Decimal  # negative


class RefundedCharge(RefundedLine):
    total: Amount  # negative


class Refund(BaseModel):
    id: int
    date_created_gmt: Gmt
    amount: Amount
    reason: Text
    refunded_payment: bool  # otherwise it is only a record
    line_items: list[RefundedItem]
    shipping_lines: list[RefundedCharge] = []
    fee_lines: list[RefundedCharge] = []


class Customer(BaseModel):
    id: int
    email: Text
    first_name: Text
    last_name: Text
    billing: Address
    shipping: Address


class Gateway(BaseModel):
    id: str
    title: Title = ""
    enabled: bool
    method_supports: Annotated[list[Any], BeforeValidator(listed)]

    @property
    def can_refund(self) -> bool:
        return "refunds" in self.method_supports
