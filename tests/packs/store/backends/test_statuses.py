"""WooCommerce orders that are neither pending, shipped, delivered nor cancelled."""

import pytest

from deskhand.packs.store.visitors.status import order_status
from deskhand.sdk.visitors import OrderAndEmail
from tests.packs.store.backends.test_contract import on, write
from tests.packs.store.backends.test_platforms import (  # noqa: F401
    BOOTS,
    holder_of,
    read,
    reported,
)
from tests.packs.store.backends.test_platforms import buyer as buyer
from tests.packs.store.importers.conftest import own_shop  # noqa: F401
from tests.support.shop import refund, states

pytestmark = on("woocommerce")


async def told(buyer, number):
    """What the customer reads of it, alone and in a list, and what a visitor does."""
    calls = [
        await buyer.shop.call("query_order", buyer.email, order_id=number),
        await buyer.shop.call("list_orders", buyer.email),
    ]
    ctx = buyer.shop.client.registry["store"].context(buyer.shop.db)
    status = await order_status.run(ctx, OrderAndEmail(order=number, email=buyer.email))
    return [*(view.reply for _, view in calls), status.render(ctx.say)]


@pytest.mark.parametrize("status", ["dispatched", "partial-shipped", "syncing", "exception"])
async def test_a_custom_status_is_quoted_and_not_interpreted(buyer, status):
    number = await buyer.buys(status=status)
    for reply in await told(buyer, number):
        assert f"“{status}”" in reply
        assert "pending" not in reply
        assert "not been sent" not in reply
    order = await read(buyer, number)
    assert order["status"] == f"“{status}”"
    assert {line["is_sent"] for line in order["items"]} == {None}


async def test_a_custom_status_is_shown_as_text(buyer):
    for reply in await told(buyer, await buyer.buys(status="**[x](y)")):
        assert "**[x](y)" not in reply


async def test_a_list_by_status_names_the_orders_that_it_cannot_place(buyer):
    number = await buyer.buys(status="packed")
    found, view = await buyer.shop.call("list_orders", buyer.email, status="pending")
    assert (found["count"], found["in_custom_status"]) == (0, [number])
    assert number in view.reply


async def test_a_refund_in_a_custom_status_is_paid_once_a_supervisor_agrees(buyer):
    number = await buyer.buys(BOOTS, status="dispatched")
    view = await buyer.says([refund(number, reason="it is broken")], yes=True)
    assert states(view) != ["refused"], view.reply
    view = await buyer.shop.until(view, "awaiting_approval")
    assert "“dispatched”" in view.reply
    assert await buyer.has_had(number) == []
    await buyer.shop.decide(view)
    await buyer.shop.until(view, "awaiting_report")
    await reported(buyer, view, "received", "done")
    assert await buyer.has_had(number) == ["40.00"]


async def test_an_exchange_in_a_custom_status_goes_to_a_supervisor(buyer):
    number = await buyer.buys(BOOTS, status="picked-up")
    swap = write("exchange_items", order_id=number, skus=["BOOT-8"], new_skus=["BOOT-9"])
    view = await buyer.says([swap], yes=True)
    assert view.actions[0].verdict["rule"] == "custom_status"


async def test_a_cancellation_in_a_custom_status_is_a_task_for_staff(buyer):
    number = await buyer.buys(status="packed")
    await buyer.gets(write("cancel_order", order_id=number), "awaiting_report")
    assert not buyer.holder.admin.is_cancelled(number)
    assert await buyer.has_had(number) == []


async def test_a_parcel_can_be_reported_lost_in_a_custom_status(buyer):
    number = await buyer.buys(status="dispatched")
    view = await buyer.says([write("file_claim", order_id=number, kind="not_received")])
    assert states(view) == ["awaiting_report"]


async def test_a_failed_payment_is_not_called_a_cancellation(buyer):
    number = buyer.holder.admin.add_order(buyer.email, [BOOTS], "failed", is_paid=False)
    replies = await told(buyer, number)
    lost = write("file_claim", order_id=number, kind="not_received")
    for step in (refund(number), write("cancel_order", order_id=number), lost):
        view = await buyer.says([step], yes=True)
        assert states(view) == ["refused"]
        replies.append(view.reply)
    for reply in replies:
        assert "payment did not go through" in reply
        assert "cancelled" not in reply


async def test_a_failed_order_that_was_paid_is_told_in_the_shops_word(buyer):
    number = buyer.holder.admin.add_order(buyer.email, [BOOTS], "failed", is_paid=True)
    assert all("“failed”" in reply for reply in await told(buyer, number))


async def test_an_order_refunded_in_a_custom_status_is_not_called_cancelled_or_paid_again(buyer):
    number = await buyer.buys(BOOTS, status="dispatched")
    buyer.holder.admin.refund_by_hand(number, {"BOOT-8": 1})
    replies = await told(buyer, number)
    assert all("“refunded”" in reply and "cancelled" not in reply for reply in replies)
    assert states(await buyer.says([refund(number)], yes=True)) == ["refused"]
    view = await buyer.gets(write("cancel_order", order_id=number), "awaiting_report")
    assert view.actions[0].to_customer == 0
    assert await buyer.has_had(number) == ["40.00"]
