"""A message's first plan: from its answer to an offer, from rules, or else from the planner."""

import itertools
from dataclasses import replace
from functools import partial

from deskhand.conversation import asides, confirmations
from deskhand.conversation.model_calls import ModelCalls
from deskhand.conversation.next_steps import NextSteps
from deskhand.conversation.planning import planner
from deskhand.conversation.planning.decisions import Decision, record
from deskhand.conversation.routing import router
from deskhand.conversation.turn import Turn, turn_of
from deskhand.conversation.visitors import reception, resuming
from deskhand.core.contracts import Schedule
from deskhand.core.errors import RetryLater
from deskhand.core.events import Entry, Note, Planned, Received, Replied, Route
from deskhand.core.plans.plan import Step
from deskhand.core.plans.tasks import REACT
from deskhand.core.plans.validation import validate
from deskhand.core.questions import PERSON
from deskhand.core.text import Language, reply_language
from deskhand.db import conversations, event_log, handovers
from deskhand.runtime.worker import Runtime

_MOST_READ_TOGETHER = 4  # later messages, besides the request's own
_MOST_REREADS = 2
_CERTAIN = Route(layer="rule", mode="skill", confidence=1)


async def plan(runtime: Runtime, request_id: str, attempt: int) -> Schedule:
    log = await event_log.of_request(runtime.pool, request_id)
    if logged := log.plan(0):
        return logged.schedule
    if await conversations.must_wait(runtime.pool, log):
        raise RetryLater("An earlier message is still being answered", min(0.1 * attempt, 1.0))

    turn, message = await turn_of(runtime, log), log.received
    turn = turn.in_language(message.language or _likely_language(turn))
    if reader := _already_read_by(turn):
        return await record(turn, Decision(), read_by=reader)
    plain = turn.in_language(message.language or _usual_language(turn))
    aside = await asides.answer_to(plain)  # first, since a rating counts even while staff have it
    has_a_past = log.entries[0].seq > 1 or log.all(Replied)
    if has_a_past and await handovers.is_left_to_staff(runtime.pool, log):
        return await record(turn, Decision(), is_with_staff=True)
    if aside:
        return await record(plain, Decision(_CERTAIN, aside), is_aside=True)
    if message.choice == PERSON:
        note = Note(text=turn.ctx.say("reply.handed_off"), status="handed_off", cause="asked")
        return await record(turn, Decision(_CERTAIN, NextSteps(notes=[note])))
    if message.plan:
        route = Route(skills=[step.skill for step in message.plan.steps if step.skill])
        tasks = validate(message.plan.steps, turn.agent.toolbox)
        return await record(turn, Decision(route, NextSteps(tasks)))
    models = ModelCalls(runtime, log)
    await models.check_budgets()
    decide = partial(_decide, models=models, read_to=log.entries[0].seq)
    if turn.visitors:
        return await record(*await reception.receive(turn, turn.visitors, decide))
    if resuming.is_only_a_sign_in(message):
        return await record(*await resuming.resume(turn, decide))
    return await _read(turn, models)


async def _read(turn: Turn, models: ModelCalls) -> Schedule:
    """With a model, all that has arrived is read as one message, again if more comes meanwhile."""
    later = await _read_along(turn) if models.is_possible else []
    for rereads in itertools.count():
        also_read = [(e.request_id, e.event.text) for e in later if isinstance(e.event, Received)]
        whole = replace(turn, text="\n".join([turn.text, *(text for _, text in also_read)]))
        whole, decision = await _decide(whole, models, (later or turn.log.entries[:1])[-1].seq)
        can_reread = models.was_called and models.is_possible and rereads < _MOST_REREADS
        by_now = await _read_along(turn) if can_reread else later
        if by_now == later:
            break
        later = by_now
    return await record(whole, decision, also_read=also_read)


async def _decide(turn: Turn, models: ModelCalls, read_to: int) -> tuple[Turn, Decision]:
    message = turn.log.received
    if answer := await confirmations.answer_to_offers(turn, models, read_to):
        decision = Decision(_CERTAIN, answer.next_steps, wants_results=answer.has_more)
        return turn.in_language(answer.language), decision

    routing = await router.route(turn)
    candidates, proposed = routing.route.candidates, None
    # Only the model knows what it asked, unless that came with choices.
    is_settled = routing.is_settled and (turn.recall.question or not turn.is_an_answer)
    if message.mode == "react" and models.is_possible:
        tasks = validate([Step(id=REACT, tool=REACT)], turn.agent.toolbox)
        proposed = Decision(Route(layer="model", mode="react"), NextSteps(tasks))
    elif message.mode == "plan" or not is_settled:
        likely = [*routing.route.skills, *candidates[:2]]
        proposed = await planner.propose(
            turn, models, hint=routing.hint, likely=likely, plain=routing.next_steps.steps
        )
        if not proposed:
            routing = await router.left_to_rules(routing)
    decision = proposed or Decision(routing.route, routing.next_steps)
    return turn, replace(
        decision,
        hint=routing.hint,
        route=decision.route.model_copy(update={"candidates": candidates}),
        next_steps=replace(
            decision.next_steps, notes=[*decision.next_steps.notes, *routing.remarks]
        ),
    )


def _likely_language(turn: Turn) -> Language:
    return reply_language(turn.plain_text, _usual_language(turn))


def _usual_language(turn: Turn) -> Language:
    earlier = turn.recall.earlier
    return earlier[-1].caller.language if earlier else turn.runtime.settings.language


def _already_read_by(turn: Turn) -> str | None:
    for log in turn.recall.earlier[-1:]:
        read = (one for plan in log.all(Planned) for one, _ in plan.also_read)
        if turn.log.request_id in read:
            return log.request_id
    return None


async def _read_along(turn: Turn) -> list[Entry]:
    """The later messages that are only words, sent as this one was."""
    log, message, later = turn.log, turn.log.received, []
    if message.yes or message.answer or message.choice:
        return []
    arrived = await conversations.arrived_after(
        turn.ctx.db, log.conversation_id, log.entries[0].seq
    )
    for entry in arrived[:_MOST_READ_TOGETHER]:
        if entry.event.model_copy(update={"text": message.text}) != message:
            break
        later.append(entry)
    return later
