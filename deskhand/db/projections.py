"""Tables that are derived from the event log, for the questions that it is slow to answer."""

import asyncio
import time
from datetime import datetime

import asyncpg

from deskhand.core.actions import Action
from deskhand.core.errors import DeskhandError
from deskhand.core.events import (
    ActionChanged,
    Entry,
    Event,
    Followed,
    GaveBack,
    Rated,
    Received,
    Replaced,
    Replied,
)
from deskhand.db.connection import Connection, Pool
from deskhand.db.reporting import report

TABLES = ("deskhand.conversations", "deskhand.requests", "deskhand.actions", "deskhand.followers")
# For searches and Insights. Triggers keep each one, from the view that is named `derived_` and its name.
SUMMARIES = ("words", "request_figures", "conversation_figures", "payouts")
PAUSE_SECONDS = 0.25  # between tries for the locks, so that the writers who queued can pass

_PROJECTED = (Received, Replied, GaveBack, ActionChanged, Followed, Replaced, Rated)
# Writers take these tables in no fixed order. The four waits together are shorter than Postgres's
# second before it looks for a deadlock, so it is the rebuild that gives way, and not a payment.
_HOLD_OFF_WRITERS = f"""
    SET LOCAL lock_timeout = '200ms';
    SET LOCAL idle_in_transaction_session_timeout = '30s';
    LOCK TABLE {", ".join(TABLES)} IN EXCLUSIVE MODE
"""


def is_projected(event: Event) -> bool:
    return isinstance(event, _PROJECTED)


async def project(db: Connection, entry: Entry) -> None:
    """Take in an event that has just been appended."""
    await report(db, entry)
    await _derive(db, entry)


async def _derive(db: Connection, entry: Entry) -> None:
    match entry.event:
        case Received() as message:
            await db.execute(
                "INSERT INTO deskhand.requests VALUES ($1, $2, $3, $4)",
                entry.request_id,
                entry.conversation_id,
                entry.seq,
                entry.at,
            )
            if message.sign_in:
                await db.execute(
                    """
                    UPDATE deskhand.conversations
                    SET customer_id = $2, visitor_id = $3, visitor_until = $4 WHERE id = $1
                    """,
                    entry.conversation_id,
                    message.customer_id,
                    message.visitor_id,
                    message.sign_in.until,
                )
        case Replied(status=status, hands_over=hands_over, by=by):
            await db.execute(  # only the agent ends its own turn
                "UPDATE deskhand.requests SET status = $2 WHERE id = $1 AND ($3 OR status <> 'working')",
                entry.request_id,
                status,
                by is None,
            )
            if hands_over:
                await _hand_over(db, entry, entry.at)
        case GaveBack():
            await _hand_over(db, entry, None)
        case ActionChanged(action=action):
            await _project_action(db, action)
        case Followed(action_id=action_id) | Replaced(action_id=action_id):
            await db.execute(
                "INSERT INTO deskhand.followers VALUES ($1, $2) ON CONFLICT DO NOTHING",
                action_id,
                entry.request_id,
            )


async def _hand_over(db: Connection, entry: Entry, at: datetime | None) -> None:
    await db.execute(
        "UPDATE deskhand.conversations SET handed_off_at = $2 WHERE id = $1",
        entry.conversation_id,
        at,
    )


async def _project_action(db: Connection, action: Action) -> None:
    await db.execute(
        """
        INSERT INTO deskhand.actions VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
        ON CONFLICT (id) DO UPDATE SET state = $3, is_open = $4, due_at = $7, action = $8
        """,
        action.id,
        action.caller.customer_id,
        action.state,
        action.is_open,
        action.sameness,
        action.asked_at,
        action.due_at,
        action,
    )


async def rebuild(pool: Pool, wait: float = 30) -> dict[str, int]:
    """Derive every table again in one transaction, and count its rows.

    Meanwhile readers see the old rows and writers wait. Gives up, with nothing changed, if
    other transactions are still in the way after `wait` seconds.
    """
    deadline = time.monotonic() + wait
    while True:
        try:
            async with pool.acquire() as db, db.transaction():
                await db.execute(_HOLD_OFF_WRITERS)
                await _derive_all(db)
                return {
                    table: await db.fetchval(f"SELECT count(*) FROM {table}") for table in TABLES
                }
        except (asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError):
            if time.monotonic() >= deadline:
                raise DeskhandError(
                    "A long transaction is in the way, so nothing was rebuilt. "
                    "Try again, or stop the workers first."
                ) from None
            await asyncio.sleep(PAUSE_SECONDS)


async def _derive_all(db: Connection) -> None:
    for table in (*(f"deskhand.{name}" for name in SUMMARIES), *TABLES):
        await db.execute(f"DELETE FROM {table}")  # TRUNCATE would shut readers out
    await db.execute(
        """
        INSERT INTO deskhand.conversations (id, customer_id, pack, last_seq)
        SELECT conversation_id, event->>'customer_id', event->>'pack',
               (SELECT max(seq) FROM deskhand.events WHERE conversation_id = e.conversation_id)
        FROM deskhand.events e WHERE seq = 1
        """
    )
    # Of each action only its last state, so that its past cannot collide with an open twin.
    async for row in db.cursor(
        """
        SELECT * FROM (
            SELECT *, max(seq) OVER (PARTITION BY event->'action'->>'id') AS last
            FROM deskhand.events WHERE event->>'kind' = ANY($1)
        ) e WHERE NOT event ? 'action' OR seq = last ORDER BY conversation_id, seq
        """,
        [event.model_fields["kind"].default for event in _PROJECTED],
    ):
        await _derive(db, Entry(**row))
    for name in SUMMARIES:
        await db.execute(f"INSERT INTO deskhand.{name} SELECT * FROM deskhand.derived_{name}")
