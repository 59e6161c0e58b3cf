"""One reader's stream. Its ids come from the log, so any process can resume it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime
from math import inf

from pydantic_core import to_json

from deskhand.core.events import Event, Replied
from deskhand.db import feed
from deskhand.db.feed import Item
from deskhand.db.listener import rung
from deskhand.db.unseen_replies import mark_seen
from deskhand.web.events import announcement_of
from deskhand.web.outages import Outage, promptly
from deskhand.web.service import Service
from deskhand.web.tokens import BadToken, Bearer

BATCH = 200
RETRY_SECONDS = 2
RECHECK_SECONDS = 2  # that a member of staff is still one


async def stream(
    here: Service, bearer: Bearer, conversation_id: str, after: int
) -> AsyncIterator[dict[str, str]]:
    """Until the token expires or the server stops. While a customer's is idle, it asks Postgres nothing."""
    client = here.client
    yield {"comment": "open"}  # so that proxies pass the headers on
    with client.listener.bell(conversation_id, for_steps=True) as bell:
        while not here.is_closing and _seconds_left(bearer) > 0:
            try:
                async with here.stream_slots:
                    bell.clear()
                    if bearer.staff and not (await promptly(here.member(bearer))).may("serve"):
                        return
                    batch = await promptly(feed.after(client.pool, conversation_id, after, BATCH))
            except BadToken:
                return
            except Outage:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            for item in batch:
                if not bearer.may_read(item.conversation):
                    return
                after = item.position
                told = announcement_of(
                    item,
                    client.installation,
                    to_staff=bool(bearer.staff),
                    may_be_held=item.may_be_held,
                )
                if told and item.is_news:
                    name, data = told
                    yield {"id": str(after), "event": name, "data": to_json(data).decode()}
            if not bearer.staff:
                await _mark_seen(here, batch)
            if len(batch) < BATCH and not here.is_closing:
                await rung(
                    bell, min(_seconds_left(bearer), RECHECK_SECONDS if bearer.staff else inf)
                )


async def _mark_seen(here: Service, batch: Sequence[Item]) -> None:
    """A later reply that no stream has shown is mailed. If this fails, they get it twice."""
    if later := [one for one in batch if _is_late(one.event)]:
        with contextlib.suppress(Outage):
            async with here.stream_slots:
                last = later[-1]
                await promptly(mark_seen(here.client.pool, last.conversation_id, last.seq))


def _is_late(event: Event) -> bool:
    return isinstance(event, Replied) and (event.id != "0" or event.is_late)


def _seconds_left(bearer: Bearer) -> float:
    return (bearer.expires_at - datetime.now(UTC)).total_seconds()
