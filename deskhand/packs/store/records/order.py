"""An order and its lines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, Field

from deskhand import Args, Claim, Id, Markdown, Money, Voice, Worded
from deskhand.packs.store.products.catalogue import spell_options
from deskhand.packs.store.records.pricing import ZERO, Bill, BillLine
from deskhand.sdk.money import exact
from deskhand.sdk.text import one_spelling

_MOST_LINES = 12  # of each order, where several orders are shown


class OrderArgs(Args, frozen=True):
    order_id: Id


class Line(BillLine):
    sku: str
    name: Worded
    product_id: str | None = None
    options: dict[str, Any] | None = None
    category: str | None = None
    opened: bool | None = None
    warranty_months: int | None = None
    is_final_sale: bool = False
    is_sent: bool | None = None  # where its source says so of each line
    is_replacement: bool = Field(default=False, exclude=True)
    may_be_swapped: bool = Field(default=False, exclude=True)  # though a live shop still lists it
    may_be_refunded: bool = Field(default=False, exclude=True)  # in place of another of its SKU
    price_today: Decimal | None = Field(default=None, exclude=True)
    names: list[str] = Field(default_factory=list, exclude=True)  # in each language that has one
    shop_line_id: str | None = Field(default=None, exclude=True)  # on a platform

    def label(self, say: Voice) -> Markdown:
        # A shop may name a line after its variant, as in "Hat - Red / Large".
        in_name = re.split(" / |, ", self.name.rpartition(" - ")[2].casefold())
        if not self.options or all(str(v).casefold() in in_name for v in self.options.values()):
            return say.spell(self.name)
        options = spell_options(self.options, say, ", ")
        return say("write.variant", name=self.name, options=options)


class Order(BaseModel):
    order_id: str
    owners: frozenset[str] = Field(default=frozenset(), exclude=True)  # where it has several ids
    status: str
    items: list[Line]
    more_items: int = 0  # lines that a list of orders leaves out
    cancelled_items: list[Line] = Field(default_factory=list)
    gone_items: list[Line] = Field(default_factory=list, exclude=True)  # all swapped or cancelled
    ordered_at: datetime | None = None
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None
    tracking_no: str | None = None
    address: str | None = None
    payment_method: str | None = None
    total: Decimal
    order_discount: Decimal = ZERO
    shipping: Decimal = ZERO
    tax: Decimal | None = None
    fees: Decimal = ZERO
    listed_total: Decimal | None = Field(default=None, exclude=True)
    extras: Decimal = Field(default=ZERO, exclude=True)
    paid: Decimal = Field(default=ZERO, exclude=True)  # with what was charged for swaps
    unpaid: Decimal = ZERO  # of a pending order
    refunded: Decimal = ZERO
    refunded_elsewhere: Decimal = Field(default=ZERO, exclude=True)
    # All that staff have given. `refunded` includes as much of it as the payment covered.
    goodwill: Decimal = Field(default=ZERO, exclude=True)
    currency: str
    is_partly_sent: bool = False
    may_have_arrived: bool = False  # its source says "shipped" even of what has been delivered

    @property
    def subject(self) -> str:
        return order_subject(self.order_id)

    @property
    def units_elsewhere(self) -> dict[str, int]:
        """By line: the units that the shop has refunded in its own system."""
        return {
            str(one.line): one.refunded_elsewhere for one in self.items if one.refunded_elsewhere
        }

    def money(self, amount: Decimal) -> Money:
        return Money(amount, self.currency)

    def bill(self, paid: Decimal = ZERO, refunded: Decimal = ZERO) -> Bill:
        return Bill(
            currency=self.currency,
            lines=sorted([*self.items, *self.gone_items], key=lambda line: line.line),
            order_discount=self.order_discount,
            shipping=self.shipping,
            tax=self.tax,
            fees=self.fees,
            listed_total=self.listed_total,
            extras=self.extras,
            paid=paid,
            refunded=refunded,
            refunded_elsewhere=self.refunded_elsewhere,
        )

    def with_unpaid(self) -> "Order":
        """Only before dispatch: a shop may never record the cash that was paid on delivery."""
        if self.status != "pending" or self.paid >= self.total:
            return self
        unpaid = self.bill(self.paid, self.refunded).unpaid
        return self.model_copy(update={"unpaid": exact(unpaid, self.currency)})

    def as_it_stands(self) -> "Order":
        """One whose unsent units have all been cancelled is no longer being sent in parts."""
        is_all_sent = all(line.is_sent for line in self.items)
        if not (self.is_partly_sent and self.cancelled_items and is_all_sent):
            return self
        status = "shipped" if self.status == "pending" else self.status
        return self.model_copy(update={"status": status, "is_partly_sent": False})

    def abridged(self) -> "Order":
        """For a list of several orders."""
        shown, cancelled = self.items[:_MOST_LINES], self.cancelled_items[:_MOST_LINES]
        more = len(self.items) - len(shown)
        return self.model_copy(
            update={"items": shown, "cancelled_items": cancelled, "more_items": more}
        )

    def by_shop_line(self, counts: Mapping[int, int]) -> dict[str, int]:
        """The same counts, by the ids that its platform has for the lines."""
        ids = {line.line: str(line.shop_line_id) for line in self.items}
        return {ids[line]: count for line, count in counts.items()}

    def has_sent(self, line: Line) -> bool:
        return self.status != "pending" if line.is_sent is None else line.is_sent

    def claims(self) -> Iterator[Claim]:
        if self.status == "syncing":
            yield Claim(self.subject, "status", self.status)
            return
        facts = {
            "status": self.status,
            "ordered_at": self.ordered_at,
            "shipped_at": self.shipped_at,
            "delivered_at": self.delivered_at,
            "tracking_no": self.tracking_no,
            "total": self.money(self.total),
            "address": self.address,
            "payment_method": self.payment_method,
            "more_items": self.more_items or None,
        }
        amounts = self.model_dump(
            include={"order_discount", "shipping", "tax", "fees", "unpaid", "refunded"}
        )
        facts |= {name: self.money(amount) for name, amount in amounts.items() if amount}
        yield from Claim.all(self.subject, facts)
        for line in self.items:
            counts = {
                "quantity": line.quantity,
                "refunded_units": line.quantity - line.held or None,
                "discount": self.money(line.discount) if line.discount else None,
                "is_final_sale": line.is_final_sale or None,
                "is_sent": line.is_sent if self.is_partly_sent else None,
            }
            yield from self._line_claims(line, counts)
        kept = {line.line for line in self.items}
        for line in self.cancelled_items:
            if line.line not in kept:
                yield from self._line_claims(line, {"quantity": 0})
            yield Claim(f"{self.subject}/{line.line}", "cancelled_units", line.quantity)

    def _line_claims(self, line: Line, counts: dict[str, Any]) -> list[Claim]:
        facts = {"name": line.name, "sku": line.sku, "options": line.options or None}
        price = self.money(line.unit_price)
        return Claim.all(f"{self.subject}/{line.line}", {**facts, **counts, "unit_price": price})


def several(name: str, count: int, say: Voice) -> Markdown:
    return say("order.several", name=name, n=count) if count > 1 else say.spell(name)


def by_name(lines: Iterable[Line], say: Voice) -> list[Markdown]:
    """A product's variants share its name, so they are counted together."""
    counts = Counter[str]()
    for line in lines:
        counts[line.name] += line.quantity
    return [several(name, count, say) for name, count in counts.items()]


def order_subject(order_id: str) -> str:
    return f"order:{order_id}"


def as_owner(customer_id: str | None) -> str | None:
    """A customer's id as orders have it. An email address is the same in any letter case."""
    return customer_id and one_spelling(customer_id)
