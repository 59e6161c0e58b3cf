"""A platform's variants as rows of the catalogue, each under a SKU of its own."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from deskhand import Json
from deskhand.packs.store.backends.platforms.records import ShopProduct
from deskhand.packs.store.importers.cells import on_one_line, plain_text, slug_of, spec_name
from deskhand.sdk.text import clean, digest, normalise

_MOST_STOCK = 10**9


def rows_of(product: ShopProduct) -> Iterator[Json]:
    """As the platform's export would give them, so that an imported variant is recognised."""
    name, brand = on_one_line(product.name) or product.handle, on_one_line(product.brand)
    shared = {
        "shop_product_id": product.id,
        "product_id": normalise(clean(product.handle)).lower() or product.id,
        "name": name,
        "category": on_one_line(product.category),
        "description": plain_text(clean(product.description_html)),
        "specs": {"brand": brand} if brand else {},
        "currency": product.currency,
    }
    for position, variant in enumerate(product.variants, 1):
        stock = variant.stock and min(max(variant.stock, 0), _MOST_STOCK)
        options = {spec_name(clean(k)): on_one_line(v) for k, v in variant.options.items()}
        yield shared | {
            "shop_variant_id": variant.id,
            "listed_sku": on_one_line(variant.sku),
            "options": options,
            "position": position,
            "price": max(variant.price, 0),
            "stock": stock,
            "listed_stock": stock,
            "is_stock_unknown": None,
            "published": product.is_published and variant.price >= 0,
        }


def slug_for(row: Json) -> str:
    return slug_of(" ".join([row["name"], *row["options"].values()]))


def by_sku(
    rows: Sequence[Json], stored: Mapping[str, Json], read: Collection[str], pinned: Collection[str]
) -> dict[str, Json]:
    """`read` are the products whose variants these are. A SKU that is `pinned` must not change.

    A variant has the shop's SKU if no other has it, and otherwise keeps the one that it was given.
    """
    own = {row["shop_variant_id"]: sku for sku, row in stored.items()}
    imported = {_place(row): sku for sku, row in stored.items() if not row["shop_variant_id"]}
    here = {row["shop_variant_id"] for row in rows}
    taken = {
        sku
        for sku, row in stored.items()
        if row["shop_variant_id"] and row["shop_variant_id"] not in here
        if row["shop_product_id"] not in read
    }

    def kept(row: Json) -> str | None:
        return own.get(row["shop_variant_id"])

    def settled(row: Json) -> str | None:
        sku = kept(row)
        return sku if sku in pinned or row["listed_sku"] in ("", sku) else None

    choices: list[Callable[[Json], str | None]] = [
        settled,
        lambda row: None if kept(row) else imported.get(_place(row)),
        lambda row: row["listed_sku"],
        kept,
        lambda row: None if slug_for(row) in stored else slug_for(row),
        lambda row: f"{slug_for(row)}-{digest(row['shop_variant_id'])[:8]}",
    ]
    named: dict[str, Json] = {}
    for choose in choices:
        nameless = []
        for row in rows:
            sku = choose(row)
            if not sku or sku in taken or named.setdefault(sku, row) is not row:
                nameless.append(row)
        rows = nameless
    return named


def _place(row: Json) -> tuple[str, str, frozenset[tuple[str, str]]]:
    options = frozenset((name, str(value)) for name, value in row["options"].items())
    return row["product_id"], row["listed_sku"], options
