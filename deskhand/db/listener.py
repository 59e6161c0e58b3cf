"""Waking whoever waits for news of a conversation, over one connection a process."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Iterator

import asyncpg

from deskhand.db.connection import OUTAGES, Connection
from deskhand.db.event_log import CHANNEL, PROGRESS_CHANNEL

LOOK_SECONDS = 2
ANSWER_SECONDS = 10


async def rung(bell: asyncio.Event, at_most_seconds: float | None) -> bool:
    """True as soon as the bell rings; false when the time is up."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(at_most_seconds):
            await bell.wait()
    return bell.is_set()


class Listener:
    """A bell may ring for nothing, but never stays silent for long when there is news.

    Notifications can be lost, and PgBouncer passes none on. So one query, however many are
    waiting, also looks at all of their conversations on a timer.
    """

    def __init__(self, url: str) -> None:
        self._url = url
        # By conversation: each bell, and whether it rings for steps too.
        self._bells: dict[str, dict[asyncio.Event, bool]] = defaultdict(dict)
        self._task: asyncio.Task[None] | None = None
        self._wants_steps = asyncio.Event()  # most notifications are of steps, so not until then

    @contextlib.contextmanager
    def bell(self, conversation_id: str, *, for_steps: bool = False) -> Iterator[asyncio.Event]:
        self._task = self._task or asyncio.create_task(self._listen())
        if for_steps:
            self._wants_steps.set()
        bell = asyncio.Event()
        self._bells[conversation_id][bell] = for_steps
        try:
            yield bell
        finally:
            del self._bells[conversation_id][bell]
            if not self._bells[conversation_id]:
                del self._bells[conversation_id]

    def ring_all(self) -> None:
        for conversation_id in self._bells:
            self._ring(conversation_id)

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    async def _listen(self) -> None:
        while True:
            with contextlib.suppress(*OUTAGES, asyncpg.PostgresError):
                await self._listen_until_lost()
            await asyncio.sleep(1)

    async def _listen_until_lost(self) -> None:
        connection = await asyncpg.connect(
            self._url,
            timeout=ANSWER_SECONDS,
            command_timeout=ANSWER_SECONDS,
            statement_cache_size=0,
        )
        try:
            await connection.add_listener(CHANNEL, self._notified)
            lengths = await self._look(connection, {})
            while not await rung(self._wants_steps, LOOK_SECONDS):
                lengths = await self._look(connection, lengths)
            await connection.add_listener(PROGRESS_CHANNEL, self._notified)
            while True:
                lengths = await self._look(connection, lengths)
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            connection.terminate()

    async def _look(self, db: Connection, before: dict[str, int]) -> dict[str, int]:
        """Ring for the conversations that have grown, and return how long each is now."""
        rows = await db.fetch(
            "SELECT id, last_seq FROM deskhand.conversations WHERE id = ANY($1)", [*self._bells]
        )
        lengths = {row["id"]: row["last_seq"] for row in rows}
        for conversation_id, _ in lengths.items() - before.items():
            self._ring(conversation_id)
        return lengths

    def _notified(self, _connection: object, _pid: int, channel: str, payload: object) -> None:
        self._ring(str(payload), is_step=channel == PROGRESS_CHANNEL)

    def _ring(self, conversation_id: str, *, is_step: bool = False) -> None:
        for bell, for_steps in self._bells.get(conversation_id, {}).items():
            if for_steps or not is_step:
                bell.set()
