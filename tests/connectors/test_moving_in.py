"""A shop that adds a connector while work is open."""

from dataclasses import replace

import worker
from deskhand import Settings
from deskhand.core.actions import Report
from deskhand.desk.work import report_work
from deskhand.packs.loading.registry import Registry
from tests.connectors.conftest import EXAMPLE
from tests.support.shop import refund


async def test_a_task_that_staff_have_done_is_not_sent_to_the_backend(open_shop, system, tmp_path):
    policy = tmp_path / "policy.toml"
    policy.write_text('[returns]\nrefund_when = "approved"\n[writes]\ncarried_out_by = "staff"')
    shop = await open_shop(policy=policy, with_worker=False)
    async with worker.running(shop.client):
        view = await shop.until(await shop.ask([refund("88232")], yes=True), "awaiting_report")

    connected = replace(shop.client, registry=Registry(Settings(policy=policy, connectors=EXAMPLE)))
    async with worker.running(connected):
        await report_work(connected, "88232", Report(outcome="done", by="Sam"))
        await shop.until(view, "done")

    assert system.posts == 0
