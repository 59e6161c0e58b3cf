"""How soon a customer is answered when the worker is killed in a local activity, which is the worst case."""

import asyncio
import time

from benchmarks.faults.rig import WORKERS, Rig
from benchmarks.race.mock_model import MockModel
from benchmarks.race.scene import CUSTOMER, ROUTINE
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import compose, connect
from tests.support import eventually

KILLS = 3

_HELD_UP = "SELECT client_port FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


async def slowest_seconds(home):
    async with (
        MockModel() as model,
        Rig(home, model.url.removesuffix("/v1")) as rig,
        connect(rig.settings, Registry(rig.settings), rig.addresses) as client,
    ):
        await client.load_demo()
        await asyncio.gather(*map(rig.start, WORKERS))
        return max([await _once(rig, client) for _ in range(KILLS)])


async def _once(rig, client):
    message = compose(client.registry, ROUTINE, pack="store", customer_id=CUSTOMER)
    async with client.pool.acquire() as db, db.transaction():
        await db.execute("LOCK store.order_lines")
        request_id = await client.submit(message)
        busy = rig.worker_on(await eventually(lambda: client.pool.fetchval(_HELD_UP)))
        killed_at = time.monotonic()
        await rig.kill(busy)
    view = await client.reply_to(request_id)
    seconds = time.monotonic() - killed_at
    assert view.status == "answered", view
    await rig.start(busy)
    return seconds
