"""Records the histories that are missing here: `pytest tests/histories/record.py`.

A committed history stands for runs that users have open, so none is ever recorded again.
"""

import json
import re
import socket
from pathlib import Path

import pytest

from deskhand.sync.watching import sync_now
from tests.channels.chatwoot.conftest import settled
from tests.channels.chatwoot.server import Chatwoot
from tests.packs.store.backends.loopback_shop import Variant
from tests.packs.store.backends.woocommerce.shop import WooShop
from tests.packs.workshop.conftest import Workshop, awaited, repair
from tests.support import eventually
from tests.support.lab import step
from tests.support.model import call, consent, look, plan, summary
from tests.support.shop import refund
from tests.web.support import served


@pytest.fixture(autouse=True, scope="module")
def unsealed():
    """A committed history must replay without the key of the database that made it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("deskhand.runtime.client.sealed", lambda client, key: client)
        yield


async def save(name, history):
    path = Path(__file__).with_name(f"{name}.json")
    if not path.exists():
        text = re.sub(r"\d+@" + re.escape(socket.gethostname()), "worker", history.to_json())
        path.write_text(json.dumps(json.loads(text, object_hook=_without_paths), indent=1) + "\n")


def _without_paths(value):
    return {key: item for key, item in value.items() if key != "stackTrace"}


async def test_record_three_parts(open_shop):
    shop = await open_shop()
    view = await shop.ask("Compare AirX and BandPro, find sports gear for my S1, and track 88234")
    assert view.status == "answered"
    await save("three_parts", await shop.history(view))


async def test_record_local_steps_that_end_out_of_order(open_shop, lab, model):
    shop = await open_shop(lab=lab, model=model)
    model.script(plan(step("instead")))
    request_id = await shop.send(
        [
            step("slow", 1, "local_held"),
            step("quick", 2, "local_echo"),
            step("next", "$quick.value", "local_echo"),
            step("remote", "$slow.value"),
            step("lost", 9, "local_flaky", on_failure="replan"),
        ]
    )
    await eventually(lambda: lab.calls["next"])
    lab.gates["slow"].set()
    view = await shop.client.reply_to(request_id)
    assert view.steps[-1].id == "instead"
    await save("local_steps_out_of_order", await shop.history(view))


async def test_record_fan_out_repeat_and_replan(open_shop, lab, model):
    shop = await open_shop(lab=lab, model=model)
    model.script(
        plan(step("again", [1], name="a"), step("last", "$again.name", "broken", on_failure="stop"))
    )
    view = await shop.ask(
        [
            step("a", [1]),
            step("each", "$item", for_each=list(range(6)), when={"ref": "$item", "not_equals": 2}),
            step("never", when={"ref": "$a.value", "exists": False}),
            step("lost", 9, "flaky", on_failure="replan"),
            step("after", "$lost.value"),
        ]
    )
    assert view.status == "handed_off"
    await save("fan_out_repeat_and_replan", await shop.history(view))


async def test_record_react(open_shop, model):
    model.script(look(call("query_order", order_id="88231")), plan(), summary())
    shop = await open_shop(model=model)
    view = await shop.ask("88231?", mode="react")
    assert view.status == "answered"
    await save("react", await shop.history(view))


async def test_record_a_yes_and_a_look_at_results(open_shop, model):
    shop = await open_shop(model=model)
    await shop.ask([refund("88232")], conversation="c")
    model.script(
        consent("yes", words="yes", more=True),
        look(call("query_order", order_id="88231")),
        plan(call("check_warranty", order_id="88231")),
        summary(),
    )
    view = await shop.ask("yes, and is the vacuum covered?", conversation="c")
    assert view.status == "answered"
    await save("a_yes_and_a_look_at_results", await shop.history(view))


async def test_record_actions(open_shop):
    shop = await open_shop()

    async def parked(workflow_id, timers):
        history = await shop.client.temporal.get_workflow_handle(workflow_id).fetch_history()
        return (
            sum(e.HasField("timer_started_event_attributes") for e in history.events) >= timers
            and history
        )

    later = {
        "id": "paid",
        "tool": "query_payment",
        "args": {"order_id": "88231"},
        "depends_on": ["refund"],
    }
    view = await shop.ask([refund("88231"), later], conversation="c")
    action = view.actions[0].workflow_id
    await save("action_parked_at_confirmation", await eventually(lambda: parked(action, 1)))
    await shop.ask("yes", conversation="c")
    await save("action_parked_at_approval", await eventually(lambda: parked(action, 2)))
    await save("request_parked_on_an_action", await parked(view.workflow_id, 0))
    await shop.client.temporal.get_workflow_handle(action).signal(
        "decide", await shop.signal(view.actions[0], by="supervisor")
    )
    await save("request_resumed_after_an_action", await shop.history(view))
    await save("action_approved_by_signal", await shop.history(view.actions[0]))
    assert await shop.ledger() == [("88231", "1999.00")]


async def test_record_a_reply_that_a_channel_refuses(open_shop):
    async with Chatwoot() as chatwoot:
        shop = await open_shop(**chatwoot.settings)
        async with served(shop.client) as api:
            chatwoot.bot_url = f"{api.url}/channels/chatwoot"
            chat = chatwoot.conversation("c1001")
            chat.faults = [422]
            await chat.write("Where is order 88234?")
            await settled(shop)
    query = "SELECT id FROM deskhand.deliveries WHERE state = 'failed'"
    job = shop.client.installation.job("Delivery", await shop.db.fetchval(query))
    handle = shop.client.temporal.get_workflow_handle(job)
    assert await handle.result() == "failed"
    await save("delivery_given_up", await handle.fetch_history())


async def test_record_a_sync(open_shop):
    admin = WooShop()
    admin.add_product("Harbour Mug", [Variant("MUG", "12.00")])
    await admin.start()
    client = (await open_shop(**admin.environment)).client
    await sync_now(client, "store", lambda done, total: None)
    await admin.stop()
    handle = client.temporal.get_workflow_handle(client.installation.sync_workflow("store"))
    await save("sync", await handle.fetch_history())


async def test_record_a_procedure(open_shop):
    shop = Workshop((await open_shop()).client, "workshop")
    view = await shop.start(repair("A4", "ignition coil", "pads"))
    handle = shop.client.temporal.get_workflow_handle(view.workflow_id)

    async def parked():
        state = (await handle.describe()).raw_description
        is_idle = not (state.pending_activities or state.HasField("pending_workflow_task"))
        return is_idle and await handle.fetch_history()

    assert awaited(view) == ["record_work", "record_work"]
    await save("procedure_parked_at_the_technician", await eventually(parked))


async def test_record_a_no_to_the_last_replan(open_shop):
    shop = Workshop((await open_shop()).client, "workshop")
    view = await shop.start(repair("沪F00015", "pads"))
    view = await shop.report(await shop.report(view, "done"), "failed")
    view = await shop.report(view, "fault", items=["battery"])
    view = await shop.finish(await shop.answer(view, "no"))
    await save("procedure_goes_on_after_a_no", await shop.history(view))
