"""How far each mailbox has been read."""

from datetime import datetime

from deskhand.core.model import Record
from deskhand.db.connection import Queryable


class Cursor(Record, frozen=True):
    name: str
    uid_validity: int
    last_uid: int
    not_before: datetime
    old_last_uid: int  # how far the installation that this was restored from had read
    old_requests: list[str]  # which of that mail it still had

    def was_erased(self, uid: int, request_id: str) -> bool:
        return uid <= self.old_last_uid and request_id not in self.old_requests


async def find(db: Queryable, name: str) -> Cursor | None:
    row = await db.fetchrow("SELECT * FROM deskhand.mailboxes WHERE name = $1", name)
    return Cursor(**row) if row else None


async def start(db: Queryable, name: str, uid_validity: int, last_uid: int) -> None:
    await db.execute(
        "INSERT INTO deskhand.mailboxes VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        name,
        uid_validity,
        last_uid,
    )


async def renumber(db: Queryable, cursor: Cursor, uid_validity: int) -> None:
    """The old UIDs mean nothing now, so go through it again and tell new mail by its arrival."""
    await db.execute(
        """
        UPDATE deskhand.mailboxes
        SET uid_validity = $3, last_uid = 0, old_last_uid = 0, not_before = last_arrival
        WHERE name = $1 AND uid_validity = $2
        """,
        cursor.name,
        cursor.uid_validity,
        uid_validity,
    )


async def advance(db: Queryable, cursor: Cursor, uid: int, arrived_at: datetime) -> None:
    """It never goes back, so several workers can read one mailbox."""
    await db.execute(
        """
        UPDATE deskhand.mailboxes
        SET last_uid = $3, last_arrival = greatest(last_arrival, least($4, now())),
            old_requests = CASE WHEN $3 <= old_last_uid THEN old_requests ELSE '{}' END
        WHERE name = $1 AND uid_validity = $2 AND last_uid < $3
        """,
        cursor.name,
        cursor.uid_validity,
        uid,
        arrived_at,
    )
