import asyncio
from datetime import UTC, datetime

import pytest

from deskhand.core.errors import InvalidInput
from deskhand.importing.job import Job
from deskhand.packs.store.importers.orders.importer import import_orders
from tests.packs.store.importers.conftest import problems
from tests.packs.store.importers.test_products import OWN, SHOPIFY
from tests.support import eventually
from tests.support.shop import refund, states

HEADER = "order_id,customer_id,status,delivered_at,sku,name,quantity,unit_price,currency,address\n"
TODAY = datetime.now(UTC).date()
SHOPIFY_HEADER = "Name,Email,Financial Status,Fulfillment Status,Currency,Total,Refunded Amount,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Lineitem discount,Shipping Street,Shipping Zip\n"


def line(order, status="delivered", quantity=2, price="12.50", address="1 Old Road", who="c1001"):
    day = TODAY if status == "delivered" else ""
    return f"{order},{who},{status},{day},001,Harbour Mug,{quantity},{price},EUR,{address}\n"


async def write(shop, tool, **args):
    view = await shop.ask([{"id": "write", "tool": tool, "args": args}], yes=True)
    assert states(view) == ["done"], view.reply


async def test_a_second_import_updates_and_never_duplicates(mine):
    await mine.load("orders", HEADER + line("#0100", "pending") + line("0101") + line("#0100", "pending"))  # fmt: skip
    report = await mine.load("orders", HEADER + line("0100", "shipped", 3) + line("0101"))
    order, _ = await mine.call("query_order", order_id="0100")
    assert (report.imported, order["order_id"], order["status"]) == (2, "#0100", "shipped")
    assert ([item["quantity"] for item in order["items"]], order["total"]) == ([3], "37.50")


async def test_a_shop_says_what_its_own_statuses_mean(mine):
    rows = HEADER + line("105", "On hold") + line("106", "on-hold") + line("107", "Packed")
    report = await mine.load("orders", rows)
    assert report.imported == 0
    assert all("--status WORD=STATUS" in problem.message for problem in report.problems)
    with pytest.raises(InvalidInput, match="one of: cancelled, delivered"):
        await mine.load("orders", rows, statuses={"On hold": "waiting"})
    await mine.load("orders", rows, statuses={"On hold": "unpaid", "packed": "Shipped"})
    for number, status in [("105", "pending"), ("106", "pending"), ("107", "shipped")]:
        assert (await mine.call("query_order", order_id=number))[0]["status"] == status
    await write(mine, "cancel_order", order_id="105")
    assert not dict(await mine.ledger()).get("105")


async def test_an_order_with_a_bad_row_is_left_out_whole(mine):
    rows = [line("110"), line("111"), line("110", price="free"), line("112"), line("112", who="c2")]
    report = await mine.load(
        "orders", HEADER + "".join(rows) + line("113", "lost") + line("114", who="")
    )
    assert problems(report) == [
        (4, "unit_price"),
        (5, "customer_id"),
        (7, "status"),
        (8, "customer_id"),
    ]
    assert await mine.rows("SELECT order_id FROM store.orders WHERE order_id ~ '^11.$'") == [
        ("111",)
    ]


async def test_a_file_that_fails_late_leaves_nothing_behind(mine):
    rows = [line(f"late-{n}") for n in range(20_000)] + [line("x").replace(str(TODAY), "3/4/2026")]
    with pytest.raises(InvalidInput, match="--dates"):
        await mine.load("orders", HEADER + "".join(rows))
    assert await mine.rows("SELECT 1 FROM store.orders WHERE order_id LIKE 'late-%'") == []


