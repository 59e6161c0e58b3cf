"""How much waits, and for how long."""

from deskhand.core.errors import Overloaded
from deskhand.core.events import Received
from deskhand.db.connection import Queryable

# For each kind, a query for the times since when its members have waited.
_WAITING = {
    "messages": "SELECT accepted_at FROM deskhand.requests WHERE status = 'working'",
    "approvals": """SELECT (action->>'since')::timestamptz FROM deskhand.actions
                    WHERE is_open AND state = 'awaiting_approval'""",
    "work": "SELECT (action->>'since')::timestamptz FROM deskhand.actions WHERE state = 'awaiting_report'",
    "writes": """SELECT (action->>'since')::timestamptz FROM deskhand.actions
                 WHERE is_open AND state IN ('running', 'unknown')""",
    "handoffs": "SELECT handed_off_at FROM deskhand.conversations WHERE handed_off_at IS NOT NULL",
    "drafts": "SELECT since FROM deskhand.drafts WHERE fate IS NULL",
    "webhooks": "SELECT queued_at FROM deskhand.webhook_outbox",
    "disabled_webhooks": "SELECT since FROM deskhand.disabled_webhooks",
    "erasures": "SELECT started_at FROM deskhand.erasures WHERE finished_at IS NULL",
}
_BACKLOG = " UNION ALL ".join(
    f"""
    SELECT '{kind}', count(*), coalesce(extract(epoch FROM now() - min(since)), 0)::float
    FROM ({query}) AS waiting (since)
    """
    for kind, query in _WAITING.items()
)


async def backlog(db: Queryable) -> list[tuple[str, int, float]]:
    """Each kind, how many wait, and the seconds for which the oldest has."""
    return [(kind, count, seconds) for kind, count, seconds in await db.fetch(_BACKLOG)]


async def has_reached(db: Queryable, messages: int) -> bool:
    """Whether that many wait for a reply. It takes no lock, so callers at one moment may all hear no."""
    query = f"SELECT EXISTS ({_WAITING['messages']} OFFSET $1)"
    return bool(await db.fetchval(query, messages - 1))


async def check_room(db: Queryable, conversation_id: str, message: Received, most: int) -> None:
    """Staff are never refused, nor is a customer who may be answering or taking back a write."""
    if message.staff or message.sign_in or not await has_reached(db, most):
        return
    has_a_write = await db.fetchval(
        """
        SELECT EXISTS (SELECT FROM deskhand.actions WHERE is_open AND customer_id IN (
            $1, (SELECT customer_id FROM deskhand.conversations WHERE id = $2 AND visitor_id = $1)
        ))
        """,
        message.customer_id,
        conversation_id,
    )
    if not has_a_write:
        raise Overloaded
