"""Writes on imported orders, which staff carry out in the shop's own system."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from unittest.mock import AsyncMock

import pytest

from deskhand.core.actions import Report
from deskhand.db import actions
from deskhand.desk.work import report_work, waiting_work
from deskhand.packs.store.changes.cancel import cancel_order
from deskhand.packs.store.writes import LIVE
from deskhand.sdk.tools import Sender
from tests.support import eventually
from tests.support.shop import states

TODAY = datetime.now(UTC).isoformat()
HEADINGS = "order_id,customer_id,status,sku,name,quantity,unit_price,currency,shipping,address"


@pytest.fixture(scope="module")
async def shop(own_shop):
    async with own_shop(policy=None) as opened:
        yield opened


@pytest.fixture
async def order(shop, request):
    """A pending order of a bell and a lamp, whose customer has the same name."""
    number = f"T{abs(hash(request.node.name)) % 10**6}"
    await load(shop, number)
    return number


def load(shop, number, refunded=0, status="pending"):
    rows = [
        f"{number},{number},{status},{sku},{sku.title()},1,{price},USD,5,1 Old Road,{refunded}"
        for sku, price in (("bell", 10), ("lamp", 30))
    ]
    return shop.load("orders", "\n".join([f"{HEADINGS},total_refunded", *rows]))


async def write(shop, order, tool, state="awaiting_report", **args):
    args = args if tool == "change_default_address" else {"order_id": order, **args}
    view = await shop.ask([{"id": "it", "tool": tool, "args": args}], customer=order, yes=True)
    return await shop.until(view, state)


def report(shop, view, outcome):
    return report_work(shop.client, view.actions[0].id, Report(outcome=outcome, by="office"))


def books(shop, order):
    return shop.rows(
        f"SELECT to_customer::float, carried_out_by FROM store.ledger WHERE order_id = '{order}' "
        "ORDER BY to_customer"
    )


async def test_the_customer_hears_that_it_is_passed_on_and_then_that_it_is_done(shop, order):
    view = await write(shop, order, "cancel_order")

    assert "who will carry it out" in view.reply
    assert "sent back" not in view.reply
    assert view.actions[0].awaits[0] == "done"
    assert view.actions[0].id in [entry.id for entry in await waiting_work(shop.client)]
    assert await books(shop, order) == []

    await asyncio.gather(report(shop, view, "done"), report(shop, view, "done"))

    assert "$45 has been sent back" in (await shop.until(view, "done")).reply.replace(".00", "")
    assert await books(shop, order) == [(45, "staff")]


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("change_address", {"address": "2 New Street, Leeds"}),
        ("change_default_address", {"address": "2 New Street, Leeds"}),
        ("request_invoice", {}),
    ],
)
async def test_a_write_that_moves_no_money_is_a_task_too(shop, order, tool, args):
    view = await write(shop, order, tool, **args)
    await report(shop, view, "done")
    assert "Done" in (await shop.until(view, "done")).reply


async def test_what_staff_cannot_do_brings_a_person_and_changes_nothing(shop, order):
    view = await write(shop, order, "cancel_order")

    await report(shop, view, "not_possible")

    assert (await shop.until(view, "rejected")).status == "handed_off"
    assert await books(shop, order) == []


async def test_staff_are_never_asked_to_pay_for_one_unit_twice(shop, order):
    bell = await write(shop, order, "cancel_order", skus=["bell"])

    again = await shop.ask(
        [{"id": "it", "tool": "cancel_order", "args": {"order_id": order, "skus": ["bell"]}}],
        customer=order,
        yes=True,
    )
    rest = await write(shop, order, "cancel_order")
    moved = await write(shop, order, "change_address", "refused", address="2 New Street, Leeds")

    assert states(again) == ["refused"]
    assert "must be finished first" in again.reply
    assert "must be finished first" in moved.reply
    for view in (rest, bell):
        await report(shop, view, "done")
        await shop.until(view, "done")
    assert await books(shop, order) == [(10, "staff"), (35, "staff")]


async def test_cancelling_again_while_staff_have_the_task_names_no_empty_list(shop, order):
    await write(shop, order, "cancel_order")

    again = await write(shop, order, "cancel_order", "refused")

    assert f"a cancellation on order **{order}**. An earlier request" in again.reply


@pytest.mark.parametrize("file_comes_first", [True, False])
async def test_a_file_that_shows_what_staff_paid_does_not_count_it_again(
    shop, order, file_comes_first
):
    view = await write(shop, order, "cancel_order", skus=["bell"])
    if file_comes_first:
        await load(shop, order, refunded=10)
    await report(shop, view, "done")
    await shop.until(view, "done")
    await load(shop, order, refunded=10)

    payment, _ = await shop.call("query_payment", customer=order, order_id=order)

    assert (payment["paid"], payment["refunded"]) == ("45.00", "10.00")


async def test_a_task_is_done_though_a_file_shows_only_part_of_its_refund(shop, order):
    view = await write(shop, order, "cancel_order")
    await load(shop, order, refunded=40)

    await report(shop, view, "done")

    await shop.until(view, "done")
    payment, _ = await shop.call("query_payment", customer=order, order_id=order)
    assert payment["refunded"] == "45.00"


async def test_a_corrected_address_takes_the_place_of_the_first_task(shop, order):
    first = await write(shop, order, "change_address", address="12 Baker Street, Leeds")

    await write(shop, order, "change_address", address="21 Baker Street, Leeds")

    await shop.until(first, "withdrawn")
    [task] = [entry for entry in await waiting_work(shop.client) if entry.name == order]
    assert "21 Baker" in task.summary


async def test_a_return_waits_for_the_goods_and_then_for_staff(shop, order):
    await shop.db.execute(
        "UPDATE store.orders SET status = 'delivered', delivered_at = now() WHERE order_id = $1",
        order,
    )
    view = await write(shop, order, "apply_refund", skus=["lamp"], reason="not_wanted")

    await report(shop, view, "received")

    async def passed_on():
        return "who will carry it out" in (await shop.client.view(view.request_id)).reply

    await eventually(passed_on)
    assert await books(shop, order) == []
    await report(shop, view, "done")
    await shop.until(view, "done")
    assert await books(shop, order) == [(30, "staff")]


async def test_an_open_task_shows_what_a_later_file_says_was_refunded(shop, order):
    await write(shop, order, "cancel_order", skus=["bell"])

    imported = await load(shop, order, refunded=45)

    [task] = [entry for entry in await waiting_work(shop.client) if entry.name == order]
    assert "a later file shows $45 refunded" in task.caution
    assert any("too little is left for the open task" in note for note in imported.notes)


async def test_a_task_to_change_an_address_shows_that_the_order_has_been_sent(shop, order):
    await write(shop, order, "change_address", address="12 Baker Street, Leeds")
    await write(shop, order, "change_address", address="21 Baker Street, Leeds")

    await load(shop, order, status="shipped")

    tasks = [entry for entry in await waiting_work(shop.client) if entry.name == order]
    assert "is now: shipped" in tasks[-1].caution


async def test_a_task_keeps_its_warning_once_a_connector_takes_such_writes_over(shop, order):
    view = await write(shop, order, "cancel_order")
    await load(shop, order, refunded=45)
    client, sender = shop.client, Sender(AsyncMock(), AsyncMock(), takes_key=True)
    task = await actions.get(client.pool, view.actions[0].id)

    tool = LIVE.adapt(replace(cancel_order, sender=sender), (), client.settings)

    ctx = client.registry["store"].write_context(client.pool, task)
    assert "a later file shows $45 refunded" in await tool.caution(ctx, task.verdict)


def load_delivered(shop, number, refunded=0, **lines):
    """Each keyword is a SKU at 40, with its quantity and how many of it the shop has refunded."""
    rows = [
        f"{number},{number},delivered,{sku},{sku},{quantity},40,USD,5,,{refunded},{gone},{TODAY}"
        for sku, (quantity, gone) in lines.items()
    ]
    headings = f"{HEADINGS},total_refunded,refunded_quantity,delivered_at"
    return shop.load("orders", "\n".join([headings, *rows]))


async def test_a_unit_that_the_shop_refunds_while_its_like_is_awaited_goes_to_a_supervisor(shop):
    await load_delivered(shop, "U1", mug=(2, 0))
    view = await write(shop, "U1", "apply_refund", skus=["mug"], reason="not_wanted")
    await load_delivered(shop, "U1", refunded=40, mug=(2, 1))

    await report(shop, view, "received")

    view = await shop.until(view, "awaiting_approval")
    assert "$40 of this order has already been refunded" in view.reply
    await shop.decide(view)
    assert (await shop.until(view, "awaiting_report")).actions[0].waits_for == "task"


@pytest.mark.parametrize("order", ["V1", "V2"])
async def test_a_refund_of_another_line_for_the_same_sum_is_another_refund(shop, order):
    await load_delivered(shop, order, mug=(1, 0), bowl=(1, 0))
    view = await write(shop, order, "apply_refund", skus=["mug"], reason="not_wanted")
    await report(shop, view, "received")

    async def passed_on():
        return (await shop.client.view(view.request_id)).actions[0].waits_for == "task"

    await eventually(passed_on)
    if order == "V1":
        await load_delivered(shop, order, refunded=40, mug=(1, 0), bowl=(1, 1))
    await report(shop, view, "done")
    await shop.until(view, "done")
    await load_delivered(shop, order, refunded=40, mug=(1, 0), bowl=(1, 1))

    payment, _ = await shop.call("query_payment", customer=order, order_id=order)
    assert payment["refunded"] == "80.00"


async def test_an_order_still_adds_up_after_part_of_it_was_cancelled(shop):
    def load_with_total(address):
        row = f"W1,W1,pending,bell,Bell,3,10,USD,5,{address},35"
        return shop.load("orders", f"{HEADINGS},order_total\n{row}")

    await load_with_total("1 Old Road")
    view = await write(shop, "W1", "cancel_order", skus=["bell"])
    await report(shop, view, "done")
    await shop.until(view, "done")

    assert not any("add up" in note for note in (await load_with_total("2 Old Road")).notes)


async def test_a_pending_order_whose_lines_are_all_sent_cannot_be_cancelled(shop):
    row = "ALL1,ALL1,pending,bell,Bell,1,10,USD,5,1 Old Road,yes"
    await shop.load("orders", f"{HEADINGS},sent\n{row}")
    assert "already shipped" in (await write(shop, "ALL1", "cancel_order", "refused")).reply
