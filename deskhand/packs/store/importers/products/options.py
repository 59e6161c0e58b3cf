"""What differs between a product's variants is an option; the rest describes the product."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from deskhand import Json
from deskhand.packs.store.importers.products.variants import ListedVariant


def separate_options(variants: Sequence[ListedVariant], known: Collection[str]) -> None:
    """Among one product's variants in a file. `known` are the options that it has already."""
    specs = [variant.fields["specs"] for variant in variants]
    names = dict.fromkeys(name for own in specs for name in own)
    options = [n for n in names if n in known or _differs(n, specs)]
    for variant, own in zip(variants, specs, strict=True):
        variant.options = {name: _as_option(own.pop(name)) for name in options if name in own}


def as_listed(
    stored: Mapping[str, Json], listed: Iterable[ListedVariant], unshown: Collection[str]
) -> dict[str, Json]:
    """The stored rows as this file would list them. One with no SKU is known by its options."""
    options: dict[str, set[str]] = defaultdict(set)
    for variant in listed:
        options[variant.product_id].update(variant.options)
    return {
        sku: _with_options(_hiding(row, unshown), options.get(row["product_id"], ()))
        for sku, row in stored.items()
    }


def with_other_columns(row: Json, before: Json, names: Collection[str]) -> Json:
    """`names` are the file's columns. The stored values of any other stay."""
    return row | {part: _without(before[part], names) | row[part] for part in ("specs", "options")}


def separate_across_files(
    rows: Sequence[Json], left_out: Iterable[Json], names: Collection[str]
) -> tuple[list[Json], list[Json]]:
    """The file's rows and their stored siblings, as one file with them all would have left them.

    Only the file's columns, `names`, are compared: it says nothing of the others.
    """
    products = {row["product_id"] for row in rows}
    siblings = [row for row in left_out if row["product_id"] in products]
    families: dict[str, list[Json]] = {row["product_id"]: [] for row in siblings}
    for row in (*rows, *siblings):
        if row["product_id"] in families:
            families[row["product_id"]].append(row)
    options = {product: _options_among(family, names) for product, family in families.items()}
    return (
        [_with_options(row, options.get(row["product_id"], ())) for row in rows],
        [_with_options(row, options[row["product_id"]]) for row in siblings],
    )


def _options_among(rows: Sequence[Json], names: Iterable[str]) -> list[str]:
    specs = [row["specs"] for row in rows]
    return [n for n in names if _differs(n, specs) or any(n in row["options"] for row in rows)]


def _differs(name: str, specs: Iterable[Json]) -> bool:
    return len({str(own.get(name)) for own in specs}) > 1


def _with_options(row: Json, names: Collection[str]) -> Json:
    moved = {name: _as_option(row["specs"][name]) for name in names if name in row["specs"]}
    if not moved:
        return row
    return row | {"specs": _without(row["specs"], moved), "options": moved | row["options"]}


def _hiding(row: Json, names: Collection[str]) -> Json:
    if not any(name in row["specs"] or name in row["options"] for name in names):
        return row
    return row | {column: _without(row[column], names) for column in ("specs", "options")}


def _without(values: Json, names: Collection[str]) -> Json:
    return {name: value for name, value in values.items() if name not in names}


def _as_option(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
