import asyncio
from datetime import timedelta

import pytest

import worker
from deskhand.actions.gates import decided
from deskhand.core.actions import Decision
from deskhand.core.errors import DeskhandError
from deskhand.db import actions
from deskhand.desk.approvals import TooLate
from deskhand.desk.handovers import Handovers
from tests.support import PAYING_AT_ONCE, eventually
from tests.support.lab import step
from tests.support.shop import refund, states, statuses

PAID = [("88231", "1999.00")]


async def parked(shop, **options):
    view = await shop.ask("Refund order 88231", yes=True, **options)
    assert (view.status, states(view)) == ("awaiting_approval", ["awaiting_approval"])
    return view


async def test_an_approval_pays_once_and_is_posted_into_a_conversation_that_stayed_usable(
    open_shop,
):
    shop = await open_shop()
    view = await parked(shop, conversation="c")
    assert (await shop.ask("where is 88235?", conversation="c")).status == "answered"
    [entry] = await shop.staff.queue()
    assert (entry.messages[0], entry.verdict["rule"], entry.verdict["inputs"]["paid"]) == (
        view.text,
        "above_limit",
        "1999.00",
    )
    await shop.decide(view, note="box is sealed")
    done = await shop.until(view, "done")
    decision = done.actions[0].decision
    assert (decision.by, decision.note, decision.verified) == ("supervisor", "box is sealed", True)
    assert "¥1999 has been sent back" in (await Handovers(shop.client).get("c")).transcript[-1].text
    assert (await shop.ledger(), await shop.staff.queue()) == (PAID, [])


async def test_a_rejection_pays_nothing(open_shop):
    shop = await open_shop()
    view = await parked(shop)
    await shop.decide(view, approve=False, note="for staff only")
    told = await shop.until(view, "rejected")
    assert "rejected" in told.reply
    assert "for staff only" not in told.reply
    assert await shop.ledger() == []


async def test_a_supervisor_cannot_stand_in_for_the_customer(open_shop):
    shop = await open_shop()
    view = await shop.ask("Refund order 88231")
    with pytest.raises(TooLate, match="customer's confirmation"):
        await shop.decide(view)


async def test_two_conversations_share_one_action_and_the_first_decision_wins(open_shop):
    shop = await open_shop()
    first, second = await parked(shop), await parked(shop)
    assert first.actions[0].id == second.actions[0].id
    assert "already asked" in second.reply
    results = await asyncio.gather(shop.decide(first), shop.decide(second), return_exceptions=True)
    assert sum(isinstance(result, TooLate) for result in results) == 1
    with pytest.raises(TooLate, match="already decided: supervisor approved it"):
        await shop.decide(first, approve=False)
    for view in (first, second):
        assert "Done" in (await shop.until(view, "done")).reply
    assert await shop.ledger() == PAID


async def test_an_approval_covers_one_amount(open_shop, lab):
    shop = await open_shop(lab=lab)
    hundred = await shop.ask([step("a", 100, "pay")], yes=True)
    more = await shop.ask([step("a", 200, "pay")], yes=True)
    lab.values["a"] = 150
    await shop.decide(hundred)
    await shop.until(hundred, "needs_confirmation")
    assert states(await shop.ask("yes", conversation=hundred.conversation_id)) == [
        "awaiting_approval"
    ]
    assert (states(await shop.client.view(more.request_id)), lab.payouts) == (
        ["awaiting_approval"],
        {},
    )


async def test_a_raw_signal_decides_and_is_recorded_as_unverified_and_a_malformed_one_does_not(
    open_shop,
):
    shop = await open_shop()
    view = await parked(shop)
    handle = shop.client.temporal.get_workflow_handle(view.actions[0].workflow_id)
    for payload in (
        "yes",
        {"approve": "false", "by": "x"},
        {"approve": True},
        {"approve": True, "by": "a\x00", "x": 1},
    ):
        await handle.signal("decide", payload)
    await handle.signal("decide")
    for name in ("decide", "wake"):
        await handle.signal(name, args=[True, "ops"])
    await handle.signal("decide", await shop.signal(view.actions[0], by="ops", note="fine"))
    decision = (await shop.until(view, "done")).actions[0].decision
    assert (decision.by, decision.verified, await shop.ledger()) == ("ops", False, PAID)


