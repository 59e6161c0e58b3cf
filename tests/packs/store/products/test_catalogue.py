import pytest

from deskhand.packs.store.products.budgets import amounts_in


def gist(result):
    return [
        (
            [item["product_id"] for item in b["items"]],
            b["list_price"],
            b["bundle_price"],
            b["saving"],
        )
        for b in result["bundles"]
    ]


async def test_the_demo_has_several_hundred_skus_named_in_both_languages(open_shop):
    shop = await open_shop(with_worker=False)
    await shop.client.load_demo()
    total, named = await shop.db.fetchrow("SELECT count(*), count(name_zh) FROM store.products")
    assert 300 <= total == named <= 500
    assert await shop.db.fetchval("SELECT count(*) FROM store.order_lines") == 9


@pytest.mark.parametrize(
    ("typed", "product"),
    [
        ("airx", "airx"),
        ("the Air-X earphones", "airx"),
        ("Arix", "airx"),
        ("AirX耳机", "airx"),
        ("ＡｉｒＸ", "airx"),
        ("bandpor", "bandpro"),
        ("比特 Phone S1", "phone-s1"),
        ("S1", "phone-s1"),
        ("S2", "phone-s2"),
        ("s10", "s10-pro"),
        ("soundbx mini", "soundbox-mini"),
        ("WATCHFIT-GREEN", "watchfit"),
    ],
)
async def test_short_and_misspelt_names_match(shop, typed, product):
    result, _ = await shop.call("compare_products", product_a=typed, product_b="A18")
    assert result["product_a"]["product_id"] == product


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("SoundBox", "SoundBox Max speaker or SoundBox Mini speaker"),
        ("A1", "Phone A15 or Phone A18"),
    ],
)
async def test_an_ambiguous_name_is_asked_about(shop, typed, choices):
    _, view = await shop.call("compare_products", product_a=typed, product_b="AirX")
    assert view.status == "needs_input"
    assert " or ".join(choice.label for choice in view.choices) == choices


@pytest.mark.parametrize("unknown", ["Galaxy Buds", "A16", "AirPods", "S5 Classic"])
async def test_an_unknown_product_is_named_and_the_other_is_given(shop, unknown):
    result, view = await shop.call("compare_products", product_a=unknown, product_b="AirX")
    assert result["unknown"] == [unknown]
    assert f"cannot find “{unknown}”" in view.reply
    assert "5.2 g" in view.reply


@pytest.mark.parametrize(
    ("use", "pick"),
    [
        ("running", "AirX earbuds"),
        ("通勤", "BandPro headphones"),
        (["sound quality"], "BandPro headphones"),
    ],
)
async def test_a_comparison_picks_for_the_stated_use(shop, use, pick):
    result, view = await shop.call(
        "compare_products", product_a="AirX", product_b="BandPro", preferences=use
    )
    assert result["pick"] == pick
    assert f"my pick is **{pick}**" in view.reply
    assert "| Battery life | 8 h | 40 h |" in view.reply


async def test_a_lowest_price_is_not_told_as_the_price(shop):
    result, view = await shop.call("compare_products", product_a="A15", product_b="AirX")
    assert "| Price | from ¥1299 | ¥399 |" in view.reply
    assert [result[one]["highest_price"] for one in ("product_a", "product_b")] == ["1699.00", None]
    assert [fact.field for fact in view.facts].count("highest_price") == 1


async def test_two_uses_can_have_two_picks(shop):
    result, _ = await shop.call(
        "compare_products", product_a="AirX", product_b="BandPro", preferences=["通勤", "跑步"]
    )
    assert [pick["name"] for pick in result["picks"]] == ["BandPro headphones", "AirX earbuds"]


async def test_with_no_use_a_comparison_gives_each_ones_strengths(shop):
    _, view = await shop.call("compare_products", product_a="AirX", product_b="BandPro")
    assert "Strengths of AirX earbuds: price (¥399), weight (5.2 g)" in view.reply
    assert "Strengths of BandPro headphones: noise cancelling" in view.reply
    assert "my pick" not in view.reply


