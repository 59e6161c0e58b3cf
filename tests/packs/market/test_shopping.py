"""Whole requests with no model, on the demo's six marketplaces."""

from decimal import Decimal

import pytest

from deskhand import Unavailable
from deskhand.packs.market.tools import search as search_tool
from tests.knowledge.embeddings import ScriptedEmbeddings
from tests.packs.market.conftest import TRAVEL_SET, load, ran, result_of, search, titles
from tests.support import eventually


async def test_a_request_fans_out_and_ends_in_one_short_list(market):
    view = await market.ask(TRAVEL_SET)
    stages = ["price_compare", "shipping_calc", "item_picker", "shopping_summary"]
    assert await market.activities(view) == [
        "plan",
        "shopping_planner",
        *["item_search"] * 6,
        *stages,
        "summarize",
    ]
    assert (view.status, view.usage.model_calls) == ("answered", 0)
    chosen = result_of(view, "shopping_summary")["candidates"]
    assert len(chosen) == 5
    assert len({one["platform"] for one in chosen}) > 2
    assert all(
        Decimal(one["landed"]) <= 300 and one["reasons"] and "durable" in one["matched"]
        for one in chosen
    )
    assert view.reply.count("Looking for") == 1
    assert "Found on" not in view.reply
    # ¥89 at 0.138 is $12.28, and 0.3 kg to China is $1.50 + $1.50.
    assert "About **¥110.74** landed: item ¥89, shipping ¥21.74, duty and tax ¥0." in view.reply
    assert "are estimates" in view.reply
    assert "approximate samples dated 1 Jul 2024" in view.reply
    assert ("qinghe:demo-1", "landed", "15.28") in {
        (f.subject, f.field, f.value) for f in view.facts
    }
    history = await market.history(view)
    assert not any(b"Fernway" in event.SerializeToString() for event in history.events)


async def test_a_chinese_request_finds_listings_in_other_languages(market):
    view = await market.ask("防水双肩包，300元以内，不要尼龙的，寄到新加坡")
    assert titles(view)[0] == "Tas ransel kanvas pria anti air"
    assert "寄往新加坡" in view.reply
    assert "2024年7月1日" in view.reply


async def test_only_named_platforms_are_searched_and_gaps_are_told(market):
    view = await market.ask("a travel kit from kumoichi or Amazon, no plastic, no Zorblex")
    assert [step.args["platform"] for step in view.steps if step.tool == "item_search"] == [
        "kumoichi"
    ]
    for words in (
        "I did not search amazon",
        "rule out zorblex only where",
    ):
        assert words in view.reply


async def test_a_failing_platform_is_named_and_the_rest_go_on(market, monkeypatch):
    async def by_words(db, asked, real=search_tool.by_words):
        if asked.platform == "qinghe":
            raise Unavailable("down")
        return await real(db, asked)

    monkeypatch.setattr(search_tool, "by_words", by_words)
    view = await market.ask("a mug")
    assert (view.status, len(titles(view))) == ("partial", 2)
    assert "The search of qinghe failed" in view.reply


async def test_feedback_changes_the_last_request(market):
    first = await market.ask(
        "a water bottle, no plastic, rated 4.7 or more, from harborcart or qinghe"
    )
    second = await market.ask("anything cheaper?", conversation=first.conversation_id)
    top = result_of(first, "shopping_summary")["candidates"][0]
    intent = result_of(second, "shopping_planner")
    assert (intent["category"], intent["exclude"], intent["min_rating"]) == (
        ["water bottle"],
        ["plastic"],
        4.7,
    )
    assert Decimal(intent["budget"]) == Decimal(top["landed"]) - Decimal("0.01")
    assert top["title"] not in titles(second)


async def test_a_doubt_and_a_near_miss_are_settled_by_choices(market):
    asked = await market.ask("A purple backpack under $60. Nylon makes me itch.")
    assert asked.choices[1].label == "Leave out “nylon”"
    none = await market.ask("2", conversation=asked.conversation_id)
    assert (none.status, titles(none)) == ("needs_input", [])
    assert "found nothing" not in none.reply
    assert none.choices[0].label == "Never mind “purple”"
    listed = await market.ask("1", conversation=asked.conversation_id)
    assert "at most $60 landed; leaving out nylon" in listed.reply
    assert titles(listed)
    assert not any("Hiking" in title for title in titles(listed))


