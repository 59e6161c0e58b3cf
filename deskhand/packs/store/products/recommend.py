"""The best products of a kind for a budget and needs."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from pydantic import Field

from deskhand import Args, Claim, Context, Money, Name, NotFound, Result, Unclear, Voice, tool
from deskhand.packs.store.lists import Words
from deskhand.packs.store.products.budgets import Budget, check_currency
from deskhand.packs.store.products.catalogue import (
    Offer,
    Product,
    candidates_for,
    category_named,
    products_of_kind,
)
from deskhand.packs.store.products.lexicon import lexicon
from deskhand.packs.store.products.ranking import ranked, specs_of

SHORTLIST = 3
_POINTS_SHOWN = 3
_ROUGHLY = (Decimal("0.8"), Decimal("1.1"))


class RecommendArgs(Args, frozen=True):
    category: Name
    budget: Budget = None
    at_least: Budget = None
    roughly: bool = False  # the budget is a target, not a ceiling
    currency: Name | None = None
    preferences: Words = Field(default_factory=list)
    without: Words = Field(default_factory=list)  # products that the customer has turned down


class Recommended(Offer):
    reasons: list[str]  # the specifications that matter for the customer's needs


class Recommendation(Result):
    category: str
    budget: Decimal | None
    at_least: Decimal | None
    roughly: bool
    products: list[Recommended]
    pick: str | None
    cheapest: Offer  # of all in stock, for when the budget is too low

    def claims(self) -> Iterable[Claim]:
        return [claim for offer in [*self.products, self.cheapest] for claim in offer.claims()]

    def topics(self) -> Iterable[tuple[str, str]]:
        return [
            *(("product", product.name) for product in self.products),
            ("category", self.category),
        ]

    def render(self, say: Voice) -> str:
        kind, cheapest = say.term("category", self.category), self.cheapest
        low, high = (
            Money(n, cheapest.currency) if n else None for n in (self.at_least, self.budget)
        )
        span = (
            "between" if low and high else "from" if low else "around" if self.roughly else "within"
        )
        prices = say(f"recommend.{span}", low=low, high=high) if low or high else ""
        if not self.products and low and not high:
            return say("recommend.nothing_dearer", kind=kind, prices=prices)
        if not self.products:
            return say(
                "recommend.nothing_fits",
                kind=kind,
                prices=prices,
                name=cheapest.name,
                price=cheapest.cost,
            )
        header = [say("product.name"), say("spec.price"), say("spec.rating"), say("recommend.why")]
        rows = [
            [p.name, p.spell("price", say), p.rating, [p.point(n, say) for n in p.reasons] or None]
            for p in self.products
        ]
        title = say(
            "recommend.priced" if prices else "recommend.title",
            kind=kind,
            prices=prices,
            name=self.pick,
        )
        return say.paragraphs(title, say.table(header, rows))


@tool(backend="catalogue", public=True, local=True)
async def recommend_product(ctx: Context, args: RecommendArgs) -> Recommendation:
    """Suggest the best products of a category for a budget and needs. Gives pick, a name."""
    on_sale = [p for p in await products_of_kind(ctx, args.category) if not p.offer.is_sold_out]
    if not on_sale:
        raise NotFound("recommend.none", kind=args.category)
    category = await category_named(ctx, args.category) or args.category
    currency = check_currency(
        "recommend-product", args, [product.offer.currency for product in on_sale]
    )
    on_sale = [product for product in on_sale if product.offer.currency == currency]
    needs = lexicon().needs_of(args.preferences)
    telling = lexicon().specs_for(needs)
    by_name: dict[str, Offer] = {}
    unwanted = {
        p.offer.product_id for name in args.without for p in await candidates_for(ctx, name)
    }
    affordable = _priced_right(on_sale, args)
    wanted = [product for product in affordable if product.offer.product_id not in unwanted]
    if affordable and not wanted:
        raise Unclear("recommend.no_others")
    for product in ranked(wanted, needs):
        by_name.setdefault(product.offer.name, product.offer)
    shortlist = list(by_name.values())[:SHORTLIST]
    return Recommendation(
        category=category,
        budget=args.budget,
        at_least=args.at_least,
        roughly=args.roughly,
        products=[
            Recommended(**dict(offer), reasons=_reasons(offer, telling)) for offer in shortlist
        ],
        pick=shortlist[0].name if shortlist else None,
        cheapest=min((product.offer for product in on_sale), key=lambda offer: offer.price),
    )


def _priced_right(on_sale: Sequence[Product], args: RecommendArgs) -> list[Product]:
    def between(low: Decimal | None, high: Decimal | None) -> list[Product]:
        return [
            p
            for p in on_sale
            if (low or 0) <= p.offer.price and (high is None or p.offer.price <= high)
        ]

    if args.roughly and args.budget:
        low, high = (args.budget * share for share in _ROUGHLY)
        return between(low, high) or between(None, high)
    return between(args.at_least, args.budget)


def _reasons(offer: Offer, telling: Sequence[str]) -> list[str]:
    names = dict.fromkeys([*telling, *specs_of([offer])])
    worth_telling = [
        n
        for n in names
        if offer.specs.get(n) and n != "form" and lexicon().merit(n, offer.specs[n]) != 0
    ]
    return worth_telling[:_POINTS_SHOWN]
