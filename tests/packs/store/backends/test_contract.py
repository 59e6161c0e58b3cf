"""What every backend must do, asked for as a customer would, and checked in the system itself."""

import contextlib
import uuid
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal

import pytest

from deskhand import Unavailable
from deskhand.actions import sending
from deskhand.core.actions import Report
from deskhand.desk.customers import Customers
from deskhand.desk.work import report_work
from deskhand.packs.store.backends.platforms import platform_for
from tests.packs.store.backends import holders
from tests.packs.store.backends.loopback_shop import Item
from tests.packs.store.importers.conftest import own_shop  # noqa: F401
from tests.support import eventually
from tests.support.acting import acted_for
from tests.support.shop import refund, states

LAMP = Item("LAMP", "Lamp", "60.00", discount="6.00", tax="4.32")  # 58.32
MUGS = Item("MUG", "Mug", "10.00", quantity=2, discount="2.00", tax="1.44")  # 9.72 each

PLATFORMS = list(holders.PLATFORMS)
REMOTE = ["connector", *PLATFORMS]
WITH_EVERY_WRITE = ["files", *PLATFORMS]  # the example's connectors file has only refunds


def on(*names):
    return pytest.mark.parametrize("buyer", names, indirect=True)


everywhere = on("files", *REMOTE)


@dataclass
class Buyer:
    holder: object
    email: str = field(default_factory=lambda: f"{uuid.uuid4().hex[:12]}@example.com")

    @property
    def shop(self):
        return self.holder.shop

    async def buys(self, *items, status="delivered", shipping="0"):
        return await self.holder.add_order(self.email, items or (LAMP, MUGS), status, shipping)

    async def says(self, content, **options):
        conversation = self.email.partition("@")[0]
        return await self.shop.ask(
            content, conversation=conversation, customer=self.email, **options
        )

    async def gets(self, step, state="done"):
        return await self.shop.until(await self.says([step], yes=True), state)

    async def hears_of_a_person(self, view):
        async def reply():
            now = await self.shop.client.view(view.request_id)
            return now.status == "handed_off" and now.reply

        return await eventually(reply)

    async def has_had(self, number):
        return [
            str(amount.quantize(Decimal("0.01"))) for amount in await self.holder.paid_back(number)
        ]


@pytest.fixture(scope="module")
async def holder_of(own_shop, tmp_path_factory):  # noqa: F811
    async with contextlib.AsyncExitStack() as stack:
        found = {}

        async def get(name):
            if name not in found:
                opening = holders.opened(name, own_shop, tmp_path_factory.mktemp(name))
                found[name] = await stack.enter_async_context(opening)
            return found[name]

        yield get


@pytest.fixture
async def buyer(request, holder_of):
    return Buyer(await holder_of(request.param))


def write(tool, **args):
    return {"id": "write", "tool": tool, "args": args}


@everywhere
async def test_an_order_is_read_with_its_lines_with_or_without_a_hash(buyer):
    bare = (await buyer.buys(shipping="5.00")).lstrip("#")
    for typed in (bare, f"#{bare}"):
        order, _ = await buyer.shop.call("query_order", buyer.email, order_id=typed)
        assert (order["order_id"].lstrip("#"), order["total"]) == (bare, "82.76")
        assert {line["sku"]: line["quantity"] for line in order["items"]} == {"LAMP": 1, "MUG": 2}


@everywhere
async def test_somebody_elses_order_looks_like_none_and_is_not_refunded(buyer):
    number, stranger = (await buyer.buys()).lstrip("#"), Buyer(buyer.holder)
    theirs = await stranger.says([refund(number)], yes=True)
    nobodys = await Buyer(buyer.holder).says([refund("49999")], yes=True)
    assert (theirs.actions, theirs.reply) == ([], nobodys.reply.replace("49999", number))
    assert "sign in" in (await buyer.shop.call("query_order", None, order_id=number))[1].reply


@everywhere
async def test_each_unit_comes_back_once_at_what_was_paid_for_it(buyer):
    number = await buyer.buys()
    assert "$58.32" in (await buyer.gets(refund(number, "LAMP"))).reply
    assert states(await buyer.says([refund(number, "LAMP")], yes=True)) == ["refused"]
    await buyer.gets(refund(number, "MUG"))
    await buyer.gets(refund(number))
    assert states(await buyer.says([refund(number)], yes=True)) == ["refused"]
    assert await buyer.has_had(number) == ["58.32", "9.72", "9.72"]


@everywhere
async def test_what_staff_refund_by_hand_before_the_yes_is_not_paid_again(buyer):
    number = await buyer.buys()
    offer = await buyer.says([refund(number, "LAMP")])
    await buyer.holder.refund_by_hand(number, LAMP)
    await buyer.says("yes")
    await buyer.shop.until(offer, "refused")
    await buyer.gets(refund(number))
    assert await buyer.has_had(number) == ["58.32", "19.44"]


@on(*REMOTE)
async def test_an_outage_is_told_as_one_and_never_as_no_such_order(buyer):
    number = await buyer.buys()
    async with buyer.holder.outage():
        view = await buyer.says(f"Where is order {number}?")
    assert "is unavailable at the moment" in view.reply
    assert "cannot find" not in view.reply


