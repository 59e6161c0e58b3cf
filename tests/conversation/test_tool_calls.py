import asyncio
import contextlib
import gc
from dataclasses import replace

from deskhand.conversation.steps.tool_calls import call_tool
from deskhand.core.contracts import Caller, ToolCall
from deskhand.db import event_log
from deskhand.runtime.worker import Runtime


async def test_a_read_that_fails_after_its_log_has_is_no_stray_error(shop, monkeypatch, caplog):
    has_failed = asyncio.Event()

    async def severed(*_):
        raise ConnectionResetError

    async def run(ctx, args):
        try:
            await asyncio.Event().wait()
        finally:
            has_failed.set()
            await severed()

    monkeypatch.setattr(event_log, "append", severed)
    tool = replace(shop.client.registry["store"].tools["get_current_time"], run=run)
    call = ToolCall(caller=Caller(request_id="r", conversation_id="c", pack="store"), step="a")
    with contextlib.suppress(ConnectionResetError):
        await call_tool(Runtime(shop.client), tool, call, 1)
    await has_failed.wait()
    await asyncio.sleep(0)
    gc.collect()
    assert "never retrieved" not in caplog.text
