"""From a file's discounts, tax and refunds to what a customer is offered."""

from datetime import timedelta
from decimal import Decimal
from itertools import count

import pytest

from deskhand.core.errors import InvalidInput
from tests.packs.store.importers.conftest import problems
from tests.packs.store.importers.test_orders import TODAY
from tests.support.shop import refund

_NUMBERS = count(7000)


def csv_of(rows):
    columns = list(dict.fromkeys(column for row in rows for column in row))
    cells = ([str(row.get(column, "")) for column in columns] for row in rows)
    return "".join(",".join(line) + "\n" for line in [columns, *cells])


class Sale:
    """An order of a mug at 20 and a lamp at 60, for a customer who has no other."""

    def __init__(self, shop):
        self.shop, self.number = shop, str(next(_NUMBERS))
        self.customer = f"buyer{self.number}@example.com"

    async def load(self, mug=(), lamp=(), both=(), options=()):
        """In our own format. A line that is None is left out."""
        order = {"order_id": self.number, "customer_id": self.customer, "status": "delivered"}
        order |= {"delivered_at": TODAY, "currency": "USD", "quantity": 1}
        rows = [
            order
            | {"sku": sku, "name": sku.title(), "unit_price": price, **dict(both), **dict(own)}
            for sku, price, own in (("mug", 20, mug), ("lamp", 60, lamp))
            if own is not None
        ]
        return await self.shop.load("orders", csv_of(rows), **dict(options))

    async def load_shopify(self, first, *further, days_ago=3):
        """The order's own figures go on its first row."""
        day = f"{TODAY - timedelta(days=days_ago)} 10:00:00 +0000"
        order = {"Financial Status": "paid", "Fulfillment Status": "fulfilled", "Currency": "USD"}
        line = {"Name": f"#{self.number}", "Email": self.customer, "Lineitem quantity": 1}
        line |= {"Lineitem taxable": "true", "Lineitem fulfillment status": "fulfilled"}
        rows = [order | {"Fulfilled at": day} | first, *further]
        rows = [line | {"Lineitem name": f"Item {n}", "Lineitem sku": f"s{n}"} | row for n, row in enumerate(rows, 1)]  # fmt: skip
        return await self.shop.load("orders", csv_of(rows))

    async def verdict(self, *skus, tool="apply_refund"):
        step = refund(self.number, *skus) | {"tool": tool}
        [action] = (await self.shop.ask([step], customer=self.customer)).actions
        return action.verdict["outcome"], action.verdict["rule"], action.to_customer

    async def offer(self, *skus, **how):
        outcome, rule, amount = await self.verdict(*skus, **how)
        assert outcome == "allow", rule
        return str(amount)

    async def read(self, tool="query_order"):
        return (await self.shop.call(tool, self.customer, order_id=self.number))[0]


@pytest.fixture
def sale(mine):
    return Sale(mine)


def price(amount, **more):
    return {"Lineitem price": amount} | {f"Lineitem {key}": value for key, value in more.items()}


def totals(subtotal, discount, shipping, taxes, total):
    names = ["Subtotal", "Discount Amount", "Shipping", "Taxes", "Total"]
    return dict(zip(names, [subtotal, discount, shipping, taxes, total], strict=True))


@pytest.mark.parametrize(
    ("figures", "first", "second", "offered"),
    [
        (totals(90, 10, 12, "7.20", "109.20"), {}, {}, "58.32"),
        (totals(100, 10, 12, "7.20", "109.20"), {}, {}, "58.32"),  # a subtotal before the discount
        (totals(100, 0, 0, 8, 108), {}, {"taxable": "false"}, "68.00"),
        (totals(100, 0, 5, "16.67", 105), {}, {}, "60.00"),  # the prices include the tax
        (totals(90, 10, 0, 0, 90), {"discount": 10}, {}, "50.00"),  # which Discount Amount includes
        (totals(81, 19, 0, 0, 81), {"discount": 10}, {}, "45.00"),
        (totals(81, 9, 0, 0, 81), {"discount": 10}, {}, "45.00"),  # and here does not
        (totals(100, 12, 12, 0, 100), {}, {}, "60.00"),  # a code for free shipping
        (totals(100, 12, 0, 0, 100), {}, {}, "60.00"),
        (totals(90, 22, 12, 0, 90), {}, {}, "54.00"),
    ],
)
async def test_a_shopify_line_is_worth_what_was_paid_for_it(sale, figures, first, second, offered):
    report = await sale.load_shopify(figures | price(60, **first), price(40, **second))
    assert (report.problems, report.notes) == ([], [])
    assert await sale.offer("s1") == offered
    assert Decimal((await sale.read())["total"]) == Decimal(figures["Total"])


