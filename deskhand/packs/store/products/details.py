"""One product's description and specifications."""

from collections.abc import Iterable

from pydantic import Field

from deskhand import Args, Claim, Context, Name, Result, Voice, tool
from deskhand.packs.store.products.catalogue import (
    Offer,
    Variant,
    candidates_for,
    the_one,
    variants_table,
)
from deskhand.packs.store.products.names import key_of
from deskhand.packs.store.products.ranking import specs_of
from deskhand.packs.store.products.stock import STOCK_PHRASES


class ProductArgs(Args, frozen=True):
    product: Name


class Details(Offer, Result):
    description: str | None
    options: dict[str, list[str]]
    variants: list[Variant] = Field(default_factory=list)  # where a SKU named one of several

    def claims(self) -> list[Claim]:
        told = Claim.all(f"sku:{self.sku}", {"description": self.description})
        told += [claim for one in self.variants for claim in one.claims(self.name, self.currency)]
        offered = {"name": self.name, "options": None if self.variants else self.options or None}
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
        opening = say.sentences(say(state, name=self.name), say("product.from", price=self.cost))
        if asked := next((one for one in self.variants if one.sku == self.sku), None):
            opening = say(
                state, name=say("write.variant", name=self.name, options=asked.label(say))
            )
        labelled = [(one.label(say), one) for one in self.variants]
        return say.paragraphs(
            opening,
            self.description and say("product.described", text=self.description),
            say.bullets(
                say("reply.field", name=say.term("spec", name), value=value)
                for name, value in facts
            ),
            variants_table(labelled, self.currency, say) if labelled else None,
        )


@tool(backend="catalogue", public=True, local=True)
async def query_product(ctx: Context, args: ProductArgs) -> Details:
    """Read one product's description and specifications, by its name or SKU."""
    product = the_one(args.product, await candidates_for(ctx, args.product), "product", ctx.say)
    # The SKU that we make for a first variant can be just the product's name.
    is_name = key_of(args.product) == key_of(product.offer.name)
    named = None if is_name else product.only(args.product, ctx)
    shown = named or product
    descriptions = (row["description"] for row in (*shown.rows, *product.rows))
    return Details(
        **{**dict(shown.offer), "specs": shown.shared_specs},
        description=next(filter(None, descriptions), None),
        options=shown.options,
        variants=product.variants if named and product.variants[1:] else [],
    )
