"""Past and present conversations, as lines of a list for staff."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from deskhand.core.cards import Masked
from deskhand.core.model import Record
from deskhand.db.connection import Pool
from deskhand.db.search import Match, Parameters, fetch_tailored

Outcome = Literal["resolved", "assisted", "handed_over", "missed", "unfinished"]


class Summary(Record, frozen=True):
    conversation_id: str
    customer_id: str | None
    customer_name: str | None = None
    staff: str | None  # who opened it, if no customer did
    pack: str
    text: Masked  # how it began
    by_staff: bool  # they acted for the customer, so it began with no message
    files: int  # how many came with that
    started_at: datetime
    last_at: datetime
    messages: int
    outcome: Outcome
    causes: list[str]  # of its hand-overs
    rating: int | None
    is_with_staff: bool


class Turn(Record, frozen=True):
    request_id: str
    seq: int  # of its message
    accepted_at: datetime
    status: str
    by_staff: bool  # they acted for the customer, so it has no message
    is_taken_up: bool  # nor has it if the agent answered what staff gave back


@dataclass(frozen=True, kw_only=True)
class Wanted:
    matches: Sequence[Match] = ()  # all of which must hold
    conversation_id: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    outcome: Outcome | None = None
    before: str | None = None  # the last conversation of the page before


async def latest(pool: Pool, wanted: Wanted, most: int) -> list[Summary]:
    """By when they began, newest first."""
    values = Parameters()
    where = [one.condition(values, "f.conversation_id", "c.customer_id") for one in wanted.matches]
    place = "SELECT started_at, conversation_id FROM deskhand.conversation_figures"
    for condition, value in (
        ("f.conversation_id = {}", wanted.conversation_id),
        ("f.last_at >= {}", wanted.since),
        ("f.started_at < {}", wanted.until),
        ("f.outcome = {}", wanted.outcome),
        (
            f"(f.started_at, f.conversation_id) < ({place} WHERE conversation_id = {{}})",
            wanted.before,
        ),
    ):
        if value:
            where.append(condition.format(values.add(value)))
    rows = await fetch_tailored(
        pool,
        f"""
        SELECT found.*, event->>'staff' AS staff, left(event->>'text', 200) AS text,
               key = 'acted' AS by_staff,
               coalesce(jsonb_array_length(event->'attachments')
                        + jsonb_array_length(event->'refused_files'), 0) AS files
        FROM (
            SELECT f.conversation_id, c.customer_id, c.pack, f.started_at, f.last_at, f.messages,
                   f.outcome, coalesce(f.causes, '{{}}') AS causes, f.rating,
                   c.handed_off_at IS NOT NULL AS is_with_staff
            FROM deskhand.conversation_figures f JOIN deskhand.conversations c ON c.id = f.conversation_id
            WHERE {" AND ".join(where) or "true"}
            ORDER BY f.started_at DESC, f.conversation_id DESC LIMIT {values.add(most)}
        ) found JOIN deskhand.events e ON e.conversation_id = found.conversation_id AND e.seq = 1
        ORDER BY started_at DESC, found.conversation_id DESC
        """,
        values,
    )
    return [Summary(**row) for row in rows]


async def turns_of(pool: Pool, conversation_id: str) -> list[Turn]:
    rows = await pool.fetch(
        """
        SELECT id AS request_id, seq, accepted_at, status,
               EXISTS (SELECT FROM deskhand.events WHERE request_id = r.id AND key = 'acted') AS by_staff,
               EXISTS (SELECT FROM deskhand.events WHERE request_id = r.id AND key = 'received'
                       AND event @? '$.takes_up[*]') AS is_taken_up
        FROM deskhand.requests r WHERE conversation_id = $1 ORDER BY seq
        """,
        conversation_id,
    )
    return [Turn(**row) for row in rows]
