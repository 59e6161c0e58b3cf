"""Finding the writes that have left for a live backend, and those that cannot."""

from datetime import timedelta

from deskhand.core.actions import Action
from deskhand.db.connection import Queryable

HELD_UP_AFTER = timedelta(minutes=2)

_UNSETTLED = "FROM deskhand.actions WHERE is_open AND action->>'dispatch' IS NOT NULL"


async def is_in_doubt(db: Queryable, resource: str) -> bool:
    """While it is, no other write to the resource can be judged."""
    query = f"SELECT EXISTS (SELECT {_UNSETTLED} AND action->'verdict'->>'resource' = $1)"
    return bool(await db.fetchval(query, resource))


async def was_turned_down(db: Queryable, customer_id: str | None, resource: str) -> bool:
    query = """
        SELECT true FROM deskhand.actions
        WHERE customer_id = $1 AND action->'verdict'->>'resource' = $2
          AND action->'dispatch'->>'was_turned_down' = 'true'
    """
    return bool(await db.fetchval(query, customer_id, resource))


async def needing_a_person(db: Queryable) -> list[Action]:
    rows = await db.fetch(f"SELECT action {_UNSETTLED} ORDER BY asked_at")
    return [action for row in rows if (action := Action(**row["action"])).needs_person]


async def held_up(db: Queryable) -> list[str]:
    """The ids of the writes that are through their gates and still not made, oldest first."""
    query = """
        SELECT id FROM deskhand.actions
        WHERE is_open AND state = 'running' AND action->>'dispatch' IS NULL
          AND (action->>'since')::timestamptz < now() - $1::interval
        ORDER BY asked_at
    """
    return [row["id"] for row in await db.fetch(query, HELD_UP_AFTER)]
