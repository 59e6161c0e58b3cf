"""Shipping addresses. WooCommerce works an order's tax out again whenever it is given one."""

from pydantic import BaseModel

from deskhand import Json
from deskhand.packs.store.backends.platforms.woocommerce.client import LARGEST_PAGE, Client
from deskhand.packs.store.backends.platforms.woocommerce.resources import Address, Order
from deskhand.packs.store.backends.platforms.writes import AddressParts

_PLACE = ("country", "state", "postcode", "city")


class _TaxRate(BaseModel):
    country: str
    state: str
    postcode: str
    city: str


def fields_of(address: AddressParts) -> Json:
    """Blank ones too, since a field that is left out keeps its old value."""
    fields = {
        "company": "",
        "address_1": address.street,
        "address_2": address.unit,
        "city": address.city,
        "state": address.region.upper(),
        "postcode": address.postcode,
        "country": address.country,
    }
    if address.recipient:
        first, _, last = address.recipient.partition(" ")
        fields |= {"first_name": first, "last_name": last}
    return fields


def is_set(address: Address, fields: Json) -> bool:
    return all(_is_same(address, fields, name) for name in fields)


async def could_change_tax(client: Client, order: Order, fields: Json) -> bool:
    moved = [part for part in _PLACE if not _is_same(order.shipping, fields, part)]
    rates = await client.page(_TaxRate, "taxes", {"per_page": LARGEST_PAGE})
    if order.total_tax and not rates.total:
        return True  # the tax came from elsewhere, and might not come again
    if rates.total > len(rates.items):
        return bool(moved)
    return any(getattr(rate, part) for rate in rates.items for part in moved)


def _is_same(address: Address, fields: Json, name: str) -> bool:
    return bool(getattr(address, name).casefold() == fields[name].casefold())
