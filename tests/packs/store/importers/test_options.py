"""Options and specifications, where a product's rows come in more than one import."""

import pytest

HEADER = "sku,product_id,name,price,stock,colour,litres,lined"
GREEN = "T1,t,Canvas Tote,€10.00,0,Green,12,yes"
SHOWN = "SELECT sku, options, specs FROM store.products WHERE published ORDER BY sku"


async def load(shop, *rows, **options):
    return await shop.load("products", "\n".join(rows), **options)


@pytest.mark.parametrize("cells", ["Black,12,yes", "Green,15,no", "Green,12,yes", ",12,yes"])
@pytest.mark.parametrize("order", [1, -1])
async def test_two_files_give_what_one_with_both_rows_gives(mine, cells, order):
    rows = [GREEN, f"T2,t,Canvas Tote,€12.00,5,{cells}"][::order]
    await load(mine, HEADER, *rows)
    together = await mine.rows("SELECT * FROM store.products ORDER BY sku")
    await mine.empty()
    for row in rows * 2:
        await load(mine, HEADER, row)
    assert await mine.rows("SELECT * FROM store.products ORDER BY sku") == together


async def test_a_colour_from_a_later_file_can_be_asked_for(mine):
    await load(mine, HEADER, GREEN.replace(",0,", ",4,"))
    await mine.db.execute("UPDATE store.products SET stock = 3")
    report = await load(mine, HEADER, "T2,t,Canvas Tote,€12.00,5,Black,12,yes")
    reply = (await mine.ask("Is the Canvas Tote in stock in Black?")).reply
    assert report.imported == 1
    assert "(Black): in stock" in reply
    assert await mine.rows("SELECT stock FROM store.products ORDER BY sku") == [(3,), (5,)]


@pytest.mark.parametrize("sku", ["T1", ""])
async def test_a_corrected_specification_does_not_become_an_option(mine, sku):
    for litres in (12, 15):
        await load(mine, "sku,name,price,litres", f"{sku},Tote,€10,{litres}")
    assert await mine.rows(SHOWN) == [(sku or "tote", {}, {"litres": 15})]


async def test_a_variant_with_no_sku_is_known_again_when_its_colour_becomes_an_option(mine):
    await load(mine, "name,price,colour", "Tote,€10,Green")
    await load(mine, "name,price,colour", "Tote,€12,Black", "Tote,€10,Green")
    assert await mine.rows(SHOWN) == [
        ("tote", {"colour": "Green"}, {}),
        ("tote-black", {"colour": "Black"}, {}),
    ]


@pytest.mark.parametrize(("heading", "cell"), [("", ""), (",Cost", ",4"), (",Glaze", ",matt")])
async def test_an_ignored_column_is_taken_from_the_rows_of_the_file(mine, heading, cell):
    rows = [f"sku,name,price,Bin{heading}", f"M,Mug,€9,B7{cell}"]
    await load(mine, *rows, f"J,Jug,€9,B8{cell}")
    await load(mine, *rows, ignored=["bin"])
    assert await mine.rows("SELECT sku FROM store.products WHERE specs ? 'bin'") == [("J",)]


@pytest.mark.parametrize("skus", [("A", "B"), ("", "")])
@pytest.mark.parametrize("sizes", [("S", "L"), ("", "")])
async def test_an_ignored_option_goes_and_its_variants_stay(mine, skus, sizes):
    rows = ["sku,name,price,Bin,Size" if sizes[0] else "sku,name,price,Bin"]
    rows += [f"{skus[0]},Mug,€9,B8,{sizes[0]}", f"{skus[1]},Mug,€12,B7,{sizes[1]}"]
    await load(mine, *rows)
    prices = await mine.rows("SELECT sku, price FROM store.products ORDER BY price")
    await load(mine, *rows, ignored=["Bin"])
    assert await mine.rows("SELECT sku, price FROM store.products ORDER BY price") == prices
    assert await mine.rows("SELECT sku FROM store.products WHERE specs || options ? 'bin'") == []


@pytest.mark.parametrize(
    ("cell", "options"),
    [("3", {"ignored": ["Lager"]}), ("3", {"columns": {"stock": "Lager"}}), ("€4.50", {})],
)
async def test_a_column_that_is_no_longer_shown_goes_and_the_others_stay(mine, cell, options):
    await load(mine, "sku,name,price,Lager,Glaze", "M,Mug,€9,3,matt")
    await load(mine, "sku,name,price,Lager", f"M,Mug,€9,{cell}", **options)
    assert await mine.rows(SHOWN) == [("M", {}, {"glaze": "matt"})]


async def test_a_file_with_one_specification_keeps_the_others(mine):
    await load(mine, HEADER, GREEN, "T2,t,Canvas Tote,€12.00,5,Black,12,yes")
    await load(mine, "sku,name,price,litres", "T1,Canvas Tote,€10,14", "T2,Canvas Tote,€12,14")
    assert await mine.rows(SHOWN) == [
        ("T1", {"colour": "Green"}, {"litres": 14, "lined": True}),
        ("T2", {"colour": "Black"}, {"litres": 14, "lined": True}),
    ]
