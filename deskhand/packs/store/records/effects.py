"""A verdict's `effect`: which units a write takes out of an order, by line and count.

Actions that were stored by an earlier version have an entry for each unit, which is read too.
"""

from collections import Counter
from decimal import Decimal

from pydantic import BaseModel

from deskhand import Json, Verdict


class Swapped(BaseModel, frozen=True):
    line: int
    sku: str  # of the variant that takes their place
    count: int
    unit_price: Decimal
    surcharge: Decimal | None  # for them all; None if it is the difference in their unit prices


def swaps_in(effect: Json) -> list[Swapped]:
    return [
        Swapped(**swap)
        if isinstance(swap, dict)
        else Swapped(line=swap[0], sku=swap[1], count=1, unit_price=swap[2], surcharge=None)
        for swap in effect.get("swaps", ())
    ]


def beyond_payment(effect: Json) -> Decimal:
    """The part of a goodwill for which nothing was left of the order's payment."""
    return Decimal(effect.get("beyond_payment", 0))


def against_payment(verdict: Verdict) -> Decimal:
    return verdict.to_customer - beyond_payment(verdict.effect)


def lines_in(effect: Json) -> Counter[int]:
    """How many units it takes from each line."""
    counts = Counter[int](effect.get("lines", ()))
    for entry in [*effect.get("units", ()), *map(dict, swaps_in(effect))]:
        counts[entry["line"]] += entry["count"]
    return counts


def skus_in(effect: Json) -> Counter[str]:
    """How many units of each SKU it takes back, or for a swap, sends."""
    counts = Counter[str](() if "units" in effect else effect.get("skus", ()))
    for entry in [*effect.get("units", ()), *map(dict, swaps_in(effect))]:
        counts[entry["sku"]] += entry["count"]
    return counts
