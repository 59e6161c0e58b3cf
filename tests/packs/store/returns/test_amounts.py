"""What refunds, cancellations and exchanges come to, and how the sum is shown."""

from decimal import Decimal

import pytest

from deskhand.core.actions import Report
from deskhand.desk.work import report_work
from tests.packs.store.returns.conftest import line, outcome

MUG, LAMP = line("mug", 20), line("lamp", 60)


async def test_the_offer_and_the_approval_show_the_sums_parts(buyer):
    buyer.under(more="[limits]\nUSD = 50")
    figures = {"order_discount": 10, "shipping": 12, "order_tax": "7.20", "order_total": "109.20"}
    await buyer.buys(LAMP, line("rug", 40), **figures)
    parts = "price $60, discount -$6 and tax $4.32"
    offer = await buyer.asks("apply_refund", "lamp")
    assert "**$58.32**" in offer.reply
    assert parts in offer.reply
    [waiting] = (await buyer.asks("apply_refund", "lamp", yes=True)).actions
    assert waiting.state == "awaiting_approval"
    assert parts in waiting.reason
    assert waiting.verdict["inputs"]["parts"] == {
        "price": "60.00",
        "discount": "-6.00",
        "tax": "4.32",
    }


async def test_the_last_unit_takes_the_rounding(buyer):
    await buyer.buys(line("mug", 10, quantity=3, discount=1, tax=2))
    amounts = [(await buyer.agrees("apply_refund", "mug"))[2] for _ in range(3)]
    assert amounts == ["10.32", "10.34", "10.34"]


async def test_a_supervisor_is_told_of_a_refund_in_the_shop_that_names_no_line(buyer):
    await buyer.buys(MUG, LAMP, total_refunded=20)
    view = await buyer.asks("apply_refund", "lamp", yes=True)
    assert outcome(view) == ("awaiting_approval", "refunded_elsewhere", "60.00")
    assert "refunded" in view.actions[0].reason


@pytest.mark.parametrize(
    ("bought", "new", "back"),
    [
        (line("red", 80, total_paid=30), "grey", "11.25"),
        (line("red", 80, discount=50), "grey", "11.25"),
        (line("red", 30), "grey", "11.25"),  # in a sale that has ended
        (line("red", 80, discount=50), "gold", "-7.50"),
        (line("red", 80, tax=8), "gold", "-22.00"),
        (line("red", 120), "grey", "30.00"),
        (line("red", 120), "blue", "0.00"),
        (line("red", 60), "blue", "0.00"),
    ],
)
async def test_an_exchange_goes_by_todays_prices_and_the_share_that_was_paid(
    buyer, bought, new, back
):
    buyer.under(more="[limits]\nUSD = 1000")
    await buyer.buys(bought)
    assert await buyer.agrees("exchange_items", "red", new_skus=[new]) == (
        "done",
        "no_reason",
        back,
    )
    await buyer.agrees("apply_refund")
    payment, _ = await buyer.shop.call("query_payment", buyer.id, order_id=buyer.number)
    assert payment["refunded"] == payment["paid"]


async def test_a_faulty_item_is_replaced_once_and_then_a_supervisor_decides(buyer):
    buyer.under('refund_when = "received"')
    await buyer.buys(line("red", 80))
    first = await buyer.asks("exchange_items", reason="faulty", yes=True)
    first = await buyer.shop.until(first, "awaiting_report")
    await report_work(buyer.shop.client, first.actions[0].id, Report(outcome="received", by="kim"))
    await buyer.shop.until(first, "done")
    second = await buyer.agrees("exchange_items", reason="faulty")
    assert second == ("awaiting_approval", "replaced_before", "0.00")


@pytest.mark.parametrize("in_the_shop", [{}, {"total_refunded": 80}, {"refunded_quantity": 1}])
async def test_nothing_is_replaced_after_a_refund(buyer, in_the_shop):
    await buyer.buys(line("red", 80, **in_the_shop))
    if not in_the_shop:
        await buyer.agrees("apply_refund")
    refusal = await buyer.agrees("exchange_items", reason="faulty")
    assert refusal == ("refused", "already_refunded", "0.00")


async def test_the_unsent_line_is_cancelled_and_the_sent_one_stays(buyer):
    await buyer.buys(MUG | {"sent": "yes"}, LAMP | {"sent": "no"}, status="shipped", delivered_at="")  # fmt: skip
    whole = await buyer.asks("cancel_order")
    assert "You can still cancel what has not been sent: Lamp." in whole.reply
    assert "Part of the order has already been sent" in whole.reply
    assert "already shipped" not in whole.reply
    assert await buyer.agrees("cancel_order", "lamp") == ("done", "cancel_units", "60.00")
    order, _ = await buyer.shop.call("query_order", buyer.id, order_id=buyer.number)
    assert (order["status"], [item["sku"] for item in order["items"]]) == ("shipped", ["mug"])