async def test_a_comparison_has_one_row_for_an_option_and_counts_the_rating(open_shop):
    shop = await open_shop()
    await shop.db.execute(
        """
        UPDATE store.products SET specs = '{}', rating = 4.1 WHERE product_id = 'airx';
        UPDATE store.products SET specs = '{"colour": "Teal"}', options = '{}', rating = 4.9
        WHERE product_id = 'bandpro'
        """
    )
    _, view = await shop.call("compare_products", product_a="AirX", product_b="BandPro")
    [row] = [line for line in view.reply.splitlines() if line.lower().startswith("| colour")]
    assert " or " in row
    assert row.endswith("| Teal |")
    assert "Strengths of BandPro headphones: rating (4.9)." in view.reply


SPORT = (["phone-s1", "watchfit", "airx"], "2997.00", "2799.00", "198.00")
HOME = (["phone-s1", "soundbox-mini", "watchfit"], "2897.00", "2699.00", "198.00")
GEAR = (["watchfit", "airx"], "998.00", "998.00", "0.00")


@pytest.mark.parametrize(
    ("customer", "args", "bundles"),
    [
        (None, {}, [SPORT, HOME]),
        (None, {"preferences": "smart home"}, [HOME]),
        (None, {"budget": 2700}, [HOME]),
        (None, {"budget": "¥2,799", "preferences": "运动"}, [SPORT]),
        ("c1001", {"budget": 1000, "preferences": "sport"}, [GEAR]),
        ("c1002", {"preferences": "sport"}, [GEAR]),
        (
            None,
            {"preferences": "sport", "owned": ["S1", "watch"]},
            [(["airx"], "399.00", "399.00", "0.00")],
        ),
        (None, {"budget": 1500, "preferences": "sport", "buy_base": True}, []),
        (None, {"budget": 50, "preferences": "sport"}, []),
    ],
)
async def test_a_bundle_honours_budget_preference_and_what_is_owned(shop, customer, args, bundles):
    result, _ = await shop.call("recommend_bundle", customer, base_product="Phone S1", **args)
    assert gist(result) == bundles


@pytest.mark.parametrize(
    "args",
    [
        {"devices": ["phone", "watch", "earphones"], "budget": 2800},
        {"base_product": "Phone S1", "devices": ["earphones", "watch"]},
    ],
)
async def test_a_promotion_holds_when_its_kinds_of_device_are_listed(shop, args):
    result, _ = await shop.call("recommend_bundle", None, **args)
    assert gist(result) == [SPORT]


@pytest.mark.parametrize("preferences", [[], ["sport"]])
async def test_a_bundle_claims_no_use_that_its_goods_are_not_known_to_have(shop, preferences):
    _, view = await shop.call(
        "recommend_bundle", None, devices=["vacuum", "light"], preferences=preferences
    )
    assert view.reply.startswith("**Bundle: ")
    assert "Good for" not in view.reply


async def test_a_need_that_names_no_kit_still_ranks_a_bundles_devices(shop):
    async def watch(*preferences):
        args = {"devices": ["watch", "earphones"], "preferences": list(preferences)}
        result, _ = await shop.call("recommend_bundle", None, **args)
        return result["bundles"][0]["items"][0]["specs"]["screen_inches"]

    assert await watch("large_screen") > await watch()


async def test_the_word_that_asks_for_advice_is_not_said_to_be_ignored(shop):
    view = await shop.ask("Suggest a bundle with the Phone S1")
    assert ("Sport bundle" in view.reply, "into account" in view.reply) == (True, False)


async def test_a_bundle_shows_its_items_prices_saving_and_use(shop):
    _, view = await shop.call("recommend_bundle", None, base_product="AirX")
    assert "| Phone S1 | ¥1999 |" in view.reply
    assert "List price ¥2997, bundle price ¥2799, saving ¥198. Good for running" in view.reply


