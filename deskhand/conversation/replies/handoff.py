"""Passing a conversation to staff: after two misses in a row, and always with a summary."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from deskhand.conversation.replies.blocks import Draft
from deskhand.conversation.turn import Turn
from deskhand.core.attachments import refusals
from deskhand.core.events import Note, Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.voice import Markdown, headline
from deskhand.core.text import cut_text
from deskhand.db import conversations, threads
from deskhand.db.connection import Queryable
from deskhand.runtime.worker import Runtime
from deskhand.settings.shop import away_until, shop_for

_MESSAGES_QUOTED = 3
_MOST_BYTES_OF_ONE = 300
_STILL_THERE = timedelta(minutes=30)  # since a member of staff last wrote


def if_due(draft: Draft, turn: Turn) -> Draft:
    earlier = [log.all(Replied)[0] for log in turn.recall.earlier[-1:] if log.all(Replied)]
    is_second_miss = draft.is_miss and any(said.is_miss for said in earlier)
    if is_second_miss and not turn.caller.staff:
        text = draft.say.sentences(draft.say("reply.missed_twice"), draft.say("reply.handed_off"))
        note = Note(
            text=text,
            status="handed_off",
            cause="misses",
            summary=_summary(turn, "handover.missed"),
        )
        draft = replace(draft, blocks=[], notes=[], wording=None).with_note(note)
    notes = [
        note.model_copy(update={"summary": _summary(turn)})
        if note.status == "handed_off" and not note.summary
        else note
        for note in draft.notes
    ]
    return replace(draft, notes=notes)


def with_hours(draft: Draft, runtime: Runtime, log: RequestLog) -> Draft:
    """A hand-over says when to expect a person."""
    if log.caller.staff or not any(note.status == "handed_off" for note in draft.notes):
        return draft
    hours = shop_for(runtime.settings).hours
    listed = draft.say("reply.hours", hours=hours) if hours else None
    text = draft.say.sentences(away_until(runtime.settings, draft.say), listed)
    return draft.with_note(Note(text=text, status="handed_off")) if text else draft


async def while_with_staff(runtime: Runtime, log: RequestLog) -> Replied:
    """The agent does not answer. It says only what the customer could not otherwise know."""
    message, say = log.received, runtime.registry[log.caller.pack].voice(log.caller.language)
    refused = refusals(message.refused_files, say)  # staff cannot know of these
    pressed = say("reply.left_to_staff") if message.answer else None
    away = away_until(runtime.settings, say) if not (message.staff or log.rating) else None
    if away and not await _is_news(runtime.pool, log, away):
        away = None
    text = say.sentences(pressed, refused, away)
    return Replied(id="0", status="handed_off", text=text, is_left=True)


async def _is_news(db: Queryable, log: RequestLog, away: str) -> bool:
    """Not if it has been said, or somebody is working late. A channel has its own ways to say it."""
    lately = datetime.now(UTC) - _STILL_THERE
    return not await threads.of(db, log.conversation_id) and not any(
        isinstance(entry.event, Replied)
        and (away in entry.event.text or (entry.event.by and entry.at > lately))
        for entry in await conversations.said_in(db, log.conversation_id)
    )


def _summary(turn: Turn, cause: str | None = None) -> str:
    """What code can say, in the shop's language, where no model has summed up."""
    say = turn.agent.voice(turn.runtime.settings.language)
    texts = [*(log.text for log in turn.recall.earlier), turn.text][-_MESSAGES_QUOTED:]
    said = [say("reply.quote", words=cut_text(t, _MOST_BYTES_OF_ONE, "…")) for t in texts if t]
    requests = [Markdown(action.verdict.summary) for action in turn.actions if action.is_open]
    return headline(
        say.sentences(
            say(cause) if cause else None,
            say("handover.asked", said=said) if said else None,
            say("handover.requests", requests=requests) if requests else None,
        )
    )
