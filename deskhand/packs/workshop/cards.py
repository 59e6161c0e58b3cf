"""An order, or a quote that is not one yet, as the pages show and print it."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from pydantic import BaseModel, Field

from deskhand import Action, Context, Voice
from deskhand.packs.workshop.orders import Inspection, Item, Line, Order, cost_of
from deskhand.packs.workshop.vehicles import Vehicle
from deskhand.sdk.text import headline


class Part(BaseModel):
    sku: str
    name: str
    quantity: int
    price: Decimal
    amount: Decimal
    state: str


class Repair(BaseModel):
    id: str
    name: str
    quantity: int
    hours: Decimal
    labour: Decimal
    is_done: bool
    parts: list[Part]


class Wait(BaseModel):
    """An open action: a job, an inspection, an offer, or a turn in the queue."""

    action_id: str
    kind: str
    summary: str
    explanation: str
    conversation_id: str
    terms: str
    technician: str | None = None  # of a job, as are `repairs`
    repairs: list[str] = Field(default_factory=list)
    may_report: bool = True  # false for an inspection of one's own work
    amount: Decimal  # of an offer: what it costs, and the repairs that it adds to an order
    adds: list[Repair]
    finding: str  # why they are needed


class Card(BaseModel):
    id: str  # the order's number, or else the id of the quote's action
    order_id: str | None = None
    standing: str
    plate: str
    vehicle: str
    vin: str | None
    mileage: int | None
    diagnosis: str
    adviser: str | None
    opened_at: datetime
    bay: str | None = None
    promised_at: datetime | None = None
    is_late: bool = False
    repairs: list[Repair]
    inspections: list[Inspection] = Field(default_factory=list)
    stop: str | None = None  # why, and by whom
    collected_at: datetime | None = None
    handed_over_by: str | None = None
    currency: str
    quoted: Decimal  # with any offer that is open
    due: Decimal = Decimal(0)  # for what has been done and fitted
    waits: list[Wait]


def card_of(ctx: Context, order: Order, actions: Sequence[Action]) -> Card:
    say, own = ctx.say, [one for one in actions if one.verdict.name == order.order_id]
    waits = [wait for action in own if (wait := _wait(action, say, order))]
    is_open, done = order.status == "open", [item for item in order.items if item.is_done]
    has_an_offer = is_open and any(wait.kind == "offer" for wait in waits)
    shown = {
        "id": order.order_id,
        "standing": "extra" if has_an_offer else order.standing,
        "is_late": bool(is_open and order.promised_at and order.promised_at < ctx.now),
        "repairs": _repairs(order.items, order.lines, say),
        "stop": order.stop and headline(order.stop.told(say)),
        "quoted": order.total + sum(wait.amount for wait in waits if wait.kind == "offer"),
        "due": cost_of(done, order.parts("fitted")),
        "waits": waits,
    }
    return Card(**dict(order) | _about(order.vehicle) | shown)


def card_of_a_quote(ctx: Context, quote: Action, vehicle: Vehicle) -> Card:
    wait = _wait(quote, ctx.say, None)
    assert wait
    return Card(
        **_about(vehicle),
        id=quote.id,
        standing="quoted",
        diagnosis=quote.verdict.effect["diagnosis"],
        adviser=quote.caller.staff,
        opened_at=quote.asked_at,
        repairs=wait.adds,
        currency=quote.verdict.currency,
        quoted=wait.amount,
        waits=[wait.model_copy(update={"adds": []})],
    )


def _about(vehicle: Vehicle) -> dict[str, object]:
    return vehicle.model_dump(include={"plate", "vin", "mileage"}) | {"vehicle": vehicle.name}


def _wait(action: Action, say: Voice, order: Order | None) -> Wait | None:
    verdict, effect = action.verdict, action.verdict.effect
    job = next((job for job in order.jobs if job.id == effect.get("job")), None) if order else None
    kinds = {
        "needs_confirmation": "offer",
        "queued": "queued",
        "awaiting_report": "job" if job else "inspection",
    }
    if action.state not in kinds:
        return None
    items = [Item(**one) for one in effect.get("items", ())]
    return Wait(
        action_id=action.id,
        kind=kinds[action.state],
        summary=headline(say.retell(verdict.summary)),
        explanation=headline(say.retell(verdict.explanation)),
        conversation_id=action.caller.conversation_id,
        terms=verdict.terms,
        technician=job and say.pick(job.name),
        repairs=job.repairs if job else [],
        finding=effect.get("diagnosis", ""),
        amount=-verdict.to_customer,
        adds=_repairs(items, [Line(**one) for one in effect.get("lines", ())], say),
    )


def _repairs(items: Sequence[Item], lines: Sequence[Line], say: Voice) -> list[Repair]:
    def part(line: Line) -> Part:
        return Part(**dict(line) | {"name": say.pick(line.name), "amount": cost_of([], [line])})

    return [
        Repair(
            **dict(item) | {"id": item.operation, "name": say.pick(item.name)},
            parts=[part(line) for line in lines if line.operation == item.operation],
        )
        for item in items
    ]
