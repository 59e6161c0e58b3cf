"""Reading the catalogue. Names are cached; prices and stock never are."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby
from typing import Any

from pydantic import BaseModel

from deskhand import Claim, Context, Markdown, Money, NotFound, Option, Unclear, Voice
from deskhand.packs.store.products.indexing import index_at, name_index
from deskhand.packs.store.products.lexicon import lexicon
from deskhand.packs.store.products.names import key_of
from deskhand.sdk.money import exact
from deskhand.sdk.text import headline, normalise

MAX_CHOICES = 6

_VARIANTS = """
    SELECT *, CASE WHEN is_stock_unknown THEN NULL ELSE coalesce(stock, 1) > 0 END AS in_stock
    FROM store.products WHERE published AND ({})
    ORDER BY product_id, coalesce(stock, 1) <= 0, price, sku
"""
_BY_ID = _VARIANTS.format("product_id = ANY(ARRAY(SELECT unnest($1::text[])))")  # planned only once
_BY_ID_OR_CATEGORY = _VARIANTS.format("product_id = ANY($1) OR category = ANY($2)")


def spell_option(name: str, value: Any, say: Voice) -> Markdown:
    """A yes, a no or a bare number means nothing without its name."""
    spelt, plain = say.term("value", value), str(value).casefold()
    if plain.isdecimal() or plain in ("yes", "no", "none", "true", "false", "是", "否", "有", "无"):
        return say("reply.field", name=say.term("spec", name), value=spelt)
    return spelt


def spell_options(options: Mapping[str, Any], say: Voice, joint: str) -> Markdown:
    return say.joined(joint, (spell_option(*option, say) for option in sorted(options.items())))


def name_in(row: Mapping[str, Any], say: Voice) -> str:
    """A product's name, which keeps its translation for readers of the other language."""
    names: dict[str, str] = {"en": row["name"], "zh": row["name_zh"] or row["name"]}
    return say.pick(names)


def spellings(options: Mapping[str, Any] | None, say: Voice) -> set[str]:
    """All that these options may be called: "black", "colour: black", and as a label shows them."""
    return {
        _option_key(spelling)
        for name, value in (options or {}).items()
        for spelling in (value, f"{name}: {value}", headline(spell_option(name, value, say)))
    }


def options_wanted(words: Iterable[str], variants: Iterable["Variant"], say: Voice) -> set[str]:
    """The options that are asked for, one by one or in a label such as "black / 4K"."""
    known = {spelling for variant in variants for spelling in spellings(variant.options, say)}
    choices: set[str] = set()
    for choice in words:
        parts = [choice] if _option_key(choice) in known else re.split(r" / |, ", normalise(choice))
        choices.update(map(_option_key, parts))
    return choices


def _option_key(spelling: object) -> str:
    return re.sub(r" ?: ?", ": ", lexicon().option(spelling)).replace("_", " ")


class Variant(BaseModel):
    sku: str
    options: dict[str, Any]
    price: Decimal
    stock: int | None
    in_stock: bool | None  # None if the shop has not said; it is still offered

    @property
    def is_sold_out(self) -> bool:
        return self.in_stock is False

    def is_as(self, choices: Iterable[str], say: Voice) -> bool:
        return options_wanted(choices, [self], say) <= spellings(self.options, say)

    def label(self, say: Voice) -> Markdown:
        return spell_options(self.options, say, " / ") if self.options else say.spell(self.sku)

    def claims(self, name: str, currency: str) -> list[Claim]:
        facts = {
            "name": name,
            "options": self.options or None,
            "price": Money(self.price, currency),
            "in_stock": self.in_stock,
        }
        return Claim.all(f"sku:{self.sku}", facts)


def variants_table(labelled: Iterable[tuple[str, Variant]], currency: str, say: Voice) -> Markdown:
    rows = [[label, Money(one.price, currency), one.in_stock] for label, one in labelled]
    return say.table([say("product.variant"), say("spec.price"), say("spec.in_stock")], rows)


class Offer(BaseModel):
    """A product as results show it: its cheapest variant that is not sold out."""

    product_id: str
    sku: str
    name: str
    category: str
    price: Decimal
    currency: str
    in_stock: bool | None
    rating: Decimal | None
    specs: dict[str, Any]
    highest_price: Decimal | None = None  # if some of its variants cost more

    @property
    def is_sold_out(self) -> bool:
        return self.in_stock is False

    @property
    def cost(self) -> Money:
        return Money(self.price, self.currency)

    def spec(self, name: str) -> Any:
        return self.price if name == "price" else self.specs.get(name)

    def spell(self, name: str, say: Voice) -> Markdown:
        if name == "price" and self.highest_price:
            return say("product.at_least", price=self.cost)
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
        if self.highest_price:
            facts["highest_price"] = Money(self.highest_price, self.currency)
        return Claim.all(f"sku:{self.sku}", {**self.specs, "name": self.name, **facts})


