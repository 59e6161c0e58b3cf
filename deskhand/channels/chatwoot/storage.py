"""Chatwoot's tables: who has each conversation, what waits to be read, and what has been posted."""

from datetime import timedelta
from typing import Literal

from deskhand.channels.chatwoot.events import Conversation, Message
from deskhand.core.model import Record
from deskhand.db.connection import Queryable

# Of one delivery: the reply itself, a note of an outcome that must wait, and a hand-over's note.
Part = Literal["reply", "outcome", "summary"]

_REPLIES = """
    FROM deskhand.chatwoot_posts p
    JOIN deskhand.deliveries d ON d.id = p.delivery_id
    JOIN deskhand.threads t USING (conversation_id)
    WHERE p.part = 'reply'
"""


class Standing(Record, frozen=True):
    is_taken: bool  # it has gone to staff, though it is still pending
    is_free: bool  # the bot may speak


class Arrival(Record, frozen=True):
    id: int
    age: timedelta
    message: Message | None  # None for a change of status


class Post(Record, frozen=True):
    age: timedelta
    message_id: int | None  # None while it is not known whether Chatwoot has it


async def observe(db: Queryable, address: str, conversation: Conversation) -> None:
    """Webhooks overtake each other, so an older status never replaces a newer one."""
    await db.execute(
        """
        INSERT INTO deskhand.chatwoot_conversations AS c (address, status, as_of) VALUES ($1, $2, $3)
        ON CONFLICT (address) DO UPDATE
        SET status = $2, as_of = $3, is_taken = c.is_taken AND $2 = 'pending' WHERE c.as_of <= $3
        """,
        address,
        conversation.status,
        conversation.updated_at,
    )


async def mark_taken(db: Queryable, address: str) -> None:
    """The mark stays until the conversation is seen in another status than pending."""
    await db.execute(
        """
        UPDATE deskhand.chatwoot_conversations SET is_taken = true
        WHERE address = $1 AND status = 'pending'
        """,
        address,
    )


async def standing(db: Queryable, address: str) -> Standing:
    [row] = await db.fetch(
        "SELECT * FROM deskhand.chatwoot_conversations WHERE address = $1", address
    )
    return Standing(**row)


async def add_arrival(db: Queryable, address: str, message: Message | None) -> None:
    await db.execute(
        "INSERT INTO deskhand.chatwoot_inbox (address, message) VALUES ($1, $2)", address, message
    )


async def next_arrival(db: Queryable, address: str) -> Arrival | None:
    row = await db.fetchrow(
        """
        SELECT id, now() - arrived_at AS age, message FROM deskhand.chatwoot_inbox
        WHERE address = $1 ORDER BY id LIMIT 1
        """,
        address,
    )
    return Arrival(**row) if row else None


async def drop_arrival(db: Queryable, arrival: Arrival) -> None:
    await db.execute("DELETE FROM deskhand.chatwoot_inbox WHERE id = $1", arrival.id)


async def addresses_with_arrivals(db: Queryable) -> list[str]:
    rows = await db.fetch("SELECT DISTINCT address FROM deskhand.chatwoot_inbox")
    return [row["address"] for row in rows]


def post_key(delivery_id: str, part: Part) -> str:
    return f"{delivery_id}/{part}"


async def find_post(db: Queryable, key: str) -> Post | None:
    row = await db.fetchrow(
        "SELECT now() - posted_at AS age, message_id FROM deskhand.chatwoot_posts WHERE key = $1",
        key,
    )
    return Post(**row) if row else None


async def begin_post(db: Queryable, delivery_id: str, part: Part) -> None:
    await db.execute(
        """
        INSERT INTO deskhand.chatwoot_posts (key, delivery_id, part) VALUES ($1, $2, $3)
        ON CONFLICT (key) DO UPDATE SET posted_at = now()
        """,
        post_key(delivery_id, part),
        delivery_id,
        part,
    )


async def confirm_post(db: Queryable, key: str, message_id: int) -> None:
    await db.execute(
        "UPDATE deskhand.chatwoot_posts SET message_id = $2 WHERE key = $1 AND message_id IS NULL",
        key,
        message_id,
    )


async def cancel_post(db: Queryable, key: str) -> None:
    await db.execute(
        "DELETE FROM deskhand.chatwoot_posts WHERE key = $1 AND message_id IS NULL", key
    )


async def delivery_posted_as(db: Queryable, address: str, message_id: int) -> str | None:
    found: str | None = await db.fetchval(
        f"SELECT d.id {_REPLIES} AND t.address = $1 AND p.message_id = $2", address, message_id
    )
    return found


async def first_reply_after(db: Queryable, conversation_id: str, message_id: int) -> int | None:
    """Its place in the log. Chatwoot numbers messages in the order in which it gets them."""
    seq: int | None = await db.fetchval(
        f"SELECT min(d.seq) {_REPLIES} AND d.conversation_id = $1 AND p.message_id > $2",
        conversation_id,
        message_id,
    )
    return seq


async def mark_shown(db: Queryable, conversation_id: str, message_id: int) -> None:
    """Replies that stand before that message are sent, even if we never heard the post's answer.

    One that hands over has more to do, and stays queued.
    """
    await db.execute(
        f"""
        UPDATE deskhand.deliveries SET state = 'sent'
        WHERE state = 'queued' AND id IN (
            SELECT d.id {_REPLIES} AND conversation_id = $1 AND p.message_id < $2 AND NOT EXISTS (
                SELECT FROM deskhand.events
                WHERE conversation_id = $1 AND seq = d.seq AND event @> '{{"hands_over": true}}'))
        """,
        conversation_id,
        message_id,
    )


async def release_outcomes(db: Queryable) -> None:
    """Queue again the outcomes that were withheld, where staff have let go of the conversation."""
    await db.execute(
        """
        UPDATE deskhand.deliveries d SET state = 'queued', queued_at = now(), start_at = now()
        FROM deskhand.chatwoot_posts p, deskhand.threads t, deskhand.chatwoot_conversations c
        WHERE d.state = 'withheld' AND p.delivery_id = d.id AND p.part = 'outcome'
          AND t.conversation_id = d.conversation_id AND c.address = t.address AND c.is_free
        """
    )


async def is_handing_over(db: Queryable, conversation_id: str) -> bool:
    """Whether Chatwoot has yet to be told of a hand-over."""
    is_queued: bool = await db.fetchval(
        """
        SELECT EXISTS (
            SELECT FROM deskhand.deliveries d JOIN deskhand.events USING (conversation_id, seq)
            WHERE conversation_id = $1 AND state = 'queued'
              AND event @> '{"hands_over": true}' AND key NOT LIKE 'replied:chatwoot:%'
              AND NOT EXISTS (SELECT FROM deskhand.chatwoot_posts
                              WHERE delivery_id = d.id AND part = 'summary'))
        """,
        conversation_id,
    )
    return is_queued
