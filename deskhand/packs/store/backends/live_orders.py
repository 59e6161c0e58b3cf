"""Orders that are kept in a live backend, joined with what has been done to them from here."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import chain, combinations, islice, product
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    NonNegativeInt,
    StringConstraints,
    model_validator,
)

from deskhand import Context, Json, Name, Result, Verdict, Write
from deskhand.packs.store.records.changes import Change
from deskhand.packs.store.records.effects import against_payment, beyond_payment, lines_in, skus_in
from deskhand.packs.store.records.order import Order
from deskhand.packs.store.records.pricing import ZERO, Bill, BillLine
from deskhand.sdk.money import exact

_FIGURE = re.compile(r"-?[\d.]+(?:[eE][-+]?\d+)?")
_MOST_READINGS = 100  # of which marked units of an order the shop refunded itself

Amount = Annotated[Decimal, Field(ge=0, lt=10**15)]
# A backend's own field of such a name may hold an address or a list, which is no amount. The
# totals then fail to add up, which a supervisor sees.
Part = Annotated[
    Amount | None,
    BeforeValidator(
        lambda value: re.sub("^-", "", str(value)) if _FIGURE.fullmatch(str(value)) else None
    ),
]
Status = Annotated[
    Literal["pending", "shipped", "delivered", "cancelled"],
    BeforeValidator(lambda status: str(status).lower().replace("canceled", "cancelled")),
]


class LiveLine(BaseModel):
    sku: Name
    name: Name
    quantity: int = Field(ge=0, le=100_000)
    unit_price: Amount
    refunded: NonNegativeInt | None = None
    category: str | None = None
    opened: bool | None = None
    discount: Part = None  # for all its units, as is the tax
    tax: Part = None
    taxable: bool | None = None
    final_sale: bool | None = None
    sent: bool | None = None

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if 0 < self.quantity < (self.refunded or 0):  # a line of no units is left out
            raise ValueError(
                f"`refunded` is {self.refunded}, but `quantity` is only {self.quantity}"
            )
        return self


class LiveOrder(Result):
    """What a backend that replaces `query_order` has to give."""

    order_id: Name
    status: Status
    items: list[LiveLine]
    total: Amount  # what was paid
    currency: Annotated[str, StringConstraints(pattern="^[A-Za-z]{3}$", to_upper=True)]
    refunded: Amount = Decimal(0)
    order_discount: Part = None
    shipping: Part = None
    tax: Part = None
    ordered_at: datetime | None = None
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None
    tracking_no: str | None = None
    address: str | None = None
    payment_method: str | None = None

    @property
    def amount_paid(self) -> Decimal:
        return self.total

    @property
    def amount_in_fees(self) -> Decimal:
        """A backend's own field of that name may hold what the shop paid, so it is not read."""
        return ZERO


@dataclass(frozen=True)
class DoneHere:
    refunded: Decimal
    goodwill: Decimal
    refunded_units: Counter[str]
    refunded_lines: Counter[int]
    is_cancelled: bool
    swapped_lines: set[int]
    sent_in_exchange: set[str]


async def done_here(ctx: Context, order_id: str, skus: Mapping[int, str]) -> DoneHere:
    """The second half covers a shop that made refunds here before its orders went live."""
    rows = await ctx.db.fetch(
        """
        SELECT kind, skus, to_customer, beyond_payment, lines FROM store.live_changes WHERE order_id = $1
        UNION ALL
        SELECT c.kind, coalesce(effect->'skus', (
            SELECT jsonb_agg(u->'sku')
            FROM jsonb_array_elements(effect->'units') u, generate_series(1, (u->>'count')::integer)
        )), coalesce(to_customer, 0), coalesce(beyond_payment, 0), '[]'
        FROM store.changes c LEFT JOIN store.ledger USING (idempotency_key) WHERE c.order_id = $1
        """,
        order_id,
    )
    refunds = [row for row in rows if row["kind"] in ("refund", "cancel_units")]
    units = [
        [skus[line] for line in row["lines"] if line in skus] or row["skus"] or []
        for row in refunds
    ]
    swaps = [row for row in rows if row["kind"] in ("exchange", "change")]
    exchanges = [row["skus"] or [] for row in swaps if row["kind"] == "exchange"]
    gifts = [row for row in rows if row["kind"] == "goodwill"]
    return DoneHere(
        goodwill=Decimal(sum(row["to_customer"] + row["beyond_payment"] for row in gifts)),
        refunded=Decimal(sum(max(row["to_customer"], 0) for row in rows)),
        refunded_units=Counter(chain(*units)),
        refunded_lines=Counter(line for row in refunds for line in row["lines"]),
        is_cancelled=any(row["kind"] == "cancel" for row in rows),
        swapped_lines={line for row in swaps for line in row["lines"]},
        sent_in_exchange=set(chain(*exchanges)),
    )


