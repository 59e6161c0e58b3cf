"""Passes over a loopback shop's catalogue, and its webhooks."""

import asyncio
import json
from dataclasses import replace
from datetime import timedelta

import pytest

import worker
from deskhand.core.contracts import SCHEDULED_SYNC_WORKFLOW
from deskhand.core.errors import DeskhandError, InvalidInput
from deskhand.core.tools import Unavailable
from deskhand.db import syncs
from deskhand.evaluation import runner
from deskhand.evaluation.cases import read_cases
from deskhand.evaluation.dry_run import without_sources
from deskhand.packs.store.backends import find_order
from deskhand.packs.store.doctor import check_backends
from deskhand.sync import watching
from deskhand.sync.doctor import check_syncs
from tests.packs.store.backends.loopback_shop import Item, Variant
from tests.packs.store.sync.conftest import PLATFORMS
from tests.support import eventually
from tests.support.shop import states
from workflows import sync as sync_workflow

PUBLIC = "https://help.harbour.example"


@pytest.fixture(scope="module", params=PLATFORMS)
async def live(live_shop, request):
    async with live_shop(request.param, public_url=PUBLIC) as shop, shop.working():
        yield shop


async def test_customers_are_answered_from_the_live_shop_and_not_from_the_demo(live):
    sizes = [Variant("COAT-S", "80.00", {"Size": "S"}, 0), Variant("", "85.50", {"Size": "XL"})]
    live.admin.add_product("Quay Raincoat", sizes, "Coats")
    live.admin.add_product("Secret Parka", [Variant("PARKA", "200.00")], "Coats", False)
    live.admin.add_policy_page("Shipping policy", "<p>Parcels to Ireland take five days.</p>")
    await live.sync()

    assert await live.offered("Quay Raincoat") == {"COAT-S": 80, "quay-raincoat-xl": 85.5}
    assert "85.50" in (await live.ask("How much is the Quay Raincoat?", customer=None)).reply
    _, found = await live.call("search_products", query="coats")
    assert "Quay Raincoat" in found.reply
    assert "Parka" not in found.reply
    _, page = await live.call("search_knowledge", query="parcels to Ireland")
    assert "five days" in page.reply
    assert await live.rows("SELECT sku FROM store.products WHERE listed_sku IS NULL") == []
    assert (
        await live.rows(
            "SELECT name FROM knowledge.documents WHERE pack = 'store' AND name ~ '^demo/'"
        )
        == []
    )
    with pytest.raises(InvalidInput, match="A live shop is connected"):
        await live.client.load_demo()


async def test_a_short_order_number_is_known_without_a_label(live):
    number = live.admin.add_order("kim@example.com", [Item("OAR", "Oar", "10.00")], "pending")
    live.admin.add_order("kim@example.com", [Item("ROPE", "Rope", "5.00")], "pending")
    await live.sync()
    view = await live.ask(f"Cancel {number.lstrip('#')}", customer="kim@example.com")
    assert states(view) == ["needs_confirmation"]
    assert number in view.reply


async def test_a_worker_without_the_shops_settings_does_not_deny_its_orders(live):
    live.admin.add_product("Cleat", [Variant("CLEAT", "4.00")])
    await live.sync()
    ctx = without_sources(live.client).registry["store"].context(live.db)
    with pytest.raises(Unavailable, match="belongs to a live shop"):
        await find_order(replace(ctx, customer_id="kim@example.com"), "1001")


async def test_doctor_does_not_promise_the_shop_what_staff_must_do(live):
    agent = live.client.registry["store"]
    checks = await check_backends(agent.context(live.db), list(agent.tools.values()))
    left = {check.name for check in checks if check.detail.startswith("carried out by staff")}
    assert "write change_address" in left  # there is no model
    assert "write apply_refund" not in left
    assert ("write exchange_items" in left) == (live.platform.name == "WooCommerce")


async def test_an_evaluation_runs_beside_a_live_shop_and_writes_nothing_there(live):
    number = live.admin.add_order("lee@example.com", [Item("OAR", "Oar", "10.00")])
    files = []
    for data, customer, order in (("demo", "c1001", "88231"), ("live", "lee@example.com", number)):
        turns = [{"say": f"Refund order {order}, I no longer need it", "confirmed": True}]
        turns += [{"decide": "approve"}] * (data == "demo")
        turns += [{"report": "received", "actions": [{"state": "done"}]}]
        case = {"name": data, "customer": customer, "turns": turns}
        path = live.folder / f"{data}.yaml"
        path.write_text(json.dumps({"data": data, "cases": [case]}))
        files.append(read_cases(path, live.client.registry, "store"))
    live.admin.was_written.clear()

    trials = [trial async for trial in runner.run(live.client, files, 1, worker.running)]

    assert [(trial.misses, trial.error) for trial in trials] == [([], None)] * 2
    assert not live.admin.was_written.is_set()
    assert await live.rows("SELECT sku FROM store.products WHERE listed_sku IS NULL") == []


async def test_a_pass_subscribes_once_to_the_public_address(live):
    await live.sync()
    first = str(getattr(live.admin, "subscriptions", None) or live.admin.webhooks)
    await live.sync()
    assert f"{PUBLIC}/hooks/store" in first
    assert str(getattr(live.admin, "subscriptions", None) or live.admin.webhooks) == first


async def test_what_is_deleted_or_unpublished_is_no_longer_offered(live):
    for name in ("Oar", "Rope", "Sail"):
        live.admin.add_product(name, [Variant(name.upper(), "10.00")])
    await live.sync()
    live.admin.remove_product("Oar")
    live.admin.add_product("Rope", [Variant("ROPE", "10.00")], is_published=False)
    await live.sync()
    assert [await live.offered(name) for name in ("Oar", "Rope", "Sail")] == [{}, {}, {"SAIL": 10}]


