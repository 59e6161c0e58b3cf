"""Reading the catalogue. Names are cached; prices and stock never are."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import Any
from uuid import UUID

from pydantic import BaseModel

from deskhand.core.evidence import Claim
from deskhand.core.money import Money, exact
from deskhand.core.questions import Option
from deskhand.core.routing.mentions import normalise
from deskhand.core.tools import NotFound, Unclear
from deskhand.core.voice import Markdown, Voice
from deskhand.db.connection import Queryable
from deskhand.pack import Context
from deskhand.packs.store.lexicon import lexicon
from deskhand.packs.store.names import Named, NameIndex

MAX_CHOICES = 6

_indexes: dict[UUID, NameIndex] = {}


class Variant(BaseModel):
    sku: str
    options: dict[str, Any]
    price: Decimal
    stock: int | None

    @property
    def in_stock(self) -> bool:
        return self.stock is None or self.stock > 0

    def label(self, say: Voice) -> Markdown:
        values = [say.term("value", value) for _, value in sorted(self.options.items())]
        return Markdown(" / ".join(values)) if values else say.spell(self.sku)


class Offer(BaseModel):
    """A product as results show it: its cheapest variant that is in stock."""

    product_id: str
    sku: str
    name: str
    category: str
    price: Decimal
    currency: str
    in_stock: bool
    rating: Decimal | None
    specs: dict[str, Any]

    @property
    def cost(self) -> Money:
        return Money(self.price, self.currency)

    def spec(self, name: str) -> Any:
        return self.price if name == "price" else self.specs.get(name)

    def spell(self, name: str, say: Voice) -> Markdown:
        value = self.cost if name == "price" else self.specs.get(name)
        if isinstance(value, str):
            return say.term("value", value)
        has_unit = value is not None and f"unit.{name}" in say.phrases
        return say(f"unit.{name}", n=value) if has_unit else say.spell(value)

    def point(self, name: str, say: Voice) -> Markdown:
        """One specification as a selling point."""
        label = Markdown(
            re.sub(r"^[A-Z](?=[a-z]{2})", lambda c: c[0].lower(), say.term("spec", name))
        )
        if self.spec(name) is True:
            return label
        return say("product.point", spec=label, value=self.spell(name, say))

    def claims(self) -> list[Claim]:
        facts = {"price": self.cost, "in_stock": self.in_stock, "rating": self.rating}
        return Claim.all(f"sku:{self.sku}", {**self.specs, **facts})


@dataclass(frozen=True)
class Product:
    offer: Offer
    variants: list[Variant]
    uses: list[str]
    platform: str | None
    works_with: list[str]

    def suits(self, hub: "Product | None") -> bool:
        """With a hub that is not known, only what works with any platform suits."""
        if hub is None:
            return not self.works_with
        pairs = ((self, hub), (hub, self))
        return all(not a.works_with or b.platform in (None, *a.works_with) for a, b in pairs)


async def name_index(db: Queryable) -> NameIndex:
    version = await db.fetchval("SELECT version FROM store.names_version")
    if (index := _indexes.get(version)) is None:
        rows = await db.fetch(
            """
            SELECT DISTINCT product_id, category, array_remove(ARRAY[name, name_zh] || aliases, NULL)
            FROM store.products WHERE published
            """
        )
        index = await asyncio.to_thread(NameIndex, [Named(*row) for row in rows])
        _indexes.clear()
        _indexes[version] = index
    return index


async def products(
    ctx: Context, *, ids: Sequence[str] = (), categories: Sequence[str] = ()
) -> list[Product]:
    rows = await ctx.db.fetch(
        """
        SELECT * FROM store.products
        WHERE published AND (product_id = ANY($1) OR category = ANY($2))
        ORDER BY product_id, coalesce(stock, 1) <= 0, price, sku
        """,
        ids,
        categories,
    )
    return [_product(list(own), ctx) for _, own in groupby(rows, lambda row: row["product_id"])]


def _product(rows: Sequence[Any], ctx: Context) -> Product:
    first = rows[0]
    variants = [Variant(**{**row, "price": exact(row["price"], row["currency"])}) for row in rows]
    shown = {
        "name": (ctx.language == "zh" and first["name_zh"]) or first["name"],
        "price": variants[0].price,
        "in_stock": variants[0].in_stock,
    }
    offer = Offer(**{**first, **shown})
    return Product(offer, variants, first["uses"], first["platform"], first["works_with"])


async def candidates_for(ctx: Context, name: str) -> list[Product]:
    """The products that a name, a SKU or a product's id may mean."""
    by_id = await ctx.db.fetchval(
        "SELECT product_id FROM store.products WHERE sku = $1 OR product_id = $1 LIMIT 1", name
    )
    return await products(ctx, ids=[by_id] if by_id else (await name_index(ctx.db)).resolve(name))


def the_one(name: str, candidates: Sequence[Product], about: str, say: Voice) -> Product:
    """`about` is the argument that holds the name."""
    if not candidates:
        raise NotFound("product.unknown", name=name)
    if len(candidates) > 1:
        choices = [product.offer.name for product in candidates[:MAX_CHOICES]]
        options = (Option(label=say.spell(choice), value=choice) for choice in choices)
        raise Unclear("product.which", name=name).among(about, options)
    return candidates[0]


async def category_named(ctx: Context, words: str) -> str | None:
    """The catalogue's own name for a category that the words name."""
    known = {category.casefold(): category for category in (await name_index(ctx.db)).categories}
    meant = [words.casefold(), *(name for name, _ in lexicon().categories_in(normalise(words)))]
    return next((known[name] for name in meant if name in known), None)
