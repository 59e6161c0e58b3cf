"""Finding what waits for the world outside: actions, and the procedures parked on them."""

from deskhand.core.actions import Action
from deskhand.db.connection import Queryable

# Staff may type an order's number without its `#`.
_IS_CALLED = """
    ltrim(lower($1), '#') IN (
        id, ltrim(lower(action->'verdict'->>'name'), '#'),
        lower(action->>'return_number'), lower(action->>'tracking_no')
    )
"""


async def waiting(db: Queryable, target: str | None = None) -> list[Action]:
    """Oldest first. `target` is an action's id, a return's number or its parcel's, or a name."""
    rows = await db.fetch(
        f"""
        SELECT action FROM deskhand.actions
        WHERE state IN ('queued', 'awaiting_report') AND ($1::text IS NULL OR {_IS_CALLED})
        ORDER BY asked_at, id
        """,
        target,
    )
    return [Action(**row["action"]) for row in rows]


async def latest(db: Queryable, target: str) -> list[Action]:
    """The action with this id, or the one of this name that moved last; if there is one.

    A request that was refused or declined never became work, so any other comes before it.
    """
    rows = await db.fetch(
        f"""
        SELECT action FROM deskhand.actions WHERE {_IS_CALLED}
        ORDER BY state IN ('refused', 'declined'), (action->>'since')::timestamptz DESC LIMIT 1
        """,
        target,
    )
    return [Action(**row["action"]) for row in rows]


async def queued(db: Queryable) -> list[Action]:
    rows = await db.fetch(
        "SELECT action FROM deskhand.actions WHERE state = 'queued' ORDER BY asked_at, id"
    )
    return [Action(**row["action"]) for row in rows]


async def parked(db: Queryable) -> list[str]:
    """The requests whose procedures have replied but not ended."""
    rows = await db.fetch(
        """
        SELECT DISTINCT r.id FROM deskhand.requests r
        JOIN deskhand.events e ON e.request_id = r.id AND e.key LIKE 'planned:%'
        WHERE r.status IN ('waiting', 'needs_confirmation', 'awaiting_approval')
          AND e.event @> '{"schedule": {"limits": {"is_procedure": true}}}'
        """
    )
    return [row["id"] for row in rows]