async def test_timers_remind_escalate_and_expire(open_shop):
    shop = await open_shop(approval_remind=0.3, approval_escalate=0.6, approval_expire=5)
    view = await parked(shop)

    async def is_escalated():
        return any(entry.reminded and entry.escalated for entry in await shop.staff.queue())

    await eventually(is_escalated)
    assert "expired" in (await shop.until(view, "expired")).reply
    with pytest.raises(TooLate, match="it is expired"):
        await shop.decide(view)
    assert await shop.ledger() == []


async def test_with_workers_down_a_timely_decision_stands_and_a_late_one_does_not(open_shop):
    shop = await open_shop(with_worker=False, approval_expire=6)
    async with worker.running(shop.client):
        timely, late = await asyncio.gather(parked(shop), shop.ask("refund 88237", yes=True))
        approval = Decision(approve=True, by="supervisor")
        signal = await shop.signal(late.actions[0])
    # Written but never signalled, as if the client had died in between.
    await actions.change(
        shop.db, timely.actions[0].id, lambda a, now: decided(a, approval, now, verified=True)
    )
    await eventually(lambda: shop.db.fetchval("SELECT now() > $1", late.actions[0].expires_at))
    await shop.client.temporal.get_workflow_handle(late.actions[0].workflow_id).signal(
        "decide", signal
    )
    async with worker.running(shop.client):
        await shop.until(timely, "done")
        await shop.until(late, "expired")
    assert await shop.ledger() == PAID


async def test_policy_runs_again_on_fresh_data_with_the_window_as_of_the_asking(open_shop):
    shop = await open_shop()
    kept, spoiled = await parked(shop), await shop.ask("cancel 88235", yes=True)
    await shop.db.execute("UPDATE store.orders SET status = 'shipped' WHERE order_id = '88235'")
    # Thirty days pass: everything that has happened moves back by as much.
    await shop.db.execute(
        "UPDATE store.orders SET delivered_at = delivered_at - interval '30 days'"
    )
    await actions.change(
        shop.db,
        kept.actions[0].id,
        lambda a, _: a.changed(asked_at=a.asked_at - timedelta(days=30)),
    )
    for view in (kept, spoiled):
        await shop.decide(view)
    assert "already shipped" in (await shop.until(spoiled, "refused")).reply
    await shop.until(kept, "done")
    assert await shop.ledger() == PAID


@pytest.mark.parametrize(
    "words", ["Please withdraw my refund request", "cancel the refund for 88231", "算了，不退了"]
)
async def test_the_customer_can_withdraw(open_shop, words):
    shop = await open_shop()
    view = await parked(shop, conversation="c")
    assert (await shop.ask(words, customer="c1002")).actions == []
    assert states(await shop.ask(words, conversation="c")) == ["withdrawn"]
    with pytest.raises(TooLate, match="withdrawn"):
        await shop.decide(view)
    assert await shop.ledger() == []


@pytest.mark.parametrize(("approve", "later"), [(True, "done"), (False, "skipped")])
async def test_a_later_step_waits_for_the_action_and_the_wait_costs_no_budget(
    open_shop, approve, later
):
    shop = await open_shop(time_budget=4)
    payment = {"tool": "query_payment", "args": {"order_id": "88231"}}
    steps = [
        {"id": "before", **payment},
        refund("88231", depends_on=["before"]),
        {"id": "after", **payment, "depends_on": ["refund"]},
    ]
    view = await shop.ask(steps, yes=True)
    assert statuses(view) == {"before": "done", "refund": "waiting", "after": "waiting"}
    await asyncio.sleep(4 * approve)
    await shop.decide(view, approve)
    await shop.history(view)
    view = await shop.client.view(view.request_id)
    assert (view.status, statuses(view)["after"]) == ("answered", later)
    assert ("¥1999 has been refunded" in view.reply) == approve


