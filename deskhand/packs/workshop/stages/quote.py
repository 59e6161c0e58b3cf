from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from deskhand import Args, Context, Id, Json, Money, Name, NotFound, Verdict, Write
from deskhand.packs.workshop.operations import Operation
from deskhand.packs.workshop.orders import Item, Line, Order, cost_of, load_order, priced
from deskhand.packs.workshop.repairs import MOST_REPAIRS, Wanted, find_repairs
from deskhand.packs.workshop.stages.base import STAGES, Stage, stage, verdict
from deskhand.packs.workshop.technicians import terms
from deskhand.packs.workshop.vehicles import Vehicle, find_vehicle
from deskhand.sdk.money import exact

Diagnosis = Annotated[str, Field(max_length=8000)]


class QuoteArgs(Args, frozen=True):
    vehicle: Name
    repairs: list[Wanted | Name] = Field(max_length=MOST_REPAIRS)
    diagnosis: Diagnosis = ""
    order_id: Id | None = None  # to add repairs to, in a replan


class Opened(Stage):
    vehicle: str
    repairs: list[str]
    parts: list[str]
    hours: Decimal
    total: Decimal
    currency: str


async def _judge(ctx: Write, args: QuoteArgs) -> Verdict:
    say, currency = ctx.say, (await terms(ctx.db)).currency
    order = await load_order(ctx, args.order_id) if args.order_id else None
    vehicle = order.vehicle if order else await find_vehicle(ctx, args.vehicle)
    if not args.repairs:  # a diagnosis has found none
        raise NotFound("diagnosis.which")
    wanted = await find_repairs(ctx, args.repairs)
    booked = await booked_on(ctx, vehicle)

    def is_new(one: Operation) -> bool:
        is_one_more = order and one.per_item and booked.get(one.code) == order.order_id
        return one.code not in booked or bool(is_one_more)

    # More work for an order leaves out what is booked; a whole new order for it is a duplicate.
    repairs = [(one, count) for one, count in wanted if not order or is_new(one)] or wanted
    items, lines = await costed(ctx, vehicle, repairs)
    total, name = cost_of(items, lines), order.order_id if order else vehicle.plate
    summary = say(
        "quote.more" if order else "quote.new",
        order=name,
        vehicle=vehicle.label(say),
        repairs=[item.label(say) for item in items],
    )
    effect = effect_of(ctx, order, vehicle, items, lines) | {"diagnosis": args.diagnosis}
    twice = sorted({booked[one.code] for one, _ in repairs if not is_new(one)})
    if rule := "closed" if order and order.status != "open" else twice and "booked":
        why = say(f"refusal.{rule}", orders=twice)
        return verdict(name, summary, effect, outcome="refuse", rule=rule, explanation=why)
    bill = order and say("quote.extra", total=Money(order.total + total, currency))
    return verdict(
        name,
        summary,
        effect,
        to_customer=-total,
        currency=currency,
        covers=STAGES[1:],
        explanation=say.paragraphs(
            bill or say("quote.payable"), priced(items, lines, currency, say), say("quote.covers")
        ),
    )


def effect_of(
    ctx: Write, order: Order | None, vehicle: Vehicle, items: Sequence[Item], lines: Sequence[Line]
) -> Json:
    return {
        "order_id": order and order.order_id,
        "plate": vehicle.plate,
        "items": [
            item.model_dump(mode="json", exclude={"quantity"} if item.quantity == 1 else None)
            for item in items
        ],
        "lines": [line.model_dump(mode="json") for line in lines],
        "asked_at": ctx.asked_at.isoformat(),  # no second request may join in and drive the order too
    }


async def booked_on(ctx: Context, vehicle: Vehicle) -> dict[str, str]:
    """The open order that each of the vehicle's repairs is on."""
    rows = await ctx.db.fetch(
        """
        SELECT operation, order_id FROM workshop.items JOIN workshop.orders USING (order_id)
        WHERE plate = $1 AND status = 'open'
        """,
        vehicle.plate,
    )
    return {row["operation"]: row["order_id"] for row in rows}


