"""An import brings back nothing that an erasure removed."""

from datetime import UTC, datetime

import pytest

from deskhand.ops.erasure import erase
from tests.packs.store.importers.test_customers import profile
from tests.packs.store.importers.test_importing_again import PENDING, conflicts, write
from tests.packs.store.importers.test_what_was_paid import Sale

PERSONAL = ("name", "email", "phone", "address")
DETAILS = ("Ida Quill", "ida@quill.example", "0117 496", "9 Quill Lane")
NOTHING = (None,) * len(PERSONAL)


@pytest.fixture
def sale(mine):
    return Sale(mine)


def load_profile(sale, credit=""):
    rows = [
        f"customer_id,{','.join(PERSONAL)},store_credit",
        f"{sale.customer.upper()},{','.join(DETAILS)},{credit}",
        f"other{sale.number},Bo,,,,",
    ]
    return sale.shop.load("customers", "\n".join(rows), currency="USD")


async def test_the_same_file_does_not_bring_a_profile_back(sale):
    await load_profile(sale)
    await erase(sale.shop.client, sale.customer, 60)

    report = await load_profile(sale)

    assert await sale.shop.rows(f"SELECT FROM store.customers WHERE customer_id = '{sale.customer}'") == []  # fmt: skip
    [note] = report.notes
    assert ("erased" in note, "row 2" in note, report.imported) == (True, True, 1)
    assert not any(word.lower() in note.lower() for word in (*DETAILS, sale.customer))


async def test_what_the_shop_owes_them_still_follows_the_file(sale):
    await load_profile(sale, credit=10)
    await erase(sale.shop.client, sale.customer, 60)
    for credit in ("4.00", "0.00"):
        await load_profile(sale, credit)
        found = await profile(sale.shop, sale.customer, *PERSONAL, "store_credit")
        assert found == (*NOTHING, credit)


async def test_only_an_order_placed_since_the_last_erasure_brings_them_back(sale):
    async def after_an_order_of(moment):
        await sale.load(both={"ordered_at": moment})
        await load_profile(sale)
        return await profile(sale.shop, sale.customer, *PERSONAL)

    await erase(sale.shop.client, sale.customer, 60)
    assert await after_an_order_of("") == NOTHING
    assert await after_an_order_of("2020-01-05") == NOTHING
    since = datetime.now(UTC).isoformat()
    assert await after_an_order_of(since) == DETAILS
    await erase(sale.shop.client, sale.customer, 60)
    assert await after_an_order_of(since) == NOTHING


async def test_an_address_that_was_erased_from_an_order_stays_so(sale):
    await sale.load(both=PENDING | {"address": "1 Old Road"})
    await write(sale, "change_address", address="9 Quill Lane")
    await sale.load(both={"address": "9 Quill Lane"})
    await erase(sale.shop.client, sale.customer, 60)

    report = await sale.load(both={"address": "9 Quill Lane", "tracking_no": "T1"})

    stored = f"SELECT address FROM store.orders WHERE order_id = '{sale.number}'"
    assert await sale.shop.rows(stored) == [(None,)]
    assert conflicts(sale, report) == ["where it went; that address was erased, and stays so."]
