from decimal import Decimal

import pytest

from deskhand.core.errors import InvalidInput
from tests.packs.store.importers.conftest import problems

OWN = """sku,product_id,name,category,price,currency,stock,Colour,Capacity ml,Dishwasher safe
001,mug,Harbour Mug,Mugs,12.50,EUR,5,Teal,350,yes
002,mug,Harbour Mug,Mugs,13.50,EUR,0,Ochre,350,yes
003,pot,Fjord Teapot,Teapots,40,EUR,,Teal,900,no
"""
SHOPIFY = """Handle,Title,Body (HTML),Type,Published,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Price,Image Src
cape,Rain Cape,<p>Waxed &amp; lined</p>,Capes,true,Size,Small,RC,shopify,2,50.00,a.jpg
cape,,,,,,Large,RC,shopify,-1,55.00,
cape,,,,,,,,,,,b.jpg
sock,Trail Sock,,Socks,true,Title,Default Title,,,0,9.00,
secret,Secret Sock,,Socks,false,Title,Default Title,'007,shopify,3,1.00,
"""
NEWER_SHOPIFY = """Title,URL handle,Description,Status,SKU,Option1 name,Option1 value,Price,Inventory tracker,Inventory quantity
Rain Cape,cape,Waxed,draft,RC,Size,Small,50.00,shopify,2
"""
WOO = """ID,Type,SKU,Name,Published,In stock?,Stock,Sale price,Date sale price ends,Regular price,Categories,Parent,Attribute 1 name,Attribute 1 value(s)
2,variation,,Apron - Red,1,1,parent,"9,50",,"12,00",,id:1,Colour,Red
1,variable,AP,Apron,1,1,7,,,,"Home > Pots\\, pans, Sale",,Colour,"Red, Blue"
3,variation,AP-B,Apron - Blue,1,0,,"9,50",2020-01-31,"12,00",,AP,Colour,Blue
4,simple,TR,'+Trivet,-1,1,,,,5,Home,,,
5,variation,X,Orphan,1,1,,,,5,,id:99,,
"""
ALL = "SELECT * FROM store.products ORDER BY sku"


async def test_other_columns_are_options_where_they_vary_and_otherwise_specifications(mine):
    assert (await mine.load("products", OWN)).imported == 3
    assert await mine.rows("SELECT sku, options, specs, stock FROM store.products ORDER BY 1") == [
        ("001", {"colour": "Teal"}, {"capacity_ml": 350, "dishwasher_safe": True}, 5),
        ("002", {"colour": "Ochre"}, {"capacity_ml": 350, "dishwasher_safe": True}, 0),
        ("003", {}, {"colour": "Teal", "capacity_ml": 900, "dishwasher_safe": False}, None),
    ]


async def test_a_file_of_new_prices_changes_nothing_else(mine):
    await mine.load("products", OWN)
    query = "SELECT sku, product_id, category, options, specs, stock FROM store.products ORDER BY 1"
    before = await mine.rows(query)
    await mine.load("products", "货号,商品名称,价格\n002,Harbour Mug,€14\n")
    assert await mine.rows(query) == before
    assert await mine.rows("SELECT price FROM store.products WHERE sku = '002'") == [(14,)]


async def test_shopify_loses_no_variant_and_keeps_its_skus_in_a_partial_export(mine):
    report = await mine.load("products", SHOPIFY, currency="USD")
    assert (report.imported, report.problems, report.format) == (4, [], "Shopify products")
    query = "SELECT sku, options, stock, published FROM store.products ORDER BY price"
    assert await mine.rows(query) == [
        ("007", {}, 3, False),
        ("trail-sock", {}, None, True),
        ("RC", {"size": "Small"}, 2, True),
        ("rain-cape-large", {"size": "Large"}, 0, True),
    ]
    before = await mine.rows(ALL)
    await mine.load("products", SHOPIFY, currency="USD")
    assert await mine.rows(ALL) == before
    only_large = SHOPIFY.splitlines()[0] + "\ncape,Rain Cape,,Capes,true,Size,Large,RC,shopify,9,55"
    await mine.load("products", only_large, currency="USD")
    assert (await mine.rows(query))[2:] == [
        ("RC", {"size": "Small"}, 2, False),
        ("rain-cape-large", {"size": "Large"}, 9, True),
    ]


