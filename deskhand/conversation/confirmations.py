"""Planning the customer's answer to the offers that they have been shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.actions import consent
from deskhand.actions.consent import Offer, Reading
from deskhand.actions.moves import move_tasks
from deskhand.actions.wording import told
from deskhand.conversation.model_calls import ModelCalls
from deskhand.conversation.next_steps import NextSteps
from deskhand.conversation.repair import with_repair
from deskhand.conversation.turn import Turn
from deskhand.core.actions import Action
from deskhand.core.contracts import ActionMove
from deskhand.core.events import ButtonPress, Note, Replied
from deskhand.core.model import Json
from deskhand.core.text import Language
from deskhand.db import conversations
from deskhand.sdk.tools import WriteTool

_MOVES: dict[str, ActionMove] = {"no": "decline_action", "change": "drop_action"}


@dataclass(frozen=True)
class Confirmation:
    next_steps: NextSteps
    language: Language
    has_more: bool = False  # the planner goes on, once the answer has been carried out


async def answer_to_offers(turn: Turn, models: ModelCalls, read_to: int) -> Confirmation | None:
    """None if the message is no answer. A yes covers only what was shown before it was sent.

    `read_to` is the place in the log of the last message in `turn.text`.
    """
    message = turn.log.received
    if not (turn.actions or message.answer) or message.choice:
        return None
    # A "yes" or a button says little of the language, so the conversation keeps its own.
    usual = turn.recall.earlier[-1].caller.language if turn.recall.earlier else turn.caller.language
    plain = turn.in_language(message.language or usual)
    if message.answer:
        return await _by_button(plain, message.answer, models, read_to)

    shown = await conversations.last_reply_before(turn.ctx.db, turn.log)
    terms = dict(shown.offers) if shown and not message.takes_up else {}
    offered = [action for one in terms for action in turn.actions if action.id == one]
    if not (shown and offered):
        return None if models.is_possible else _with_nothing_shown(plain)

    offers = [_offer(plain, action) for action in offered]
    reading = consent.plain_reading(turn.text, offers, plain.ctx.say, is_aside=shown.is_reminder)
    if reading:
        return _carried_out(plain, offered, reading, terms, models, read_to)
    reading = await _by_the_model(turn.text, offers, shown, models)
    if reading is None or set(reading.says) == {"other"}:
        return None
    return _carried_out(turn, offered, reading, terms, models, read_to)


async def _by_the_model(
    text: str, offers: Sequence[Offer], shown: Replied, models: ModelCalls
) -> Reading | None:
    async def read(answer: Json) -> Reading:
        return consent.model_reading(answer, text, len(offers))

    prompt = consent.consent_prompt(text, offers, is_aside=shown.is_reminder)
    return await with_repair(models.ask, prompt, read)


def _carried_out(
    turn: Turn,
    offered: Sequence[Action],
    reading: Reading,
    terms: dict[str, str],
    models: ModelCalls,
    read_to: int,
) -> Confirmation:
    def those(says: str) -> list[Action]:
        return [action for action, own in zip(offered, reading.says, strict=True) if own == says]

    tasks = [t for says, move in _MOVES.items() for t in move_tasks(turn.agent, move, those(says))]
    args = {one.id: {"terms": terms[one.id], "read_to": read_to} for one in those("yes")}
    tasks += move_tasks(turn.agent, "confirm_action", those("yes"), args)
    has_more = reading.has_more or bool(turn.left_to_do)
    return Confirmation(NextSteps(tasks), turn.caller.language, has_more and models.is_possible)


def _with_nothing_shown(turn: Turn) -> Confirmation | None:
    """A bare yes or no, after a reply that showed no offer."""
    if turn.recall.question:
        return None  # it answers that question
    offers = [_offer(turn, action) for action in turn.offers or turn.actions[-1:]]
    reading = consent.plain_reading(turn.text, offers, turn.ctx.say, is_aside=True)
    if reading and turn.offers:
        return _shown_again(turn, turn.offers)
    was_about_one = any(log.actions for log in turn.recall.earlier[-1:])
    return _nothing_waits(turn) if reading and "yes" in reading.says and was_about_one else None


async def _by_button(
    turn: Turn, answer: ButtonPress, models: ModelCalls, read_to: int
) -> Confirmation:
    """A button names its action, so it may be an older one. It still covers only what was shown."""
    meant = [action for action in turn.actions if action.id == answer.action_id]
    if not meant:
        return _nothing_waits(turn)
    replies = await conversations.replies_offering(turn.ctx.db, turn.log, answer.action_id)
    terms = _terms_seen(answer, replies)
    if answer.confirms and (not terms or turn.log.received.takes_up):  # staff may have acted since
        return _shown_again(turn, meant)
    reading = Reading(["yes" if answer.confirms else "no"])
    return _carried_out(turn, meant, reading, {answer.action_id: terms or ""}, models, read_to)


def _terms_seen(answer: ButtonPress, replies: Sequence[Replied]) -> str | None:
    """A sender that names none may know only the first reply to each message, and no later change."""
    if answer.terms is None:
        replies = [reply for reply in replies if reply.id == "0"][-1:] or replies[:1]
    shown = (dict(reply.offers)[answer.action_id] for reply in replies)
    return next((terms for terms in shown if answer.terms in (None, terms)), None)


def _shown_again(turn: Turn, actions: Sequence[Action]) -> Confirmation:
    tasks = move_tasks(turn.agent, "show_action", actions)
    return Confirmation(
        NextSteps(tasks, [Note(text=turn.ctx.say("action.not_shown"))]), turn.caller.language
    )


def _nothing_waits(turn: Turn) -> Confirmation:
    note = Note(text=turn.ctx.say("action.nothing_to_confirm"))
    return Confirmation(NextSteps(notes=[note]), turn.caller.language)


def _offer(turn: Turn, action: Action) -> Offer:
    tool = turn.agent.tools.get(action.tool)
    verbs = tool.verbs if isinstance(tool, WriteTool) else WriteTool.verbs
    return Offer(told(action, turn.ctx.say), action.verdict.name, verbs)
