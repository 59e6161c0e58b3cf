"""Shopify as a `Platform`."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple, Self

from pydantic import SecretStr

from deskhand import Unavailable
from deskhand.packs.store.backends.platforms.interface import Request
from deskhand.packs.store.backends.platforms.records import (
    Notice,
    PolicyPage,
    ProductPage,
    Quote,
    ShopCustomer,
    ShopOrder,
    ShopProduct,
)
from deskhand.packs.store.backends.platforms.shopify import (
    addresses,
    cancellations,
    customers,
    exchanges,
    orders,
    permissions,
    products,
    refunds,
    returns,
    webhooks,
)
from deskhand.packs.store.backends.platforms.shopify.client import Client
from deskhand.packs.store.backends.platforms.shopify.credentials import (
    FixedToken,
    RenewedToken,
    shop_url,
)
from deskhand.packs.store.backends.platforms.writes import (
    Cancellation,
    Exchange,
    NewAddress,
    NewDefaultAddress,
    Refund,
    Return,
    ShopWrite,
)
from deskhand.packs.store.settings import StoreSettings
from deskhand.sdk.backends import Check


class _Steps(NamedTuple):
    prepare: Callable[[Client, str, Any], Awaitable[Request | None]]
    send: Callable[[Client, Request], Awaitable[None]]
    follow_up: Callable[[Client, Request], Awaitable[bool]]


# These names are stored with each request, so they must stay.
_KINDS: dict[type[ShopWrite], str] = {
    Refund: "refund",
    Cancellation: "cancellation",
    Exchange: "exchange",
    NewAddress: "address",
    NewDefaultAddress: "default_address",
}
_STEPS = {
    "refund": _Steps(refunds.prepare, refunds.send, refunds.follow_up),
    "cancellation": _Steps(cancellations.prepare, cancellations.send, cancellations.follow_up),
    "exchange": _Steps(exchanges.prepare, exchanges.send, exchanges.follow_up),
    "address": _Steps(
        addresses.prepare_for_order, addresses.send_for_order, addresses.follow_up_for_order
    ),
    "default_address": _Steps(
        addresses.prepare_default, addresses.send_default, addresses.follow_up_default
    ),
}


@dataclass
class Shopify:
    client: Client
    secret: SecretStr | None  # which signs webhooks
    name: str = "Shopify"
    makes_exchanges: bool = True

    @classmethod
    def from_settings(cls, settings: StoreSettings) -> Self:
        own_url = shop_url(settings.shopify_shop or "")
        url, secret = (settings.shopify_url or own_url).rstrip("/"), settings.shopify_client_secret
        if settings.shopify_access_token:
            return cls(Client(url, FixedToken(settings.shopify_access_token)), secret)
        assert settings.shopify_client_id is not None
        assert secret is not None
        return cls(Client(url, RenewedToken(url, settings.shopify_client_id, secret)), secret)

    async def order(self, number: str) -> ShopOrder | None:
        return await orders.by_number(self.client, number)

    def orders_of(self, customer_id: str) -> AsyncIterator[ShopOrder]:
        return orders.of_customer(self.client, customer_id)

    async def some_order_numbers(self) -> list[str]:
        return await orders.some_numbers(self.client)

    async def customer(self, customer_id: str) -> ShopCustomer | None:
        return await customers.profile(self.client, customer_id)

    async def quote(self, order: ShopOrder, units: Mapping[str, int]) -> Quote | None:
        return await refunds.quote(self.client, order, units)

    async def prepare(self, key: str, write: ShopWrite) -> Request | None:
        kind = _KINDS[type(write)]
        request = await _STEPS[kind].prepare(self.client, key, write)
        return request and {"kind": kind, **request}

    def can_repeat(self, kind: type[ShopWrite]) -> bool:
        """A refund has its key. Each other write leaves a state in which a repeat does nothing."""
        return True

    async def send(self, request: Request) -> None:
        await _STEPS[request["kind"]].send(self.client, request)

    async def follow_up(self, request: Request) -> bool:
        return await _STEPS[request["kind"]].follow_up(self.client, request)

    async def finish(self, request: Request) -> None:
        return None

    async def paid_under(self, key: str, order: ShopOrder) -> Decimal:
        return await refunds.paid_under(self.client, key, order.id)

    async def open_return(self, awaited: Return) -> None:
        await returns.open_return(self.client, awaited)

    async def received(self, awaited: Return) -> Mapping[str, int] | None:
        return await returns.received(self.client, awaited)

    async def close_return(self, awaited: Return, *, is_settled: bool) -> None:
        await returns.close_return(self.client, awaited, is_settled=is_settled)

    async def products(self, cursor: str | None) -> ProductPage:
        return await products.page(self.client.in_background(), cursor)

    async def product(self, product_id: str) -> ShopProduct | None:
        return await products.by_id(self.client.in_background(), product_id)

    async def count_products(self) -> int:
        return await products.count(self.client)

    async def policy_pages(self) -> list[PolicyPage]:
        policies = (await self.client.read("Policies"))["shop"]["shopPolicies"]
        return [PolicyPage(p["url"], p["title"], p["body"]) for p in policies if p["body"].strip()]

    async def subscribe(self, url: str) -> None:
        if not self.secret:
            raise Unavailable("Shopify's webhooks cannot be checked without SHOPIFY_CLIENT_SECRET")
        await webhooks.subscribe(self.client, url)

    async def read_webhook(self, headers: Mapping[str, str], body: bytes) -> Notice | None:
        return webhooks.read(self.secret, headers, body)

    async def examine(self) -> list[Check]:
        return await permissions.examine(self.client, has_secret=bool(self.secret))
