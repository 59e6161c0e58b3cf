"""Messages about goods, numbers and currencies that the store's lexicon has never seen."""

from datetime import UTC, datetime, timedelta

import pytest

from deskhand.db import actions
from tests.packs.store.importers.test_orders import HEADER, TODAY

PRODUCTS = """sku,product_id,name,category,price,currency,stock,size,fabric
K-100,k1,Moorland Wool Kilt,Men's Kilts,240,CAD,3,M,wool
K-101,k1,Moorland Wool Kilt,Men's Kilts,260,CAD,0,XL,wool
K-102,k1,Moorland Wool Kilt,Men's Kilts,250,CAD,2,L,wool
K-200,k2,Festival Kilt,Women's Kilts,90,CAD,8,M,cotton
P-1,p1,Poncho,,55,CAD,1,,alpaca
P-2,p2,"The Storm Poncho: Grey, Long",,75,CAD,1,,nylon
002,m1,Harbour Mug,,12,CAD,1,,
B2,b2x,Basalt Bowl,,33,CAD,1,,
RUG,r1,Hearth Mat,,70,CAD,1,,
O-1,o1,Pinhead Oatmeal 2 lb,Food,6,CAD,5,,
S-1,s1,Single,Music,2,CAD,,,
C-1,c1,山野不锈钢保温杯,杯具,30,CAD,4,,
C-2,c2,儿童吸管保温杯,杯具,18,CAD,4,,
"""
HATS = """sku,product_id,name,category,price,currency,stock,published,colour,bobble
H-1,h1,Tam,Hats,20,CAD,0,yes,blue,yes
H-2,h1,Tam,Hats,22,CAD,3,yes,red,no
H-3,h2,The Tam,Hats,99,CAD,1,no,red,no
H-4,h3,Beanie,Hats,15,CAD,0,yes,blue,
H-5,h3,Beanie,Hats,15,CAD,3,yes,red,
"""
TRACKED = """order_id,customer_id,status,tracking_no,name,quantity,unit_price,currency
2001,c1001,shipped,CP123456789CA,Poncho,1,55,CAD
"""
NUMBERS = ["#W2378156", "1001", "INV/2026/007", "KHWLILZLL", "0042", "2026.15", "1008"]
PREFIXED = ["KS-7042", "KS-7043", "KT-7043"]


@pytest.fixture(scope="module")
async def kilts(own_shop):
    async with own_shop() as shop:
        await shop.load("products", PRODUCTS)
        lines = [
            f"{n},c1001,delivered,{TODAY},K-100,Moorland Wool Kilt,1,240,CAD,\n"
            for n in NUMBERS + PREFIXED
        ]
        lines.append(f"1001,c1001,delivered,{TODAY},,Pewter Sporran Chain,1,35,CAD,\n")
        await shop.load("orders", HEADER + "".join(lines))
        await shop.load("products", HATS)
        await shop.load("orders", TRACKED)
        yield shop


@pytest.mark.parametrize("number", NUMBERS)
async def test_an_order_number_of_any_shape_is_known(kilts, number):
    bare = number.lstrip("#")
    for message in (f"what is the status of {bare}?", f"订单#{bare}到了吗"):
        assert f"**{number}**" in (await kilts.ask(message)).reply