@pytest.mark.parametrize(
    ("words", "conversation"),
    [
        ("Please don't withdraw my refund request", "c"),
        ("不要撤回退款申请", "c"),
        ("Can I withdraw my refund request later?", "c"),
        ("withdraw my invoice request", "c"),
        ("never mind", "another"),
    ],
)
async def test_nothing_is_withdrawn_unless_that_is_what_was_asked(open_shop, words, conversation):
    shop = await open_shop()
    await parked(shop, conversation="c")
    await shop.ask(words, conversation=conversation)
    assert len(await shop.staff.queue()) == 1


async def test_an_approved_refund_waits_out_a_mistake_in_the_policy_file(
    open_shop, tmp_path, caplog
):
    policy = tmp_path / "policy.toml"
    policy.write_text(PAYING_AT_ONCE.read_text())
    shop = await open_shop(policy=policy)
    view = await parked(shop)
    policy.write_text("[limits]\nCNY = 1,000")
    await shop.decide(view)
    await eventually(lambda: "waits until this is mended" in caplog.text)
    policy.write_text(PAYING_AT_ONCE.read_text())
    await shop.until(view, "done")
    assert await shop.ledger() == PAID


@pytest.mark.parametrize("slip", ["dayz = 30", "days = thirty"])
async def test_the_log_names_a_mistake_in_the_policy_file(open_shop, tmp_path, caplog, slip):
    policy = tmp_path / "policy.toml"
    policy.write_text("")
    shop = await open_shop(policy=policy)
    policy.write_text(f"[returns]\n{slip}")
    await shop.ask("Refund order 88232, it is broken")
    (logged,) = (message for message in caplog.messages if "apply_refund failed" in message)
    assert "policy.toml" in logged
    assert slip.split()[0] in logged


async def test_an_action_outlives_the_termination_of_its_workflow(open_shop):
    shop = await open_shop()
    view = await parked(shop)
    await shop.client.temporal.get_workflow_handle(view.actions[0].workflow_id).terminate()
    await shop.decide(view)
    await shop.until(view, "done")
    assert await shop.ledger() == PAID


async def test_staff_take_over_with_the_facts_so_far_and_the_agent_is_silent_until_they_give_back(
    open_shop,
):
    shop = await open_shop()
    await shop.ask("Where is 88234?", conversation="c")
    assert (await shop.ask("我要转人工", conversation="c")).status == "handed_off"
    silent = await shop.ask("refund 88232", conversation="c", yes=True)
    assert (silent.status, silent.reply, silent.steps) == ("handed_off", "", [])
    [handover] = await Handovers(shop.client).oldest()
    assert handover.transcript[-1].text == "refund 88232"
    assert any(fact.field == "status" and fact.conflicts for fact in handover.facts)
    await Handovers(shop.client).reply("c", "I am looking into it.", "desk 2")
    assert (await shop.client.view(silent.request_id)).reply == "I am looking into it."
    await Handovers(shop.client).give_back("c", "desk 2")
    assert (await shop.ask("Where is 88235?", conversation="c")).status == "answered"
    with pytest.raises(DeskhandError, match="is with the agent"):
        await Handovers(shop.client).reply("c", "One more thing", "desk 2")
    assert await shop.ledger() == []


async def test_a_no_is_not_told_as_a_failure_of_ours(open_shop):
    shop = await open_shop()
    after = {
        "id": "a",
        "tool": "query_order",
        "args": {"order_id": "88235"},
        "depends_on": ["refund"],
    }
    view = await shop.ask([refund("88232"), after], conversation="c")
    await shop.ask("no", conversation="c")

    async def is_told():
        return "Since that did not go ahead" in (await shop.client.view(view.request_id)).reply

    await eventually(is_told)
