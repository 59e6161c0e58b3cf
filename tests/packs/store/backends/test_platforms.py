"""A shop on a platform, under the default policy, whose orders change while a write waits."""

import contextlib
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest

from deskhand.actions import sending
from deskhand.core.actions import Finding, Report
from deskhand.db import actions, dispatches
from deskhand.desk.unknown_outcomes import in_doubt, settle
from deskhand.desk.work import report_work
from deskhand.ops import doctor
from deskhand.ops.erasure import Refused, erase
from deskhand.packs.store.backends.platforms import platform_for
from deskhand.packs.store.backends.platforms.reads import Reads
from deskhand.packs.store.backends.platforms.shopify import cancellations
from deskhand.packs.store.backends.platforms.verdicts import return_for
from deskhand.packs.store.settings import StoreSettings
from tests.packs.store.backends import holders
from tests.packs.store.backends.loopback_shop import Item, Variant
from tests.packs.store.backends.test_contract import LAMP, MUGS, PLATFORMS, Buyer, on, write
from tests.packs.store.backends.woocommerce.orders import Line
from tests.packs.store.importers.conftest import own_shop  # noqa: F401
from tests.support import eventually
from tests.support.shop import refund, states
from tests.support.visitors import Visitor

CATALOGUE = """sku,product_id,name,category,price,currency,stock,options
BOOT-8,BOOT,Boots,boots,40,USD,50,size=8
BOOT-9,BOOT,Boots,boots,10,USD,50,size=9
"""
BOOTS = Item("BOOT-8", "Boots", "40.00")


@pytest.fixture(scope="module")
async def holder_of(own_shop, tmp_path_factory):  # noqa: F811
    policy = tmp_path_factory.mktemp("policy") / "policy.toml"
    policy.touch()
    async with contextlib.AsyncExitStack() as stack:
        found = {}

        async def get(name):
            if name not in found:
                admin = await stack.enter_async_context(holders.running(holders.PLATFORMS[name]()))
                shop = await stack.enter_async_context(own_shop(policy=policy, **admin.environment))
                assert (await shop.load("products", CATALOGUE)).problems == []
                found[name] = holders.OnPlatform(shop, admin)
            return found[name]

        yield get


@pytest.fixture
async def buyer(request, holder_of):
    return Buyer(await holder_of(request.param))


async def reported(buyer, view, outcome, state):
    await report_work(buyer.shop.client, view.actions[0].id, Report(outcome=outcome, by="stores"))
    return await buyer.shop.until(view, state)


async def read(buyer, number):
    return (await buyer.shop.call("query_order", buyer.email, order_id=number))[0]


def lines_of(buyer, number):
    order = buyer.holder.admin.order(number)
    return order.lines if isinstance(buyer.holder.admin, holders.WooShop) else order.line_items


@on(*PLATFORMS)
async def test_faulty_goods_come_back_with_their_shipping_where_prices_include_tax(
    buyer, monkeypatch
):
    admin, options = buyer.holder.admin, {"shipping_tax": "1.00"}
    if isinstance(admin, holders.WooShop):
        monkeypatch.setattr(admin, "prices_include_tax", True)
        options |= {"shipping": "5.00"}
    else:
        options |= {"shipping": "6.00", "taxes_included": True}
    number = admin.add_order(
        buyer.email, [Item("CUP", "Cup", "9.99", 3, "2.00", "4.66")], **options
    )
    view = await buyer.gets(refund(number, reason="faulty"), "awaiting_report")
    assert await buyer.has_had(number) == []
    await reported(buyer, view, "received", "done")
    assert await buyer.has_had(number) == ["33.97"]


@on(*PLATFORMS)
@pytest.mark.parametrize("sku", ["", "SAME"])
async def test_of_two_things_under_one_sku_the_one_that_came_back_is_paid_for(buyer, sku):
    number = await buyer.buys(Item(sku, "Rug", "70.00"), Item(sku, "Mat", "20.00"))
    view = await buyer.gets(refund(number, "Mat"), "awaiting_report")
    await reported(buyer, view, "received", "done")
    assert await buyer.has_had(number) == ["20.00"]


@on(*PLATFORMS)
async def test_goods_are_paid_for_though_their_sku_has_changed_since_the_offer(buyer):
    number = await buyer.buys(replace(LAMP, sku="L-1"), MUGS)
    lamp = await buyer.gets(refund(number, "L-1"), "awaiting_report")
    lines_of(buyer, number)[0].sku = "T-2"
    await reported(buyer, lamp, "received", "done")
    mugs = await buyer.gets(refund(number), "awaiting_report")
    await reported(buyer, mugs, "received", "done")
    assert await buyer.has_had(number) == ["58.32", "19.44"]


