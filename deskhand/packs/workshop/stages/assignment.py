from decimal import Decimal

from pydantic import AwareDatetime, BaseModel, Field

from deskhand import Name, NotFound, Verdict, Write
from deskhand.packs.workshop import technicians
from deskhand.packs.workshop.orders import Order, load_order
from deskhand.packs.workshop.stages.base import OrderArgs, Stage, quoted, stage


class AssignArgs(OrderArgs, frozen=True):
    technician: Name | None = None  # someone in particular, for the repairs of their trades


class Share(BaseModel):
    technician: str
    repairs: list[str]


class Assigned(Stage):
    bay: str | None = None
    technician: str | None = None  # of the first job
    jobs: list[Share] = Field(default_factory=list)
    promised_at: AwareDatetime | None = None


async def _judge(ctx: Write, args: AssignArgs) -> Verdict:
    """Who and where are not part of the effect: they are chosen again at the commit."""
    say, order = ctx.say, await load_order(ctx, args.order_id)
    everyone = await technicians.technicians(ctx.db)
    trades = list(dict.fromkeys(item.trade for item in order.to_do))
    named = [one for one in everyone if one.is_called(args.technician or "")]
    named = named or [one for one in everyone if one.named_in(args.technician or "")]
    wanted = next(iter(named), None)
    if args.technician and not wanted:
        raise NotFound("job.nobody_called", name=args.technician)
    summary = say("job.assign", order=order.order_id)
    effect = {"after_jobs": len(order.jobs), "technician": wanted and wanted.id}
    unless = (
        "unchecked"
        if order.parts("needed")
        else "assigned"
        if order.open_jobs or (order.bay and not trades)
        else None
    )

    def found(**more: object) -> Verdict:
        return quoted(ctx, order, summary, effect, unless=unless, **more)

    if wanted and (wanted.is_away or not any(map(wanted.does, trades))):
        problem = "technician_away" if wanted.is_away else "technician_unqualified"
        return found(rule=problem, explanation=say(f"job.{problem}", name=say.pick(wanted.name)))
    present = [one for one in everyone if not one.is_away]
    if lacking := [trade for trade in trades if not any(one.does(trade) for one in present)]:
        why = say(
            "job.no_technician", trades=[say.term("trade", trade or "any") for trade in lacking]
        )
        return found(rule="no_technician", explanation=why)
    preferred = [wanted.id] if wanted else [job.technician for job in order.jobs]
    crew = technicians.crew_for(trades, [one for one in present if not one.is_busy], preferred)
    bay = order.bay or await _free_bay(ctx, order)
    if not bay or crew is None or (wanted and wanted.is_busy):
        return found(is_queued=True, explanation=say("job.no_one_free" if bay else "job.no_bay"))
    return found(inputs={"bay": bay, "crew": {trade: one.id for trade, one in crew.items()}})


async def _free_bay(ctx: Write, order: Order) -> str | None:
    """None too while another order has the same car in a bay."""
    bay: str | None = await ctx.db.fetchval(
        """
        SELECT min(id) FROM workshop.bays WHERE order_id IS NULL AND NOT is_retired AND NOT EXISTS (
            SELECT FROM workshop.bays JOIN workshop.orders USING (order_id) WHERE plate = $1
        )
        """,
        order.vehicle.plate,
    )
    return bay


async def _commit(ctx: Write, verdict: Verdict) -> Assigned:
    say, order = ctx.say, await load_order(ctx, verdict.name)
    if not verdict.inputs:
        return Assigned(
            order_id=order.order_id,
            problem=verdict.rule,
            is_critical=verdict.rule == "no_technician",
            text=verdict.explanation,
        )
    bay, crew = verdict.inputs["bay"], verdict.inputs["crew"]
    await ctx.db.execute(
        "UPDATE workshop.bays SET order_id = $1 WHERE id = $2", order.order_id, bay
    )
    for technician in dict.fromkeys(crew[item.trade] for item in order.to_do):
        own = [item for item in order.to_do if crew[item.trade] == technician]
        await ctx.db.execute(
            """
            INSERT INTO workshop.jobs (order_id, technician, bay, repairs, hours)
            VALUES ($1, $2, $3, $4, $5)
            """,
            *(
                order.order_id,
                technician,
                bay,
                [i.operation for i in own],
                sum(i.hours for i in own),
            ),
        )
    jobs = (await load_order(ctx, order.order_id)).open_jobs
    longest = max((job.hours for job in jobs), default=0)  # none, if only the inspection is left
    promised_at = await promise(ctx, order, longest + technicians.INSPECTION_HOURS)
    names = [say.pick(job.name) for job in jobs]
    text = say("job.assigned" if jobs else "job.in_bay", names=names, bay=bay, at=promised_at)
    return Assigned(
        order_id=order.order_id,
        bay=bay,
        technician=jobs[0].technician if jobs else None,
        jobs=[Share(**dict(job)) for job in jobs],
        promised_at=promised_at,
        text=text,
    )


async def promise(ctx: Write, order: Order, hours_left: Decimal) -> AwareDatetime:
    """Set the time at which the car can be collected."""
    shop = await technicians.terms(ctx.db)
    at = shop.after(ctx.now, hours_left + technicians.HAND_OVER_HOURS, ctx.settings.timezone)
    await ctx.db.execute(
        "UPDATE workshop.orders SET promised_at = $2 WHERE order_id = $1", order.order_id, at
    )
    return at


assign_job = stage(
    "assign_job",
    "Stage 3: take a free bay and qualified technicians. Gives bay and jobs, each with its technician.",
    AssignArgs,
    Assigned,
    _judge,
    _commit,
)
