from datetime import date
from decimal import Decimal as D

import pytest

from deskhand.core.errors import InvalidInput
from deskhand.packs.market.pricing.rates import current_rates
from deskhand.packs.market.tools.insight import Topic, category_insight
from tests.packs.market.conftest import load, search

UNSEEN = '''ASIN;Product Title;Manufacturer;Sale Price;Stars;Units Sold;Categories;Availability;Specifications
B1;Oak serving tray;Generic;"""19,90 €""";4,5 out of 5 stars;1.2k sold;Home > Kitchen > Trays;In stock;"{""Material"": ""Oak""}"
B2;Marble tray;Lapis;€10,00 - €25,50;9/10;已售2万+;Home > Trays;;Material: marble
B3;Glass tray;;ask us;great;1\u00a0500;;;
B4;Steel tray;;5,00 €;;;;Out of stock;
B5;;;5,00 €;;;;;
'''
MUGS = "id,title,brand,price,currency,rating\n" + "".join(
    f"{n},{name} ceramic mug,{brand},{price},{currency},{rating}\n"
    for n, (name, brand, price, currency, rating) in enumerate(
        [
            ("Alder", "Red Stone", 3, "USD", 4.9),
            ("Brook", "Red Stone", 4, "USD", 4.9),
            ("Cedar red", "Kiln", 10, "EUR", 4.5),
            ("Dune", "Kiln", 10.81, "USD", 4.6),
            ("Ember", "Kiln", 5, "USD", 4.4),
            ("Fjord", "Kiln", 5, "USD", 0),
            ("Gorse", "Kiln", 5, "ISK", 5),
        ]
    )
)


async def test_columns_are_found_by_their_usual_names(depot, tmp_path):
    report = await load(
        depot, "listings", tmp_path / "l.csv", UNSEEN, platform="New Place", currency="EUR"
    )
    assert report.imported == 4
    assert [(p.row, p.column) for p in report.problems] == [
        (4, "Sale Price"),
        (4, "Stars"),
        (6, "Product Title"),
    ]
    found = {c.id: c for c in (await search(depot, "托盘", "new place")).candidates}
    assert {id: (c.price, c.currency, c.rating, c.sold, c.brand) for id, c in found.items()} == {
        "B1": (D("19.90"), "EUR", 4.5, 1200, None),
        "B2": (D("25.50"), "EUR", 4.5, 20_000, "Lapis"),
        "B3": (None, None, None, 1500, None),
    }


async def test_a_second_import_updates_the_first_and_variants_are_folded(depot, tmp_path):
    rows = "id,title,color,price\n1,Trail cap red,red,$9\n1,Trail cap blue XL,blue,$8\n"
    for text in (rows, rows.replace("$8", "$7")):
        assert (
            await load(depot, "listings", tmp_path / "l.csv", text, platform="caps", currency="USD")
        ).imported == 2
    found = await search(depot, "gorra", "caps", limit=1)
    assert ([one.price for one in found.candidates], found.truncated) == ([7], False)


async def test_a_dear_look_alike_does_not_hide_a_far_cheaper_listing(depot, tmp_path):
    rows = (
        "id,title,price,rating\n1,Wallet black,90,4.9\n2,Wallet red,80,4.8\n3,Wallet brown,25,4.6\n"
    )
    await load(depot, "listings", tmp_path / "l.csv", rows, platform="alike", currency="USD")
    assert [one.price for one in (await search(depot, "wallet", "alike")).candidates] == [90, 25]


async def test_a_new_title_loses_its_vector_and_a_new_price_does_not(depot, tmp_path):
    options = {"platform": "renamed", "currency": "USD"}
    await load(
        depot, "listings", tmp_path / "l.csv", "id,title,price\n1,Jug,1\n2,Urn,1\n", **options
    )
    await depot.db.execute(
        "INSERT INTO market.embeddings SELECT id, 'a', '{1}' FROM market.listings WHERE platform = 'renamed'"
    )
    await load(
        depot, "listings", tmp_path / "l.csv", "id,title,price\n1,Jug,2\n2,Vat,1\n", **options
    )
    kept = "SELECT array_agg(title) FROM market.embeddings e JOIN market.listings l ON l.id = e.listing_id"
    assert await depot.db.fetchval(kept) == ["Jug"]


async def test_a_variants_colour_counts_and_goods_for_adults_are_not_volunteered(depot, tmp_path):
    rows = 'title,price,selected variant\nAlder ring,$1,"Negro,M"\nBrook ring,$1,Azul\nErotic ring,$1,\n'
    await load(depot, "listings", tmp_path / "l.csv", rows, platform="rings", currency="USD")
    found = await search(depot, "ring", "rings", exclude=["黑色"])
    assert [one.title for one in found.candidates] == ["Brook ring"]


async def test_listings_need_a_platform(depot, tmp_path):
    with pytest.raises(InvalidInput, match="Give --platform"):
        await load(depot, "listings", tmp_path / "l.csv", MUGS)


