import pytest

from deskhand.packs.store.support.troubleshooting import REPAIR, SOLVED, guides
from tests.support.shop import states


def calls(view):
    return [(step.tool, *step.args.values()) for step in view.steps]


@pytest.mark.parametrize(
    ("messages", "call"),
    [
        (["订单88231到了吗", "那物流呢"], ("query_logistics", "SF1234567890")),
        (["Where is 88233?", "is it still under warranty?"], ("check_warranty", "88233")),
        (["Is 88233 under warranty?", "and 88236?"], ("check_warranty", "88236")),
        (["Where are the earphones I bought last week?"], ("query_order", "88237")),
        (["Where is my order?", "88232"], ("query_order", "88232")),
        (["Where is my order?", "the SoundBox"], ("query_order", "88232")),
        (["我的扫地机还在保修期吗", "第二个"], ("check_warranty", "88236")),
        (
            ["Compare BandPro and AirX", "tell me about the cheaper one"],
            ("check_stock", "AirX earbuds"),
        ),
        (
            ["Compare BandPro and AirX", "build a bundle on the cheaper one"],
            ("recommend_bundle", "AirX earbuds"),
        ),
        (
            ["Compare SoundBox and TrekTune", "the mini"],
            ("compare_products", "SoundBox Mini speaker", "TrekTune"),
        ),
    ],
)
async def test_what_a_message_leaves_out_is_found_in_the_conversation_or_the_orders(
    shop, talk, messages, call
):
    view = await talk(shop, *messages)
    assert view.status == "answered"
    assert any(set(call) <= {str(part) for part in made} for made in calls(view)), calls(view)


async def test_an_ambiguous_order_is_asked_about_with_the_choices(shop):
    view = await shop.ask("Is my robot vacuum under warranty?")
    assert (view.status, view.steps) == ("needs_input", [])
    assert "1. 88231: S10 Pro" in view.reply
    assert "2. 88236: S5 Classic" in view.reply
    assert "77001" not in (await shop.ask("Where is my order?")).reply


async def test_the_page_that_the_customer_is_on_counts(shop):
    assert calls(await shop.ask("Has it arrived?", context={"order": "88232"})) == [
        ("query_order", "88232")
    ]
    assert "cannot find" in (await shop.ask("Has it arrived?", context={"order": "77001"})).reply
    view = await shop.ask("How does it compare with BandPro?", context={"product": "AIRX-BLUE"})
    assert "AirX earbuds" in view.steps[0].args.values()


async def test_on_the_page_of_a_variant_its_own_stock_is_told(shop):
    sku, colour = await shop.db.fetchrow(
        "SELECT sku, options->>'colour' FROM store.products WHERE stock = 0"
        " AND product_id IN (SELECT product_id FROM store.products WHERE stock > 0)"
    )
    view = await shop.ask("Is it in stock?", context={"product": sku})
    headline, _, table = view.reply.partition("\n")
    assert colour in headline
    assert "out of stock" in headline
    assert "yes" in table


async def test_a_write_is_completed_over_several_turns_and_state_is_read_fresh(open_shop, talk):
    shop = await open_shop()
    await talk(shop, "Has 88232 arrived?")
    await shop.db.execute("UPDATE store.orders SET paid = 250 WHERE order_id = '88232'")
    assert "¥250" in (await talk(shop, "refund that one")).reply
    assert states(await talk(shop, "no")) == ["declined"]
    assert "Which item" in (await talk(shop, "I want to exchange order 88237")).reply
    assert "in place of the WatchFit" in (await talk(shop, "the WatchFit", "1")).reply
    assert states(await talk(shop, "green", "yes")) == ["done"]
    assert "new address" in (await talk(shop, "Change the address of 88235")).reply
    assert "5 Oak Street, Leeds" in (await talk(shop, "5 Oak Street, Leeds")).reply


async def test_a_question_is_dropped_when_the_customer_moves_on(shop, talk):
    view = await talk(shop, "Is my order under warranty?", "where is 88235?")
    assert calls(view) == [("query_order", "88235")]


async def test_a_recommendation_adjusts_to_feedback(shop, talk):
    async def prices(message):
        return [
            float(product["price"])
            for product in (await talk(shop, message)).steps[0].result["products"]
        ]

    first = await prices("推荐个手机，三千左右")
    assert all(2400 <= price <= 3300 for price in first)
    assert max(await prices("太贵了")) < first[0]
    assert max(await prices("1000以内呢")) <= 1000


@pytest.mark.parametrize(
    ("answers", "status", "words"),
    [
        (["no", "yes, it works now"], "answered", "that has fixed it"),
        (["yes", "no", "no, it still won't pair"], "needs_input", "may be faulty"),
        (["yes", "no", "no", "warranty", "88233"], "answered", "is under warranty"),
        (["yes", "no", "no", "4"], "handed_off", "member of staff"),
    ],
)
async def test_a_diagnosis_asks_one_question_a_turn_and_ends_somewhere(
    shop, talk, answers, status, words
):
    opening = await talk(shop, "My WatchFit won't pair with my phone")
    assert (opening.status, opening.reply.count("?")) == ("needs_input", 1)
    view = await talk(shop, *answers)
    assert (view.status, words in view.reply) == (status, True)


async def test_a_diagnosis_can_end_in_a_refund_for_a_fault(open_shop, talk):
    shop = await open_shop()
    view = await talk(shop, "音箱有回声", "没有", "还是有", "没用", "退货")
    assert (states(view), view.actions[0].verdict["rule"]) == (["needs_confirmation"], "faulty")


def test_every_branch_of_every_guide_leads_on_and_ends():
    def ends(guide, name, depth=0):
        assert depth <= len(guide.nodes)
        node = guide.nodes.get(name)
        return (
            {name}
            if node is None
            else ends(guide, node.yes, depth + 1) | ends(guide, node.no, depth + 1)
        )

    assert [ends(guide, "start") for guide in guides().values()] == [{SOLVED, REPAIR}] * 3


async def test_a_stated_preference_is_kept_for_that_customer_listed_and_deleted(open_shop):
    shop = await open_shop()
    assert "I will remember" in (await shop.ask("I usually go running")).reply
    used = await shop.ask("Compare AirX and BandPro")
    assert "my pick is **AirX" in used.reply
    assert "what you told me before: sport" in used.reply
    assert (
        "my pick is **BandPro" in (await shop.ask("Compare AirX and BandPro for commuting")).reply
    )
    assert "my pick" not in (await shop.ask("Compare AirX and BandPro", customer="c1002")).reply
    assert "sport" in (await shop.ask("What do you remember about me?")).reply
    await shop.ask("Forget my preferences")
    assert "my pick" not in (await shop.ask("Compare AirX and BandPro")).reply


async def test_that_one_is_the_last_order_in_every_look_up(shop, talk):
    await talk(shop, "Has order 88233 arrived?")
    for text, tool in {
        "Is that one under warranty?": "check_warranty",
        "Where is that one?": "query_order",
        "Has this one been refunded?": "query_refunds",
    }.items():
        step = (await talk(shop, text)).steps[0]
        assert (step.tool, step.args) == (tool, {"order_id": "88233"})
    assert not (await talk(shop, "Where is my refund?")).steps[0].args.get("order_id")
