"""Moving a conversation between the agent and staff, whether at the desk or in a channel."""

import asyncio
import contextlib
import logging
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from temporalio.service import RPCError

from deskhand.actions.unshown import withdraw_unshown
from deskhand.core import ratings
from deskhand.core.errors import Missing
from deskhand.core.events import Entry, GaveBack, Received, Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.voice import Voice, headline
from deskhand.core.messages import MAX_MESSAGE_CHARACTERS
from deskhand.core.questions import PERSON
from deskhand.core.text import clean
from deskhand.db import conversations, deliveries, event_log, handovers
from deskhand.db.connection import Connection
from deskhand.packs.loading.wording import engine_phrases
from deskhand.runtime.client import Client

logger = logging.getLogger(__name__)

TEMPORAL_SECONDS = 2


def staff_voice(client: Client) -> Voice:
    return Voice(engine_phrases(), client.settings.language, client.settings.timezone)


async def report_undelivered(
    client: Client, delivery_id: str, cause: str | None = None, *, may_have_been_sent: bool = False
) -> None:
    """Hand the conversation to staff, who can reach the customer in another way.

    A channel may call this for a reply that it had sent, when that bounces.
    """
    delivery = await deliveries.find(client.pool, delivery_id)
    if delivery is None:
        return
    log = await event_log.of_request(client.pool, delivery.entry.request_id)
    channel, cause = delivery.thread.channel, clean(cause) if cause else delivery.failure
    say = staff_voice(client)
    if may_have_been_sent:
        summary, cause = (
            say("backup.reply", channel=channel),
            "it may have been sent since the backup",
        )
    else:
        summary = say("handover.undelivered", channel=channel, cause=cause)
    notice = Replied(
        id=f"undelivered:{delivery.entry.seq}",
        status="handed_off",
        text="",
        hands_over=True,
        cause="undelivered",
        summary=headline(summary),
    )
    async with client.pool.acquire() as db, db.transaction():
        await conversations.lock(db, log.conversation_id)
        # The notice is queued in its turn. It has no text, so its own failure ends the matter.
        if await deliveries.fail(db, delivery_id, cause) and delivery.reply.text:
            await event_log.write(db, log.caller, notice)
    fields = {"request_id": log.request_id, "channel": channel}
    logger.error("A reply could not be delivered, and is left to staff", extra={"fields": fields})


async def take(client: Client, conversation_id: str, by: str, key: str | None = None) -> None:
    """Make it staff's. A turn that is under way then ends with no answer, and confirms nothing."""
    silence = Replied(id=key or uuid.uuid4().hex, status="handed_off", text="", by=by)
    await record_staff_reply(client, conversation_id, silence)


async def record_staff_reply(client: Client, conversation_id: str, reply: Replied) -> None:
    """Log what a person has said in the channel itself, which makes the conversation theirs.

    A yes that comes later then answers them, and not an offer that the agent had made before.
    """
    async with held(client, conversation_id) as (db, log, is_theirs):
        is_repeat = await logged_reply(db, conversation_id, reply.id)
        if not is_repeat and (reply.text or not is_theirs):
            taking_over = {} if is_theirs else {"hands_over": True, "cause": "taken"}
            await event_log.write(db, log.caller, reply.model_copy(update=taking_over))


async def logged_reply(db: Connection, conversation_id: str, reply_id: str) -> Replied | None:
    said = (entry.event for entry in await conversations.said_in(db, conversation_id))
    return next((one for one in said if isinstance(one, Replied) and one.id == reply_id), None)


async def give_back(
    client: Client,
    conversation_id: str,
    by: str,
    first: Callable[[Connection, RequestLog, bool], Awaitable[None]] | None = None,
) -> bool:
    """Return it to the agent, which takes up what staff have left unanswered. False if it has it.

    `first` runs in the same transaction, and is told whether there is such a message.
    """
    if await conversations.with_staff(client.pool, conversation_id):
        for action in await withdraw_unshown(client.pool, conversation_id):
            await _if_temporal_answers(client.workflows.wake_action(action))
    async with held(client, conversation_id) as (db, log, is_theirs):
        if not is_theirs:
            return False
        again = _taken_up(await handovers.unanswered(db, conversation_id), staff_voice(client))
        if first:
            await first(db, log, again is not None)
        await event_log.write(db, log.caller, GaveBack(id=uuid.uuid4().hex, by=by))
        if again is None:
            return True
        # It begins as the last message's id does, which says by what way that came.
        request_id = f"{again.takes_up[-1][:40]}-{uuid.uuid4().hex[:8]}"
        await event_log.write(db, log.caller.model_copy(update={"request_id": request_id}), again)
    await _if_temporal_answers(client.workflows.start_request(request_id))
    return True


async def _if_temporal_answers(call: Awaitable[object]) -> None:
    """Otherwise a worker's sweep does the same."""
    with contextlib.suppress(RPCError, TimeoutError):
        await asyncio.wait_for(call, TEMPORAL_SECONDS)


def _taken_up(unanswered: Sequence[Entry], say: Voice) -> Received | None:
    """Those messages as one. Thanks, a score or files alone need no answer."""
    messages = [entry.event for entry in unanswered if isinstance(entry.event, Received)]
    asking = [
        one
        for one in messages
        if (one.text or one.plan)
        and not (one.sign_in and one.sign_in.until)
        and not (one.bad_code or ratings.pressed(one) or ratings.is_closing(one.text, say))
    ]
    if not asking:
        return None
    # Any answer shows the open offers again, so a button adds nothing to words.
    asking = [one for one in asking if not one.answer] or asking[-1:]
    whose = {"customer_id", "staff", "visitor_id", "is_signed_out", "pack", "takes_rating"}
    last = asking[-1]
    return Received(
        **messages[-1].model_dump(include=whose),
        **last.model_dump(include={"plan", "answer", "language", "context"}),
        text="\n".join(dict.fromkeys(one.text for one in asking))[-MAX_MESSAGE_CHARACTERS:],
        choice=PERSON if last.choice == PERSON else None,
        takes_up=[entry.request_id for entry in unanswered],
    )


@contextlib.asynccontextmanager
async def held(
    client: Client, conversation_id: str
) -> AsyncIterator[tuple[Connection, RequestLog, bool]]:
    """The conversation, locked; its latest request; and whether staff have it."""
    async with client.pool.acquire() as db, db.transaction():
        is_theirs = await conversations.lock(db, conversation_id) is not None
        latest = await handovers.latest_request(db, conversation_id)
        if latest is None:
            raise Missing(
                f"There is no conversation {conversation_id!r}. See `deskhand handoffs list`."
            )
        yield db, await event_log.of_request(db, latest), is_theirs
