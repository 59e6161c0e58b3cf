"""Returns that wait for the goods, under the default policy."""

import asyncio
import re
from datetime import datetime, time, timedelta

import pytest

from deskhand.core.actions import Decision, Report
from deskhand.core.errors import InvalidInput
from deskhand.core.events import Replied
from deskhand.desk.approvals import TooLate
from deskhand.desk.work import report_work, waiting_work
from deskhand.ops.erasure import Refused, erase
from tests.support import eventually
from tests.support.shop import refund, states

WATCH, BOTH = "599.00", "1298.00"


async def agreed(shop, *steps, **options):
    view = await shop.ask(list(steps), yes=True, **options)
    return await shop.until(view, *["awaiting_report"] * len(steps))


def report(shop, view, outcome, *items):
    target = view.actions[0].return_number
    return report_work(shop.client, target, Report(outcome=outcome, by="stores", items=items))


async def skus(shop, order="88237"):
    rows = await shop.db.fetch(
        "SELECT sku FROM store.order_lines WHERE order_id = $1 ORDER BY unit_price", order
    )
    return [row["sku"] for row in rows]


async def test_nothing_is_paid_until_the_goods_are_received_and_then_once(with_policy):
    shop = await with_policy('[returns]\ninstructions = "Send it to Dock 4, Mill Lane"')
    offer = await shop.ask("Refund order 88237", conversation="c")
    assert "The goods must reach us first, and you pay the postage" in offer.reply

    await shop.ask("yes", conversation="c")
    view = await shop.until(offer, "awaiting_report")
    [action] = view.actions
    assert action.awaits[0] == "received"
    assert action.return_number in view.reply
    assert "Send it to Dock 4, Mill Lane." in view.reply
    zone = shop.client.settings.timezone
    last_day = (action.since + timedelta(days=30)).astimezone(zone).date()
    assert f"reach us by {last_day.day} {last_day:%b %Y}." in view.reply
    assert action.expires_at == datetime.combine(last_day + timedelta(days=1), time.min, zone)
    assert await shop.ledger() == []

    await asyncio.gather(*(report(shop, view, "received") for _ in range(3)))

    view = await shop.until(view, "done")
    assert "We have received your return" in view.reply
    assert await shop.ledger() == [("88237", BOTH)]


async def test_the_default_policy_waits(open_shop):
    shop = await open_shop(policy=None)
    await agreed(shop, refund("88232", reason="faulty"))
    assert [entry.waits_for for entry in await waiting_work(shop.client)] == ["goods"]
    assert await shop.ledger() == []


async def test_a_part_is_paid_for_as_a_part_and_the_rest_can_be_returned_later(with_policy):
    shop = await with_policy()
    (watch, _), view = await skus(shop), await agreed(shop, refund("88237"))
    with pytest.raises(InvalidInput, match=f"'something else' is not in this return.*{watch}"):
        await report(shop, view, "received_in_part", "something else")

    with pytest.raises(Refused, match="waits for the goods to come back; finish it with"):
        await erase(shop.client, "c1001", wait=0)

    await report(shop, view, "received_in_part", watch.lower())

    view = await shop.until(view, "done")
    assert "Only part of your return" in view.reply
    assert await shop.ledger() == [("88237", WATCH)]
    rest = await agreed(shop, refund("88237"))
    assert str(rest.actions[0].to_customer) == "699.00"


@pytest.mark.parametrize(("approve", "paid"), [(True, [("88237", BOTH)]), (False, [])])
async def test_goods_that_are_not_as_described_go_to_a_supervisor(with_policy, approve, paid):
    shop = await with_policy()
    offer = await shop.ask([refund("88237")])
    view = await shop.ask("yes", conversation=offer.conversation_id)
    await report(shop, await shop.until(view, "awaiting_report"), "not_as_described")
    view = await shop.until(view, "awaiting_approval")
    assert await shop.ledger() == []

    await shop.decide(view, approve)

    view = await shop.until(view, "done" if approve else "rejected")
    assert await shop.ledger() == paid
    assert (view.status == "handed_off") is not approve
    assert ("as described. A supervisor has approved" in view.reply) is approve
    causes = await shop.db.fetchval("SELECT causes FROM deskhand.conversation_figures")
    assert causes == (None if approve else ["failed_write"])  # once, for both of its requests


