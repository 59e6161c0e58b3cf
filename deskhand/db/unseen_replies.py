"""Later replies in the chat, until the customer has been shown them or they have been mailed."""

from datetime import timedelta

from deskhand.core.events import Entry
from deskhand.db.connection import Connection, Queryable


async def add(db: Connection, entry: Entry) -> None:
    await db.execute(
        "INSERT INTO deskhand.unseen_replies VALUES ($1, $2)", entry.conversation_id, entry.seq
    )


async def mark_seen(db: Queryable, conversation_id: str, up_to_seq: int) -> None:
    await db.execute(
        "DELETE FROM deskhand.unseen_replies WHERE conversation_id = $1 AND seq <= $2",
        conversation_id,
        up_to_seq,
    )


async def overdue(db: Queryable, after: timedelta) -> list[str]:
    """The conversations in which one has waited that long."""
    rows = await db.fetch(
        "SELECT DISTINCT conversation_id FROM deskhand.unseen_replies WHERE since < now() - $1::interval",
        after,
    )
    return [row["conversation_id"] for row in rows]


async def take(db: Queryable, conversation_id: str) -> list[Entry]:
    """Remove them all. Returns those after which the customer has not written."""
    rows = await db.fetch(
        """
        WITH taken AS (DELETE FROM deskhand.unseen_replies WHERE conversation_id = $1 RETURNING *)
        SELECT e.* FROM taken JOIN deskhand.events e USING (conversation_id, seq)
        WHERE seq > (SELECT coalesce(max(seq), 0) FROM deskhand.events
                     WHERE conversation_id = $1 AND key = 'received')
        ORDER BY seq
        """,
        conversation_id,
    )
    return [Entry(**row) for row in rows]
