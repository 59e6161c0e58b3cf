from collections.abc import Iterable, Sequence
from decimal import Decimal

from pydantic import Field

from deskhand.core.evidence import Claim
from deskhand.core.money import Money
from deskhand.core.tools import Args, Name, NotFound, Result
from deskhand.core.voice import Voice
from deskhand.pack import Context, tool
from deskhand.packs.store.amounts import Budget, Words, check_currency
from deskhand.packs.store.catalogue import Offer, category_named, products
from deskhand.packs.store.lexicon import lexicon
from deskhand.packs.store.ranking import ranked, specs_of

SHORTLIST = 3
_POINTS_SHOWN = 3


class RecommendArgs(Args, frozen=True):
    category: Name
    budget: Budget = None
    currency: Name | None = None
    preferences: Words = Field(default_factory=list)


class Recommended(Offer):
    reasons: list[str]  # the specifications that matter for the customer's needs


class Recommendation(Result):
    category: str
    budget: Decimal | None
    products: list[Recommended]
    pick: str | None
    cheapest: Offer  # of all in stock, for when the budget is too low

    def claims(self) -> Iterable[Claim]:
        return [claim for offer in [*self.products, self.cheapest] for claim in offer.claims()]

    def render(self, say: Voice) -> str:
        kind = say.term("category", self.category)
        budget = Money(self.budget, self.cheapest.currency) if self.budget else None
        if not self.products:
            cheapest = self.cheapest
            return say(
                "recommend.too_dear",
                kind=kind,
                budget=budget,
                name=cheapest.name,
                price=cheapest.cost,
            )
        header = [say("product.name"), say("spec.price"), say("spec.rating"), say("recommend.why")]
        rows = [
            [p.name, p.cost, p.rating, [p.point(name, say) for name in p.reasons] or None]
            for p in self.products
        ]
        title = say("recommend.within" if budget else "recommend.title", kind=kind, budget=budget)
        return say.paragraphs(title, say.table(header, rows))


@tool(backend="catalogue", public=True)
async def recommend_product(ctx: Context, args: RecommendArgs) -> Recommendation:
    """Suggest products of a category within a budget. Gives products and pick."""
    category = await category_named(ctx, args.category)
    on_sale = [p for p in await products(ctx, categories=[category or ""]) if p.offer.in_stock]
    if not category or not on_sale:
        raise NotFound("recommend.none", kind=args.category)
    check_currency(args.currency, [product.offer.currency for product in on_sale])
    needs = lexicon().needs_of(args.preferences)
    telling = lexicon().specs_for(needs)
    affordable = [p for p in on_sale if args.budget is None or p.offer.price <= args.budget]
    shortlist = [product.offer for product in ranked(affordable, needs)[:SHORTLIST]]
    return Recommendation(
        category=category,
        budget=args.budget,
        products=[
            Recommended(**dict(offer), reasons=_reasons(offer, telling)) for offer in shortlist
        ],
        pick=shortlist[0].name if shortlist else None,
        cheapest=min((product.offer for product in on_sale), key=lambda offer: offer.price),
    )


def _reasons(offer: Offer, telling: Sequence[str]) -> list[str]:
    names = dict.fromkeys([*telling, *specs_of([offer])])
    worth_telling = [
        n for n in names if offer.specs.get(n) and lexicon().merit(n, offer.specs[n]) != 0
    ]
    return worth_telling[:_POINTS_SHOWN]
