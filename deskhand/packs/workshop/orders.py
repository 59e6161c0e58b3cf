"""A work order as it stands: its repairs, their parts, and the jobs that were given out."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field

from deskhand import Context, Markdown, Money, NotFound, Voice
from deskhand.packs.workshop.repairs import label
from deskhand.packs.workshop.vehicles import Texts, Vehicle


class Item(BaseModel):
    operation: str
    name: Texts
    trade: str
    quantity: int = 1
    hours: Decimal  # of all of them, as is `labour`
    labour: Decimal
    is_done: bool = False

    def label(self, say: Voice) -> Markdown:
        return label(self.name, self.quantity, say)


class Line(BaseModel):
    id: int = 0
    operation: str
    sku: str
    name: Texts
    quantity: int
    price: Decimal
    state: Literal["needed", "reserved", "picked", "fitted", "released"] = "needed"


class Job(BaseModel):
    id: int
    technician: str
    name: Texts
    repairs: list[str]
    hours: Decimal
    outcome: str | None


class Inspection(BaseModel):
    outcome: str
    inspector: str
    note: str | None
    rework: list[str]
    at: datetime


class Stop(BaseModel):
    reason: str
    by: str | None = None
    note: str | None = None
    missing: list[str] = Field(default_factory=list)  # parts, by SKU

    def told(self, say: Voice) -> Markdown:
        reason = say.term("outcome", self.reason)
        return say.sentences(
            say(
                "stop.by" if self.reason == "stopped" else "stop.reported",
                by=self.by,
                reason=reason,
            )
            if self.by
            else say("stop.because", reason=reason),
            say("stop.missing", parts=self.missing) if self.missing else None,
            self.note and say("work.note", by=self.by, note=self.note),
        )


class Order(BaseModel):
    order_id: str
    vehicle: Vehicle
    status: Literal["open", "ready", "stopped"]
    quote: str
    currency: str
    diagnosis: str
    adviser: str | None
    opened_at: datetime
    promised_at: datetime | None
    collected_at: datetime | None
    handed_over_by: str | None
    stop: Stop | None
    bay: str | None
    inspections: list[Inspection]
    items: list[Item]
    lines: list[Line]
    jobs: list[Job]

    @property
    def to_do(self) -> list[Item]:
        return [item for item in self.items if not item.is_done]

    @property
    def open_jobs(self) -> list[Job]:
        return [job for job in self.jobs if job.outcome is None]

    @property
    def standing(self) -> str:
        if self.status == "ready" and self.collected_at:
            return "collected"
        if self.status != "open":
            return self.status
        return "working" if self.open_jobs else "waiting" if self.to_do else "inspection"

    @property
    def total(self) -> Decimal:
        """As quoted."""
        return cost_of(self.items, self.lines)

    def parts(self, *states: str) -> list[Line]:
        return [line for line in self.lines if line.state in states]

    def names(self, repairs: Iterable[str], say: Voice) -> Markdown:
        names = {item.operation: item.label(say) for item in self.items}
        return say.series(names[code] for code in repairs)


def cost_of(items: Iterable[Item], lines: Iterable[Line]) -> Decimal:
    parts = sum((line.price * line.quantity for line in lines), Decimal(0))
    return sum((item.labour for item in items), parts)


def listed(lines: Iterable[Line], say: Voice) -> Markdown:
    return say.series(
        say("part.count", name=say.pick(line.name), count=line.quantity) for line in lines
    )


def priced(items: Sequence[Item], lines: Sequence[Line], currency: str, say: Voice) -> Markdown:
    """A row for each repair's labour and for each part."""
    labour = (
        (i.label(say), say("quote.hours", hours=i.hours), Money(i.labour, currency)) for i in items
    )
    parts = (
        (
            say("part.label", name=say.pick(p.name), sku=p.sku),
            p.quantity,
            Money(cost_of([], [p]), currency),
        )
        for p in lines
    )
    header = [say.term("column", name) for name in ("item", "quantity", "price")]
    return say.table(header, [*labour, *parts])


async def load_order(ctx: Context, order_id: str) -> Order:
    found = await load_orders(ctx, [order_id.upper()])
    if not found:
        raise NotFound("order.unknown", order=order_id)
    return found[0]


async def load_orders(ctx: Context, order_ids: Sequence[str]) -> list[Order]:
    """In one statement, so that their parts agree with each other."""
    rows = await ctx.db.fetch(
        """
        SELECT (to_jsonb(o) || jsonb_build_object(
            'vehicle', (SELECT to_jsonb(v) FROM workshop.vehicles v WHERE plate = o.plate),
            'bay', (SELECT id FROM workshop.bays WHERE order_id = o.order_id),
            'inspections', ARRAY(
                SELECT to_jsonb(n) FROM workshop.inspections n WHERE order_id = o.order_id ORDER BY at),
            'items', ARRAY(
                SELECT to_jsonb(p) || to_jsonb(i) || jsonb_build_object('labour', i.labour::text)
                FROM workshop.items i JOIN workshop.operations p ON code = operation
                WHERE order_id = o.order_id ORDER BY id),
            'lines', ARRAY(
                SELECT to_jsonb(p) || to_jsonb(l) || jsonb_build_object('price', l.price::text)
                FROM workshop.lines l JOIN workshop.parts p USING (sku)
                WHERE order_id = o.order_id ORDER BY id),
            'jobs', ARRAY(
                SELECT to_jsonb(t) || to_jsonb(j)
                FROM workshop.jobs j JOIN workshop.technicians t ON t.id = technician
                WHERE order_id = o.order_id ORDER BY j.id)
        )) FROM workshop.orders o WHERE order_id = ANY($1) ORDER BY array_position($1, order_id)
        """,
        order_ids,
    )
    return [Order(**found) for (found,) in rows]


async def write_history(ctx: Context, order_id: str) -> None:
    """The repairs that have been made, in place of what an earlier stop wrote."""
    await ctx.db.execute(
        "DELETE FROM workshop.history WHERE order_id = $1 "
        "AND plate = (SELECT plate FROM workshop.orders WHERE order_id = $1)",
        order_id,
    )
    await ctx.db.execute(
        """
        INSERT INTO workshop.history (plate, at, work, order_id)
        SELECT plate, now(), name, order_id FROM workshop.orders
        JOIN workshop.items USING (order_id) JOIN workshop.operations ON code = operation
        WHERE order_id = $1 AND is_done
        """,
        order_id,
    )
