"""A home that the last release made, and left running with work parked in it, under this code."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from deskhand.core.actions import Report
from deskhand.core.events import ActionChanged
from deskhand.desk.handovers import Handovers
from deskhand.desk.work import at_rest, report_work
from deskhand.ops.embedded.services import Services
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import connect
from deskhand.settings import Settings
from tests.support import ROOT
from tests.support.home import Home
from tests.support.release import unpack_release
from tests.support.shop import Shop, refund

ANN = "ann@example.com"
# The release offers the lamp's price, 120. This code, once it has read the file, would add its tax.
ORDERS = f"""\
Name,Email,Financial Status,Fulfillment Status,Created at,Currency,Subtotal,Shipping,Taxes,Total,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku
#1001,{ANN},paid,fulfilled,{datetime.now(UTC) - timedelta(days=2):%Y-%m-%d %H:%M:%S %z},USD,150.00,0.00,15.00,165.00,1,Lamp,120.00,LAMP
#1001,{ANN},,,,,,,,,1,Bell,30.00,BELL
"""
# By conversation: the status that the release leaves it in, and what is asked.
ASKED = {
    "answered": ("answered", "Where is order 88234?", "--customer", "c1001"),
    "offered": ("needs_confirmation", "Refund order 88232", "--customer", "c1001"),
    "exchange": (
        "needs_confirmation",
        "Exchange the WatchFit in order 88237 for the silver one",
        "--customer",
        "c1001",
    ),
    "refund": ("awaiting_approval", "Refund order 88231", "--customer", "c1001", "--yes"),
    "cancellation": ("awaiting_approval", "Cancel order 88235", "--customer", "c1001", "--yes"),
    "imported": ("awaiting_approval", "Refund the Lamp in order #1001", "--customer", ANN, "--yes"),
    "repair": ("waiting", "Replace the Q5's brake discs", "--pack", "workshop", "--yes"),
}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """Its `starter.py`."""
    return unpack_release(tmp_path_factory.mktemp("release")) / "starter.py"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    made = Home(tmp_path_factory.mktemp("upgrade"), DESKHAND_POLICY="", TZ="America/New_York")
    yield made
    made.run("down")


@pytest.fixture(scope="module")
def before(release, home):
    """What the release answered in each conversation."""

    def ask(name):
        return home.json("ask", *ASKED[name][1:], "--conversation", name, script=release)

    (home.folder / "orders.csv").write_text(ORDERS, encoding="utf-8")
    home.run("up", "--demo", script=release)
    home.run("import", "orders", "orders.csv", script=release)
    with ThreadPoolExecutor() as threads:
        views = dict(zip(ASKED, threads.map(ask, ASKED), strict=True))
    assert [view["status"] for view in views.values()] == [one[0] for one in ASKED.values()]
    assert "waits_for" not in views["refund"]["actions"][0], "it was not the release that answered"
    return views


@pytest.fixture(scope="module")
async def shop(before, home):
    home.run("up")
    settings = Settings(home=home.path)
    addresses = Services(settings, ROOT / "worker.py").addresses
    async with connect(settings, Registry(settings), addresses) as client:
        yield Shop(client, "store")


@pytest.fixture
def parked(shop, before):
    return lambda name: at_rest(shop.client, before[name]["request_id"])


async def waits_of(shop, view):
    """Each wait that its action has been in, under either version."""
    actions = [change.action for change in (await shop.log(view)).all(ActionChanged)]
    waits = {
        one.since: one.waits_for or one.state for one in actions if one.expires_at or one.waits_for
    }
    return list(waits.values())


async def paid_on(shop, order):
    return [amount for number, amount in await shop.ledger() if number == order]


async def report(shop, view, outcome):
    await report_work(shop.client, view.actions[-1].id, Report(outcome=outcome, by="staff"))
    return await at_rest(shop.client, view.request_id)


async def test_a_yes_to_an_earlier_offer_pays_it_with_no_wait_for_the_goods(shop, parked):
    offer = await parked("offered")

    await shop.ask("yes", conversation="offered")

    assert "¥299 has been sent back" in (await shop.until(offer, "done")).reply
    assert await waits_of(shop, offer) == ["needs_confirmation"]
    assert await paid_on(shop, "88232") == ["299.00"]


async def test_a_yes_to_an_earlier_exchange_makes_it_with_no_wait_for_the_goods(shop, parked):
    offer = await parked("exchange")

    await shop.ask("yes", conversation="exchange")

    [made] = (await shop.until(offer, "done")).actions
    assert (made.terms, made.to_customer) == (offer.actions[0].terms, offer.actions[0].to_customer)
    assert await waits_of(shop, offer) == ["needs_confirmation"]


@pytest.mark.parametrize(
    ("name", "order", "amount"), [("refund", "88231", "1999"), ("cancellation", "88235", "699")]
)
async def test_an_approval_is_the_last_gate_as_was_agreed(shop, parked, name, order, amount):
    view = await parked(name)
    assert view.actions[0].id in [entry.id for entry in await shop.staff.queue()]

    await shop.decide(view)

    assert f"¥{amount} has been sent back" in (await shop.until(view, "done")).reply
    assert await waits_of(shop, view) == ["awaiting_approval"]
    assert await paid_on(shop, order) == [f"{amount}.00"]


async def test_a_refund_on_an_imported_order_goes_to_staff_for_the_agreed_amount(
    shop, home, parked
):
    view = await parked("imported")
    [agreed] = view.actions
    assert agreed.to_customer == 120
    home.run("import", "orders", "orders.csv")
    bell = await shop.ask([refund(agreed.name, "BELL")], customer=ANN)
    assert bell.actions[0].to_customer == 33

    await shop.decide(view)

    view = await shop.until(view, "awaiting_report")
    assert "who will carry it out" in view.reply
    assert await paid_on(shop, agreed.name) == []
    assert "$120 has been sent back" in (await report(shop, view, "done")).reply
    assert await waits_of(shop, view) == ["awaiting_approval", "task"]
    assert await paid_on(shop, agreed.name) == ["120.00"]


async def test_a_work_order_goes_on_from_the_technician_to_its_report(shop, parked):
    view = await parked("repair")
    quote = view.actions[0]
    assert view.actions[-1].state == "awaiting_report"

    view = await report(shop, await report(shop, view, "done"), "passed")

    assert view.status == "answered"
    assert {action.state for action in view.actions} == {"done"}
    assert (view.actions[0].terms, view.actions[0].to_customer) == (quote.terms, quote.to_customer)
    assert await shop.replay(view) is None


async def test_an_earlier_conversation_is_shown_and_carried_on(shop, before):
    lines = (await Handovers(shop.client).get("answered")).transcript
    assert [line.text for line in lines] == ["Where is order 88234?", before["answered"]["reply"]]
    assert "¥399" in (await shop.ask("How much did I pay for it?", conversation="answered")).reply


async def test_the_shop_keeps_its_time_zone_on_a_machine_in_another(shop):
    clock, _ = await shop.call("get_current_time")
    assert clock["timezone"] == "Asia/Shanghai"
