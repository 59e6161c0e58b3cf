"""Which row of the catalogue each of a platform's variants becomes."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from deskhand.packs.store.backends.platforms.records import ShopProduct, ShopVariant
from deskhand.packs.store.sync.storage import store_products
from tests.packs.store.importers.conftest import own_shop, shared_shop  # noqa: F401


@pytest.fixture
async def mine(shared_shop):  # noqa: F811
    await shared_shop.empty()
    await shared_shop.db.execute("TRUNCATE store.shop_products, store.shop_returns")
    return shared_shop


def variant(key, sku, price="10", stock=5, **options):
    return ShopVariant(id=key, sku=sku, options=options, price=Decimal(price), stock=stock)


def product(name, *variants, **more):
    usual = {"id": name, "handle": name.lower(), "is_published": True, "currency": "USD"}
    return ShopProduct(name=name, variants=list(variants), **usual | more)


async def store(shop, *products, deleted=(), hours_ago=0):
    read = {one.id: one for one in products} | dict.fromkeys(deleted)
    await store_products(shop.db, "Shopify", read, datetime.now(UTC) - timedelta(hours=hours_ago))


async def skus(shop):
    return dict(await shop.rows("SELECT shop_variant_id, sku FROM store.products WHERE published"))


async def test_variants_keep_the_shops_order(mine):
    for sizes in (["S", "M", "L"], ["M", "XS", "L", "S"]):
        await store(mine, product("Tee", *(variant(size, size, Size=size) for size in sizes)))
        stored = await mine.rows("SELECT sku FROM store.products ORDER BY position")
        assert [sku for (sku,) in stored] == sizes


async def test_blank_and_repeated_skus_get_ones_that_last(mine):
    mugs = [
        variant("1", "X", Colour="Red"),
        variant("2", "X", Colour="Blue"),
        variant("3", ""),
        variant("4", " "),
    ]
    await store(mine, product("Mug", *mugs))
    await store(mine, product("Jug", variant("5", "X")))
    first = await skus(mine)
    assert [first[key] for key in "1235"] == ["X", "mug-blue", "mug", "jug"]
    assert first["4"].startswith("mug-")
    await store(
        mine, product("Jug", variant("5", "X")), product("Beaker", *reversed(mugs), id="Mug")
    )
    assert await skus(mine) == first


async def test_a_sku_follows_the_shops_even_when_two_change_places(mine):
    await store(mine, product("Mug", variant("1", "A"), variant("2", "B"), variant("3", "")))
    await store(mine, product("Mug", variant("1", "B"), variant("2", "A"), variant("3", "C")))
    assert await skus(mine) == {"1": "B", "2": "A", "3": "C"}
    assert await mine.rows("SELECT count(*) FROM store.products") == [(3,)]


async def test_a_sku_that_a_return_names_changes_only_once_that_has_ended(mine):
    await store(mine, product("Mug", variant("1", "A")))
    await mine.db.execute(
        """INSERT INTO store.shop_returns VALUES ('a', 'o', '{}', '{"l": "A"}', '[]')"""
    )
    await store(mine, product("Mug", variant("1", "B")))
    assert await skus(mine) == {"1": "A"}
    await mine.db.execute("DELETE FROM store.shop_returns")
    await store(mine, product("Mug", variant("1", "B")))
    assert await skus(mine) == {"1": "B"}


async def test_a_deleted_variant_leaves_its_sku_to_another(mine):
    await store(
        mine,
        product("Mug", variant("1", "A"), variant("2", "B")),
        product("Jug", variant("3", "C")),
    )
    await store(mine, product("Mug", variant("4", "A")), deleted=["Jug"])
    await store(mine, product("Vase", variant("5", "C")))
    assert await skus(mine) == {"4": "A", "5": "C"}


async def test_an_imported_export_is_recognised_and_keeps_what_only_it_said(mine):
    export = "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price\nmug,Mug,Colour,Red,X,9\nmug,,,Blue,X,9\nmug,,,Teal,,9\n"
    await mine.load("products", export, currency="USD")
    await mine.db.execute('UPDATE store.products SET rating = 4, specs = \'{"glaze": "matt"}\'')
    mugs = [
        variant("3", "", Colour="Teal"),
        variant("2", "X", Colour="Blue"),
        variant("1", "X", Colour="Red"),
    ]
    await store(mine, product("Mug", *mugs, brand="Quay"))
    assert await skus(mine) == {"1": "X", "2": "mug-blue", "3": "mug-teal"}
    rows = await mine.rows("SELECT price, rating, specs FROM store.products")
    assert rows == [(10, 4, {"glaze": "matt", "brand": "Quay"})] * 3


async def test_a_new_variant_takes_what_the_imported_ones_agree_on(mine):
    rows = "sku,name,price,rating,warranty_months,litres\nA,Mug,9,4.5,24,1\nB,Mug,9,3,24,1\n"
    await mine.load("products", rows, currency="USD")
    mugs = [variant("1", "A"), variant("2", "B"), variant("3", "C")]
    await store(mine, product("Mug", *mugs, handle="77"), product("Jug", variant("4", "D")))
    assert await mine.rows(
        "SELECT sku, rating, warranty_months, specs FROM store.products WHERE sku > 'B' ORDER BY 1"
    ) == [("C", None, 24, {}), ("D", None, None, {})]


@pytest.mark.parametrize("option", ["Colour", "Color"])
async def test_a_shops_option_replaces_a_specification_of_its_name(mine, option):
    rows = "sku,name,price,colour,glaze\nB,Mug,9,Blue,matt\nA,Mug,9,Blue,matt\n"
    await mine.load("products", rows, currency="USD")
    await mine.db.execute(
        """UPDATE store.products SET options = '{}', specs = '{"colour": "Blue", "glaze": "matt"}'"""
    )
    any_colour = variant("3", "A")
    mugs = [variant("1", "B", **{option: "Blue"}), variant("2", "R", **{option: "Red"}), any_colour]
    await store(mine, product("Mug", *mugs))
    stored = await mine.rows("SELECT sku, specs FROM store.products")
    assert dict(stored) == {"A": {"glaze": "matt"}, "B": {"glaze": "matt"}, "R": {}}


async def test_an_older_read_undoes_neither_a_change_nor_a_deletion(mine):
    await store(mine, product("Mug", variant("1", "A", price="12")), deleted=["Jug"])
    await store(
        mine, product("Mug", variant("1", "A")), product("Jug", variant("2", "B")), hours_ago=1
    )
    await store(mine, deleted=["Mug"], hours_ago=1)
    assert await mine.rows("SELECT sku, price FROM store.products WHERE published") == [("A", 12)]


async def test_a_new_price_or_count_leaves_the_index_of_names_alone(mine):
    await store(mine, product("Mug", variant("1", "A")))
    version = await mine.rows("SELECT * FROM store.names_version")
    await store(mine, product("Mug", variant("1", "A", price="8", stock=0)))
    assert await mine.rows("SELECT price, stock FROM store.products") == [(8, 0)]
    assert await mine.rows("SELECT * FROM store.names_version") == version


async def test_a_shops_text_and_figures_are_made_safe(mine):
    html = "<p>Holds&nbsp;tea\x00 &amp; <b>coffee</b></p><script>alert(1)</script>"
    odd = [
        variant("1", "A\x00", stock=10**12),
        variant("2", "B", stock=-3),
        variant("3", "C", price="-1"),
    ]
    await store(
        mine, product("Big\n\x1b[31mMug", *odd, id="1", handle="mug", description_html=html)
    )
    rows = await mine.rows(
        "SELECT sku, name, description, stock FROM store.products WHERE published ORDER BY 1"
    )
    assert rows == [
        ("A", "Big Mug", "Holds tea & coffee", 10**9),
        ("B", "Big Mug", "Holds tea & coffee", 0),
    ]
