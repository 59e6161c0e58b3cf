"""What the store's writes make of exact arguments, and what they say when they refuse."""

from dataclasses import replace

import pytest

from deskhand import NotFound, Unclear
from deskhand.packs.store.policy.reasons import REASONS
from deskhand.packs.store.records.effects import skus_in

SPEAKER, WATCH, EARBUDS = "SOUNDBOX-MINI-WHITE", "WATCHFIT-BLACK", "AIRX-WHITE"


@pytest.mark.parametrize(
    "name", ["apply_refund", "check_refund", "exchange_items", "change_items", "cancel_order"]
)
async def test_a_model_is_shown_a_fixed_list_of_reasons(clerk, name):
    schema = clerk.agent.tools[name].args.model_json_schema()
    assert schema["properties"]["reason"]["enum"] == list(REASONS)


@pytest.mark.parametrize(
    ("reason", "outcome", "rule", "condition"),
    [
        ("", "allow", "no_reason", None),
        ("not_wanted", "allow", "no_reason", None),
        ("faulty", "allow", "faulty", "is faulty"),
        ("wrong_item", "allow", "faulty", "the wrong item"),
        ("arrived_damaged", "allow", "faulty", "arrived damaged"),
        ("damaged_by_customer", "supervisor", "customer_damage", None),
        ("the left side is silent", "allow", "no_reason", "not been damaged since delivery"),
        ("my nephew broke it", "supervisor", "possible_damage", None),
        ("half my money back would do", "refuse", "part_of_price", None),
    ],
)
async def test_each_reason_has_its_verdict_and_its_condition(
    clerk, reason, outcome, rule, condition
):
    verdict = await clerk.judge("apply_refund", order_id="88232", reason=reason)
    assert (verdict.outcome, verdict.rule) == (outcome, rule)
    assert [condition in stated for stated in verdict.conditions] == [True] * bool(condition)


async def test_words_never_make_goods_eligible_so_the_customer_is_asked_why(clerk):
    await clerk.order("1", "delivered", (EARBUDS, 1))
    await clerk.db.execute("UPDATE store.order_lines SET opened = true WHERE order_id = '1'")
    with pytest.raises(Unclear) as asked:
        await clerk.judge("apply_refund", order_id="1", reason="the left earbud is silent")
    question = asked.value.question
    assert (question.about, [o.value for o in question.options]) == ("reason", list(REASONS))
    assert (await clerk.judge("apply_refund", order_id="1")).rule == "excluded_opened"
    assert (await clerk.judge("apply_refund", order_id="1", reason="faulty")).outcome == "allow"


async def test_some_units_are_cancelled_and_the_rest_stays_pending(clerk):
    await clerk.order("1", "pending", (SPEAKER, 3), (WATCH, 1))
    stock = "SELECT stock FROM store.products WHERE sku = $1"
    before = await clerk.db.fetchval(stock, SPEAKER)
    verdict = await clerk.write("cancel_order", order_id="1", skus=[SPEAKER, WATCH, SPEAKER])
    assert (verdict.to_customer, verdict.touches) == (2 * 299 + 599, ["line:1", "line:2"])
    assert await clerk.db.fetchval(stock, SPEAKER) == before + 2
    order = await clerk.read("query_order", order_id="1")
    assert (order.status, order.total, order.refunded) == ("pending", 299, 1197)
    assert [(line.sku, line.quantity) for line in order.items] == [(SPEAKER, 1)]
    assert "Cancelled from it: SoundBox Mini speaker × 2 and WatchFit watch." in order.render(
        clerk.ctx.say
    )

    assert (await clerk.write("cancel_order", order_id="1", skus=[SPEAKER])).to_customer == 299
    assert (await clerk.read("query_order", order_id="1")).status == "cancelled"


