"""The loopback shop's orders and refunds, with its own arithmetic and WooCommerce's JSON."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from html import escape

ZERO = Decimal(0)
TAX_RATE_ID = 7
_ADDRESS = "first_name last_name company address_1 address_2 city state postcode country phone"


def address(name="", **fields):
    first, _, last = name.partition(" ")
    return dict.fromkeys(_ADDRESS.split(), "") | {"first_name": first, "last_name": last} | fields


def home(name):
    place = {"city": "Portland", "state": "OR", "postcode": "97201", "country": "US"}
    return address(name, address_1="1 Old Road", **place)


def to_places(amount, places):
    return Decimal(amount).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


@dataclass
class Line:
    """Of goods, of shipping or of a fee. Its amounts never include tax, and are not rounded."""

    id: int
    total: Decimal
    tax: Decimal = ZERO
    name: str = ""
    sku: str | None = None
    quantity: int | float = 1
    subtotal: Decimal = ZERO
    subtotal_tax: Decimal = ZERO
    product_id: int = 0
    variation_id: int = 0

    def as_json(self, places):
        total, tax = str(to_places(self.total, places)), str(to_places(self.tax, places))
        return {
            "id": self.id,
            "name": escape(self.name, quote=False),
            "product_id": self.product_id,
            "variation_id": self.variation_id,
            "quantity": self.quantity,
            "subtotal": str(to_places(self.subtotal, places)),
            "subtotal_tax": str(to_places(self.subtotal_tax, places)),
            "total": total,
            "total_tax": tax,
            "taxes": [{"id": TAX_RATE_ID, "total": tax, "subtotal": ""}] if self.tax else [],
            "sku": self.sku,
            "price": float(self.total) / self.quantity if self.quantity else 0,
            "meta_data": [],
        }


@dataclass
class Refund:
    id: int
    amount: Decimal
    reason: str = ""
    lines: list[Line] = field(default_factory=list)  # negative, under the ids of the order's
    refunded_payment: bool = False
    restocked: bool = False
    at: datetime = field(default_factory=lambda: datetime.now(UTC))

    def as_json(self, order, places):
        def refunded(originals):
            return [
                line.as_json(places)
                | {"id": self.id * 1000 + n}
                | {"meta_data": [{"id": 1, "key": "_refunded_item_id", "value": str(line.id)}]}
                for n, line in enumerate(self.lines)
                if line.id in {original.id for original in originals}
            ]

        return {
            "id": self.id,
            **_dates("date_created", self.at),
            "amount": str(to_places(self.amount, places)),
            "reason": self.reason,
            "refunded_payment": self.refunded_payment,
            "line_items": refunded(order.lines),
            "shipping_lines": refunded(order.shipping_lines),
            "fee_lines": refunded(order.fee_lines),
            "meta_data": [],
        }


@dataclass(kw_only=True)
class Order:
    id: int
    number: str
    status: str
    currency: str
    decimals: int
    prices_include_tax: bool
    customer_id: int
    billing: dict
    shipping: dict
    lines: list[Line]
    shipping_lines: list[Line]
    fee_lines: list[Line] = field(default_factory=list)
    gateway: str
    created_at: datetime
    paid_at: datetime | None
    completed_at: datetime | None
    meta_data: list = field(default_factory=list)
    refunds: list[Refund] = field(default_factory=list)
    paid_back: list[Decimal] = field(default_factory=list)  # what the gateway has really paid

    @property
    def charges(self):
        return [*self.lines, *self.shipping_lines, *self.fee_lines]

    @property
    def total(self):
        return to_places(sum(line.total + line.tax for line in self.charges), self.decimals)

    @property
    def left(self):
        return self.total - sum(refund.amount for refund in self.refunds)

    def mentions(self, text):
        """As the admin's search does, with the number as a numbering plugin adds it."""
        addresses = [" ".join(one.values()) for one in (self.billing, self.shipping)]
        searched = [self.number, *addresses, *(line.name for line in self.lines)]
        return text == str(self.id) or any(text.lower() in one.lower() for one in searched)

    def as_json(self, places, gateway_title):
        def summed(amounts):
            return str(to_places(to_places(sum(amounts), self.decimals), places))

        return {
            "id": self.id,
            "parent_id": 0,
            "number": self.number,
            "status": self.status,
            "currency": self.currency,
            "prices_include_tax": self.prices_include_tax,
            **_dates("date_created", self.created_at),
            **_dates("date_paid", self.paid_at),
            **_dates("date_completed", self.completed_at),
            "discount_total": summed(line.subtotal - line.total for line in self.lines),
            "shipping_total": summed(line.total for line in self.shipping_lines),
            "shipping_tax": summed(line.tax for line in self.shipping_lines),
            "total_tax": summed(line.tax for line in self.charges),
            "total": summed([self.total]),
            "customer_id": self.customer_id,
            "billing": self.billing,
            "shipping": self.shipping,
            "payment_method": self.gateway,
            "payment_method_title": gateway_title,
            "line_items": [line.as_json(places) for line in self.lines],
            "shipping_lines": [line.as_json(places) for line in self.shipping_lines],
            "fee_lines": [line.as_json(places) for line in self.fee_lines],
            "refunds": [
                {"id": one.id, "reason": one.reason, "total": summed([-one.amount])}
                for one in reversed(self.refunds)
            ],
            "meta_data": self.meta_data,
        }


def _dates(name, time):
    """Neither has a zone, and the shop's own clock is eight hours behind."""
    times = {name: time and time - timedelta(hours=8), f"{name}_gmt": time}
    return {key: value and value.strftime("%Y-%m-%dT%H:%M:%S") for key, value in times.items()}
