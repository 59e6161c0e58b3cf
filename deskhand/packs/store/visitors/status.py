"""All that an order's number and email address give: its status and its tracking."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from deskhand import Claim, Context, NotFound, Result, Voice, tool
from deskhand.packs.store.backends import backend_of
from deskhand.packs.store.records.order import Order, order_subject
from deskhand.packs.store.records.parcel import Unscanned
from deskhand.packs.store.records.status import is_custom
from deskhand.packs.store.visitors.customers import as_each_customer_at
from deskhand.sdk.visitors import OrderAndEmail


class OrderStatus(Result):
    """It has no scans, since their places would say where the customer lives."""

    order_id: str
    status: str
    is_partly_sent: bool
    tracking_no: str | None
    carrier: str | None = None
    parcel_status: str | None = None
    updated_at: datetime | None = None
    expected_at: datetime | None = None

    def claims(self) -> Iterable[Claim]:
        facts = self.model_dump(include={"status", "tracking_no", "parcel_status", "expected_at"})
        return Claim.all(order_subject(self.order_id), facts)

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("order", self.order_id)]

    def render(self, say: Voice) -> str:
        phrase = "order.custom_only" if is_custom(self.status) else "order.status_only"
        phrase = "order.payment_failed_only" if self.status == "payment_failed" else phrase
        return say.sentences(
            say(phrase, order=self.order_id, status=say.term("status", self.status)),
            say("order.partly_sent") if self.is_partly_sent else None,
            self._tracking(say),
            say("parcel.expected", day=say.day(self.expected_at)) if self.expected_at else None,
        )

    def _tracking(self, say: Voice) -> str | None:
        if not (self.carrier and self.parcel_status):
            return self.tracking_no and say("order.tracking", number=self.tracking_no)
        return say(
            "parcel.state",
            carrier=say.term("value", self.carrier),
            number=self.tracking_no,
            status=say.term("status", self.parcel_status),
            at=self.updated_at,
        )


@tool(backend="orders")
async def order_status(ctx: Context, args: OrderAndEmail) -> OrderStatus:
    """An order's status and tracking, for whoever knows its number and its email address."""
    for customer in await as_each_customer_at(ctx, args.email):
        with suppress(NotFound):
            # Only the whole number shows that the order is theirs.
            order = await backend_of(ctx).order(customer, args.order)
            return await _status_of(customer, order.as_it_stands())
    raise NotFound("order.guest", order=args.order)


async def _status_of(ctx: Context, order: Order) -> OrderStatus:
    known = order.model_dump(include={"order_id", "status", "is_partly_sent", "tracking_no"})
    with suppress(NotFound):
        parcel = await backend_of(ctx).parcel(ctx, order.tracking_no) if order.tracking_no else None
        if parcel and not isinstance(parcel, Unscanned):
            known |= parcel.model_dump(include={"carrier", "updated_at"})
            known["parcel_status"] = parcel.status
            known["expected_at"] = None if parcel.status == "delivered" else parcel.expected_at
    return OrderStatus(**known)
