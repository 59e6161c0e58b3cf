"""A worker that is too busy to beat in time is not dead, and its model call is not made again."""

import asyncio
from datetime import timedelta
from types import SimpleNamespace

import asyncpg
import pytest
from temporalio import activity

from activities import model_work, supervision
from deskhand.db import claims
from tests.support import eventually
from tests.support.model import HANG, plan, skill, summary
from workflows import calls

CLAIMS = "SELECT count(*) FROM deskhand.claims"


@pytest.fixture
def given_up(monkeypatch):
    """The first `plan` sends no heartbeat until Temporal has retried it. Set once it is cancelled."""
    beat, retried, cancelled = supervision._beat, asyncio.Event(), asyncio.Event()

    async def late_beat():
        info = activity.info()
        if info.activity_type != "plan":
            await beat()
        elif info.attempt > 1:
            retried.set()
            await beat()
        else:
            try:
                await retried.wait()
                activity.heartbeat()
                await beat()
            finally:
                cancelled.set()

    monkeypatch.setattr(supervision, "_beat", late_beat)
    monkeypatch.setattr(supervision, "HEARTBEAT_SECONDS", 0.2)
    monkeypatch.setattr(model_work, "RENEW_SECONDS", 0.2)
    monkeypatch.setattr(calls, "HEARTBEAT_TIMEOUT", timedelta(seconds=1.5))
    return cancelled


async def test_a_retry_waits_for_the_model_call_that_is_under_way(servers, model, given_up):
    async def slow_plan(_):
        await given_up.wait()
        return plan(skill("order-inquiry", order_id="88231"))

    model.script(slow_plan, summary())
    async with servers.shop(model=model) as shop:
        view = await shop.ask("Where is order 88231?", mode="plan")
        assert (view.status, len(model.requests)) == ("answered", 2)
        assert await shop.replay(view) is None
        assert await shop.db.fetchval(CLAIMS) == 0


async def test_overdue_work_stops_when_its_workflow_is_ended(servers, model, given_up):
    model.script(HANG)
    async with servers.shop(model=model, model_timeout=600) as shop:
        view = await shop.client.view(await shop.send("Where is order 88231?", mode="plan"))
        await given_up.wait()
        await eventually(lambda: model.requests)
        assert await shop.db.fetchval(CLAIMS) == 1
        await shop.db.execute(
            "UPDATE deskhand.requests SET status = 'failed'"
        )  # keeps the sweep away
        await shop.client.temporal.get_workflow_handle(view.workflow_id).terminate()
        await eventually(lambda: shop.db.fetchval(f"SELECT ({CLAIMS}) = 0"))


async def test_a_claim_is_free_once_its_worker_is_killed_or_has_long_been_silent(shop):
    async with shop.db.acquire() as db:
        other = await asyncpg.connect(shop.client.addresses.database_url)
        assert await claims.take(other, "run/1", 1)
        assert not await claims.take(db, "run/1", 2)
        backend = other.get_server_pid()
        other.terminate()
        gone = "SELECT NOT EXISTS (SELECT FROM pg_stat_activity WHERE pid = $1)"
        await eventually(lambda: db.fetchval(gone, backend))
        assert await claims.take(db, "run/1", 2)

        await claims.release(db, "run/1", 1)
        age = "UPDATE deskhand.claims SET at = at - $1::interval"
        for attempt_that_renews, is_free in ((2, False), (1, True)):
            await db.execute(age, claims.STALE_AFTER)
            await claims.renew(db, "run/1", attempt_that_renews)
            assert await claims.take(db, "run/1", 3) is is_free

        await db.execute(age, claims.STALE_BEHIND_A_POOLER)
        assert not await claims.take(db, "run/1", 4)
        pooled = SimpleNamespace(fetchval=db.fetchval, get_server_pid=lambda: -1)
        assert await claims.take(pooled, "run/1", 4)
        await claims.release(db, "run/1", 4)
