"""Telling the outside of an event: channels, webhooks, metrics and logs. A rebuild repeats none."""

import logging

from deskhand.core.actions import Action
from deskhand.core.events import ActionChanged, Entry, Rated, Replied, metrics, webhook_events
from deskhand.core.events.webhook_events import Announcement
from deskhand.db import deliveries, drafts, outbox, unseen_replies
from deskhand.db.connection import Connection

# Silent until a long-running process sets its level: a short command's output is no place for it.
journal = logging.getLogger("deskhand.journal")
journal.setLevel(logging.WARNING)


async def report(db: Connection, entry: Entry) -> None:
    """Called before the event is projected, while the tables still say how things stood."""
    metrics.count(entry.event)
    due: list[Announcement] = []
    match entry.event:
        case Replied() as reply:
            due = await _report_reply(db, entry, reply)
        case ActionChanged(action=action):
            due = await _report_action(db, action)
        case Rated():
            due = ["conversation.rated"]
    for announcement in due:
        await outbox.add(db, entry, announcement)


async def _report_reply(db: Connection, entry: Entry, reply: Replied) -> list[Announcement]:
    [(is_first, accepted_at, has_thread)] = await db.fetch(
        """
        SELECT NOT EXISTS (SELECT FROM deskhand.events
                           WHERE request_id = $1 AND key LIKE 'replied:%' AND seq < $2), accepted_at,
               EXISTS (SELECT FROM deskhand.threads WHERE conversation_id = r.conversation_id)
        FROM deskhand.requests r WHERE id = $1
        """,
        entry.request_id,
        entry.seq,
    )
    is_first = is_first and not (reply.by or reply.is_late)
    if has_thread and not reply.is_echo and (reply.text or reply.hands_over):
        await deliveries.add(db, entry)
    elif reply.text and not (is_first or reply.is_echo):
        await unseen_replies.add(db, entry)
    if reply.by and reply.text:
        await drafts.overtake(db, entry.conversation_id, reply.by)
    waited = entry.at - accepted_at
    if is_first:
        metrics.REPLIES.labels(reply.status).observe(waited.total_seconds())
    _note(
        "Replied",
        request_id=entry.request_id,
        status=reply.status,
        seconds=round(waited.total_seconds(), 3),
    )
    return webhook_events.of_reply(reply, is_first=is_first, waited=waited)


async def _report_action(db: Connection, action: Action) -> list[Announcement]:
    stored = await db.fetchval("SELECT action FROM deskhand.actions WHERE id = $1", action.id)
    before = Action(**stored) if stored else None
    if before is None or before.news != action.news:
        metrics.ACTIONS.labels(action.tool, action.state).inc()
        _note("An action moved on", action_id=action.id, tool=action.tool, state=action.state)
    return webhook_events.of_action(before, action)


def _note(message: str, **fields: object) -> None:
    """A line about the ordinary course of business. Fields are ids, names from code and numbers."""
    journal.info(message, extra={"fields": fields})