@pytest.mark.parametrize(
    ("message", "said", "unsaid"),
    [
        ("How much is the Moorland Wool Kilt?", "CA$240", "Festival"),
        ("is the wool kilt in stock in size XL?", "out of stock", "CA$240"),
        ("is k-102 in stock", "CA$250", "Festival"),
        ("is P-1 in stock?", "CA$55", "CA$75"),
        ("Tell me about 002", "Harbour Mug", "Kilt"),
        ("Is b2 in stock?", "CA$33", "cannot find"),
        ("Is SKU 002 in stock?", "CA$12", "Kilt"),
        ("Is SKU RUG in stock?", "CA$70", "Kilt"),
        ("price of the Storm Poncho: Grey, Long", "CA$75", "CA$55"),
        ("how much is the Poncho", "CA$55", "CA$75"),
        ("recommend a poncho", "Storm", "Kilt"),
        ("recommend a kilt under $100", "Festival Kilt", "Moorland"),
        ("I'm looking for a kilt for men under 300 CAD", "Moorland", "Festival"),
        ("recommend a kilt under €100", "Our prices are in CAD", "Festival"),
        ("do you sell women's kilts?", "Festival", "Moorland"),
        ("what is the fabric of the Festival Kilt?", "cotton", "wool"),
        ("compare the Festival Kilt and the Moorland Wool Kilt", "| fabric | cotton | wool |", "Poncho"),
        ("推荐一个25以内的保温杯", "儿童吸管保温杯", "山野"),
        ("不锈钢保温杯多少钱", "CA$30", "儿童"),
        ("can I return the sporran chain from order 1001", "CA$35", "Kilt"),
        ("exchange the kilt in order 0042 for size L", "CA$10", "XL"),
        ("exchange the kilt in order 0042 for a large", "CA$10", "XL"),
        ("is the wool kilt in stock in extra large?", "out of stock", "CA$240"),
        ("exchange the kilt in order 0042, it is too large", "0042", "CA$10"),
        ("can I return the kilt from 1008", "**1008**", "Which order"),
        ("how much is the Tam", "bobble: no / red | CA$22", "CA$99"),
        ("how much is the oatmeal", "CA$6", "Kilt"),
        ("do you have pinhead?", "Pinhead Oatmeal", "Kilt"),
        ("how much is the moorland", "Moorland Wool Kilt", "Festival"),
        ("is the festival in stock", "Festival Kilt", "Moorland"),
        ("山野多少钱", "山野不锈钢保温杯", "儿童"),
        ("do you have wool socks?", "Talk to a person", "CA$240"),
        ("Where is order 7042?", "**KS-7042**", "cannot find"),
        ("Refund order 7042, it is broken", "**KS-7042**", "cannot find"),
        ("Can I return order 7042?", "**KS-7042**", "cannot find"),
        ("Is order 7042 under warranty?", "**KS-7042**", "cannot find"),
        ("Where is order 042?", "cannot find", "KS-7042"),
        ("Where is order 7043?", "cannot find", "KS-7043"),
        ("is the blue beanie in stock", "out of stock", "red"),
        ("I have not had a single update on order 1001 since 2025", "order 1001", "2025"),
    ],
)  # fmt: skip
async def test_a_question_is_answered_from_what_was_imported(kilts, message, said, unsaid):
    reply = (await kilts.ask(message)).reply
    assert said in reply
    assert unsaid not in reply


@pytest.mark.parametrize(
    "message",
    ["I want $20 back on the kilt from order 1008", "Can I get $20 off the kilt in order 1008?"],
)
async def test_a_sum_beside_an_order_is_not_taken_for_a_budget(kilts, message):
    view = await kilts.ask(message)
    assert (view.status, view.steps) == ("needs_input", [])


@pytest.mark.parametrize(
    ("days", "said"), [(6, "still on its way"), (8, "Please confirm"), (20, "return window ended")]
)
async def test_a_shipped_order_counts_as_delivered_after_its_days_in_transit(kilts, days, said):
    sent, number = datetime.now(UTC) - timedelta(days=days), 3000 + days
    await kilts.load(
        "orders",
        "order_id,customer_id,status,shipped_at,name,quantity,unit_price,currency\n"
        f"{number},c1002,shipped,{sent:%Y-%m-%d %H:%M} +0000,Poncho,1,55,CAD\n",
    )
    asked = await kilts.ask(f"Return order {number}, changed my mind", customer="c1002")
    assert said in asked.reply


async def test_a_word_of_several_names_offers_each(mine):
    rows = "A,Sencha Tea,5,USD\nB,Sencha Gift Tin,9,USD\nC,Oolong Tea,6,USD"
    await mine.load("products", "sku,name,price,currency\n" + rows)
    for message in ("do you have sencha?", "got any sencha left", "Haben Sie Sencha?"):
        view = await mine.ask(message)
        reply = view.reply
        assert "Sencha Tea" in reply
        assert "Sencha Gift Tin" in reply
        assert "Oolong" not in reply
    assert "$5" in (await mine.ask("2", conversation=view.conversation_id)).reply


async def test_a_word_answers_which_product_and_stands_for_many(mine):
    rows = "".join(f"Sencha {kind} Tea,5,USD\n" for kind in ("Spring", "Roast", "Gold", "Iced"))
    await mine.load("products", f"name,price,currency\n{rows}What You Have Mug,7,USD")
    for message, said in [
        ("is it in stock?", "Which product"),
        ("the roast, I think", "Sencha Roast Tea"),
        ("1", "$5"),
        ("what sencha have you got", "stock: sencha"),
        ("1", "Sencha Iced Tea"),
    ]:
        reply = (await mine.ask(message, conversation="which-sencha")).reply
        assert said in reply.replace(" (", ": ")
        assert "Mug" not in reply


async def test_hours_are_told_and_a_goodbye_is_no_greeting(own_shop, tmp_path):
    (tmp_path / "shop.toml").write_text('hours = "Mon-Fri 9:00-17:00"')
    async with own_shop(shop=tmp_path / "shop.toml") as shop:
        for message in ("What are your opening hours?", "are you open on Sunday?", "你们几点上班"):
            view = await shop.ask(message)
            assert (view.status, "9:00-17:00" in view.reply) == ("answered", True)
        assert "automated assistant" in (await shop.ask("hi")).reply
        for message in ("bye", "Thanks, bye"):
            assert (await shop.ask(message)).reply.startswith("Goodbye")


