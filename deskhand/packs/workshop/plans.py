"""What a work order's plan must be, how one begins from a report, and how one gets past a setback."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from pydantic import Field

from deskhand import Args, Context, Json, Name, Plan, Rounds, StaffRoute, Step, Task
from deskhand.packs.workshop.orders import Order, load_order
from deskhand.packs.workshop.repairs import Repairs
from deskhand.packs.workshop.stages.base import RESUME, STAGES
from deskhand.packs.workshop.stages.quote import Diagnosis
from deskhand.packs.workshop.stages.resumption import ResumeArgs
from deskhand.sdk.plans import StepEnded, is_reference, literal

CREATE, CHECK, ASSIGN, PICK, WORK, INSPECT = STAGES


class DiagnosisReport(Args, frozen=True):
    vehicle: Name = Field(description="A plate, a VIN, or a model of which there is only one")
    diagnosis: Diagnosis = Field(description="The cause, for the record")
    repairs: Repairs = Field(
        description="Each an operation's id and quantity, its id alone, or words for it"
    )


def _from_report(report: DiagnosisReport) -> Plan:
    step = {"id": "order", "skill": "repair-vehicle", "args": literal(report.model_dump())}
    return Plan.parse({"steps": [step]})


ORCHESTRATE = StaffRoute(
    path="/api/workorder/orchestrate",
    summary="Start a work order from a diagnosis report",
    body=DiagnosisReport,
    plan=_from_report,
)


def _from_a_stop(args: ResumeArgs) -> Plan:
    given = literal(args.model_dump(exclude_defaults=True))
    return Plan.parse({"steps": [{"id": "order", "skill": "resume-work-order", "args": given}]})


RESUMING = StaffRoute(
    path="/api/workorder/resume",
    summary="Offer to go on with a stopped work order",
    body=ResumeArgs,
    plan=_from_a_stop,
)


def check_plan(tasks: Sequence[Task], is_replan: bool) -> Iterator[str]:
    """A replan may leave out what is done already. Each stage checks that against the order."""
    steps = {stage: [task for task in tasks if task.tool == stage] for stage in STAGES}
    steps[CREATE] += [task for task in tasks if task.tool == RESUME]
    is_partial = is_replan and not steps[CREATE]
    required = STAGES if not is_partial else STAGES[1:] if steps[CHECK] else (ASSIGN, WORK, INSPECT)
    if missing := [stage for stage in required if not steps[stage]]:
        yield f"it leaves out {', '.join(missing)}; a work order goes {' → '.join(STAGES)}"
    for stage, own in steps.items():
        if stage != WORK and (own[1:] or any(task.for_each is not None for task in own)):
            yield f"{stage} must run once: a plan carries one work order"
    by_id, present = {task.id: task for task in tasks}, [own for own in steps.values() if own]
    for earlier, later in pairwise(present):
        for before, task in ((before, task) for before in earlier for task in later):
            if before.id not in _ancestors(task, by_id):
                remedy = f"pass it a result of {before.id!r}"
                yield f"step {task.id!r}: {task.tool} must follow {before.tool}; {remedy}"
    for task in (task for own in present for task in own):
        if task.when != present[0][0].when:
            yield f"step {task.id!r}: {task.tool} is required, so it can have no `when` of its own"
        yield from (f"step {task.id!r}: {problem}" for problem in _check_arguments(task, is_replan))


def _check_arguments(task: Task, is_replan: bool) -> Iterator[str]:
    if task.tool == RESUME:
        yield from ["the order has not stopped"] if is_replan else []
        return
    if task.tool == CREATE:
        if is_replan != ("order_id" in task.args):
            yield "give order_id in a replan, to add to that order, and at no other time"
        return
    passed = [
        *([] if is_replan else ["order_id"]),
        *(["technician", "bay"] if task.tool == WORK else []),
    ]
    for name in passed:
        if not is_reference(task.args.get(name)):
            yield f"{name} must be a reference to an earlier stage's result, such as $step.{name}"


def _ancestors(task: Task, by_id: Mapping[str, Task]) -> set[str]:
    found, ahead = set(), list(task.after)
    while ahead:
        if (name := ahead.pop()) not in found:
            found.add(name)
            ahead += by_id[name].after
    return found


async def order_of(ctx: Context, rounds: Rounds) -> Order | None:
    """The order that a run has opened, if it got that far."""
    opened = (end.result for end in rounds[0] if end.tool in (CREATE, RESUME) and end.result)
    return await load_order(ctx, result["order_id"]) if (result := next(opened, None)) else None


async def replan(ctx: Context, rounds: Rounds) -> list[Step]:
    """A substitute part, another technician, rework, or a quote for the work that a fault needs."""
    order = await order_of(ctx, rounds)
    failed = [end for end in rounds[-1] if end.tool in STAGES and end.outcome.status == "failed"]
    if order is None or not failed or not all(map(_can_be_passed, failed)):
        return []
    results = [end.result for end in failed if end.result]
    faults = [result for result in results if result["problem"] == "new_fault"]
    notes = "; ".join(fault["note"] for fault in faults if fault["note"])
    further = [one for fault in faults for one in fault.get("further", ())]
    missing = [one for result in results for one in result.get("missing", ())]
    substitutes = {one["sku"]: one["substitute"] for one in missing}
    stages: dict[str, Json] = {}
    if further:
        picked = {"vehicle": order.vehicle.plate, "diagnosis": notes, "repairs": further}
        stages[CREATE] = literal(picked)
    elif faults:
        stages[CREATE] = {
            "vehicle": "$fault.vehicle",
            "diagnosis": "$fault.cause",
            "repairs": "$fault.repairs",
        }
    if faults or order.parts("needed"):
        stages[CHECK] = {"substitutes": literal(substitutes)}
    stages[ASSIGN] = {}
    if faults or order.parts("needed", "reserved"):
        stages[PICK] = {}
    stages |= {WORK: {"technician": "$item.technician", "bay": f"${ASSIGN}.bay"}, INSPECT: {}}
    steps, order_id = [], order.order_id
    for tool, args in stages.items():
        each = f"${ASSIGN}.jobs" if tool == WORK else None
        steps.append(Step(id=tool, tool=tool, args={"order_id": order_id, **args}, for_each=each))
        order_id = f"${tool}.results.0.order_id" if each else f"${tool}.order_id"
    return [_diagnosis(order, notes), *steps] if faults and not further else steps


def _can_be_passed(end: StepEnded) -> bool:
    """A setback can. So can a no to more work, after which the order goes on as first quoted."""
    return end.outcome.reason == "changed" or end.tool == CREATE


def _diagnosis(order: Order, notes: str) -> Step:
    args = {
        "vehicle": order.vehicle.plate,
        "symptom": notes,
        "besides": [item.operation for item in order.items],
    }
    return Step(id="fault", tool="diagnose_vehicle", args=literal(args))