@on(*PLATFORMS)
async def test_a_restocking_fee_stays_with_the_shop_to_the_last_unit(buyer):
    policy, number = (
        buyer.shop.client.settings.of(StoreSettings).policy,
        await buyer.buys(shipping="5"),
    )
    policy.write_text('returns.restocking_fee_percent = 10\nshipping.refunded = "always"')
    try:
        for skus in (["LAMP"], []):
            view = await buyer.gets(refund(number, *skus), "awaiting_report")
            await reported(buyer, view, "received", "done")
    finally:
        policy.write_text("")
    assert states(await buyer.says([refund(number)], yes=True)) == ["refused"]
    assert await buyer.has_had(number) == ["52.49", "22.49"]


@on("shopify")
@pytest.mark.parametrize(
    ("new", "state", "paid"),
    [("BOOT-9", "awaiting_report", ["30.00"]), ("BOOT-8", "awaiting_approval", [])],
)
async def test_what_shopify_sends_in_exchange_can_come_back_but_is_replaced_only_once(
    buyer, new, state, paid
):
    shop, admin = buyer.shop, buyer.holder.admin
    admin.add_product("Boots", [Variant("BOOT-8", "40"), Variant("BOOT-9", "10")])
    for sku, variant in admin.variants.items():
        query = "UPDATE store.products SET shop_variant_id = $2 WHERE sku = $1"
        await shop.db.execute(query, sku, variant["id"])
    number = await buyer.buys(BOOTS)
    swap = write(
        "exchange_items", order_id=number, skus=["BOOT-8"], new_skus=[new], reason="faulty"
    )
    view = await buyer.gets(swap, "awaiting_report")
    platform = platform_for(shop.client.settings)
    action = await actions.get(shop.db, view.actions[0].id)
    reads = Reads(platform, shop.client.registry["store"].write_context(shop.db, action))
    await platform.open_return(await return_for(reads, action))
    await reported(buyer, view, "received", "done")

    order = admin.order(number)
    order.send({order.line_items[-1]: 1}, order.processed_at, "DELIVERED", None)
    await buyer.gets(swap if new == "BOOT-8" else refund(number), state)
    assert await buyer.has_had(number) == paid


@on("woocommerce")
async def test_a_unit_that_staff_are_to_pay_for_is_not_offered_again_after_an_edit(buyer):
    number = buyer.holder.admin.add_order(buyer.email, [LAMP, MUGS], "pending", gateway="cod")
    await buyer.gets(write("cancel_order", order_id=number, skus=["MUG"] * 2), "awaiting_report")
    lines = lines_of(buyer, number)
    lines.append(replace(lines[0], id=buyer.holder.admin.next_id(), sku="BULB", name="Bulb"))
    again = await buyer.says([write("cancel_order", order_id=number, skus=["MUG"])], yes=True)
    assert states(again) == ["refused"]


@on(*PLATFORMS)
async def test_what_staff_are_to_pay_under_an_email_is_not_paid_again_under_an_id(buyer):
    by_id = buyer.holder.admin.add_customer(buyer.email)
    number = await buyer.buys(status="pending")
    step = write("cancel_order", order_id=number, refund_to="store_credit")
    await buyer.gets(step, "awaiting_report")
    again = await buyer.shop.ask([write("cancel_order", order_id=number)], customer=by_id, yes=True)
    assert (states(again), await buyer.has_had(number)) == (["refused"], [])


@on(*PLATFORMS)
@pytest.mark.parametrize(("new", "reason"), [("BOOT-9", "not_wanted"), ("BOOT-8", "faulty")])
async def test_what_staff_have_exchanged_is_not_refunded_as_the_order_still_lists_it(
    buyer, new, reason
):
    number = await buyer.buys(BOOTS, MUGS)
    swap = write("exchange_items", order_id=number, skus=["BOOT-8"], new_skus=[new], reason=reason)
    view = await buyer.gets(swap, "awaiting_report")
    await reported(buyer, view, "received", "awaiting_report")
    await reported(buyer, view, "done", "done")
    again = await buyer.says([swap if new == "BOOT-8" else refund(number, "BOOT-8")], yes=True)
    assert states(again) == ["awaiting_approval"]


@on("shopify")
async def test_what_is_left_after_the_dearer_part_was_taken_out_is_not_called_refunded(buyer):
    number, admin = await buyer.buys(status="pending"), buyer.holder.admin
    admin.edit_out(number, {"LAMP": 1})
    admin.refund_by_hand(number, amount="58.32")
    assert "Refunded" not in (await buyer.says(f"Where is order {number}?")).reply


@on("shopify")
async def test_an_order_is_not_partly_sent_for_a_line_that_was_cancelled(buyer):
    number = await buyer.buys(status="pending")
    await buyer.gets(write("cancel_order", order_id=number, skus=["LAMP"]))
    order = buyer.holder.admin.order(number)
    order.send(order.units({"MUG": 2}), order.processed_at, "DELIVERED", None)
    assert not (await read(buyer, number))["is_partly_sent"]