async def joined(ctx: Context, order: LiveOrder, skus: Mapping[int, str] | None = None) -> Order:
    """With what has been done to it from here, and what the catalogue knows of its goods.

    Where the backend numbers its lines itself, `skus` has today's SKU for each number.
    """
    ours = await done_here(ctx, order.order_id, skus or {})
    rows = await ctx.db.fetch(
        "SELECT * FROM store.products WHERE sku = ANY($1)", [line.sku for line in order.items]
    )
    products = {row["sku"]: dict(row) for row in rows}
    items = _items(order, ours)
    for item in items:
        known = products.get(item["sku"], {})
        item |= {key: known.get(key) for key in ("product_id", "options", "warranty_months")}
        item["category"] = item["category"] or known.get("category")
        item["may_be_swapped"] = item["line"] in ours.swapped_lines
        item["is_replacement"] = item["sku"] in ours.sent_in_exchange
        item["price_today"] = known["price"] if known.get("currency") == order.currency else None
    held = [item for item in items if BillLine(**item).held]
    is_out = order.status in ("shipped", "delivered")
    sent = {is_out if item["is_sent"] is None else item["is_sent"] for item in held}
    # A backend's word for "paid" may outlast the dispatch, and a pending order can be cancelled.
    has_left = order.status == "pending" and sent == {True}
    facts = {
        **dict(order),
        **_figures(order, items, ours),
        "items": items,
        "goodwill": exact(ours.goodwill, order.currency),
        "status": "cancelled" if ours.is_cancelled else "shipped" if has_left else order.status,
        "tracking_no": order.tracking_no or None,
        "total": exact(order.total, order.currency),
        "paid": exact(order.amount_paid, order.currency),
        "is_partly_sent": sent == {True, False},
    }
    return Order(**facts).with_unpaid()


async def enter(ctx: Write, verdict: Verdict) -> Change:
    """Note a write that the backend has made, so that it counts even before the backend shows it."""
    await ctx.db.execute(
        "INSERT INTO store.live_changes"
        " VALUES ($1, $2, $3, $4, $5, now(), $6::text::numeric, $7, $8)",
        ctx.key,
        verdict.name,
        verdict.inputs["kind"],
        sorted(skus_in(verdict.effect).elements()),
        against_payment(verdict),
        verdict.effect.get("amount"),
        sorted(lines_in(verdict.effect).elements()),
        beyond_payment(verdict.effect),
    )
    return Change(order_id=verdict.name, to_customer=verdict.to_customer, currency=verdict.currency)


def _items(order: LiveOrder, ours: DoneHere) -> list[Json]:
    """The backend's count of refunded units includes ours, once it shows them."""
    # Sorted, so that a line keeps its number in whatever order the backend lists them.
    lines = sorted((line for line in order.items if line.quantity), key=_terms)
    here = _refunded_here(lines, ours)
    readings = _refunded_elsewhere(lines, here, ours)

    def fits_the_money(elsewhere: Counter[int]) -> bool:
        bill = _bill(order, _rows(order, lines, here, elsewhere), ours)
        is_explained = bill.unknown != "refunded_elsewhere"
        return is_explained and bill.left == order.amount_paid - order.refunded

    fitting = list(filter(fits_the_money, readings)) if len(readings) > 1 else readings
    elsewhere = (fitting or readings)[0]
    rows = _rows(order, lines, here, elsewhere)
    if len({tuple(_terms(lines[place - 1]) for place in one.elements()) for one in fitting}) == 1:
        return rows
    prices = Counter(sku for sku, *_ in set(map(_terms, lines)))
    unclear = {lines[place - 1].sku for place in elsewhere}
    return [
        row | {"may_be_refunded": row["sku"] in unclear and prices[row["sku"]] > 1} for row in rows
    ]


