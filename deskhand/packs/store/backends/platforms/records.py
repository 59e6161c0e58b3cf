"""What a platform says of its orders, customers and products, in the same shape for all of them.

Amounts are in the currency that the customer paid in, times carry a zone, and an `id` is the
platform's own.
"""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Literal

from deskhand.packs.store.records.status import CustomStatus

ZERO = Decimal(0)

ShopStatus = (
    Literal["pending", "shipped", "delivered", "cancelled", "payment_failed"] | CustomStatus
)
ParcelStatus = Literal["unknown", "in_transit", "out_for_delivery", "delivered", "exception"]


@dataclass(frozen=True, kw_only=True)
class ShopLine:
    id: str  # a number, or a path that ends in one
    variant_id: str | None  # None for a custom item, or one that is no longer in the catalogue
    sku: str  # may be blank
    name: str
    quantity: int  # counting refunded units, but not those that an edit took out of the order
    refunded: int = 0  # units, whoever refunded them
    unit_price: Decimal  # before any discount
    discount: Decimal = ZERO  # for all its units, with their share of the order's
    tax: Decimal = ZERO  # for all its units, whether or not the price includes it
    is_sent: bool | None  # true once any of its units has been sent; None if only staff know


@dataclass(frozen=True, kw_only=True)
class ShopScan:
    at: datetime
    status: ParcelStatus
    location: str | None = None


@dataclass(frozen=True, kw_only=True)
class ShopParcel:
    tracking_no: str | None
    carrier: str = ""
    status: ParcelStatus = "unknown"
    shipped_at: datetime | None = None
    expected_at: datetime | None = None
    delivered_at: datetime | None = None
    scans: list[ShopScan] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class ShopOrder:
    id: str
    number: str  # what the customer was shown, such as "#1001"
    owners: frozenset[str]  # its customer's id as a plain number, and email addresses in lower case
    status: ShopStatus
    may_have_arrived: bool = False  # it may have left, and nobody will say when it is delivered
    lines: list[ShopLine]
    parcels: list[ShopParcel] = field(default_factory=list)
    ordered_at: datetime
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None  # of its last parcel, once all have come
    address: str | None = None  # on one line
    payment_method: str | None = None  # what the customer would call it
    currency: str
    shipping: Decimal = ZERO  # after its own discounts
    tax: Decimal = ZERO  # the goods' and the shipping's
    fees: Decimal = ZERO  # such as gift wrap, with their tax
    total: Decimal  # before any refund
    paid: Decimal  # what has really been received, before any refund
    refunded: Decimal = ZERO  # with refunds that are still pending


@dataclass(frozen=True, kw_only=True)
class ShopCustomer:
    id: str
    name: str | None = None
    email: str | None = None
    phone: str | None = None
    address: str | None = None


@dataclass(frozen=True, kw_only=True)
class Quote:
    """What the platform would give back for some units, without any shipping."""

    subtotal: Decimal  # after discounts
    tax: Decimal  # zero where the subtotal includes it


@dataclass(frozen=True, kw_only=True, slots=True)
class ShopVariant:
    id: str
    sku: str  # may be blank, or another variant's too
    options: dict[str, str]  # empty for a product's only variant
    price: Decimal
    stock: int | None  # None where it is sold whatever the count


@dataclass(frozen=True, kw_only=True)
class ShopProduct:
    id: str
    handle: str  # as in the platform's export, so that an imported product is recognised
    name: str
    category: str = ""
    brand: str = ""
    description_html: str = ""
    is_published: bool
    currency: str
    variants: list[ShopVariant]  # all of them


@dataclass(frozen=True)
class ProductPage:
    products: list[ShopProduct]
    next_cursor: str | None  # None on the last page


@dataclass(frozen=True)
class PolicyPage:
    url: str
    title: str
    html: str


@dataclass(frozen=True)
class Notice:
    """What a webhook is about. That is then read afresh, so repeats and their order do no harm."""

    about: Literal["product", "order"]
    id: str
