"""The catalogue. A product's variations are a list of their own, with its own pages."""

from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from deskhand import Unavailable
from deskhand.packs.store.backends.platforms.records import ProductPage, ShopProduct, ShopVariant
from deskhand.packs.store.backends.platforms.woocommerce.client import ID, NAME, Client, few_at_once
from deskhand.packs.store.backends.platforms.woocommerce.resources import Identified, Text, Title

_PAGE = 50
_BY_ID = {"orderby": "id", "order": "asc"}
_ABSENT = ("woocommerce_rest_product_invalid_id", "woocommerce_rest_invalid_product_id")


class _Currency(BaseModel):
    code: str


class _Term(BaseModel):
    name: Title


class _Attribute(_Term):
    option: Title


class _ForSale(Identified):
    status: str
    sku: Text
    price: Annotated[Decimal | None, BeforeValidator(lambda price: None if price == "" else price)]
    manage_stock: bool | str  # a variation's may be "parent", whose count it then shows
    stock_quantity: Decimal | None
    stock_status: str
    backorders_allowed: bool

    @property
    def stock(self) -> int | None:
        if self.stock_status == "outofstock":
            return 0
        if self.backorders_allowed or not self.manage_stock:
            return None
        return max(0, int(self.stock_quantity or 0))


class _Variation(_ForSale):
    attributes: list[_Attribute]
    menu_order: int = 0  # where staff have dragged it to


class _Product(_ForSale):
    type: str
    name: Title
    catalog_visibility: str
    post_password: Text = ""
    short_description: str
    description: str
    categories: list[_Term]
    brands: tuple[_Term, ...] = ()


async def page(client: Client, cursor: str | None) -> ProductPage:
    """The cursor is the place and the id of the last product that was read.

    Places shift when a product is deleted. So a page must begin with one that was read already,
    or else it is asked for again from further back.
    """
    place, last_id = map(int, (cursor or "0:0").split(":"))
    while True:
        found = await client.page(
            _Product, "products", {**_BY_ID, "per_page": _PAGE, "offset": place}
        )
        if place == 0 or (found.items and found.items[0].id <= last_id):
            break
        place = max(0, place - _PAGE + 1)
    currency = await _currency(client)
    unread = [product for product in found.items if product.id > last_id]
    products = await few_at_once(_whole(client, product, currency) for product in unread)
    end = place + len(found.items)
    if end >= found.total:
        return ProductPage(products, None)
    if len(found.items) < 2:
        raise Unavailable(
            f"{NAME} counts products that it does not show. Use an administrator's key."
        )
    return ProductPage(products, f"{end - 1}:{max(last_id, found.items[-1].id)}")


async def find(client: Client, product_id: str) -> ShopProduct | None:
    if not ID.fullmatch(product_id):
        return None
    product = await client.find(_Product, f"products/{product_id}", absent=_ABSENT)
    if product is None or product.status == "trash" or product.type == "variation":
        return None
    return await _whole(client, product, await _currency(client))


async def count(client: Client) -> int:
    return (await client.page(Identified, "products", {"per_page": 1})).total


async def _currency(client: Client) -> str:
    return (await client.get(_Currency, "data/currencies/current")).code


async def _whole(client: Client, product: _Product, currency: str) -> ShopProduct:
    is_hidden = product.catalog_visibility == "hidden" or product.post_password
    return ShopProduct(
        id=str(product.id),
        handle=str(product.id),  # the export has no slug
        name=product.name,
        category=product.categories[0].name if product.categories else "",
        brand=product.brands[0].name if product.brands else "",
        description_html=f"{product.short_description}\n\n{product.description}".strip(),
        is_published=product.status == "publish" and not is_hidden,
        currency=currency,
        variants=await _variants(client, product),
    )


async def _variants(client: Client, product: _Product) -> list[ShopVariant]:
    """Without what cannot be bought: a group, a disabled variation, or anything with no price."""
    choices: list[tuple[_ForSale, dict[str, str]]] = []
    if product.type.startswith("variable"):
        variations = await client.all(_Variation, f"products/{product.id}/variations", _BY_ID)
        choices = [
            (variation, {one.name: one.option for one in variation.attributes if one.option})
            for variation in sorted(variations, key=lambda one: one.menu_order)
            if variation.status == "publish"
        ]
    elif product.type != "grouped":
        choices = [(product, {})]
    return [
        ShopVariant(id=str(one.id), sku=one.sku, options=options, price=one.price, stock=one.stock)
        for one, options in choices
        if one.price is not None
    ]
