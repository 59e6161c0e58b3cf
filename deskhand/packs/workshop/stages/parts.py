from collections import Counter
from decimal import Decimal

from pydantic import BaseModel, Field

from deskhand import Json, Money, Name, Verdict, Write
from deskhand.packs.workshop.orders import Line, cost_of, listed, load_order
from deskhand.packs.workshop.stages.base import OrderArgs, Stage, quoted, stage
from deskhand.packs.workshop.vehicles import Texts


class PartsArgs(OrderArgs, frozen=True):
    substitutes: dict[Name, Name] = Field(default_factory=dict)


class Part(BaseModel):
    sku: str
    name: Texts
    price: Decimal
    stock: int
    lead_days: int | None


class Shortage(BaseModel):
    sku: str
    lead_days: int | None
    substitute: str | None  # the cheapest that is in stock


class Checked(Stage):
    reserved: list[str] = Field(default_factory=list)
    missing: list[Shortage] = Field(default_factory=list)


class Picked(Stage):
    picked: list[str]


async def _choices(ctx: Write, sku: str) -> dict[str, Part]:
    """The part itself, then its substitutes by price."""
    rows = await ctx.db.fetch(
        """
        SELECT * FROM workshop.parts
        WHERE sku = $1 OR sku IN (SELECT substitute FROM workshop.substitutes WHERE sku = $1)
        ORDER BY sku <> $1, price, sku
        """,
        sku,
    )
    return {row["sku"]: Part(**row) for row in rows}


async def _judge_check(ctx: Write, args: PartsArgs) -> Verdict:
    order = await load_order(ctx, args.order_id)
    needed, lines, fits = order.parts("needed"), [], True
    for line in needed:
        part = (await _choices(ctx, line.sku)).get(args.substitutes.get(line.sku, line.sku))
        fits &= part is not None
        is_swapped = part and part.sku != line.sku
        lines.append(Line(**dict(line) | dict(part)) if part and is_swapped else line)
    extra = cost_of([], lines) - cost_of([], needed)
    # A dearer substitute is not what was quoted, so it needs a confirmation of its own.
    dearer: Json = {}
    if extra > 0:
        bill = ctx.say("quote.extra", total=Money(order.total + extra, order.currency))
        dearer = {
            "quote": None,
            "to_customer": -extra,
            "currency": order.currency,
            "explanation": bill,
        }
    return quoted(
        ctx,
        order,
        ctx.say(
            "parts.dearer" if dearer else "parts.check",
            order=order.order_id,
            parts=listed(lines, ctx.say),
        ),
        {"lines": [line.model_dump(mode="json") for line in lines], "quote": order.quote},
        unless=None if fits else "no_substitute",
        **dearer,
    )


async def _reserve(ctx: Write, verdict: Verdict) -> Checked:
    """All or nothing, so that two orders cannot each hold half of what both need."""
    say, order = ctx.say, await load_order(ctx, verdict.name)
    lines = [Line(**line) for line in verdict.effect["lines"]]
    taken: Counter[str] = Counter()
    missing, told = [], []
    for as_quoted, line in zip(order.parts("needed"), lines, strict=True):
        choices = await _choices(ctx, as_quoted.sku)
        enough = [p for p in choices.values() if p.stock - taken[p.sku] >= line.quantity]
        if choices[line.sku] in enough:
            taken[line.sku] += line.quantity
            continue
        days, other = choices[line.sku].lead_days, next(iter(enough), None)
        missing.append(Shortage(sku=as_quoted.sku, lead_days=days, substitute=other and other.sku))
        phrase = "parts.lacking" if days is None else "parts.missing"
        told.append(say(phrase, part=say.pick(line.name), days=days))
        told.append(
            say("parts.instead", part=say.pick(other.name)) if other else say("parts.nothing_else")
        )
    if missing:
        return Checked(
            order_id=order.order_id,
            problem="missing_part",
            is_critical=not all(one.substitute for one in missing),
            missing=missing,
            text=say.sentences(*told),
        )
    await ctx.db.execute(
        "UPDATE workshop.parts SET stock = stock - value::integer FROM jsonb_each($1) WHERE sku = key",
        taken,
    )
    await ctx.db.execute(
        """
        UPDATE workshop.lines old SET sku = new.sku, price = new.price, state = 'reserved'
        FROM jsonb_populate_recordset(NULL::workshop.lines, $1) new WHERE old.id = new.id
        """,
        [{"id": line.id, "sku": line.sku, "price": line.price} for line in lines],
    )
    text = say("parts.reserved", parts=listed(lines, say)) if lines else say("parts.none")
    if difference := cost_of([], lines) - cost_of([], order.parts("needed")):
        bill = Money(order.total + difference, order.currency)
        text = say.sentences(text, say("parts.new_bill", total=bill))
    return Checked(order_id=order.order_id, reserved=list(taken), text=text)


async def _judge_pick(ctx: Write, args: OrderArgs) -> Verdict:
    order = await load_order(ctx, args.order_id)
    return quoted(
        ctx,
        order,
        ctx.say("parts.pick", order=order.order_id),
        {"jobs": [job.id for job in order.open_jobs]},
        unless=None if order.open_jobs or (order.bay and not order.to_do) else "unassigned",
    )


async def _pick(ctx: Write, verdict: Verdict) -> Picked:
    say, order = ctx.say, await load_order(ctx, verdict.name)
    lines = order.parts("reserved")
    await ctx.db.execute(
        "UPDATE workshop.lines SET state = 'picked' WHERE id = ANY($1)", [line.id for line in lines]
    )
    text = say("parts.picked" if lines else "parts.none_to_pick", bay=order.bay)
    return Picked(order_id=order.order_id, picked=[line.sku for line in lines], text=text)


check_parts = stage(
    "check_parts",
    "Stage 2: check the stock and reserve the order's parts. substitutes maps a SKU to another.",
    PartsArgs,
    Checked,
    _judge_check,
    _reserve,
)
pick_parts = stage(
    "pick_parts",
    "Stage 4: issue the reserved parts to the bay.",
    OrderArgs,
    Picked,
    _judge_pick,
    _pick,
)
