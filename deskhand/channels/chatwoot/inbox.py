"""Working through what Chatwoot has sent, one conversation at a time and in order."""

import asyncio
import contextlib
import logging
import uuid
from dataclasses import dataclass
from datetime import timedelta

from deskhand.channels import handover, incoming
from deskhand.channels.chatwoot import NAME, storage
from deskhand.channels.chatwoot.api import Chatwoot
from deskhand.channels.chatwoot.events import Message
from deskhand.channels.chatwoot.messages import Incoming
from deskhand.channels.chatwoot.rendering import as_text, note_of
from deskhand.channels.chatwoot.storage import Arrival
from deskhand.channels.interface import Undeliverable
from deskhand.core.contracts import CHATWOOT_WORKFLOW
from deskhand.core.errors import DeskhandError
from deskhand.core.events import Replied
from deskhand.core.messages import MAX_MESSAGE_CHARACTERS
from deskhand.core.text import cut_text
from deskhand.core.tools import Unavailable
from deskhand.db import threads
from deskhand.db.connection import is_outage
from deskhand.runtime.client import Client

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1.0
PATIENCE = timedelta(minutes=2)
BY = "Chatwoot"  # in the log, for what was done there by nobody in particular


@dataclass(frozen=True)
class Inbox:
    client: Client
    chatwoot: Chatwoot

    async def run(self) -> None:
        """Take up what no workflow has, and the outcomes that may now be told."""
        while True:
            try:
                await storage.release_outcomes(self.client.pool)
                for address in await storage.addresses_with_arrivals(self.client.pool):
                    await self.client.workflows.start_job(CHATWOOT_WORKFLOW, address)
            except Exception as error:
                logger.warning("Chatwoot's messages must wait: %s", type(error).__name__)
            await asyncio.sleep(SWEEP_SECONDS)

    async def read(self, address: str) -> None:
        """Answering starts once all are accepted, so that a retraction is seen with its yes."""
        accepted = []
        while arrival := await storage.next_arrival(self.client.pool, address):
            if request_id := await self._take(address, arrival):
                accepted.append(request_id)
            await storage.drop_arrival(self.client.pool, arrival)
        for request_id in accepted:
            await incoming.start(self.client, request_id)

    async def _take(self, address: str, arrival: Arrival) -> str | None:
        message = arrival.message
        if message is None:
            if not await self._give_back_if_free(address):
                await self._follow_staff(address)
        elif message.is_by_staff:
            await self._record_staff_reply(address, message)
        elif message.post_key and (error := message.content_attributes.external_error):
            if posted := await storage.delivery_posted_as(self.client.pool, address, message.id):
                await handover.report_undelivered(self.client, posted, cut_text(error, 300, "…"))
        else:
            return await self._accept(
                address, Incoming(self.client, self.chatwoot, message, arrival.age)
            )
        return None

    async def _accept(self, address: str, message: Incoming) -> str | None:
        if await incoming.is_received(self.client, message.request_id):
            return message.request_id
        is_free = await self._give_back_if_free(address)
        if not is_free:
            await self._open_if_taken(address)
            if not await self._follow_staff(address):
                return None
        try:
            is_accepted = await message.accept()
            if not is_free:
                await self._follow_staff(address)  # it may have begun a new conversation
            return message.request_id if is_accepted else None
        except (DeskhandError, Unavailable) as error:
            if isinstance(error, Unavailable) and message.age < PATIENCE:
                raise
            cause = str(error)
        except Exception as error:
            if is_outage(error):
                raise
            logger.exception("A message from Chatwoot could not be read")
            cause = type(error).__name__
        await self._leave_to_staff(address, cause)
        return None

    async def _give_back_if_free(self, address: str) -> bool:
        """Whether the bot may speak there."""
        pool = self.client.pool
        # In this order, since a hand-over marks the conversation before it leaves the queue.
        settled = [
            thread.conversation_id
            for thread in await threads.at(pool, NAME, address)
            if not await storage.is_handing_over(pool, thread.conversation_id)
        ]
        if not (await storage.standing(pool, address)).is_free:
            return False
        for conversation_id in settled:
            await handover.give_back(self.client, conversation_id, BY)
        return True

    async def _follow_staff(self, address: str) -> bool:
        """Staff have it there, so they have it here. False if it has only ever been theirs."""
        newest = (await threads.at(self.client.pool, NAME, address))[:1]
        for thread in newest:
            key = f"{NAME}:{uuid.uuid4().hex}"
            await handover.take(self.client, thread.conversation_id, BY, key)
        return bool(newest)

    async def _record_staff_reply(self, address: str, message: Message) -> None:
        reply = Replied(
            id=f"{NAME}:{message.id}",
            status="handed_off",
            text=as_text((message.content or "…")[:MAX_MESSAGE_CHARACTERS]),
            by=(message.sender and message.sender.name) or BY,
        )
        for thread in (await threads.at(self.client.pool, NAME, address))[:1]:
            await handover.record_staff_reply(self.client, thread.conversation_id, reply)
        await self._open_if_taken(address)
        await self._give_back_if_free(address)  # they may have resolved it meanwhile

    async def _leave_to_staff(self, address: str, cause: str) -> None:
        await storage.mark_taken(self.client.pool, address)
        await self._open_if_taken(address)
        note = note_of(handover.staff_voice(self.client)("chatwoot.unread", cause=cause))
        with contextlib.suppress(Unavailable, Undeliverable):  # they have the message itself
            await self.chatwoot.create_message(address, note)

    async def _open_if_taken(self, address: str) -> None:
        """Staff do not look at pending conversations, so one that is theirs must not stay there."""
        if (await storage.standing(self.client.pool, address)).is_taken:
            with contextlib.suppress(Undeliverable):  # it has been deleted
                await self.chatwoot.open_for_staff(address)
