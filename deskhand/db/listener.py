"""Waking whoever waits for a conversation's next reply, over one connection a process."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Iterator

import asyncpg

from deskhand.db.connection import OUTAGES
from deskhand.db.log import CHANNEL


class Listener:
    """Only a hint: notifications can be lost, so waiters also look again on a timer."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._bells: dict[str, set[asyncio.Event]] = defaultdict(set)
        self._task: asyncio.Task[None] | None = None

    @contextlib.contextmanager
    def bell(self, conversation_id: str) -> Iterator[asyncio.Event]:
        self._task = self._task or asyncio.create_task(self._listen())
        bell = asyncio.Event()
        self._bells[conversation_id].add(bell)
        try:
            yield bell
        finally:
            self._bells[conversation_id].discard(bell)
            if not self._bells[conversation_id]:
                del self._bells[conversation_id]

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
        connection = await asyncpg.connect(self._url)
        try:
            lost = asyncio.Event()
            connection.add_termination_listener(lambda _: lost.set())
            await connection.add_listener(CHANNEL, self._ring)
            await lost.wait()
        finally:
            connection.terminate()

    def _ring(self, _connection: object, _pid: int, _channel: str, conversation_id: object) -> None:
        for bell in self._bells.get(str(conversation_id), ()):
            bell.set()
