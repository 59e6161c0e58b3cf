"""Keeping a reply as a draft for staff. The log gets only what the customer is told meanwhile."""

import uuid
from datetime import UTC, datetime, timedelta

from deskhand.conversation import draft_mode
from deskhand.conversation.replies import blocks
from deskhand.core.events import Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.voice import Voice
from deskhand.db import conversations, drafts, event_log
from deskhand.db.connection import Connection
from deskhand.db.drafts import Draft
from deskhand.packs.loading.wording import engine_phrases
from deskhand.runtime.worker import Runtime
from deskhand.settings.drafts import MAIL
from deskhand.settings.shop import away_until

_REMEMBERED = timedelta(hours=1)  # after a draft was sent, that a person is answering
_NOT_WORDS = {"id", "error", "told", "is_miss", "is_late", "hands_over", "cause", "summary"}


async def hold(
    db: Connection, runtime: Runtime, log: RequestLog, reply: Replied, parts: blocks.Draft | None
) -> Replied:
    """Under the conversation's lock. A hand-over takes effect at once, though its words wait."""
    if reply.is_echo:
        return await _echo(db, log, reply)
    channel = (await draft_mode.channels_of(db, log))[0]
    is_bare = reply.hands_over and parts is not None and parts.only_hands_over
    held = Replied(
        **reply.model_dump(include=_NOT_WORDS),
        status="handed_off" if reply.hands_over else "waiting",
        text="" if channel == MAIL else await _notice(db, runtime, log, reply),
        is_held=True,
        draft=None if is_bare else uuid.uuid4().hex[:16],
    )
    await event_log.write(db, log.caller, held)
    if held.draft is None:
        await drafts.overtake(db, log.conversation_id)
        return held
    text = _editable(log, reply, parts)
    draft = Draft(
        id=held.draft,
        conversation_id=log.conversation_id,
        request_id=log.request_id,
        channel=channel,
        skills=draft_mode.skills_of(runtime, log),
        text=text,
        closing=reply.text.removeprefix(text).strip(),
        reply=reply,
        tells_outcome=log.has_an_agreed_write,
        since=datetime.now(UTC),
    )
    if earlier := await drafts.waiting_in(db, log.conversation_id):
        await drafts.decide(db, earlier, "stale")
        draft = _in_place_of(earlier, draft, log, is_prose=bool(parts and parts.wording))
    await drafts.add(db, draft)
    return held


async def _echo(db: Connection, log: RequestLog, reply: Replied) -> Replied:
    """It brings its request up to date, but with no words that have yet to be sent."""
    if not (earlier := log.all(Replied)):  # it repeats what another request was told
        await event_log.write(db, log.caller, reply)
        return reply
    last = earlier[-1]
    if last.is_held and not reply.told:
        return last
    status = "waiting" if last.is_held and reply.status != "handed_off" else reply.status
    echo = Replied(
        **reply.model_dump(include=_NOT_WORDS),
        **last.model_dump(include={"text", "is_held"}),
        status=status,
        is_echo=True,
    )
    await event_log.write(db, log.caller, echo)
    return echo


async def _notice(db: Connection, runtime: Runtime, log: RequestLog, reply: Replied) -> str:
    """That a person will answer, for somebody who is waiting and does not know it."""
    if log.own_replies or reply.is_late:
        return ""
    said = await conversations.said_in(db, log.conversation_id)
    for entry in reversed(said):
        if isinstance(last := entry.event, Replied) and last.text:
            if last.is_held or (last.sent_by and entry.at > datetime.now(UTC) - _REMEMBERED):
                return ""
            break
    agent, language = runtime.registry.agents.get(log.caller.pack), log.caller.language
    zone = runtime.settings.timezone
    say = agent.voice(language) if agent else Voice(engine_phrases(), language, zone)
    return say.sentences(say("reply.held"), away_until(runtime.settings, say))


def _editable(log: RequestLog, reply: Replied, parts: blocks.Draft | None) -> str:
    """The start of its text, up to where a button or a yes begins to depend on the words."""
    if parts is None:
        return reply.text
    options = log.question.options if log.question and reply.choices else []
    whole, asked = parts.text(), parts.asked()
    if any(option.move == "confirm_action" for option in options) or not whole.endswith(asked):
        return ""
    return whole.removesuffix(asked).strip()


def _in_place_of(earlier: Draft, new: Draft, log: RequestLog, *, is_prose: bool) -> Draft:
    """The new one keeps whatever the customer would otherwise never hear.

    A model has seen which messages are unanswered. An open offer is shown again by any answer.
    """
    is_news, was = bool(log.own_replies), earlier.reply
    was_an_answer = was.status in ("answered", "partial", "needs_confirmation") and not was.is_miss
    keeps_text = earlier.tells_outcome or is_news or (was_an_answer and not is_prose)
    changes: dict[str, object] = {"since": earlier.since}
    reply = new.reply
    if keeps_text and earlier.text not in new.text:
        changes["text"] = f"{earlier.text}\n\n{new.text}".strip()
        changes["tells_outcome"] = earlier.tells_outcome or new.tells_outcome
        changes["skills"] = list(dict.fromkeys([*earlier.skills, *new.skills]))
        facts = [fact for fact in was.facts if fact.source != "actions" and fact not in reply.facts]
        reply = reply.model_copy(update={"facts": [*facts, *reply.facts]})
    has_moved = any(action.id in dict(was.offers) for action in log.actions.values())
    is_asking = was.status == "needs_input" or (was.offers and not has_moved)
    if is_news and is_asking and not reply.offers:
        asking = {"status", "offers", "choices", "is_reminder", "asks_rating"}
        reply = reply.model_copy(update={name: getattr(was, name) for name in asking})
        changes |= {"closing": earlier.closing, "request_id": earlier.request_id}
    return new.model_copy(update={**changes, "reply": reply})