@pytest.mark.parametrize(
    ("heading", "text", "question", "is_quoted"),
    [
        ("Opening hours", "Monday to Friday, 9am to 5pm.", "What time do you close?", True),
        ("Contact", "We are open Monday to Friday, 9am to 5pm.", "When are you open?", True),
        ("Store hours", "Tuesday to Sunday, 10am to 6pm.", "When are you open?", True),
        ("Visit us", "Sat 10am to 4pm, Sun closed.", "What are your opening hours?", True),
        ("营业时间", "周一至周五 9:00-18:00。", "你们几点开门？", True),
        ("Opened goods", "Goods that are open cannot go back.", "When are you open?", False),
        ("Care", "Keep the lid closed, and rinse it daily.", "When are you open?", False),
        ("Dispatch", "We pack at 2pm. If a box arrives open, call within 24 hours.", "What are your opening hours?", False),
    ],
)  # fmt: skip
async def test_only_a_page_on_hours_says_when_the_shop_is_open(
    mine, tmp_path, heading, text, question, is_quoted
):
    (tmp_path / "page.md").write_text(f"# {heading}\n{text}", encoding="utf-8")
    await mine.load("knowledge", tmp_path)
    assert (text in (await mine.ask(question)).reply) == is_quoted


async def test_a_write_is_stored_with_the_whole_number(kilts):
    [offer] = (await kilts.ask("Refund order 7042, it is broken")).actions
    assert (await actions.get(kilts.db, offer.id)).args["order_id"] == "KS-7042"


async def test_another_customers_order_is_not_found_by_its_digits(kilts):
    assert "KS-" not in (await kilts.ask("Where is order 7042?", customer="lee")).reply


async def test_a_follow_up_keeps_only_the_options_that_it_does_not_replace(mine):
    await mine.load(
        "products",
        "sku,name,price,currency,stock,size,colour\nA,Rain Cape,5,USD,1,Large,Red\n"
        "B,Rain Cape,6,USD,1,Medium,Red\nC,Rain Cape,7,USD,1,Medium,Blue\nD,Trail Sock,8,USD,1,,",
    )
    for message, said in [
        ("Do you have the Rain Cape in red?", "Rain Cape (Red): in stock"),
        ("what about large?", "Rain Cape (Large, Red): in stock"),
        ("and in medium?", "Rain Cape (Medium, Red): in stock"),
        ("and the Trail Sock?", "Trail Sock: in stock"),
    ]:
        assert said in (await mine.ask(message, conversation="capes")).reply


async def test_an_order_with_a_tracking_number_and_no_scans_is_fully_answered(kilts):
    view = await kilts.ask("Where is order 2001?")
    assert view.status == "answered"
    assert "no record from the carrier for parcel CP123456789CA" in view.reply
    assert [fact.value for fact in view.facts if fact.field == "status"] == ["shipped"]


async def test_a_variant_that_was_shown_can_be_asked_for_by_its_label(mine):
    await mine.load(
        "products",
        "sku,name,price,currency,stock,color,resolution,waterproof\n"
        "cam-1,Action Camera,100,USD,5,silver,1080p,no\n"
        "cam-2,Action Camera,100,USD,0,black,4K,no\n"
        "cam-3,Action Camera,120,USD,5,black,4K,yes\n",
    )
    await mine.load(
        "orders",
        "order_id,customer_id,status,sku,name,quantity,unit_price,currency\n"
        "55501,lee,pending,cam-1,Action Camera,1,100,USD\n",
    )
    view = await mine.ask("Order 55501: change it to black / 4K / waterproof: yes", customer="lee")
    assert [(action.state, action.to_customer) for action in view.actions] == [
        ("needs_confirmation", -20)
    ], view.reply
    assert "4K" in view.actions[0].summary


@pytest.mark.parametrize(("days", "is_overdue"), [(2, False), (12, True)])
async def test_a_parcel_that_is_overdue_can_be_reported_lost(mine, days, is_overdue):
    sent, number = datetime.now(UTC) - timedelta(days=days), 730_000 + days
    await mine.load(
        "orders",
        "order_id,customer_id,status,shipped_at,name,quantity,unit_price,currency\n"
        f"{number},lou,shipped,{sent:%F},Flask,1,20,USD",
    )
    view = await mine.ask(f"My parcel {number} never arrived", customer="lou")
    assert ("Report that it never arrived" in view.reply) == is_overdue
