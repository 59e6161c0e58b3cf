"""Our own format for products: a row a variant, with any other column a specification, or private."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from deskhand import Context
from deskhand.packs.store.importers.cells import name_in, plain_text, slug_of, spec_name
from deskhand.packs.store.importers.headings import CURRENCY, ORDER_ID, PRODUCT_NAME, SKU
from deskhand.packs.store.importers.products import stock
from deskhand.packs.store.importers.products.options import separate_options
from deskhand.packs.store.importers.products.private import hide_private
from deskhand.packs.store.importers.products.variants import ListedVariant, OtherColumns, held
from deskhand.packs.store.products.lexicon import lexicon
from deskhand.sdk.importing import Layout, Row, Table, decimal_mark, numbers_in

LAYOUT = Layout(
    name="Deskhand products",
    columns={
        "sku": SKU,
        "product_id": ["product id", "spu", "商品id", "产品id", "商品编号", "产品编号", "款号"],
        "name": PRODUCT_NAME,
        "category": ["category", "product category", "分类", "类别", "类目", "品类", "商品分类"],
        "price": ["price", "unit price", "价格", "售价", "单价", "销售价", "商品价格"],
        "currency": CURRENCY,
        "stock": stock.HEADINGS,
        "published": ["published", "上架", "是否上架", "已上架"],
        "description": ["description", "描述", "商品描述", "简介"],
        "rating": ["rating", "评分"],
        "warranty_months": ["warranty months", "保修月数"],
        "name_zh": ["name zh", "中文名", "中文名称"],
        "aliases": ["aliases", "别名"],
        "order_id": ORDER_ID,  # only to notice a file of orders
    },
    required=["name", "price"],
    numbers=["price", "stock", "rating"],
)

_TRUTHS = {"true": True, "yes": True, "是": True, "false": False, "no": False, "否": False}
_PLAIN_NUMBER = re.compile(
    r"(?:0|[1-9]\d{0,8}|[1-9]\d{0,2}(?:[.,'\xa0\u202f]\d{3}){1,2})(?:[.,]\d{1,6})?", re.ASCII
)
_LONGEST_SPEC = 500


def _warranty_months(row: Row) -> int | None:
    months = row.integer("warranty_months")
    if months is not None and not 0 <= months <= 1200:
        raise row.bad("warranty_months", f"{months} is not between 0 and 1200.")
    return months


_OPTIONAL: dict[str, Callable[[Row], Any]] = {
    "category": lambda row: name_in(row, "category"),
    "published": lambda row: row.flag("published") is not False,
    "description": lambda row: plain_text(row.text("description")),
    "rating": lambda row: row.decimal("rating"),
    "warranty_months": _warranty_months,
    "name_zh": lambda row: name_in(row, "name_zh") or None,
    "aliases": lambda row: re.findall(r"[^,;|，、\s][^,;|，、]*", name_in(row, "aliases")),
}


async def read(ctx: Context, table: Table) -> list[ListedVariant]:
    listed = _without_repeats(held(table.read(_parse)), table)
    if table.other_places:
        further = stock.further_stock_columns(listed, table)
        hide_private(listed, table.other_places, table.job.report, also=further)
        _name_shown(listed, table)
    stored = await ctx.db.fetch(
        "SELECT listed_sku, product_id, options FROM store.products WHERE listed_sku IS NOT NULL"
    )
    # A file with only some rows or columns must not regroup what an earlier one grouped.
    product_of = {row["listed_sku"]: row["product_id"] for row in stored if row["listed_sku"]}
    known_options, products = defaultdict(set), defaultdict(list)
    for row in stored:
        known_options[row["product_id"]].update(row["options"])
    for variant in listed:
        variant.product_id = variant.product_id or product_of.get(variant.sku, "")
        variant.product_id = variant.product_id or slug_of(variant.name)
        products[variant.product_id].append(variant)
    for product_id, variants in products.items():
        if "specs" in variants[0].fields:
            separate_options(variants, known_options[product_id])
    return listed


def other_columns(listed: Sequence[ListedVariant], table: Table) -> OtherColumns:
    private = {name for variant in listed for name in variant.fields.get("private", ())}
    shown = set(map(spec_name, table.other_places)) - private
    named = map(spec_name, [*table.job.ignored, *table.job.columns.values()])
    return OtherColumns(shown, unshown={*private, *named} - shown)


def _name_shown(listed: Sequence[ListedVariant], table: Table) -> None:
    """No list of headings knows every column that is only for the shop, so its owner must look."""
    names = {name for variant in listed for name in variant.fields.get("specs", ())}
    if shown := ", ".join(h for h in table.other_places if spec_name(h) in names):
        table.job.report.note(
            f"Customers see these as options or specifications: {shown}. "
            "Leave one out with --ignore HEADING."
        )


def _parse(row: Row) -> ListedVariant:
    name = row.need("name", name_in(row, "name"))
    currency = row.currency("currency", "price")
    fields = {key: read(row) for key, read in _OPTIONAL.items() if key in row.table.header.places}
    fields |= {"price": row.need("price", row.money("price", currency)), "currency": currency}
    if "stock" in row.table.header.places:
        fields |= stock.stock_in(row)
    others = {spec_name(heading): text for heading, text in row.others().items()}
    if row.table.other_places:
        fields["specs"] = {key: _value_of(key, text, row) for key, text in others.items()}
    sku, product_id = row.id("sku") or "", row.id("product_id") or ""
    return ListedVariant(row.number, sku, product_id, name, {}, fields)


def _value_of(spec: str, text: str, row: Row) -> Any:
    """A number or a truth where it surely is one. "007" and "1.10" would lose something."""
    if text.casefold() in _TRUTHS:
        return _TRUTHS[text.casefold()]
    if not _PLAIN_NUMBER.fullmatch(text):
        return text[:_LONGEST_SPEC]
    mark = decimal_mark(text, row)
    number = numbers_in(text).get(mark)
    if number is None or (re.search(rf"\{mark}\d*0$", text) and spec not in lexicon().specs):
        return text if number is None else str(number)
    return int(number) if number == Decimal(int(number)) else float(number)


def _without_repeats(listed: Sequence[ListedVariant], table: Table) -> list[ListedVariant]:
    first: dict[str, ListedVariant] = {}
    for variant in listed:
        whole = repr((variant.sku, variant.product_id, variant.name, variant.fields))
        if (earlier := first.setdefault(whole, variant)) is not variant:
            table.job.report.problem(variant.row, f"it repeats row {earlier.row}. Delete it.")
    return list(first.values())
