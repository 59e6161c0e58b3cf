"""Whether a product is in stock with the options that are wanted."""

from collections.abc import Iterable

from pydantic import AliasChoices, Field

from deskhand import Args, Claim, Context, Name, Result, Voice, tool
from deskhand.packs.store.lists import Words
from deskhand.packs.store.products.catalogue import (
    Product,
    Variant,
    candidates_for,
    the_one,
    variants_table,
)
from deskhand.packs.store.products.kinds import is_called

STOCK_PHRASES = {True: "stock.in", False: "stock.out", None: "stock.unknown"}


class StockArgs(Args, frozen=True):
    product: Name = Field(validation_alias=AliasChoices("product", "sku"))
    options: Words = Field(default_factory=list)  # such as a size or a colour


class Stock(Result):
    name: str
    in_stock: bool | None
    currency: str
    variants: list[Variant]
    other_variants: list[Variant] = Field(default_factory=list)  # where a SKU was asked about
    options: list[str]
    not_made: list[str]  # options that were asked for, and that no one variant has

    @property
    def _shown(self) -> list[Variant]:
        return [*self.variants, *self.other_variants]

    def claims(self) -> Iterable[Claim]:
        return [claim for one in self._shown for claim in one.claims(self.name, self.currency)]

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("product", self.name)]

    def render(self, say: Voice) -> str:
        labels = [v.label(say) if v.options or self._shown[1:] else self.name for v in self._shown]
        values = (say.term("value", option) for option in self.options or self.not_made)
        asked = labels[0] if self.other_variants else say.joined(", ", values)
        name = say("write.variant", name=self.name, options=asked) if asked else self.name
        state = "stock.not_made" if self.not_made else STOCK_PHRASES[self.in_stock]
        table = variants_table(zip(labels, self._shown, strict=True), self.currency, say)
        return say.paragraphs(say(state, name=name), table)


@tool(backend="catalogue", public=True, local=True)
async def check_stock(ctx: Context, args: StockArgs) -> Stock:
    """Say whether one product, by name or SKU, is in stock with the options wanted, and its price."""
    product = the_one(args.product, await candidates_for(ctx, args.product), "product", ctx.say)
    named = [v for v in product.variants if v.sku == args.product and not args.options]
    variants = named or product.variants
    options = _as_listed(args.options, product) or _options_within(args.product, product)
    wanted = [variant for variant in variants if variant.is_as(options, ctx.say)]
    variants = wanted or variants
    return Stock(
        name=product.offer.name,
        in_stock=_any_in_stock(wanted),
        currency=product.offer.currency,
        variants=variants,
        other_variants=[v for v in product.variants if named and v not in named],
        options=options if wanted else [],
        not_made=[] if wanted else options,
    )


def _any_in_stock(variants: Iterable[Variant]) -> bool | None:
    states = {variant.in_stock for variant in variants}
    return True in states or (None if None in states else False)


def _as_listed(options: list[str], product: Product) -> list[str]:
    """In the shop's own letter case, so that size M is not called "m"."""
    listed = {value.casefold(): value for values in product.options.values() for value in values}
    return [listed.get(option.casefold(), option) for option in options]


def _options_within(called: str, product: Product) -> list[str]:
    """The colour of "the blue T-shirt", which is read as a name."""
    if any(variant.sku == called for variant in product.variants):
        return []
    values = [value for values in product.options.values() for value in values]
    return [v for v in values if is_called(v, called) and not is_called(v, product.offer.name)]
