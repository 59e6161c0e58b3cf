"""The preferences that customers have stated, kept across their conversations."""

from collections.abc import Sequence
from datetime import datetime

from deskhand.core.model import Record
from deskhand.core.preferences import Preference
from deskhand.db.connection import Queryable


class Kept(Record, frozen=True):
    pack: str
    kind: str
    value: str
    stated_at: datetime


async def of_customer(db: Queryable, customer_id: str) -> list[Kept]:
    """Latest first."""
    rows = await db.fetch(
        "SELECT * FROM deskhand.preferences WHERE customer_id = $1 ORDER BY stated_at DESC, value",
        customer_id,
    )
    return [Kept(**row) for row in rows]


async def remember(db: Queryable, customer_id: str, pack: str, liked: Sequence[Preference]) -> None:
    await db.executemany(
        """
        INSERT INTO deskhand.preferences VALUES ($1, $2, $3, $4)
        ON CONFLICT (customer_id, pack, kind, value) DO UPDATE SET stated_at = now()
        """,
        [(customer_id, pack, *preference) for preference in liked],
    )


async def forget(db: Queryable, customer_id: str, values: Sequence[str] | None = None) -> int:
    """Those with these values, or all. Returns how many there were."""
    rows = await db.fetch(
        """
        DELETE FROM deskhand.preferences
        WHERE customer_id = $1 AND ($2::text[] IS NULL OR value = ANY($2)) RETURNING 1
        """,
        customer_id,
        values,
    )
    return len(rows)
