"""One product's description and specifications."""

from collections.abc import Iterable

from deskhand import Args, Claim, Context, Name, Result, Voice, tool
from deskhand.packs.store.products.catalogue import Offer, candidates_for, the_one
from deskhand.packs.store.products.ranking import specs_of
from deskhand.packs.store.products.stock import STOCK_PHRASES


class ProductArgs(Args, frozen=True):
    product: Name


class Details(Offer, Result):
    description: str | None
    options: dict[str, list[str]]

    def claims(self) -> list[Claim]:
        told = Claim.all(f"sku:{self.sku}", {"description": self.description})
        offered = {"name": self.name, "options": self.options or None}
        return [*Offer.claims(self), *told, *Claim.all(f"product:{self.product_id}", offered)]

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("product", self.name)]

    def render(self, say: Voice) -> str:
        state = STOCK_PHRASES[self.in_stock]
        facts = [(name, self.spell(name, say)) for name in specs_of([self]) if name != "price"]
        facts += [
            (name, say.series([say.term("value", value) for value in values], either=True))
            for name, values in self.options.items()
        ]
        return say.paragraphs(
            say.sentences(say(state, name=self.name), say("product.from", price=self.cost)),
            self.description and say("product.described", text=self.description),
            say.bullets(
                say("reply.field", name=say.term("spec", name), value=value)
                for name, value in facts
            ),
        )


@tool(backend="catalogue", public=True, local=True)
async def query_product(ctx: Context, args: ProductArgs) -> Details:
    """Read one product's description and specifications, by its name or SKU."""
    product = the_one(args.product, await candidates_for(ctx, args.product), "product", ctx.say)
    return Details(**dict(product.offer), description=product.description, options=product.options)