@pytest.mark.parametrize("status", ["pending", "shipped"])
async def test_nothing_more_is_to_come_once_the_unsent_line_is_cancelled(buyer, status):
    await buyer.buys(MUG | {"sent": "yes"}, LAMP | {"sent": "no"}, status=status, delivered_at="")
    await buyer.agrees("cancel_order", "lamp")
    _, view = await buyer.shop.call("query_order", buyer.id, order_id=buyer.number)
    assert ("is marked as shipped" in view.reply, "part" in view.reply) == (True, False)
    listed, _ = await buyer.shop.call("list_orders", buyer.id, status="shipped")
    assert [order.get("is_partly_sent", False) for order in listed["orders"]] == [False]


@pytest.mark.parametrize(
    ("tool", "status", "new", "back"),
    [
        ("apply_refund", "delivered", None, "800000.00"),
        ("cancel_order", "pending", None, "800000.00"),
        ("exchange_items", "delivered", "colour: grey", "300000.00"),
    ],
)
async def test_ten_thousand_units_are_written_as_one_line(buyer, tool, status, new, back):
    buyer.under(more="[limits]\nother = 1000000")
    await buyer.buys(line("red", 80, quantity=10_000), status=status)
    view = await buyer.asks(tool, yes=True, **({"new_skus": [new]} if new else {}))
    assert outcome(await buyer.shop.until(view, "done"))[2] == back
    effect = await buyer.shop.db.fetchval(
        "SELECT effect FROM store.changes WHERE order_id = $1", buyer.number
    )
    assert [[entry["count"] for entry in entries] for entries in effect.values()] == [[10_000]]


@pytest.mark.parametrize(
    ("tool", "status", "paid", "back", "words"),
    [
        ("change_items", "pending", 40, "0.00", "making $30 to pay"),
        ("change_items", "pending", 90, "20.00", "still owed -$10"),
        ("exchange_items", "delivered", 40, "0.00", "making $30 to pay"),
        ("cancel_order", "pending", 15, "0.00", "still owed -$80"),
        ("cancel_order", "pending", 40, "20.00", "still owed -$60"),
        ("apply_refund", "delivered", 90, "70.00", "still owed -$10"),
    ],
)
async def test_what_is_owed_is_lowered_before_money_goes_back(
    buyer, tool, status, paid, back, words
):
    await buyer.buys(line("red", 80), MUG, status=status, order_total=100, total_paid=paid)
    swap = {"new_skus": ["grey"]} if tool.endswith("items") else {}
    assert words in (await buyer.asks(tool, "red", **swap)).reply
    view = await buyer.asks(tool, "red", yes=True, **swap)
    assert outcome(view) == ("awaiting_approval", "partly_paid", back)
    await buyer.shop.decide(view)
    await buyer.shop.until(view, "done")
    rest = await buyer.asks("cancel_order" if status == "pending" else "apply_refund")
    assert rest.actions[0].to_customer == paid - Decimal(back)


async def test_an_exchange_pays_back_what_was_paid_while_its_goods_were_on_their_way(buyer):
    buyer.under('refund_when = "received"')
    await buyer.buys(line("red", 80), order_total=80, total_paid=40)
    view = await buyer.asks("exchange_items", new_skus=["grey"], yes=True)
    await buyer.shop.decide(view)
    await buyer.shop.until(view, "awaiting_report")
    await buyer.is_listed_with(line("red", 80), order_total=80, total_paid=80)
    await report_work(buyer.shop.client, view.actions[0].id, Report(outcome="received", by="kim"))
    assert outcome(await buyer.shop.until(view, "done"))[2] == "30.00"


@pytest.mark.parametrize(
    ("figures", "unpaid"),
    [
        ({"status": "unpaid"}, "$20"),
        ({"status": "pending", "order_total": 20, "total_paid": 5}, "$15"),
        ({"status": "pending"}, None),
        ({"status": "pending", "order_total": 0, "order_discount": 20}, None),
        ({"status": "cancelled", "payment_status": "unpaid"}, None),
    ],
)
async def test_a_pending_order_says_what_has_not_been_paid(buyer, figures, unpaid):
    number = await buyer.buys(MUG, delivered_at="", **figures)
    for tool, args in (("query_order", {"order_id": number}), ("list_orders", {})):
        _, view = await buyer.shop.call(tool, buyer.id, **args)
        assert (f"{unpaid} " if unpaid else "") in view.reply
        assert ("collected" in view.reply) == bool(unpaid)
        assert any(fact.field == "unpaid" for fact in view.facts) == bool(unpaid)
