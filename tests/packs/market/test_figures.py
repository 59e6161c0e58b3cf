"""Conversion, shipping, duty and picking, to the cent."""

from datetime import date
from decimal import Decimal as D

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.errors import InvalidInput
from deskhand.core.language.advice import checked
from deskhand.packs.market.listings.candidates import Candidate
from deskhand.packs.market.listings.tagging import tags_of
from deskhand.packs.market.pricing.rates import Rate
from deskhand.packs.market.pricing.tariffs import CENT, tariffs_for
from deskhand.packs.market.reading.intent import Intent, read_intent
from deskhand.packs.market.shortlist import distinct, pick
from deskhand.packs.market.tools.compare import in_dollars
from deskhand.packs.market.tools.picker import with_total
from deskhand.packs.market.tools.shipping import delivered
from deskhand.settings import Settings

RATES = {
    code: Rate(currency=code, usd=usd, as_of=date(2026, 1, 2), source="test")
    for code, usd in {"USD": "1", "EUR": "1.08", "IDR": "0.000061"}.items()
}
TABLE = """
[weights]
shoes = 1.5
[destinations.NZ]
base = 3
per_kg = 4.5
duty_free_up_to = 100
duty = { other = 5, shoes = 10, slipper = 0 }
tax_free_up_to = 20
tax = 15
"""
NAMES = ["Alder", "Brook pot", "Cedar jug", "Dune flask", "Ember urn", "Fjord beaker", "Gorse cask"]


def item(key, **fields):
    return Candidate(**{"key": key, "id": str(key), "platform": "p", "title": NAMES[key], **fields})


def picked(candidates, **intent):
    intent = Intent(**{"destination": "US", "currency": "USD", **intent})
    return pick([one.filled(total=one.total or one.landed_usd) for one in candidates], intent)


def keys(picks):
    return [one.key for one in distinct(picks.allowed)]


@pytest.fixture
def tariffs(tmp_path):
    (tmp_path / "t.toml").write_text(TABLE)
    return tariffs_for(Settings(market_tariffs=tmp_path / "t.toml"))


def test_prices_are_converted_and_sorted_and_an_unknown_currency_sinks():
    prices = [(1, "XTS"), (100, "USD"), (None, None), (50, "EUR"), (185000, "IDR")]
    compared = in_dollars([item(n, price=p, currency=c) for n, (p, c) in enumerate(prices)], RATES)
    assert [(one.price_usd, one.flags) for one in compared] == [
        (D("11.29"), []),  # 11.285, rounded up
        (D("54.00"), []),
        (D("100.00"), []),
        (None, ["unknown_currency"]),
        (None, ["no_price"]),
    ]


@pytest.mark.parametrize(
    ("price", "kind", "shipping", "duty", "landed"),
    [
        ("20.00", "boot", "9.75", "0", "29.75"),
        ("20.01", "boot", "9.75", "4.46", "34.22"),
        ("100.00", "boot", "9.75", "16.46", "126.21"),
        ("100.01", "boot", "9.75", "27.96", "137.72"),
        ("100.01", "slipper", "9.75", "16.46", "126.22"),
        ("200.00", "never heard of", "4.35", "42.15", "246.50"),
    ],
)
def test_shipping_and_duty_go_by_destination_category_and_threshold(
    tariffs, price, kind, shipping, duty, landed
):
    [one] = delivered([item(0, price_usd=price, kinds=[kind])], tariffs, "NZ")
    assert (one.shipping_usd, one.duty_usd, one.landed_usd) == (D(shipping), D(duty), D(landed))


def test_only_the_demo_has_tables_that_nobody_gave(tariffs):
    samples, countries = tariffs_for(Settings(), with_samples=True), ("JP", "DE", "KE")
    assert [samples.table_for(code) for code in countries] == ["JP", "EU", "other"]
    assert [tariffs.table_for(code) for code in ("NZ", *countries)] == ["NZ", None, None, None]
    assert delivered([item(0, price_usd=5)], tariffs, "DE")[0].landed_usd is None


@given(st.decimals(10, 2000, places=2), st.sampled_from(["CN", "DE", "JP", "KE"]))
def test_the_ceiling_for_a_search_is_the_last_price_that_lands_within_the_budget(budget, country):
    tariffs = tariffs_for(Settings.model_construct(), with_samples=True)
    most = tariffs.dearest_within(budget, ["dress"], country)
    within, beyond = delivered(
        [item(0, price_usd=p, kinds=["dress"]) for p in (most, most + CENT)], tariffs, country
    )
    assert within.landed_usd <= budget < beyond.landed_usd


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[weights", "not valid TOML"),
        (TABLE.replace("other = 5, ", ""), "a rate for `other`"),
        (TABLE.replace("shoes = 10", "shooes = 10"), "'shooes' is no product"),
        (TABLE.replace("tax = 15", "tax = -1"), "destinations.NZ.tax"),
        (TABLE.replace("tax = 15", "vat = 15"), "unknown key 'vat'; use one of base, "),
        (TABLE.replace(".NZ", ".UK"), "'UK' is no country's code"),
        (TABLE.replace(".NZ]", '.EU]\ncountries = ["DE", "fr"]'), "EU: 'fr' is no country's"),
    ],
)
def test_a_mistake_in_the_tariffs_is_named(tmp_path, text, complaint):
    (tmp_path / "t.toml").write_text(text)
    with pytest.raises(InvalidInput, match=complaint):
        tariffs_for(Settings(market_tariffs=tmp_path / "t.toml"))


