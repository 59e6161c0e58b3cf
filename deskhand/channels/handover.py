"""What a channel has to do with staff: telling them of a lost reply, and following their moves."""

import logging
import uuid

from deskhand.core.events import GaveBack, Replied
from deskhand.core.language.voice import Voice, headline
from deskhand.core.text import clean
from deskhand.db import conversations, deliveries, event_log
from deskhand.packs.loading.wording import engine_phrases
from deskhand.runtime.client import Client

logger = logging.getLogger(__name__)


def staff_voice(client: Client) -> Voice:
    return Voice(engine_phrases(), client.settings.language, client.settings.timezone)


async def report_undelivered(client: Client, delivery_id: str, cause: str | None = None) -> None:
    """Hand the conversation to staff, who can reach the customer in another way.

    A channel may call this for a reply that it had sent, when that bounces.
    """
    delivery = await deliveries.find(client.pool, delivery_id)
    if delivery is None:
        return
    log = await event_log.of_request(client.pool, delivery.entry.request_id)
    channel, cause = delivery.thread.channel, clean(cause) if cause else delivery.failure
    notice = Replied(
        id=f"undelivered:{delivery.entry.seq}",
        status="handed_off",
        text="",
        hands_over=True,
        cause="undelivered",
        summary=headline(staff_voice(client)("handover.undelivered", channel=channel, cause=cause)),
    )
    async with client.pool.acquire() as db, db.transaction():
        await conversations.lock(db, log.conversation_id)
        # The notice is queued in its turn. It has no text, so its own failure ends the matter.
        if await deliveries.fail(db, delivery_id, cause) and delivery.reply.text:
            await event_log.write(db, log.caller, notice)
    fields = {"request_id": log.request_id, "channel": channel}
    logger.error("A reply could not be delivered, and is left to staff", extra={"fields": fields})


async def record_staff_reply(client: Client, conversation_id: str, reply: Replied) -> None:
    """Log what a person has said in the channel itself, which makes the conversation theirs.

    A yes that comes later then answers them, and not an offer that the agent had made before.
    """
    async with client.pool.acquire() as db, db.transaction():
        is_theirs = await conversations.lock(db, conversation_id) is not None
        said = await conversations.said_in(db, conversation_id)
        replies = [entry for entry in said if isinstance(entry.event, Replied)]
        if replies and reply.key not in (entry.event.key for entry in replies):
            log = await event_log.of_request(db, replies[-1].request_id)
            taking_over = {} if is_theirs else {"hands_over": True, "cause": "taken"}
            await event_log.write(db, log.caller, reply.model_copy(update=taking_over))


async def give_back(client: Client, conversation_id: str, by: str) -> None:
    """Return the conversation to the agent, if staff have it."""
    async with client.pool.acquire() as db, db.transaction():
        if await conversations.lock(db, conversation_id):
            said = await conversations.said_in(db, conversation_id)
            latest = [entry for entry in said if isinstance(entry.event, Replied)][-1]
            log = await event_log.of_request(db, latest.request_id)
            await event_log.write(db, log.caller, GaveBack(id=uuid.uuid4().hex, by=by))
