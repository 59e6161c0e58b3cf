"""Which attempt is at work on an activity. Temporal cannot tell a slow worker from a dead one."""

from datetime import timedelta

from deskhand.db.connection import Connection, Queryable

STALE_AFTER = timedelta(seconds=15)
# PgBouncer keeps a killed worker's connection open, so there only silence shows that it has died.
STALE_BEHIND_A_POOLER = timedelta(seconds=4)


async def take(db: Connection, activity: str, attempt: int) -> bool:
    """A killed worker's claim is free at once, as its connection closes; a frozen one's when it is stale."""
    taken = await db.fetchval(
        """
        INSERT INTO deskhand.claims AS held (activity, attempt) VALUES ($1, $2)
        ON CONFLICT (activity) DO UPDATE SET attempt = $2, backend_pid = pg_backend_pid(), at = now()
        WHERE held.at < now() - CASE pg_backend_pid() WHEN $3 THEN $4::interval ELSE $5 END
           OR NOT EXISTS (SELECT FROM pg_stat_activity WHERE pid = held.backend_pid)
        RETURNING true
        """,
        activity,
        attempt,
        db.get_server_pid(),  # which a pooler makes up
        STALE_AFTER,
        STALE_BEHIND_A_POOLER,
    )
    return bool(taken)


async def renew(db: Queryable, activity: str, attempt: int) -> None:
    await db.execute(
        """
        UPDATE deskhand.claims SET backend_pid = pg_backend_pid(), at = now()
        WHERE activity = $1 AND attempt = $2
        """,
        activity,
        attempt,
    )


async def release(db: Queryable, activity: str, attempt: int) -> None:
    await db.execute(
        "DELETE FROM deskhand.claims WHERE activity = $1 AND attempt = $2", activity, attempt
    )


async def drop_abandoned(db: Queryable) -> None:
    await db.execute("DELETE FROM deskhand.claims WHERE at < now() - interval '1 hour'")
