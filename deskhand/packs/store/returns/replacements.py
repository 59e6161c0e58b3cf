"""Choosing the variant that replaces each unit of a swap, by its SKU or by its options."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from deskhand import Markdown, Option, Unclear, Voice
from deskhand.packs.store.lists import first_of
from deskhand.packs.store.products.catalogue import Variant, options_wanted, products, spellings
from deskhand.packs.store.records.order import Line
from deskhand.packs.store.verdicts.review import Review
from deskhand.packs.store.verdicts.units import MOST_NAMED, Obstacle, Units


@dataclass
class Pair:
    old: Line
    new: Variant
    count: int = 0

    @property
    def old_price(self) -> Decimal:
        """Today's, unless the catalogue no longer has one."""
        return self.old.unit_price if self.old.price_today is None else self.old.price_today


async def replacements(
    review: Review, units: Sequence[Units], new_skus: Sequence[str]
) -> list[Pair] | Obstacle:
    """A variant for each unit, or the obstacle."""
    say, currency = review.ctx.say, review.order.currency
    lines, count = [some.line for some in units], sum(some.count for some in units)
    on_sale = await products(review.ctx, ids=[one.product_id for one in lines if one.product_id])
    by_product = {p.offer.product_id: p.variants for p in on_sale if p.offer.currency == currency}
    if on_sale and not by_product:
        return Obstacle("other_currency")
    names_a_sku = any(v.sku in new_skus for product in on_sale for v in product.variants)
    choices: Sequence[Sequence[str]]
    if len(new_skus) == count:
        units = [Units(some.line, 1) for some in units for _ in range(some.count)]
        choices = [[choice] for choice in new_skus]
    elif not new_skus or (len({line.sku for line in lines}) == 1 and not names_a_sku):
        choices = [new_skus] * len(units)  # words that describe one variant, such as a colour
    else:
        return Obstacle("unpaired", {"n": count, "given": len(new_skus)})
    pairs: dict[tuple[int, str], Pair] = {}
    taken = Counter[str]()
    for some, choice in zip(units, choices, strict=True):
        unit = some.line
        if not unit.product_id:
            return Obstacle("not_in_catalogue", {"name": unit.name})
        variants = by_product.get(unit.product_id, [])
        variant = _variant_for(review, unit, choice, variants)
        if variant is None:
            rule = "not_a_variant" if choice else "no_variant"
            values = {"name": unit.name, "wanted": list(choice)}
            return Obstacle(rule, values, _others(review, unit, variants))
        taken[variant.sku] += some.count
        if variant.stock is not None and variant.stock < taken[variant.sku]:
            rule = "out_of_stock" if variant.is_sold_out else "too_few_in_stock"
            name = say("write.variant", name=unit.name, options=variant.label(say))
            others = _others(review, unit, [v for v in variants if v is not variant])
            return Obstacle(rule, {"name": name, "n": variant.stock}, others)
        pairs.setdefault((unit.line, variant.sku), Pair(unit, variant)).count += some.count
    return list(pairs.values())


def _variant_for(
    review: Review, unit: Line, choices: Sequence[str], variants: Sequence[Variant]
) -> Variant | None:
    say, stated = review.ctx.say, review.stated
    by_sku = {variant.sku: variant for variant in variants}
    if choices and choices[0] in by_sku:
        return by_sku[choices[0]]
    if not choices and stated.cause != "none":
        return by_sku.get(unit.sku)
    if not choices:
        # Where the reason is in doubt, a new one of the same may be what they want.
        stocked = [v for v in variants if not v.is_sold_out and (v.sku != unit.sku or stated.doubt)]
        if stocked:
            raise _which_variant(unit, stocked, say)
        return None
    said, present = options_wanted(choices, variants, say), spellings(unit.options, say)
    fitting = [v for v in variants if said <= spellings(v.options, say)]
    if not fitting and (new := said - present):  # "from white to black" names both
        fitting = [v for v in variants if new <= spellings(v.options, say)]
    nearest = _nearest(unit, fitting)
    stocked = [
        variant for variant in fitting if not variant.is_sold_out and variant.sku != unit.sku
    ]
    if nearest[1:]:
        raise _which_variant(unit, nearest, say)
    if nearest and nearest[0].is_sold_out and stocked and review.can_ask:
        raise _which_variant(unit, stocked, say)  # all that they asked for can be had
    return next(iter(nearest), None)


def _nearest(unit: Line, variants: Sequence[Variant]) -> list[Variant]:
    """What the customer does not mention stays as it is."""

    def kept(variant: Variant) -> int:
        return sum(variant.options.get(k) == value for k, value in (unit.options or {}).items())

    most = max(map(kept, variants), default=0)
    return [variant for variant in variants if kept(variant) == most]


def _which_variant(unit: Line, variants: Sequence[Variant], say: Voice) -> Unclear:
    choices = (Option(label=one.label(say), value=one.sku) for one in variants[:MOST_NAMED])
    phrase = "write.which_of_many" if variants[MOST_NAMED:] else "write.which_variant"
    return Unclear(phrase, name=unit.label(say), n=len(variants)).among("new_skus", choices)


def _others(review: Review, unit: Line, variants: Sequence[Variant]) -> Markdown:
    say, order = review.ctx.say, review.order
    stocked = [
        say("product.point", spec=variant.label(say), value=order.money(variant.price))
        for variant in variants
        if not variant.is_sold_out and variant.sku != unit.sku
    ]
    if not stocked:
        return say("instead.cancel" if order.status == "pending" else "instead.return")
    return say("instead.variants", variants=first_of(stocked, MOST_NAMED, say))
