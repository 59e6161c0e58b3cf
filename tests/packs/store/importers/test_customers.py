import pytest

from deskhand.core.errors import InvalidInput
from tests.packs.store.importers.conftest import problems

ORDERS = "order_id,customer_id,status,name,quantity,unit_price,currency,Payment Method\n"


async def profile(shop, customer, *fields):
    found, _ = await shop.call("query_customer", customer)
    return tuple(found[name] for name in fields)


async def test_customers_are_read_as_people_save_them(mine):
    report = await mine.load(
        "customers",
        "Customer ID;Full Name;E-mail;Phone;Store Credit\n"
        "Kim@Example.com;Kim Lee;kim@example.com;0123 456;1.234,50 €\n"
        "007;;;;\n;Nobody;;;\ntwice;A;;;\ntwice;B;;;\nowing;;;;-5 €\n",
    )
    assert (report.imported, problems(report)) == (
        2,
        [(4, "Customer ID"), (6, "Customer ID"), (7, "Store Credit")],
    )
    assert await profile(mine, "kim@example.com", "name", "phone", "store_credit", "currency") == (
        "Kim Lee", "0123 456", "1234.50", "EUR",
    )  # fmt: skip


async def test_an_email_address_that_serves_as_the_id_is_still_the_email_address(mine):
    await mine.load("customers", "Email,Name\nbo@example.com,Bo", columns={"customer_id": "email"})
    assert await profile(mine, "bo@example.com", "email") == ("bo@example.com",)


async def test_the_same_file_again_undoes_nothing_that_was_done_here(mine):
    file = "customer_id,name,address,store_credit,currency\nann,Ann,1 Old Road,10,USD\n"
    orders = ORDERS + "c-1,ann,pending,Mug,3,20,USD,Visa ending 1234\n"
    await mine.load("customers", file)
    await mine.load("orders", orders)
    for tool, args in [
        ("cancel_order", {"order_id": "c-1", "skus": ["mug"], "refund_to": "store_credit"}),
        ("change_default_address", {"address": "2 New Road"}),
    ]:
        await mine.ask([{"id": "write", "tool": tool, "args": args}], customer="ann", yes=True)

    await mine.load("customers", file)
    await mine.load("orders", orders.replace("pending", "shipped"))
    assert await profile(mine, "ann", "address", "store_credit") == ("2 New Road", "30.00")
    order, _ = await mine.call("query_order", "ann", order_id="c-1")
    assert (order["status"], order["items"][0]["quantity"], order["payment_method"]) == (
        "shipped",
        2,
        "Visa ending 1234",
    )

    await mine.load("customers", "customer_id,store_credit\nann,4\n", currency="USD")
    assert await profile(mine, "ann", "name", "address", "store_credit") == (
        "Ann",
        "2 New Road",
        "4.00",
    )


async def test_a_file_of_orders_is_not_taken_for_customers(mine):
    with pytest.raises(InvalidInput, match="import orders"):
        await mine.load("customers", ORDERS + "c-2,ann,pending,Mug,1,20,USD,\n")


async def test_a_balance_needs_its_currency_and_unread_money_is_named(mine):
    content = "customer_id,store_credit,Wallet,Zip\nlee,15.00,7.50,90210\n"
    await mine.load("products", "name,price\nMug,£5\nJug,€5")  # so the shop has no one currency
    with pytest.raises(InvalidInput, match="--currency"):
        await mine.load("customers", content)
    report = await mine.load("customers", content, currency="GBP")
    figures, others = report.notes
    assert figures == "These columns of figures were not read: Wallet."
    assert others.startswith("These columns were not read: Zip. ")
