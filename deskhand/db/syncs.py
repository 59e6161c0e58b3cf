"""How each pack's latest sync stands."""

from datetime import datetime

from deskhand.core.model import Record
from deskhand.db.connection import Queryable


class Standing(Record, frozen=True):
    done: int = 0
    total: int = 0
    failures: int = 0
    failure: str | None = None  # with no `failures`, it did not stop the sync
    finished_at: datetime | None = None


async def standing(db: Queryable, pack: str) -> Standing:
    row = await db.fetchrow("SELECT * FROM deskhand.syncs WHERE pack = $1", pack)
    return Standing(**row) if row else Standing()


async def advance(
    db: Queryable, pack: str, done: int, total: int, *, is_finished: bool, despite: str | None
) -> None:
    await db.execute(
        """
        INSERT INTO deskhand.syncs AS old (pack, done, total, failure, finished_at)
        VALUES ($1, $2, $3, $5, CASE WHEN $4 THEN now() END)
        ON CONFLICT (pack) DO UPDATE SET done = $2, total = $3, failures = 0, failure = $5,
            finished_at = coalesce(excluded.finished_at, old.finished_at)
        """,
        *(pack, done, total, is_finished, despite),
    )


async def fail(db: Queryable, pack: str, cause: str) -> None:
    await db.execute(
        """
        INSERT INTO deskhand.syncs AS old (pack, failures, failure) VALUES ($1, 1, $2)
        ON CONFLICT (pack) DO UPDATE SET failures = old.failures + 1, failure = $2
        """,
        *(pack, cause),
    )
