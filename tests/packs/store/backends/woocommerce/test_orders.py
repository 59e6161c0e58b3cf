from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from deskhand import Unavailable
from deskhand.packs.store.records.pricing import Bill, BillLine
from tests.packs.store.backends.loopback_shop import Item, Variant
from tests.packs.store.backends.woocommerce.support import ANN, LAMP, MUGS


async def numbers_of(woo, customer_id):
    return [order.number async for order in woo.orders_of(customer_id)]


def bill_of(order):
    lines = [
        BillLine(
            line=n,
            quantity=one.quantity,
            unit_price=one.unit_price,
            discount=one.discount,
            tax=one.tax,
        )
        for n, one in enumerate(order.lines)
    ]
    figures = {"shipping": order.shipping, "tax": order.tax, "listed_total": order.total}
    return Bill(currency=order.currency, lines=lines, paid=order.paid, **figures)


async def test_an_order_has_its_lines_its_money_and_its_parcel(shop, woo):
    ann = shop.add_customer("Ann@Example.com")
    product = shop.add_product("Mug", [Variant("MUG", "10.00")])
    items = [MUGS, Item("SET", "Salt & pepper", "40.00", tax="3.20")]
    number = shop.add_order(ANN, items, shipping="5.00", shipping_tax="0.40", tracking_no="1Z9")
    shop.refund_by_hand(number, {"MUG": 1})

    order = await woo.order(number)

    mugs, pair = order.lines
    assert (order.number, order.owners) == (number, {ann, ANN})
    assert (mugs.variant_id, mugs.quantity, mugs.refunded) == (product, 3, 1)
    assert (mugs.unit_price, mugs.discount, mugs.tax) == (10, 3, Decimal("2.16"))
    assert (pair.name, pair.variant_id, pair.refunded) == ("Salt & pepper", None, 0)
    money = (order.shipping, order.tax, order.total, order.paid, order.refunded)
    assert list(map(str, money)) == ["5.00", "5.76", "77.76", "77.76", "9.72"]
    assert [(one.tracking_no, one.carrier) for one in order.parcels] == [("1Z9", "UPS")]
    assert (
        order.ordered_at == order.shipped_at == shop.order(number).created_at.replace(microsecond=0)
    )
    assert (order.address, order.payment_method) == (
        "1 Old Road, Portland, OR, 97201, US",
        "Credit card",
    )


async def test_a_number_is_not_taken_for_another_orders_id(shop, woo):
    anns, bobs = shop.add_order(ANN, [MUGS]), shop.add_order("bob@example.com", [LAMP])
    assert anns == f"#{shop.order(bobs).id}"
    assert (await woo.order(anns)).owners == {ANN}
    assert (await woo.order(bobs.lstrip("#"))).owners == {"bob@example.com"}
    assert await woo.order(str(shop.order(anns).id)) is None


@pytest.mark.parametrize("numbering", [str, "WC-{}".format])
async def test_a_number_that_holds_the_id_takes_one_call(shop, woo, numbering):
    shop.numbering = numbering
    number = shop.add_order(ANN, [MUGS])
    assert (await woo.order(f" {number.lower()} ")).number == number
    assert shop.calls.total() == 1


async def test_a_number_is_found_behind_pages_of_orders_that_mention_it(shop, woo):
    number = shop.add_order(ANN, [MUGS], days_ago=9)
    for _ in range(120):
        shop.add_order("bob@example.com", [Item("BOOK", f"{number[1:]} nights", "9")])
    assert (await woo.order(number)).owners == {ANN}


async def test_a_search_that_is_given_up_does_not_say_there_is_no_such_order(shop, woo):
    for _ in range(1001):
        shop.add_order(ANN, [MUGS])
    with pytest.raises(Unavailable, match="too many orders"):
        await woo.order("1")

    for order in shop.orders.values():  # without a numbering plugin, there is nothing to search
        order.number = str(order.id)
    assert await woo.order("1") is None


@pytest.mark.parametrize(
    "number",
    ["", "#", "0", "100", "%", "*", "Mug", ANN, "1001&customer=0", "../customers", "1000/refunds", "1001 OR 1=1", "1001%20", "１００１", "\x00\ud800", "9" * 40, "9" * 9000],
    ids=lambda number: ascii(number[:20]),
)  # fmt: skip
async def test_only_the_exact_number_finds_an_order(shop, woo, number):
    shop.add_order(ANN, [MUGS])
    assert await woo.order(number) is None


@pytest.mark.parametrize("status", ["trash", "checkout-draft"])
async def test_a_basket_or_a_binned_order_is_no_order(shop, woo, status):
    shop.numbering = str
    number = shop.add_order(ANN, [MUGS], status)
    assert (await woo.order(number), await numbers_of(woo, ANN)) == (None, [])


@pytest.mark.parametrize(
    ("theirs", "tracking_no", "ours"),
    [
        ("on-hold", None, "pending"),
        ("processing", None, "pending"),
        ("processing", "1Z9", "shipped"),
        ("packed", None, "“packed”"),
        ("packed", "1Z9", "shipped"),
        ("completed", None, "shipped"),
        ("cancelled", "1Z9", "cancelled"),
        ("failed", None, "“failed”"),
    ],
)
async def test_no_status_of_woocommerce_means_delivered(shop, woo, theirs, tracking_no, ours):
    order = await woo.order(shop.add_order(ANN, [MUGS], theirs, tracking_no=tracking_no))
    assert (order.status, order.delivered_at) == (ours, None)
    is_sent = None if ours.startswith("“") else ours == "shipped"
    assert (order.lines[0].is_sent, order.may_have_arrived) == (is_sent, is_sent is not False)


