"""Everything that waits for staff, as one list, with who is handling it and who has read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from deskhand.core.model import Record
from deskhand.core.staff import name_key
from deskhand.db.connection import Pool, Queryable
from deskhand.db.dispatches import HELD_UP_AFTER
from deskhand.db.search import Match, Parameters, fetch_tailored

Kind = Literal[
    "approval", "handover", "draft", "claim", "return", "task", "unknown", "held", "repair"
]
Show = Literal["all", "mine", "free", "unread", "overdue"]

# An item's id is its kind and its `ref`, so a refund is one item to approve and another to receive.
# A held write stays in the list during each new try, but not once its backend has accepted it.
ITEMS = f"""
    SELECT queue_kind AS kind, id AS ref, queue_conversation AS conversation_id, customer_id,
           queue_since AS since, queue_is_overdue AS is_overdue, queue_labels AS labels
    FROM deskhand.actions WHERE queue_kind IS NOT NULL AND coalesce(queue_until > now(), true)
    UNION ALL
    SELECT 'held', id, queue_conversation, customer_id, queue_since, false, queue_labels
    FROM deskhand.actions WHERE is_open AND state IN ('running', 'unknown') AND queue_kind IS NULL
     AND queue_since < now() - interval '{HELD_UP_AFTER.total_seconds()} seconds'
     AND action->'dispatch'->>'is_pending' IS DISTINCT FROM 'true'
     AND action->'dispatch'->>'finding' IS NULL
    UNION ALL
    SELECT 'handover', id, id, customer_id, handed_off_at, false, ''
    FROM deskhand.conversations WHERE handed_off_at IS NOT NULL
    UNION ALL
    SELECT 'draft', c.id, c.id, c.customer_id, d.since, false, ''
    FROM deskhand.drafts d JOIN deskhand.conversations c ON c.id = d.conversation_id WHERE d.fate IS NULL
"""
# Whoever handled an item in an earlier stay, or has left the staff since, no longer does.
_HANDLED = f"""
    SELECT i.*, i.kind || ':' || i.ref AS id, h.name AS handler, h.member AS handler_key
    FROM ({ITEMS}) i LEFT JOIN deskhand.queue_handlers h
      ON h.item = i.kind || ':' || i.ref AND h.at >= i.since
     AND NOT EXISTS (SELECT FROM deskhand.staff s WHERE s.key = h.member AND s.removed_at > h.at)
