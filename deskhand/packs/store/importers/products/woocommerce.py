"""WooCommerce's product export: a row for each product, and one for each of its variations."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from html import unescape

from deskhand import Context, Json
from deskhand.packs.store.importers.cells import name_in, plain_text, slug_of, spec_name
from deskhand.packs.store.importers.products.private import hide_private, is_private, name_hidden
from deskhand.packs.store.importers.products.stock import counted
from deskhand.packs.store.importers.products.variants import ListedVariant, held
from deskhand.sdk.importing import BadRow, Layout, Row, Table, key_of

LAYOUT = Layout(
    name="WooCommerce products",
    columns={
        "id": [],
        "type": ["类型"],
        "sku": [],
        "name": ["名称"],
        "published": ["已发布"],
        "visibility": [
            *("visibility in catalog", "visibility in catalogue", "catalog visibility"),
            *("在列表页可见", "目录可见性", "在目录中的可见性"),
        ],
        "summary": ["short description", "简短描述"],
        "description": ["描述"],
        "in_stock": ["有货"],
        "stock": ["库存"],
        "regular_price": ["常规售价", "常规价格"],
        "sale_price": ["促销价格", "促销价"],
        "sale_starts": ["date sale price starts", "促销开始日期"],
        "sale_ends": ["date sale price ends", "促销截止日期", "促销结束日期"],
        "currency": [],
        "categories": ["分类"],
        "parent": ["父级"],
    },
    required=["type", "name", "regular_price"],
    numbers=["regular_price", "sale_price"],
    dates=["sale_starts", "sale_ends"],
)

_ATTRIBUTE = re.compile(r"(?:attribute|属性)(\d+)(name|名称|values?|值|visible|可见性?)")
_PARTS = {"名称": "name", "values": "value", "值": "value", "可见": "visible", "可见性": "visible"}
_VISIBLE = ("1", "10", "true", "yes", "是")  # as `key_of` writes them, so "10" is 1.0
_MEASURE = re.compile(r"weight|length|width|height|brands|重量|长度|宽度|高度")


@dataclass(frozen=True)
class _Family:
    """Rows by the ways in which a variation may name its parent."""

    parents: Mapping[str, Row]
    now: datetime


async def read(ctx: Context, table: Table) -> list[ListedVariant]:
    parents: dict[str, Row] = {}
    rows = held(table.read(lambda row: row))  # a parent may come after its variations
    for row in rows:
        if _kind(row) == "variable":
            parents |= {
                f"id:{row.text('id').removesuffix('.0')}": row,
                row.text("sku").lstrip("'"): row,
            }
    parents.pop("", None)
    variant_in = partial(_variant, _Family(parents, ctx.now))
    listed = []
    for row in rows:
        try:
            if _kind(row) == "grouped":
                table.job.report.note("Grouped products were left out, and their members kept.")
            elif _kind(row) != "variable":
                listed.append(variant_in(row))
        except BadRow as error:
            table.job.report.problem(row.number, str(error), error.column)
    hide_private(listed, (), table.job.report)
    _name_the_hidden([row for row in rows if _kind(row) != "variation"], listed, table)
    return listed


def _name_the_hidden(
    products: Sequence[Row], listed: Sequence[ListedVariant], table: Table
) -> None:
    report = table.job.report
    name_hidden({name for row in products for name in row.others() if is_private(name)}, report)
    if hidden := [name_in(row, "name") for row in products if _is_hidden(row)]:
        report.note(
            f"Products that the catalogue hides are not offered, such as {', '.join(hidden[:3])}: "
            f"{len(hidden):,}."
        )
    invisible = {
        name
        for row in products
        for name in _attributes(row).keys() - _attributes(row, visible_only=True).keys()
    }
    if invisible := invisible - {name for variant in listed for name in variant.options}:
        report.note(f"Attributes that are not visible are hidden: {', '.join(sorted(invisible))}.")


def _kind(row: Row) -> str:
    kinds = re.findall(r"variable|variation|grouped", row.text("type").lower())
    return kinds[0] if kinds else "simple"


def _variant(family: _Family, row: Row) -> ListedVariant:
    is_variation = _kind(row) == "variation"
    product = family.parents.get(row.id("parent") or "") if is_variation else row
    if product is None:
        raise row.bad("parent", f"{row.text('parent')!r} is not in the file. Export it too.")
    name = row.need("name", _unescaped(name_in(product, "name")))
    currency = row.currency("currency", "regular_price")
    options = _attributes(row) if is_variation else {}
    specs = _attributes(product, visible_only=True) | _measures(product) | _measures(row)
    category = re.split(r"(?<!\\),", product.text("categories"))[0].rpartition(">")[2]
    described = (product.text(one).replace("\\n", "\n") for one in ("summary", "description"))
    fields = {
        "category": _unescaped(category),
        "description": plain_text("\n\n".join(map(_unescaped, described))),
        "specs": {key: value for key, value in specs.items() if key not in options},
        "price": _price(row, currency, family.now),
        "currency": currency,
        **_stock(row, product),
        "published": _is_published(row) and _is_published(product) and not _is_hidden(product),
    }
    product_id = product.id("id") or product.id("sku") or slug_of(name)
    return ListedVariant(row.number, row.id("sku") or "", product_id, name, options, fields)


def _is_published(row: Row) -> bool:
    """1 is published, 0 private and -1 a draft."""
    if re.search(r"\d", row.text("published")):
        return row.integer("published") == 1
    return row.flag("published") is not False


def _is_hidden(product: Row) -> bool:
    """Such a product is sold only to those who were given its link."""
    return product.text("visibility").lower() in ("hidden", "隐藏")


def _price(row: Row, currency: str, now: datetime) -> Decimal:
    sale, starts, ends = (
        row.money("sale_price", currency),
        row.time("sale_starts"),
        row.time("sale_ends"),
    )
    if ends and not (ends.hour or ends.minute):
        ends += timedelta(days=1)  # a bare date includes that day
    if sale is not None and (starts or ends):
        row.table.job.report.note("Some sales have dates. Import again when they begin or end.")
    if sale is not None and (starts or now) <= now <= (ends or now):
        return sale
    return row.need("regular_price", row.money("regular_price", currency))


def _stock(row: Row, product: Row) -> Json:
    availability = row.text("in_stock").lower()
    if availability in ("0", "0.0", "false", "backorder"):
        return counted(None if availability == "backorder" else 0, is_sold_anyway=True)
    stock = (product if row.text("stock").lower() == "parent" else row).integer("stock")
    return counted(stock, is_sold_anyway=availability in ("1", "1.0", "true"))


def _attributes(row: Row, *, visible_only: bool = False) -> dict[str, str]:
    """A variation's own are what the customer chooses between, so they show in any case."""
    attributes: dict[str, dict[str, str]] = defaultdict(dict)
    for heading, text in row.others().items():
        if found := _ATTRIBUTE.fullmatch(key_of(heading)):
            attributes[found[1]][_PARTS.get(found[2], found[2])] = _unescaped(text)
    return {
        spec_name(attribute["name"]): attribute["value"]
        for attribute in attributes.values()
        if "name" in attribute and "value" in attribute
        if not visible_only or key_of(attribute.get("visible", "1")) in _VISIBLE
    }


def _measures(row: Row) -> dict[str, str]:
    others = row.others().items()
    return {spec_name(h): _unescaped(text) for h, text in others if _MEASURE.match(key_of(h))}


def _unescaped(text: str) -> str:
    text = re.sub(r"^'(?=[=+@-])", "", text.strip())
    return unescape(text.replace("\\,", ",").replace("\\n", " "))
