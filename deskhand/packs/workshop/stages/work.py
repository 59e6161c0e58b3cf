from collections import Counter
from collections.abc import Sequence
from datetime import datetime, time, timedelta

from pydantic import Field

from deskhand import Id, Report, ToolError, Verdict, Write
from deskhand.packs.workshop.orders import Order, load_order
from deskhand.packs.workshop.repairs import MOST_OF_ONE, MOST_REPAIRS, Wanted, find_repairs
from deskhand.packs.workshop.stages.base import OrderArgs, Stage, quoted, stage
from deskhand.packs.workshop.stages.quote import booked_on, costed
from deskhand.packs.workshop.technicians import Technician, technicians

_PROBLEMS = {"done": None, "fault": "new_fault", "away": "technician_away", "blocked": "blocked"}


class WorkArgs(OrderArgs, frozen=True):
    technician: Id
    bay: Id


class Worked(Stage):
    technician: str
    repairs: list[str]
    by: str
    further: list[Wanted] = Field(default_factory=list)  # the repairs that they ask to add


async def _judge(ctx: Write, args: WorkArgs) -> Verdict:
    say, order = ctx.say, await load_order(ctx, args.order_id)
    job = next((job for job in order.open_jobs if job.technician == args.technician), None)
    if job is None or args.bay != order.bay:
        summary = say("work.any", order=order.order_id)
        return quoted(ctx, order, summary, {"after_jobs": len(order.jobs)}, unless="unassigned")
    summary = say(
        "work.job",
        order=order.order_id,
        name=say.pick(job.name),
        repairs=order.names(job.repairs, say),
    )
    return quoted(
        ctx,
        order,
        summary,
        {"job": job.id},
        unless="unpicked" if order.parts("needed", "reserved") else None,
        awaits=list(_PROBLEMS),
        explanation=say("work.on_the_board"),
    )


def is_theirs(order: Order, verdict: Verdict, name: str, everyone: Sequence[Technician]) -> bool:
    own = {one.id for one in everyone if one.signs_in_as(name)}
    return any(job.id == verdict.effect.get("job") and job.technician in own for job in order.jobs)


async def _is_for(ctx: Write, verdict: Verdict, name: str) -> bool:
    return is_theirs(await load_order(ctx, verdict.name), verdict, name, await technicians(ctx.db))


async def _check(ctx: Write, verdict: Verdict, report: Report) -> str | None:
    """Further work that could not be quoted is refused now, while the technician can put it right."""
    say, counts = ctx.say, _counted(report)
    if report.outcome != "fault":
        return say("check.no_items") if counts else None
    if not counts:
        return None if (report.note or "").strip() else say("check.what_fault")
    if len(counts) > MOST_REPAIRS or max(counts.values()) > MOST_OF_ONE:
        return say("check.too_many", repairs=MOST_REPAIRS, each=MOST_OF_ONE)
    order = await load_order(ctx, verdict.name)
    try:
        repairs = await find_repairs(ctx, _further(report))
        await costed(ctx, order.vehicle, repairs)
    except ToolError as error:
        return say(error.phrase, **error.values)
    booked = await booked_on(ctx, order.vehicle)
    for one, _ in repairs:
        if (where := booked.get(one.code)) and not (one.per_item and where == order.order_id):
            return say("refusal.booked", orders=where)
    return None


def _counted(report: Report) -> Counter[str]:
    """A code is the same in any letter case."""
    spelled = {code.casefold(): code for code in report.items}
    return Counter(spelled[code.casefold()] for code in report.items)


def _further(report: Report) -> list[Wanted]:
    return [Wanted(id=code, quantity=count) for code, count in _counted(report).items()]


async def _commit(ctx: Write, verdict: Verdict) -> Worked:
    say, report, order = ctx.say, ctx.report, await load_order(ctx, verdict.name)
    assert report
    [job] = (job for job in order.jobs if job.id == verdict.effect["job"])
    await ctx.db.execute(
        "UPDATE workshop.jobs SET outcome = $2, ended_at = clock_timestamp() WHERE id = $1",
        job.id,
        report.outcome,
    )
    if report.outcome == "done":
        own = "WHERE order_id = $1 AND operation = ANY($2)"
        for change in ("workshop.items SET is_done = true", "workshop.lines SET state = 'fitted'"):
            await ctx.db.execute(f"UPDATE {change} {own}", order.order_id, job.repairs)
    if report.outcome == "away":
        tomorrow = ctx.now.astimezone(say.zone) + timedelta(days=1)
        await ctx.db.execute(
            "INSERT INTO workshop.leave VALUES ($1, tstzrange(now(), $2))",
            job.technician,
            datetime.combine(tomorrow, time(), say.zone),
        )
    name, repairs = say.pick(job.name), order.names(job.repairs, say)
    return Worked(
        order_id=order.order_id,
        technician=job.technician,
        repairs=job.repairs,
        by=report.by,
        note=report.note,
        problem=_PROBLEMS[report.outcome],
        further=_further(report),
        is_critical=report.outcome == "blocked",
        text=say.sentences(
            say(f"work.{report.outcome}", name=name, repairs=repairs),
            report.note and say("work.note", by=report.by, note=report.note),
        ),
    )


record_work = stage(
    "record_work",
    "Stage 5, once for each job: wait for the technician's report, and record it.",
    WorkArgs,
    Worked,
    _judge,
    _commit,
    check_report=_check,
    is_for=_is_for,
)
