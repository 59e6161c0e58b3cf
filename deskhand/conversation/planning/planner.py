"""The planner: a model's batch of steps for a message, and each batch after the first."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from deskhand.conversation import case_file
from deskhand.conversation.model_calls import ModelCalls
from deskhand.conversation.next_steps import NextSteps, next_steps_for
from deskhand.conversation.planning import shortlist
from deskhand.conversation.planning.decisions import Decision, record
from deskhand.conversation.planning.merging import grafted
from deskhand.conversation.planning.prompts import Brief
from deskhand.conversation.planning.rounds import Batch, Round
from deskhand.conversation.steps import step_log
from deskhand.conversation.turn import Turn, turn_of
from deskhand.core.contracts import Progress, Schedule
from deskhand.core.events import Note, Planned, Route
from deskhand.core.plans.plan import Step
from deskhand.core.plans.tasks import Task
from deskhand.db import event_log
from deskhand.runtime.worker import Runtime
from deskhand.sdk.pack import Procedure

_CONFIDENCE = 0.8  # a model reports none of its own

_GO_ON = "Go on from the results. Do not repeat a step."
_AFTER_CONSENT = (
    "Code has taken the customer's answer to the offers, as the results show. "
    "Deal with the rest of the message, and with anything that is still left to do."
)
_AFTER_A_FAILURE = (
    "A step failed. Plan only what is still needed, another way, and give no steps if there is "
    "none. Do not repeat a step; you may use its result."
)
_FOR_A_VISITOR = (
    "If they ask where an order is, run the skill {skill}, even without its number. For anything "
    "else about their orders or account, run the skill or tool that it needs, with what you have, "
    "even if arguments are missing. Code holds those steps back, and asks who they are. Never ask "
    "for an order number, an email address or a code yourself."
)

Screen = Callable[[Turn, Decision], Awaitable[Decision]]


async def propose(
    turn: Turn,
    models: ModelCalls,
    task: str = "",
    hint: Sequence[Step] = (),
    likely: Sequence[str] = (),
    plain: Sequence[Step] = (),
) -> Decision | None:
    """None if no model gives a valid batch.

    `hint` and `likely` are steps and skills to consider. `plain` are the steps that rules would run.
    """
    if not models.is_possible:
        return None
    agent, log, case = turn.agent, turn.log, await case_file.gather(turn)
    plans, procedure = log.all(Planned), agent.pack.procedure

    def problems_of(tasks: Sequence[Task]) -> list[str]:
        is_too_late = task is _AFTER_A_FAILURE and not log.awaits_its_report
        if procedure and is_too_late and procedure.are_in(tasks):
            return [f"a replan cannot begin to use {', '.join(procedure.tools)}"]
        return []

    likely = [
        *likely,
        *(name for plan in plans for name in (*plan.route.skills, *plan.route.candidates[:2])),
        *turn.recall.skills[:2],
    ]
    activated = [name for plan in plans for name in plan.activated]
    visitors = turn.visitors  # they are offered everything, since their plans are screened
    is_guest = case.is_guest and not visitors
    offered = shortlist.for_a_request(agent, turn.text, activated, likely, is_guest=is_guest)
    advice = _FOR_A_VISITOR.format(skill=visitors.status_skill) if visitors else ""
    asked_for = {step.skill for step in plain}
    look_ups = [skill for skill in offered.skills if skill.name in asked_for and not skill.writes]
    parts = look_ups if len(asked_for) > 1 else []
    brief = Brief(offered, case_file.sections(task, advice), hint, parts=parts)
    round = Round(agent, case, brief, turn.caller.language, check=problems_of)
    batch = await round.propose(models.ask)
    if batch is None:
        return None
    route = Route(layer="model", skills=_skills_of(batch, turn), confidence=_CONFIDENCE)
    return Decision(route, batch.next_steps, batch, wants_results=batch.intent.then == "look")


async def replan(runtime: Runtime, progress: Progress, screen: Screen) -> Schedule:
    """The next batch, after a look at results or a failure. It is empty if no way is left."""
    # First, since catching up would end the steps of a plan that its workflow has not yet seen.
    logged = await event_log.find(runtime.pool, progress.request_id, f"planned:{progress.round}")
    if isinstance(logged, Planned):
        return logged.schedule
    log = await step_log.catch_up(runtime, progress)
    procedure = runtime.registry.agent_for(log.caller).pack.procedure
    if procedure and log.awaits_its_report:
        turn = await turn_of(runtime, await step_log.with_writes_ended(runtime, log))
        return await record(turn, await _past_a_setback(turn, procedure), round=progress.round)

    turn, last = await turn_of(runtime, log), log.all(Planned)[-1]
    task = _AFTER_A_FAILURE
    if last.schedule.wants_results:
        task = _GO_ON if last.intent else _AFTER_CONSENT
    decision = await propose(turn, ModelCalls(runtime, log), task)
    if decision is None and last.schedule.wants_results:
        unfinished = Note(text=turn.ctx.say("reply.unfinished"), status="partial")
        decision = Decision(next_steps=NextSteps(notes=[unfinished]))
    return await record(turn, await screen(turn, decision or Decision()), round=progress.round)


async def _past_a_setback(turn: Turn, procedure: Procedure) -> Decision:
    """The pack's way on is the model's draft, and runs if the model has no valid one."""
    log = turn.log
    draft = grafted(await procedure.replan(turn.ctx, log.rounds()), log)
    if not draft:
        return Decision()
    proposed = await propose(turn, ModelCalls(turn.runtime, log), _AFTER_A_FAILURE, draft)
    if proposed and procedure.are_in(proposed.next_steps.tasks):
        return proposed
    toolbox = replace(turn.agent.toolbox, is_for_replan=True)
    next_steps = next_steps_for(draft, toolbox, turn.ctx.say)
    return Decision(Route(layer="rule", confidence=1), next_steps)


def _skills_of(batch: Batch, turn: Turn) -> list[str]:
    """Those that it names, and for a tool that it calls itself, the skill that begins with it."""
    # A skill that writes may begin with a look-up, which is then another skill's whole job.
    skills = sorted(turn.agent.skills.values(), key=lambda skill: skill.writes)
    begun = {s.recipe.steps[0].tool: s.name for s in reversed(skills) if s.recipe.steps}
    names = (step.skill or begun.get(step.tool) for step in batch.next_steps.steps)
    return list(dict.fromkeys(filter(None, names)))
