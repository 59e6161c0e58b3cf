"""Reading conversations: whose turn it is, what was said, and who has them now."""

from datetime import UTC, datetime

from deskhand.core.cards import Masked, mask_cards
from deskhand.core.events import Entry, Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.messages import one_spelling
from deskhand.core.model import Record
from deskhand.db.connection import Connection, Pool, Queryable
from deskhand.db.event_log import with_actions
from deskhand.db.search import Match, Parameters, fetch_tailored

EARLIER_TURNS = 6


class Conversation(Record, frozen=True):
    id: str
    customer_id: str | None
    pack: str
    visitor_id: str | None = None  # whose it was before they signed in
    visitor_until: datetime | None = None

    def is_open_to(self, customer_id: str | None) -> bool:
        """Its owner, and the visitor who has signed in as them, while that lasts."""
        is_signed_in = self.visitor_until is not None and datetime.now(UTC) < self.visitor_until
        return customer_id == self.customer_id or (is_signed_in and customer_id == self.visitor_id)


class Listed(Record, frozen=True):
    """A request, as a line of a list."""

    request_id: str
    conversation_id: str
    customer_id: str | None
    staff: str | None
    pack: str
    text: Masked
    status: str
    accepted_at: datetime
    by_staff: bool  # they acted for the customer, so there is no message
    files: int  # how many were sent with it
    rating: int | None  # of the conversation, if this message gave it


_LISTED = """
    SELECT r.id AS request_id, r.conversation_id, c.customer_id, e.event->>'staff' AS staff,
           c.pack, left(e.event->>'text', 200) AS text, r.status, r.accepted_at, e.key = 'acted' AS by_staff,
           coalesce(jsonb_array_length(e.event->'attachments')
                    + jsonb_array_length(e.event->'refused_files'), 0) AS files,
           (SELECT (event->>'score')::int FROM deskhand.events
            WHERE request_id = r.id AND key = 'rated') AS rating
    FROM deskhand.requests r
    JOIN deskhand.conversations c ON c.id = r.conversation_id
    JOIN deskhand.events e ON e.request_id = r.id AND e.key IN ('received', 'acted')
"""


async def find(db: Queryable, conversation_id: str) -> Conversation | None:
    row = await db.fetchrow("SELECT * FROM deskhand.conversations WHERE id = $1", conversation_id)
    return Conversation(**row) if row else None


async def latest_of(db: Queryable, customer_id: str, pack: str) -> str | None:
    """The one that had their last request."""
    found: str | None = await db.fetchval(
        """
        SELECT c.id FROM deskhand.conversations c JOIN deskhand.requests r ON r.conversation_id = c.id
        WHERE c.customer_id = $1 AND c.pack = $2 ORDER BY r.accepted_at DESC LIMIT 1
        """,
        customer_id,
        pack,
    )
    return found


async def language_of(db: Queryable, conversation_id: str) -> str | None:
    """That of its latest turn."""
    language: str | None = await db.fetchval(
        """
        SELECT event->'schedule'->'caller'->>'language' FROM deskhand.events
        WHERE conversation_id = $1 AND key = 'planned:0' ORDER BY seq DESC LIMIT 1
        """,
        conversation_id,
    )
    return language


async def texts_of(db: Queryable, request_ids: list[str]) -> dict[str, str]:
    """What the customer wrote in each of these requests."""
    rows = await db.fetch(
        "SELECT request_id, event->>'text' FROM deskhand.events"
        " WHERE request_id = ANY($1) AND key = 'received'",
        request_ids,
    )
    return {request_id: mask_cards(text) for request_id, text in rows}


async def opened_by(
    db: Queryable, customer_id: str | None, staff: str | None, most: int
) -> list[Listed]:
    """The first request of each of their conversations, newest first."""
    whose = "c.customer_id IS NULL AND e.event->>'staff' = $1"
    if customer_id:
        whose = "(c.customer_id = $1 OR (c.visitor_id = $1 AND c.visitor_until > now()))"
    rows = await db.fetch(
        f"{_LISTED} WHERE r.seq = 1 AND {whose} ORDER BY r.accepted_at DESC LIMIT $2",
        customer_id or staff,
        most,
    )
    return [Listed(**row) for row in rows]


async def is_an_id(db: Queryable, text: str) -> bool:
    """Whether it is exactly a customer's, a conversation's or a request's."""
    known: bool = await db.fetchval(
        """
        SELECT EXISTS (SELECT FROM deskhand.conversations WHERE id = $1 OR customer_id = $2)
            OR EXISTS (SELECT FROM deskhand.requests WHERE id = $1)
        """,
        text,
        one_spelling(text),
    )
    return known


