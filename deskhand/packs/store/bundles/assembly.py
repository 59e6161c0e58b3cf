"""Putting devices together into bundles: from promotions first, else from the catalogue."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations, product

from deskhand.packs.store.products.catalogue import Product
from deskhand.packs.store.products.lexicon import lexicon
from deskhand.packs.store.products.ranking import ranked

_BEST_OF_EACH = 4  # tried for each kind of device, along with the cheapest

_MOST_KINDS = 6


@dataclass(frozen=True)
class Promotion:
    need: str
    members: list[Product]
    price: Decimal


@dataclass(frozen=True)
class Draft:
    """A set of devices that could be offered as a bundle."""

    need: str | None
    items: list[Product]
    offer_price: Decimal | None = None  # if it has all the items of a promotion
    serves_need: bool = True

    @property
    def list_price(self) -> Decimal:
        return sum((item.offer.price for item in self.items), Decimal(0))

    @property
    def price(self) -> Decimal:
        return min(
            self.list_price, self.list_price if self.offer_price is None else self.offer_price
        )


@dataclass(frozen=True)
class Requirements:
    """What the bundle is for. `base` is None for a device that the store does not know."""

    base: Product | None
    base_category: str | None
    owns_base: bool
    owned_categories: set[str]
    needs: list[str]
    budget: Decimal | None
    devices: list[str]  # if any, exactly these kinds are wanted
    promotions: Sequence[Promotion] = ()
    wishes: Sequence[str] = ()  # needs that name no kit, and only rank its devices

    def affords(self, draft: Draft) -> bool:
        return self.budget is None or draft.price <= self.budget

    def can_add(self, item: Product) -> bool:
        same_money = self.base is None or item.offer.currency == self.base.offer.currency
        return (
            not item.offer.is_sold_out
            and same_money
            and (not self.base_category or item.suits(self.base))
        )

    def lacks(self, category: str) -> bool:
        return category != self.base_category and category not in self.owned_categories

    def draft(self, need: str | None, extras: Sequence[Product]) -> Draft:
        """The same items cost the same, however they were chosen."""
        items = [self.base, *extras] if self.base and not self.owns_base else list(extras)
        prices = (
            promotion.price + sum(one.offer.price for one in items if one not in promotion.members)
            for promotion in self.promotions
            if all(member in items for member in promotion.members)
        )
        return Draft(need, items, min(prices, default=None))


def from_promotions(requirements: Requirements) -> Iterator[Draft]:
    """A promotion's companions also suit another device of the base's kind, at their list prices."""
    for promotion in requirements.promotions:
        categories = [member.offer.category for member in promotion.members]
        extras = [
            member for member in promotion.members if requirements.lacks(member.offer.category)
        ]
        is_wanted = not requirements.needs or promotion.need in requirements.needs
        fits = (
            sorted(member.offer.category for member in extras) == sorted(requirements.devices)
            if requirements.devices
            else requirements.base_category in categories
        )
        if is_wanted and fits and extras and all(map(requirements.can_add, extras)):
            yield requirements.draft(promotion.need, extras)


def from_catalogue(
    requirements: Requirements, need: str | None, on_sale: Sequence[Product]
) -> Draft | None:
    """The fullest affordable set, of the best devices; failing that, the cheapest there is."""
    groups, stand_ins = [], []
    needs, kit = ([need], lexicon().needs[need].kit) if need else ([], ())
    if requirements.wishes:  # they count for more than a need that was only guessed
        needs = [*requirements.wishes, *(one for one in needs if one in requirements.needs)]
    for category in filter(requirements.lacks, requirements.devices or kit):
        fitting = [p for p in on_sale if p.offer.category == category and requirements.can_add(p)]
        if fitting:
            suited = [p for p in fitting if need in p.uses] or fitting
            cheapest = [min(own, key=lambda item: item.offer.price) for own in (suited, fitting)]
            groups.append([*ranked(suited, needs)[:_BEST_OF_EACH], *cheapest])
            stand_ins += [item for item in cheapest if item not in suited]
            if category not in kit:  # nothing says that goods of this kind serve the need
                stand_ins += [item for item in groups[-1] if need not in item.uses]
    sizes = range(len(groups), 0, -1)
    if requirements.devices:
        sizes = (
            sizes[:1]
            if len(groups)
            == len(list(filter(requirements.lacks, requirements.devices)))
            <= _MOST_KINDS
            else range(0)
        )
    drafts = [
        (
            -size,
            sum(place for place, _ in choice),
            requirements.draft(need, [item for _, item in choice]),
        )
        for size in sizes
        for chosen in combinations(groups, size)
        for choice in product(*map(enumerate, chosen))
        if _work_together([item for _, item in choice])
    ]
    best_first = [
        replace(draft, serves_need=not any(item in stand_ins for item in draft.items))
        for *_, draft in sorted(drafts, key=lambda scored: scored[:2])
    ]
    best_first.sort(key=lambda draft: not draft.serves_need)
    cheapest_kit = min(best_first, key=lambda draft: draft.price, default=None)
    return next(filter(requirements.affords, best_first), cheapest_kit)


def _work_together(items: Sequence[Product]) -> bool:
    """One platform must serve them all: that of any phone or tablet among them."""
    platforms = [set(item.works_with) for item in items if item.works_with]
    is_served = not platforms or set.intersection(*platforms)
    has_one_currency = len({item.offer.currency for item in items}) == 1
    return (
        bool(is_served) and has_one_currency and all(a.suits(b) for a, b in combinations(items, 2))
    )
