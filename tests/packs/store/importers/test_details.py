"""What `query_product` says of a product whose variants are not all alike."""

import pytest

MUGS = """sku,name,price,stock,size,description
MUG-B,Harbour Mug,€12,5,Regular,Thrown by hand.
MUG-XL,Harbour Mug,€15,0,Tall,
"""


async def stock_mugs(shop, regular, tall):
    """Specifications that differ come from a sync, or from WooCommerce's measures."""
    await shop.load("products", MUGS)
    await shop.db.executemany(
        "UPDATE store.products SET specs = $2 WHERE sku = $1",
        [("MUG-B", regular), ("MUG-XL", tall)],
    )


@pytest.mark.parametrize("own", [{}, {"capacity_ml": 500}])
async def test_a_sku_is_described_as_that_variant(mine, own):
    await stock_mugs(mine, {"capacity_ml": 350}, own)
    result, _ = await mine.call("query_product", product="MUG-XL")
    assert (result["sku"], result["specs"], result["in_stock"]) == ("MUG-XL", own, False)
    assert result["options"] == {"size": ["Tall"]}
    reply = (await mine.ask("Tell me about MUG-XL")).reply
    assert "350" not in reply
    assert all(part in reply for part in ("€15", "Thrown by hand", "Regular"))


async def test_a_name_is_not_given_a_specification_that_its_variants_contradict(mine):
    matt = {"glaze": "matt"}
    await stock_mugs(
        mine, {"capacity_ml": 350, "size": "Small", **matt}, {"capacity_ml": 500, **matt}
    )
    result, _ = await mine.call("query_product", product="Harbour Mug")
    assert (result["specs"], result["options"]) == (matt, {"size": ["Regular", "Tall"]})


async def test_a_name_that_is_also_a_sku_means_the_whole_product(mine):
    await mine.load("products", "sku,name,price,size\nmug,Mug,€9,S\nmug-l,Mug,€12,L")
    result, _ = await mine.call("query_product", product="mug")
    assert result["options"] == {"size": ["S", "L"]}


async def test_products_of_one_name_may_contradict_each_other_too(mine):
    rows = "sku,product_id,name,price,litres,lined\nA,a,Tote,€9,12,yes\nB,b,Tote,€10,15,yes"
    await mine.load("products", rows)
    result, _ = await mine.call("query_product", product="Tote")
    assert result["specs"] == {"lined": True}


@pytest.mark.parametrize("cheapest", ["MUG-B", "MUG-XL"])
async def test_what_only_the_first_row_says_is_kept_whichever_variant_is_cheapest(mine, cheapest):
    await stock_mugs(mine, {"glaze": "matt"}, {})
    await mine.db.execute("UPDATE store.products SET price = 1, stock = 1 WHERE sku = $1", cheapest)
    result, _ = await mine.call("query_product", product="Harbour Mug")
    assert (result["specs"], result["description"]) == ({"glaze": "matt"}, "Thrown by hand.")
