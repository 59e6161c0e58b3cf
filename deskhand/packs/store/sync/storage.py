"""Storing what a platform has said of some products."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from deskhand import Json, Queryable
from deskhand.packs.store.backends.platforms.records import ShopProduct
from deskhand.packs.store.sync.variants import by_sku, rows_of, slug_for
from deskhand.sdk.sync import transaction

# Setting any of these, even to what it was, has each worker build its index of names again.
_NAMING = ("product_id", "name", "category", "published", "options", "listed_sku")
_REST = (
    *("description", "specs", "price", "currency", "position"),
    *("stock", "listed_stock", "is_stock_unknown"),
)
_IDS = ("shop_product_id", "shop_variant_id")
# What only an import says of a variant, which it keeps.
_IMPORTED: Json = {
    "name_zh": None,
    "aliases": [],
    "uses": [],
    "works_with": [],
    "rating": None,
    "warranty_months": None,
    "private": None,
    "specs": {},
}
# Of those, what is true of a whole product. A specification may well differ in a new variant.
_SHARED = ("name_zh", "aliases", "rating", "warranty_months")

_NEWER = """
    INSERT INTO store.shop_products AS old SELECT unnest($1::text[]), $2, $3
    ON CONFLICT (id) DO UPDATE SET platform = $2, read_at = $3 WHERE old.read_at <= $3 RETURNING id
"""
# Four look-ups, so that each uses its index even before a new catalogue has statistics.
_NEARBY = " UNION ALL ".join(
    f"""
    SELECT p.* FROM unnest(${number}::text[]) wanted,
    LATERAL (SELECT * FROM store.products WHERE {column} = wanted OFFSET 0) p
    """
    for number, column in enumerate((*_IDS, "product_id", "sku"), 1)
)
_AWAITED = "SELECT array(SELECT value FROM store.shop_returns, jsonb_each_text(skus))"
_ROWS = "jsonb_populate_recordset(NULL::store.products, $1)"
_REPLACE = f"""
    INSERT INTO store.products SELECT * FROM {_ROWS} ON CONFLICT (sku) DO UPDATE
    SET {", ".join(f"{column} = excluded.{column}" for column in (*_NAMING, *_REST, *_IDS))}
"""
_UPDATE = f"""
    UPDATE store.products old SET {", ".join(f"{column} = new.{column}" for column in _REST)}
    FROM {_ROWS} new WHERE old.sku = new.sku
"""
# The row stays, since old orders name it. Another variant may now take its SKU.
_WITHDRAW = """
    UPDATE store.products SET published = false, shop_product_id = NULL, shop_variant_id = NULL
    WHERE sku = ANY($1)
"""


async def store_products(
    pool: Queryable, platform: str, products: Mapping[str, ShopProduct | None], asked_at: datetime
) -> None:
    """None is a product that has been deleted. One that was asked for again since is left alone."""
    async with transaction(pool) as db:
        await db.execute("SELECT pg_advisory_xact_lock(hashtext('store.products'))")
        read = {row["id"] for row in await db.fetch(_NEWER, list(products), platform, asked_at)}
        rows = {
            row["shop_variant_id"]: row
            for key, product in products.items()
            if product and key in read
            for row in rows_of(product)
        }
        await _store(db, list(rows.values()), read)


async def _store(db: Queryable, rows: Sequence[Json], read: Collection[str]) -> None:
    stored = await _nearby(db, rows, read)
    named = by_sku(rows, stored, read, pinned=set(await db.fetchval(_AWAITED)))
    skus = {row["shop_variant_id"]: sku for sku, row in named.items()}
    own = {row["shop_variant_id"]: row for row in stored.values()}
    moved = [sku for sku, row in stored.items() if skus.get(row["shop_variant_id"], sku) != sku]
    gone = [
        sku
        for sku, row in stored.items()
        if row["shop_product_id"] in read and row["shop_variant_id"] not in skus
    ]
    known = {sku: own.get(row["shop_variant_id"]) or stored.get(sku) for sku, row in named.items()}
    siblings = defaultdict(list)
    for sku, row in named.items():
        if sibling := known[sku]:
            siblings[row["shop_product_id"]].append(sibling)
    inherited = {product: _agreed(variants) for product, variants in siblings.items()}
    options = {(row["shop_product_id"], _spelt(name)) for row in rows for name in row["options"]}
    renamed, restocked = [], []
    for sku, row in named.items():
        before = known[sku] or _IMPORTED | inherited.get(row["shop_product_id"], {})
        # Any variant's option counts, since a product is shown with the specifications of just one.
        specs = {
            name: value
            for name, value in (before["specs"] | row["specs"]).items()
            if (row["shop_product_id"], _spelt(name)) not in options
        }
        new = {**before, **row, "sku": sku, "specs": specs}
        if any(new[column] != before.get(column) for column in ("sku", *_NAMING, *_IDS)):
            renamed.append(new)
        elif new != before:
            restocked.append(new)
    for statement, values in (
        ("DELETE FROM store.products WHERE sku = ANY($1)", moved),
        (_WITHDRAW, gone),
        (_REPLACE, renamed),
        (_UPDATE, restocked),
    ):
        if values:
            await db.execute(statement, values)


def _spelt(name: str) -> str:
    return "colour" if name == "color" else name


def _agreed(variants: Sequence[Json]) -> Json:
    """What a product's known variants all say, and a new one therefore takes."""
    first = variants[0]
    return {key: first[key] for key in _SHARED if all(one[key] == first[key] for one in variants)}


async def _nearby(db: Queryable, rows: Sequence[Json], read: Collection[str]) -> dict[str, Json]:
    """The stored rows that these may be, and those whose SKUs they may want."""
    found = await db.fetch(
        _NEARBY,
        read,
        {row["shop_variant_id"] for row in rows},
        {row["product_id"] for row in rows},
        {sku for row in rows for sku in (row["listed_sku"], slug_for(row))},
    )
    return {row["sku"]: dict(row) for row in found}
