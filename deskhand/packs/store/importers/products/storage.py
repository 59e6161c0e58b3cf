"""Storing listed variants, each under a SKU that it will have again at the next import."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from itertools import count

from deskhand import Json, Queryable
from deskhand.packs.store.importers.products.options import (
    as_listed,
    separate_across_files,
    with_other_columns,
)
from deskhand.packs.store.importers.products.variants import ListedVariant, OtherColumns
from deskhand.sdk.importing import Job
from deskhand.sdk.text import digest

_BATCH = 2000
_DEFAULTS: Json = {
    "name_zh": None,
    "aliases": [],
    "category": "",
    "description": None,
    "rating": None,
    "warranty_months": None,
    "specs": {},
    "options": {},
    "private": None,
    "listed_stock": None,
    "is_stock_unknown": True,
    "published": True,
    "position": None,
}
_COLUMNS = ["listed_sku", "product_id", "name", "price", "currency", *_DEFAULTS]
# A count that the file has not changed must not give back what exchanges here have taken.
_UPSERT = f"""
    INSERT INTO store.products AS old (sku, stock, {", ".join(_COLUMNS)})
    SELECT sku, listed_stock, {", ".join(_COLUMNS)}
    FROM jsonb_populate_recordset(NULL::store.products, $1)
    ON CONFLICT (sku) DO UPDATE SET
        {", ".join(f"{column} = excluded.{column}" for column in _COLUMNS)},
        stock = CASE WHEN old.listed_sku IS NOT NULL
                      AND old.listed_stock IS NOT DISTINCT FROM excluded.listed_stock
                     THEN old.stock ELSE excluded.stock END
