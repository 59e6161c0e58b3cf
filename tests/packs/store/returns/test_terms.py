"""Each of the policy's terms, from a shop's file to the verdict."""

from datetime import date
from decimal import Decimal

import pytest
from babel.core import get_global
from babel.numbers import get_territory_currencies

from deskhand.packs.store.policy.figures import default_policy
from tests.packs.store.returns.conftest import JACKETS, days_ago, line, outcome

MUG, LAMP = line("mug", 20), line("lamp", 60)
DONE = "done"


@pytest.mark.parametrize(
    ("returns", "sent", "rule"),
    [
        ("", 13, "no_reason"),
        ("", 16, "past_window"),
        ("", 400, "past_window"),
        ("days_in_transit = 20", 16, "no_reason"),
        ("", None, "unknown_delivery_date"),
    ],
)
async def test_with_no_delivery_date_the_window_counts_from_dispatch(buyer, returns, sent, rule):
    buyer.under(returns)
    await buyer.buys(MUG, delivered_at="", shipped_at=days_ago(sent) if sent else "")
    view = await buyer.asks("apply_refund")
    assert outcome(view)[1] == rule
    assert ("counted from dispatch" in view.reply) == (rule == "past_window")


@pytest.mark.parametrize(
    ("returns", "marked"),
    [("", "yes"), ('final_sale = ["RED"]', "no"), ('final_sale = ["jacket"]', "no")],
)
async def test_a_final_sale_comes_back_only_if_it_is_faulty(buyer, returns, marked):
    buyer.under(returns)
    await buyer.buys(line("red", 80, final_sale=marked), MUG)
    assert (await buyer.agrees("apply_refund", "red"))[:2] == ("refused", "final_sale")
    assert (await buyer.agrees("exchange_items", "red", new_skus=["blue"]))[1] == "final_sale"
    assert await buyer.agrees("apply_refund", "mug") == (DONE, "no_reason", "20.00")
    assert await buyer.agrees("apply_refund", "red", reason="faulty") == (DONE, "faulty", "80.00")


async def test_a_refusal_names_what_the_goods_cost_and_no_fee(buyer):
    buyer.under('restocking_fee_percent = "10%"')
    await buyer.buys(line("red", 80, final_sale="yes"))
    view = await buyer.asks("apply_refund")
    assert outcome(view)[:2] == ("refused", "final_sale")
    assert "a refund of **$80**" in view.reply


async def test_a_restocking_fee_is_kept_only_from_goods_that_were_sent_and_are_unwanted(buyer):
    buyer.under('restocking_fee_percent = "15%"')
    await buyer.buys(MUG, LAMP)
    unwanted = await buyer.asks("apply_refund", "lamp")
    assert outcome(unwanted)[2] == "51.00"
    assert "price $60 and restocking fee -$9" in unwanted.reply
    assert (await buyer.agrees("apply_refund", "mug", reason="wrong_item"))[2] == "20.00"
    await buyer.buys(MUG, LAMP, status="pending", delivered_at="")
    assert (await buyer.agrees("cancel_order", "lamp"))[2] == "60.00"


@pytest.mark.parametrize(
    ("refunded", "reasons", "last"),
    [
        ("faulty", ("faulty", "faulty"), "65.00"),
        ("faulty", ("not_wanted", "faulty"), "60.00"),
        ("faulty", ("faulty", "not_wanted"), "60.00"),
        ("always", ("not_wanted", "not_wanted"), "65.00"),
        ("never", ("faulty", "faulty"), "60.00"),
    ],
)
async def test_shipping_comes_back_with_the_last_unit_as_policy_says(
    buyer, refunded, reasons, last
):
    buyer.under(more=f'[shipping]\nrefunded = "{refunded}"')
    await buyer.buys(MUG, LAMP, shipping=5)
    assert (await buyer.agrees("apply_refund", "mug", reason=reasons[0]))[2] == "20.00"
    assert (await buyer.agrees("apply_refund", "lamp", reason=reasons[1]))[2] == last


async def test_an_order_of_which_nothing_was_sent_gets_its_shipping_back(buyer):
    buyer.under(more='[shipping]\nrefunded = "never"')
    await buyer.buys(MUG, LAMP, shipping=5, status="pending", delivered_at="")
    assert [(await buyer.agrees("cancel_order", sku))[2] for sku in ("mug", "lamp")] == [
        "20.00",
        "65.00",
    ]


@pytest.mark.parametrize(
    ("policy", "reason", "payer"),
    [("customer", "", "customer"), ("customer", "faulty", "shop"), ("shop", "", "shop")],
)
async def test_the_offer_says_who_pays_for_the_parcel(buyer, policy, reason, payer):
    buyer.under('refund_when = "received"', f'[shipping]\nreturn_paid_by = "{policy}"')
    await buyer.buys(MUG)
    say = buyer.shop.client.registry["store"].voice("en")
    view = await buyer.asks("apply_refund", reason=reason)
    assert say(f"returns.goods_first_{payer}") in view.reply


@pytest.mark.parametrize(
    ("policy", "args", "state", "credit"),
    [
        ("allowed", {}, DONE, 0),
        ("allowed", {"refund_to": "store_credit"}, DONE, 20),
        ("never", {"refund_to": "store_credit"}, "refused", 0),
        ("only", {}, DONE, 20),
        ("only", {"reason": "faulty"}, DONE, 0),
    ],
)
async def test_store_credit_is_given_as_policy_says(buyer, policy, args, state, credit):
    buyer.under(f'store_credit = "{policy}"')
    await buyer.buys(MUG)
    assert (await buyer.agrees("apply_refund", **args))[0] == state
    profile, _ = await buyer.shop.call("query_customer", buyer.id)
    assert Decimal(profile["store_credit"]) == credit