@on(*WITH_EVERY_WRITE)
async def test_only_the_customers_own_orders_are_listed(buyer):
    mine = {await buyer.buys(), await buyer.buys(status="pending")}
    await Buyer(buyer.holder).buys()
    listed, _ = await buyer.shop.call("list_orders", buyer.email)
    assert {order["order_id"] for order in listed["orders"]} == mine


@on(*WITH_EVERY_WRITE)
async def test_cancelling_some_units_and_then_the_order_returns_all_that_was_paid(buyer):
    number = await buyer.buys(status="pending", shipping="5.00")
    await buyer.gets(write("cancel_order", order_id=number, skus=["MUG"]))
    await buyer.gets(write("cancel_order", order_id=number))
    order, _ = await buyer.shop.call("query_order", buyer.email, order_id=number)
    assert (order["status"], await buyer.has_had(number)) == ("cancelled", ["9.72", "73.04"])


@on(*WITH_EVERY_WRITE)
async def test_a_new_address_is_on_the_order_afterwards(buyer):
    number = await buyer.buys(status="pending")
    args = {"order_id": number, "address": "4 Mill Lane, Austin, TX, 78701, US"}
    if isinstance(buyer.holder, holders.OnPlatform):
        parts = ("street", "city", "region", "postcode", "country")
        args["parts"] = dict(zip(parts, args["address"].split(", "), strict=True))
    await buyer.gets(write("change_address", **args))
    order, _ = await buyer.shop.call("query_order", buyer.email, order_id=number)
    assert "4 Mill Lane" in order["address"]


@on(*PLATFORMS)
async def test_a_refund_whose_reply_is_lost_is_paid_once(buyer):
    number = await buyer.buys()
    buyer.holder.admin.replies_to_lose = 1
    await buyer.gets(refund(number, "MUG"))
    assert (buyer.holder.admin.replies_to_lose, await buyer.has_had(number)) == (0, ["9.72"])


@on(*PLATFORMS)
async def test_a_lost_request_is_not_repeated_once_staff_have_paid_by_hand(buyer, monkeypatch):
    """There are two mugs, so the shop itself would take the second refund."""
    number, admin = await buyer.buys(), buyer.holder.admin
    platform = platform_for(buyer.shop.client.settings)

    async def lost(request):
        admin.refund_by_hand(number, {"MUG": 1})
        raise Unavailable("no answer")

    monkeypatch.setattr(platform, "send", lost)
    view = await buyer.says([refund(number, "MUG")], yes=True)
    assert "somebody has to check" in await buyer.hears_of_a_person(view)
    assert await buyer.has_had(number) == ["9.72"]


@on(*PLATFORMS)
async def test_a_lost_request_goes_again_only_where_the_shop_takes_a_key(buyer, monkeypatch):
    number, admin = await buyer.buys(), buyer.holder.admin
    monkeypatch.setattr(sending, "TIME_TO_SHOW", timedelta(0))
    admin.requests_to_lose = 1
    view = await buyer.says([refund(number, "MUG")], yes=True)
    if isinstance(admin, holders.WooShop):
        assert "somebody has to check" in await buyer.hears_of_a_person(view)
        assert await buyer.has_had(number) == []
    else:
        await buyer.shop.until(view, "done")
        assert await buyer.has_had(number) == ["9.72"]


@on("shopify")
@pytest.mark.parametrize(
    ("outcome", "state", "paid"), [("SUCCESS", "done", ["58.32"]), ("FAILURE", "failed", [])]
)
async def test_a_pending_payment_is_not_called_done(buyer, monkeypatch, outcome, state, paid):
    number, admin = await buyer.buys(), buyer.holder.admin
    monkeypatch.setattr(admin, "refund_status", "PENDING")
    view = await buyer.gets(refund(number, "LAMP"), "running")
    assert "is being carried out" in view.reply
    admin.settle_refunds(number, outcome)
    await buyer.shop.until(view, state)
    assert await buyer.has_had(number) == paid


@on("shopify")
async def test_a_message_of_many_numbers_costs_the_shop_few_calls(buyer):
    calls = buyer.holder.admin.calls
    calls.clear()
    await buyer.says(" ".join(map(str, range(10_000, 10_100))))
    assert 0 < len(calls) < 25


@on(*REMOTE)
async def test_goodwill_is_paid_by_the_shop_where_it_can_be_and_else_by_staff(buyer):
    number = await buyer.buys()
    client, is_platform = buyer.shop.client, isinstance(buyer.holder, holders.OnPlatform)

    async def gives(amount, state):
        args = {"order_id": number, "amount": amount}
        return await acted_for(buyer.shop, buyer.email, "give_goodwill", args, state)

    view = await gives("7.50", "done" if is_platform else "awaiting_report")
    if is_platform:
        assert await buyer.has_had(number) == ["7.50"]
        for words in (number, buyer.email):
            assert [m.customer_id for m in await Customers(client).find(words)] == [buyer.email]
    else:
        await report_work(client, view.actions[0].id, Report(outcome="done", by="Ann"))
        await buyer.shop.until(view, "done")
    [order] = (await Customers(client).get(buyer.email, record=number)).cards
    assert ("Goodwill", "$7.50") in [(detail.label, detail.value) for detail in order.details]
    assert (await gives("500", "awaiting_report")).actions[0].waits_for == "task"
