"""Storing what a webhook says. Chatwoot waits only a few seconds, so a workflow does the rest."""

from pydantic import ValidationError
from pydantic_core import from_json

from deskhand.channels.chatwoot import NAME, storage
from deskhand.channels.chatwoot.api import Chatwoot
from deskhand.channels.chatwoot.events import Account, Message, StatusChange
from deskhand.core.errors import InvalidInput, explain
from deskhand.core.text import clean_json
from deskhand.db import threads
from deskhand.db.connection import Connection, Pool

_OF_MESSAGES = ("message_created", "message_updated")
_OF_STATUS = ("conversation_opened", "conversation_resolved", "conversation_status_changed")


async def store(pool: Pool, chatwoot: Chatwoot, body: bytes) -> str | None:
    """Returns the conversation's address, if there is now something to read there."""
    event = _read(body)
    if event is None:
        return None
    _check_account(chatwoot, event.account)
    conversation = event.conversation if isinstance(event, Message) else event
    address = chatwoot.address_of(conversation.id)
    async with pool.acquire() as db, db.transaction():
        await storage.observe(db, address, conversation)
        if isinstance(event, Message):
            return address if await _store_message(db, address, event) else None
        await storage.add_arrival(db, address, None)
        return address


async def _store_message(db: Connection, address: str, message: Message) -> bool:
    if message.post_key:
        await storage.confirm_post(db, message.post_key, message.id)
    if message.is_by_staff and message.conversation.status == "pending":
        await storage.mark_taken(db, address)
    has_bounced = bool(message.post_key and message.content_attributes.external_error)
    # What they write to staff is kept too, in case it is given back with no answer.
    is_ours = message.is_by_customer and (
        message.conversation.status == "pending" or bool(await threads.at(db, NAME, address))
    )
    matters = is_ours or message.is_by_staff or bool(message.clicked) or has_bounced
    if matters:
        await storage.add_arrival(db, address, message)
    return matters


def _read(body: bytes) -> Message | StatusChange | None:
    try:
        match clean_json(from_json(body)):
            case {"event": name} as event if name in _OF_MESSAGES:
                return Message.model_validate(event)
            case {"event": name} as event if name in _OF_STATUS:
                return StatusChange.model_validate(event)
    except ValidationError as error:
        raise InvalidInput(f"This is not Chatwoot's form: {'; '.join(explain(error))}.") from None
    except ValueError:
        raise InvalidInput("The body is not JSON.") from None
    return None


def _check_account(chatwoot: Chatwoot, account: Account | None) -> None:
    """One bot can serve several accounts, and each of them signs identifiers of its own."""
    if account and account.id != chatwoot.account:
        raise InvalidInput(f"DESKHAND_CHATWOOT_ACCOUNT is {chatwoot.account}, not {account.id}.")