@pytest.mark.parametrize("at_once", [True, False])
async def test_a_supervisor_approves_before_the_goods_are_sent_and_may_pay_at_once(
    open_shop, at_once
):
    shop = await open_shop(policy=None)
    view = await shop.until(await shop.ask([refund("88237")], yes=True), "awaiting_approval")

    await shop.staff.decide(view.actions[0].id, Decision(approve=True, by="lead", at_once=at_once))

    if not at_once:
        await report(shop, await shop.until(view, "awaiting_report"), "received")
    view = await shop.until(view, "done")
    assert ("do not need to send" in view.reply) is at_once
    assert await shop.ledger() == [("88237", BOTH)]


async def test_cheap_goods_may_be_kept(with_policy):
    shop = await with_policy("[returns.keep_up_to]\nCNY = 600")
    watch, dearer = await skus(shop)
    offer = await shop.ask([refund("88237", watch)], conversation="c")
    assert "do not need to send" in offer.reply
    await shop.ask("yes", conversation="c")
    await shop.until(offer, "done")

    await agreed(shop, refund("88237", dearer))

    assert await shop.ledger() == [("88237", WATCH)]


async def test_goods_cannot_be_kept_one_unit_at_a_time(with_policy):
    shop = await with_policy("[returns.keep_up_to]\nCNY = 700")
    watch, dearer = await skus(shop)
    await shop.until(await shop.ask([refund("88237", watch)], yes=True), "done")

    await agreed(shop, refund("88237", dearer))

    assert await shop.ledger() == [("88237", WATCH)]


async def test_a_parcel_with_a_replaced_returns_number_is_pointed_to_the_new_one(with_policy):
    shop = await with_policy()
    old = await agreed(shop, refund("88237"))
    new = await agreed(shop, refund("88237", (await skus(shop))[0]))

    with pytest.raises(TooLate, match=new.actions[0].return_number):
        await report(shop, old, "received")


async def test_it_reminds_and_expires_and_goods_that_come_late_are_still_paid(with_policy):
    shop = await with_policy(
        return_remind=timedelta(seconds=0.3), return_expire=timedelta(seconds=3)
    )
    view = await shop.until(await shop.ask([refund("88237")], yes=True), "expired")
    replies = [reply.text for reply in (await shop.log(view)).all(Replied)]
    assert any(re.search(r"We have not yet received return.* by .* \d\d:\d\d", t) for t in replies)
    assert "has expired" in view.reply
    assert await shop.ledger() == []

    await report(shop, view, "received")

    await eventually(shop.ledger)
    assert await shop.ledger() == [("88237", BOTH)]
    assert "We have received" in (await shop.until(view, "done")).reply


@pytest.mark.parametrize(
    "messages",
    [
        ["The tracking number is SF1029384756", "1"],
        ["SF1029384756", "1"],
        ["快递单号 SF1029384756", "是的"],
    ],
)
async def test_the_customer_adds_a_tracking_number_that_staff_can_report_by(with_policy, messages):
    shop = await with_policy()
    view = await agreed(shop, refund("88237"), conversation="c")
    for message in messages:
        said = await shop.ask(message, conversation="c")
    assert "SF1029384756" in said.reply
    assert view.actions[0].return_number in said.reply

    await report_work(shop.client, "sf1029384756", Report(outcome="received", by="stores"))

    await shop.until(view, "done")


async def test_an_order_number_is_not_taken_for_the_parcels(with_policy):
    shop = await with_policy()
    await agreed(shop, refund("88237"))
    step = {"id": "it", "skill": "return-tracking", "args": {"tracking_no": "88237"}}

    asked = await shop.ask([step], conversation="c")

    assert "88237 is our own number" in asked.reply
    assert asked.actions == []


async def test_a_tracking_number_reaches_only_the_customers_own_return(with_policy):
    shop = await with_policy()
    view = await agreed(shop, refund("88237"))
    args = {"tracking_no": "SF1", "return_no": view.actions[0].return_number}

    _, other = await shop.call("add_return_tracking", customer="c1002", **args)

    assert "no return of yours" in other.reply
    assert (await shop.client.view(view.request_id)).actions[0].tracking_no is None