def test_the_budget_applies_to_the_sum_of_the_parts_in_the_shoppers_currency():
    charged = {"price": 45, "currency": "EUR", "shipping_usd": "3.24"}
    found = [item(0, duty_usd="2.16", **charged), item(1, duty_usd="2.17", **charged), item(2)]
    picks = picked([with_total(one, RATES, "EUR") for one in found], budget=50, currency="EUR")
    assert [one.parts for one in picks.allowed] == [{"item": 45, "shipping": 3, "duty": 2}]
    assert picks.rejected == {"budget": 1, "unpriced": 1}


def test_a_price_in_the_shoppers_currency_is_not_rounded_through_dollars():
    one = with_total(item(0, price=23_001, currency="IDR"), RATES, "IDR")
    assert (one.total, one.landed) == (23_001, None)


def test_an_exclusion_covers_kinds_and_small_print_and_says_when_it_cannot_be_verified():
    candidates = [
        item(0),
        item(1, traits=["polyester"]),
        item(2, traits=["wood"], hints=["resin"]),
        item(3, traits=["wood"]),
    ]
    picks = picked(candidates, exclude=["plastic"])
    assert [(one.key, one.unverified) for one in picks.allowed] == [(3, []), (0, ["plastic"])]


def test_no_rating_is_neutral_and_flagged():
    picks = picked([item(0, rating=3.2), item(1), item(2, rating=4.9)])
    assert [(one.key, one.flags) for one in picks.allowed] == [(2, []), (1, ["no_rating"]), (0, [])]


def test_no_price_is_neutral():
    assert keys(
        picked([item(0, landed_usd=90), item(1), item(2, landed_usd=5)], prefer=["cheap"])
    ) == [2, 1, 0]


def test_soft_preferences_change_the_order_and_drop_nothing():
    candidates = [
        item(0, sold=90_000, landed_usd=8),
        item(1, sold=12, landed_usd=30, traits=["steel"]),
    ]
    orders = [
        keys(picked(candidates, prefer=[word]))
        for word in ("cheap", "popular", "niche", "durable", "premium")
    ]
    assert orders == [[0, 1], [0, 1], [1, 0], [1, 0], [1, 0]]


def test_variants_do_not_fill_the_list():
    colours = [
        item(n, title=f"Ridge trail daypack with rain cover, {c}")
        for n, c in enumerate(("red", "blue", "green"))
    ]
    assert keys(picked([*colours, item(3, id="0"), item(4)])) == [0, 4]
    priced = [one.filled(price_usd=usd) for one, usd in zip(colours, (90, 80, 25), strict=True)]
    assert keys(picked(priced)) == [0, 2]


@pytest.mark.parametrize(
    "words",
    [
        "Number 2 costs 750.",
        "Number 2 is the cheapest.",
        "It is only 750.",
        "2 is THB 750.",
        "第2款最便宜。",
        "第2款750泰铢，价低。",
    ],
)
def test_a_model_step_says_nothing_of_a_price_even_with_a_figure_that_it_was_shown(words):
    assert (
        checked(f"Number 2 holds 750 ml. {words}", "2. Flask 750 ml", prices=False)
        == "Number 2 holds 750 ml."
    )


def test_a_word_that_only_begins_like_one_of_price_is_kept():
    words = "This costume is not prickly in a taxi."
    assert checked(words, "", prices=False) == words


@pytest.mark.parametrize(
    ("message", "title", "category", "is_listed"),
    [
        ("a water bottle", "Steel Water Bottle", "Water Bottles", True),
        ("a water bottle", "Steel Oil Bottle", "Bottles", False),
        ("a water bottle", "Botella de agua bolsa con correa", "Botellas", False),
        ("cushion covers", "Linen Bed Sheet with Pillowcase", "Bedding", False),
        ("a lipstick", "Cherry Lip Balm", "Lip Balm", False),
        ("a parka", "Linen Blazer", "Jackets", False),
        ("a jacket", "Linen Blazer", "Jackets", True),
        ("a jacket", "Dog Jacket", "Pet Clothing", False),
        ("a blue jacket", "Red Jacket", "Jackets", False),
        ("a jacket, no wool", "Red Jacket", "Jackets", False),
        ("a kayak", "Kayak Paddle", "Boating", False),
    ],
)
def test_rules_list_only_what_they_can_vouch_for(message, title, category, is_listed):
    one = item(0, title=title, **vars(tags_of(title, [category])))
    assert bool(pick([one], read_intent(message, "en", "US", [])).certain) == is_listed


@pytest.mark.parametrize(
    ("title", "material", "is_leather"),
    [
        ("Leather wallet", "", True),
        ("PU leather wallet", "", False),
        ("Leather wallet", "faux leather", False),
        ("Cowhide wallet", "PU", True),
    ],
)
def test_an_imitation_does_for_nobody_who_wants_or_refuses_the_real_thing(
    title, material, is_leather
):
    found = [item(0, traits=tags_of(title, attributes={"Material": material}).traits)]
    assert bool(picked(found, require=["leather"]).allowed) == is_leather
    assert picked(found, exclude=["leather"]).allowed == []


def test_an_unknown_product_is_named_once_as_unconfirmed():
    intent = read_intent("a zither", "en", "US", [])
    (one,) = pick([Candidate(key=1, platform="p", id="1", title="Harp")], intent).allowed
    assert one.missing == ["zither"]