async def latest_requests(
    db: Pool, *, about: str | Match | None, before: str | None, most: int
) -> list[Listed]:
    """Newest first. As text, `about` is an id as in `is_an_id`. `before` is a request's."""
    values, where = Parameters(), ["true"]
    if isinstance(about, Match):
        where.append(about.request_condition(values, "r", "c.customer_id"))
    elif about:
        given, customer = values.add(about), values.add(one_spelling(about))
        where.append(
            f"""r.id IN (SELECT {given}::text UNION ALL
                         SELECT r.id FROM deskhand.conversations c
                         JOIN deskhand.requests r ON r.conversation_id = c.id
                         WHERE c.id = {given} OR c.customer_id = {customer})"""
        )
    if before:
        last = f"SELECT accepted_at, id FROM deskhand.requests WHERE id = {values.add(before)}"
        where.append(f"(r.accepted_at, r.id) < ({last})")
    rows = await fetch_tailored(
        db,
        f"""
        {_LISTED} WHERE {" AND ".join(where)}
        ORDER BY r.accepted_at DESC, r.id DESC LIMIT {values.add(most)}
        """,
        values,
    )
    return [Listed(**row) for row in rows]


async def lock(db: Connection, conversation_id: str) -> datetime | None:
    """Hold off its other writers. Returns when it was handed to staff, if it is with them."""
    moment: datetime | None = await db.fetchval(
        "SELECT handed_off_at FROM deskhand.conversations WHERE id = $1 FOR UPDATE", conversation_id
    )
    return moment


async def with_staff(db: Queryable, conversation_id: str | None = None) -> dict[str, datetime]:
    rows = await db.fetch(
        """
        SELECT id, handed_off_at FROM deskhand.conversations
        WHERE handed_off_at IS NOT NULL AND ($1::text IS NULL OR id = $1) ORDER BY handed_off_at
        """,
        conversation_id,
    )
    return {row["id"]: row["handed_off_at"] for row in rows}


async def last_reply_before(db: Queryable, log: RequestLog) -> Replied | None:
    """What the customer had last been shown when this message was accepted.

    A reply that its channel had yet to deliver was not shown. One by staff always counts, since
    it holds no offer, and a yes may be meant for it.
    """
    row = await db.fetchrow(
        """
        SELECT event FROM deskhand.events e
        WHERE conversation_id = $1 AND seq < $2 AND key LIKE 'replied:%' AND NOT event @> '{"is_echo": true}'
          AND NOT event @> '{"is_held": true, "text": ""}'
          AND (event->>'by' IS NOT NULL OR (seq < $4 AND NOT EXISTS (
                SELECT FROM deskhand.deliveries
                WHERE conversation_id = $1 AND seq = e.seq AND (state <> 'sent' OR attempted_at > $3))))
        ORDER BY seq DESC LIMIT 1
        """,
        log.conversation_id,
        log.entries[0].seq,
        log.entries[0].at,
        log.received.written_before or log.entries[0].seq,
    )
    return Replied(**row["event"]) if row else None


async def replies_offering(db: Queryable, log: RequestLog, action_id: str) -> list[Replied]:
    """Those that had asked for the action's confirmation when this message was accepted, in order."""
    rows = await db.fetch(
        """
        SELECT event FROM deskhand.events
        WHERE conversation_id = $1 AND seq < $2 AND key LIKE 'replied:%' AND event @> $3 ORDER BY seq
        """,
        log.conversation_id,
        log.entries[0].seq,
        {"is_echo": False, "offers": [[action_id]]},
    )
    return [Replied(**row["event"]) for row in rows]


async def said_in(db: Queryable, conversation_id: str, after_seq: int = 0) -> list[Entry]:
    """Its messages and replies, in order."""
    rows = await db.fetch(
        """
        SELECT * FROM deskhand.events
        WHERE conversation_id = $1 AND seq > $2 AND (key = 'received' OR key LIKE 'replied:%')
          AND NOT event @> '{"is_echo": true}' AND event #> '{takes_up,0}' IS NULL
        ORDER BY seq
        """,
        conversation_id,
        after_seq,
    )
    return [Entry(**row) for row in rows]


