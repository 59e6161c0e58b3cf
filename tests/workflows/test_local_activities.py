"""What runs inside a workflow task, and that it is as durable as what does not."""

from functools import partial
from itertools import permutations

import pytest

from deskhand.core.contracts import REQUEST_WORKFLOW
from deskhand.core.events import step_end_key
from deskhand.db import event_log
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.temporal import TASK_TIMEOUT
from deskhand.settings import Settings
from tests.packs.store.backends.woocommerce.shop import WooShop
from tests.support import eventually
from tests.support.history import activities_in, as_recorded
from tests.support.lab import step
from tests.support.model import call, plan, summary
from tests.support.shop import refund, statuses


async def regular(shop, view):
    return [one.name for one in activities_in(await shop.history(view)) if not one.is_local]


async def run_again(shop, request_id):
    """As after a crash in a workflow task, of whose local activities Temporal keeps nothing."""
    return await shop.client.temporal.execute_workflow(
        REQUEST_WORKFLOW,
        args=[request_id, True],
        id=f"again-{request_id}",
        task_queue=shop.client.installation.task_queue,
    )


async def test_a_routine_question_is_one_workflow_task_whose_steps_are_named(open_shop, model):
    shop = await open_shop(model=model)
    history = await shop.history(await shop.ask("Has order 88231 arrived?"))
    assert [(one.name, one.label, one.is_local) for one in activities_in(history)] == [
        ("plan", "Read and plan the message", True),
        ("query_order", "Step 1", True),
        ("summarize", "Merge the evidence and reply", True),
    ]
    assert not model.requests


async def test_model_calls_and_writes_are_regular_activities(open_shop, model):
    shop = await open_shop(model=model)
    model.script(plan(call("query_order", order_id="88231")), summary())
    view = await shop.ask("Hmm, that thing I got in 88231, remind me what it was")
    assert await regular(shop, view) == ["plan", "summarize"]
    assert await regular(shop, await shop.ask([refund("88232")])) == ["apply_refund"]


async def test_a_long_message_is_tried_locally_only_where_there_is_no_model(open_shop, model):
    text = (
        "Hello there, and good morning to all of you. Has order 88231 arrived? Thank you very much."
    )
    without = await open_shop()
    assert await regular(without, await without.ask(text)) == []
    shop = await open_shop(model=model)
    model.script(plan(call("query_order", order_id="88231")), summary())
    first, *_ = as_recorded(await shop.history(await shop.ask(text)))
    assert (first.name, first.is_local) == ("plan", False)


async def test_a_preference_that_is_dropped_on_the_way_to_the_model_is_still_told(open_shop, model):
    shop = await open_shop(model=model)
    await shop.ask("I love swimming")
    model.script(plan(call("query_order", order_id="88231")), summary())
    view = await shop.ask("I no longer like swimming. Also, remind me what that thing in 88231 was")
    assert view.usage.model_calls
    assert "I will no longer go by sport." in view.reply


async def test_no_tool_is_local_with_a_live_shop():
    admin = WooShop()
    await admin.start()
    try:
        live = Registry(Settings(**admin.environment))["store"].tools
    finally:
        await admin.stop()
    assert not any(tool.local for tool in live.values())


@pytest.mark.parametrize("cached_workflows", [0, 500])
async def test_steps_that_finish_in_any_order_replay(open_shop, lab, cached_workflows):
    shop = await open_shop(lab=lab, cached_workflows=cached_workflows)
    for number, order in enumerate(permutations("abc")):
        steps = [step(one, one, "local_held", name=f"{one}{number}") for one in "abc"]
        steps += [
            step("d", "$a.value", "local_echo"),
            step("e", "$b.value"),
            step("f", ["$e.value", "$c.value"], "local_echo"),
        ]
        request_id = await shop.send(steps)
        for one in order:
            lab.gates[f"{one}{number}"].set()
            await eventually(partial(event_log.find, shop.db, request_id, step_end_key(one)))
        view = await shop.client.reply_to(request_id)
        assert view.steps[-1].result["value"] == ["b", "c"]
        labels = [
            one.label for one in as_recorded(await shop.history(view)) if one.name == "local_held"
        ]
        assert labels == [f"Step {'abc'.index(one) + 1}" for one in order]
        assert await shop.replay(view) is None
    assert lab.calls["d"] == lab.calls["e"] == lab.calls["f"] == 6


async def test_a_local_tool_is_retried_like_any_other(open_shop, lab):
    shop = await open_shop(lab=lab)
    view = await shop.ask([step("back", 2, "local_flaky"), step("gone", 9, "local_flaky")])
    assert statuses(view) == {"back": "done", "gone": "failed"}
    assert view.steps[1].error == "unavailable: HTTP 503"
    assert lab.calls == {"back": 3, "gone": 3}
    assert await shop.replay(view) is None


async def test_and_stopped_when_the_request_is_out_of_time(open_shop, lab):
    shop = await open_shop(lab=lab, time_budget=0.5)
    view = await shop.ask([step("stuck", 1, "local_held")])
    assert view.steps[0].error == "skipped: the request's budget ran out"


async def test_a_local_step_may_outlast_its_workflow_task(open_shop, lab, monkeypatch):
    monkeypatch.setattr("deskhand.runtime.temporal.TASK_TIMEOUT", TASK_TIMEOUT / 5)
    shop = await open_shop(lab=lab)
    request_id = await shop.send([step("slow", 1, "local_held"), step("other")])
    await eventually(lambda: lab.calls["other"])  # it is dispatched once that task is renewed
    lab.gates["slow"].set()
    view = await shop.client.reply_to(request_id)
    assert (view.status, lab.calls["slow"]) == ("answered", 1)
    assert await shop.replay(view) is None


async def test_a_run_that_temporal_has_forgotten_repeats_nothing(open_shop, lab):
    shop = await open_shop(lab=lab)
    view = await shop.ask([step("a", 1, "local_echo"), step("b", "$a.value", "local_echo")])
    before = await shop.log(view)
    assert await run_again(shop, view.request_id) == "answered"
    assert lab.calls == {"a": 1, "b": 1}
    assert await shop.log(view) == before


async def test_nor_does_it_make_a_write_that_the_log_has_as_skipped(open_shop, lab):
    shop = await open_shop(lab=lab)
    view = await shop.ask(
        [step("a", 3, "local_flaky", on_failure="stop"), step("b", 5, "pay", depends_on=["a"])],
        yes=True,
    )
    assert statuses(view) == {"a": "failed", "b": "skipped"}
    assert await run_again(shop, view.request_id) == "handed_off"
    assert (lab.calls["a"], lab.payouts) == (3, {})
