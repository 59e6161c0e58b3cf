"""Until when an order's items are under warranty."""

from collections.abc import Iterable
from datetime import date

from pydantic import BaseModel, Field

from deskhand import Claim, Context, Result, Voice, tool
from deskhand.packs.store.backends import find_order
from deskhand.packs.store.policy.figures import policy_for
from deskhand.packs.store.policy.rules import last_day_of_warranty
from deskhand.packs.store.records.order import OrderArgs, order_subject


class Cover(BaseModel):
    line: int
    sku: str
    name: str
    category: str | None
    months: int
    until: date | None
    covered: bool | None


class Warranty(Result):
    order_id: str
    status: str
    covered: bool | None  # null until the delivery date is known
    category: str | None  # of the first item whose warranty has ended, or else the first item
    items: list[Cover]
    may_have_arrived: bool = Field(default=False, exclude=True)

    def claims(self) -> Iterable[Claim]:
        for item in self.items:
            facts = {
                "name": item.name,
                "warranty_months": item.months,
                "warranty_until": item.until,
                "covered": item.covered,
            }
            yield from Claim.all(f"{order_subject(self.order_id)}/{item.line}", facts)

    def topics(self) -> Iterable[tuple[str, str]]:
        return [
            ("order", self.order_id),
            *(("category", one.category) for one in self.items if one.category),
        ]

    def render(self, say: Voice) -> str:
        undated = {"delivered": "undated", "cancelled": "cancelled"}.get(self.status, "not_begun")
        undated = "undated" if self.may_have_arrived else undated
        phrases = {True: "covered", False: "ended", None: undated}
        return say.sentences(
            *(
                say(f"warranty.{phrases[item.covered]}", order=self.order_id, **item.model_dump())
                for item in self.items
            )
        )


@tool(backend="orders", local=True)
async def check_warranty(ctx: Context, args: OrderArgs) -> Warranty:
    """Say until when an order's items are under warranty. Gives covered and category."""
    order, zone = await find_order(ctx, args.order_id), ctx.settings.timezone
    usual = policy_for(ctx.settings).warranty.months
    delivered = order.delivered_at if order.status == "delivered" else None
    items = []
    for line in order.items:
        months = usual if line.warranty_months is None else line.warranty_months
        until = last_day_of_warranty(delivered, months, zone) if delivered else None
        covered = ctx.now.astimezone(zone).date() <= until if until else None
        items.append(Cover(**line.model_dump(), months=months, until=until, covered=covered))
    ended = [item for item in items if item.covered is False]
    return Warranty(
        order_id=order.order_id,
        status=order.status,
        covered=not ended if delivered else None,
        category=next((item.category for item in [*ended, *items]), None),
        items=items,
        may_have_arrived=order.may_have_arrived,
    )
