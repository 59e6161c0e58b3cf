"""Routing a message, cheapest layer first: an answer to us, rules, the classifier, the model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deskhand.core.agenda import Agenda, agenda_for, out_of_scope, unhandled
from deskhand.core.contracts import REACT, Caller
from deskhand.core.errors import InvalidPlan
from deskhand.core.events import Note, Route
from deskhand.core.plan import Step
from deskhand.core.preferences import stated_in
from deskhand.core.prompts.planning import planning_task
from deskhand.core.recall import Recall
from deskhand.core.routing.mentions import normalise
from deskhand.core.routing.reading import Reading
from deskhand.core.story import Story
from deskhand.engine import memory
from deskhand.engine.consultation import Consultation
from deskhand.engine.followups import FollowUps
from deskhand.engine.model_planner import ModelPlanner
from deskhand.engine.responses import answer_to_offer, withdrawal
from deskhand.engine.runtime import Runtime
from deskhand.pack import Context
from deskhand.registry import Desk

_CERTAIN = Route(layer="rule", mode="skill", confidence=1)


async def route_message(
    runtime: Runtime, story: Story, caller: Caller, recall: Recall
) -> tuple[Route, Agenda]:
    desk, message, db = runtime.registry.desk_for(caller), story.received, runtime.pool
    ctx, text = desk.context(db, caller), normalise(message.text)
    if recall.earlier and (response := await answer_to_offer(db, desk, story, ctx.say, recall)):
        return _CERTAIN, response
    mentions = await desk.pack.recognise(text, db) if desk.pack.recognise else []
    stated = stated_in(text, mentions, desk.pack.remembers)
    notes = await memory.heed(desk, ctx, stated)
    follow_ups = FollowUps(desk, ctx, text, mentions, recall, message.context)
    reading = await follow_ups.completed(await desk.read_recognised(text, mentions))
    if notes and (not reading.steps or stated.wants_list or stated.wants_none):
        return _CERTAIN, Agenda(notes=notes)
    route, agenda = await _Router(runtime, desk, ctx, story, follow_ups).decide(reading, recall)
    for name in agenda.withdrawals[:1]:
        more = await withdrawal(db, desk, story, name, ctx.say)
        agenda = replace(
            agenda, tasks=[*agenda.tasks, *more.tasks], notes=[*agenda.notes, *more.notes]
        )
    return route, replace(agenda, notes=[*agenda.notes, *notes])


@dataclass(frozen=True)
class _Router:
    runtime: Runtime
    desk: Desk
    ctx: Context
    story: Story
    follow_ups: FollowUps

    async def decide(self, reading: Reading, recall: Recall) -> tuple[Route, Agenda]:
        message, candidates = self.story.received, reading.route.candidates
        if message.mode == "react" and Consultation(self.runtime, self.story).is_possible:
            route = Route(layer="model", mode="react", candidates=candidates)
            return route, await self._agenda([Step(id=REACT, tool=REACT)])
        if message.mode == "plan" or not reading.is_routine:
            history = recall.lines(self.runtime.settings.history_tokens)
            page = [f"- (looking at {kind} {name})" for kind, name in message.context.items()]
            likely = [*reading.route.skills, *candidates[:3], *recall.skills[:2], *candidates]
            draft = reading.steps[: self.desk.toolbox.max_steps]
            task = planning_task(message.text, [*history, *page], draft)
            planner = ModelPlanner(self.runtime, self.desk, self.story, self._completed_agenda)
            if proposal := await planner.propose(task, likely, history, draft):
                return proposal[0].model_copy(update={"candidates": candidates}), proposal[1]
        return reading.route, await self._without_model(reading)

    async def _completed_agenda(self, steps: Sequence[Step]) -> Agenda:
        return await self._agenda([await self.follow_ups.filled(step) for step in steps])

    async def _agenda(self, steps: Sequence[Step]) -> Agenda:
        steps, notes = await memory.personalised(self.desk, self.ctx, steps)
        text, options = self.story.received.text, self.follow_ups.options
        agenda = agenda_for(steps, self.desk.toolbox, text, self.ctx.say, options)
        return replace(agenda, notes=[*notes, *agenda.notes]) if agenda.tasks else agenda

    async def _without_model(self, reading: Reading) -> Agenda:
        say = self.ctx.say
        if not reading.steps:
            not_started = Note(text=say("action.not_started"))
            return Agenda(notes=[not_started if reading.is_hesitant else out_of_scope(say)])
        phrase = "action.part_not_started" if reading.is_hesitant else "reply.unhandled"
        notes = [unhandled(reading.unhandled, say, phrase)] if reading.unhandled else []
        try:
            agenda = await self._agenda(reading.steps)
        except InvalidPlan:
            agenda = await self._what_fits(reading.steps)
            notes.append(Note(text=say("reply.left_over"), status="partial"))
        return replace(agenda, notes=[*agenda.notes, *notes])

    async def _what_fits(self, wanted: Sequence[Step]) -> Agenda:
        """Added one by one, so that a goal which does not fit costs only itself."""
        steps: list[Step] = []
        agenda = Agenda()
        for step in wanted[: 2 * self.desk.toolbox.max_steps]:
            try:
                agenda = await self._agenda([*steps, step])
            except InvalidPlan:
                continue
            steps.append(step)
        return agenda
