"""Sending queued replies through their channels, and telling staff of any that cannot be sent."""

import asyncio
import logging
from collections.abc import Mapping
from datetime import timedelta

from deskhand.channels.handover import report_undelivered, staff_voice
from deskhand.channels.interface import Channel, Undeliverable, Withheld
from deskhand.core.contracts import DELIVERY_WORKFLOW
from deskhand.core.text import clean
from deskhand.core.tools import Unavailable
from deskhand.db import deliveries, event_log
from deskhand.runtime.client import Client

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.25
IDLE_POLL_SECONDS = 60  # with no channel, only what a former one has left can be queued
LEASE = timedelta(seconds=15)


class Outgoing:
    def __init__(self, client: Client, channels: Mapping[str, Channel]) -> None:
        self._client = client
        self._pool = client.pool
        self._channels = channels

    async def run(self) -> None:
        """Give each conversation's next reply a workflow. The one after it waits for that to end."""
        while True:
            try:
                for delivery_id in await deliveries.claim_next(self._pool, LEASE):
                    await self._client.workflows.start_job(DELIVERY_WORKFLOW, delivery_id)
            except Exception as error:
                logger.warning("Queued replies must wait: %s", type(error).__name__)
                await asyncio.sleep(1)
            await asyncio.sleep(POLL_SECONDS if self._channels else IDLE_POLL_SECONDS)

    async def send(self, delivery_id: str) -> None:
        delivery = await deliveries.find(self._pool, delivery_id)
        if delivery is None or delivery.state != "queued":
            return
        if delivery.reply.text and self._client.installation.may_have_sent(delivery.entry.at):
            await report_undelivered(self._client, delivery_id, may_have_been_sent=True)
            return
        caller = (await event_log.of_request(self._pool, delivery.entry.request_id)).caller
        say = self._client.voice_for(caller) or staff_voice(self._client)
        await deliveries.begin_attempt(self._pool, delivery_id)
        try:
            await self._channel(delivery.thread.channel).send(delivery, say)
        except (Unavailable, Undeliverable) as error:
            await deliveries.note_failure(self._pool, delivery_id, clean(str(error)))
            raise
        except Withheld:
            await deliveries.end(self._pool, delivery_id, "withheld")
        else:
            await deliveries.end(self._pool, delivery_id, "sent")

    async def give_up(self, delivery_id: str) -> None:
        await report_undelivered(self._client, delivery_id)

    def _channel(self, name: str) -> Channel:
        if name not in self._channels:
            raise Unavailable(f"This worker has no settings for {name}")
        return self._channels[name]
