"""A second import takes the newer facts, forgets no refund, and names each conflict."""

from pathlib import Path

import pytest

from deskhand.core.actions import Report
from deskhand.desk.work import report_work
from deskhand.packs import store
from tests.packs.store.importers.test_what_was_paid import Sale, price, totals
from tests.support import PAYING_AT_ONCE

PENDING = {"status": "pending", "delivered_at": ""}
UNPAID = PENDING | {"total_paid": 0}
LAMPS = """sku,product_id,name,price,currency,size
lamp,l,Lamp,60,USD,S
tall,l,Lamp,70,USD,L
tiny,l,Lamp,45,USD,XS
"""


@pytest.fixture(scope="module")
async def books(own_shop):
    """A shop where a write is done as soon as it is agreed to."""
    async with own_shop(policy=PAYING_AT_ONCE) as shop:
        await shop.load("products", LAMPS)
        yield shop


@pytest.fixture
def sale(books):
    return Sale(books)


async def write(sale, tool, by="deskhand", **args):
    step = {"id": "write", "tool": tool, "args": {"order_id": sale.number, **args}}
    view = await sale.shop.ask([step], customer=sale.customer, yes=True)
    if view.status == "awaiting_approval":
        await sale.shop.decide(view)
        view = await sale.shop.until(view, "done")
    assert [action.state for action in view.actions] == ["done"], view.reply
    await sale.shop.db.execute(
        f"""
        ALTER TABLE store.ledger DISABLE TRIGGER append_only;
        UPDATE store.ledger SET carried_out_by = '{by}' WHERE idempotency_key = '{view.actions[0].id}';
        ALTER TABLE store.ledger ENABLE TRIGGER append_only;
        """
    )


async def payment(sale):
    found = await sale.read("query_payment")
    return found["paid"], found["refunded"]


def conflicts(sale, report):
    start = f"Conflict in order {sale.number}: the file says "
    return [note.removeprefix(start) for note in report.notes if note.startswith(start)]


async def test_a_missing_column_or_a_smaller_figure_forgets_no_refund(sale):
    await sale.load(None, {"total_refunded": 60})
    assert conflicts(sale, await sale.load(None)) == []
    assert (await sale.verdict())[:2] == ("refuse", "already_refunded")
    assert conflicts(sale, await sale.load(None, {"total_refunded": 5})) == [
        "that 5.00 USD was refunded; 60.00 USD stands as refunded."
    ]
    assert await payment(sale) == ("60.00", "60.00")


@pytest.mark.parametrize("mug", [{}, {"refunded_quantity": 0}, None])
async def test_nor_refunded_units(sale, mug):
    await sale.load({"refunded_quantity": 1})
    await sale.load(mug)
    assert ((await sale.verdict("mug"))[0], await sale.offer("lamp")) == ("refuse", "60.00")


async def test_a_missing_column_forgets_no_discount_or_total(sale):
    await sale.load({}, {"line_discount": 10, "tax": 5}, {"total_paid": 70, "tracking_no": "T1"})
    await sale.load()
    assert (await sale.offer("lamp"), await payment(sale)) == ("50.00", ("70.00", "0.00"))
    assert (await sale.read())["tracking_no"] == "T1"


async def test_a_discount_follows_the_file_however_it_is_written(sale):
    for columns, offered in (
        ({}, "60.00"),
        ({"Discount": 8, "Order Total": 72}, "54.00"),
        ({"Discount": 0, "Order Total": 80}, "60.00"),
    ):
        await sale.load(both=columns)
        assert await sale.offer("lamp") == offered


@pytest.mark.parametrize(
    ("by", "in_file", "refunded", "is_conflict"),
    [
        ("staff", 20, "20.00", False),
        ("backend", 20, "20.00", False),
        ("staff", 60, "60.00", False),
        ("staff", 0, "20.00", True),
        ("staff", 15, "35.00", True),  # too little to include ours
        ("deskhand", 0, "20.00", False),
        ("deskhand", 60, "80.00", True),
        ("deskhand", 80, "80.00", True),
    ],
)
async def test_a_refund_made_here_counts_once_and_never_more_than_was_paid_goes_back(
    sale, by, in_file, refunded, is_conflict
):
    await sale.load()
    await write(sale, "apply_refund", by, skus=["mug"])
    report = await sale.load(both={"total_refunded": in_file, "tracking_no": "T2"})
    assert (await payment(sale), bool(conflicts(sale, report))) == (
        ("80.00", refunded),
        is_conflict,
    )
    outcome, _, amount = await sale.verdict("lamp")
    assert (outcome == "allow") == (refunded == "20.00")
    assert float(refunded) + float(amount) <= 80


