"""WooCommerce as a `Platform`. It has no returns or exchanges, and does not price a refund."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from deskhand import InvalidInput
from deskhand.packs.store.backends.platforms.interface import Platform, Request
from deskhand.packs.store.backends.platforms.records import (
    Notice,
    PolicyPage,
    ProductPage,
    Quote,
    ShopCustomer,
    ShopOrder,
    ShopProduct,
)
from deskhand.packs.store.backends.platforms.woocommerce import (
    customers,
    orders,
    pages,
    permissions,
    preparing,
    products,
    refunds,
    requests,
    sending,
    webhooks,
)
from deskhand.packs.store.backends.platforms.woocommerce.client import NAME, Client
from deskhand.packs.store.backends.platforms.writes import (
    NewAddress,
    NewDefaultAddress,
    Return,
    ShopWrite,
)
from deskhand.packs.store.settings import StoreSettings
from deskhand.sdk.backends import Check


@dataclass
class WooCommerce(Platform):
    client: Client
    name: str = NAME
    makes_exchanges: bool = False

    @classmethod
    def from_settings(cls, settings: StoreSettings) -> Self:
        url, key, secret = (
            settings.woocommerce_url,
            settings.woocommerce_key,
            settings.woocommerce_secret,
        )
        if not (url and key and secret):
            raise InvalidInput("Set WOOCOMMERCE_URL, WOOCOMMERCE_KEY and WOOCOMMERCE_SECRET.")
        site = url.partition("/wp-json")[0].rstrip("/")
        return cls(Client(site, key, secret))

    async def order(self, number: str) -> ShopOrder | None:
        return await orders.by_number(self.client, number)

    def orders_of(self, customer_id: str) -> AsyncIterator[ShopOrder]:
        return orders.of_customer(self.client, customer_id)

    async def some_order_numbers(self) -> list[str]:
        return await orders.some_numbers(self.client)

    async def customer(self, customer_id: str) -> ShopCustomer | None:
        customer = await customers.find(self.client, customer_id)
        return customers.as_shop_customer(customer) if customer else None

    async def quote(self, order: ShopOrder, units: Mapping[str, int]) -> Quote | None:
        return None

    async def prepare(self, key: str, write: ShopWrite) -> Request | None:
        change = await preparing.prepare(self.client, key, write)
        return change.model_dump(mode="json") if change else None

    def can_repeat(self, kind: type[ShopWrite]) -> bool:
        return kind in (NewAddress, NewDefaultAddress)

    async def send(self, request: Request) -> None:
        await sending.send(self.client, requests.parse(request))

    async def follow_up(self, request: Request) -> bool:
        return await sending.follow_up(self.client, requests.parse(request))

    async def finish(self, request: Request) -> None:
        await sending.finish(self.client, requests.parse(request))

    async def paid_under(self, key: str, order: ShopOrder) -> Decimal:
        theirs = await orders.by_id(self.client, int(order.id))
        made = await orders.refunds_of(self.client, theirs) if theirs else []
        return refunds.paid_under(made, key)

    async def open_return(self, awaited: Return) -> None:
        return None

    async def received(self, awaited: Return) -> Mapping[str, int] | None:
        return None

    async def close_return(self, awaited: Return, *, is_settled: bool) -> None:
        return None

    async def products(self, cursor: str | None) -> ProductPage:
        return await products.page(self.client, cursor)

    async def product(self, product_id: str) -> ShopProduct | None:
        return await products.find(self.client, product_id)

    async def count_products(self) -> int:
        return await products.count(self.client)

    async def policy_pages(self) -> list[PolicyPage]:
        return await pages.policies(self.client)

    async def subscribe(self, url: str) -> None:
        await webhooks.subscribe(self.client, url)

    async def read_webhook(self, headers: Mapping[str, str], body: bytes) -> Notice | None:
        return webhooks.read(self.client, headers, body)

    async def examine(self) -> list[Check]:
        return await permissions.examine(self.client)
