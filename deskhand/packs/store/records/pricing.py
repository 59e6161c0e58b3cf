"""What was paid for what, and so what a refund, a cancellation or an exchange comes to.

All of it is pure, and goes by line and count. A share is the step between two running totals,
each rounded, so that shares add up to the whole in whatever order they are taken.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal

from pydantic import BaseModel, Field

from deskhand.sdk.money import exact, smallest_unit

ZERO = Decimal(0)

Unknown = Literal[
    "refunded_elsewhere", "totals_differ", "partly_paid", "swapped_before", "which_was_refunded"
]
ShippingRefund = Literal["always", "faulty", "never"]


class BillLine(BaseModel):
    line: int
    quantity: int  # not counting units that were cancelled, or swapped for others
    unit_price: Decimal
    refunded: int = 0
    refunded_elsewhere: int = Field(default=0, exclude=True)
    faulty: int = Field(default=0, exclude=True)  # of those refunded here
    swapped: int = Field(default=0, exclude=True)
    cancelled: int = Field(default=0, exclude=True)
    discount: Decimal = Field(default=ZERO, exclude=True)  # for all its units, as is the tax
    tax: Decimal | None = Field(default=None, exclude=True)
    is_taxable: bool = Field(default=True, exclude=True)
    # Of a line that came by a swap: for which units of which line, and what was paid on top.
    came_for: int | None = Field(default=None, exclude=True)
    came_after: int = Field(default=0, exclude=True)
    surcharge: Decimal = Field(default=ZERO, exclude=True)

    @property
    def bought(self) -> int:
        return self.quantity + self.swapped + self.cancelled

    @property
    def held(self) -> int:
        return max(0, self.quantity - self.refunded - self.refunded_elsewhere)

    @property
    def gone(self) -> int:
        return self.bought - self.held


@dataclass(frozen=True)
class Sum:
    """Money for the customer, in parts. One that is taken off is negative."""

    price: Decimal = ZERO
    discount: Decimal = ZERO
    tax: Decimal = ZERO
    carried_over: Decimal = ZERO  # the discount and tax of the unit that a swap began with
    shipping: Decimal = ZERO
    fees: Decimal = ZERO
    restocking_fee: Decimal = ZERO
    owed: Decimal = ZERO  # what comes off the unpaid rest of the order instead
    to_balance: Decimal = ZERO  # what brings it to what is left of the payment

    def __add__(self, other: "Sum") -> "Sum":
        return Sum(*(getattr(self, one.name) + getattr(other, one.name) for one in fields(self)))

    @property
    def total(self) -> Decimal:
        return sum(vars(self).values(), ZERO)

    @property
    def parts(self) -> dict[str, Decimal]:
        """Empty for a plain price."""
        parts = {name: amount for name, amount in vars(self).items() if amount}
        return parts if parts.keys() - {"price"} else {}

    def set_against(self, owed: Decimal) -> "Sum":
        return self + Sum(owed=-min(owed, max(ZERO, self.total)))

    def brought_to(self, total: Decimal) -> "Sum":
        return self + Sum(to_balance=total - self.total)


@dataclass(frozen=True)
class Charges:
    """What a policy keeps back from a refund, and when it returns the shipping."""

    restocking_percent: Decimal = ZERO
    shipping: ShippingRefund = "faulty"


@dataclass(frozen=True)
class Return:
    """Units that leave an order. It holds all that their refund depends on but the policy."""

    currency: str
    worth: Sum
    left: Decimal  # of the payment
    owed: Decimal = ZERO
    worth_before: Decimal = ZERO  # of the units that have left already
    shipping: Decimal = ZERO  # the order's, if these are its last units
    is_unwanted: bool = False  # they were sent, and nothing is wrong with them
    is_all_faulty: bool = False  # and so was whatever came back before

    def under(self, charges: Charges) -> Sum:
        rate = charges.restocking_percent / 100 if self.is_unwanted else ZERO
        before, after = self.worth_before, self.worth_before + self.worth.total
        fee = exact(after * rate, self.currency) - exact(before * rate, self.currency)
        has_shipping = {"always": True, "faulty": self.is_all_faulty, "never": False}
        shipping = self.shipping if has_shipping[charges.shipping] else ZERO
        due = (self.worth + Sum(shipping=shipping, restocking_fee=-fee)).set_against(self.owed)
        return due.brought_to(min(due.total, self.left))


@dataclass(frozen=True)
class Swap:
    """Units of a line for another variant, with both variants' prices today."""

    line: int
    count: int
    old_price: Decimal
    new_price: Decimal


@dataclass(frozen=True)
class Exchange:
    due: Sum
    worth: Decimal  # of the units that go back
    unit_prices: list[Decimal]  # of each swap's new line, such that the share paid stays the same
    surcharges: list[Decimal]  # of each swap