async def test_tax_comes_back_with_the_goods(sale):
    await sale.load_shopify(totals(50, 0, 0, 4, 54) | price(50))
    assert await sale.offer() == "54.00"


async def test_the_window_counts_from_dispatch_where_there_is_no_delivery_date(sale):
    await sale.load_shopify(totals(50, 0, 0, 0, 50) | price(50), days_ago=400)
    assert (await sale.verdict())[:2] == ("refuse", "past_window")


async def test_a_partly_sent_order_is_not_called_unsent(sale):
    await sale.load({"sent": "yes"}, {"sent": "no"}, {"status": "pending", "delivered_at": ""})
    _, view = await sale.shop.call("query_order", sale.customer, order_id=sale.number)
    assert "Only part of it" in view.reply
    assert "not been sent" not in view.reply


async def test_lines_of_one_name_are_counted_together(sale):
    await sale.load({"name": "Lamp", "quantity": 2})
    _, view = await sale.shop.call("query_order", sale.customer, order_id=sale.number)
    assert "(Lamp × 3, $100)" in view.reply


async def test_a_refusal_names_the_item_that_was_refunded_if_others_were_not(sale):
    await sale.load({"refunded_quantity": 1}, {"refunded_quantity": 0})
    view = await sale.shop.ask([refund(sale.number, "mug")], customer=sale.customer)
    assert "The Mug has already been refunded" in view.reply


async def test_the_unsent_line_of_a_partly_sent_order_can_be_cancelled(sale):
    first = totals(100, 0, 0, 0, 100) | price(60) | {"Fulfillment Status": "partial"}
    await sale.load_shopify(first, price(40) | {"Lineitem fulfillment status": "pending"})
    assert await sale.offer("s2", tool="cancel_order") == "40.00"
    assert (await sale.verdict("s1", tool="cancel_order"))[0] == "refuse"


async def test_totals_that_do_not_add_up_are_counted_and_need_a_supervisor(sale):
    report = await sale.load_shopify(
        totals(100, 0, 0, 0, 107) | price(60) | {"Duties": 7}, price(40)
    )
    assert "Duties" in report.notes[0]
    assert (
        f"do not add up, such as #{sale.number}, need a supervisor for a refund: 1."
        in report.notes[1]
    )
    assert (await sale.verdict("s1"))[:2] == ("supervisor", "totals_differ")


@pytest.mark.parametrize(
    ("both", "parts"),
    [
        ({"total_paid": 40}, {"price": 60, "to_balance": -30}),
        ({"order_discount": 8, "order_total": 60}, {"price": 60, "discount": -6, "to_balance": -9}),
    ],
)
async def test_what_a_total_falls_short_by_is_not_called_a_discount(sale, both, parts):
    await sale.load(both=both)
    [action] = (await sale.shop.ask([refund(sale.number, "lamp")], customer=sale.customer)).actions
    told = action.verdict["inputs"]["parts"]
    assert {name: Decimal(amount) for name, amount in told.items()} == parts
    assert (action.verdict["rule"], action.to_customer) == ("totals_differ", sum(parts.values()))


async def test_a_single_line_cost_its_lower_total_and_no_discount_is_claimed(sale):
    await sale.load(mug=None, both={"order_total": 51})
    [action] = (await sale.shop.ask([refund(sale.number, "lamp")], customer=sale.customer)).actions
    assert (action.verdict["outcome"], action.to_customer) == ("allow", 51)
    assert action.verdict["inputs"]["parts"].keys() == {"price", "to_balance"}


