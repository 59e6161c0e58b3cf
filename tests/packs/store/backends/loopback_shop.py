"""What the loopback shops of all platforms have in common, so that one test can run on each."""

import abc
import asyncio
from dataclasses import dataclass, field
from decimal import Decimal


@dataclass
class Item:
    """A line of an order. Its discount and tax are for all its units."""

    sku: str
    name: str
    price: str
    quantity: int = 1
    discount: str = "0"
    tax: str = "0"


@dataclass
class Variant:
    sku: str
    price: str
    options: dict = field(default_factory=dict)
    stock: int | None = 10


class LoopbackShop(abc.ABC):
    """A shop in US dollars, whose prices do not include tax."""

    def __init__(self):
        self.is_down = False  # every call gets a 503
        self.replies_to_lose = 0  # so many writes are made, and their connections then dropped
        self.requests_to_lose = 0  # so many writes are dropped before they are made
        self.holds_replies = False  # a write is made, and its reply never sent
        self.middlewares = []  # aiohttp's, put before it starts, and ahead of its own
        self.was_written = asyncio.Event()

    @abc.abstractmethod
    async def start(self): ...

    @abc.abstractmethod
    async def stop(self): ...

    @property
    @abc.abstractmethod
    def environment(self) -> dict[str, str]:
        """The variables that point Deskhand at it."""

    @abc.abstractmethod
    def add_customer(self, email, name="A Customer") -> str:
        """Returns the customer's id, as a plain number."""

    @abc.abstractmethod
    def add_product(self, name, variants, category="", is_published=True) -> str:
        """Returns its id, as `Platform.product` takes it. One of the same name is replaced."""

    @abc.abstractmethod
    def remove_product(self, name): ...

    @abc.abstractmethod
    def add_order(
        self, email, items, status="delivered", shipping="0", tracking_no=None, days_ago=3
    ) -> str:
        """A paid order, which is a guest's if no customer has that email. Returns its number."""

    @abc.abstractmethod
    def refund_by_hand(self, number, units=None, amount=None):
        """As staff would in the admin: a count for each SKU, or a bare amount."""

    @abc.abstractmethod
    def paid_back(self, number) -> list[Decimal]:
        """Each sum that has really left the shop."""

    @abc.abstractmethod
    def is_cancelled(self, number) -> bool: ...

    @abc.abstractmethod
    def street_of(self, number) -> str: ...

    @abc.abstractmethod
    def webhook(self, *, product=None, order=None) -> tuple[dict[str, str], bytes]:
        """The signed headers and the body that tell of a change to that product id or order."""
