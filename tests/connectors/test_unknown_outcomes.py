"""A backend that takes no key: whatever happens, a write reaches it at most once."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import asyncpg
import pytest

from deskhand.actions.dispatch import dispatched, repeated
from deskhand.core.actions import Finding
from deskhand.core.errors import DeskhandError
from deskhand.db import actions, projections
from deskhand.desk import unknown_outcomes
from deskhand.desk.handovers import Handovers
from deskhand.ops.embedded.services import Services
from deskhand.ops.erasure import Refused, erase
from deskhand.settings import Settings
from tests.connectors.conftest import example, keyless, written
from tests.support import ROOT, eventually
from tests.support.home import Home, kill
from tests.support.shop import refund, states


@pytest.fixture(scope="module")
async def live(servers, running_system, tmp_path_factory):
    path = written(tmp_path_factory.mktemp("keyless"), keyless(timeout=2))
    async with servers.shop(connectors=path) as shop:
        yield shop


async def settle(shop, view, was_made):
    await unknown_outcomes.settle(
        shop.client, view.actions[0].id, Finding(was_made=was_made, by="supervisor")
    )


@pytest.mark.parametrize("fault", ["drop", "hang"])
async def test_a_lost_reply_goes_to_a_person_who_finds_that_it_was_paid(live, system, fault):
    number, system.faults = system.order(), [fault]
    view = await live.until(await live.ask([refund(number)], yes=True), "unknown")
    assert view.status == "handed_off"
    assert "cannot tell whether" in view.reply
    assert view.conversation_id in [
        one.conversation_id for one in await Handovers(live.client).oldest()
    ]
    repeat = await live.ask([refund(number)], yes=True)
    assert repeat.actions[0].id == view.actions[0].id
    await projections.rebuild(live.db)
    assert [one.id for one in await unknown_outcomes.in_doubt(live.client)] == [view.actions[0].id]

    await settle(live, view, was_made=True)
    assert "$61.08 has been sent back" in (await live.until(view, "done")).reply
    with pytest.raises(DeskhandError, match="supervisor has settled it"):
        await settle(live, view, was_made=False)
    assert states(await live.ask([refund(number)], yes=True)) == ["refused"]
    assert (system.posts, system.paid(number)) == (1, [6108])


async def test_once_it_is_found_not_to_have_been_paid_it_can_be_asked_for_again(live, system):
    number, system.faults = system.order(), [500]
    view = await live.until(await live.ask([refund(number)], yes=True), "unknown")
    with pytest.raises(Refused, match=f"actions settle {view.actions[0].id}"):
        await erase(live.client, "c1001", wait=0)
    await settle(live, view, was_made=False)
    await live.until(view, "failed")
    assert system.posts == 1
    await live.until(await live.ask([refund(number)], yes=True), "done")
    assert system.paid(number) == [6108]


async def test_another_write_to_the_order_waits_for_the_person(live, system):
    number, system.faults = system.order(), ["drop"]
    kettle = await live.until(await live.ask([refund(number, "KET-1")], yes=True), "unknown")
    whole = await live.send([refund(number)], yes=True)

    async def is_waiting():
        for action in (await live.client.view(whole)).actions:
            run = await live.client.workflows.describe(action.workflow_id)
            pending = run.raw_description.pending_activities if run else []
            decode = live.client.temporal.data_converter.decode_failure
            return "not settled" in str([await decode(one.last_failure) for one in pending])
        return False

    await eventually(is_waiting)
    await settle(live, kettle, was_made=True)
    offer = await live.until(await live.client.reply_to(whole), "needs_confirmation")
    assert "$15.98" in offer.reply
    assert system.paid(number) == [4510]


async def test_a_write_that_certainly_did_not_arrive_is_tried_again(live, system):
    number, system.faults = system.order(), [429, 401]
    await live.until(await live.ask([refund(number)], yes=True), "done")
    assert (system.posts, system.paid(number)) == (3, [6108])


async def test_even_a_key_is_not_trusted_for_ever(live, system):
    offer = await live.ask([refund(system.order())])
    now = datetime.now(UTC)
    action = (await actions.get(live.db, offer.actions[0].id)).entering("running", now)
    sent = dispatched(action, now, takes_key=True)
    assert not repeated(sent, now + timedelta(minutes=59), takes_key=True).needs_person
    assert repeated(sent, now + timedelta(minutes=61), takes_key=True).needs_person
    assert repeated(sent, now, takes_key=False).needs_person
    assert repeated(dispatched(action, now, takes_key=False), now, takes_key=True).needs_person


@pytest.mark.slow
async def test_a_worker_killed_while_it_sends_does_not_send_again(servers, system, tmp_path):
    external = await servers.new_database()
    home = Home(
        tmp_path,
        TEMPORAL_ADDRESS=external.temporal,
        DATABASE_URL=external.database_url,
        DESKHAND_CONNECTORS=str(written(tmp_path, keyless(timeout=60))),
    )
    number, system.faults = system.order(), ["hang"]

    def command(*arguments):  # in a thread, since the backend is served from this one
        return asyncio.to_thread(home.json, *arguments)

    db = await asyncpg.connect(external.database_url)
    told = "SELECT true FROM deskhand.events WHERE event->>'text' LIKE '**Done%'"
    try:
        pid = (await command("up"))["worker"]["pid"]
        asking = home.start("ask", f"refund {number}", "--customer", "c1001", "--yes", "--json")
        await eventually(lambda: system.paid(number))
        kill(pid)
        await command("up")
        request = json.loads((await asyncio.to_thread(asking.communicate))[0])
        await eventually(lambda: db.fetchval("SELECT state = 'unknown' FROM deskhand.actions"))
        [action] = await command("actions", "unknown")
        assert (action["id"], action["state"]) == (request["actions"][0]["id"], "unknown")
        await command("actions", "settle", action["id"], "done", "--by", "supervisor")
        await eventually(lambda: db.fetchval(told))
    finally:
        await db.close()
        await asyncio.to_thread(Services(Settings(home=home.path), ROOT / "worker.py").stop)
    assert (system.posts, system.paid(number)) == (1, [6108])


async def test_a_refusal_that_a_misspelling_hides_goes_to_a_person_even_with_a_key(
    servers, system, tmp_path
):
    path, number = written(tmp_path, example(refused_if="ID")), system.order()
    async with servers.shop(connectors=path) as shop:
        await shop.until(await shop.ask([refund(number)], yes=True), "unknown")
        [action] = await unknown_outcomes.in_doubt(shop.client)
    assert "reads `ID`, where the answer has `id`" in action.reason
    assert system.posts == 1