async def test_goods_on_their_way_cannot_be_asked_for_twice_or_withdrawn(with_policy):
    shop = await with_policy()
    view = await agreed(shop, refund("88237"), conversation="c")
    await shop.call("add_return_tracking", tracking_no="SF1029384756")

    again = await shop.ask([refund("88237", (await skus(shop))[0])], yes=True)
    kept = await shop.ask("withdraw my refund", conversation="c")

    assert states(again) == ["refused"]
    assert view.actions[0].return_number in again.reply
    assert "cannot withdraw" in kept.reply


async def test_the_terms_stand_against_a_later_policy(with_policy):
    shop = await with_policy()
    view = await agreed(shop, refund("88237"))
    with_policy.path.write_text("[returns]\ndays = 0\nrestocking_fee_percent = 50\n")

    await report(shop, view, "received")

    await shop.until(view, "done")
    assert await shop.ledger() == [("88237", BOTH)]


async def test_a_refund_made_in_the_shop_meanwhile_is_not_paid_again(with_policy):
    shop = await with_policy()
    view = await agreed(shop, refund("88237"))
    await shop.db.execute(
        "UPDATE store.orders SET refunded_elsewhere = paid WHERE order_id = '88237'"
    )

    await report(shop, view, "received")

    view = await shop.until(view, "refused")
    assert view.status == "handed_off"
    assert await shop.ledger() == []


async def test_two_returns_that_pass_the_limit_together_reach_a_supervisor(open_shop, tmp_path):
    (policy := tmp_path / "policy.toml").write_text("[limits]\nCNY = 1000")
    shop = await open_shop(policy=policy)
    first, second = [await agreed(shop, refund("88237", sku)) for sku in await skus(shop)]

    await report(shop, first, "received")
    await shop.until(first, "done")
    await report(shop, second, "received")

    await shop.until(second, "awaiting_approval")
    assert await shop.ledger() == [("88237", WATCH)]


async def test_the_last_return_to_arrive_brings_the_shipping(with_policy):
    shop = await with_policy('[shipping]\nrefunded = "always"')
    await shop.db.execute(
        "UPDATE store.orders SET shipping = 12, paid = paid + 12 WHERE order_id = '88237'"
    )
    views = [await agreed(shop, refund("88237", sku)) for sku in await skus(shop)]

    for view in views:
        await report(shop, view, "received")
        await shop.until(view, "done")

    assert await shop.ledger() == [("88237", WATCH), ("88237", "711.00")]


def replacement(order="88232"):
    return {"id": "swap", "tool": "exchange_items", "args": {"order_id": order, "reason": "faulty"}}


async def stock(shop, order="88232"):
    [sku, *_] = await skus(shop, order)
    return await shop.db.fetchval("SELECT stock FROM store.products WHERE sku = $1", sku)


async def test_a_replacement_is_sent_when_the_faulty_one_is_back(with_policy):
    shop = await with_policy()
    before, view = await stock(shop), await agreed(shop, replacement())
    assert await stock(shop) == before

    await report(shop, view, "received")

    await shop.until(view, "done")
    assert await stock(shop) == before - 1


async def test_a_replacement_that_has_sold_out_meanwhile_is_left_to_staff(with_policy):
    shop = await with_policy()
    view = await agreed(shop, replacement())
    await shop.db.execute("UPDATE store.products SET stock = 0")

    await report(shop, view, "received")

    async def is_a_task():
        return [entry.waits_for for entry in await waiting_work(shop.client)] == ["task"]

    await eventually(is_a_task)
    await report(shop, view, "done")
    await shop.until(view, "done")
    assert await stock(shop) == 0


async def test_a_second_outcome_is_told_what_stands(with_policy):
    shop = await with_policy()
    view = await agreed(shop, refund("88237"))
    await report(shop, view, "received")
    await shop.until(view, "done")

    with pytest.raises(TooLate, match="stores has already reported 'received'"):
        await report(shop, view, "not_as_described")
    await shop.ask([refund("88237")])  # which is refused, and is not what staff mean
    with pytest.raises(TooLate, match="stores has already reported 'received'"):
        await report_work(shop.client, "88237", Report(outcome="waived", by="Sam"))
