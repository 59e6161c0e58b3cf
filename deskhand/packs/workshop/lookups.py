"""The tools that only read: a vehicle's records, the manuals, the repairs on offer and the orders."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel, Field

from deskhand import Args, Claim, Context, Id, Name, NotFound, Result, Voice, tool
from deskhand.packs.workshop.manuals import quoted
from deskhand.packs.workshop.operations import Operation, closest, operations
from deskhand.packs.workshop.orders import load_order, load_orders
from deskhand.packs.workshop.stages.quote import Diagnosis
from deskhand.packs.workshop.technicians import technicians, terms
from deskhand.packs.workshop.vehicles import Vehicle, find_vehicle, models_on_file
from deskhand.sdk.knowledge import Passage, search
from deskhand.sdk.text import headline

_MOST_VISITS = 12
_MOST_ORDERS = 50
_MOST_REPAIRS = 80  # shown to a model at once


class VehicleArgs(Args, frozen=True):
    vehicle: Name


class AboutVehicle(Result):
    vehicle: str

    def claims(self) -> Iterable[Claim]:
        return Claim.all(f"vehicle:{self.vehicle}", self.model_dump(exclude={"vehicle"}))

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("vehicle", self.vehicle)]


class Visit(BaseModel):
    at: datetime
    work: str


class History(AboutVehicle):
    mileage: int | None
    unit: str
    visits: list[Visit]  # latest first

    def render(self, say: Voice) -> str:
        visits = (say("vehicle.visit", day=say.day(v.at), work=v.work) for v in self.visits)
        phrase = "vehicle.history" if self.visits else "vehicle.no_history"
        car: str = self.vehicle
        if self.mileage is not None:
            car = say(f"vehicle.at_{self.unit}", plate=self.vehicle, mileage=self.mileage)
        return say.paragraphs(say(phrase, plate=car), say.bullets(visits))


class FaultCodes(AboutVehicle):
    codes: dict[str, str | None]

    def render(self, say: Voice) -> str:
        codes = [
            say("vehicle.code", code=code, meaning=meaning) if meaning else code
            for code, meaning in self.codes.items()
        ]
        return say(
            "vehicle.codes" if codes else "vehicle.no_codes", plate=self.vehicle, codes=codes
        )


async def history_of(ctx: Context, vehicle: Vehicle) -> History:
    rows = await ctx.db.fetch(
        "SELECT at, work FROM workshop.history WHERE plate = $1 ORDER BY at DESC LIMIT $2",
        *(vehicle.plate, _MOST_VISITS),
    )
    return History(
        vehicle=vehicle.plate,
        mileage=vehicle.mileage,
        unit=(await terms(ctx.db)).distance_unit,
        visits=[Visit(at=at, work=ctx.say.pick(work)) for at, work in rows],
    )


@tool(backend="vehicles", public=True, local=True)
async def vehicle_history(ctx: Context, args: VehicleArgs) -> History:
    """A vehicle's mileage and service history."""
    return await history_of(ctx, await find_vehicle(ctx, args.vehicle))


async def fault_codes_of(ctx: Context, vehicle: Vehicle) -> FaultCodes:
    if vehicle.fault_codes is None:
        raise NotFound("vehicle.unread", plate=vehicle.plate)
    rows = await ctx.db.fetch(
        "SELECT code, meaning FROM unnest($1::text[]) code LEFT JOIN workshop.fault_codes USING (code)",
        vehicle.fault_codes,
    )
    codes = {code: meaning and ctx.say.pick(meaning) for code, meaning in rows}
    return FaultCodes(vehicle=vehicle.plate, codes=codes)


@tool(backend="vehicles", public=True, local=True)
async def read_fault_codes(ctx: Context, args: VehicleArgs) -> FaultCodes:
    """The fault codes stored in a vehicle, with their meanings."""
    return await fault_codes_of(ctx, await find_vehicle(ctx, args.vehicle))


class Query(Args, frozen=True):
    query: Diagnosis


class Findings(Result):
    passages: list[Passage]

    def render(self, say: Voice) -> str:
        if not self.passages:
            return say("manual.nothing")
        best = self.passages[0]
        return say.paragraphs(quoted(best, say), best.url and say.spell(best.url))


@tool(backend="knowledge", public=True)
async def search_manuals(ctx: Context, args: Query) -> Findings:
    """Search the workshop's manuals and service bulletins. Gives passages."""
    return Findings(passages=await search(ctx, args.query, limit=2))


class RepairsArgs(Args, frozen=True):
    query: Name | None = None


