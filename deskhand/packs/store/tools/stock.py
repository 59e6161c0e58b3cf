from collections.abc import Iterable

from pydantic import AliasChoices, Field

from deskhand.core.evidence import Claim
from deskhand.core.money import Money
from deskhand.core.tools import Args, Name, Result
from deskhand.core.voice import Voice
from deskhand.pack import Context, tool
from deskhand.packs.store.catalogue import Variant, candidates_for, the_one


class StockArgs(Args, frozen=True):
    product: Name = Field(validation_alias=AliasChoices("product", "sku"))


class Stock(Result):
    name: str
    in_stock: bool
    currency: str
    variants: list[Variant]

    def claims(self) -> Iterable[Claim]:
        for variant in self.variants:
            price = Money(variant.price, self.currency)
            yield from Claim.all(
                f"sku:{variant.sku}", {"in_stock": variant.in_stock, "price": price}
            )

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("product", self.name)]

    def render(self, say: Voice) -> str:
        rows = [[v.label(say), Money(v.price, self.currency), v.in_stock] for v in self.variants]
        return say.paragraphs(
            say("stock.in" if self.in_stock else "stock.out", name=self.name),
            say.table([say("product.variant"), say("spec.price"), say("spec.in_stock")], rows),
        )


@tool(backend="catalogue", public=True)
async def check_stock(ctx: Context, args: StockArgs) -> Stock:
    """Check a product or SKU. Gives in_stock and variants with their prices."""
    product = the_one(args.product, await candidates_for(ctx, args.product), "product", ctx.say)
    variants = [
        variant for variant in product.variants if variant.sku == args.product
    ] or product.variants
    return Stock(
        name=product.offer.name,
        in_stock=any(variant.in_stock for variant in variants),
        currency=product.offer.currency,
        variants=variants,
    )
