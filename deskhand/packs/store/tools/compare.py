from collections.abc import Iterable

from pydantic import Field

from deskhand.core.evidence import Claim
from deskhand.core.tools import Args, Name, NotFound, Result, Unclear
from deskhand.core.voice import Markdown, Voice
from deskhand.pack import Context, tool
from deskhand.packs.store.amounts import Words
from deskhand.packs.store.catalogue import Offer, Product, candidates_for, the_one
from deskhand.packs.store.lexicon import lexicon
from deskhand.packs.store.ranking import specs_of, strengths

_STRENGTHS_SHOWN = 5


class CompareArgs(Args, frozen=True):
    product_a: Name
    product_b: Name
    preferences: Words = Field(default_factory=list)


class Compared(Offer):
    strengths: list[str]  # the specifications in which it beats the other


class Comparison(Result):
    product_a: Compared | None
    product_b: Compared | None
    unknown: list[str]
    pick: str  # for the stated use; with none, the better rated
    pick_for: list[str]
    reasons: list[str]

    @property
    def _known(self) -> list[Compared]:
        return [product for product in (self.product_a, self.product_b) if product]

    def claims(self) -> Iterable[Claim]:
        return [claim for product in self._known for claim in product.claims()]

    def render(self, say: Voice) -> str:
        known = self._known
        if self.unknown:
            opening = say("compare.only_one", unknown=self.unknown, name=known[0].name)
            return say.paragraphs(opening, self._table(say))
        opening = say("compare.title", a=known[0].name, b=known[1].name)
        return say.paragraphs(opening, self._table(say), self._verdict(say))

    def _table(self, say: Voice) -> Markdown:
        known = self._known
        rows: list[list[object]] = [
            [say.term("spec", name), *(product.spell(name, say) for product in known)]
            for name in specs_of(known)
        ]
        if any(product.rating for product in known):
            rows.append([say("spec.rating"), *(product.rating for product in known)])
        rows.append([say("spec.in_stock"), *(product.in_stock for product in known)])
        return say.table(["", *(product.name for product in known)], rows)

    def _verdict(self, say: Voice) -> Markdown:
        if self.pick_for:
            winner = next(product for product in self._known if product.name == self.pick)
            return say(
                "compare.pick_because" if self.reasons else "compare.pick",
                use=[say.term("need", need) for need in self.pick_for],
                name=winner.name,
                reasons=[winner.point(name, say) for name in self.reasons],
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


@tool(backend="catalogue", public=True)
async def compare_products(ctx: Context, args: CompareArgs) -> Comparison:
    """Compare two products, for a use if one is given. Gives both specifications, and pick."""
    names = [args.product_a, args.product_b]
    a, b = _both([await candidates_for(ctx, name) for name in names], names)
    needs = lexicon().needs_of(args.preferences)
    telling = lexicon().specs_for(needs)

    def compared(product: Product, rival: Product | None) -> Compared:
        return Compared(
            **dict(product.offer), strengths=strengths(product.offer, rival.offer) if rival else []
        )

    def fitness(side: tuple[Product, Compared]) -> tuple[int, int, list[bool]]:
        product, offer = side
        wins = [spec in offer.strengths for spec in telling]
        return sum(need in product.uses for need in needs), sum(wins), wins

    sides = {p.offer.sku: (p, compared(p, rival)) for p, rival in ((a, b), (b, a)) if p}
    _, winner = max(sides.values(), key=lambda s: (fitness(s), s[1].in_stock, s[1].rating or 0))
    is_decided = len({str(fitness(side)) for side in sides.values()}) > 1
    return Comparison(
        product_a=sides[a.offer.sku][1] if a else None,
        product_b=sides[b.offer.sku][1] if b else None,
        unknown=[name for name, product in zip(names, (a, b), strict=True) if product is None],
        pick=winner.name,
        pick_for=needs if is_decided else [],
        reasons=[spec for spec in telling if spec in winner.strengths],
    )


def _both(candidates: list[list[Product]], names: list[str]) -> list[Product | None]:
    if not any(candidates):
        raise NotFound("compare.neither", a=names[0], b=names[1])
    found = [
        the_one(name, own) if own else None for name, own in zip(names, candidates, strict=True)
    ]
    if found[0] and found[0] == found[1]:
        raise Unclear("compare.same", name=found[0].offer.name)
    return found
