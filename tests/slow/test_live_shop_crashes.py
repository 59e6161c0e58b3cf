"""A worker process that is killed after the shop has paid, and before it hears so."""

import asyncio
from decimal import Decimal

import pytest

import worker
from tests.packs.store.backends import holders
from tests.packs.store.backends.test_contract import LAMP, MUGS
from tests.slow.test_worker_process import home_of
from tests.support.home import kill
from tests.support.shop import refund


@pytest.mark.parametrize("platform", holders.PLATFORMS.values(), ids=holders.PLATFORMS)
async def test_the_next_worker_finds_the_refund_and_does_not_pay_again(servers, tmp_path, platform):
    async with (
        holders.running(platform()) as admin,
        servers.shop(with_worker=False, **admin.environment) as shop,
    ):
        number, admin.holds_replies = admin.add_order("kim@example.com", [LAMP, MUGS]), True
        doomed = home_of(shop, tmp_path).start("worker", **admin.environment)
        try:
            request_id = await shop.send(
                [refund(number, "MUG")], customer="kim@example.com", yes=True
            )
            await admin.was_written.wait()
        finally:
            await asyncio.to_thread(kill, doomed.pid)
            doomed.communicate()
        admin.holds_replies = False
        async with worker.running(shop.client):
            await shop.until(await shop.client.view(request_id), "done")
        assert admin.paid_back(number) == [Decimal("9.72")]
