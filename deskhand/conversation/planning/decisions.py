"""What is to be done next, whoever decided it, and logging that as a plan."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from deskhand.conversation import draft_mode
from deskhand.conversation.next_steps import NextSteps
from deskhand.conversation.planning.rounds import Batch
from deskhand.conversation.turn import Turn
from deskhand.core.contracts import Limits, Schedule
from deskhand.core.events import Planned, Route
from deskhand.core.plans.plan import Step
from deskhand.core.plans.procedures import kind_of_run
from deskhand.core.plans.run_kinds import PROCEDURE, RunKind
from deskhand.core.visitors import Visit
from deskhand.db import event_log
from deskhand.settings import Settings


@dataclass(frozen=True)
class Decision:
    route: Route = field(default_factory=Route)
    next_steps: NextSteps = field(default_factory=NextSteps)
    batch: Batch | None = None  # if a model made it
    wants_results: bool = False
    hint: Sequence[Step] = ()  # what rules made of the message
    visit: Visit | None = None
    resumes: str | None = None


async def record(turn: Turn, decision: Decision, *, round: int = 0, **more: object) -> Schedule:
    """If another attempt got there first, its plan is the one that runs."""
    may_be_held = round == 0 and await draft_mode.may_apply(turn.ctx.db, turn.runtime, turn.log)
    planned = planned_for(turn, decision, round=round, may_be_held=may_be_held, **more)
    caller = planned.schedule.caller
    if await event_log.append(turn.runtime.pool, caller, planned):
        return planned.schedule
    first = await event_log.find(turn.runtime.pool, caller.request_id, planned.key)
    assert isinstance(first, Planned)
    return first.schedule


def planned_for(turn: Turn, decision: Decision, *, round: int = 0, **more: object) -> Planned:
    next_steps, batch, skills = decision.next_steps, decision.batch, turn.agent.skills
    caller = turn.in_language(batch.language).caller if batch else turn.caller
    kind = kind_of_run(next_steps.tasks, turn.agent.pack.procedure)
    schedule = Schedule(
        caller=caller,
        limits=_limits(turn.runtime.settings, kind),
        tasks=next_steps.tasks,
        wants_results=decision.wants_results and kind.can_look_at_results,
    )
    return Planned(
        round=round,
        route=decision.route,
        schedule=schedule,
        steps=next_steps.steps,
        hint=decision.hint,
        question=next_steps.question,
        notes=next_steps.notes,
        intent=batch.intent if batch else None,
        activated=batch.activated if batch else [],
        wants_advice=any(skills[name].recipe.advice for name in decision.route.skills),
        visit=decision.visit,
        resumes=decision.resumes,
        **more,
    )


def _limits(settings: Settings, kind: RunKind) -> Limits:
    return Limits(
        seconds=kind.time_limit(settings.time_budget),
        tool_calls=settings.tool_call_budget,
        backend_calls=settings.backend_calls_per_request,
        replans=settings.max_replans,
        rounds=max(1, settings.max_rounds - 1),  # besides the first
        repeat_calls=settings.repeat_calls,
        is_procedure=kind is PROCEDURE,
    )