async def test_a_variant_that_gains_a_sku_is_offered_once(mine):
    await mine.load("products", "sku,name,price\n,Trivet,€5")
    await mine.load("products", "sku,name,price\nT-1,Trivet,€5")
    assert await mine.rows("SELECT sku FROM store.products WHERE published") == [("T-1",)]


async def test_skus_in_a_column_that_was_not_known_are_reported_and_can_be_mended(mine):
    pans = "Ref,name,price,Size\nP-S,Skillet,€30,Small\nP-L,Skillet,€50,Large"
    assert "--column sku=HEADING" in " ".join((await mine.load("products", pans)).notes)
    orders = "order_id,customer_id,status,sku,name,quantity,unit_price\n"
    orders += "7301,jo,pending,P-S,Skillet,1,€30\n7301,jo,pending,OLD,Wok,1,€9"
    assert "such as P-S, cannot be exchanged: 1." in (await mine.load("orders", orders)).notes[-1]
    _, refused = await mine.call(
        "change_items", "jo", order_id="7301", skus=["P-S"], new_skus=["large"]
    )
    assert "cannot find your Skillet in our catalogue" in refused.reply
    assert "in stock" not in refused.reply
    await mine.load("orders", orders.replace("7301", "7302"))
    assert (
        "Skillet and Wok; €39, pending" in (await mine.ask("Cancel my order", customer="jo")).reply
    )

    await mine.load("products", pans.replace("Ref", "Item code"))
    offered = await mine.rows("SELECT sku FROM store.products WHERE published ORDER BY price")
    assert offered == [("P-S",), ("P-L",)]
    assert "exchanged" not in " ".join((await mine.load("orders", orders)).notes)


async def test_variants_keep_the_order_of_the_file(mine):
    async def sizes(*listed):
        rows = "".join(f"\nT-{size},Tee,€9,{int(size != 'S')},{size}" for size in listed)
        await mine.load("products", f"sku,name,price,stock,Size{rows}")
        stock, _ = await mine.call("check_stock", product="Tee")
        return [one["sku"][2:] for one in stock["variants"]]

    assert await sizes("S", "M", "L") == ["S", "M", "L"]
    assert await sizes("XL", "L") == ["S", "M", "L", "XL"]
    assert await sizes("XS", "S", "M", "L", "XL") == ["XS", "S", "M", "L", "XL"]


async def test_shopifys_newer_headers_are_known(mine):
    await mine.load("products", NEWER_SHOPIFY, currency="USD")
    query = "SELECT sku, description, stock, published FROM store.products"
    assert await mine.rows(query) == [("RC", "Waxed", 2, False)]


async def test_woocommerce_variations_take_after_their_parent(mine):
    report = await mine.load("products", WOO, currency="EUR")
    assert problems(report) == [(6, "Parent")]
    query = "SELECT name, category, options, price, stock, published FROM store.products ORDER BY 4"
    assert await mine.rows(query) == [
        ("+Trivet", "Home", {}, 5, None, False),
        ("Apron", "Pots, pans", {"colour": "Red"}, Decimal("9.50"), 7, True),
        ("Apron", "Pots, pans", {"colour": "Blue"}, 12, 0, True),
    ]


async def test_a_woocommerce_product_is_not_hidden_by_a_cell_that_cannot_be_read(mine):
    rows = ["simple,A,Apron,１,5", "simple,B,Bib,-1,5", "simple,C,Cap,soon,5"]
    report = await mine.load(
        "products", "\n".join(["Type,SKU,Name,Published,Regular price", *rows]), currency="EUR"
    )
    assert problems(report) == [(4, "Published")]
    query = "SELECT sku, published FROM store.products ORDER BY 1"
    assert await mine.rows(query) == [("A", True), ("B", False)]