async def test_cancelled_units_take_their_share_of_a_discount(clerk):
    await clerk.order("1", "pending", (SPEAKER, 1), (WATCH, 1), paid=800)
    verdict = await clerk.write("cancel_order", order_id="1", skus=[SPEAKER])
    order = await clerk.read("query_order", order_id="1")
    assert (str(verdict.to_customer), str(order.total)) == ("266.36", "533.64")


async def test_a_shop_that_cancels_only_whole_orders_offers_the_whole(clerk, tmp_path):
    strict = clerk.under(tmp_path, "[cancellations]\npartial = false")
    await strict.order("1", "pending", (SPEAKER, 1), (WATCH, 1))
    refusal = await strict.judge("cancel_order", order_id="1", skus=[WATCH])
    assert refusal.rule == "whole_order_only"
    assert "the whole order instead, which would return ¥898" in refusal.explanation
    named = await strict.judge("cancel_order", order_id="1", skus=[WATCH, SPEAKER])
    assert named.terms == (await strict.judge("cancel_order", order_id="1")).terms
    assert named.outcome == "supervisor"


async def test_a_verdict_says_where_the_money_goes(clerk):
    usual = await clerk.judge("apply_refund", order_id="88232")
    assert (usual.settled_with, usual.explanation) == ("", "")
    assert usual.effect == {"units": [{"line": 1, "sku": SPEAKER, "count": 1}]}
    await clerk.db.execute(
        "UPDATE store.orders SET payment_method = 'Visa ending 1234' WHERE order_id = '88232'"
    )
    assert (
        await clerk.judge("apply_refund", order_id="88232")
    ).settled_with == "your payment method (Visa ending 1234)"
    credited = await clerk.write("apply_refund", order_id="88232", refund_to="store_credit")
    assert credited.settled_with == "your store credit"
    assert credited.terms != usual.terms
    await clerk.write("cancel_order", order_id="88235", refund_to="store_credit")
    assert (await clerk.read("query_customer")).store_credit == 299 + 699


async def test_store_credit_is_never_in_two_currencies(clerk):
    await clerk.db.execute(
        "UPDATE store.customers SET store_credit = 5, currency = 'USD' WHERE customer_id = 'c1001'"
    )
    verdict = await clerk.judge("apply_refund", order_id="88232", refund_to="store_credit")
    assert (verdict.outcome, verdict.rule) == ("refuse", "credit_in_other_currency")


@pytest.mark.parametrize(
    ("name", "args", "words"),
    [
        ("apply_refund", {"order_id": "88237", "skus": ["toaster"]}, "“toaster”. It holds BandPro headphones (black) and WatchFit watch (black)."),
        ("apply_refund", {"order_id": "88237", "skus": [WATCH, WATCH]}, "only 1 of the WatchFit watch (black)"),
        ("apply_refund", {"order_id": "88233"}, "still under warranty"),
        ("exchange_items", {"order_id": "88235", "new_skus": ["white"]}, "change the order's items"),
        ("change_items", {"order_id": "88232", "new_skus": ["black"]}, "exchange them instead"),
        ("cancel_order", {"order_id": "88234"}, "Once it is delivered"),
        ("exchange_items", {"order_id": "88232", "new_skus": ["red"]}, "You can choose from: black (¥299), blue (¥299) and grey (¥299)."),
        ("file_claim", {"order_id": "88235", "kind": "not_received"}, "not been sent yet"),
        ("change_default_address", {"address": "1 Example Road, Shanghai"}, "already your default"),
    ],
)  # fmt: skip
async def test_a_refusal_gives_its_cause_and_what_could_be_done(clerk, name, args, words):
    verdict = await clerk.judge(name, **args)
    assert verdict.outcome == "refuse"
    assert words in verdict.explanation


