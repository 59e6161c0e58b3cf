"""What Deskhand asks of a commerce platform."""

from collections.abc import AsyncIterator, Mapping
from decimal import Decimal
from typing import Any, Protocol

from deskhand.packs.store.backends.platforms.records import (
    Notice,
    PolicyPage,
    ProductPage,
    Quote,
    ShopCustomer,
    ShopOrder,
    ShopProduct,
)
from deskhand.packs.store.backends.platforms.writes import Return, ShopWrite
from deskhand.sdk.backends import Check

Request = dict[str, Any]  # JSON, which is stored before it is sent


class BadSignature(Exception):
    """A webhook did not come from this shop."""


class Platform(Protocol):
    """A method that gets no proper answer raises `Unavailable`, with the cause and its remedy.

    So None always means that the platform has said that there is no such thing.
    """

    name: str
    makes_exchanges: bool

    async def order(self, number: str) -> ShopOrder | None:
        """By exactly that number, with or without `#`, whoever's it is."""

    def orders_of(self, customer_id: str) -> AsyncIterator[ShopOrder]:
        """By an email address in lower case or the platform's id. Newest first, a page at a time."""

    async def some_order_numbers(self) -> list[str]:
        """A few, from which Deskhand learns what this shop's numbers look like."""

    async def customer(self, customer_id: str) -> ShopCustomer | None: ...

    async def quote(self, order: ShopOrder, units: Mapping[str, int]) -> Quote | None:
        """None if the platform does not price refunds."""

    async def prepare(self, key: str, write: ShopWrite) -> Request | None:
        """All that `send` needs, marked with the key. It changes nothing.

        None if the platform cannot make exactly this write, which then becomes a task for staff.
        """

    def can_repeat(self, kind: type[ShopWrite]) -> bool:
        """Whether a request of this kind has its effect once, however often it is sent."""

    async def send(self, request: Request) -> None:
        """Returns only once the write has been made, and any money has moved.

        Raises `NotSent` or `TurnedDown` only where it is certain that nothing has happened,
        `Pending` if the platform has accepted it and not finished, and `InDoubt` if only a person
        can tell. After any other error, the write is followed up.
        """

    async def follow_up(self, request: Request) -> bool:
        """Whether a request that may have been sent has been made. False if there is no trace of it.

        Raises `Pending`, `InDoubt`, or `TurnedDown` if it has failed for good. It never moves money,
        but may finish a last step that is safe to repeat. The request has the `job` of its `Pending`.
        """

    async def finish(self, request: Request) -> None:
        """Staff have found it made. Take any last step that moves no money and is safe to repeat."""

    async def paid_under(self, key: str, order: ShopOrder) -> Decimal:
        """What has surely gone back by refunds that bear this key."""

    async def open_return(self, awaited: Return) -> None:
        """Show it in the shop's own admin, if that has returns. Opening it again changes nothing.

        Raises `TurnedDown` if the platform will not have it.
        """

    async def received(self, awaited: Return) -> Mapping[str, int] | None:
        """The units that staff have taken in, once they have finished with the return there."""

    async def close_return(self, awaited: Return, *, is_settled: bool) -> None:
        """It has been paid or exchanged, or else called off. Closing it again changes nothing."""

    async def products(self, cursor: str | None) -> ProductPage:
        """A page of the whole catalogue, hidden products too. A cursor outlasts the process."""

    async def product(self, product_id: str) -> ShopProduct | None: ...

    async def count_products(self) -> int: ...

    async def policy_pages(self) -> list[PolicyPage]: ...

    async def subscribe(self, url: str) -> None:
        """Have the webhooks that Deskhand reads sent there. Subscribing again changes nothing."""

    async def read_webhook(self, headers: Mapping[str, str], body: bytes) -> Notice | None:
        """None if it is of no interest. Header names are in lower case. Raises `BadSignature`."""

    async def examine(self) -> list[Check]:
        """For `doctor`. It raises nothing, and names each permission that is missing."""
