"""The append-only event log."""

from collections.abc import Awaitable, Callable

import asyncpg

from deskhand.core.actions import Action
from deskhand.core.contracts import Caller
from deskhand.core.errors import Conflict, InvalidInput, Missing, NotTheirs, TooFast
from deskhand.core.events import (
    Entry,
    Event,
    Followed,
    Received,
    Replaced,
    Replied,
    StepEnded,
    StepStarted,
    metrics,
)
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.credentials import without_codes
from deskhand.db import attachments, threads
from deskhand.db.connection import Connection, Pool, Queryable
from deskhand.db.projections import is_projected, project

# Two channels, so that whoever waits only for a reply is not woken by every step.
CHANNEL = "deskhand_events"
PROGRESS_CHANNEL = "deskhand_progress"

# Updating the conversation locks its row, so its events commit in the order of their numbers.
_APPEND = """
    WITH numbered AS (
        UPDATE deskhand.conversations SET last_seq = last_seq + 1 WHERE id = $1 RETURNING last_seq
    )
    INSERT INTO deskhand.events (conversation_id, seq, request_id, key, at, event)
    SELECT $1, last_seq, $2, $3, clock_timestamp(), $4 FROM numbered
    RETURNING seq, at, pg_notify($5, $1)
"""
_APPEND_TWO = """
    WITH numbered AS (
        UPDATE deskhand.conversations SET last_seq = last_seq + 2 WHERE id = $1 RETURNING last_seq
    )
    INSERT INTO deskhand.events (conversation_id, seq, request_id, key, at, event)
    SELECT $1, last_seq - back, $2, key, clock_timestamp(), event
    FROM numbered, (VALUES (1, $3, $4::jsonb), (0, $5, $6)) AS two (back, key, event)
    RETURNING pg_notify($7, $1)
"""


# Gives the message as it is to be stored in that conversation, or refuses it.
Admit = Callable[[Connection, str, Received], Awaitable[Received]]


async def accept(
    pool: Pool,
    conversation_id: str,
    request_id: str,
    message: Received,
    per_minute: int | None = None,
    thread: threads.Thread | None = None,
    admit: Admit | None = None,
    reply: Replied | None = None,  # for a message that the agent is not to read
) -> None:
    """Store a message for good. Sending the same one again changes nothing, and is not counted."""
    if not await _is_repeat(pool, request_id, message):
        try:
            async with pool.acquire() as db, db.transaction():
                if per_minute and message.customer_id:
                    await _check_rate(db, message.customer_id, per_minute)
                admitted = await admit(db, conversation_id, message) if admit else message
                await _enter_conversation(db, conversation_id, admitted)
                if thread:
                    await threads.save(db, thread)
                await _write(db, conversation_id, request_id, admitted)
                if message.attachments:
                    await attachments.attach(db, conversation_id, message.attachments)
                if reply:
                    await _write(db, conversation_id, request_id, reply)
        except asyncpg.UniqueViolationError:
            await _is_repeat(pool, request_id, message)


async def open_request(db: Connection, caller: Caller, request: Received) -> None:
    """Begin a request inside the caller's transaction, for one that no workflow is to answer."""
    await _enter_conversation(db, caller.conversation_id, request)
    await write(db, caller, request)


async def _is_repeat(db: Queryable, request_id: str, message: Received) -> bool:
    original = await find(db, request_id, message.key)
    if not isinstance(original, Received):
        return False
    if original.visitor and original.visitor == message.customer_id:
        original, message = _as_a_visitors(original), _as_a_visitors(message)
    same = {"customer_id", "staff", "text", "plan", "answer", "choice"}
    if original.model_dump(mode="json", include=same) != message.model_dump(
        mode="json", include=same
    ) or _has_other_files(original, message):
        raise Conflict("That request id is already in use. Choose another, or leave it out.")
    return True


def _has_other_files(original: Received, message: Received) -> bool:
    """A file that was lost the first time may come with a repeat, and the other way round."""
    return not (original.refused_files or set(message.attachments) <= set(original.attachments))


def _as_a_visitors(message: Received) -> Received:
    """What it has in common with its stored form, which may be a customer's, with a code masked."""
    plain = {"customer_id": message.visitor, "text": without_codes(message.text)}
    return message.model_copy(update=plain)