@pytest.mark.parametrize(
    ("in_files", "refunded"),
    [
        ([20, 18], "20.00"),
        ([20, 0, 18, 19], "20.00"),
        ([25, 18], "25.00"),
        ([20, 18, 26], "26.00"),
        ([15, 18], "38.00"),  # no file has shown ours yet, so these are other refunds
        ([15, 35, 18], "35.00"),
    ],
)
async def test_a_figure_below_an_earlier_files_is_not_another_refund(sale, in_files, refunded):
    await sale.load()
    await write(sale, "apply_refund", "staff", skus=["mug"])
    for figure in in_files:
        await sale.load(both={"total_refunded": figure})
    assert await payment(sale) == ("80.00", refunded)


async def test_units_that_staff_refunded_count_once(sale):
    await sale.load({"quantity": 3})
    await write(sale, "apply_refund", "staff", skus=["mug"])
    await sale.load({"quantity": 3, "refunded_quantity": 2}, both={"total_refunded": 40})
    assert (await sale.offer("mug"), await payment(sale)) == ("20.00", ("120.00", "40.00"))
    assert (await sale.verdict("mug", "mug"))[:2] == ("refuse", "not_that_many")


async def test_lines_keep_what_was_done_to_them_in_whatever_order_they_are_listed(sale):
    await sale.load()
    await write(sale, "apply_refund", skus=["mug"])
    lamp = {"sku": "lamp", "unit_price": 60, "line_discount": 6}
    mug = {"sku": "mug", "unit_price": 20}
    assert conflicts(sale, await sale.load(lamp | {"name": "Lamp"}, mug | {"name": "Mug"})) == []
    assert ((await sale.verdict("mug"))[0], await sale.offer("lamp")) == ("refuse", "54.00")


async def test_an_order_changed_while_unpaid_takes_its_payment_and_delivery(sale):
    await sale.load(both=UNPAID)
    await write(sale, "change_items", "staff", skus=["lamp"], new_skus=["tall"])
    report = await sale.load({}, {"sku": "tall", "unit_price": 70}, {"total_paid": 90})
    assert (conflicts(sale, report), await payment(sale)) == ([], ("90.00", "0.00"))
    assert (await sale.offer("tall"), (await sale.read())["total"]) == ("70.00", "90.00")


async def test_a_cheaper_variant_lowers_what_an_unpaid_order_comes_to(sale):
    await sale.load(both=UNPAID)
    await write(sale, "change_items", "staff", skus=["lamp"], new_skus=["tiny"])
    assert ((await sale.read())["total"], await payment(sale)) == ("65.00", ("0.00", "0.00"))
    report = await sale.load({}, {"sku": "tiny", "unit_price": 45}, {"total_paid": 65})
    assert (conflicts(sale, report), await payment(sale)) == ([], ("65.00", "0.00"))
    assert (await sale.offer("tiny"), (await sale.read())["total"]) == ("45.00", "65.00")


async def test_a_dearer_variant_charges_nothing_to_an_unpaid_order(sale):
    await sale.load(both=UNPAID)
    args = {"order_id": sale.number, "skus": ["lamp"], "new_skus": ["tall"]}
    step = {"id": "write", "tool": "change_items", "args": args}
    view = await sale.shop.ask([step], customer=sale.customer, yes=True)
    assert "making $90 to pay" in view.reply
    assert "charged" not in view.reply
    assert ((await sale.read())["total"], await payment(sale)) == ("90.00", ("0.00", "0.00"))
    assert await sale.offer(tool="cancel_order") == "0.00"


async def test_a_part_cancelled_while_unpaid_leaves_the_rest_to_be_paid_for(sale):
    await sale.load(both=UNPAID)
    await write(sale, "cancel_order", skus=["mug"])
    assert conflicts(sale, await sale.load(None, {"total_paid": 60})) == []
    assert (await sale.offer(), await payment(sale)) == ("60.00", ("60.00", "0.00"))