async def eight_refunds_of_99(buyer):
    return [
        buyer.step("apply_refund", id=f"r{await buyer.buys(line('rug', 99))}") for _ in range(8)
    ]


@pytest.mark.parametrize(("when", "state"), [("approved", DONE), ("received", "awaiting_report")])
async def test_many_small_refunds_reach_a_supervisor_whether_paid_or_under_way(buyer, when, state):
    buyer.under(f'refund_when = "{when}"')
    for place, step in enumerate(await eight_refunds_of_99(buyer)):
        view = await buyer.shop.ask([step], customer=buyer.id, yes=True)
        view = await buyer.shop.until(view, state if place < 5 else "awaiting_approval")
    assert outcome(view)[1] == "above_customer_limit"
    assert "$500 in 30 days" in view.reply


async def test_so_do_those_that_are_agreed_to_together(buyer):
    view = await buyer.shop.ask(await eight_refunds_of_99(buyer), customer=buyer.id, yes=True)
    states = sorted(action.state for action in view.actions)
    assert states == ["awaiting_approval"] * 3 + [DONE] * 5


async def test_a_customers_limit_counts_replacements_but_not_offers_or_what_is_long_past(buyer):
    buyer.under(more="[customer_limits]\nUSD = 90")
    await buyer.buys(line("red", 80))
    assert (await buyer.agrees("exchange_items", reason="faulty"))[0] == DONE
    await buyer.buys(MUG)
    assert outcome(await buyer.asks("apply_refund"))[1] == "above_customer_limit"
    await buyer.shop.db.execute(
        "UPDATE deskhand.actions SET action = action || jsonb_build_object('since', $2::text) "
        "WHERE customer_id = $1 AND state = 'done'",
        buyer.id,
        days_ago(31),
    )
    await buyer.buys(line("rug", 90))
    assert (await buyer.agrees("apply_refund"))[0] == DONE


@pytest.mark.parametrize(
    ("limits", "currency", "price", "state"),
    [
        ("", "JPY", 300, DONE),
        ("", "KWD", 99, "awaiting_approval"),
        ("other = 200", "JPY", 300, "awaiting_approval"),
        ("other = 200", "KWD", 99, DONE),
        ("other = 200\nJPY = 300", "JPY", 300, DONE),
    ],
)
async def test_limits_are_of_like_worth_unless_the_shop_sets_its_own(
    buyer, limits, currency, price, state
):
    buyer.under(more=f"[limits]\n{limits}")
    await buyer.buys(line("rug", price), currency=currency)
    assert (await buyer.agrees("apply_refund"))[0] == state


def test_every_currency_in_use_has_a_default_limit():
    in_use = {
        currency
        for territory in get_global("territory_currencies")
        for currency in get_territory_currencies(territory, date(2026, 1, 1))
    }
    assert [code for code in in_use if not default_policy().limit_for(code)] == []


async def test_a_name_in_the_policy_that_no_product_has_is_named(buyer):
    excluded = '[returns.excluded]\ncoats = "opened"\ncoat = "always"\nphone = "activated"'
    buyer.under('final_sale = ["Red", "jacket", "sofa"]', excluded)
    path = buyer.shop.client.settings.policy
    mistakes = [
        f"{path}: returns.excluded: no product has the category 'coat', so it has no effect. "
        "Did you mean 'Coats'?",
        f"{path}: returns.final_sale: no product has the SKU or id 'sofa', so it has no effect.",
    ]
    assert await buyer.shop.client.mistakes() == mistakes
    assert (await buyer.shop.load("products", JACKETS)).notes[-2:] == mistakes


@pytest.mark.parametrize(("limits", "count"), [("GBP = 50", 1), ("other = 50", 0), ("", 0)])
async def test_limits_that_miss_the_shops_own_currency_are_named(buyer, limits, count):
    buyer.under("", f"[limits]\n{limits}")
    mistakes = await buyer.shop.client.mistakes()
    assert sum("priced in USD, which has no limit here" in one for one in mistakes) == count


async def test_a_final_sale_does_not_hold_back_another_line_of_its_sku(buyer):
    await buyer.buys(line("red", 30, final_sale="yes"), line("red", 80, final_sale="no"))
    assert "return the rest: Red" in (await buyer.asks("apply_refund")).reply
    assert await buyer.agrees("apply_refund", "red") == (DONE, "no_reason", "80.00")
    assert (await buyer.agrees("apply_refund", "red"))[:2] == ("refused", "final_sale")


@pytest.mark.parametrize("order", [list, reversed])
async def test_of_two_lines_of_one_sku_only_the_sealed_one_comes_back(buyer, order):
    buyer.under(more='[returns.excluded]\ncoats = "opened"')
    await buyer.buys(*order([line("red", 30, opened="yes"), line("red", 40, opened="no")]))
    assert (await buyer.agrees("apply_refund"))[:2] == ("refused", "excluded_opened")
    assert await buyer.agrees("apply_refund", "red") == (DONE, "no_reason", "40.00")


async def test_a_condition_on_two_lines_of_one_sku_is_stated_once(buyer):
    buyer.under(more='[returns.excluded]\ncoats = "activated"')
    await buyer.buys(line("red", 30, opened="yes"), line("red", 40, opened=""))
    assert (await buyer.asks("apply_refund")).reply.count("activated") == 1
