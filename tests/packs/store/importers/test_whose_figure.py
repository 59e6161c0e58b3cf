"""A heading such as `VAT` or `Discount`, which may be of a line or of its whole order."""

import pytest

from deskhand.core.errors import InvalidInput
from tests.packs.store.importers.test_orders import TODAY
from tests.packs.store.importers.test_what_was_paid import Sale


@pytest.fixture
def sale(mine):
    return Sale(mine)


@pytest.mark.parametrize(
    ("heading", "column"),
    [("VAT", "tax"), ("Tax", "tax"), ("税额", "tax"), ("Discount Amount", "discount")],
)
@pytest.mark.parametrize(("mug", "lamp"), [(8, 8), (8, ""), (8, 0), ("", 8)])
async def test_with_no_total_it_is_not_guessed(sale, heading, column, mug, lamp):
    with pytest.raises(InvalidInput) as refusal:
        await sale.load({heading: mug}, {heading: lamp}, {"shipping": 4})
    for remedy in (f'--column "{column}={heading}"', f'--column "order_{column}={heading}"'):
        assert remedy in str(refusal.value)
    assert await sale.read() is None


@pytest.mark.parametrize(
    ("mug", "lamp"),
    [
        ({"VAT": 8, "Order Total": 88}, {}),
        ({"Discount": 8, "Order Total": 72}, {}),
        ({"VAT": 8, "Line Total": 20}, {"VAT": 8, "Line Total": 60}),
    ],
)
async def test_nor_with_totals_that_fit_both_readings(sale, mug, lamp):
    with pytest.raises(InvalidInput, match="--column"):
        await sale.load(mug, lamp)


@pytest.mark.parametrize(
    ("heading", "column", "offered"),
    [
        ("Tax", "tax", "28.00"),
        ("Tax", "order_tax", "22.00"),
        ("Discount", "discount", "12.00"),
        ("Discount", "order_discount", "18.00"),
    ],
)
async def test_the_option_says_which(sale, heading, column, offered):
    await sale.load(both={heading: 8}, options={"columns": {column: heading}})
    assert await sale.offer("mug") == offered


@pytest.mark.parametrize(
    ("mug", "lamp", "offered"),
    [
        ({"VAT": 2}, {"VAT": 6}, "22.00"),
        ({"Line Tax (USD)": 8}, {"Line Tax (USD)": 8}, "28.00"),
        ({"line_discount": 8}, {}, "12.00"),
        ({"Discount": 8, "Line Total": 12}, {"Discount": 8, "Line Total": 52}, "12.00"),
        ({"VAT": 8, "Total": 28}, {"Total": 60}, "28.00"),
        ({"Tax": 8, "Total Tax": 16}, {"Tax": 8}, "28.00"),
        ({"VAT": 8}, None, "28.00"),  # from here on, both readings give the same refunds
        ({"VAT": 0}, {"VAT": 0}, "20.00"),
        ({"VAT": 8}, {"taxable": "no"}, "28.00"),
        ({"VAT": 8, "Order Total": 80}, {}, "20.00"),
    ],
)
async def test_a_file_that_leaves_no_doubt_needs_no_option(sale, mug, lamp, offered):
    await sale.load(mug, lamp)
    assert await sale.offer("mug") == offered


@pytest.mark.parametrize("other", [("2,", "6,"), ("2,84", "2,84")])
async def test_one_order_settles_it_for_the_whole_file(sale, other):
    rows = [
        f"{number},{sale.customer},delivered,{TODAY},USD,1,{goods},{figures}"
        for number, both in ((sale.number, ("8,", "8,")), (f"{sale.number}b", other))
        for goods, figures in zip(("mug,20", "lamp,60"), both, strict=True)
    ]
    headings = "order_id,customer_id,status,delivered_at,currency,qty,name,price,VAT,order_total"
    await sale.shop.load("orders", "\n".join([headings, *rows]))
    assert await sale.offer("mug") == "28.00"