@pytest.mark.parametrize(
    ("mug", "lamp", "both", "offered", "total"),
    [
        ({}, {"line_discount": 10, "line_tax": 4}, {"shipping": 5}, "54.00", 79),
        ({}, {}, {"order_discount": 8}, "54.00", 72),
        ({}, {"Item Discount": "-10.00"}, {"Order Total": 70, "Refunded Amount": 0}, "50.00", 70),
        ({}, {}, {"Order Total": 72, "Discount": 8}, "54.00", 72),  # the order's, on each row
        ({}, {}, {"Order Total": 64, "Discount": 8}, "52.00", 64),  # each line's
        ({}, {}, {"Total": 88, "Tax": 8}, "66.00", 88),
        ({"Total": 22, "Tax": 2}, {"Total": 66, "Tax": 6}, {"Shipping": 5}, "66.00", 93),
        ({"Line Total": 20}, {"Line Total": 45}, {}, "45.00", 65),
        ({}, {"Discount": 10}, {"Total Discount": 17}, "45.00", 63),
        ({"税额": 2}, {"商品优惠": 10, "税额": 4}, {"运费": 5, "订单金额": 81}, "54.00", 81),
        ({"taxable": "no"}, {}, {"Total Tax": 6}, "66.00", 86),
    ],
)
async def test_our_own_format_is_read_under_the_headings_that_people_write(
    sale, mug, lamp, both, offered, total
):
    report = await sale.load(mug, lamp, both)
    assert (report.problems, report.notes) == ([], [])
    assert await sale.offer("lamp") == offered
    assert Decimal((await sale.read())["total"]) == total
    assert Decimal((await sale.read("query_payment"))["paid"]) == total


async def test_a_line_on_final_sale_is_not_taken_back(sale):
    await sale.load({"final_sale": "yes"})
    assert ((await sale.verdict("mug"))[0], await sale.offer("lamp")) == ("refuse", "60.00")


@pytest.mark.parametrize("heading", ["total_refunded", "Refunded Amount", "退款金额"])
async def test_a_refund_in_the_shop_that_names_no_line_needs_a_supervisor(sale, heading):
    await sale.load({heading: 20})
    for sku in ("mug", "lamp"):
        assert (await sale.verdict(sku))[:2] == ("supervisor", "refunded_elsewhere")


@pytest.mark.parametrize("money", [{}, {"total_refunded": 20}])
async def test_a_refund_in_the_shop_that_names_its_line_leaves_the_others_as_they_were(sale, money):
    await sale.load({"refunded_quantity": 1}, both=money)
    assert ((await sale.verdict("mug"))[0], await sale.offer("lamp")) == ("refuse", "60.00")


@pytest.mark.parametrize("said", [{"status": "Refunded"}, {"Payment Status": "refunded"}])
async def test_an_order_that_is_only_called_refunded_is_refunded_in_full(sale, said):
    await sale.load(both=said)
    assert (await sale.read("query_payment"))["refunded"] == "80.00"


@pytest.mark.parametrize(
    "columns",
    [
        {"Money returned": 20, "Order Total": 80},
        {"Refund date": "2026-01-05"},
        {"Erstattet": "20.00", "Order Total": 80},
        {"Voucher": 5},
        {"Discount (%)": 10},
        {"积分抵扣": 5},
    ],
)
async def test_an_unread_column_that_could_change_a_refund_stops_the_import(sale, columns):
    heading = next(iter(columns))
    with pytest.raises(InvalidInput, match="--ignore") as refusal:
        await sale.load(both=columns)
    assert (heading in str(refusal.value), await sale.read()) == (True, None)
    assert (await sale.load(both=columns, options={"ignored": [heading]})).imported == 1


async def test_other_unread_columns_do_not_and_are_named(sale):
    harmless = {"Weight": "1.50", "Unit cost": "4.20", "Shipping method": "DHL", "Chargeback": 0}
    report = await sale.load(
        both=harmless | {"Arrived": TODAY, "Paid by gift card": 30, "Order Total": 80}
    )
    figures, others = report.notes
    assert figures == "These columns of figures were not read: Paid by gift card."
    assert others.startswith("These columns were not read: Weight, Shipping method, Arrived. ")


@pytest.mark.parametrize(
    ("mug", "lamp", "column"),
    [
        ({"refunded_quantity": 2}, {}, "refunded_quantity"),
        ({"折扣": "0.9"}, {}, "折扣"),
        ({"Order Total": 80}, {"Order Total": 60}, "Order Total"),
        ({"Line Total": 25}, {}, "Line Total"),
        ({"order_discount": 81}, {}, None),
        ({"Payment Status": "Partially refunded"}, {}, None),
    ],
)
async def test_an_order_whose_figures_cannot_be_right_is_left_out(sale, mug, lamp, column):
    report = await sale.load(mug, lamp)
    assert (report.imported, problems(report)) == (0, [(2, column)])


async def test_orders_in_no_known_currency_are_refused(mine):
    await mine.load("products", "name,price\nMug,£5\nJug,€5")  # so the shop has no one currency
    with pytest.raises(InvalidInput, match="--currency"):
        await mine.load(
            "orders", "order_id,customer_id,status,name,qty,price\n1,a,pending,Mug,1,$5"
        )