async def test_of_several_swaps_the_one_that_is_out_of_stock_is_named(clerk):
    await clerk.order("1", "pending", (SPEAKER, 1), (EARBUDS, 1))
    swaps = {"order_id": "1", "skus": [SPEAKER, EARBUDS]}
    refusal = await clerk.judge(
        "change_items", **swaps, new_skus=["SOUNDBOX-MINI-GREY", "AIRX-PINK"]
    )
    assert refusal.explanation.startswith(
        "The AirX earbuds (pink) is out of stock. You can choose from: black"
    )
    await clerk.write("change_items", **swaps, new_skus=["SOUNDBOX-MINI-GREY", "AIRX-BLACK"])
    order = await clerk.read("query_order", order_id="1")
    assert {line.sku for line in order.items} == {"SOUNDBOX-MINI-GREY", "AIRX-BLACK"}


@pytest.fixture
async def cameras(clerk):
    """Two products of one name. Of the first, the variant nearest to what was bought is sold out."""
    await clerk.db.executemany(
        "INSERT INTO store.products (sku, product_id, name, category, options, price, currency, stock) "
        "VALUES ($1, $2, 'Action Cam', 'general', $3, $4, 'CNY', $5)",
        [
            (sku, sku[0], {"color": colour, "resolution": "4K", "waterproof": sealed}, price, stock)
            for sku, colour, sealed, price, stock in [
                ("a1", "silver", "no", 100, 5), ("a2", "black", "no", 100, 0), ("a3", "black", "yes", 120, 5),
                ("b1", "silver", "no", 200, 5), ("b2", "black", "no", 190, 5),
            ]
        ],
    )  # fmt: skip
    await clerk.order("1", "pending", ("a1", 1), ("b1", 1))
    return clerk


@pytest.mark.parametrize(
    "wish", [["black / 4K / waterproof: yes"], ["black", "4k", "Waterproof:yes"], ["a3"]]
)
async def test_a_variant_can_be_named_by_its_label(cameras, wish):
    verdict = await cameras.judge("change_items", order_id="1", skus=["a1"], new_skus=wish)
    assert (verdict.outcome, skus_in(verdict.effect), verdict.to_customer) == (
        "allow",
        {"a3": 1},
        -20,
    )


async def test_what_is_in_stock_as_asked_is_not_called_out_of_stock(cameras):
    with pytest.raises(Unclear) as asked:
        await cameras.judge("change_items", order_id="1", skus=["a1"], new_skus=["black", "4K"])
    assert [option.value for option in asked.value.question.options] == ["a3"]


async def test_products_of_one_name_are_told_apart_by_sku(cameras):
    swaps = {"order_id": "1", "skus": ["b1", "a1"]}
    assert (await cameras.judge("change_items", **swaps, new_skus=["b2", "a3"])).to_customer == -10
    assert (
        await cameras.judge("change_items", **swaps, new_skus=["a3", "b2"])
    ).rule == "not_a_variant"
    [found] = (await cameras.read("search_products", query="b1")).products
    assert [variant.sku for variant in found.variants] == ["b2", "b1"]


async def test_a_default_address_changes_the_profile_and_no_order(clerk):
    await clerk.write("change_default_address", address="2 New Street, Leeds")
    assert (await clerk.read("query_customer")).address == "2 New Street, Leeds"
    assert (await clerk.read("query_order", order_id="88235")).address == "1 Example Road, Shanghai"
    with pytest.raises(NotFound):
        await replace(clerk, customer=None).judge("change_default_address", address="3 High Road")


async def test_a_new_one_of_the_same_needs_a_fault_that_is_stated_plainly(clerk):
    exchange = {"order_id": "88232", "reason": "有杂音"}
    with pytest.raises(Unclear) as which:
        await clerk.judge("exchange_items", **exchange)
    assert SPEAKER in [option.value for option in which.value.question.options]
    with pytest.raises(Unclear) as why:
        await clerk.judge("exchange_items", **exchange, new_skus=[SPEAKER])
    assert why.value.question.about == "reason"
    verdict = await clerk.judge("exchange_items", order_id="88232", reason="faulty")
    assert (verdict.outcome, skus_in(verdict.effect), verdict.to_customer) == (
        "allow",
        {SPEAKER: 1},
        0,
    )
