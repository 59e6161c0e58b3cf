"""The end of a work order's run: releasing what it still holds, and the execution report."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal

from pydantic import BaseModel

from deskhand import Account, Claim, Context, Money, Rounds, Voice
from deskhand.packs.workshop.orders import (
    Item,
    Line,
    Order,
    Stop,
    cost_of,
    listed,
    priced,
    write_history,
)
from deskhand.packs.workshop.plans import order_of
from deskhand.packs.workshop.stages.base import RESUME, STAGES
from deskhand.sdk.plans import Setback, StepEnded


class Entry(BaseModel):
    plan: int  # 0 for the first, then each replan's number
    tool: str
    outcome: str


class ExecutionReport(Account):
    order_id: str
    vehicle: str
    status: str
    steps: list[Entry]
    replans: int
    repairs: list[Item]  # those that were done
    not_done: list[Item]
    parts: list[Line]  # those that were fitted
    released: list[Line]
    hours: Decimal  # worked, rework included
    rework_hours: Decimal
    cost: Decimal
    currency: str
    pickup_at: datetime | None
    stop: Stop | None = None

    def setback(self) -> Setback | None:
        return None if self.status == "ready" else "stop"

    def claims(self) -> Iterable[Claim]:
        facts = self.model_dump(include={"status", "replans", "hours", "pickup_at"})
        return Claim.all(
            f"work_order:{self.order_id}", facts | {"cost": Money(self.cost, self.currency)}
        )

    def render(self, say: Voice) -> str:
        values = dict(self) | {"cost": Money(self.cost, self.currency)}
        steps = (
            (
                say("report.replan", number=e.plan) if e.plan else say("report.plan"),
                say.term("tool", e.tool),
                say.term("outcome", e.outcome),
            )
            for e in self.steps
        )
        left = [item.label(say) for item in self.not_done]
        return say.paragraphs(
            say.sentences(
                say(f"report.{self.status}", **values), self.stop.told(say) if self.stop else None
            ),
            say.table([say.term("column", name) for name in ("plan", "step", "outcome")], steps),
            priced(self.repairs, self.parts, self.currency, say)
            if self.repairs or self.parts
            else None,
            say.sentences(
                say("report.totals", **values),
                say("report.rework", **values) if self.rework_hours else None,
            ),
            say("report.released", parts=listed(self.released, say)) if self.released else None,
            say.sentences(
                say("report.left", repairs=left) if left else None,
                say("report.resumable", order=self.order_id) if self.stop else None,
            ),
        )


async def conclude(ctx: Context, rounds: Rounds) -> ExecutionReport | None:
    order = await order_of(ctx, rounds)
    if order is None:
        return None
    is_ready = order.status == "ready"
    stop = None if is_ready else await _why_stopped(ctx, order)
    if stop:
        await _release(ctx, order, stop)
    done, fitted = [item for item in order.items if item.is_done], order.parts("fitted")
    jobs = [job for job in order.jobs if job.outcome == "done"]
    worked = sum(job.hours for job in jobs)
    once = sum(i.hours for i in order.items if any(i.operation in job.repairs for job in jobs))
    return ExecutionReport(
        order_id=order.order_id,
        vehicle=order.vehicle.plate,
        status="ready" if is_ready else "stopped",
        steps=[
            Entry(plan=number, tool=end.tool, outcome=_outcome(end))
            for number, ends in enumerate(rounds)
            for end in ends
            # What a replan took over is listed where it ran.
            if end.tool != "react" and (end.outcome.status != "skipped" or ends is rounds[-1])
        ],
        replans=len(rounds) - 1,
        repairs=done,
        not_done=order.to_do,
        parts=fitted,
        released=[
            line.model_copy(update={"state": "released"})
            for line in order.parts("reserved", "picked")
        ],
        hours=worked,
        rework_hours=worked - once,
        cost=cost_of(done, fitted),
        currency=order.currency,
        pickup_at=order.promised_at if is_ready else None,
        stop=stop,
    )


async def _why_stopped(ctx: Context, order: Order) -> Stop:
    """Somebody's stop, or else the worst setback, or else the last thing that went wrong."""
    latest_first = (await ctx.actions.beside(order.quote))[::-1]
    if by := next((one.stopped_by for one in latest_first if one.stopped_by), None):
        return Stop(reason="stopped", by=by)
    for action in sorted(latest_first, key=lambda one: one.setback != "stop"):
        if action.setback and action.result:
            said = action.result
            missing = [part["sku"] for part in said.get("missing", ())]
            return Stop(
                reason=said["problem"], by=said.get("by"), note=said["note"], missing=missing
            )
        if action.state in ("expired", "declined", "refused", "failed"):
            return Stop(reason=action.state)
    return Stop(reason="interrupted")


def _outcome(end: StepEnded) -> str:
    if end.outcome.status != "failed":
        return "done" if end.outcome.status == "done" else "not_reached"
    if end.tool not in (*STAGES, RESUME, "diagnose_vehicle"):
        return "skipped"
    return str(
        (end.result or {}).get("problem")
        or ("called_off" if end.outcome.reason == "called_off" else "failed")
    )


async def _release(ctx: Context, order: Order, stop: Stop) -> None:
    for statement in (
        """
        WITH held AS (
            UPDATE workshop.lines SET state = 'released'
            WHERE order_id = $1 AND state IN ('reserved', 'picked') RETURNING sku, quantity
        )
        UPDATE workshop.parts p SET stock = stock + back.quantity
        FROM (SELECT sku, sum(quantity) AS quantity FROM held GROUP BY sku) back WHERE p.sku = back.sku
        """,
        """
        UPDATE workshop.jobs SET outcome = 'released', ended_at = clock_timestamp()
        WHERE order_id = $1 AND outcome IS NULL
        """,
        "UPDATE workshop.bays SET order_id = NULL WHERE order_id = $1",
    ):
        await ctx.db.execute(statement, order.order_id)
    await ctx.db.execute(
        "UPDATE workshop.orders SET status = 'stopped', promised_at = NULL, stop = $2 WHERE order_id = $1",
        *(order.order_id, stop.model_dump()),
    )
    await write_history(ctx, order.order_id)
