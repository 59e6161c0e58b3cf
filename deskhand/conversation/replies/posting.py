"""Logging a request's replies: its first, and later ones as its actions move on."""

from collections.abc import Callable, Sequence

from deskhand.conversation import draft_mode
from deskhand.conversation.replies import handoff, holding, rating
from deskhand.conversation.replies.blocks import Draft, draft_reply
from deskhand.core.events import Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.db import actions, buttons, conversations, drafts, event_log, handovers
from deskhand.db.connection import Connection, Queryable
from deskhand.runtime.worker import Runtime

Finish = Callable[[Draft], Draft]  # the summarizer's additions, made to the draft as it then stands


def draft_of(runtime: Runtime, log: RequestLog) -> Draft:
    agent = runtime.registry[log.caller.pack]
    return draft_reply(log, agent.pack.evidence, agent.voice(log.caller.language))


async def post_first(
    runtime: Runtime, log: RequestLog, draft: Draft, error: str | None, *, is_goodbye: bool
) -> Replied:
    """For a request with no write, whose log can no longer change."""
    draft = handoff.with_hours(draft, runtime, log)
    first = _compose(draft, [], error)
    if is_goodbye and await _can_ask_rating(runtime, runtime.pool, log, first):
        first = rating.asking(first, draft.say)
    return await post(runtime, log, first, draft)


async def post(
    runtime: Runtime, log: RequestLog, reply: Replied, draft: Draft | None = None
) -> Replied:
    """If another attempt got there first, its reply stands."""
    async with runtime.pool.acquire() as db, db.transaction():
        await conversations.lock(db, log.conversation_id)
        logged = await event_log.find(db, log.request_id, reply.key)
        if isinstance(logged, Replied):
            return logged
        return await _write(runtime, db, log, reply, draft)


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
    if error and earlier and earlier[-1].error == error:  # another worker has just apologised
        return earlier[-1]
    told = {mark for said in earlier for mark in said.told}
    # An offer that was only drafted goes as silently as it came.
    known = await actions.without_secrets(db, log.replaced)
    told |= {old.mark for old in log.replaced if old not in known}
    if log.is_held:
        told |= {
            old.mark
            for old in log.replaced
            if not old.consent
            and not await buttons.language_of_offer(db, log.conversation_id, old.id)
        }
    news = finish(draft_of(runtime, log)).without(told)
    news = handoff.with_hours(news, runtime, log)
    new = _compose(news, earlier, error)
    if is_echo:  # the request that tells the customer also hands over, so that it happens once
        new = new.model_copy(update={"hands_over": False, "cause": None, "summary": None})
    if log.own_replies and not new.text:
        if new.status == earlier[-1].status or earlier[-1].status in ("failed", "handed_off"):
            return earlier[-1]
        new, is_echo = new.model_copy(update={"text": earlier[-1].text}), True
    is_resolved = not is_echo and rating.tells_an_outcome(news, log)
    if is_resolved and await _can_ask_rating(runtime, db, log, new):
        new = rating.asking(new, news.say)
    return await _write(runtime, db, log, new.model_copy(update={"is_echo": is_echo}), news)


async def _write(
    runtime: Runtime, db: Connection, log: RequestLog, reply: Replied, draft: Draft | None
) -> Replied:
    """Every reply of the agent's is logged here, under the conversation's lock."""
    if not log.own_replies:
        reply = reply.model_copy(update={"is_late": bool(log.received.takes_up)})
        is_an_answer = not (reply.is_left or reply.is_echo or log.has_a_write)
        if is_an_answer and await handovers.is_left_to_staff(db, log):  # they came in mid-turn
            reply = Replied(
                id=reply.id, status="handed_off", text="", told=reply.told, is_left=True
            )
    is_only_thanks = log.rating and reply.status == "answered" and not reply.offers
    if reply.is_left and not await conversations.with_staff(db, log.conversation_id):
        # They have given it back already, and the request that takes it up will answer.
        text = reply.text if log.received.refused_files else ""
        reply = reply.model_copy(update={"status": "answered", "text": text})
    elif reply.is_left and not log.rating:
        await drafts.overtake(db, log.conversation_id)
    elif not (reply.is_left or is_only_thanks) and await draft_mode.applies(
        db, runtime, log, draft.reminders if draft else ()
    ):
        return await holding.hold(db, runtime, log, reply, draft)
    await event_log.write(db, log.caller, reply)
    return reply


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
