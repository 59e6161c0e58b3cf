"""What the store asks of the system that holds its orders."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from deskhand import Context, NotFound, WriteTool
from deskhand.packs.store.backends.profiles import ids_of_profiles
from deskhand.packs.store.records.customer import Customer
from deskhand.packs.store.records.order import Order
from deskhand.packs.store.records.parcel import Parcel
from deskhand.packs.store.records.pricing import Sum


class Backend(ABC):
    """Policy, gates and wording are the same for all.

    Every read is limited to the customer who is asking. It raises `NotFound` alike for what does
    not exist and what is somebody else's, and `Unavailable` if it cannot tell.
    """

    is_remote = True
    lists_orders = True
    most_listed: int | None = None  # where listing more would take too long
    changes_units = True  # it can swap or cancel some of an order's units
    gives_store_credit = True

    @abstractmethod
    async def order(self, ctx: Context, number: str) -> Order:
        """As it stands now, by its number with or without `#`."""

    @abstractmethod
    async def orders(self, ctx: Context, most: int | None) -> list[Order]:
        """The newest first."""

    @abstractmethod
    async def parcel(self, ctx: Context, tracking_no: str) -> Parcel: ...

    @abstractmethod
    async def customer(self, ctx: Context) -> Customer:
        """One of whom the shop has no profile gets an empty one."""

    async def ids_at(self, ctx: Context, email: str) -> list[str]:
        """Those under which the orders of an email address may be: its profiles', and itself."""
        return list(dict.fromkeys([*await ids_of_profiles(ctx, email), email]))

    async def worth(self, ctx: Context, order: Order, counts: Mapping[int, int]) -> Sum | None:
        """Its own price for refunding these units of each line, if it has one."""
        return None

    @abstractmethod
    def carrying_out(self, tool: WriteTool) -> WriteTool | None:
        """The write as it is made here. None if it cannot be, so that its skill goes to a person.

        `tool` judges by the policy, and commits to our own tables.
        """

    @abstractmethod
    def who_carries_out(self, ctx: Context, tool: WriteTool) -> str:
        """For `doctor`."""


def no_such_order(ctx: Context, number: str) -> NotFound:
    if ctx.staff and not ctx.customer_id:
        return no_customer(ctx)
    return NotFound("order.unknown" if ctx.customer_id else "order.guest", order=number)


def no_customer(ctx: Context) -> NotFound:
    return NotFound("customer.staff" if ctx.staff else "customer.guest")
