"""Shopify's product export: a row for each variant or further image, joined by handle."""

from dataclasses import dataclass
from functools import partial

from deskhand import Context, Json
from deskhand.packs.store.importers.cells import name_in, plain_text, spec_name
from deskhand.packs.store.importers.products.private import is_private, name_hidden
from deskhand.packs.store.importers.products.stock import counted
from deskhand.packs.store.importers.products.variants import ListedVariant, held
from deskhand.sdk.importing import Layout, Row, Table
from deskhand.sdk.text import normalise

_OPTIONS = ("option1", "option2", "option3")

LAYOUT = Layout(
    name="Shopify products",
    columns={
        "handle": ["url handle"],
        "title": [],
        "description": ["body html"],
        "vendor": [],
        "type": ["custom product type"],
        "category": ["product category"],
        "published": ["published on online store"],
        "status": [],
        "sku": ["variant sku"],
        "price": ["variant price"],
        "currency": [],
        "tracker": ["variant inventory tracker", "inventory tracker"],
        "stock": ["variant inventory qty", "inventory quantity"],
        "when_sold_out": ["variant inventory policy", "continue selling when out of stock"],
        **{f"{option}_{part}": [] for option in _OPTIONS for part in ("name", "value")},
    },
    required=["handle", "title", "price"],
    numbers=["price"],
)


@dataclass(frozen=True)
class _Product:
    """What only a product's first row says."""

    name: str
    option_names: list[str]
    fields: Json


async def read(ctx: Context, table: Table) -> list[ListedVariant]:
    name_hidden(filter(is_private, table.other_places), table.job.report)
    return held(table.read(partial(_parse, {})))


def _parse(products: dict[str, _Product], row: Row) -> ListedVariant | None:
    handle = normalise(row.need("handle", row.id("handle"))).lower()
    if row.text("title") and handle not in products:
        products[handle] = _product(row)
    if not any(map(row.text, ("price", "sku", "option1_value"))):
        return None  # only an image
    if handle not in products:
        raise row.bad("title", f"no row above gives {handle!r} a title. Put its first row first.")
    product, currency = products[handle], row.currency("currency", "price")
    values = (name_in(row, f"{option}_value") for option in _OPTIONS)
    options = {
        name: value
        for name, value in zip(product.option_names, values, strict=True)
        if value not in ("", "Default Title", product.name)
    }
    fields = {"price": row.need("price", row.money("price", currency)), "currency": currency}
    if "stock" in row.table.header.places:
        fields |= _stock(row)
    return ListedVariant(
        row.number, row.id("sku") or "", handle, product.name, options, product.fields | fields
    )


def _product(row: Row) -> _Product:
    is_active = row.text("status").lower() in ("", "active")
    fields = {
        "category": name_in(row, "type") or row.text("category").rpartition(">")[2].strip(),
        "description": plain_text(row.text("description")),
        "specs": {"brand": name_in(row, "vendor")} if row.text("vendor") else {},
        "published": is_active and row.flag("published") is not False,
    }
    names = [spec_name(row.text(f"{option}_name") or option) for option in _OPTIONS]
    return _Product(name_in(row, "title"), names, fields)


def _stock(row: Row) -> Json:
    """It is not tracked where Shopify would sell it whatever the count."""
    is_untracked = "tracker" in row.table.header.places and not row.text("tracker")
    if is_untracked or row.text("when_sold_out").lower() in ("continue", "true"):
        return counted(None, is_sold_anyway=True)
    return counted(row.integer("stock"))