@pytest.mark.parametrize("paid", [60, 70])  # less what went back, or as it came in
async def test_what_a_change_paid_back_is_not_added_to_a_part_payment(sale, paid):
    await sale.load(both=PENDING | {"order_total": 80, "total_paid": 70})
    await write(sale, "cancel_order", "staff", skus=["mug"])
    figures = {"order_total": 60, "total_paid": paid, "total_refunded": 10}
    await sale.load(None, both=PENDING | figures)
    assert await payment(sale) == ("70.00", "10.00")
    assert await sale.offer(tool="cancel_order") == "60.00"


@pytest.mark.parametrize("column", ["total_paid", "order_total"])
@pytest.mark.parametrize(
    ("first", "new", "total"),
    [(UNPAID, "tiny", 65), (UNPAID, "tall", 90), (UNPAID, None, 20), (PENDING, "tiny", 65)],
)
async def test_a_change_counts_once_where_a_file_has_the_old_goods_and_the_new_total(
    sale, first, new, total, column
):
    await sale.load(both=first)
    swap = {"new_skus": [new]} if new else {}
    await write(sale, "change_items" if new else "cancel_order", "staff", skus=["lamp"], **swap)
    report = await sale.load(both={column: total})
    assert (await sale.offer(), (await sale.read())["total"]) == (f"{total}.00", f"{total}.00")
    assert "that Lamp was sent; its change or cancellation here stands." in conflicts(sale, report)


async def test_a_change_that_the_shop_did_not_make_is_named(sale):
    await sale.load(both=PENDING | {"sent": "no"})
    await write(sale, "change_items", skus=["lamp"], new_skus=["tall"])
    await write(sale, "change_address", address="2 New Street")
    report = await sale.load(both={"sent": "yes", "address": "1 Old Road"})
    assert conflicts(sale, report) == [
        "that Lamp was sent; its change or cancellation here stands.",
        "that it goes to '1 Old Road'; '2 New Street', which was given here, stands.",
    ]
    assert await sale.offer("tall") == "70.00"


@pytest.mark.parametrize(
    ("first", "later", "status", "words"),
    [
        (PENDING, {}, "cancelled", "cancelled and refunded here"),
        (UNPAID, {"total_paid": 80}, "delivered", "cancelled here while unpaid"),
        (UNPAID, PENDING | {"total_paid": 80}, "cancelled", "is owed 80.00 USD"),
    ],
)
async def test_a_cancelled_order_that_went_on_in_the_shop_is_named(
    sale, first, later, status, words
):
    await sale.load(both=first)
    await write(sale, "cancel_order")
    [conflict] = conflicts(sale, await sale.load(both=later))
    assert (words in conflict, (await sale.read())["status"]) == (True, status)


async def test_a_payment_never_falls_below_what_has_gone_back(sale):
    await sale.load()
    await write(sale, "apply_refund", skus=["mug"])
    [conflict] = conflicts(sale, await sale.load(both={"total_paid": 0}))
    assert ("20.00 USD has gone back" in conflict, await payment(sale)) == (
        True,
        ("20.00", "20.00"),
    )


async def test_a_refunded_order_cannot_pass_to_another_customer(sale):
    await sale.load()
    await write(sale, "apply_refund", skus=["mug"])
    report = await sale.load(both={"customer_id": "another"})
    assert (report.imported, report.problems[0].column) == (0, "customer_id")


async def test_an_order_that_an_earlier_version_stored_gains_its_facts_from_the_same_file(own_shop):
    upgrade = Path(store.__file__).with_name("migrations") / "0015_refunds_by_staff.sql"
    async with own_shop() as shop:
        sale = Sale(shop)
        # That version took a line's discount off its price, and refunded the price without tax.
        await shop.db.execute(
            f"""
            INSERT INTO store.orders (order_id, customer_id, status, paid, extras, currency, fingerprint)
            VALUES ('#{sale.number}', '{sale.customer}', 'shipped', 104, 14, 'USD', gen_random_uuid());
            INSERT INTO store.order_lines (order_id, line, sku, name, quantity, unit_price, refunded)
            VALUES ('#{sale.number}', 1, 's1', 'Item 1', 1, 50, 0), ('#{sale.number}', 2, 's2', 'Item 2', 1, 40, 1);
            INSERT INTO store.changes VALUES ('k', '#{sale.number}', 'refund', '{{"lines": [2], "skus": ["s2"]}}');
            INSERT INTO store.ledger VALUES ('k', '#{sale.number}', 'refund', 40, 'USD');
            {upgrade.read_text("utf-8")}
            """
        )
        first = totals(90, 10, 5, 9, 104) | price(60, discount=10) | {"Refunded Amount": 40}
        assert (await sale.load_shopify(first, price(40))).notes == []
        assert (await sale.offer("s1"), await payment(sale)) == ("55.00", ("104.00", "40.00"))


