"""How much waits, and for how long."""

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