@pytest.mark.parametrize(("before", "after"), [("shipped", "shipped"), ("pending", "“refunded”")])
async def test_a_fully_refunded_order_says_that_it_was_sent_where_that_is_known(
    shop, woo, before, after
):
    number = shop.add_order(ANN, [LAMP], before)
    shop.refund_by_hand(number, {"LAMP": 1})
    assert (await woo.order(number)).status == after


async def test_cash_on_delivery_is_not_paid_while_it_is_processing(shop, woo):
    order = await woo.order(shop.add_order(ANN, [LAMP], "processing", gateway="cod", is_paid=False))
    assert (order.total, order.paid) == (Decimal("43.20"), 0)


async def test_prices_that_include_tax_are_given_as_the_customer_saw_them(shop, woo):
    shop.currency, shop.prices_include_tax = "GBP", True
    items = [
        Item("TEA", "Tea", "9.99", tax="1.665"),
        Item("POT", "Pot", "12.00", 2, "6.00", "3.00"),
    ]
    order = await woo.order(shop.add_order(ANN, items, shipping="4.00", shipping_tax="0.80"))

    assert [(one.unit_price, one.discount) for one in order.lines] == [
        (Decimal("9.99"), 0),
        (12, 6),
    ]
    assert (order.shipping, order.total) == (Decimal("4.80"), Decimal("32.79"))
    assert (bill_of(order).unknown, bill_of(order).worth({1: 1}).total) == (None, 9)


async def test_tax_that_the_shop_rounds_only_in_the_total_still_adds_up(shop, woo):
    items = [Item(sku, sku, "1.00", tax="0.085") for sku in "ABC"]
    order = await woo.order(shop.add_order(ANN, items))
    assert sum(line.tax for line in order.lines) == order.tax == Decimal("0.26")
    assert bill_of(order).unknown is None


async def test_every_refund_counts_however_many_there_are(shop, woo):
    number = shop.add_order(ANN, [Item("PIN", "Pin", "1.00", 200)])
    for _ in range(101):
        shop.refund_by_hand(number, {"PIN": 1})
    order = await woo.order(number)
    assert (order.refunded, order.lines[0].refunded) == (101, 101)


async def test_goods_sold_by_length_are_one_piece(shop, woo):
    [line] = (await woo.order(shop.add_order(ANN, [Item("SILK", "Silk", "20", 1.5)]))).lines
    assert (line.quantity, line.unit_price) == (1, 30)


async def test_tracking_is_read_in_the_shapes_that_php_gives_it(shop, woo):
    number = shop.add_order(ANN, [LAMP], tracking_no="1Z9")
    parcel = {"custom_tracking_provider": "Bike", "tracking_number": 77, "date_shipped": ""}
    shop.order(number).meta_data[0]["value"] = {"1": parcel, "2": {}, "3": None}
    order = await woo.order(number)
    assert [(one.tracking_no, one.carrier) for one in order.parcels] == [("77", "Bike")]
    assert order.shipped_at < datetime.now(UTC) - timedelta(days=2)


async def test_an_email_has_its_accounts_orders_and_its_guest_orders_newest_first(shop, woo):
    as_guest = [shop.add_order(ANN.upper(), [MUGS], days_ago=day) for day in range(2, 70, 2)]
    ann = shop.add_customer(ANN)
    signed_in = [shop.add_order(ANN, [MUGS], days_ago=day) for day in range(1, 69, 2)]
    shop.order(signed_in[0]).billing["email"] = "work@example.com"
    shop.add_order("joann@example.com", [MUGS])

    both = [number for pair in zip(signed_in, as_guest, strict=True) for number in pair]
    assert await numbers_of(woo, ANN) == both
    assert ANN in (await woo.order(signed_in[0])).owners
    assert await numbers_of(woo, ann) == signed_in


async def test_the_first_orders_are_given_before_further_pages_are_read(shop, woo):
    for _ in range(70):
        shop.add_order(ANN, [MUGS])
    await anext(woo.orders_of(ANN))
    assert shop.calls.total() == 2


@pytest.mark.parametrize(
    "customer_id", ["0", "00", "", "@", "example.com", "a b@c", "1&search=", "424242"]
)
async def test_guests_orders_are_nobody_elses(shop, woo, customer_id):
    shop.add_order(ANN, [MUGS])
    shop.add_order("", [MUGS])
    assert await numbers_of(woo, customer_id) == []
    assert await woo.customer(customer_id) is None


async def test_an_email_and_a_sku_are_not_read_as_html(shop, woo):
    order = await woo.order(shop.add_order("a&amp@example.com", [Item("RED&GT", "Car", "5")]))
    assert (order.owners, order.lines[0].sku) == ({"a&amp@example.com"}, "RED&GT")


async def test_a_billing_email_cannot_pose_as_a_customers_id(shop, woo):
    ann = shop.add_customer(ANN)
    assert (await woo.order(shop.add_order(ann, [MUGS]))).owners == set()


async def test_a_customer_is_found_by_id_or_by_email_whatever_their_role(shop, woo):
    email = "ann+shop@example.com"
    ann = shop.add_customer(email, "Ann Lee")
    shop.customers[int(ann)]["role"] = "subscriber"
    customer = await woo.customer(email)
    assert customer == await woo.customer(ann)
    assert (customer.id, customer.name, customer.email) == (ann, "Ann Lee", email)
    assert customer.address == "1 Old Road, Portland, OR, 97201, US"
