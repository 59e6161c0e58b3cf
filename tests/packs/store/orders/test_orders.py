from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from deskhand.packs.store.policy.rules import last_day_of_warranty


async def test_an_order_has_the_fields_that_programs_rely_on(shop):
    order, view = await shop.call("query_order", order_id="#88237")
    assert (order["status"], order["total"], order["currency"]) == ("delivered", "1298.00", "CNY")
    assert [item["name"] for item in order["items"]] == ["BandPro headphones", "WatchFit watch"]
    assert datetime.fromisoformat(order["delivered_at"]) > datetime.fromisoformat(
        order["ordered_at"]
    )
    status = next(fact for fact in view.facts if fact.field == "status")
    assert (status.value, status.source, status.step, status.conflicts) == (
        "delivered",
        "orders",
        "only",
        [],
    )


@pytest.mark.parametrize("customer", ["c1001", None])
@pytest.mark.parametrize(
    ("tool", "argument", "theirs", "nobodys"),
    [
        ("query_order", "order_id", "77001", "77009"),
        ("query_order", "order_id", "SF7700100001", "SF7700900009"),
        ("query_payment", "order_id", "77001", "77009"),
        ("check_warranty", "order_id", "77001", "77009"),
        ("query_logistics", "tracking_no", "SF7700100001", "SF7700900009"),
    ],
)
async def test_anothers_order_looks_exactly_like_one_that_does_not_exist(
    shop, customer, tool, argument, theirs, nobodys
):
    async def seen(number):
        _, view = await shop.call(tool, customer, **{argument: number})
        shown = {
            "status": True,
            "reply": True,
            "facts": True,
            "steps": {0: {"status", "result", "error"}},
        }
        return view.model_dump_json(include=shown).replace(number, "N")

    assert await seen(theirs) == await seen(nobodys)
    assert (await shop.call(tool, "c1002", **{argument: theirs}))[0] is not None


async def test_the_order_system_and_the_carrier_are_both_heard(shop):
    view = await shop.ask("Has 88234 shipped?")
    assert "the order system says “shipped”" in view.reply
    assert "the carrier says “awaiting pickup”" in view.reply
    fact = view.facts[0]
    assert (fact.value, fact.source, [rival.value for rival in fact.conflicts]) == (
        "shipped",
        "orders",
        ["awaiting_pickup"],
    )


async def test_sources_that_agree_are_no_conflict(shop):
    view = await shop.ask("Track SF1234567890")
    assert [step.tool for step in view.steps] == ["query_order", "query_logistics"]
    assert not any(fact.conflicts for fact in view.facts)


async def test_an_order_that_is_still_syncing_is_asked_for_twice_then_not_known(shop):
    view = await shop.ask("Where is order 99999?")
    assert "not known" in view.reply
    assert (view.status, view.facts) == ("partial", [])
    assert await shop.activities(view) == ["plan", "query_order", "query_order", "summarize"]


async def test_a_source_that_does_not_answer_is_named_and_the_rest_is_told(open_shop):
    shop = await open_shop(step_timeout=1, step_attempts=1)
    async with shop.db.acquire() as db, db.transaction():
        await db.execute("LOCK store.parcels")
        view = await shop.ask("Where is 88234?")
    assert "marked as shipped" in view.reply
    assert "the carrier is unavailable" in view.reply
    assert view.status == "partial"


async def test_a_payment_is_told(shop):
    payment, _ = await shop.call("query_payment", order_id=88231)
    assert (payment["paid"], payment["refunded"]) == ("1999.00", "0.00")


@pytest.mark.parametrize(("order", "covered"), [("88231", True), ("88236", False), ("88235", None)])
async def test_a_warranty_runs_from_delivery(shop, order, covered):
    assert (await shop.call("check_warranty", order_id=order))[0]["covered"] is covered


def test_a_warranty_counts_days_in_the_shops_zone():
    delivered = datetime(2024, 2, 28, 17, tzinfo=UTC)  # 29 February in Shanghai
    assert last_day_of_warranty(delivered, 12, ZoneInfo("Asia/Shanghai")) == date(2025, 2, 28)
    assert last_day_of_warranty(delivered, 1, ZoneInfo("Asia/Shanghai")) == date(2024, 3, 29)


async def test_the_time_is_the_shops(shop):
    assert (await shop.call("get_current_time"))[0]["now"].endswith("+08:00")


@pytest.mark.parametrize("text", ["Where is order 88234?", "List my orders", "Show my profile"])
async def test_staff_are_told_where_to_look_and_not_to_sign_in(shop, text):
    view = await shop.ask(text, customer=None, staff="Sam")
    assert "Customers page" in view.reply