async def test_a_bundle_follows_stock_compatibility_and_promotions(open_shop):
    shop = await open_shop()
    await shop.db.execute(
        "UPDATE store.products SET stock = 0 WHERE category = 'watch' AND product_id <> 'pacewatch'"
    )

    async def items(base):
        result, _ = await shop.call(
            "recommend_bundle", None, base_product=base, preferences="sport", owned=[base]
        )
        return gist(result)[0][0]

    assert "pacewatch" in await items("Phone S1")
    assert await items("Phone L2") == ["airx"]  # the only watch left needs Android
    await shop.db.execute(
        "UPDATE store.products SET stock = 5; UPDATE store.promotions SET ends_at = now()"
    )
    result, _ = await shop.call(
        "recommend_bundle", None, base_product="Phone S1", preferences="sport"
    )
    assert result["bundles"][0]["saving"] == "0.00"


async def test_a_budget_in_another_currency_is_asked_about(shop):
    view = await shop.ask("sports gear for my Phone S1 under $150")
    assert (view.status, view.reply) == (
        "needs_input",
        "Our prices are in CNY. What is your budget in CNY?",
    )


@pytest.mark.parametrize("asked", ["recommend a phone", "sports gear for my Phone S1"])
@pytest.mark.parametrize("answer", ["1200", "¥1200", "under 1200 yuan"])
async def test_the_budget_in_the_shops_currency_is_then_used(shop, asked, answer):
    first = await shop.ask(f"{asked} under $150")
    view = await shop.ask(answer, conversation=first.conversation_id)
    assert view.status == "answered"
    assert "¥1200" in view.reply


async def test_a_second_budget_in_another_currency_is_not_taken_for_the_shops(shop):
    first = await shop.ask("recommend a phone under $150")
    view = await shop.ask("$1200", conversation=first.conversation_id)
    assert view.status == "needs_input"
    assert "budget in CNY" in view.reply


async def test_recommendations_are_in_stock_within_budget_and_of_the_category(shop):
    result, _ = await shop.call("recommend_product", category="扫地机器人", budget=1500)
    assert [product["product_id"] for product in result["products"]] == ["s8-plus", "s6-lite"]
    _, view = await shop.call("recommend_product", category="laptops", budget=100)
    assert "The cheapest is StudyBook 15 laptop, at ¥2999" in view.reply


@pytest.mark.parametrize(
    ("product", "in_stock"), [("AirX", True), ("AIRX-PINK", False), ("SwimLoop", False)]
)
async def test_stock_is_told_by_product_or_sku(shop, product, in_stock):
    assert (await shop.call("check_stock", product=product))[0]["in_stock"] is in_stock


async def test_options_beside_a_sku_ask_for_another_variant_of_its_product(shop):
    stock, _ = await shop.call("check_stock", product="AirX", options=["WHITE"])
    assert stock["options"] == ["white"]  # as the shop writes it
    stock, _ = await shop.call("check_stock", product="AIRX-PINK", options=["white"])
    assert (stock["in_stock"], stock["not_made"]) == (True, [])
    assert [variant["sku"] for variant in stock["variants"]] == ["AIRX-WHITE"]


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("under 3k", "3000"),
        ("¥1,299.50", "1299.50"),
        ("两千五以内", "2500"),
        ("预算1.5万", "15000"),
        ("三千左右", "3000"),
        ("800块", "800"),
        ("within 7 days", None),
        ("what about 88231", None),
        ("两款耳机", None),
        ("12,50 €", "12.50"),
        ("€12,50", "12.50"),
        ("12,5 EUR", "12.5"),
        ("1.200,50 €", "1200.50"),
        ("1 200,50 €", "1200.50"),
        ("CHF 1'200.50", "1200.50"),
        ("under 2 500 yuan", "2500"),
        ("€1 200", "1200"),
        ("1 200 €", None),
        ("1.200 €", None),
        ("under €1.200", None),
        ("INR 1,20,000", None),
        ("预算2000,12期", "2000"),
        ("我有A15,500以内", "500"),
        ("order 88231, 200 yuan", "200"),
    ],
)
def test_budgets_are_read_as_people_write_them(text, amount):
    assert [m.value for m in amounts_in(text) if m.kind == "money"] == ([amount] if amount else [])


@pytest.mark.parametrize(
    ("text", "codes"), [("€20", ["EUR"]), ("$20", []), ("$15 CAD", ["CAD"]), ("¥20", [])]
)
def test_a_shared_sign_names_no_currency(text, codes):
    assert [m.value for m in amounts_in(text) if m.kind == "currency"] == codes
