"""A product file's stock. Left unread, it would have sold-out goods offered, and shown as an option."""

import re
from collections.abc import Sequence

from deskhand import InvalidInput, Json
from deskhand.packs.store.importers.cells import spec_name
from deskhand.packs.store.importers.products.variants import ListedVariant
from deskhand.sdk.importing import Row, Table, is_blank, key_of

HEADINGS = [
    *("stock", "inventory", "库存", "库存数量", "库存量"),
    *("stock quantity", "stock qty", "stock level", "stock count", "stock on hand"),
    *("inventory quantity", "inventory qty", "inventory level", "inventory count"),
    *("quantity in stock", "qty in stock", "units in stock", "quantity on hand", "qty on hand"),
    *("on hand", "quantity available", "qty available", "available quantity", "available qty"),
    *("available stock", "current stock", "可用库存", "可售库存", "当前库存", "商品库存"),
    *("quantity", "数量", "qty"),  # after those, since it could be a pack's size
    *("in stock", "stock status", "是否有货", "库存状态"),  # last, since a count says more
]
# By `key_of`. Goods that are there in no stated number are not tracked.
_WORDS = {
    **dict.fromkeys(["yes", "y", "true", "instock", "available", "unlimited", "是", "有", "有货"]),
    **dict.fromkeys(["no", "n", "false", "outofstock", "soldout", "unavailable"], 0),
    **dict.fromkeys(["否", "无货", "缺货", "售罄"], 0),
}
# Of a name as `spec_name` writes it.
_ABOUT_STOCK = re.compile(
    r"(^|_)((in)?stock|inventory|on_?hand|warehouse|availability|sold_out|reorder)(_|$)"
    r"|^(可售|可用|剩余|在库)(数量?|量|件数)?$|库存|庫存|存货|现货|有货"
)
# These have other uses, as in "Shelf life" and "Left handed", so the heading's other words matter.
_ON_SALE = {"available", "avail", "sellable", "saleable", "remaining", "soh", "ats"}
_COUNTS = {*_ON_SALE, "left", "qty", "quantity", "units", "onshelf"}
_FILLERS = {
    *("now", "today", "current", "currently", "total", "free", "to", "for", "sell", "sale", "ship"),
    *("order", "in", "on", "at", "the", "store", "shop", "online", "shelf", "hand"),
    *("no", "number", "of", "count", "items", "pieces", "pcs"),
}


def stock_in(row: Row) -> Json:
    word = key_of(row.text("stock"))
    if word in _WORDS:
        return counted(_WORDS[word], is_sold_anyway=True)
    return counted(row.integer("stock"))


def counted(count: int | None, *, is_sold_anyway: bool = False) -> Json:
    """A variant's fields for its stock. With no count, it is in stock only if the file says so."""
    is_unknown = count is None and not is_sold_anyway
    return {"stock": count and max(count, 0), "is_stock_unknown": is_unknown}


def further_stock_columns(listed: Sequence[ListedVariant], table: Table) -> list[str]:
    """The headings of other columns of stock. Raises if none is known to be the one to go by."""
    found = [heading for heading in table.other_places if _is_of_stock(spec_name(heading), listed)]
    if found and "stock" not in table.header.places:
        raise InvalidInput(
            f"{table.job.path}: the column {found[0]!r} may be the stock. Nothing was imported. "
            f'If it is, add --column "stock={found[0]}". If not, rename it or --ignore it.'
        )
    return found


def _is_of_stock(name: str, listed: Sequence[ListedVariant]) -> bool:
    """By its values too, since "Paper stock" is a specification."""
    words = set(re.sub("on_(the_)?shel(f|ves)", "onshelf", name).split("_"))
    is_named_so = _ABOUT_STOCK.search(name) or (words & _COUNTS and words <= _COUNTS | _FILLERS)
    if not (is_named_so or words & _ON_SALE):
        return False
    cells = [str(variant.fields["specs"].get(name, "")) for variant in listed]
    keys = [key_of(cell) for cell in cells if not is_blank(cell)]
    # A zero tells "Available (Leeds)" from "Available sizes".
    if not is_named_so and "0" not in keys:
        return False
    return 2 * sum(key.isdecimal() or key in _WORDS for key in keys) > len(keys)