async def test_a_product_that_the_pages_skipped_stays(live, monkeypatch):
    live.admin.add_product("Buoy", [Variant("BUOY", "10.00")])
    await live.sync()
    products = type(live.platform).products

    async def skipping(platform, cursor):
        page = await products(platform, cursor)
        page.products[:] = [one for one in page.products if one.name != "Buoy"]
        return page

    monkeypatch.setattr(type(live.platform), "products", skipping)
    await live.sync()
    assert await live.offered("Buoy") == {"BUOY": 10}


async def test_the_schedule_starts_a_pass(live):
    live.admin.add_product("Compass", [Variant("COMPASS", "30.00")])
    before = await syncs.standing(live.db, "store")
    name = live.client.installation.schedule(SCHEDULED_SYNC_WORKFLOW)
    schedule = live.client.temporal.get_schedule_handle(name)
    assert (await schedule.describe()).schedule.spec.intervals[0].every == timedelta(hours=1)
    await schedule.trigger()
    await eventually(lambda: live.offered("Compass"))
    await live.sync()  # so that no pass is left under way
    assert (await syncs.standing(live.db, "store")).finished_at != before.finished_at


async def test_webhooks_that_repeat_or_come_late_leave_what_the_shop_has_now(live):
    key = live.admin.add_product("Anchor", [Variant("ANCHOR", "50.00")])
    old = live.admin.webhook(product=key)
    live.admin.add_product("Anchor", [Variant("ANCHOR", "45.00")])
    new = live.admin.webhook(product=key)
    assert [await live.post(one) for one in (new, new, old)] == [200] * 3
    await live.caught_up()
    assert await live.offered("Anchor") == {"ANCHOR": 45}

    live.admin.remove_product("Anchor")
    assert [await live.post(one) for one in (live.admin.webhook(product=key), old)] == [200] * 2
    await live.caught_up()
    assert await live.offered("Anchor") == {}


async def test_a_webhook_that_was_altered_is_refused(live):
    key = live.admin.add_product("Flare", [Variant("FLARE", "5.00")])
    headers, body = live.admin.webhook(product=key)
    assert await live.post((headers, body + b" ")) == 401
    assert await live.post(({}, body)) == 401
    await live.caught_up()
    assert await live.offered("Flare") == {}


async def test_a_webhook_outlasts_a_stopped_worker_and_an_outage(live_shop):
    async with live_shop("shopify") as live:
        key = live.admin.add_product("Lantern", [Variant("LANTERN", "20.00")])
        large = json.loads(live.admin.webhook(product=key)[1]) | {"body_html": "x" * 500_000}
        assert await live.post(live.admin.signed("products/update", large)) == 200
        live.admin.is_down = True
        async with live.working():
            await eventually(lambda: live.db.fetchval("SELECT failure FROM deskhand.stale"))
            assert "1 will be tried again" in (await check_syncs(live.client))[-1].detail
            live.admin.is_down = False
            await live.caught_up()
        assert await live.offered("Lantern") == {"LANTERN": 20}


async def test_doctor_warns_for_as_long_as_the_shop_refuses_the_webhooks(live_shop):
    async with live_shop("shopify", public_url=PUBLIC) as live, live.working():
        live.admin.refusal = "Address is invalid"
        await live.sync()
        synced, changes = await check_syncs(live.client)
        assert (synced.status, changes.status) == ("ok", "warning")
        assert "Address is invalid" in changes.detail

        live.admin.refusal = None
        await live.sync()
        assert [check.status for check in await check_syncs(live.client)] == ["ok"]


async def test_a_pass_that_is_cut_off_removes_nothing_and_goes_on_from_its_page(
    live_shop, monkeypatch
):
    monkeypatch.setattr(watching, "FAILURES_BORNE", 1)
    monkeypatch.setattr(sync_workflow, "EVENTS_A_RUN", 15)
    async with live_shop("shopify") as live:
        live.admin.page_size = 2
        for number in range(5):
            live.admin.add_product(f"Net {number}", [Variant(f"NET-{number}", "9.00")])
        await live.load("products", "sku,name,price\nOLD,Old Creel,4.00\n", currency="USD")
        products, read, is_cut = type(live.platform).products, [], True

        async def cut_off(platform, cursor):
            if cursor and is_cut:
                raise Unavailable("Shopify did not answer")
            read.append(cursor)
            return await products(platform, cursor)

        monkeypatch.setattr(type(live.platform), "products", cut_off)
        async with live.working():
            with pytest.raises(DeskhandError, match="Shopify did not answer"):
                await live.sync()
        assert await live.offered("Old Creel") == {"OLD": 4}
        assert (await check_syncs(live.client))[0].status == "failed"

        is_cut = False
        monkeypatch.setattr(watching, "FAILURES_BORNE", 100)
        async with live.working():
            end, joined = await asyncio.gather(live.sync(), live.sync())
        assert end == joined
        assert end.done == 5
        assert len(read) == len(set(read)) > 1
        assert await live.offered("Old Creel") == {}
        assert (await check_syncs(live.client))[0].status == "ok"

        workflow_id = live.client.installation.sync_workflow("store")
        history = await live.client.temporal.get_workflow_handle(workflow_id).fetch_history()
        assert history.events[
            0
        ].workflow_execution_started_event_attributes.continued_execution_run_id
        assert await worker.replay(history, live.client.temporal.data_converter) is None
