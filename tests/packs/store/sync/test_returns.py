"""Returns that staff receive in Shopify's own admin."""

from decimal import Decimal

import pytest

from deskhand.core.actions import Report
from deskhand.db import actions
from deskhand.desk.work import report_work, stop_work
from tests.packs.store.backends.loopback_shop import Item, Variant
from tests.support import eventually
from tests.support.shop import refund

MUGS = Item("MUG", "Harbour Mug", "12.00", quantity=2)


@pytest.fixture(scope="module")
async def live(live_shop):
    async with live_shop("shopify") as shop, shop.working():
        colours = [Variant(sku, "12.00", {"Colour": sku}) for sku in ("MUG", "TEAL")]
        shop.admin.add_product("Harbour Mug", colours)
        await shop.sync()
        yield shop


async def opened(live, step=None):
    """An order whose return is open in the admin, and the request that asked for it."""
    email = f"customer{len(live.admin.orders)}@example.com"
    number = live.admin.add_order(email, [MUGS])
    view = await live.ask([step(number) if step else refund(number)], customer=email, yes=True)
    view = await live.until(view, "awaiting_report")
    assert await eventually(lambda: live.admin.open_returns(number)) == [{"MUG": 2}]
    await live.caught_up()
    return number, view


async def ended(live, number, view, state):
    view = await live.until(view, state)
    await live.caught_up()
    assert live.admin.open_returns(number) == []
    assert (
        await live.rows(f"SELECT FROM store.shop_returns WHERE action_id = '{view.actions[0].id}'")
        == []
    )
    return live.admin.paid_back(number)


async def test_goods_received_there_are_paid_for_once_however_often_that_is_told(live):
    number, view = await opened(live)
    assert await live.post(live.admin.webhook(order=number)) == 200
    await live.caught_up()
    assert (await actions.get(live.db, view.actions[0].id)).waits_for == "goods"

    live.admin.receive_return(number)
    for _ in range(3):
        assert await live.post(live.admin.webhook(order=number)) == 200
    assert await ended(live, number, view, "done") == [Decimal("24.00")]
    assert (await actions.get(live.db, view.actions[0].id)).receipt.by == "staff in Shopify"


async def test_a_sync_finds_a_part_that_came_when_the_webhook_was_lost(live):
    number, view = await opened(live)
    live.admin.receive_return(number, {"MUG": 1})
    await live.sync()
    assert await ended(live, number, view, "done") == [Decimal("12.00")]


async def test_goods_that_staff_have_also_refunded_there_are_not_paid_for_again(live):
    number, view = await opened(live)
    live.admin.receive_return(number)
    live.admin.refund_by_hand(number, {"MUG": 2})
    await live.post(live.admin.webhook(order=number))
    assert await ended(live, number, view, "refused") == [Decimal("24.00")]
    reply = (await live.until(view, "refused")).reply
    assert "We have received your return. It has already been refunded." in reply
    assert "Sorry" not in reply


async def test_a_return_that_brought_nothing_goes_to_a_supervisor(live):
    number, view = await opened(live)
    live.admin.receive_return(number, {})
    await live.post(live.admin.webhook(order=number))
    waiting = await live.until(view, "awaiting_approval")
    assert "We have received" not in waiting.reply
    await live.decide(waiting, approve=False)
    assert await ended(live, number, view, "rejected") == []


async def test_goods_reported_here_close_the_return_there(live):
    number, view = await opened(live)
    await report_work(live.client, number, Report(outcome="received", by="Sam"))
    assert await ended(live, number, view, "done") == [Decimal("24.00")]


async def test_a_return_that_is_stopped_is_cancelled_there(live):
    number, view = await opened(live)
    await stop_work(live.client, number)
    assert await ended(live, number, view, "withdrawn") == []
    assert live.admin.order(number).all_returns[0].status == "CANCELED"


async def test_goods_that_came_before_the_expiry_are_paid_for_though_nobody_heard(live):
    number, view = await opened(live)
    live.admin.receive_return(number)
    action, _ = await actions.change(
        live.db, view.actions[0].id, lambda a, now: a.changed(expires_at=now)
    )
    await live.client.workflows.wake_action(action)
    assert await ended(live, number, view, "done") == [Decimal("24.00")]


async def test_an_exchange_is_released_when_its_goods_are_received(live):
    def exchange(number):
        args = {
            "order_id": number,
            "skus": ["MUG"] * 2,
            "new_skus": ["TEAL"] * 2,
            "reason": "no longer needed",
        }
        return {"id": "swap", "tool": "exchange_items", "args": args}

    number, view = await opened(live, exchange)
    live.admin.receive_return(number)
    await live.post(live.admin.webhook(order=number))
    assert await ended(live, number, view, "done") == []
    assert "TEAL" in [line.sku for line in live.admin.order(number).line_items]