@dataclass(frozen=True)
class _Reading:
    lines: dict[int, Sum]
    shipping: Decimal
    total: Decimal
    adds_up: bool


@dataclass(frozen=True, kw_only=True)
class Bill:
    """An order's figures, as its source lists them, and what has happened to it since."""

    currency: str
    lines: Sequence[BillLine]
    order_discount: Decimal = ZERO
    shipping: Decimal = ZERO
    tax: Decimal | None = None
    fees: Decimal = ZERO  # such as gift wrap, with their own tax, which `tax` leaves out
    listed_total: Decimal | None = None
    extras: Decimal = ZERO  # the total less the prices, where that is all that is known
    paid: Decimal = ZERO  # with what was charged for swaps
    refunded: Decimal = ZERO  # here and elsewhere
    refunded_elsewhere: Decimal = ZERO

    @property
    def total(self) -> Decimal:
        """What the order now comes to, after swaps and without cancelled units."""
        cancelled = self._worth_of_first({line.line: line.cancelled for line in self.lines})
        return self._reading.total + sum(line.surcharge for line in self.lines) - cancelled

    @property
    def left(self) -> Decimal:
        """Units that the shop says it refunded count as paid back, even if it gives no amount."""
        unlisted = self._named_elsewhere - self.refunded_elsewhere
        is_listed = self.refunded_elsewhere and unlisted <= self._rounding_elsewhere
        return max(ZERO, self.paid - self.refunded - (ZERO if is_listed else unlisted))

    @property
    def owed(self) -> Decimal:
        """Of a partly paid order. One with no payment has nothing to set it against."""
        return self.unpaid if self.paid else ZERO

    @property
    def unpaid(self) -> Decimal:
        """What the payment lacks, for the goods that the customer keeps."""
        if self.paid >= self.total:
            return ZERO
        back = {line.line: line.quantity - line.held for line in self.lines}
        lacking = self.total - self._worth_of_first(back) - self.left
        return max(ZERO, min(lacking, self.total - self.paid))

    @property
    def unknown(self) -> Unknown | None:
        """Why nobody can be sure what a part of the order is worth."""
        if self.refunded_elsewhere > self._named_elsewhere + self._rounding_elsewhere:
            return "refunded_elsewhere"
        if not self._reading.adds_up:
            return "totals_differ"
        return "partly_paid" if 0 < self.paid < self.total else None

    def rounding(self, counts: Mapping[int, int]) -> Decimal:
        """How far two honest sums for these units may differ: by a discount's and a tax's."""
        return 2 * smallest_unit(self.currency) * sum(map(bool, counts.values()))

    def worth(self, counts: Mapping[int, int]) -> Sum:
        """What was paid for the next units of these lines."""
        lines = self._by_number
        return sum((self._units(lines[n], lines[n].gone, c) for n, c in counts.items()), Sum())

    def returning(
        self, counts: Mapping[int, int], *, is_faulty: bool = False, is_sent: bool = True
    ) -> Return:
        """For a refund, or for cancelling a part that has not been sent."""
        is_last = all(counts.get(line.line, 0) >= line.held for line in self.lines)
        came_back = sum(line.quantity - line.held for line in self.lines)
        were_faulty = came_back == sum(line.faulty for line in self.lines)
        held = self.worth({line.line: line.held for line in self.lines}).total
        goods = sum(whole.total for whole in self._reading.lines.values())
        return Return(
            currency=self.currency,
            worth=self.worth(counts),
            left=self.left,
            owed=self.owed,
            worth_before=max(ZERO, goods + sum(line.surcharge for line in self.lines) - held),
            shipping=self._reading.shipping if is_last else ZERO,
            is_unwanted=is_sent and not is_faulty,
            is_all_faulty=were_faulty and (is_faulty if is_sent else came_back > 0),
        )

    def cancellation(self) -> Sum:
        """Of an order of which nothing was sent: all that is left of the payment."""
        if not (self._reading.adds_up and self.left):
            return Sum(price=self.left)
        goods = self.worth({line.line: line.held for line in self.lines})
        return (goods + Sum(shipping=self._reading.shipping, fees=self.fees)).brought_to(self.left)

    def exchange(self, swaps: Iterable[Swap]) -> Exchange:
        """The difference in today's prices, times the share of its price that was paid.

        A price that was lower then than it is today counts as a discount, which carries over too.
        """
        taken, left = Counter[int](), self.left + self.owed
        due, worth, prices, surcharges = Sum(), ZERO, [], []
        for swap in swaps:
            line, step = self._by_number[swap.line], swap.new_price - swap.old_price
            paid = self._units(line, line.gone + taken[line.line], swap.count).total
            price = max(line.unit_price, swap.old_price)
            fair = exact(step * paid / price if price else step * swap.count, self.currency)
            surcharge = max(fair, -paid, -left)
            difference = exact(step * swap.count, self.currency)
            due += Sum(-difference, carried_over=difference - fair, to_balance=fair - surcharge)
            taken[line.line] += swap.count
            worth, left = worth + paid, left + surcharge
            its_step = exact(step * line.unit_price / price if price else step, self.currency)
            prices.append(max(ZERO, line.unit_price + its_step))
            surcharges.append(surcharge)
        return Exchange(due.set_against(self.owed), worth, prices, surcharges)

    @cached_property
    def _by_number(self) -> dict[int, BillLine]:
        return {line.line: line for line in self.lines}

    @cached_property
    def _named_elsewhere(self) -> Decimal:
        named = {line.line: min(line.refunded_elsewhere, line.bought) for line in self.lines}
        return self._worth_of_first(named)

    @property
    def _rounding_elsewhere(self) -> Decimal:
        return self.rounding({line.line: line.refunded_elsewhere for line in self.lines})

    def _worth_of_first(self, counts: Mapping[int, int]) -> Decimal:
        lines = self._by_number
        return sum((self._units(lines[n], 0, c).total for n, c in counts.items() if c), ZERO)

    def _units(self, line: BillLine, after: int, count: int) -> Sum:
        """A discount is rounded up and all else down, which the line's last unit makes good."""

        def share(amount: Decimal, rounding: str = ROUND_DOWN) -> Decimal:
            start, end = (amount * n / line.bought for n in (after, after + count))
            return exact(end, self.currency, rounding) - exact(start, self.currency, rounding)

        if not count:
            return Sum()
        if line.came_for is None:
            whole = self._reading.lines[line.line]
            discount = share(whole.discount, ROUND_UP)
            rest = share(whole.discount + whole.to_balance, ROUND_UP) - discount
            return Sum(share(whole.price), discount, share(whole.tax), to_balance=rest)
        old = self._units(self._by_number[line.came_for], line.came_after, line.bought)
        price = share(line.unit_price * line.bought)
        return Sum(price, carried_over=share(max(ZERO, old.total + line.surcharge)) - price)

    @cached_property
    def _reading(self) -> _Reading:
        """Each line that was ordered, with its share of the order's discount and tax."""
        lines = [line for line in self.lines if line.came_for is None]
        prices = [exact(line.unit_price * line.bought, self.currency) for line in lines]
        values = [max(ZERO, p - line.discount) for p, line in zip(prices, lines, strict=True)]
        goods, own_tax = sum(values, ZERO), sum((line.tax or ZERO for line in lines), ZERO)
        tax = own_tax if self.tax is None else self.tax
        net = goods - self.order_discount + self.shipping + self.fees
        is_itemised = bool(
            self.order_discount or self.shipping or tax or self.tax is not None
        ) or any(line.discount for line in lines)
        total = self.listed_total
        if total is None:
            total = exact(net + tax if is_itemised else goods + self.extras, self.currency)

        # What the total falls short by comes off too, so that no more is offered than was paid.
        discount = min(goods, self.order_discount + max(ZERO, net - total))
        shares = self._spread(discount, values, ROUND_UP)
        listed_shares = self._spread(min(goods, self.order_discount), values, ROUND_UP)
        shortfalls = [share - listed for share, listed in zip(shares, listed_shares, strict=True)]
        values = [value - share for value, share in zip(values, shares, strict=True)]

        taxes, shipping, is_placed = [ZERO] * len(lines), self.shipping, True
        if tax and total >= net + tax:  # otherwise the prices include it
            untaxed = [
                value if line.is_taxable and line.tax is None else ZERO
                for value, line in zip(values, lines, strict=True)
            ]
            shares = self._spread(max(ZERO, tax - own_tax), untaxed, ROUND_DOWN)
            taxes = [(line.tax or ZERO) + s for line, s in zip(lines, shares, strict=True)]
            on_shipping = tax - sum(taxes)
            is_placed = on_shipping == 0 or (on_shipping > 0 and shipping > 0)
            shipping += on_shipping if is_placed else ZERO

        is_as_listed = total in (net, net + tax) and self.order_discount <= goods and is_placed
        # With one line and no other figure, the total can only be what that line cost.
        is_one_reduced_line = not is_itemised and len(lines) == 1 and total < goods
        figures = zip(lines, prices, values, taxes, shortfalls, strict=True)
        return _Reading(
            lines={
                line.line: Sum(price, value - price + short, its_tax, to_balance=-short)
                for line, price, value, its_tax, short in figures
            },
            shipping=shipping,
            total=total,
            adds_up=is_as_listed or is_one_reduced_line,
        )

    def _spread(self, amount: Decimal, weights: Sequence[Decimal], rounding: str) -> list[Decimal]:
        if not (whole := sum(weights)):
            return [ZERO] * len(weights)
        marks = accumulate(weights, initial=ZERO)
        running = (exact(amount * mark / whole, self.currency, rounding) for mark in marks)
        return [end - start for start, end in pairwise(running)]