@on("shopify")
@pytest.mark.parametrize(("error", "paid"), [(None, ["77.76"]), ("No such location", [])])
async def test_a_slow_cancellation_is_followed_to_its_end(buyer, monkeypatch, error, paid):
    number, admin = await buyer.buys(status="pending"), buyer.holder.admin
    monkeypatch.setattr(cancellations, "PAUSES", ())
    monkeypatch.setattr(sending, "TIME_TO_SHOW", timedelta(0))
    monkeypatch.setattr(admin, "holds_jobs", True)
    monkeypatch.setattr(admin, "job_error", error)
    admin.calls.clear()
    view = await buyer.gets(write("cancel_order", order_id=number), "running")
    await eventually(lambda: admin.calls.count("Cancellation") > 2)
    admin.finish_jobs()
    await buyer.shop.until(view, "failed" if error else "done")
    assert (admin.calls.count("CancelOrder"), await buyer.has_had(number)) == (1, paid)


@on("woocommerce")
async def test_a_write_that_the_key_may_not_make_is_reported_until_it_is_made(
    buyer, monkeypatch, caplog
):
    number, admin, db = await buyer.buys(status="pending"), buyer.holder.admin, buyer.shop.db
    monkeypatch.setattr(dispatches, "HELD_UP_AFTER", timedelta(0))
    monkeypatch.setattr(admin, "permissions", "read")
    view = await buyer.gets(write("cancel_order", order_id=number), "running")
    await eventually(lambda: "does not have write permissions" in caplog.text)
    [check] = await eventually(lambda: doctor.write_checks(db))
    assert view.actions[0].id in check.detail

    monkeypatch.setattr(admin, "is_down", True)
    caplog.clear()
    await eventually(lambda: caplog.text.count("waits for its backend") > 1)

    admin.permissions, admin.is_down = "read_write", False
    await buyer.shop.until(view, "done")
    assert (await doctor.write_checks(db), await buyer.has_had(number)) == ([], ["77.76"])


@on(*PLATFORMS)
async def test_only_staff_send_an_order_to_another_country(buyer):
    """Its shipping, tax and duties were charged for the first."""
    number = await buyer.buys(status="pending")
    parts = {"street": "2 Elm Road", "city": "Ottawa", "region": "ON", "country": "CA"}
    move = write("change_address", order_id=number, address="2 Elm Road, Ottawa", parts=parts)
    await buyer.gets(move, "awaiting_report")
    assert buyer.holder.admin.street_of(number) != "2 Elm Road"


@on(*PLATFORMS)
async def test_an_address_whose_region_is_not_a_code_is_left_to_staff(buyer):
    number = await buyer.buys(status="pending")
    parts = {"street": "2 Elm Road", "city": "Austin", "region": "Texas", "country": "US"}
    move = write("change_address", order_id=number, address="2 Elm Road, Austin", parts=parts)
    await buyer.gets(move, "awaiting_report")
    assert buyer.holder.admin.street_of(number) != "2 Elm Road"


@on(*PLATFORMS)
async def test_goods_for_an_order_that_the_shop_no_longer_shows_go_to_a_person(buyer):
    number = await buyer.buys()
    view = await buyer.gets(refund(number, "LAMP"), "awaiting_report")
    order = buyer.holder.admin.order(number)
    order.email, order.billing = "other@example.com", {"email": "other@example.com"}
    await report_work(buyer.shop.client, number, Report(outcome="received", by="stores"))
    assert "Our staff will settle with you" in await buyer.hears_of_a_person(view)


@on("woocommerce")
async def test_a_unit_that_the_shop_refunded_twice_is_shown_to_a_supervisor(buyer):
    number = await buyer.buys(LAMP, Item("CUP", "Cup", "10.00"))
    for _ in range(2):
        buyer.holder.admin.refund_by_hand(number, {"CUP": 1})
    view = await buyer.gets(refund(number, "LAMP"), "awaiting_approval")
    assert view.actions[0].verdict["rule"] == "refunded_elsewhere"


async def cancellation_in_doubt(buyer, monkeypatch):
    number = await buyer.buys(status="pending")
    monkeypatch.setattr(buyer.holder.admin, "gateway_fault", "pays and times out")
    return number, await buyer.gets(write("cancel_order", order_id=number), "unknown")


async def found_made(buyer, view):
    await settle(buyer.shop.client, view.actions[0].id, Finding(was_made=True, by="kim"))


