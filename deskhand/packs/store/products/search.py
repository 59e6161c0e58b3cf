"""Searching the catalogue, with every variant's price and stock."""

from collections.abc import Iterable, Sequence
from typing import Self

from pydantic import BaseModel, Field, model_validator

from deskhand import Args, Claim, Context, Markdown, Money, Name, Result, Voice, tool
from deskhand.packs.store.lists import Words, first_of
from deskhand.packs.store.products.budgets import Budget
from deskhand.packs.store.products.catalogue import (
    Product,
    Variant,
    candidates_for,
    products,
    products_of_kind,
)
from deskhand.packs.store.products.indexing import name_index

PAGE = 5

_MOST_VARIANTS = 50  # on a page, shared between its products
_MOST_KINDS = 60


class SearchArgs(Args, frozen=True):
    query: Name | None = Field(default=None, description="A SKU, product id, name or kind of goods")
    options: Words = Field(
        default_factory=list, description="Exact values that a variant must have"
    )
    max_price: Budget = None
    in_stock: bool = Field(default=False, description="True leaves out what is sold out")
    page: int = Field(default=1, ge=1, le=100_000)

    @model_validator(mode="after")
    def _options_are_of_something(self) -> Self:
        if self.options and not self.query:
            raise ValueError("`options` needs a `query`")
        return self

    def admits(self, variant: Variant, say: Voice) -> bool:
        return (
            not (variant.is_sold_out and self.in_stock)
            and (self.max_price is None or variant.price <= self.max_price)
            and variant.is_as(self.options, say)
        )


class Found(BaseModel):
    product_id: str
    name: str
    currency: str
    variant_count: int  # of all that the product has, whatever the filters
    variants_in_stock: int | None  # None if the stock of any is not known
    variants: list[Variant]  # those in stock first, and the cheapest first
    more_variants: int  # that match, and are not listed

    def claims(self) -> list[Claim]:
        facts = self.model_dump(include={"name", "variant_count", "variants_in_stock"})
        return Claim.all(f"product:{self.product_id}", facts)

    def render(self, say: Voice) -> Markdown:
        rows = [
            [one.label(say), Money(one.price, self.currency), one.in_stock] for one in self.variants
        ]
        phrase = "stock.unknown" if self.variants_in_stock is None else "search.product"
        return say.paragraphs(
            say(phrase, name=self.name, n=self.variant_count, m=self.variants_in_stock),
            say.table([say("product.variant"), say("spec.price"), say("spec.in_stock")], rows),
            say("search.more_variants", n=self.more_variants) if self.more_variants else None,
        )


class Search(Result):
    query: str | None
    products: list[Found] = Field(default_factory=list)
    more_products: int = 0  # on later pages
    filtered_out: int = 0  # products that the query finds, and of which no variant fits the filters
    kinds: list[str] = Field(default_factory=list)  # what is sold, where the query finds nothing
    more_kinds: int = 0

    def claims(self) -> Iterable[Claim]:
        for product in self.products:
            yield from product.claims()
        for product in self.products:
            for variant in product.variants:
                yield from variant.claims(product.name, product.currency)

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("product", product.name) for product in self.products]

    def is_miss(self) -> bool:
        return self.query is not None and not (self.products or self.filtered_out)

    def render(self, say: Voice) -> str:
        if self.products:
            return say.paragraphs(
                *(product.render(say) for product in self.products),
                say("search.more_products", n=self.more_products) if self.more_products else None,
            )
        if self.filtered_out:
            return say("search.none_fits", name=self.query)
        kinds = [say.term("category", kind) for kind in self.kinds]
        sold = first_of(kinds, _MOST_KINDS, say, self.more_kinds)
        return say.sentences(
            self.query and say("product.unknown", name=self.query),
            say("search.kinds", kinds=sold) if sold else say("search.nothing"),
        )


@tool(backend="catalogue", public=True, local=True)
async def search_products(ctx: Context, args: SearchArgs) -> Search:
    """List products with every variant's sku, options, price and stock; by an order line's SKU, what
    it can be swapped for. With no query, it lists the kinds of product."""
    named = await _named(ctx, args.query) if args.query else []
    if not named:
        kinds, count = await _kinds(ctx, args)
        return Search(query=args.query, kinds=kinds, more_kinds=count - len(kinds))
    matching = [
        (product, variants)
        for product in named
        if (variants := [one for one in product.variants if args.admits(one, ctx.say)])
    ]
    start = min(args.page - 1, max(0, len(matching) - 1) // PAGE) * PAGE
    page = matching[start : start + PAGE]
    return Search(
        query=args.query,
        products=[_found(*one, most=_MOST_VARIANTS // len(page)) for one in page],
        more_products=len(matching[start + PAGE :]),
        filtered_out=len(named) - len(matching),
    )


async def _named(ctx: Context, query: str) -> list[Product]:
    """A product called just "Hoodie" comes first, and must not hide the other hoodies."""
    called = await candidates_for(ctx, query)
    if not called:
        return await products_of_kind(ctx, query)
    others = set((await name_index(ctx.db)).ids_of_kind(query)) - {
        p.offer.product_id for p in called
    }
    return [*called, *await products(ctx, ids=sorted(others))] if others else called


def _found(product: Product, variants: Sequence[Variant], most: int) -> Found:
    states = [variant.in_stock for variant in product.variants]
    shown = {one.sku for one in sorted(variants, key=lambda v: (v.is_sold_out, v.price))[:most]}
    return Found(
        product_id=product.offer.product_id,
        name=product.offer.name,
        currency=product.offer.currency,
        variant_count=len(product.variants),
        variants_in_stock=None if None in states else states.count(True),
        variants=[one for one in variants if one.sku in shown],
        more_variants=len(variants[most:]),
    )


async def _kinds(ctx: Context, args: SearchArgs) -> tuple[list[str], int]:
    """The largest categories; or products' names, where categories tell nothing apart."""
    rows = await ctx.db.fetch(
        """
        SELECT kind, count(*) OVER () AS kinds FROM (
            SELECT product_id, CASE WHEN category <> '' AND has_categories THEN category ELSE name END AS kind
            FROM store.products, (
                SELECT min(category) <> max(category) AS has_categories FROM store.products WHERE published
            ) shop
            WHERE published AND price <= coalesce($1::numeric, price) AND (coalesce(stock, 1) > 0 OR NOT $2)
        ) sold GROUP BY kind ORDER BY count(DISTINCT product_id) DESC, kind LIMIT $3
        """,
        None if args.query else args.max_price,
        args.in_stock,
        _MOST_KINDS,
    )
    return [row["kind"] for row in rows], rows[0]["kinds"] if rows else 0