class Repairs(Result):
    repairs: dict[str, str]
    more: int = 0  # that a narrower query would find

    def render(self, say: Voice) -> str:
        offered = say("repair.offered", repairs=list(self.repairs.values()) or None)
        return say.sentences(offered, say("repair.more", count=self.more) if self.more else None)


@tool(backend="workshop", public=True, local=True)
async def list_repairs(ctx: Context, args: RepairsArgs) -> Repairs:
    """The repairs that the workshop offers, by id. `query` is words of their names."""
    known = await operations(ctx.db)
    found = closest(known, args.query or "") or known
    return Repairs(
        repairs={one.code: _described(one, ctx.say) for one in found[:_MOST_REPAIRS]},
        more=len(found[_MOST_REPAIRS:]),
    )


def _described(one: Operation, say: Voice) -> str:
    name = say.pick(one.name)
    return headline(say("repair.per_item", name=name)) if one.per_item else name


async def about_shop(ctx: Context) -> str:
    """The models, the repairs and the technicians, so that most quotes need no look-up."""
    known, say = await operations(ctx.db), ctx.say
    listed = sorted(known, key=lambda one: one.code) if not known[_MOST_REPAIRS:] else []
    repairs = "; ".join(f"{one.code}: {_described(one, say)}" for one in listed)
    crew = [one for one in await technicians(ctx.db) if not one.is_retired]
    models = "; ".join(await models_on_file(ctx.db))
    return (
        "This is a car workshop, and you help its service adviser. Name a vehicle by its plate, or "
        "else by its VIN, its year and model, its model or its make alone; a tool says so if "
        "several fit. Put a nickname, a kind of vehicle or a translated name as the model on file "
        "that it means, and ask if it could mean more than one. "
        f"Models on file: {models or 'not listed here'}. "
        "Work is reported, inspected, stopped and printed on the Workshop page, not here. "
        f"Repairs, by id: {repairs or 'find them with list_repairs'}. "
        f"Technicians, by id: {'; '.join(f'{one.id}: {say.pick(one.name)}' for one in crew)}."
    )


class OrdersArgs(Args, frozen=True):
    order_id: Id | None = None
    vehicle: Name | None = None


class Standing(BaseModel):
    order_id: str
    vehicle: str
    status: str
    bay: str | None
    technicians: list[str]
    promised_at: datetime | None


class Orders(Result):
    orders: list[Standing]
    # By order. A model is given a time as its day alone, and an owner asks for the hour.
    clock: dict[str, str] = Field(default_factory=dict)

    def claims(self) -> Iterable[Claim]:
        for one in self.orders:
            facts = dict(one) | {"promised_time": self.clock.get(one.order_id)}
            yield from Claim.all(f"work_order:{one.order_id}", facts)

    def topics(self) -> Iterable[tuple[str, str]]:
        return [("work_order", one.order_id) for one in self.orders]

    def render(self, say: Voice) -> str:
        if not self.orders:
            return say("order.none")
        rows = (
            (
                o.order_id,
                o.vehicle,
                say.term("standing", o.status),
                o.bay,
                o.technicians or None,
                o.promised_at,
            )
            for o in self.orders
        )
        table = say.table([say.term("column", name) for name in Standing.model_fields], rows)
        return say.paragraphs(say("order.heading"), table)


@tool(backend="workshop", local=True)
async def query_work_orders(ctx: Context, args: OrdersArgs) -> Orders:
    """Where one work order stands, or a vehicle's, or else all that are open or wait to be resumed."""
    plate = (await find_vehicle(ctx, args.vehicle)).plate if args.vehicle else None
    rows = await ctx.db.fetch(
        """
        SELECT order_id FROM workshop.orders
        WHERE plate = $1 OR ($1 IS NULL AND status <> 'ready' AND collected_at IS NULL)
        ORDER BY opened_at DESC LIMIT $2
        """,
        plate,
        _MOST_ORDERS,
    )
    orders = [await load_order(ctx, args.order_id)] if args.order_id else []
    standings = []
    for order in orders or await load_orders(ctx, [row["order_id"] for row in rows]):
        shown = {
            "vehicle": order.vehicle.plate,
            "status": order.standing,
            "technicians": [ctx.say.pick(job.name) for job in order.open_jobs],
        }
        standings.append(Standing(**dict(order) | shown))
    clock = {
        one.order_id: f"{one.promised_at.astimezone(ctx.say.zone):%H:%M}"
        for one in standings
        if one.promised_at
    }
    return Orders(orders=standings, clock=clock)
