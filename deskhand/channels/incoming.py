"""Taking in a message that came through a channel."""

import contextlib

from temporalio.service import RPCError

from deskhand.core.events import Received
from deskhand.core.text import digest
from deskhand.db import event_log
from deskhand.db.threads import Thread
from deskhand.runtime.client import Client


def id_for(channel: str, *names: object) -> str:
    """A request's or conversation's id that follows from the channel's own, and gives none away."""
    return f"{channel}-{digest(*names)}"


async def is_received(client: Client, request_id: str) -> bool:
    return await event_log.find(client.pool, request_id, "received") is not None


async def receive(
    client: Client,
    thread: Thread,
    message: Received,
    request_id: str,
    per_minute: int | None = None,
) -> None:
    """Store the message and its thread together, and have it answered. A repeat changes nothing."""
    if not await is_received(client, request_id):
        await client.accept(message, thread.conversation_id, request_id, per_minute, thread=thread)
    await start(client, request_id)


async def start(client: Client, request_id: str) -> None:
    message = (await client.log(request_id)).received
    with contextlib.suppress(RPCError):  # a worker's sweep starts it
        await client.start(request_id, message)
