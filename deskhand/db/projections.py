"""Tables that are derived from the event log, for the questions that it is slow to answer."""

from deskhand.core.events import Entry, Event, Received, Replied
from deskhand.db.connection import Connection, Pool

TABLES = ("deskhand.conversations", "deskhand.requests")


def is_projected(event: Event) -> bool:
    return isinstance(event, Received | Replied)


async def project(db: Connection, entry: Entry) -> None:
    match entry.event:
        case Received():
            await db.execute(
                "INSERT INTO deskhand.requests VALUES ($1, $2, $3, $4)",
                entry.request_id,
                entry.conversation_id,
                entry.seq,
                entry.at,
            )
        case Replied(status=status):
            await db.execute(
                "UPDATE deskhand.requests SET status = $2 WHERE id = $1", entry.request_id, status
            )


async def rebuild(pool: Pool) -> None:
    """Throw the projections away and derive them again. Writers wait meanwhile."""
    async with pool.acquire() as db, db.transaction():
        await db.execute(f"TRUNCATE {', '.join(TABLES)}")
        await db.execute(
            """
            INSERT INTO deskhand.conversations (id, customer_id, pack, last_seq)
            SELECT conversation_id, event->>'customer_id', event->>'pack',
                   (SELECT max(seq) FROM deskhand.events WHERE conversation_id = e.conversation_id)
            FROM deskhand.events e WHERE seq = 1
            """
        )
        async for row in db.cursor("SELECT * FROM deskhand.events ORDER BY conversation_id, seq"):
            await project(db, Entry(**row))