async def said_before(db: Queryable, log: RequestLog, most: int) -> list[Entry]:
    """The last messages and replies of earlier requests, in order.

    What a provider's moderation refused is left out, since it would be refused again. So is the
    notice that a person will answer, which a model would take for a hand-over.
    """
    if log.entries[0].seq == 1:
        return []
    rows = await db.fetch(
        """
        SELECT e.* FROM deskhand.events e JOIN deskhand.requests r ON r.id = e.request_id
        WHERE e.conversation_id = $1 AND r.seq < $2 AND (key = 'received' OR key LIKE 'replied:%')
          AND NOT event @> '{"is_echo": true}' AND event #> '{takes_up,0}' IS NULL
          AND NOT event @> '{"is_held": true, "status": "waiting"}'
          AND NOT EXISTS (SELECT FROM deskhand.events call
                          WHERE call.request_id = r.id AND call.event @> '{"failure": "blocked"}')
        ORDER BY e.seq DESC LIMIT $3
        """,
        log.conversation_id,
        log.entries[0].seq,
        most,
    )
    return [Entry(**row) for row in reversed(rows)]


async def arrived_after(db: Queryable, conversation_id: str, seq: int) -> list[Entry]:
    """The messages that were accepted after that point in the log, in order."""
    rows = await db.fetch(
        """
        SELECT * FROM deskhand.events
        WHERE conversation_id = $1 AND seq > $2 AND key = 'received' ORDER BY seq
        """,
        conversation_id,
        seq,
    )
    return [Entry(**row) for row in rows]


async def earlier_logs(
    db: Queryable, log: RequestLog, most: int = EARLIER_TURNS
) -> list[RequestLog]:
    """The conversation's last requests before this one that had a turn, oldest first."""
    if log.entries[0].seq == 1:
        return []
    rows = await db.fetch(
        """
        SELECT e.* FROM (
            SELECT id, seq FROM deskhand.requests r
            WHERE conversation_id = $1 AND seq < $2 AND NOT EXISTS (
                SELECT FROM deskhand.events
                WHERE request_id = r.id AND key = 'planned:0' AND event @> '{"is_aside": true}')
            ORDER BY seq DESC LIMIT $3
        ) r JOIN deskhand.events e ON e.request_id = r.id
        ORDER BY r.seq, e.seq
        """,
        log.conversation_id,
        log.entries[0].seq,
        most,
    )
    entries: dict[str, list[Entry]] = {}
    for row in rows:
        entries.setdefault(row["request_id"], []).append(Entry(**row))
    logs = [RequestLog(own) for own in entries.values()]
    return [await with_actions(db, one) for one in logs if not one.read_by]


async def must_wait(db: Queryable, log: RequestLog) -> bool:
    """Whether an earlier message of the conversation is still without a reply."""
    first = log.entries[0]
    return first.seq > 1 and await db.fetchval(
        """
        SELECT EXISTS (SELECT FROM deskhand.requests
                       WHERE conversation_id = $1 AND seq < $2 AND status = 'working')
        """,
        first.conversation_id,
        first.seq,
    )


async def is_busy_after(db: Queryable, log: RequestLog) -> bool:
    """Whether the conversation's last message is a later one, and is unanswered or was asked back."""
    status = await db.fetchval(
        """
        SELECT status FROM deskhand.requests
        WHERE conversation_id = $1 AND seq > $2 ORDER BY seq DESC LIMIT 1
        """,
        log.conversation_id,
        log.entries[0].seq,
    )
    return status in ("working", "needs_input")


async def has_unanswered(db: Queryable, conversation_id: str) -> bool:
    query = "SELECT FROM deskhand.requests WHERE conversation_id = $1 AND status = 'working'"
    return bool(await db.fetch(query, conversation_id))


async def is_unanswered(db: Queryable, request_id: str) -> bool:
    status = await db.fetchval("SELECT status FROM deskhand.requests WHERE id = $1", request_id)
    return bool(status == "working")


async def unanswered(db: Queryable, unplanned_seconds: float, planned_seconds: float) -> list[str]:
    """The requests that have waited longer than that for a reply."""
    rows = await db.fetch(
        """
        SELECT r.id FROM deskhand.requests r
        LEFT JOIN deskhand.events plan ON plan.request_id = r.id AND plan.key = 'planned:0'
        WHERE status = 'working' AND accepted_at < now()
              - make_interval(secs => CASE WHEN plan.key IS NULL THEN $1::float ELSE $2 END)
        ORDER BY accepted_at
        """,
        unplanned_seconds,
        planned_seconds,
    )
    return [row["id"] for row in rows]