async def _check_rate(db: Connection, customer_id: str, per_minute: int) -> None:
    """Counted from what was accepted, under a lock, so that all processes share one limit."""
    await db.execute("SELECT pg_advisory_xact_lock(hashtext('rate'), hashtext($1))", customer_id)
    seconds = await db.fetchval(
        """
        SELECT ceil(extract(epoch FROM r.accepted_at - clock_timestamp()) + 60)::int
        FROM deskhand.requests r JOIN deskhand.conversations c ON c.id = r.conversation_id
        WHERE $1 IN (c.customer_id, c.visitor_id) AND r.accepted_at > now() - interval '1 minute'
        ORDER BY r.accepted_at DESC OFFSET $2 LIMIT 1
        """,
        customer_id,
        per_minute - 1,
    )
    if seconds is not None and seconds > 0:
        raise TooFast(f"{per_minute} messages", seconds)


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
    """A conversation stays with its customer and its pack. Only a visitor's can change hands."""
    is_taken_over = message.sign_in and customer_id == message.visitor_id
    if customer_id != message.customer_id and not (is_taken_over or message.is_signed_out):
        raise NotTheirs("That conversation id is already in use. Choose another, or leave it out.")
    if pack != message.pack:
        raise InvalidInput(f"That conversation uses the pack {pack!r}. Name that pack.")


async def append(pool: Pool, caller: Caller, event: Event) -> bool:
    """False, and nothing written, if the request already has an event with this key."""
    try:
        if is_projected(event):
            async with pool.acquire() as db, db.transaction():
                await write(db, caller, event)
        else:
            await _insert(pool, caller.conversation_id, caller.request_id, event)
            metrics.count(event)
    except asyncpg.UniqueViolationError:
        return False
    return True


async def append_step(pool: Pool, caller: Caller, start: StepStarted, end: StepEnded) -> bool:
    """Both in one commit. False, and nothing written, if the request already has either."""
    place = caller.conversation_id, caller.request_id
    try:
        await pool.execute(_APPEND_TWO, *place, start.key, start, end.key, end, PROGRESS_CHANNEL)
    except asyncpg.UniqueViolationError:
        return False
    metrics.count(end)
    return True


async def write(db: Connection, caller: Caller, event: Event) -> None:
    """Append inside the caller's transaction, so that the event and its cause commit together."""
    await _write(db, caller.conversation_id, caller.request_id, event)


async def _write(db: Connection, conversation_id: str, request_id: str, event: Event) -> None:
    await project(db, await _insert(db, conversation_id, request_id, event))


async def _insert(db: Queryable, conversation_id: str, request_id: str, event: Event) -> Entry:
    is_news = is_projected(event) and not isinstance(event, Received)
    channel = CHANNEL if is_news else PROGRESS_CHANNEL
    [(seq, at, _)] = await db.fetch(_APPEND, conversation_id, request_id, event.key, event, channel)
    place = {"conversation_id": conversation_id, "request_id": request_id}
    return Entry(**place, seq=seq, at=at, event=event)


async def find(db: Queryable, request_id: str, key: str) -> Event | None:
    row = await db.fetchrow(
        "SELECT * FROM deskhand.events WHERE request_id = $1 AND key = $2", request_id, key
    )
    return Entry(**row).event if row else None


async def of_request(db: Queryable, request_id: str) -> RequestLog:
    rows = await db.fetch(
        "SELECT * FROM deskhand.events WHERE request_id = $1 ORDER BY seq", request_id
    )
    if not rows:
        raise Missing(f"There is no request {request_id!r}. Check the id and DESKHAND_HOME.")
    return await with_actions(db, RequestLog([Entry(**row) for row in rows]))


async def brought_up_to_date(db: Queryable, log: RequestLog) -> RequestLog:
    """The same as reading it again, without parsing what is known."""
    rows = await db.fetch(
        "SELECT * FROM deskhand.events WHERE request_id = $1 AND seq > $2 ORDER BY seq",
        log.request_id,
        log.entries[-1].seq,
    )
    return await with_actions(db, RequestLog([*log.entries, *(Entry(**row) for row in rows)]))


async def with_actions(db: Queryable, log: RequestLog) -> RequestLog:
    followed = {event.step: event.action_id for event in log.all(Followed)}
    if not followed:
        return log
    replaced = [event.action_id for event in log.all(Replaced)]
    rows = await db.fetch(
        "SELECT id, action FROM deskhand.actions WHERE id = ANY($1)",
        [*followed.values(), *replaced],
    )
    current = {row["id"]: Action(**row["action"]) for row in rows}
    # An action is gone if it was opened by another customer, who has since been erased.
    steps = sorted((step for step in followed if followed[step] in current), key=log.place)
    actions = {step: current[followed[step]] for step in steps}
    return RequestLog(log.entries, actions, [current[one] for one in replaced if one in current])