async def test_an_import_undoes_no_refund_or_change(mine):
    products = OWN.replace("EUR,0", "EUR,4")
    orders = HEADER + line("120") + line("121") + "".join(line(n, "pending") for n in (122, 123))
    await mine.load("products", products)
    await mine.load("orders", orders)
    await asyncio.gather(
        write(mine, "apply_refund", order_id="120"),
        write(mine, "exchange_items", order_id="121", skus=["001"], new_skus=["ochre"]),
        write(mine, "cancel_order", order_id="122"),
        write(mine, "change_address", order_id="123", address="2 New Street"),
    )
    tables = [
        "SELECT order_id, line, sku, quantity, refunded, swapped FROM store.order_lines WHERE order_id IN ('120', '121', '122') ORDER BY 1, 2",
        "SELECT order_id, status FROM store.orders WHERE order_id IN ('120', '121', '122') ORDER BY 1",
        "SELECT address FROM store.orders WHERE order_id = '123'",
        "SELECT sku, stock FROM store.products ORDER BY 1",
    ]
    before = [await mine.rows(query) for query in tables]
    later = orders.replace("pending", "shipped").replace("delivered,2", "shipped,2")
    for content in (orders, later.replace("12.50", "99")):
        await mine.load("products", products.replace("Harbour", "Harbor"))
        report = await mine.load("orders", content)
        assert [await mine.rows(query) for query in tables] == before
    named = {note.partition(":")[0] for note in report.notes}
    assert named == {f"Conflict in order {number}" for number in (120, 121, 122, 123)}
    assert (await mine.call("query_order", order_id="123"))[0]["status"] == "shipped"
    assert states(await mine.ask([refund("120")], yes=True)) == ["refused"]


async def test_a_cancellation_does_not_put_a_sold_out_variant_back_on_sale(mine):
    await mine.load("products", OWN)
    await mine.load("orders", HEADER + line("125", "pending") + line("125", "pending").replace(",001,", ",002,"))  # fmt: skip
    await write(mine, "cancel_order", order_id="125")
    assert await mine.rows("SELECT stock FROM store.products ORDER BY sku") == [(7,), (0,), (None,)]


async def test_the_shop_works_during_an_import_and_a_write_is_judged_on_its_result(mine):
    await mine.load("orders", HEADER + line("130") + line("131"))
    job = Job(mine.folder / "later.csv")
    job.path.write_text(HEADER + line("130", "cancelled") + line("131") + line("132"))
    async with mine.db.acquire() as db, db.transaction():
        await import_orders(mine.client.registry["store"].context(db), job)
        assert (await mine.call("query_order", order_id="130"))[0]["status"] == "delivered"
        await write(mine, "apply_refund", order_id="131")
        request = await mine.send([refund("130")], yes=True)
        await eventually(lambda: mine.rows("SELECT 1 FROM pg_locks WHERE NOT granted"))
    await mine.until(await mine.client.view(request), "refused")
    assert "130" not in dict(await mine.ledger())


async def test_shopify_orders_keep_their_totals_and_earlier_refunds(mine):
    await mine.load("products", SHOPIFY, currency="USD")
    content = SHOPIFY_HEADER + (
        "#140,Kim@Example.com,partially_refunded,fulfilled,USD,75.00,9.00,2026-03-04 09:50:26 +0200,1,Rain Cape - Large,55.00,RC,0,1 Quay,'01234\n"
        "#140,Kim@Example.com,,,,,,2026-03-04 09:50:26 +0200,2,Trail Sock,9.00,,4.00,,\n"
        "#141,kim@example.com,refunded,fulfilled,USD,9.00,9.00,2026-03-05 10:00:00 +0200,1,Trail Sock,9.00,,0,,\n"
        "#142,kim@example.com,pending,partial,USD,9.00,0,2026-03-05 10:00:00 +0200,1,Trail Sock,9.00,,0,,\n"
        "#143,,paid,unfulfilled,USD,9.00,0,2026-03-05 10:00:00 +0200,1,Trail Sock,9.00,,0,,\n"
    )
    assert (await mine.load("orders", content)).imported == 4
    kim = "KIM@example.com"
    order, _ = await mine.call("query_order", kim, order_id="140")
    assert (order["total"], order["address"]) == ("75.00", "1 Quay, 01234")
    assert [(i["sku"], i["unit_price"]) for i in order["items"]] == [
        ("rain-cape-large", "55.00"),
        ("trail-sock", "9.00"),
    ]
    assert "Only part of it" in (await mine.call("query_order", kim, order_id="142"))[1].reply
    assert (await mine.call("query_order", None, order_id="143"))[0] is None
    for number in ("141", "142"):
        assert states(await mine.ask([refund(number)], customer=kim, yes=True)) == ["refused"]

    view = await mine.ask([refund("140", "Rain Cape")], customer=kim, yes=True)
    assert (states(view), str(view.actions[0].to_customer)) == (["awaiting_approval"], "55.00")
    payment, _ = await mine.call("query_payment", kim, order_id="140")
    assert (payment["paid"], payment["refunded"]) == ("75.00", "9.00")