@dataclass(frozen=True)
class Product:
    offer: Offer
    variants: list[Variant]
    rows: Sequence[Mapping[str, Any]]  # the variants as they are stored, the offer's first
    uses: list[str]
    platform: str | None
    works_with: list[str]
    description: str | None = None

    @property
    def options(self) -> dict[str, list[str]]:
        """The values that each option takes."""
        values: dict[str, dict[str, None]] = {}
        for variant in self.variants:
            for name, value in variant.options.items():
                values.setdefault(name, {})[str(value)] = None
        return {name: list(own) for name, own in sorted(values.items())}

    @property
    def shared_specs(self) -> dict[str, Any]:
        """Those that no variant contradicts. Silence does not: exports may fill only a first row."""
        specs: dict[str, Any] = {}
        contradicted = set(self.options)
        for row in self.rows:
            for name, value in row["specs"].items():
                if str(specs.setdefault(name, value)).casefold() != str(value).casefold():
                    contradicted.add(name)
        return {name: value for name, value in specs.items() if name not in contradicted}

    def only(self, sku: str, ctx: Context) -> "Product | None":
        """The product as if that were its one variant."""
        rows = [row for row in self.rows if row["sku"] == sku]
        return _product(rows, ctx) if rows else None

    def suits(self, hub: "Product | None") -> bool:
        """With a hub that is not known, only what works with any platform suits."""
        if hub is None:
            return not self.works_with
        pairs = ((self, hub), (hub, self))
        return all(not a.works_with or b.platform in (None, *a.works_with) for a, b in pairs)


async def products(
    ctx: Context, *, ids: Sequence[str] = (), categories: Sequence[str] = ()
) -> list[Product]:
    if categories:
        rows = await ctx.db.fetch(_BY_ID_OR_CATEGORY, ids, categories)
    else:
        rows = await ctx.db.fetch(_BY_ID, ids) if ids else []
    return [_product(list(own), ctx) for _, own in groupby(rows, lambda row: row["product_id"])]


def _product(rows: Sequence[Any], ctx: Context) -> Product:
    first = rows[0]
    listed = sorted(rows, key=lambda row: row["position"] or 0)
    variants = [Variant(**{**row, "price": exact(row["price"], row["currency"])}) for row in listed]
    shown = {"name": name_in(first, ctx.say), "price": exact(first["price"], first["currency"])}
    dearer = [v.price for v in variants if v.price > first["price"] and not v.is_sold_out]
    offer = Offer(**{**first, **shown}, highest_price=max(dearer, default=None))
    traits = (first[name] for name in ("uses", "platform", "works_with", "description"))
    return Product(offer, variants, rows, *traits)


async def candidates_for(ctx: Context, name: str) -> list[Product]:
    """The products that a name, a SKU or a product's id may mean."""
    [(by_id, version)] = await ctx.db.fetch(
        """
        SELECT (SELECT product_id FROM store.products WHERE sku = $1 OR product_id = $1 LIMIT 1),
               (SELECT version FROM store.names_version)
        """,
        name,
    )
    if by_id:
        return await products(ctx, ids=[by_id])
    index = await index_at(ctx.db, version)
    ids = index.resolve(name)
    if not ids and (sku := index.sku_for(name)) and sku != name:  # it differs only in case
        return await candidates_for(ctx, sku)
    return await products(ctx, ids=ids)


def the_one(name: str, candidates: Sequence[Product], about: str, say: Voice) -> Product:
    """`about` is the argument that holds the name."""
    if not candidates:
        raise NotFound("product.unknown", name=name)
    choices = list(dict.fromkeys(product.offer.name for product in candidates))
    if len({key_of(choice) for choice in choices}) > 1:
        options = (Option(label=say.spell(one), value=one) for one in choices[:MAX_CHOICES])
        phrase = "product.which_of_many" if choices[MAX_CHOICES:] else "product.which"
        raise Unclear(phrase, name=name, n=len(choices)).among(about, options)
    return _as_one(candidates)


def _as_one(namesakes: Sequence[Product]) -> Product:
    """Shops list each colour as a product with the same name, which no question could tell apart."""
    best = min(namesakes, key=lambda product: (product.offer.is_sold_out, product.offer.price))
    alike = [product for product in namesakes if product.offer.currency == best.offer.currency]
    has_brands = len({product.offer.specs.get("brand") for product in alike}) > 1
    variants = [
        variant.model_copy(update={"options": {**variant.options, "brand": brand}})
        if has_brands and (brand := product.offer.specs.get("brand"))
        else variant
        for product in alike
        for variant in product.variants
    ]
    rows = [*best.rows, *(row for product in alike if product is not best for row in product.rows)]
    return replace(best, variants=variants, rows=rows)


async def products_of_kind(ctx: Context, words: str) -> list[Product]:
    """Those of a category, and those whose names or categories say that they are such."""
    category, ids = await category_named(ctx, words), (await name_index(ctx.db)).ids_of_kind(words)
    return await products(ctx, ids=ids, categories=[category] if category else [])


async def category_named(ctx: Context, words: str) -> str | None:
    """The catalogue's own name for a category that the words name."""
    known = {category.casefold(): category for category in (await name_index(ctx.db)).categories}
    meant = [words.casefold(), *(name for name, _ in lexicon().categories_in(normalise(words)))]
    return next((known[name] for name in meant if name in known), None)