async def test_an_export_with_no_currency_is_refused_unless_the_shop_has_only_one(own_shop):
    async def taken(**options):
        notes = (await shop.load("products", SHOPIFY, **options)).notes
        [(currency,)] = await shop.rows("SELECT DISTINCT currency FROM store.products")
        return currency, any(currency in note and "--currency" in note for note in notes)

    async with own_shop() as shop:
        with pytest.raises(InvalidInput, match="--currency"):
            await taken()
        assert await taken(currency="GBP") == ("GBP", False)
        assert await taken() == ("GBP", True)
        await shop.empty()
        await shop.load(
            "orders", "order_id,customer_id,status,name,quantity,unit_price\n1,a,pending,Mug,1,€5"
        )
        assert await taken() == ("EUR", True)
        await taken(currency="GBP")
        with pytest.raises(InvalidInput, match="--currency"):
            await taken()


async def test_a_dollar_sign_is_the_shops_only_currency_if_it_can_be(own_shop):
    orders = "order_id,customer_id,status,name,quantity,unit_price\n1,a,pending,Mug,1,{}5"
    async with own_shop() as shop:
        await shop.load("products", "sku,name,price\nM,Mug,$5", currency="CAD")
        for kind, text in [
            ("products", "sku,name,price\nJ,Jug,$9"),
            ("orders", orders.format("$")),
            ("customers", "customer_id,store_credit\na,5"),
        ]:
            report = await shop.load(kind, text)
            assert report.imported == 1
            assert any("taken to be CAD" in note for note in report.notes)
        with pytest.raises(InvalidInput, match="--currency"):
            await shop.load("orders", orders.format("¥"))


@pytest.mark.parametrize(
    ("headings", "cells", "stock"),
    [
        ("Qty in stock", ["5", "0"], [5, 0]),
        ("Quantity On Hand,Inventory (Leeds)", ["5,1", "0,2"], [5, 0]),
        ("In stock?", ["Yes", "No"], [None, 0]),
        ("Stock status,Stock level", ["In stock,5", "Sold out,0"], [5, 0]),
        ("可售库存", ["有货", "缺货"], [None, 0]),
    ],
)
async def test_stock_is_read_by_its_usual_names_and_never_shown(mine, headings, cells, stock):
    rows = f"A,Cape,5,USD,S,{cells[0]}\nB,Cape,5,USD,L,{cells[1]}"
    await mine.load("products", f"sku,name,price,currency,size,{headings}\n{rows}")
    assert await mine.rows("SELECT stock, options, specs FROM store.products ORDER BY sku") == [
        (stock[0], {"size": "S"}, {}),
        (stock[1], {"size": "L"}, {}),
    ]


async def test_stock_that_is_not_read_is_refused_or_reported(mine):
    file = "sku,name,price,currency,{}\nA,Card,5,USD,{}"
    with pytest.raises(InvalidInput, match="stock=Warehouse 2"):
        await mine.load("products", file.format("Warehouse 2", "0"))
    notes = " ".join(
        (await mine.load("products", file.format("Paper stock,Bestand", "matt,0"))).notes
    )
    assert "specifications: Paper stock, Bestand." in notes
    assert "not said to be in stock: 1." in notes


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *[(heading, 0) for heading in ("Available now", "Available to sell", "On shelf")],
        *[(heading, 7) for heading in ("Qty avail.", "No. of items left", "Total units", "SOH")],
        ("Available online", "no"),
        ("Available (Leeds)", 0),
        ("剩余数量", 7),
    ],
)
async def test_a_column_that_may_be_the_stock_is_never_a_specification(mine, heading, cell):
    file = f"sku,name,price,currency,{heading}{{}}\nA,Card,5,USD,{cell}{{}}"
    with pytest.raises(InvalidInput, match="may be the stock"):
        await mine.load("products", file.format("", ""))
    await mine.load("products", file.format(",stock", ",3"))
    assert await mine.rows("SELECT specs, stock FROM store.products") == [({}, 3)]


async def test_a_specification_may_share_a_word_with_the_stock(mine):
    headings = "Shelf life, Left handed, Available sizes, Units per pack, Thread count, Shelf"
    content = f"name,price,currency,{headings}\nCard,5,USD,12,no,38,6,400,3"
    assert f"specifications: {headings}." in " ".join((await mine.load("products", content)).notes)


