"""Opening a request: wait for its turn, decide what it needs, and log the plan."""

from collections.abc import Sequence

from deskhand.core.agenda import Agenda, agenda_for
from deskhand.core.contracts import Caller, Limits, Progress, Schedule
from deskhand.core.errors import RetryLater
from deskhand.core.events import Planned, Route
from deskhand.core.plan import Step
from deskhand.core.prompts.planning import replanning_task
from deskhand.core.recall import Recall
from deskhand.core.story import Story
from deskhand.core.text import language_of
from deskhand.core.validation import validate
from deskhand.db import conversations, log
from deskhand.engine.endings import catch_up
from deskhand.engine.model_planner import ModelPlanner
from deskhand.engine.router import route_message
from deskhand.engine.runtime import Runtime


async def plan(runtime: Runtime, request_id: str, attempt: int) -> Schedule:
    story = await log.story_of(runtime.pool, request_id)
    if logged := story.plan(0):
        return logged.schedule
    if await conversations.must_wait(runtime.pool, story):
        raise RetryLater("An earlier message is still being answered", min(0.1 * attempt, 1.0))
    message, earlier = story.received, await conversations.earlier_stories(runtime.pool, story)
    usual = earlier[-1].caller.language if earlier else runtime.settings.language
    caller = story.caller.model_copy(
        update={"language": message.language or language_of(message.text) or usual}
    )
    if earlier and await conversations.with_staff(runtime.pool, story.conversation_id):
        return await _record(runtime, story, caller, Route(), Agenda(), is_with_staff=True)
    if message.plan:
        route = Route(skills=[step.skill for step in message.plan.steps if step.skill])
        tasks = validate(message.plan.steps, runtime.registry.desk_for(caller).toolbox)
        return await _record(runtime, story, caller, route, Agenda(tasks))
    route, agenda = await route_message(runtime, story, caller, Recall(earlier))
    return await _record(runtime, story, caller, route, agenda)


async def replan(runtime: Runtime, progress: Progress) -> Schedule:
    """More tasks after a failure; none if the model is away or sees no other way."""
    story = await catch_up(runtime, progress)
    if logged := story.plan(progress.round):
        return logged.schedule
    desk, message = runtime.registry.desk_for(story.caller), story.received.text

    async def to_agenda(steps: Sequence[Step]) -> Agenda:
        return agenda_for(steps, desk.toolbox, message, desk.voice(story.caller.language), {})

    task = replanning_task(message or "Finish this plan.", story.ended().values())
    likely = story.all(Planned)[0].route.skills
    proposal = await ModelPlanner(runtime, desk, story, to_agenda).propose(task, likely)
    route, agenda = proposal or (Route(), Agenda())
    return await _record(runtime, story, story.caller, route, agenda, round=progress.round)


async def _record(
    runtime: Runtime,
    story: Story,
    caller: Caller,
    route: Route,
    agenda: Agenda,
    *,
    round: int = 0,
    is_with_staff: bool = False,
) -> Schedule:
    """If another attempt got there first, its plan is the one that runs."""
    settings, skills = runtime.settings, runtime.registry.desk_for(caller).skills
    limits = Limits(
        seconds=settings.time_budget,
        tool_calls=settings.tool_call_budget,
        backend_calls=settings.backend_calls_per_request,
        replans=settings.max_replans,
        repeat_calls=settings.repeat_calls,
    )
    advises = route.layer == "model" or any(skills[name].recipe.advice for name in route.skills)
    planned = Planned(
        round=round,
        route=route,
        schedule=Schedule(caller=caller, limits=limits, tasks=agenda.tasks),
        steps=agenda.steps,
        question=agenda.question,
        notes=agenda.notes,
        wants_advice=advises and bool(story.received.text),
        is_with_staff=is_with_staff,
    )
    if await log.append(runtime.pool, caller, planned):
        return planned.schedule
    first = await log.find(runtime.pool, caller.request_id, planned.key)
    assert isinstance(first, Planned)
    return first.schedule