@pytest.mark.parametrize(
    ("message", "opening"),
    [
        ("in black", "backpack (black); delivered to China; at most $60"),
        ("ship to France", "backpack (purple); delivered to France; at most $60"),
        ("a water bottle", "water bottle; delivered to China."),
        ("我要水杯", "为您查找"),
    ],
)
async def test_a_shopper_may_say_it_another_way_in_place_of_choosing(market, message, opening):
    asked = await market.ask("A purple backpack under $60")
    assert asked.choices
    assert opening in (await market.ask(message, conversation=asked.conversation_id)).reply


async def test_a_number_that_is_no_choice_leaves_the_question_open(market):
    asked = await market.ask("A purple backpack under $60")
    again = await market.ask("7", conversation=asked.conversation_id)
    assert [one.label for one in again.choices] == [one.label for one in asked.choices]


@pytest.mark.parametrize("message", ["a backpack over $20", "a backpack under 500 pesos"])
async def test_what_is_being_asked_about_is_not_stated_as_understood(market, message):
    asked = await market.ask(message)
    assert asked.choices
    assert "Looking for" not in asked.reply


async def test_tastes_are_remembered_used_and_changed(market):
    def ask(message):
        return market.ask(message, customer="tasteful")

    def order(customer):
        return search(market, "travel set", "qinghe", customer)

    told = await ask("A mug from qinghe. I always prefer bamboo, and I hate plastic.")
    assert "I will remember that you like “bamboo” and you avoid “plastic”." in told.reply
    assert [(await order(who)).candidates[0].id for who in ("tasteful", "other")] == [
        "demo-3",
        "demo-1",
    ]
    later = await ask("旅行套装，只看 qinghe")
    assert "旅行套装 分装瓶 六件套" not in titles(later)
    assert "不要塑料" in later.reply
    await ask("我现在比较喜欢塑料")
    assert "avoid" not in (await ask("What are my preferences?")).reply


async def test_a_question_about_a_category_takes_the_short_path(market):
    view = await market.ask("How much do backpacks usually cost?")
    card = result_of(view, "category_insight")
    assert ran(view) == ["category_insight", "chat_fallback"]
    assert (card["sample_size"], card["quartiles"]) == (
        6,
        ["14.64", "20.78", "31.85", "40.63", "45.36"],  # the median of 29.70 and 34.00
    )
    assert (card["best_sellers"][0]["sold"], card["look_for"][0]["name"]) == (8600, "waterproof")
    assert "from a sample of 6" in view.reply


@pytest.mark.parametrize(
    ("message", "words"),
    [("hello", "landed price"), ("谢谢", "不客气"), ("under 50 euros", "what you want to buy")],
)
async def test_what_is_no_purchase_is_closed(market, message, words):
    view = await market.ask(message)
    assert (view.status, ran(view)[-1]) == ("answered", "chat_fallback")
    assert words in view.reply


async def test_a_written_plan_chains_by_depends_on_and_shows_its_last_stage(market):
    view = await market.ask(
        [
            {
                "id": "s",
                "tool": "item_search",
                "for_each": ["lindenmarkt", "nowhere"],
                "args": {"platform": "$item", "query": "bottle"},
            },
            {"id": "c", "tool": "price_compare", "depends_on": ["s"]},
            {
                "id": "l",
                "tool": "shipping_calc",
                "args": {"destination": "hk"},
                "depends_on": ["c"],
            },
        ]
    )
    assert "| Flasche aus Edelstahl 500 ml | lindenmarkt | €12.90 | $13.93 | $16.63 |" in view.reply
    assert "I have no listings from nowhere" in view.reply


async def test_vectors_find_what_words_miss_and_obey_the_filters(open_market, tmp_path):
    async with ScriptedEmbeddings() as server:
        server.scatter = 0.01
        shop = await open_market(
            embedding_model="scripted", embedding_base_url=server.url, embedding_timeout=30
        )
        rows = "id,title,price\n1,Carport sign,$4\n2,Carousel,$40\n3,Doorstop,$4\n"
        await load(shop, "listings", tmp_path / "l.csv", rows, platform="odds", currency="USD")
        waiting = "SELECT count(*) = (SELECT count(*) FROM market.listings) FROM market.embeddings"
        await eventually(lambda: shop.db.fetchval(waiting))
        found = await search(shop, "parking", "odds", price_usd_max=10)
        assert [one.title for one in found.candidates] == ["Carport sign"]
        server.refuses = "doorstop"
        assert [one.id for one in (await search(shop, "doorstop", "odds")).candidates] == ["3"]