@pytest.mark.parametrize(
    ("file", "in_stock"),
    [
        ("name,price,Bestand\nCard,5,0", None),
        ("name,price,stock\nCard,5,", None),
        ("name,price,stock\nCard,5,yes", True),
        ("Handle,Title,Variant Price\ncard,Card,5", None),
        ("Type,Name,Regular price\nsimple,Card,5", None),
        ("Type,Name,Regular price,In stock?\nsimple,Card,5,1", True),
    ],
)
async def test_goods_are_in_stock_only_if_a_file_says_so(mine, file, in_stock):
    await mine.load("products", file, currency="USD")
    for tool in ("check_stock", "query_product"):
        result, view = await mine.call(tool, product="Card")
        assert (result["in_stock"], "cannot see" in view.reply) == (in_stock, not in_stock)
    result, _ = await mine.call("search_products", query="Card", in_stock=True)
    assert [one["variants_in_stock"] for one in result["products"]] == [in_stock]


async def test_an_unpublished_product_is_not_offered(mine):
    await mine.load("products", SHOPIFY, currency="USD")
    assert "cannot find" in (await mine.ask("How much is the Secret Sock?")).reply
    result, _ = await mine.call("recommend_product", category="socks")
    assert [product["name"] for product in result["products"]] == ["Trail Sock"]


async def test_a_dry_run_reports_the_same_and_stores_nothing(mine):
    content = OWN + "004,pot,Fjord Teapot,Teapots,forty,EUR,1,Red,900,no\n"
    said = []
    dry = await mine.load("products", content, dry_run=True, progress=said.append)
    assert "Processed 3 of 3 variants" in said  # and not that they were stored
    assert (dry.imported, problems(dry), await mine.rows(ALL)) == (3, [(5, "price")], [])
    real = await mine.load("products", content)
    assert (real.imported, real.problems) == (dry.imported, dry.problems)


async def test_orders_are_not_taken_for_products(mine):
    with pytest.raises(InvalidInput, match="import orders"):
        await mine.load("products", "order_id,sku,name,unit_price\n1,a,Mug,€5")


async def test_knowledge_comes_from_a_folder_and_a_second_import_replaces_it(mine, tmp_path):
    (tmp_path / "empty.md").write_text("# Nothing\n")
    for days in (30, 45):
        text = f"# Gift wrapping\n\nGift wrapping is kept for {days} days – it’s free.\n"
        (tmp_path / "wrapping.md").write_bytes(text.encode("cp1252"))
        report = await mine.load("knowledge", tmp_path)
    assert (report.imported, "empty.md" in report.problems[0].message) == (1, True)
    result, _ = await mine.call("search_knowledge", query="gift wrapping")
    assert ["45 days – it’s free" in passage["text"] for passage in result["passages"]] == [True]


async def test_a_heading_of_one_word_answers_a_question_about_just_that(mine, tmp_path):
    page = tmp_path / "charges.md"
    page.write_text("# Charges\n## Postage\nIt is £4.\n## Payment\nBy card.", encoding="utf-8")
    await mine.load("knowledge", page)
    assert "It is £4." in (await mine.ask("How much is postage?")).reply
    for message in ("The postage label is torn", "Where is my payment?"):
        assert (await mine.ask(message)).status == "needs_input"


async def test_every_file_of_a_help_folder_is_read_or_named_as_skipped(mine, tmp_path):
    others = ["faq.odt", "legal/terms.rtf", "returns.doc"]
    for name in [*others, ".git/config", "shipping.md"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("# Shipping\n\nShipping is free.\n")
    (tmp_path / "linked").symlink_to(tmp_path / "legal")
    report = await mine.load("knowledge", tmp_path)
    skipped = {problem.message.partition(" was skipped: ")[0] for problem in report.problems}
    assert (report.imported, skipped) == (1, {*others, ".git", "linked"})

    report = await mine.load("knowledge", tmp_path / "legal")
    assert (report.imported, "terms.rtf" in report.problems[0].message) == (0, True)
