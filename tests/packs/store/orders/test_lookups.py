"""The reads that a model works from, and the store's part of the case file."""

from dataclasses import replace
from datetime import timedelta

import pytest

from deskhand import Money, NotFound
from deskhand.packs.store.case_file import about_customer, about_shop

SPEAKER = "SOUNDBOX-MINI-WHITE"


def facts(claims):
    return {(claim.subject, claim.field): claim.value for claim in claims}


@pytest.mark.parametrize(
    ("filters", "numbers"),
    [
        ({}, {"88231", "88232", "88233", "88234", "88235", "88236", "88237", "99999"}),
        ({"status": "pending"}, {"88235"}),
        ({"product": "watches"}, {"88233", "88237"}),
        ({"product": "BandPro", "status": "delivered"}, {"88237"}),
        ({"product": SPEAKER}, {"88232"}),
        ({"product": "Phone S1"}, set()),
    ],
)
async def test_orders_are_listed_by_filter_and_only_to_their_owner(clerk, filters, numbers):
    found = await clerk.read("list_orders", **filters)
    assert ({order.order_id for order in found.orders}, found.count) == (numbers, len(numbers))


async def test_orders_are_listed_by_date(clerk):
    day = (clerk.ctx.now - timedelta(days=100)).date()
    assert [o.order_id for o in (await clerk.read("list_orders", until=day)).orders] == ["88236"]
    assert (await clerk.read("list_orders", since=day)).count == 7


async def test_a_list_says_what_it_leaves_out(clerk):
    for number in range(3):
        await clerk.order(f"{number}", "pending", *[(SPEAKER, 1)] * 15)
    first, second = [await clerk.read("list_orders", page=page) for page in (1, 2)]
    assert (first.count, len(first.orders), len(second.orders)) == (11, 10, 1)
    assert (first.orders[0].total, first.orders[0].more_items) == (15 * 299, 3)
    text = first.render(clerk.ctx.say)
    assert all(words in text for words in ("11 in all", "and 3 more; ¥4485", "page 1 of 2"))


async def test_a_search_gives_every_variant_with_its_stock(clerk):
    found = await clerk.read("search_products", query="AIRX-WHITE")
    known = facts(found.claims())
    assert (known["product:airx", "variant_count"], known["product:airx", "variants_in_stock"]) == (
        4,
        3,
    )
    assert known["sku:AIRX-PINK", "options"] == {"colour": "pink"}
    assert (known["sku:AIRX-PINK", "name"], known["sku:AIRX-PINK", "in_stock"]) == (
        "AirX earbuds",
        False,
    )
    assert "3 of 4 variants in stock" in found.render(clerk.ctx.say)


async def test_a_search_is_filtered_and_paged(clerk):
    cheap = await clerk.read("search_products", query="watch", options=["green"], max_price=300)
    assert [v.sku for p in cheap.products for v in p.variants] == [
        "STEPLOOP-5-GREEN",
        "STEPLOOP-6-GREEN",
    ]
    pages = [await clerk.read("search_products", query="watches", page=page) for page in (1, 2)]
    assert [(len(page.products), page.more_products) for page in pages] == [(5, 3), (3, 0)]
    assert "And 3 more products" in pages[0].render(clerk.ctx.say)
    assert "no variant has" in await clerk.told("search_products", query="AirX", options=["red"])


async def test_a_search_for_nothing_that_is_sold_says_what_is(clerk):
    everything, toasters = [await clerk.read("search_products", query=q) for q in (None, "toaster")]
    assert {"watch", "speaker"} <= set(everything.kinds) == set(toasters.kinds)
    assert (everything.is_miss(), toasters.is_miss()) == (False, True)


async def test_an_invoices_status_is_told(clerk):
    assert "no invoice request" in await clerk.told("query_invoice", order_id="88232")
    await clerk.write("request_invoice", order_id="88232", title="Example Ltd")
    told = await clerk.told("query_invoice", order_id="88232")
    assert "An invoice of ¥299" in told
    assert "made out to Example Ltd" in told


@pytest.mark.parametrize("name", ["list_orders", "query_customer"])
async def test_a_guest_has_no_account_to_read(clerk, name):
    with pytest.raises(NotFound):
        await replace(clerk, customer=None).read(name)


async def test_the_case_file_agrees_with_the_tools(clerk):
    await clerk.write("apply_refund", order_id="88237", skus=["WATCHFIT-BLACK"])
    known = facts(await about_customer(clerk.ctx))
    assert (known["customer", "order_count"], known["customer", "store_credit"]) == (
        8,
        Money(0, "CNY"),
    )
    assert (
        known["order:88237", "refunded"]
        == known["order:88237/2", "unit_price"]
        == Money(599, "CNY")
    )
    assert (known["order:88237/2", "options"], known["order:88237/2", "refunded_units"]) == (
        {"colour": "black"},
        1,
    )
    assert not any("77001" in subject for subject, _ in known)
    order = facts((await clerk.read("query_order", order_id="88237")).claims())
    assert order.items() <= known.items()
    assert order.items() <= facts((await clerk.read("list_orders")).claims()).items()
    assert await about_customer(replace(clerk, customer=None).ctx) == []


async def test_the_shop_is_described_by_its_own_policy(clerk, tmp_path):
    policy = "[returns]\ndays = 30\n[cancellations]\npartial = false\n[limits]\nother = 250"
    usual, own = await about_shop(clerk.ctx), await about_shop(clerk.under(tmp_path, policy).ctx)
    assert all(words in usual for words in ("7 days", "in part", "500 CNY", "opened earphones"))
    assert all(words in own for words in ("30 days", "only wholly", "250 CNY on one order or 1250"))
    assert len(usual.split()) < 200  # it is sent with every turn


@pytest.mark.parametrize(("budget", "fits"), [(700, True), (348, True), (300, False)])
async def test_a_bundle_is_too_dear_only_if_the_cheapest_of_all_is(clerk, budget, fits):
    args = {"base_product": "Phone A18", "owned": ["Phone A18"], "devices": ["watch", "speaker"]}
    found = await clerk.read("recommend_bundle", **args, budget=budget)
    assert [bundle.bundle_price <= budget for bundle in found.bundles] == [True] * fits
    assert fits or found.cheapest.bundle_price == 348
    assert "controlling your home" not in found.render(clerk.ctx.say)


async def test_erasure_takes_the_profile_and_leaves_what_the_shop_owes(clerk):
    creditor = replace(clerk, customer="c1002")
    erased = await clerk.agent.pack.erase(creditor.ctx)
    assert (erased.removed["profiles"], erased.kept["credit_balances"]) == (1, 1)
    left = await creditor.read("query_customer")
    assert (left.name, left.email, left.address, left.store_credit) == (None, None, None, 50)
