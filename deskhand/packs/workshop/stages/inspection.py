from collections.abc import Sequence
from decimal import Decimal

from pydantic import AwareDatetime, Field

from deskhand import Report, Verdict, Write
from deskhand.packs.workshop.orders import Order, load_order, write_history
from deskhand.packs.workshop.stages.assignment import promise
from deskhand.packs.workshop.stages.base import OrderArgs, Stage, quoted, stage
from deskhand.packs.workshop.technicians import Technician, technicians


class Inspected(Stage):
    by: str
    rework: list[str] = Field(default_factory=list)
    promised_at: AwareDatetime | None = None


async def _judge(ctx: Write, args: OrderArgs) -> Verdict:
    order = await load_order(ctx, args.order_id)
    return quoted(
        ctx,
        order,
        ctx.say("inspection.of", order=order.order_id),
        {"after_inspections": len(order.inspections)},
        unless="unfinished" if order.to_do else None,
        awaits=["passed", "failed"],
        explanation=ctx.say("work.on_the_board"),
    )


def has_worked_on(order: Order, name: str, everyone: Sequence[Technician]) -> bool:
    own = {one.id for one in everyone if one.is_called(name)}
    return any(job.technician in own and job.outcome == "done" for job in order.jobs)


def may_inspect(order: Order, name: str, everyone: Sequence[Technician]) -> bool:
    is_on_file = any(one.signs_in_as(name) and not one.is_retired for one in everyone)
    return is_on_file and not has_worked_on(order, name, everyone)


async def _is_for(ctx: Write, verdict: Verdict, name: str) -> bool:
    return may_inspect(await load_order(ctx, verdict.name), name, await technicians(ctx.db))


async def _check(ctx: Write, verdict: Verdict, report: Report) -> str | None:
    """A note is never read for what failed: it may as well name what is fine."""
    say, order = ctx.say, await load_order(ctx, verdict.name)
    if has_worked_on(order, report.by, await technicians(ctx.db)):
        return say("check.own_work", name=report.by)
    if report.outcome != "failed":
        return say("check.no_items") if report.items else None
    codes = [item.operation for item in order.items]
    is_unsaid = report.note and codes[1:] and not report.items
    unknown = _named(report) - {code.casefold() for code in codes}
    return say("check.which_failed", codes=codes) if is_unsaid or unknown else None


def _named(report: Report) -> set[str]:
    return {code.casefold() for code in report.items}


async def _commit(ctx: Write, verdict: Verdict) -> Inspected:
    say, report, order = ctx.say, ctx.report, await load_order(ctx, verdict.name)
    assert report
    picked = [item.operation for item in order.items if item.operation.casefold() in _named(report)]
    rework = [] if report.outcome == "passed" else picked or [i.operation for i in order.items]
    await ctx.db.execute(
        "INSERT INTO workshop.inspections VALUES ($1, $2, $3, $4, $5, now(), $6)",
        *(ctx.key, order.order_id, report.outcome, report.by, report.note, rework),
    )
    said = {"order_id": order.order_id, "by": report.by, "note": report.note}
    note = report.note and say("work.note", by=report.by, note=report.note)
    if report.outcome == "passed":
        at = await _make_ready(ctx, order)
        return Inspected(
            **said, promised_at=at, text=say.sentences(say("inspection.passed", by=report.by), note)
        )
    await ctx.db.execute(
        "UPDATE workshop.items SET is_done = false WHERE order_id = $1 AND operation = ANY($2)",
        *(order.order_id, rework),
    )
    text = say.sentences(say("inspection.failed", repairs=order.names(rework, say)), note)
    return Inspected(**said, problem="failed_inspection", rework=rework, text=text)


async def _make_ready(ctx: Write, order: Order) -> AwareDatetime:
    await ctx.db.execute(
        "UPDATE workshop.orders SET status = 'ready' WHERE order_id = $1", order.order_id
    )
    await ctx.db.execute(
        "UPDATE workshop.bays SET order_id = NULL WHERE order_id = $1", order.order_id
    )
    await write_history(ctx, order.order_id)
    return await promise(ctx, order, Decimal(0))


inspect_work = stage(
    "inspect_work",
    "Stage 6: wait for the final check and road test. A pass makes the car ready for hand-over.",
    OrderArgs,
    Inspected,
    _judge,
    _commit,
    check_report=_check,
    is_for=_is_for,
)
