"""Listing a customer's orders by status, date or product."""

from collections.abc import Iterable
from datetime import date
from math import ceil
from typing import Literal

from pydantic import Field, field_serializer

from deskhand import Args, Claim, Context, Json, Markdown, Name, Result, Voice, tool
from deskhand.packs.store.backends import backend_of
from deskhand.packs.store.backends.interface import no_customer
from deskhand.packs.store.lists import first_of
from deskhand.packs.store.products.catalogue import candidates_for, category_named
from deskhand.packs.store.products.kinds import is_called
from deskhand.packs.store.records.order import Line, Order, by_name
from deskhand.packs.store.records.status import is_custom

PAGE = 10

_ITEMS_SHOWN = 5
_UNLISTED = {"items": {"__all__": {"category", "opened", "warranty_months"}}}


class ListArgs(Args, frozen=True):
    status: Literal["pending", "shipped", "delivered", "cancelled"] | None = None
    product: Name | None = Field(default=None, description="A name, kind of goods or SKU in it")
    since: date | None = Field(default=None, description="Ordered on or after, as 2026-03-25")
    until: date | None = Field(default=None, description="Ordered on or before")
    page: int = Field(default=1, ge=1, le=100_000)


class OrderList(Result):
    orders: list[Order]
    count: int  # of all that match, on every page
    page: int
    pages: int
    filters: dict[str, str]
    among_newest: int | None = None  # if older ones were not looked at
    in_custom_status: list[str] | None = None  # orders that may have the status that was asked for

    @field_serializer("orders")
    def _briefly(self, orders: list[Order]) -> list[Json]:
        return [one.model_dump(exclude_defaults=True, exclude=_UNLISTED) for one in orders]

    def claims(self) -> Iterable[Claim]:
        which = ",".join(f"{name}={value}" for name, value in self.filters.items())
        yield from Claim.all(
            f"orders:{which or 'all'}", self.model_dump(include={"count", "pages", "among_newest"})
        )
        for order in self.orders:
            yield from order.claims()

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("order", order.order_id) for order in self.orders] if self.count == 1 else []

    def render(self, say: Voice) -> str:
        cut = say("orders.among_newest", n=self.among_newest) if self.among_newest else None
        custom = first_of(self.in_custom_status or [], PAGE, say)
        unplaced = say("orders.custom", orders=custom) if self.in_custom_status else None
        if not self.count:
            none = say("orders.none_match" if self.filters else "orders.none")
            return say.sentences(none, unplaced, cut)
        title = say("orders.matching" if self.filters else "orders.title", n=self.count)
        return say.paragraphs(
            title,
            say.bullets(_line(order, say) for order in self.orders),
            say("orders.page", page=self.page, pages=self.pages) if self.pages > 1 else None,
            unplaced,
            cut,
        )


def _line(order: Order, say: Voice) -> Markdown:
    status = say.term("status", order.status)
    if order.status == "syncing":
        return say("orders.bare_line", order=order.order_id, status=status)
    if order.unpaid:
        status = say("order.status_unpaid", status=status, amount=order.money(order.unpaid))
    items = by_name(order.items, say)
    return say(
        "orders.dated_line" if order.ordered_at else "orders.line",
        order=order.order_id,
        status=status,
        items=first_of(items, _ITEMS_SHOWN, say, order.more_items),
        total=order.money(order.total),
        day=order.ordered_at and say.day(order.ordered_at),
    )


@tool(backend="orders", local=True)
async def list_orders(ctx: Context, args: ListArgs) -> OrderList:
    """Find the customer's orders, newest first and ten a page, with their items."""
    if ctx.customer_id is None:
        raise no_customer(ctx)
    backend = backend_of(ctx)
    newest = [order.as_it_stands() for order in await backend.orders(ctx, backend.most_listed)]
    orders = [order for order in newest if _fits(order, args, ctx)]
    if args.product:
        orders = await _with_goods_called(ctx, orders, args.product)
    custom = [order.order_id for order in orders if args.status and is_custom(order.status)]
    orders = [order for order in orders if args.status in (None, order.status)]
    pages = max(1, ceil(len(orders) / PAGE))
    page = min(args.page, pages)
    return OrderList(
        orders=[order.abridged() for order in orders[(page - 1) * PAGE : page * PAGE]],
        count=len(orders),
        page=page,
        pages=pages,
        filters=args.model_dump(mode="json", exclude={"page"}, exclude_none=True),
        among_newest=len(newest) if len(newest) == backend.most_listed else None,
        in_custom_status=custom or None,
    )


def _fits(order: Order, args: ListArgs, ctx: Context) -> bool:
    if args.since or args.until:
        day = order.ordered_at and order.ordered_at.astimezone(ctx.settings.timezone).date()
        if not (day and (args.since or day) <= day <= (args.until or day)):
            return False
    return args.status in (None, order.status) or is_custom(order.status)


async def _with_goods_called(ctx: Context, orders: list[Order], name: str) -> list[Order]:
    """By what the customer has ordered, which the catalogue may no longer have."""
    products = {product.offer.product_id for product in await candidates_for(ctx, name)}
    category = None if products else await category_named(ctx, name)

    def is_meant(line: Line) -> bool:
        is_of_the_kind = category is not None and line.category == category
        is_named = line.sku == name or is_called(name, *line.names, line.category)
        return is_named or is_of_the_kind or line.product_id in products

    return [one for one in orders if any(map(is_meant, [*one.items, *one.gone_items]))]
