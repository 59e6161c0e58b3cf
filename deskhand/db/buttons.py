"""Finding the reply that showed a button, when one is pressed."""

from deskhand.core.errors import InvalidInput
from deskhand.core.events import Entry, Replied
from deskhand.core.model import Json
from deskhand.core.questions import Choice
from deskhand.core.text import Language
from deskhand.db import event_log
from deskhand.db.connection import Queryable


async def offered_choice(
    db: Queryable, conversation_id: str, choice_id: str
) -> tuple[Choice, Language]:
    """The choice and the language that it was offered in, which its label may not show."""
    found = await _last_reply_with(db, conversation_id, {"choices": [{"id": choice_id}]})
    if found is None:
        raise InvalidInput(
            f"This conversation has offered no choice {choice_id!r}. "
            "Give the `id` of one of a reply's `choices`."
        )
    reply, language = found
    return next(choice for choice in reply.choices if choice.id == choice_id), language


async def language_of_offer(db: Queryable, conversation_id: str, action_id: str) -> Language | None:
    """That of the last reply that asked for the action's confirmation."""
    found = await _last_reply_with(db, conversation_id, {"offers": [[action_id]]})
    return found[1] if found else None


async def language_of_last_reply(db: Queryable, conversation_id: str) -> Language | None:
    found = await _last_reply_with(db, conversation_id, {})
    return found[1] if found else None


async def _last_reply_with(
    db: Queryable, conversation_id: str, fields: Json
) -> tuple[Replied, Language] | None:
    row = await db.fetchrow(
        """
        SELECT * FROM deskhand.events
        WHERE conversation_id = $1 AND key LIKE 'replied:%' AND event @> $2
        ORDER BY seq DESC LIMIT 1
        """,
        conversation_id,
        {**fields, "is_echo": False},
    )
    if row is None:
        return None
    entry = Entry(**row)
    assert isinstance(entry.event, Replied)
    return entry.event, (await event_log.of_request(db, entry.request_id)).caller.language