def _rows(
    order: LiveOrder, lines: Sequence[LiveLine], here: Counter[int], elsewhere: Counter[int]
) -> list[Json]:
    whole = max(order.total, order.amount_paid)  # an edit or an exchange may have lowered the total
    is_all_back = 0 < whole <= order.refunded and order.status != "cancelled"
    return [
        {
            "line": place,
            **dict(line),
            "names": [line.name],
            "refunded": here[place],
            "refunded_elsewhere": line.quantity - here[place] if is_all_back else elsewhere[place],
            "discount": line.discount or ZERO,
            "is_taxable": line.taxable is not False,
            "is_final_sale": bool(line.final_sale),
            "is_sent": line.sent,
        }
        for place, line in enumerate(lines, 1)
    ]


def _terms(line: LiveLine) -> tuple[str, Decimal, Decimal]:
    return line.sku, -line.unit_price, line.discount or ZERO


def _refunded_here(lines: Sequence[LiveLine], ours: DoneHere) -> Counter[int]:
    """Units, by their line's place. A backend that is told only the SKU may mark another line."""

    def identity(line: LiveLine) -> object:
        """Lines of equal terms may change places, unless the backend numbers them."""
        return dict(line).get("line", _terms(line))

    noted = Counter[object]()
    for place, line in enumerate(lines, 1):
        noted[identity(line)] += ours.refunded_lines[dict(line).get("line", place)]
    in_turn = sorted(  # as `chosen_units` takes them
        enumerate(lines, 1),
        key=lambda one: (one[1].sent is False, bool(one[1].final_sale), bool(one[1].opened)),
    )
    here, left = Counter[int](), ours.refunded_units.copy()

    def take(place: int, line: LiveLine, most: int) -> int:
        count = max(0, min(most, left[line.sku], line.quantity - here[place]))
        here[place] += count
        left[line.sku] -= count
        return count

    for place, line in in_turn:
        noted[identity(line)] -= take(place, line, noted[identity(line)])
    # The rest have no line noted, or the order has been edited since.
    for place, line in in_turn:
        take(place, line, _refunded(line) - here[place])
    for place, line in in_turn:
        take(place, line, line.quantity)
    return here


def _refunded_elsewhere(
    lines: Sequence[LiveLine], here: Counter[int], ours: DoneHere
) -> list[Counter[int]]:
    """The units that the shop may have refunded itself, by place, with the dearest reading first.

    There are several where our refund is marked on another line, beside one of the shop's.
    """
    others, marks = Counter[str](), defaultdict[str, Counter[int]](Counter)
    for place, line in enumerate(lines, 1):
        others[line.sku] += _refunded(line)
        marks[line.sku][place] = _refunded(line) - here[place]
    choices = (
        islice(combinations(marks[sku].elements(), count), _MOST_READINGS)
        for sku, count in (others - ours.refunded_units).items()
    )
    return [Counter(chain(*places)) for places in islice(product(*choices), _MOST_READINGS)]


def _listed(order: LiveOrder) -> Json:
    return {
        "order_discount": order.order_discount or ZERO,
        "shipping": order.shipping or ZERO,
        "tax": order.tax,
        "fees": order.amount_in_fees,
        "listed_total": order.total,
    }


def _bill(order: LiveOrder, items: Sequence[Json], ours: DoneHere) -> Bill:
    elsewhere = max(ZERO, order.refunded - ours.refunded)
    return Bill(
        **_listed(order),
        currency=order.currency,
        lines=[BillLine(**item) for item in items],
        paid=order.amount_paid,
        refunded=ours.refunded + elsewhere,
        refunded_elsewhere=elsewhere,
    )


def _figures(order: LiveOrder, items: Sequence[Json], ours: DoneHere) -> Json:
    """The backend's refunded money includes ours likewise, and may leave out that of its units."""
    gone = order.amount_paid - _bill(order, items, ours).left
    refunded = exact(max(ours.refunded, gone), order.currency)
    return _listed(order) | {"refunded": refunded, "refunded_elsewhere": refunded - ours.refunded}


def _refunded(line: LiveLine) -> int:
    return line.refunded or 0