"""
_NEWS_AT = """greatest(q.since, (
    SELECT accepted_at FROM deskhand.requests r WHERE r.conversation_id = q.conversation_id
    ORDER BY r.seq DESC LIMIT 1
))"""


class Entry(Record, frozen=True):
    id: str
    kind: Kind
    ref: str
    conversation_id: str
    customer_id: str | None
    since: datetime
    news_at: datetime  # when it came, or the customer last wrote
    is_overdue: bool
    is_unread: bool
    handler: str | None


@dataclass(frozen=True)
class Filter:
    reader: str
    show: Show = "all"
    text: str = ""
    match: Match | None = None  # the conversations that the text finds
    refs: Sequence[str] | None = None  # all that the reader may see, if that is not everything

    def condition(self, values: Parameters) -> str:
        is_theirs = "true" if self.refs is None else f"q.ref = ANY({values.add(self.refs)})"
        return f"{is_theirs} AND {self._is_shown(values)} AND {self._is_found(values)}"

    def _is_shown(self, values: Parameters) -> str:
        if self.show == "mine":
            return f"q.handler_key = {values.add(name_key(self.reader))}"
        if self.show == "unread":
            return _is_unread(values, self.reader)
        return {"all": "true", "free": "q.handler IS NULL", "overdue": "q.is_overdue"}[self.show]

    def _is_found(self, values: Parameters) -> str:
        if self.match is None:
            return "true"
        words = (word.lstrip("#") or word for word in self.text.split())
        # The labels begin with the action's id, within which any short number may occur.
        labelled = " AND ".join(
            f"(starts_with(q.labels, {word}) OR strpos(substr(q.labels, length(q.ref) + 1), {word}) > 0)"
            for word in (f"(SELECT deskhand.folded({values.add(one)}))" for one in words)
        )
        said = self.match.condition(values, "q.conversation_id", "q.customer_id")
        return f"(({labelled}) OR {said})"


async def counts(pool: Pool, wanted: Filter) -> dict[Kind, int]:
    values = Parameters()
    query = f"SELECT kind, count(*) FROM ({_HANDLED}) q WHERE {wanted.condition(values)} GROUP BY 1"
    return {row["kind"]: row["count"] for row in await fetch_tailored(pool, query, values)}


async def oldest(
    pool: Pool, wanted: Filter, kinds: Sequence[Kind], skip: int, most: int
) -> list[Entry]:
    values = Parameters()
    where = f"q.kind = ANY({values.add(kinds)}) AND {wanted.condition(values)}"
    page = f"ORDER BY since, id OFFSET {values.add(skip)} LIMIT {values.add(most)}"
    return await _entries(pool, wanted.reader, f"{where} {page}", values)


async def named(pool: Pool, reader: str, refs: Sequence[str]) -> list[Entry]:
    values = Parameters()
    return await _entries(pool, reader, f"q.ref = ANY({values.add(refs)})", values)


async def mark_read(db: Queryable, reader: str, entry: Entry, up_to: datetime) -> None:
    await db.execute(
        """
        WITH forgotten AS (
            DELETE FROM deskhand.queue_reads
            WHERE member = $1 AND item <> $2 AND up_to < now() - interval '1 year'
        )
        INSERT INTO deskhand.queue_reads AS old VALUES ($1, $2, $3, $4)
        ON CONFLICT (member, item) DO UPDATE SET up_to = greatest(old.up_to, $3)
        """,
        name_key(reader),
        entry.id,
        up_to,
        entry.conversation_id,
    )


async def handle(db: Queryable, name: str, entry: Entry) -> bool:
    """False if somebody has taken it since `entry` was read."""
    return bool(
        await db.fetchval(
            """
            INSERT INTO deskhand.queue_handlers AS old (item, member, name, conversation_id)
            VALUES ($1, $2, $3, $4)
            ON CONFLICT (item) DO UPDATE SET member = $2, name = $3, at = clock_timestamp()
            WHERE old.name = $5 OR old.member = $2 OR old.at < $6
               OR old.at < (SELECT removed_at FROM deskhand.staff WHERE key = old.member)
            RETURNING true
            """,
            entry.id,
            name_key(name),
            name,
            entry.conversation_id,
            entry.handler,
            entry.since,
        )
    )


async def release(db: Queryable, name: str, item: str) -> None:
    query = "DELETE FROM deskhand.queue_handlers WHERE item = $1 AND member = $2"
    await db.execute(query, item, name_key(name))


async def last_words(db: Queryable, conversation_ids: Sequence[str]) -> dict[str, str]:
    """The latest that each one's customer has typed."""
    rows = await db.fetch(
        """
        SELECT id, (
            SELECT left(event->>'text', 200) FROM deskhand.events
            WHERE conversation_id = id AND key = 'received' AND event->>'text' <> ''
            ORDER BY seq DESC LIMIT 1
        ) FROM unnest($1::text[]) id
        """,
        conversation_ids,
    )
    return {id: words or "" for id, words in rows}


async def askers(db: Queryable, conversation_ids: Sequence[str]) -> dict[str, str]:
    """The member of staff who opened each of those that are no customer's."""
    rows = await db.fetch(
        """
        SELECT c.id, e.event->>'staff' FROM deskhand.conversations c
        JOIN deskhand.requests r ON r.conversation_id = c.id AND r.seq = 1
        JOIN deskhand.events e ON e.request_id = r.id AND e.key = 'received'
        WHERE c.id = ANY($1) AND c.customer_id IS NULL
        """,
        conversation_ids,
    )
    return {id: name for id, name in rows if name}


async def last_given_back(db: Queryable, conversation_id: str) -> tuple[str, datetime] | None:
    row = await db.fetchrow(
        """
        SELECT event->>'by', at FROM deskhand.events
        WHERE conversation_id = $1 AND event->>'kind' = 'gave_back' ORDER BY seq DESC LIMIT 1
        """,
        conversation_id,
    )
    return (row[0], row[1]) if row else None


def _is_unread(values: Parameters, reader: str) -> str:
    return f"""NOT EXISTS (
        SELECT FROM deskhand.queue_reads
        WHERE member = {values.add(name_key(reader))} AND item = q.id AND up_to >= {_NEWS_AT}
    )"""


async def _entries(pool: Pool, reader: str, where: str, values: Parameters) -> list[Entry]:
    query = f"""
        SELECT q.*, {_NEWS_AT} AS news_at, {_is_unread(values, reader)} AS is_unread
        FROM (SELECT * FROM ({_HANDLED}) q WHERE {where}) q ORDER BY since, id
    """
    return [Entry(**row) for row in await fetch_tailored(pool, query, values)]