@on("woocommerce")
async def test_a_cancellation_that_staff_find_paid_closes_the_order(buyer, monkeypatch):
    number, view = await cancellation_in_doubt(buyer, monkeypatch)
    await found_made(buyer, view)
    await buyer.shop.until(view, "done")
    assert (buyer.holder.admin.is_cancelled(number), await buyer.has_had(number)) == (
        True,
        ["77.76"],
    )


@on("woocommerce")
@pytest.mark.parametrize(("status", "key"), [("completed", "read_write"), ("processing", "read")])
async def test_an_order_that_cannot_be_closed_goes_back_to_staff_once(
    buyer, monkeypatch, status, key
):
    number, view = await cancellation_in_doubt(buyer, monkeypatch)
    order = buyer.holder.admin.order(number)
    order.status = status
    monkeypatch.setattr(buyer.holder.admin, "permissions", key)
    await found_made(buyer, view)
    [again] = await eventually(lambda: in_doubt(buyer.shop.client))
    assert "could not be finished" in again.reason
    await found_made(buyer, view)
    await buyer.shop.until(view, "done")
    assert (order.status, await buyer.has_had(number)) == (status, ["77.76"])


async def gift_wrapped(buyer, **options):
    number, admin = await buyer.buys(shipping="5", **options), buyer.holder.admin
    admin.order(number).fee_lines.append(Line(admin.next_id(), Decimal(4), Decimal("0.32")))
    return number


@on("woocommerce")
async def test_a_fee_stays_with_the_shop_when_the_goods_come_back(buyer):
    number = await gift_wrapped(buyer)
    view = await buyer.gets(refund(number, reason="faulty"), "awaiting_report")
    await reported(buyer, view, "received", "done")
    assert await buyer.has_had(number) == ["82.76"]


@on("woocommerce")
async def test_a_fee_comes_back_with_a_cancelled_order(buyer):
    number = await gift_wrapped(buyer, status="pending")
    step = write("cancel_order", order_id=number)
    assert "fees $4.32" in (await buyer.says([step])).reply
    await buyer.gets(step)
    [made] = buyer.holder.admin.order(number).refunds
    assert (made.amount, [line.total for line in made.lines]) == (
        Decimal("87.08"),
        [-54, -18, -4, -5],
    )


@on("woocommerce")
async def test_an_order_on_hold_says_that_it_has_not_been_paid(buyer):
    number = buyer.holder.admin.add_order(buyer.email, [LAMP], "on-hold", is_paid=False)
    reply = (await buyer.says(f"Where is order {number}?")).reply
    assert "A payment of $58.32 has yet to be collected" in reply


@on(*PLATFORMS)
@pytest.mark.parametrize("is_by_number", [True, False])
async def test_a_customer_is_erased_under_their_number_and_their_address(buyer, is_by_number):
    shop, number = buyer.shop, buyer.holder.admin.add_customer(buyer.email)
    given, other = (number, buyer.email) if is_by_number else (buyer.email, number)
    theirs = "SELECT count(*) FROM deskhand.conversations WHERE customer_id IN ($1, $2)"
    order = await buyer.buys()
    await shop.ask("hello", customer=given)
    await shop.ask([refund(order)], customer=other, conversation=f"of-{number}")

    with pytest.raises(Refused):
        await erase(shop.client, given, wait=90)
    assert await shop.db.fetchval(theirs, given, other) == 2

    await shop.ask("no", customer=other, conversation=f"of-{number}")
    assert (await erase(shop.client, given, wait=90)).removed["conversations"] == 2
    assert await shop.db.fetchval(theirs, given, other) == 0


@on(*PLATFORMS)
async def test_a_return_is_found_under_the_customers_other_id(buyer):
    shop, number = buyer.shop, buyer.holder.admin.add_customer(buyer.email)
    order = await buyer.buys()
    view = await buyer.gets(refund(order), "awaiting_report")

    status = await shop.ask(f"Where is my refund for order {order}?", customer=number)
    await shop.ask(f"Cancel my return for order {order}", customer=number)

    assert view.actions[0].return_number in status.reply
    await shop.until(view, "withdrawn")
    assert (await erase(shop.client, number, wait=90)).removed["actions"] == 1


@on("woocommerce")
async def test_an_account_with_a_guests_address_does_not_reach_their_return(buyer):
    await buyer.gets(refund(await buyer.buys()), "awaiting_report")
    number = buyer.holder.admin.add_customer(buyer.email)
    await buyer.buys()
    assert (
        "no refund request" in (await buyer.shop.ask("Where is my refund?", customer=number)).reply
    )


@on(*PLATFORMS)
async def test_an_outage_names_the_order_system_to_a_visitor(buyer, monkeypatch):
    number = await buyer.buys()
    monkeypatch.setattr(buyer.holder.admin, "is_down", True)
    view = await Visitor(buyer.shop).say(f"Where is order {number}? My email is {buyer.email}")
    assert "the order system is unavailable" in view.reply
