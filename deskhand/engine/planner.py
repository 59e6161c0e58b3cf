"""Deciding what a request needs: by its written plan, by rules, or by asking the model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deskhand.core.agenda import Agenda, agenda_for, out_of_scope, unhandled
from deskhand.core.contracts import Caller, Limits, Progress, Schedule
from deskhand.core.errors import InvalidPlan, RetryLater
from deskhand.core.events import ModelCalled, Note, Planned, Route
from deskhand.core.plan import Step
from deskhand.core.prompts.planning import planning_task, replanning_task
from deskhand.core.routing.reading import Reading
from deskhand.core.story import Story
from deskhand.core.text import Language, cut_text, language_of
from deskhand.core.validation import validate
from deskhand.core.voice import Voice
from deskhand.db import conversations, log
from deskhand.engine.endings import catch_up
from deskhand.engine.model_planner import ModelPlanner
from deskhand.engine.responses import answer_to_offer, withdrawal
from deskhand.engine.runtime import Runtime
from deskhand.registry import Desk

EARLIER_TURNS = 4


async def plan(runtime: Runtime, request_id: str, attempt: int) -> Schedule:
    story = await log.story_of(runtime.pool, request_id)
    if logged := story.plan(0):
        return logged.schedule
    if await conversations.must_wait(runtime.pool, story):
        raise RetryLater("An earlier message is still being answered", min(0.1 * attempt, 1.0))
    earlier = await conversations.earlier_stories(runtime.pool, story, EARLIER_TURNS)
    desk = runtime.registry[story.caller.pack]
    language = _language(story, earlier) or runtime.settings.language
    caller = story.caller.model_copy(update={"language": language})
    turn = _Turn(runtime, desk, story, caller, desk.voice(language))
    return await turn.record(await turn.decide(earlier))


async def replan(runtime: Runtime, progress: Progress) -> Schedule:
    """More tasks after a failure; none if the model is away or sees no other way."""
    story = await catch_up(runtime, progress)
    if logged := story.plan(progress.round):
        return logged.schedule
    desk = runtime.registry[story.caller.pack]
    turn = _Turn(runtime, desk, story, story.caller, desk.voice(story.caller.language))
    task = replanning_task(story.received.text or "Finish this plan.", story.ended().values())
    proposal = await ModelPlanner(runtime, desk, story, turn.say).propose(
        task, story.all(Planned)[0].route.skills
    )
    route, agenda = proposal or (Route(), Agenda())
    return await turn.record(turn.planned(route, agenda, round=progress.round))


def _language(story: Story, earlier: Sequence[Story]) -> Language | None:
    before = earlier[-1].caller.language if earlier else None
    return story.received.language or language_of(story.received.text) or before


@dataclass(frozen=True)
class _Turn:
    runtime: Runtime
    desk: Desk
    story: Story
    caller: Caller
    say: Voice

    async def decide(self, earlier: Sequence[Story]) -> Planned:
        message, db = self.story.received, self.runtime.pool
        if earlier and await conversations.with_staff(db, self.story.conversation_id):
            return self.planned(Route(), Agenda()).model_copy(update={"is_with_staff": True})
        if message.plan:
            skills = [step.skill for step in message.plan.steps if step.skill]
            tasks = validate(message.plan.steps, self.desk.toolbox)
            return self.planned(Route(skills=skills), Agenda(tasks))
        if earlier and (response := await answer_to_offer(db, self.desk, self.story, self.say)):
            return self.planned(Route(layer="rule", mode="skill", confidence=1), response)
        route, agenda = await self._route(earlier)
        for name in agenda.withdrawals[:1]:
            more = await withdrawal(db, self.desk, self.story, name, self.say)
            agenda = Agenda([*agenda.tasks, *more.tasks], [*agenda.notes, *more.notes])
        return self.planned(route, agenda)

    async def _route(self, earlier: Sequence[Story]) -> tuple[Route, Agenda]:
        message = self.story.received
        reading = await self.desk.read(message.text, self.runtime.pool)
        if message.mode == "plan" or not reading.is_routine:
            planner = ModelPlanner(self.runtime, self.desk, self.story, self.say)
            history = [f"- {cut_text(s.received.text, 400)}" for s in earlier if _may_be_shown(s)]
            draft = reading.steps[: self.desk.toolbox.max_steps]
            recent = [
                name for s in reversed(earlier) for p in s.all(Planned) for name in p.route.skills
            ]
            likely = [
                *reading.route.skills,
                *reading.route.candidates[:3],
                *recent[:2],
                *reading.route.candidates,
            ]
            task = planning_task(message.text, history, draft)
            if proposal := await planner.propose(task, likely, history, draft):
                route, agenda = proposal
                return route.model_copy(update={"candidates": reading.route.candidates}), agenda
        return reading.route, self._by_rules(reading)

    def planned(self, route: Route, agenda: Agenda, round: int = 0) -> Planned:
        settings = self.runtime.settings
        limits = Limits(
            seconds=settings.time_budget,
            tool_calls=settings.tool_call_budget,
            backend_calls=settings.backend_calls_per_request,
            replans=settings.max_replans,
            repeat_calls=settings.repeat_calls,
        )
        advises = any(self.desk.skills[name].recipe.advice for name in route.skills)
        return Planned(
            round=round,
            route=route,
            schedule=Schedule(caller=self.caller, limits=limits, tasks=agenda.tasks),
            notes=agenda.notes,
            wants_advice=bool(self.story.received.text) and (advises or route.layer == "model"),
        )

    async def record(self, planned: Planned) -> Schedule:
        """If another attempt got there first, its plan is the one that runs."""
        pool = self.runtime.pool
        if not await log.append(pool, self.caller, planned):
            first = await log.find(pool, self.caller.request_id, planned.key)
            assert isinstance(first, Planned)
            return first.schedule
        return planned.schedule

    def _by_rules(self, reading: Reading) -> Agenda:
        notes = [Note(text=self.say("action.not_started"))] if reading.is_hesitant else []
        if not reading.steps:
            return Agenda(notes=notes or [out_of_scope(self.say)])
        notes[:0] = [unhandled(reading.unhandled, self.say)] if reading.unhandled else []
        steps: list[Step] = []
        agenda = Agenda()
        # Added one by one, so that a goal which does not fit costs only itself.
        for step in reading.steps[: 2 * self.desk.toolbox.max_steps]:
            try:
                agenda = agenda_for([*steps, step], self.desk.toolbox, "", self.say)
                steps.append(step)
            except InvalidPlan:
                continue
        if len(steps) < len(reading.steps):
            notes.append(Note(text=self.say("reply.left_over"), status="partial"))
        return replace(agenda, notes=[*agenda.notes, *notes])


def _may_be_shown(story: Story) -> bool:
    """Text that moderation refused would be refused again in every later prompt."""
    return bool(story.received.text) and all(c.failure != "blocked" for c in story.all(ModelCalled))