async def test_filters_apply_inside_the_query_and_truncated_means_that_more_exist(depot, tmp_path):
    await load(depot, "rates", tmp_path / "r.csv", "currency,usd\nEUR,1.08\n")
    report = await load(depot, "listings", tmp_path / "l.csv", MUGS, platform="mugs")
    assert report.notes == ["There is no rate for ISK. Add it with `deskhand import rates`."]
    filters = {"price_usd_max": "10.80", "min_rating": 4.5, "brand_exclude": ["red stone"]}
    found = await search(depot, "mug", "mugs", limit=1, **filters)
    assert ([one.id for one in found.candidates], found.truncated) == (["2"], False)
    assert [(await search(depot, "mug", "mugs", limit=n)).truncated for n in (6, 7)] == [
        True,
        False,
    ]


ECB = """<g:Envelope xmlns:g="urn:g" xmlns="urn:e"><Cube><Cube time="2026-03-02">
<Cube currency="USD" rate="1.1"/><Cube currency="GBP" rate="0.88"/></Cube></Cube></g:Envelope>"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("own.csv", "currency,usd,date\nEUR,1.1,2026-03-02\nGBP,1.25,2026-03-02\n"),
        ("per.csv", "Code;Per USD;As of\nGBP;0,8;02.03.2026\n"),
        ("bare.csv", "currency,rate,date\nGBP,0.8,2026-03-02\nJPY,150,2026-03-02\n"),
        ("inverse.csv", "currency,rate,date\nGBP,1.25,2026-03-02\nJPY,0.0066,2026-03-02\n"),
        ("pairs.csv", "date,base,quote,rate\n2026-03-02,EUR,GBP,0.88\n2026-03-02,EUR,USD,1.1\n"),
        ("daily.csv", "Date, USD, JPY, GBP, \n02 March 2026, 1.1, 165, 0.88, \n"),
        ("history.csv", "Date,USD,CYP,GBP,\n2026-03-02,1.1,N/A,0.88,\n2026-02-27,1.2,N/A,0.9,\n"),
        ("daily.xml", ECB),
        ("api.json", '{"base": "EUR", "date": "2026-03-02", "rates": {"GBP": 0.88, "USD": 1.1}}'),
        (
            "unix.json",
            '{"base_code": "USD", "time_last_update_unix": 1772409600, "conversion_rates": {"USD": 1, "GBP": 0.8}}',
        ),
    ],
)
async def test_rates_are_read_in_the_common_layouts(depot, tmp_path, name, text):
    report = await load(depot, "rates", tmp_path / name, text)
    rates = await current_rates(depot.db)
    assert report.problems == []
    assert (rates["GBP"].usd, rates["GBP"].as_of, rates["GBP"].source) == (
        D("1.25"),
        date(2026, 3, 2),
        name,
    )
    assert rates["USD"].usd == 1


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("r.csv", "currency,rate\nXTS,3\n", "does not say whether"),
        ("r.csv", "currency,base,rate\nGBP,EUR,0.88\n", "ties no currency to the US dollar"),
        ("r.csv", "currency,usd\nGBP,-1\n", "holds no rate"),
        ("r.csv", "currency,note\nGBP,x\n", "no column of rates"),
        ("r.json", "[]", "needs an object"),
        ("r.json", '{"base": "EUT", "rates": {"USD": 1.1}}', "'EUT' is not a currency"),
        ("r.xml", "<a>", "not valid XML"),
    ],
)
async def test_rates_that_cannot_be_read_change_nothing(depot, tmp_path, name, text, complaint):
    before = await current_rates(depot.db)
    with pytest.raises(InvalidInput, match=complaint):
        await load(depot, "rates", tmp_path / name, text)
    assert await current_rates(depot.db) == before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("r.csv", "currency,usd\nEUT,1.1\nGBP,1.25\n"),
        ("r.csv", "base,currency,rate\nEUT,USD,1.1\nGBP,USD,1.25\n"),
        ("r.csv", "Date,USD,GBP,JPY,EUT\n2026-03-02,1,0.8,,0.9\n"),
        ("r.json", '{"base": "USD", "rates": {"eut": 0.9, "GBP": 0.8}}'),
    ],
)
async def test_a_made_up_currency_is_named_and_gets_no_rate(depot, tmp_path, name, text):
    report = await load(depot, "rates", tmp_path / name, text)
    [problem] = report.problems
    assert "EUT" in str(problem).upper()
    assert report.imported == 1
    assert "EUT" not in await current_rates(depot.db)


@pytest.mark.parametrize(
    "question", ["tents", "What is the usual price for tents?", "price bands of tents"]
)
async def test_a_category_is_described_by_its_own_goods_that_are_on_sale(depot, tmp_path, question):
    rows = """id,title,category,price,sold,stock
1,Canvas tent,Tents,10,5,1
2,Withdrawn tent,Tents,90,900,0
3,Tent lamp,Lamps,2,50,1
"""
    await load(depot, "listings", tmp_path / "l.csv", rows, platform="camp", currency="USD")
    ctx = depot.client.registry["market"].context(depot.db)
    card = await category_insight.run(ctx, Topic(category=question))
    assert [one.title for one in card.best_sellers] == ["Canvas tent"]
