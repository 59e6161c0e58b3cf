"""A conversation's events, as a stream reads them."""

from deskhand.core.events import Entry
from deskhand.db.connection import Queryable
from deskhand.db.conversations import Conversation


class Item(Entry, frozen=True):
    position: int
    conversation: Conversation  # it may have been free, or another's, when the reader first asked
    is_news: bool  # false where an action has changed in a way that nobody is told of
    may_be_held: bool  # its request's reply may be a draft


# An erased conversation's id can be used again, and its events are then numbered from 1 again.
# So positions count on from the microsecond in which it was opened, and never go back.
_AFTER = """
    WITH opening AS (
        SELECT (extract(epoch FROM at) * 1000000)::bigint AS origin,
               (SELECT to_jsonb(c) FROM deskhand.conversations c WHERE id = $1) AS conversation
        FROM deskhand.events WHERE conversation_id = $1 AND seq = 1
    )
    SELECT e.*, origin + e.seq AS position, conversation,
           NOT e.event ? 'action' OR NOT EXISTS (
               SELECT FROM deskhand.events earlier
               WHERE earlier.request_id = e.request_id AND earlier.seq < e.seq
                 AND earlier.event->'action'->'id' = e.event->'action'->'id'
                 AND earlier.event->'action'->'news' = e.event->'action'->'news'
           ) AS is_news,
           EXISTS (SELECT FROM deskhand.events plan
                   WHERE plan.request_id = e.request_id AND plan.key = 'planned:0'
                     AND plan.event @> '{"may_be_held": true}') AS may_be_held
    FROM opening, deskhand.events e
    WHERE e.conversation_id = $1 AND e.seq > $2 - (SELECT origin FROM opening)
    ORDER BY e.seq LIMIT $3
"""


async def after(db: Queryable, conversation_id: str, position: int, most: int) -> list[Item]:
    return [Item(**row) for row in await db.fetch(_AFTER, conversation_id, position, most)]
