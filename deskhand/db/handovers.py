"""Which of a conversation's messages are staff's to answer, and who sent them."""

from deskhand.core.events import Entry, Received
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.credentials import address_in
from deskhand.core.model import Record
from deskhand.db import drafts, threads
from deskhand.db.connection import Queryable

_IS_FOR_A_WRITE = """EXISTS (
    SELECT FROM deskhand.events WHERE conversation_id = $1 AND at = handed_off_at
       AND event @> '{"hands_over": true, "cause": "failed_write"}')"""


class Contact(Record, frozen=True):
    """Who somebody says that they are. None of it is proved."""

    name: str | None = None
    address: str | None = None


async def is_left_to_staff(db: Queryable, log: RequestLog) -> bool:
    """Whether staff have its conversation, or a later request has since taken its message up.

    Staff whose own write has failed are still answered while a colleague looks into it.
    """
    is_own = bool(log.caller.staff) and not log.caller.customer_id
    is_left: bool = await db.fetchval(
        f"""
        SELECT (handed_off_at IS NOT NULL AND NOT ($4 AND {_IS_FOR_A_WRITE})) OR EXISTS (
            SELECT FROM deskhand.events
            WHERE conversation_id = $1 AND seq > $2 AND key = 'received' AND event->'takes_up' ? $3)
        FROM deskhand.conversations WHERE id = $1
        """,
        log.conversation_id,
        log.entries[0].seq,
        log.request_id,
        is_own,
    )
    return is_left


async def is_for_a_write(db: Queryable, conversation_id: str) -> bool:
    """Whether staff have it because a write has failed."""
    return bool(
        await db.fetchval(
            f"SELECT {_IS_FOR_A_WRITE} FROM deskhand.conversations WHERE id = $1", conversation_id
        )
    )


async def unanswered(db: Queryable, conversation_id: str) -> list[Entry]:
    """The messages of this hand-over that the agent has not answered, nor staff by a word or an act."""
    is_drafted = await drafts.waiting_in(db, conversation_id)
    rows = await db.fetch(
        """
        SELECT e.* FROM deskhand.requests r
        JOIN deskhand.events e ON e.request_id = r.id AND e.key = 'received'
        WHERE r.conversation_id = $1
          AND r.seq > (SELECT coalesce(max(seq), 0) FROM deskhand.events
                       WHERE conversation_id = $1
                         AND (key LIKE 'gave_back:%' OR key = 'acted'
                              OR (event->>'by' <> '' AND event->>'text' <> '')))
          AND (r.status = 'working' OR r.id = ANY($2) OR EXISTS (
                SELECT FROM deskhand.events WHERE request_id = r.id
                  AND (event @> '{"is_left": true}' OR event @> '{"is_with_staff": true}')
               ) OR EXISTS (  -- its answer was held back in the channel, for good
                SELECT FROM deskhand.deliveries d JOIN deskhand.events USING (conversation_id, seq)
                WHERE request_id = r.id AND key = 'replied:0' AND state = 'withheld'
                  AND NOT EXISTS (SELECT FROM deskhand.chatwoot_posts WHERE delivery_id = d.id)))
          AND NOT EXISTS (SELECT FROM deskhand.events WHERE request_id = r.id AND key = 'rated')
        ORDER BY r.seq
        """,
        conversation_id,
        [] if is_drafted else await drafts.kept_waiting(db, conversation_id),
    )
    return [Entry(**row) for row in rows]


async def latest_request(db: Queryable, conversation_id: str) -> str | None:
    request_id: str | None = await db.fetchval(
        "SELECT id FROM deskhand.requests WHERE conversation_id = $1 ORDER BY seq DESC LIMIT 1",
        conversation_id,
    )
    return request_id


async def contact_in(db: Queryable, conversation_id: str, said: list[Entry]) -> Contact | None:
    """What a visitor's channel calls them, and the last address that it or they have given."""
    thread = await threads.of(db, conversation_id)
    details = thread.details if thread else {}
    typed = [address_in(e.event.text) for e in reversed(said) if isinstance(e.event, Received)]
    sender = thread.address if thread and thread.channel == "mail" else details.get("email")
    contact = Contact(
        name=details.get("name") or None, address=next(filter(None, [sender, *typed]), None)
    )
    return contact if contact.name or contact.address else None
