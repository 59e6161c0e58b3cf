"""Visitors' sessions, and deciding who a visitor's message is from as it is accepted."""

from datetime import UTC, datetime

from deskhand.core.errors import NotTheirs
from deskhand.core.events import Received
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.credentials import code_in, is_only_a_code, without_codes
from deskhand.core.model import Json
from deskhand.core.text import digest
from deskhand.core.visitors import SignIn, Visit, is_visitor, new_visitor
from deskhand.db import allowances, codes, conversations
from deskhand.db.allowances import Allowance
from deskhand.db.connection import Connection, Pool, Queryable
from deskhand.db.conversations import Conversation
from deskhand.settings import Settings


async def open_session(pool: Pool, settings: Settings, network: str, until: datetime) -> str:
    """A new visitor's id. Raises `TooFast`."""
    visitor_id, network = new_visitor(), digest(network)
    sessions = Allowance("sessions", network, settings.visitor_sessions_per_day, of_a_network=True)
    async with pool.acquire() as db, db.transaction():
        await allowances.take(db, [sessions])
        await db.execute(
            "INSERT INTO deskhand.visitors VALUES ($1, $2, $3)", visitor_id, network, until
        )
    return visitor_id


async def admit(
    settings: Settings, db: Connection, conversation_id: str, message: Received
) -> Received:
    """The message as it is to be stored, in the transaction that stores it.

    Nothing after this may refuse it for a reason that depends on whether its code was right,
    since that would undo the count of tries.
    """
    if message.visitor is None:
        return message
    await conversations.lock(db, conversation_id)
    known = await conversations.find(db, conversation_id)
    if is_visitor(message.customer_id):
        changes = await _from_a_visitor(db, settings, known, message.visitor, message.text)
    else:
        changes = _from_a_customer(known, message)
    return message.model_copy(update=changes)


def _from_a_customer(known: Conversation | None, message: Received) -> Json:
    """The shop or a channel vouches for them. They bring the conversation that they had before."""
    if known and known.customer_id == message.visitor_id:
        return {"sign_in": SignIn()}
    if message.sign_in is None:
        return {"visitor_id": None}
    if known and known.visitor_id == message.visitor_id:
        return {}  # a code had signed them in already
    raise NotTheirs("That conversation is not that visitor's.")


async def _from_a_visitor(
    db: Connection, settings: Settings, known: Conversation | None, visitor_id: str, text: str
) -> Json:
    if known and visitor_id not in (known.customer_id, known.visitor_id):
        raise NotTheirs("That conversation id is already in use. Choose another, or leave it out.")
    most = settings.visitor_messages_per_day
    await allowances.take(db, await allowances.of_visitor(db, visitor_id, "messages", most))
    owner = known.customer_id if known and known.visitor_id else None
    changes: Json = {"is_signed_out": bool(owner)}
    if known and owner and known.is_open_to(visitor_id):
        changes = {"customer_id": owner, "visitor_id": visitor_id}
    return changes | await _with_its_code(db, settings, visitor_id, owner, text)


async def _with_its_code(
    db: Connection, settings: Settings, visitor_id: str, owner: str | None, text: str
) -> Json:
    """Nothing, unless the text holds a try at the visitor's code."""
    digits = code_in(text)
    code = await codes.of_visitor(db, visitor_id) if digits else None
    if not (digits and code):
        return {}
    masked = {"text": without_codes(text)}
    if not code.is_live:
        is_meant = code.matches(digits) or (is_only_a_code(text) and not code.is_used)
        return masked | {"bad_code": "old"} if is_meant else {}
    if not code.matches(digits) or owner not in (None, code.customer_id):
        await codes.count_try(db, code)
        return masked | {"bad_code": "wrong" if code.tries + 1 < codes.MOST_TRIES else "old"}
    await codes.use(db, settings, code)
    return masked | {
        "customer_id": code.customer_id,
        "visitor_id": visitor_id,
        "is_signed_out": False,
        "sign_in": SignIn(until=datetime.now(UTC) + settings.visitor_sign_in_expire),
    }


async def visit_before(db: Queryable, log: RequestLog) -> Visit:
    """As the conversation's earlier turns have left it."""
    found = await db.fetchval(
        """
        SELECT event->'visit' FROM deskhand.events
        WHERE conversation_id = $1 AND request_id <> $2 AND key LIKE 'planned:%'
          AND jsonb_typeof(event->'visit') = 'object'
        ORDER BY seq DESC LIMIT 1
        """,
        log.conversation_id,
        log.request_id,
    )
    return Visit(**found or {})


async def drop_expired(db: Queryable) -> None:
    """A code stays for another day, so that it is still masked if it is typed late."""
    await db.execute(
        """
        DELETE FROM deskhand.visitors WHERE expires_at < now();
        DELETE FROM deskhand.codes WHERE expires_at < now() - interval '1 day';
        DELETE FROM deskhand.allowances WHERE key IN (
            SELECT key FROM deskhand.allowances WHERE expires_at < now() FOR UPDATE SKIP LOCKED)
        """
    )