async def costed(
    ctx: Context, vehicle: Vehicle, repairs: Sequence[tuple[Operation, int]]
) -> tuple[list[Item], list[Line]]:
    """The labour and the parts of these repairs, each with its quantity, at today's prices."""
    shop, items, lines = await terms(ctx.db), [], []
    for one, count in repairs:
        labour = one.hours * shop.labour_rate if one.labour is None else one.labour
        items.append(
            Item(
                operation=one.code,
                name=one.name,
                trade=one.trade,
                quantity=count,
                hours=one.hours * count,
                labour=exact(labour * count, shop.currency),
            )
        )
        for line in await _parts_for(ctx, one, vehicle):
            lines.append(line.model_copy(update={"quantity": line.quantity * count}))
    return items, lines


async def _parts_for(ctx: Context, repair: Operation, vehicle: Vehicle) -> Sequence[Line]:
    rows = await ctx.db.fetch(
        """
        SELECT * FROM workshop.operation_parts JOIN workshop.parts USING (sku)
        WHERE operation = $1 ORDER BY sku, platform <> '*'
        """,
        repair.code,
    )
    # A part that is listed for this car and for any is needed once, as listed for this one.
    lines = {
        r["sku"]: Line(**r) for r in rows if r["platform"] == "*" or vehicle.takes(r["platform"])
    }
    if rows and not lines:
        raise NotFound(
            "repair.no_parts", repair=ctx.say.pick(repair.name), vehicle=vehicle.label(ctx.say)
        )
    return list(lines.values())


async def _commit(ctx: Write, verdict: Verdict) -> Opened:
    effect = verdict.effect
    if order_id := effect["order_id"]:
        await ctx.db.execute(
            "UPDATE workshop.orders SET quote = $2, diagnosis = diagnosis || $3 WHERE order_id = $1",
            *(order_id, ctx.key, "\n" + effect["diagnosis"]),
        )
    else:
        order_id = await ctx.db.fetchval(
            """
            INSERT INTO workshop.orders (plate, diagnosis, quote, currency, adviser)
            VALUES ($1, $2, $3, $4, $5) RETURNING order_id
            """,
            *(effect["plate"], effect["diagnosis"], ctx.key, verdict.currency, ctx.staff),
        )
    await add_repairs(ctx, order_id, effect)
    return await opened(ctx, order_id, "quote.extended" if effect["order_id"] else "quote.opened")


async def add_repairs(ctx: Write, order_id: str, effect: Json) -> None:
    await ctx.db.execute(
        """
        INSERT INTO workshop.items AS old (order_id, operation, quantity, hours, labour)
        SELECT $1, operation, coalesce(quantity, 1), hours, labour
        FROM jsonb_populate_recordset(NULL::workshop.items, $2)
        ON CONFLICT (order_id, operation) DO UPDATE SET
            quantity = old.quantity + excluded.quantity, hours = old.hours + excluded.hours,
            labour = old.labour + excluded.labour, is_done = false
        """,
        *(order_id, effect["items"]),
    )
    await ctx.db.execute(
        """
        INSERT INTO workshop.lines (order_id, operation, sku, quantity, price)
        SELECT $1, operation, sku, quantity, price FROM jsonb_populate_recordset(NULL::workshop.lines, $2)
        """,
        *(order_id, effect["lines"]),
    )


async def opened(ctx: Write, order_id: str, phrase: str) -> Opened:
    say, order = ctx.say, await load_order(ctx, order_id)
    hours, repairs = sum(item.hours for item in order.items), [i.operation for i in order.items]
    text = say(
        phrase,
        order=order_id,
        vehicle=order.vehicle.label(say),
        repairs=order.names(repairs, say),
        hours=hours,
        total=Money(order.total, order.currency),
    )
    return Opened(
        order_id=order_id,
        vehicle=order.vehicle.plate,
        repairs=repairs,
        parts=[line.sku for line in order.lines],
        hours=hours,
        total=order.total,
        currency=order.currency,
        text=text,
    )


create_work_order = stage(
    "create_work_order",
    "Stage 1 of 6: quote the repairs and open a work order. Each stage gives order_id to the next. "
    "Run the skill repair-vehicle, which has all six.",
    QuoteArgs,
    Opened,
    _judge,
    _commit,
)
