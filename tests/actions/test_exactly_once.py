import asyncio
import random
from collections import Counter

import pytest

import worker
from deskhand.actions import commit
from deskhand.core.actions import Decision
from deskhand.core.events import ActionChanged, Entry
from deskhand.core.tools import Unavailable
from deskhand.db import projections
from deskhand.desk.approvals import TooLate
from tests.support import eventually
from tests.support.lab import step
from tests.support.model import plan
from tests.support.shop import refund, states, statuses


async def settled(shop):
    await eventually(
        lambda: shop.db.fetchval("SELECT count(*) = 0 FROM deskhand.actions WHERE due_at < now()")
    )


@pytest.mark.slow
async def test_fifty_simultaneous_requests_for_one_order_pay_once(open_shop):
    shop = await open_shop()
    views = await asyncio.gather(
        *(shop.ask([refund("88232", reason=f"reason {n}")], yes=True) for n in range(50))
    )
    await settled(shop)
    assert await shop.ledger() == [("88232", "299.00")]
    final = {
        a.id: a.state for view in views for a in (await shop.client.view(view.request_id)).actions
    }
    assert Counter(final.values()) - Counter(refused=50) == {"done": 1}


async def test_two_refunds_that_each_pass_the_limit_do_not_both_go_unseen(open_shop):
    shop = await open_shop()
    await shop.db.execute("UPDATE store.order_lines SET unit_price = 300 WHERE order_id = '88237'")
    view = await shop.ask(
        [refund("88237", "BandPro", id="a"), refund("88237", "WatchFit", id="b")], yes=True
    )
    assert sorted(states(view)) == ["awaiting_approval", "done"]
    assert await shop.ledger() == [("88237", "300.00")]


async def test_a_sibling_step_is_not_run_again_when_the_wait_ends_on_another_worker(open_shop, lab):
    shop = await open_shop(lab=lab, with_worker=False)
    async with worker.running(shop.client):
        view = await shop.ask(
            [step("ticket"), step("a2", 500, "pay"), step("after", "$a2.name")], yes=True
        )
    async with worker.running(shop.client):
        await shop.decide(view)
        await shop.history(view)
    assert lab.calls == {"ticket": 1, "pay": 1, "after": 1}
    assert len(lab.payouts) == 1


async def test_a_write_whose_reply_is_lost_is_looked_up_and_not_repeated_by_a_replan(
    open_shop, lab, model
):
    shop = await open_shop(lab=lab, model=model)
    lab.values["lose the reply"] = True
    model.script(plan(step("again", 10, "pay", name="a1")))
    view = await shop.ask(
        [step("a1", 10, "pay"), step("other", tool="broken", on_failure="replan")], yes=True
    )
    assert states(view) == ["unknown"]
    assert "I do not know yet whether" in view.reply
    lab.gates["look-up"].set()
    done = await shop.until(view, "done")
    assert "Done" in done.reply
    assert statuses(done) == {"a1": "done", "other": "failed", "again": "done"}
    assert (lab.calls["pay"], len(lab.payouts)) == (1, 1)


@pytest.mark.parametrize(
    ("fault", "state", "payouts"), [(Unavailable("503"), "done", 1), (KeyError(), "failed", 0)]
)
async def test_a_write_that_did_not_happen_is_retried_only_if_the_fault_is_transient(
    open_shop, lab, fault, state, payouts
):
    shop = await open_shop(lab=lab)
    lab.values["before paying"] = fault
    await shop.until(await shop.ask([step("a1", 10, "pay")], yes=True), state)
    assert len(lab.payouts) == payouts


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
async def test_no_mix_of_requests_answers_decisions_and_retries_overpays_or_skips_a_gate(
    open_shop, seed
):
    shop, chance = await open_shop(with_worker=False), random.Random(seed)
    await shop.db.execute(
        "UPDATE store.order_lines SET quantity = 3; UPDATE store.orders SET paid = paid * 3"
    )
    units = {"88232": ["SoundBox Mini"], "88237": ["BandPro", "WatchFit"]}
    consented, approved, seen, sent = set(), set(), [], []

    async def say(content, conversation, request_id, yes=False):
        view = await shop.ask(content, conversation=conversation, request_id=request_id, yes=yes)
        consented.update(
            action.id for action in view.actions if yes or content in ("yes", "yes to all")
        )
        seen.extend(action.id for action in view.actions)

    async def decide(action_id, approve):
        try:
            await shop.staff.decide(action_id, Decision(approve=approve, by="supervisor"))
        except TooLate:
            return
        approved.update([action_id] * approve)

    def next_move(runtime):
        kind, conversation = (
            chance.choice("rrryyndddcs" if seen else "r"),
            f"c{chance.randrange(3)}",
        )
        if kind == "d":
            return decide(chance.choice(seen[-6:]), chance.random() < 0.8)
        if kind == "c":  # a stray retry of the commit, at any stage
            return commit.commit(runtime, chance.choice(seen), attempt=2)
        if kind == "s":
            return say(*chance.choice(sent))
        order = chance.choice(list(units))
        wanted = [refund(order, *chance.choices(units[order], k=chance.choice([0, 1, 1, 1, 2])))]
        content = {
            "r": wanted,
            "y": chance.choice(["yes", "yes to all"]),
            "n": chance.choice(["no", "withdraw my refund"]),
        }[kind]
        sent.append((content, conversation, f"r{len(sent)}", kind == "r" and chance.random() < 0.5))
        return say(*sent[-1])

    async with worker.running(shop.client) as runtime:
        for _ in range(15):
            await asyncio.gather(*(next_move(runtime) for _ in range(3)))
        # However the races went, something is paid in the end.
        await say([refund("88232", "SoundBox Mini")], "last", "last", yes=True)
        await decide(seen[-1], approve=True)
        await settled(shop)

    returned = Counter()
    ledger = await shop.db.fetch(
        "SELECT l.*, paid FROM store.ledger l JOIN store.orders USING (order_id) ORDER BY at"
    )
    for row in ledger:
        returned[row["order_id"]] += row["to_customer"]
        assert returned[row["order_id"]] <= row["paid"]
        assert row["idempotency_key"] in consented
        assert returned[row["order_id"]] <= 500 or row["idempotency_key"] in approved
    events = [Entry(**row).event for row in await shop.db.fetch("SELECT * FROM deskhand.events")]
    done = {
        e.action.id for e in events if isinstance(e, ActionChanged) and e.action.state == "done"
    }
    assert done == {row["idempotency_key"] for row in ledger} != set()
    before = await shop.db.fetch("SELECT * FROM deskhand.actions ORDER BY id")
    await projections.rebuild(shop.db)
    assert await shop.db.fetch("SELECT * FROM deskhand.actions ORDER BY id") == before
