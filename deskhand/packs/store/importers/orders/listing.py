"""An order as a file or the tables list it, and what can be worked out from its lines."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from deskhand import Json
from deskhand.packs.store.records.pricing import ZERO, Bill, BillLine

# Facts that stay as they were if the file has none of these columns, in either format.
_COLUMNS_OF = {
    "ordered_at": {"ordered_at", "created_at"},
    "shipped_at": {"shipped_at", "fulfilled_at"},
    "delivered_at": {"delivered_at"},
    "tracking_no": {"tracking_no"},
    "address": {"address", "shipping_street", "shipping_city", "shipping_zip"},
    "payment_method": {"payment_method"},
    "opened": {"opened"},
    "is_final_sale": {"final_sale"},
    "is_taxable": {"taxable", "lineitem_taxable"},
    "discount": {
        "discount",
        "line_total",
        "lineitem_discount",
        "total_discount",
        "discount_amount",
    },
    "order_discount": {"order_discount", "total_discount", "discount_amount"},
    "shipping": {"shipping"},
    "tax": {"tax", "order_tax", "taxes"},
    "listed_total": {"order_total", "total", "total_paid"},
    "refunded_money": {"total_refunded", "refunded_amount"},
    "refunded_units": {"refunded_quantity"},
}
ORDERS_MONEY = ("order_discount", "shipping", "tax", "listed_total", "extras")
LINES_MONEY = ("quantity", "unit_price", "discount", "tax")


@dataclass(frozen=True)
class Listing:
    """An order's row and its lines' rows, as in `store.orders` and `store.order_lines`."""

    order: Json
    lines: list[Json]

    def bill(self) -> Bill:
        """Of a stored order, without its payment."""
        lines = [
            BillLine(**{**line, "quantity": line["quantity"] - line["swapped"] - line["cancelled"]})
            for line in self.lines
        ]
        return Bill(**{fact: self.order[fact] for fact in ("currency", *ORDERS_MONEY)}, lines=lines)


def unsaid_by(columns: Collection[str]) -> set[str]:
    return {fact for fact, sources in _COLUMNS_OF.items() if sources.isdisjoint(columns)}


def paired(
    stored: Sequence[Json], listed: Sequence[Json]
) -> tuple[list[tuple[Json, Json | None]], list[Json]]:
    """Each stored line with the file's, wherever that stands; and the file's further lines."""
    matches: dict[int, Json] = {}
    left = list(listed)
    for facts in (
        ("sku", "name", "unit_price", "quantity"),
        ("sku", "unit_price"),
        ("sku",),
        ("name",),
    ):
        for old in (line for line in stored if left and line["line"] not in matches):
            alike = (n for n, new in enumerate(left) if all(new[f] == old[f] for f in facts))
            # Variants share a name. Another SKU is a renaming only of goods that were not swapped.
            if (place := next(alike, None)) is not None and ("sku" in facts or not old["swapped"]):
                matches[old["line"]] = left.pop(place)
    return [(old, matches.get(old["line"])) for old in stored], left


def units_used(line: Json) -> int:
    return int(line["refunded"] + line["swapped"] + line["cancelled"])


def units_by_sku(lines: Iterable[Json], less: Collection[str] = ()) -> Counter[str]:
    units = Counter[str]()
    for line in lines:
        units[line["sku"]] += line["quantity"] - sum(line[count] for count in less)
    return +units


def net_price(line: Json) -> Decimal:
    return Decimal(line["unit_price"] - line["discount"] / line["quantity"])


def price_of_goods(lines: Iterable[Json]) -> Decimal:
    ordered = (line for line in lines if line["came_for"] is None)
    return sum((line["quantity"] * line["unit_price"] for line in ordered), ZERO)


def sum_of(order: Json, lines: Sequence[Json]) -> Decimal:
    """What an order comes to where no total is listed."""
    discounts = order["order_discount"] + sum(line["discount"] for line in lines)
    return Decimal(price_of_goods(lines) - discounts + order["shipping"] + (order["tax"] or 0))
