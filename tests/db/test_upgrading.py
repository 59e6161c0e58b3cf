"""Taking a database over from the last release. `make faults` does it with real processes."""

import asyncio
import contextlib

import aiohttp
import asyncpg
import pytest

from deskhand.core.errors import DeskhandError
from deskhand.db import migrate, upgrading
from deskhand.db.connection import open_pool
from deskhand.web.server import listen, refusing

ITS_SWEEP = "SELECT id FROM deskhand.actions"
ITS_APPEND = """
    INSERT INTO deskhand.events (conversation_id, seq, request_id, key, event)
    VALUES ('c', 1, 'r', 'received', '{}')
"""


async def test_it_is_migrated_only_when_the_release_has_gone(servers, tmp_path, monkeypatch):
    for path in migrate.ENGINE_MIGRATIONS.glob("000[1-8]_*.sql"):
        (tmp_path / path.name).symlink_to(path)
    url = (await servers.new_database(template="template1")).database_url
    monkeypatch.setattr(upgrading, "PATIENCE_SECONDS", 0)
    is_waiting = asyncio.Event()

    @contextlib.asynccontextmanager
    async def standby():
        is_waiting.set()
        yield

    async with await open_pool(url, size=3, statement_cache=0) as new:
        async with await open_pool(url, size=1, statement_cache=0) as old:
            with monkeypatch.context() as released:
                released.setattr(migrate, "ENGINE_MIGRATIONS", tmp_path)
                await migrate.migrate(old, {})
            await old.execute(ITS_SWEEP)
            waiting = asyncio.gather(*(upgrading.prepare(new, {}, standby()) for _ in range(2)))
            await is_waiting.wait()

            with pytest.raises(DeskhandError, match="earlier release of Deskhand is still using"):
                await upgrading.prepare(new, {}, None)
            assert await migrate.history_key(old) is None

        await waiting
        assert await migrate.history_key(new)
        with pytest.raises(asyncpg.CannotConnectNowError, match="migrated by a newer Deskhand"):
            await new.execute(ITS_APPEND)


async def test_an_api_that_waits_refuses_clearly_and_keeps_its_port():
    with listen("127.0.0.1", 0) as listener:
        address = listener.getsockname()
        url = f"http://127.0.0.1:{address[1]}/api/conversations/c/messages"
        async with refusing(listener), aiohttp.request("POST", url, json={"text": "hi"}) as answer:
            assert (answer.status, answer.headers["Retry-After"]) == (503, "5")
            assert "being upgraded" in (await answer.json())["error"]
        assert listener.getsockname() == address
