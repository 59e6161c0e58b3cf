"""Requests and listings, read with no model."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.conversation.routing.reader import Reader
from deskhand.core.text import language_of
from deskhand.packs.loading.registry import Registry
from deskhand.packs.market.glossary import concepts, fold, matches_in
from deskhand.packs.market.listings.tagging import tags_of
from deskhand.packs.market.reading.changes import as_chosen
from deskhand.packs.market.reading.intent import read_intent
from deskhand.settings import Settings
from tests.packs.market.conftest import TRAVEL_SET


def read(message):
    return read_intent(message, language_of(message) or "en", "CN", ["harborcart", "shopee"])


@pytest.mark.parametrize(
    ("message", "budget", "floor", "currency"),
    [
        ("a mug, 300 yuan at most", "300", None, "CNY"),
        ("a mug under $12.50", "12.5", None, "USD"),
        ("a mug, no more than twenty five pounds", "25", None, "GBP"),
        ("a mug for 19,90 €", "19.9", None, "EUR"),
        ("a mug between 10 and 30 dollars", "30", "10", "USD"),
        ("a mug, at least 20 euros", None, "20", "EUR"),
        ("a mug, I don't want to spend more than Rp 150.000", "150000", None, "IDR"),
        ("a mug under 1,000 pesos, to Chile", "1000", None, "CLP"),
        ("a mug under ¥3000, ship to Japan", "3000", None, "JPY"),
        ("a mug under 20, to the UK", "20", None, "GBP"),
        ("a bottle under 500 ml, rated over 4.5", None, None, "USD"),
        ("杯子，预算一百五", "150", None, "CNY"),
        ("杯子两三百块", "300", None, "CNY"),
        ("杯子50到100元", "100", "50", "CNY"),
        ("杯子不要超过20美元", "20", None, "USD"),
        ("想要一块手表，不超过1千", "1000", None, "CNY"),
        ("a mug, it shouldn't cost more than 20 dollars", "20", None, "USD"),
        ("a mug, anything over $20 is too much", "20", None, "USD"),
        ("a mug, no less than 20 dollars", None, "20", "USD"),
        ("a mug, 30-ish dollars", "30", None, "USD"),
        ("a mug, a couple of hundred yuan", "200", None, "CNY"),
        ("a mug, I've only got 20 to spend", "20", None, "USD"),
        ("杯子，不想花超过100", "100", None, "CNY"),
        ("杯子，一百以上的不考虑", "100", None, "CNY"),
        ("a mug over 10 and under 30 euros", "30", "10", "EUR"),
        ("杯子，最多花一百二", "120", None, "CNY"),
        ("杯子，几十块的就行", "90", None, "CNY"),
        ("旅行三件套", None, None, "CNY"),
    ],
)
def test_budgets(message, budget, floor, currency):
    intent = read(message)
    assert (intent.budget, intent.floor, intent.currency) == (
        budget and Decimal(budget),
        floor and Decimal(floor),
        currency,
    )


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (
            TRAVEL_SET,
            {
                "category": ["travel set"],
                "exclude": ["plastic", "big brand"],
                "prefer": ["cheap", "durable", "niche"],
            },
        ),
        (
            "便宜又抗造的旅行三件套，预算300，不要塑料的，喜欢小众",
            {
                "category": ["travel set"],
                "exclude": ["plastic"],
                "prefer": ["cheap", "durable", "niche"],
            },
        ),
        ("non-plastic water bottle", {"category": ["water bottle"], "exclude": ["plastic"]}),
        (
            "plastic-free lunch box for my son",
            {"category": ["lunch box"], "must_mention": ["children"], "exclude": ["plastic"]},
        ),
        (
            "no plastic, leather or wool. A scarf",
            {"category": ["scarf"], "exclude": ["plastic", "leather", "wool"]},
        ),
        (
            "a non-slip mat that isn't made of rubber",
            {"exclude": ["rubber"], "prefer": ["non slip"]},
        ),
        ("I have an iPhone and need a case", {"category": ["case"], "must_mention": ["iphone"]}),
        (
            "earrings or a necklace, not Gucci, not too expensive",
            {"category": ["earring", "necklace"], "brand_exclude": ["Gucci"], "prefer": ["cheap"]},
        ),
        ("a belt, must be leather, 4 stars and up", {"require": ["leather"], "min_rating": 4}),
        ("a pillow for a trip to Japan", {"destination": "CN"}),
        (
            "a mug from Harborcart, not from Shopee",
            {"platforms": ["harborcart"], "brand_exclude": ["shopee"]},
        ),
        (
            "墨镜，别要虾皮的，也不想再看到塑料",
            {"brand_exclude": ["shopee"], "exclude": ["plastic"]},
        ),
        ("不要塑料的水杯", {"category": ["cup"], "exclude": ["plastic"]}),
        ("手机壳，硅胶的不要", {"category": ["phone case"], "exclude": ["silicone"]}),
        ("不锈钢无线台灯", {"exclude": [], "prefer": ["stainless steel", "wireless"]}),
        (
            "能装电脑的背包，不要耐克和阿迪达斯",
            {
                "category": ["backpack"],
                "must_mention": ["laptop"],
                "brand_exclude": ["Nike", "Adidas"],
            },
        ),
        (
            "藍牙耳機，寄到台灣，只看蝦皮，評分4.5以上",
            {
                "category": ["headphones"],
                "destination": "TW",
                "platforms": ["shopee"],
                "min_rating": 4.5,
            },
        ),
        ("我对羊毛过敏，推荐围巾", {"exclude": ["wool"], "tastes": [("avoid", "wool")]}),
        ("I always prefer bamboo", {"is_purchase": False, "tastes": [("like", "bamboo")]}),
        ("I no longer like bamboo", {"exclude": [], "tastes": [("drop", "bamboo")]}),
        ("I'd like a bamboo tray, no glass", {"tastes": []}),
    ],
)
def test_constraints(message, expected):
    intent = read(message)
    assert {name: getattr(intent, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("message", "refused", "liked"),
    [
        ("a hat, I'm done with plastic ones", ["plastic"], []),
        ("a hat, I'm not a big fan of pink", ["pink"], []),
        ("a hat, I don't trust Nike", ["Nike"], []),
        ("a hat, and steer clear of pink", ["pink"], []),
        ("a hat, I can't stand polyester", ["polyester"], []),
        ("a hat, any colour but pink", ["pink"], []),
        ("a hat, no dark red ones", ["red"], []),
        ("a hat with no fake fur or leather", ["fur", "leather"], []),
        ("a hat, metal is fine but plastic isn't", ["plastic"], ["metal"]),
        ("帽子，塑料的就别推了", ["plastic"], []),
        ("塑料的帽子不要", ["plastic"], []),
        ("帽子，棕色和黑色都不要", ["black", "brown"], []),
        ("帽子，不要深蓝色", ["blue"], []),
        ("帽子，不要廉价的塑料", ["plastic"], []),
        ("帽子，除黑色外都可以", ["black"], []),
        ("帽子，亚麻的容易皱，不要亚麻", ["linen"], []),
        ("帽子，harborcart 的不看", ["harborcart"], []),
    ],
)
def test_a_refusal_is_never_read_as_a_wish(message, refused, liked):
    intent = read(message)
    assert (intent.category, intent.ruled_out, intent.prefer) == (["hat"], refused, liked)


@pytest.mark.parametrize(
    ("message", "doubt"),
    [
        ("a hat. Linen creases, so not that", ("trait", "linen")),
        ("a hat, wool makes me itch", ("trait", "wool")),
        ("a hat, no red, blue", ("trait", "blue")),
        ("a hat, no sequins", ("unread", "sequins")),
        ("帽子，不要尖顶", ("unread", "尖顶")),
        ("a hat, and I have 30 on me", ("unread", "30")),
        ("something to put under a vase", ("product", "vase")),
        ("骑自行车戴的头盔", ("product", "helmet")),
    ],
)
def test_what_rules_cannot_be_sure_of_is_asked(message, doubt):
    assert doubt in read(message).doubts


@pytest.mark.parametrize(
    ("message", "choice", "expected"),
    [
        ("a mug, over $20 would be a stretch", "most:20", {"budget": 20, "floor": None}),
        ("杯子，一百以上的不考虑", "most:100", {"budget": 100, "floor": None}),
        ("杯子，一百以上的，不要黑色", "least:100", {"budget": None, "floor": 100}),
        ("a mug under 9000 pesos", "currency:COP", {"budget": 9000, "currency": "COP"}),
        (
            "骑自行车戴的头盔",
            "product:helmet",
            {"category": ["helmet"], "must_mention": ["bicycle"]},
        ),
    ],
)
def test_one_choice_settles_a_doubt(agent, message, choice, expected):
    intent = read(message)
    assert {"choice": choice} in [one.args for one in intent.asking(agent.voice("en")).options]
    settled = as_chosen(intent, choice)
    assert {name: getattr(settled, name) for name in expected} == expected
    assert not settled.doubts


def test_every_condition_can_be_dropped_at_once_but_no_limit():
    intent = as_chosen(read("a wonky purple mug under $9, no glass"), "any:mug")
    assert (intent.described, intent.budget, intent.exclude) == ([], 9, ["glass"])


def test_a_title_alone_does_not_vouch_for_what_is_filed_as_something_else():
    assert not tags_of("Soundcard with a lead, Microphone", ["Electronics", "Soundcards"]).sure


@pytest.mark.parametrize(
    ("message", "query"),
    [
        ("a light rain jacket", "jacket"),
        ("a light for my tent", "lamp for tent"),
        ("I need a fan", "fan"),
        ("I can spend $12 on earrings", "earring"),
        ("a phone case for my iPhone", "phone case for iphone"),
        ("男表", "watch"),
        ("I'd like to get her a pendant", "necklace for pendant"),
        ("双肩包，能放电脑", "backpack for laptop"),
        ("住酒店，要毛巾，表面要软", "towel"),
        ("the sofa gets scratched", "sofa for scratched"),
    ],
)
def test_the_product_that_is_meant(message, query):
    assert read(message).phrase.query == query


@pytest.mark.parametrize(
    ("title", "category", "kinds"),
    [
        ("Christmas Vase Filler Pearls", "Vases", ["filler"]),
        ("2 Antenas De Micrófono UHF", "Micrófonos", ["antenna"]),
        ("Guante De Cuero", "Cascos y Accesorios de Moto", ["glove"]),
        ("Quartz Watch with Leather Strap", "Watches", ["watch"]),
        ("Throw Pillow Covers Cases", "Cushion Covers", ["cushion cover"]),
        ("Hoegaarden 4 x 330ml", "Beer & Cider", ["beer"]),
    ],
)
def test_an_accessory_is_not_the_product_that_it_is_filed_under(title, category, kinds):
    assert tags_of(title, [category]).kinds == kinds


WORDS = [
    "no",
    "not",
    "under",
    "$",
    "0",
    "1e9",
    "九九",
    "百",
    "5,",
    "-",
    "to",
    "mug",
    "plastic",
    "不要",
    "的",
    "，",
    "元",
    "or",
    "shopee",
    "İ",
    "\n",
    ".",
    "'",
    "rated",
]


@given(
    st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12), st.sampled_from(["", " "])
)
def test_any_message_can_be_read(words, joint):
    intent = read(joint.join(words))
    assert intent.budget is None or intent.budget > 0


@pytest.mark.parametrize(
    ("title", "categories", "sure", "traits"),
    [
        ("Canvas Backpack for Laptop", [], ["backpack"], {"canvas", "laptop"}),
        ("Funda de silicona para celular", [], ["case"], {"silicone", "phone"}),
        ("กระเป๋าเป้กันน้ำ", [], ["backpack"], {"waterproof"}),
        ("不鏽鋼保溫杯", [], ["thermos"], {"stainless steel"}),
        ("Plastic-free Bamboo Toothbrushes", [], ["toothbrush"], {"bamboo"}),
        ("Satin Chair Bows", ["Weddings", "Trimmings"], [], {"satin", "wedding", "chair"}),
        (
            "Velvet Box for Earrings",
            ["Jewelry", "Storage Boxes"],
            ["storage box"],
            {"velvet", "earring", "box"},
        ),
    ],
)
def test_a_listing_is_what_its_head_noun_says(title, categories, sure, traits):
    tags = tags_of(title, categories)
    assert (tags.sure, set(tags.traits)) == (sure, traits)


def test_a_plural_is_read_even_where_it_also_begins_another_name():
    assert [match.concept.name for match in matches_in("botellas de agua")] == ["water bottle"]


def test_every_name_in_the_glossary_reads_back_as_itself():
    for name, concept in concepts().items():
        assert concept.lineage[0] == name
        for word in (name, concept.chinese):
            assert [match.concept.name for match in matches_in(fold(word))] == [name]


@pytest.mark.parametrize(
    ("message", "skill"),
    [
        (TRAVEL_SET, "cross-border-shopping"),
        ("Hello! What's a good backpack under $60?", "cross-border-shopping"),
        ("theremin", "cross-border-shopping"),
        ("How much do backpacks usually cost?", "category-question"),
        ("保温杯怎么选", "category-question"),
        ("What is the duty-free allowance in Japan?", "outside-fact"),
        ("充电宝能带上飞机吗", "outside-fact"),
        ("Which lamps has harborcart got?", "cross-border-shopping"),
        ("What lamps does harborcart sell?", "cross-border-shopping"),
        ("ok, thanks a lot!", "market-chat"),
        ("转人工", "market-handoff"),
    ],
)
async def test_a_message_goes_whole_to_one_skill(agent, message, skill):
    reading = await Reader(agent).read(message)
    assert (reading.route.skills, reading.unhandled, reading.is_routine) == ([skill], [], True)


@pytest.fixture(scope="module")
def agent():
    return Registry(Settings())["market"]
