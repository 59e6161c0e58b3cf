"""The append-only event log."""

import asyncpg

from deskhand.core.actions import Action
from deskhand.core.contracts import Caller
from deskhand.core.errors import Conflict, InvalidInput
from deskhand.core.events import Entry, Event, Followed, Received
from deskhand.core.story import Story
from deskhand.db.connection import Connection, Pool, Queryable
from deskhand.db.projections import is_projected, project
from deskhand.telemetry import metrics

CHANNEL = "deskhand_events"

# Updating the conversation locks its row, so its events commit in the order of their numbers.
_APPEND = """
    WITH numbered AS (
        UPDATE deskhand.conversations SET last_seq = last_seq + 1 WHERE id = $1 RETURNING last_seq
    )
    INSERT INTO deskhand.events (conversation_id, seq, request_id, key, event)
    SELECT $1, last_seq, $2, $3, $4 FROM numbered
    RETURNING seq, at
"""


async def accept(pool: Pool, conversation_id: str, request_id: str, message: Received) -> None:
    """Store a message for good. Sending the same one again changes nothing."""
    if not await _is_repeat(pool, request_id, message):
        try:
            async with pool.acquire() as db, db.transaction():
                await _enter_conversation(db, conversation_id, message)
                await _write(db, conversation_id, request_id, message)
        except asyncpg.UniqueViolationError:
            await _is_repeat(pool, request_id, message)


async def _is_repeat(db: Queryable, request_id: str, message: Received) -> bool:
    original = await find(db, request_id, message.key)
    if not isinstance(original, Received):
        return False
    same = {"customer_id", "staff", "text", "plan"}
    if original.model_dump(mode="json", include=same) != message.model_dump(
        mode="json", include=same
    ):
        raise Conflict("That request id is already in use. Choose another, or leave it out.")
    return True


async def _enter_conversation(db: Connection, conversation_id: str, message: Received) -> None:
    [(customer_id, pack)] = await db.fetch(
        """
        INSERT INTO deskhand.conversations AS c (id, customer_id, pack) VALUES ($1, $2, $3)
        ON CONFLICT (id) DO UPDATE SET last_seq = c.last_seq
        RETURNING customer_id, pack
        """,
        conversation_id,
        message.customer_id,
        message.pack,
    )
    check_opener(customer_id, pack, message)
    if customer_id is None:  # so are staff's and guests', and neither may enter the other's
        opener = (
            "SELECT event->>'staff' FROM deskhand.events WHERE conversation_id = $1 AND seq = 1"
        )
        for (staff,) in await db.fetch(opener, conversation_id):
            if (staff is None) != (message.staff is None):
                raise Conflict("That conversation id is already in use. Choose another.")


def check_opener(customer_id: str | None, pack: str, message: Received) -> None:
    """A conversation stays with the customer and the pack that it was opened with."""
    if customer_id != message.customer_id:
        raise Conflict("That conversation id is already in use. Choose another, or leave it out.")
    if pack != message.pack:
        raise InvalidInput(f"That conversation uses the pack {pack!r}. Name that pack.")


async def append(pool: Pool, caller: Caller, event: Event) -> bool:
    """False, and nothing written, if the request already has an event with this key."""
    try:
        if is_projected(event):
            async with pool.acquire() as db, db.transaction():
                await write(db, caller, event)
        else:
            await pool.execute(_APPEND, caller.conversation_id, caller.request_id, event.key, event)
            metrics.count(event)
    except asyncpg.UniqueViolationError:
        return False
    return True


async def write(db: Connection, caller: Caller, event: Event) -> None:
    """Append inside the caller's transaction, so that the event and its cause commit together."""
    await _write(db, caller.conversation_id, caller.request_id, event)


async def _write(db: Connection, conversation_id: str, request_id: str, event: Event) -> None:
    [(seq, at)] = await db.fetch(_APPEND, conversation_id, request_id, event.key, event)
    place = {"conversation_id": conversation_id, "request_id": request_id}
    await project(db, Entry(**place, seq=seq, at=at, event=event))
    if not isinstance(event, Received):
        await db.execute("SELECT pg_notify($1, $2)", CHANNEL, conversation_id)


async def find(db: Queryable, request_id: str, key: str) -> Event | None:
    row = await db.fetchrow(
        "SELECT * FROM deskhand.events WHERE request_id = $1 AND key = $2", request_id, key
    )
    return Entry(**row).event if row else None


async def story_of(db: Queryable, request_id: str) -> Story:
    rows = await db.fetch(
        "SELECT * FROM deskhand.events WHERE request_id = $1 ORDER BY seq", request_id
    )
    if not rows:
        raise InvalidInput(f"There is no request {request_id!r}. Check the id and DESKHAND_HOME.")
    return await with_actions(db, Story([Entry(**row) for row in rows]))


async def with_actions(db: Queryable, story: Story) -> Story:
    followed = {event.step: event.action_id for event in story.all(Followed)}
    if not followed:
        return story
    rows = await db.fetch(
        "SELECT id, action FROM deskhand.actions WHERE id = ANY($1)", [*followed.values()]
    )
    current = {row["id"]: Action(**row["action"]) for row in rows}
    # An action is gone if it was opened by another customer, who has since been erased.
    steps = sorted((step for step in followed if followed[step] in current), key=story.place)
    return Story(story.entries, {step: current[followed[step]] for step in steps})
