"""The mails that conversations have sent and received."""

from collections.abc import Sequence

from deskhand.core.events import Entry
from deskhand.core.model import Record
from deskhand.db.connection import Queryable


class SentMail(Record, frozen=True):
    delivery_id: str
    conversation_id: str
    last_seq: int


async def bundle(db: Queryable, delivery_id: str) -> list[Entry]:
    """The replies for that delivery's mail: all that were queued when this was first asked."""
    await db.execute(
        """
        INSERT INTO deskhand.sent_mails
        SELECT own.id, max(queued.seq) FROM deskhand.deliveries own
        JOIN deskhand.deliveries queued USING (conversation_id)
        WHERE own.id = $1 GROUP BY own.id ON CONFLICT DO NOTHING
        """,
        delivery_id,
    )
    return await replies_in(db, delivery_id)


_WITHIN = """
    deskhand.sent_mails m JOIN deskhand.deliveries own ON own.id = m.delivery_id
    JOIN deskhand.deliveries d
      ON d.conversation_id = own.conversation_id AND d.seq BETWEEN own.seq AND m.last_seq
"""


async def replies_in(db: Queryable, delivery_id: str) -> list[Entry]:
    rows = await db.fetch(
        f"""
        SELECT e.* FROM {_WITHIN}
        JOIN deskhand.events e ON (e.conversation_id, e.seq) = (d.conversation_id, d.seq)
        WHERE m.delivery_id = $1 ORDER BY e.seq
        """,
        delivery_id,
    )
    return [Entry(**row) for row in rows]


async def mark_sent(db: Queryable, delivery_id: str) -> None:
    """Every reply in the mail at once, so that none is left to be sent by itself."""
    await db.execute(
        f"""
        UPDATE deskhand.deliveries SET state = 'sent'
        WHERE id IN (SELECT d.id FROM {_WITHIN} WHERE m.delivery_id = $1)
        """,
        delivery_id,
    )


async def latest_of(db: Queryable, delivery_ids: Sequence[str], address: str) -> SentMail | None:
    """Of those that went to that address."""
    row = await db.fetchrow(
        """
        SELECT delivery_id, conversation_id, last_seq FROM deskhand.sent_mails
        JOIN deskhand.deliveries d ON d.id = delivery_id JOIN deskhand.threads USING (conversation_id)
        WHERE d.id = ANY($1) AND address = $2 ORDER BY queued_at DESC, seq DESC LIMIT 1
        """,
        delivery_ids,
        address,
    )
    return SentMail(**row) if row else None


async def count_in_a_day(db: Queryable, address: str, is_vouched_for: bool) -> int:
    """Mails that anyone could have forged are counted apart, so they cannot use up the owner's."""
    count: int = await db.fetchval(
        """
        SELECT count(*) FROM deskhand.threads JOIN deskhand.requests r USING (conversation_id)
        WHERE channel = 'mail' AND address = $1 AND details @> $2
          AND r.id LIKE 'mail-%' AND r.id NOT LIKE 'mail-press-%'
          AND accepted_at > now() - interval '1 day'
        """,
        address,
        {"is_vouched_for": is_vouched_for},
    )
    return count


async def leave_if_back_in_chat(db: Queryable, conversation_id: str) -> bool:
    """If the customer's last message since it moved to mail came through the chat, move it back."""
    rows = await db.fetch(
        """
        DELETE FROM deskhand.threads t
        WHERE conversation_id = $1 AND details @> '{"is_from_chat": true}' AND (
            SELECT request_id NOT LIKE 'mail-%' FROM deskhand.events
            WHERE conversation_id = $1 AND key = 'received' AND at > t.opened_at ORDER BY seq DESC LIMIT 1
        ) RETURNING 1
        """,
        conversation_id,
    )
    return bool(rows)
