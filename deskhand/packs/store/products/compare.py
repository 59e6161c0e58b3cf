"""Two products side by side, and which suits a use."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pydantic import BaseModel, Field

from deskhand import Args, Claim, Context, Markdown, Name, NotFound, Result, Unclear, Voice, tool
from deskhand.packs.store.lists import Words
from deskhand.packs.store.products.catalogue import Offer, Product, candidates_for, the_one
from deskhand.packs.store.products.lexicon import lexicon
from deskhand.packs.store.products.ranking import specs_of, strengths

_STRENGTHS_SHOWN = 5


class CompareArgs(Args, frozen=True):
    product_a: Name
    product_b: Name
    preferences: Words = Field(default_factory=list)


class Compared(Offer):
    strengths: list[str]  # the specifications in which it beats the other, then `rating`
    options: dict[str, list[str]]  # all only where we can rank none of its specifications

    def cell(self, name: str, say: Voice) -> Markdown:
        """A colour is an option of one product, and a specification of one that has only one."""
        own = self.options.get(name)
        return say.series(own, either=True) if own else self.spell(name, say)

    def point(self, name: str, say: Voice) -> Markdown:
        if name == "rating":
            return say("compare.rated", rating=self.rating)
        return super().point(name, say)


class Pick(BaseModel):
    name: str
    needs: list[str]
    reasons: list[str]  # the specifications that decide it


class Comparison(Result):
    product_a: Compared | None
    product_b: Compared | None
    unknown: list[str]
    pick: str  # for the first stated use; with none, the better rated
    picks: list[Pick]  # for each use that tells them apart

    @property
    def _known(self) -> list[Compared]:
        return [product for product in (self.product_a, self.product_b) if product]

    def claims(self) -> Iterable[Claim]:
        return [claim for product in self._known for claim in product.claims()]

    def topics(self) -> Iterable[tuple[str, str]]:
        return [
            topic
            for one in self._known
            for topic in (("product", one.name), ("category", one.category))
        ]

    def render(self, say: Voice) -> str:
        known = self._known
        if self.unknown:
            opening = say("compare.only_one", unknown=self.unknown, name=known[0].name)
            return say.paragraphs(opening, self._table(say))
        opening = say("compare.title", a=known[0].name, b=known[1].name)
        return say.paragraphs(opening, self._table(say), self._verdict(say))

    def _table(self, say: Voice) -> Markdown:
        known = self._known
        options = (name for product in known for name in product.options)
        rows: list[list[object]] = [
            [say.term("spec", name), *(product.cell(name, say) for product in known)]
            for name in dict.fromkeys([*specs_of(known), *options])
        ]
        if any(product.rating for product in known):
            rows.append([say("spec.rating"), *(product.rating for product in known)])
        rows.append([say("spec.in_stock"), *(product.in_stock for product in known)])
        return say.table(["", *(product.name for product in known)], rows)

    def _verdict(self, say: Voice) -> Markdown:
        if self.picks:
            by_name = {product.name: product for product in self._known}
            return say.sentences(
                *(
                    say(
                        "compare.pick_because" if pick.reasons else "compare.pick",
                        use=[say.term("need", need) for need in pick.needs],
                        name=pick.name,
                        reasons=[by_name[pick.name].point(spec, say) for spec in pick.reasons],
                    )
                    for pick in self.picks
                )
            )
        return say.bullets(
            say(
                "compare.strengths",
                name=product.name,
                points=[product.point(name, say) for name in product.strengths[:_STRENGTHS_SHOWN]],
            )
            for product in self._known
            if product.strengths
        )


@tool(backend="catalogue", public=True, local=True)
async def compare_products(ctx: Context, args: CompareArgs) -> Comparison:
    """Compare two named products, for a use if one is given. Gives pick, a name."""
    names = [args.product_a, args.product_b]
    a, b = _both([await candidates_for(ctx, name) for name in names], names, ctx.say)
    first, second = _compared(a, b), _compared(b, a)
    sides = [(product, offer) for product, offer in ((a, first), (b, second)) if product and offer]
    picks = _picks(sides, lexicon().needs_of(args.preferences))
    best_rated = max(
        (offer for _, offer in sides), key=lambda offer: (not offer.is_sold_out, offer.rating or 0)
    )
    return Comparison(
        product_a=first,
        product_b=second,
        unknown=[name for name, product in zip(names, (a, b), strict=True) if product is None],
        pick=picks[0].name if picks else best_rated.name,
        picks=picks,
    )


def _compared(product: Product | None, rival: Product | None) -> Compared | None:
    if product is None:
        return None
    offer, options = product.offer, product.options
    if lexicon().specs.keys() & offer.specs.keys():
        shown = rival.offer.specs if rival else {}
        options = {name: values for name, values in options.items() if name in shown}
    better = strengths(offer, rival.offer) if rival else []
    if rival and rival.offer.rating and (offer.rating or 0) > rival.offer.rating:
        better.append("rating")
    return Compared(**dict(offer), strengths=better, options=options)


def _picks(sides: Sequence[tuple[Product, Compared]], needs: Sequence[str]) -> list[Pick]:
    won: dict[int, list[str]] = defaultdict(list)
    for need in needs:
        wins = [
            [spec in offer.strengths for spec in lexicon().needs[need].specs] for _, offer in sides
        ]
        fitness = [
            (need in product.uses, sum(own), own)
            for (product, _), own in zip(sides, wins, strict=True)
        ]
        if min(fitness) < max(fitness):
            won[fitness.index(max(fitness))].append(need)
    return [
        Pick(
            name=sides[side][1].name,
            needs=own,
            reasons=[spec for spec in lexicon().specs_for(own) if spec in sides[side][1].strengths],
        )
        for side, own in won.items()
    ]


def _both(candidates: list[list[Product]], names: list[str], say: Voice) -> list[Product | None]:
    if not any(candidates):
        raise NotFound("compare.neither", a=names[0], b=names[1])
    found = [
        the_one(name, own, about, say) if own else None
        for name, own, about in zip(names, candidates, ("product_a", "product_b"), strict=True)
    ]
    if found[0] and found[0] == found[1]:
        raise Unclear("compare.same", name=found[0].offer.name)
    return found
