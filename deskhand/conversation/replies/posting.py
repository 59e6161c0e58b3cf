"""Logging a request's replies: its first, and later ones as its actions move on."""

from collections.abc import Callable, Sequence

from deskhand.conversation.replies import rating
from deskhand.conversation.replies.blocks import Draft, draft_reply
from deskhand.core.events import Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.db import conversations, event_log
from deskhand.db.connection import Connection, Queryable
from deskhand.runtime.worker import Runtime

Finish = Callable[[Draft], Draft]  # the summarizer's additions, made to the draft as it then stands


def draft_of(runtime: Runtime, log: RequestLog) -> Draft:
    agent = runtime.registry[log.caller.pack]
    return draft_reply(log, agent.pack.evidence, agent.voice(log.caller.language))


async def post_first(
    runtime: Runtime, log: RequestLog, finish: Finish, error: str | None, *, is_goodbye: bool
) -> Replied:
    """For a request with no write. Its log can no longer change, so nothing need be locked."""
    draft = finish(draft_of(runtime, log))
    first = _compose(draft, [], error)
    if is_goodbye and await _can_ask_rating(runtime, runtime.pool, log, first):
        first = rating.asking(first, draft.say)
    await event_log.append(runtime.pool, log.caller, first)
    return first


async def post_news(
    runtime: Runtime,
    db: Connection,
    log: RequestLog,
    finish: Finish = lambda draft: draft,
    *,
    error: str | None = None,
    is_echo: bool = False,
) -> Replied:
    """Say what has not been said. Under the conversation's lock, no reply tells older news."""
    earlier = log.all(Replied)
    news = finish(draft_of(runtime, log)).without({mark for said in earlier for mark in said.told})
    new = _compose(news, earlier, error)
    if earlier and not new.text:
        if new.status == earlier[-1].status or earlier[-1].status in ("failed", "handed_off"):
            return earlier[-1]
        new, is_echo = new.model_copy(update={"text": earlier[-1].text}), True
    is_resolved = not is_echo and rating.tells_an_outcome(news, log)
    if is_resolved and await _can_ask_rating(runtime, db, log, new):
        new = rating.asking(new, news.say)
    await event_log.write(db, log.caller, new.model_copy(update={"is_echo": is_echo}))
    return new


async def _can_ask_rating(runtime: Runtime, db: Queryable, log: RequestLog, reply: Replied) -> bool:
    return (
        reply.status == "answered"
        and await rating.is_due(db, runtime.settings, log)
        and not await conversations.with_staff(db, log.conversation_id)
    )


def _compose(draft: Draft, earlier: Sequence[Replied], error: str | None) -> Replied:
    hand_overs = [note for note in draft.notes if note.status == "handed_off"]
    return Replied(
        id=str(len(earlier)),
        status=draft.status,
        text=draft.text(),
        facts=draft.facts,
        error=error,
        told=draft.marks,
        offers=[(offer.id, offer.verdict.terms) for offer in draft.offers or draft.reminders],
        is_reminder=bool(draft.reminders),
        choices=draft.choices if draft.status == "needs_input" else [],
        is_miss=draft.is_miss and not hand_overs,
        hands_over=bool(hand_overs),
        cause=next((note.cause for note in hand_overs), None),
        summary=next((note.summary for note in hand_overs if note.summary), None),
    )
