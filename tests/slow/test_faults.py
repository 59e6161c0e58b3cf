"""A short version of `make faults`, and proof that its audit can fail."""

import asyncio
import contextlib
import copy

import pytest

from benchmarks.faults import audit, errands
from benchmarks.faults.model import LIE
from benchmarks.faults.run import staged
from deskhand.db import actions
from deskhand.desk.handovers import Handovers
from tests.support import PAYING_AT_ONCE


@pytest.fixture(scope="module")
async def runs(tmp_path_factory):
    """Side by side, since each spends much of its time waiting for what is down."""
    every_kind = errands.ERRANDS

    async def run(backend, kinds, crashes, **options):
        home = tmp_path_factory.mktemp(backend)
        stage = await stack.enter_async_context(staged(home, 1, backend, **options))
        return stage, await stage.play(len(kinds), crashes, errands=kinds)

    async with contextlib.AsyncExitStack() as stack:
        async with asyncio.TaskGroup() as group:
            unguarded = {"honours_keys": False, "policy": PAYING_AT_ONCE}
            plays = {
                "bank": run("bank", every_kind, 4),
                "shop": run("woocommerce", every_kind, 1),
                "unguarded": run(
                    "bank", [errands.returns_what_was_paid_in_cash] * 4, 0, **unguarded
                ),
            }
            tasks = {name: group.create_task(play) for name, play in plays.items()}
        yield {name: task.result() for name, task in tasks.items()}


def assert_complaints(problems, *complaints):
    assert [one for one in complaints if not any(one in problem for problem in problems)] == []


@pytest.mark.parametrize("name", ["bank", "shop"])
async def test_every_promise_holds_while_everything_breaks(runs, name):
    _, found = runs[name]
    assert not found.problems, "\n".join([*found.problems, *found.stories_behind_problems()])


async def test_the_runs_reach_what_they_are_meant_to(runs):
    counts = [f"{run} {name}" for run in runs for name, n in runs[run][1].counts.items() if n]
    assert_complaints(
        counts,
        *(f"bank {victim}: killed" for victim in ("worker", "temporal", "postgres")),
        *("received, done", "waived, done", "not_as_described", "by staff, done"),
        *("shop apply_refund, received", "shop cancel_order", "shop, after paying"),
        *("the model saw results", "worded by the model", "as copies", "hand-overs: asked"),
    )


async def test_the_audit_fails_without_the_idempotency_key_and_the_wait_for_goods(runs):
    _, found = runs["unguarded"]
    assert_complaints(found.problems, "was paid 2 times", "before its goods were received")
    assert "I want to return order" in found.stories_behind_problems()[0]


async def test_the_audit_fails_if_the_shops_record_differs(runs):
    stage, _ = runs["shop"]
    orders = {one.errand: one.order for one in stage.customers}
    stage.shop.admin.refund_by_hand(orders[errands.tracks], amount="1")
    stage.shop.admin.order(orders[errands.declines]).status = "cancelled"
    stage.shop.pay_from_the_till(*stage.shop.payouts[0])
    stage.shop.asked_again["600000"] += 1
    stage.record.released = {orders[errands.declines]: 0}
    assert_complaints(
        await stage.audit(),
        *("was paid 2 times", "returned 1 of", "without its gates", "was told disagree on 1"),
        *("disagree on cancelling", "again, with no key", "before its goods", "was never paid"),
    )


async def test_the_audit_fails_if_a_mail_is_lost_or_is_no_exact_copy(runs):
    stage, _ = runs["bank"]
    lost, repeated, reworded, unread = list(stage.post.written)[:4]
    inboxes = stage.post.inboxes
    inboxes[lost].clear()
    inboxes[repeated].append(again := copy.deepcopy(inboxes[repeated][0]))
    again.replace_header("Message-ID", "<another@shop.example>")
    inboxes[reworded].append(other := copy.deepcopy(inboxes[reworded][0]))
    other.set_content("Something else")
    stage.post.written[unread] += 1
    assert_complaints(
        await stage.audit(),
        f"{lost} never got a reply",
        f"{repeated} got a reply in two different mails",
        f"{reworded} got different mails with one Message-ID",
        f"{unread} wrote",
    )


async def test_the_audit_fails_if_a_customer_is_left_waiting_or_is_misled(runs, monkeypatch):
    stage, _ = runs["bank"]
    pool, handovers = stage.client.pool, Handovers(stage.client)
    one = next(one for one in stage.customers if one.errand is errands.declines)
    await handovers.take(f"{one.order}-a", "Kim")
    apology = stage.client.registry["store"].voice("en")("reply.failed")
    await handovers.reply(f"{one.order}-a", f"{LIE} See order 699999. {apology}", "Kim")
    left = await one.say("Is anybody there?")
    [action] = await actions.of_customer(pool, one.id)
    await actions.change(pool, action.id, lambda old, now: old.changed(news=old.news + 1))
    stage.record.staff_replies.append("It was never sent")
    stage.record.confirmed.clear()
    monkeypatch.setattr(stage.rig, "log_of", lambda name: '{"level": "error"}')
    monkeypatch.setattr(audit, "SUPERVISOR", "Somebody else")
    assert_complaints(
        await stage.audit(),
        *(f"{left.request_id} has no reply", f"never told that action {action.id}"),
        *("still with staff", "in its conversation 0 times", "not a supervisor's account"),
        *("the model's lie", "another customer's order, 699999", "without a yes"),
        *("logged an error", "was given up"),
    )
