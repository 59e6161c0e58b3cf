"""Choosing units of an order by SKU or by name."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from deskhand import Context, Json, Markdown, Option, Unclear, Voice
from deskhand.packs.store.lists import first_of
from deskhand.packs.store.products.catalogue import candidates_for, category_named
from deskhand.packs.store.products.kinds import is_called
from deskhand.packs.store.records.order import Line, Order, several

MOST_NAMED = 8  # in a refusal or a question


@dataclass(frozen=True)
class Obstacle:
    """What the records rule out, whatever the policy says. `values` fill its rule's phrase."""

    rule: str
    values: Mapping[str, object] = field(default_factory=dict)
    instead: str | None = None
    phrase: str | None = None  # in place of the rule's own

    def explain(self, say: Voice) -> Markdown:
        return say.sentences(say(self.phrase or f"rule.{self.rule}", **self.values), self.instead)


@dataclass(frozen=True)
class Units:
    """Some of one line's units."""

    line: Line
    count: int


def counts_of(units: Sequence[Units]) -> Counter[int]:
    """By the line's number."""
    counts = Counter[int]()
    for some in units:
        counts[some.line.line] += some.count
    return counts


def held_units(order: Order) -> list[Units]:
    return [Units(line, line.held) for line in order.items if line.held]


def is_everything(units: Sequence[Units], order: Order) -> bool:
    return counts_of(units) == counts_of(held_units(order))


async def chosen_units(
    ctx: Context, order: Order, wanted: Sequence[str], *, sent: bool = True
) -> tuple[list[Units], Obstacle | None]:
    """One unit for each entry, or all units for none; and the obstacle, if one cannot be had.

    Of an order that is partly sent, those that are as `sent` says come first, or alone for none.
    Of one SKU's lines, those that the policy may keep from coming back come last.
    """
    if not wanted:
        units = held_units(order)
        units = [some for some in units if order.has_sent(some.line) == sent] or units
        return units, None if units else Obstacle("already_refunded")
    units, taken = [], Counter[int]()
    for name, entries in groupby(wanted):
        count = len(list(entries))
        lines = [line for line in order.items if line.sku == name] or await _lines_called(
            ctx, order, name
        )
        lines.sort(
            key=lambda line: (order.has_sent(line) != sent, line.is_final_sale, bool(line.opened))
        )
        for line in lines:
            if some := min(count, line.held - taken[line.line]):
                taken[line.line] += some
                count -= some
                units.append(Units(line, some))
        if count:
            return units, _shortfall(order, name, lines, ctx.say)
    return units, None


def _shortfall(order: Order, name: str, lines: Sequence[Line], say: Voice) -> Obstacle:
    if held := sum(line.held for line in lines):
        return Obstacle("not_that_many", {"name": lines[0].label(say), "n": held})
    if lines and held_units(order):
        return Obstacle("already_refunded", {"name": lines[0].label(say)}, phrase="rule.item_gone")
    if lines:
        return Obstacle("already_refunded")
    items = [several(line.label(say), line.held, say) for line in order.items if line.held]
    holds = say("instead.holds", items=first_of(items, MOST_NAMED, say)) if items else None
    return Obstacle("not_in_order", {"name": name}, holds)


async def _lines_called(ctx: Context, order: Order, name: str) -> list[Line]:
    if await ctx.db.fetchval("SELECT true FROM store.products WHERE sku = $1", name):
        return []  # another variant of something in the order is not in the order
    products = {product.offer.product_id for product in await candidates_for(ctx, name)}
    lines = [
        line
        for line in order.items
        if line.product_id in products or line.name.casefold() == name.casefold()
    ]
    if not lines and not products and (category := await category_named(ctx, name)):
        lines = [line for line in order.items if line.category == category]
    # The catalogue may no longer have it, or may never have been imported.
    lines = lines or [line for line in order.items if is_called(name, line.name, line.category)]
    if len({line.sku for line in lines if line.held}) > 1:
        raise which_item(order, lines, ctx.say)
    return lines


def which_item(order: Order, lines: Sequence[Line], say: Voice) -> Unclear:
    options = {
        line.sku: Option(label=line.label(say), value=line.sku) for line in lines if line.held
    }
    return Unclear("write.which_item", order=order.order_id).among("skus", options.values())


def listed(units: Sequence[Units], say: Voice) -> list[Markdown]:
    counts = Counter[Markdown]()
    for some in units:
        counts[some.line.label(say)] += some.count
    return [several(name, count, say) for name, count in counts.items()]


def units_effect(units: Sequence[Units]) -> Json:
    skus = {some.line.line: some.line.sku for some in units}
    counts = sorted(counts_of(units).items())
    return {"units": [{"line": line, "sku": skus[line], "count": n} for line, n in counts]}