"""


async def store_variants(
    db: Queryable,
    job: Job,
    listed: Sequence[ListedVariant],
    others: OtherColumns,
    *,
    is_whole: bool,
) -> int:
    """With `is_whole`, the file has every variant of its products, and others are withdrawn."""
    rows = await db.fetch(
        f"""
        SELECT sku, {", ".join(_COLUMNS)} FROM store.products
        ORDER BY position, length(sku), sku  -- variants that look alike are matched in order
        """
    )
    stored = {row["sku"]: dict(row) for row in rows}
    known = stored if is_whole else as_listed(stored, listed, others.unshown)
    by_sku = _by_sku(listed, known)
    new = [_row(sku, variant, known.get(sku, _DEFAULTS)) for sku, variant in by_sku.items()]
    if not is_whole:
        new = [with_other_columns(row, known.get(row["sku"], row), others.shown) for row in new]
    _number(new, stored, is_whole)
    gone = {*_gone(by_sku, stored, is_whole), *_gone(by_sku, known, is_whole)}
    new, siblings = separate_across_files(new, _left_out(stored, {*by_sku, *gone}), others.shown)
    # Rows that have not changed are not locked. The rest are, in the order that exchanges use.
    changed = [row for row in (*new, *siblings) if row != stored.get(row["sku"])]
    changed.sort(key=lambda row: row["sku"])
    for start in range(0, len(changed), _BATCH):
        await db.execute(_UPSERT, changed[start : start + _BATCH])
        job.progress(
            f"Processed {min(start + _BATCH, len(changed)):,} of {len(changed):,} variants"
        )
    if gone:
        await db.execute("UPDATE store.products SET published = false WHERE sku = ANY($1)", [*gone])
        job.report.note(
            f"Variants that their products no longer have were withdrawn: {len(gone):,}."
        )
    if renamed := [sku for sku, variant in by_sku.items() if sku != variant.sku]:
        has_none = not (is_whole or any(variant.sku for variant in listed))
        hint = " If a column has your SKUs, name that with --column sku=HEADING."
        job.report.note(
            f"Variants whose SKU is blank or repeated were given one, such as {renamed[0]}: "
            f"{len(renamed):,}.{hint if has_none else ''}"
        )
    if unknown := sum(bool(row["is_stock_unknown"]) for row in new):
        job.report.note(
            f"Variants with no stock given are offered, but not said to be in stock: {unknown:,}. "
            "If a column has it, name that with --column stock=HEADING."
        )
    if hidden := sum(variant.fields.get("published") is False for variant in listed):
        job.report.note(f"Unpublished variants are stored but not offered: {hidden:,}.")
    await db.execute("ANALYZE store.products")
    return len(by_sku)


def _by_sku(
    listed: Sequence[ListedVariant], stored: Mapping[str, Json]
) -> dict[str, ListedVariant]:
    """A variant is the stored one that it matches best, so reordering a file changes nothing."""
    by_sku: dict[str, ListedVariant] = {}

    def match(
        variants: Sequence[ListedVariant], key: Callable[[Json], Hashable]
    ) -> list[ListedVariant]:
        free = defaultdict(list)
        for sku, row in reversed(list(stored.items())):
            if sku not in by_sku:
                free[key(row)].append(sku)
        unmatched = []
        for variant in variants:
            if skus := free.get(key(_row("", variant, _DEFAULTS))):
                by_sku[skus.pop()] = variant
            else:
                unmatched.append(variant)
        return unmatched

    left = match(listed, lambda row: (row["listed_sku"], row["name"], *_place(row)))
    left = match(left, lambda row: (row["listed_sku"], *_place(row)))
    nameless = [v for v in left if not v.sku or by_sku.setdefault(v.sku, v) is not v]
    numbers: dict[str, count[int]] = defaultdict(lambda: count(2))
    for variant in nameless:
        sku = variant.slug
        while sku in by_sku or sku in stored:
            sku = f"{variant.slug}-{next(numbers[variant.slug])}"
        by_sku[sku] = variant
    places = {id(variant): place for place, variant in enumerate(listed)}
    return dict(sorted(by_sku.items(), key=lambda pair: places[id(pair[1])]))


def _number(rows: Sequence[Json], stored: Mapping[str, Json], is_whole: bool) -> None:
    """In the file's order. A file with only some of a product's variants adds its new ones last."""
    listed = {row["sku"] for row in rows}
    left_out = (row for sku, row in stored.items() if sku not in listed and row["published"])
    in_part = set() if is_whole else {row["product_id"] for row in left_out}
    last: dict[str, int] = defaultdict(int)
    for row in stored.values():
        if (product := row["product_id"]) in in_part:
            last[product] = max(last[product], row["position"] or 0)
    for row in rows:
        if (product := row["product_id"]) not in in_part or row["sku"] not in stored:
            row["position"] = last[product] = last[product] + 1


def _left_out(stored: Mapping[str, Json], skus: Collection[str]) -> list[Json]:
    """The other variants of earlier files. An unpublished one with a made SKU may have been replaced."""
    return [
        row
        for sku, row in stored.items()
        if sku not in skus and row["listed_sku"] is not None
        if row["published"] or row["listed_sku"] == sku
    ]


def _place(row: Json) -> tuple[str, str]:
    return row["product_id"], digest(row["options"])


def _row(sku: str, variant: ListedVariant, before: Json) -> Json:
    row = {**before, **variant.fields, "sku": sku, "listed_sku": variant.sku}
    row |= {"product_id": variant.product_id, "name": variant.name}
    if "specs" in variant.fields:
        row["options"] = variant.options
    if "stock" in row:
        row["listed_stock"] = row.pop("stock")
    return row


def _gone(
    by_sku: Mapping[str, ListedVariant], stored: Mapping[str, Json], is_whole: bool
) -> list[str]:
    """Otherwise only those that had a SKU of our making and now have one of their own."""
    products = {variant.product_id for variant in by_sku.values()}
    places = {_place(_row(sku, variant, _DEFAULTS)) for sku, variant in by_sku.items()}
    listed = {(variant.product_id, variant.sku) for variant in by_sku.values()}

    def is_replaced(row: Json) -> bool:
        """Its SKU may have been taken for an option, until its column was named."""
        as_skus = ((row["product_id"], str(value)) for value in row["options"].values())
        return _place(row) in places or not listed.isdisjoint(as_skus)

    return [
        sku
        for sku, row in stored.items()
        if sku not in by_sku and row["published"] and row["product_id"] in products
        if is_whole or (row["listed_sku"] not in (None, sku) and is_replaced(row))
    ]