@pytest.fixture(scope="module")
async def staffed_shop(own_shop):
    async with own_shop(policy=None) as shop:
        await shop.load("products", LAMPS)
        yield shop


@pytest.fixture
def staffed(staffed_shop):
    """A sale under the default policy, whose writes are tasks."""
    return Sale(staffed_shop)


async def task(sale, tool, **args):
    step = {"id": "write", "tool": tool, "args": {"order_id": sale.number, **args}}
    view = await sale.shop.ask([step], customer=sale.customer, yes=True)
    return await sale.shop.until(view, "awaiting_report")


async def finish(sale, view):
    await report_work(sale.shop.client, view.actions[0].id, Report(outcome="done", by="office"))
    await sale.shop.until(view, "done")


@pytest.mark.parametrize("shown", [1, 2])
async def test_units_count_once_whether_or_not_a_file_shows_them_before_the_report(staffed, shown):
    await staffed.load({"quantity": 3, "refunded_quantity": 1}, both=PENDING)
    view = await task(staffed, "cancel_order", skus=["mug"])
    await staffed.load({"quantity": 3, "refunded_quantity": shown}, both=PENDING)
    await finish(staffed, view)
    assert await staffed.offer(tool="cancel_order") == "80.00"


async def test_a_refund_shown_before_its_report_counts_once_when_a_file_lowers_it(staffed):
    await staffed.load(both=PENDING)
    view = await task(staffed, "cancel_order", skus=["mug"])
    await staffed.load(both=PENDING | {"total_refunded": 20})
    await finish(staffed, view)
    report = await staffed.load(both=PENDING | {"total_refunded": 18})
    assert conflicts(staffed, report) == [
        "that 18.00 USD was refunded; 20.00 USD stands as refunded."
    ]
    assert await staffed.offer(tool="cancel_order") == "60.00"


async def test_goods_that_a_file_shows_as_changed_before_the_report_are_changed_once(staffed):
    await staffed.load(both=PENDING)
    view = await task(staffed, "change_items", skus=["lamp"], new_skus=["tall"])
    changed = ({}, {"sku": "tall", "unit_price": 70}, PENDING | {"tracking_no": "T9"})
    [conflict] = conflicts(staffed, await staffed.load(*changed))
    assert "report its open task" in conflict
    await finish(staffed, view)
    assert conflicts(staffed, await staffed.load(*changed)) == []
    order = await staffed.read()
    assert ([item["sku"] for item in order["items"]], order["total"]) == (["mug", "tall"], "90.00")
    assert await payment(staffed) == ("90.00", "0.00")


@pytest.mark.parametrize(
    ("later", "words"),
    [({}, "staff still have open"), (PENDING | {"total_refunded": 30}, "too little is left")],
)
async def test_a_file_that_overtakes_an_open_task_is_named(staffed, later, words):
    await staffed.load(both=PENDING)
    await task(staffed, "cancel_order")
    [conflict] = conflicts(staffed, await staffed.load(both=later))
    assert words in conflict


@pytest.mark.parametrize("is_reported", [True, False])
@pytest.mark.parametrize(
    ("other", "in_file", "refunded"),
    [(20, 20, "20.00"), (12, 20, "20.00"), (12, 12, "32.00")],  # the last is another refund
)
async def test_a_refund_counts_once_on_whichever_line_of_its_sku_a_file_shows_it(
    staffed, other, in_file, refunded, is_reported
):
    second = {"sku": "mug", "name": "Mug", "unit_price": other}
    await staffed.load({}, second, PENDING)
    view = await task(staffed, "cancel_order", skus=["mug"])
    if is_reported:
        await finish(staffed, view)
    await staffed.load({}, second | {"refunded_quantity": 1}, PENDING | {"total_refunded": in_file})
    if not is_reported:
        await finish(staffed, view)
    assert (await payment(staffed))[1] == refunded
    if refunded == "20.00":
        assert await staffed.offer(tool="cancel_order") == f"{other}.00"
