"""The channel core, with a channel that keeps what it is given."""

import asyncio
import uuid
from collections import defaultdict

import pytest

import worker
from deskhand.channels.handover import give_back, record_staff_reply
from deskhand.channels.incoming import id_for, receive
from deskhand.channels.interface import Undeliverable
from deskhand.core.events import Replied
from deskhand.core.tools import Unavailable
from deskhand.db.threads import Thread
from deskhand.desk.handovers import Handovers
from deskhand.ops.erasure import erase
from tests.support import eventually
from tests.support.channels import all_sent
from tests.support.shop import states


class Pigeon:
    def __init__(self):
        self.sent = defaultdict(list)
        self.failures = defaultdict(list)
        self.holds = {}

    async def send(self, delivery, say):
        address = delivery.thread.address
        if address in self.holds:
            await self.holds[address].wait()
        if self.failures[address]:
            raise self.failures[address].pop(0)
        self.sent[address].append(delivery.reply.text)


@pytest.fixture(scope="module")
def pigeon():
    return Pigeon()


@pytest.fixture(scope="module")
async def shop(servers, pigeon):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worker, "channels_of", lambda client: {"pigeon": pigeon})
        async with servers.shop() as opened:
            patch.undo()
            yield opened


async def write(shop, address, text, message_id=None, customer="c1001"):
    thread = Thread(conversation_id=id_for("pigeon", address), channel="pigeon", address=address)
    request_id = id_for("pigeon", address, message_id or uuid.uuid4().hex)
    await receive(shop.client, thread, shop.message(text, customer), request_id)
    return await shop.client.reply_to(request_id)


async def test_a_message_that_comes_twice_is_answered_once(shop, pigeon):
    first = await write(shop, "twice", "Where is order 88234?", "m1")
    await write(shop, "twice", "Where is order 88234?", "m1")
    await shop.ask("Where is order 88234?")  # which has no thread
    await all_sent(shop.db)
    assert pigeon.sent["twice"] == [first.reply]


async def test_replies_keep_their_order_through_an_outage(shop, pigeon):
    pigeon.holds["order"], pigeon.failures["order"] = asyncio.Event(), [Unavailable("Fog")]
    views = [await write(shop, "order", f"Where is order {n}?") for n in (88234, 88231)]
    pigeon.holds["order"].set()
    await all_sent(shop.db)
    assert pigeon.sent["order"] == [view.reply for view in views]


async def test_staff_are_told_of_a_reply_that_cannot_be_delivered(shop, pigeon):
    pigeon.failures["gone"] = [Undeliverable("The loft is gone")] * 2
    view = await write(shop, "gone", "Where is order 88234?")
    await all_sent(shop.db)
    handover = await Handovers(shop.client).get(view.conversation_id)
    assert handover.since
    assert "The loft is gone" in handover.summary

    await Handovers(shop.client).reply(view.conversation_id, "It is on its way.", by="Ana")
    await all_sent(shop.db)
    assert pigeon.sent["gone"] == ["It is on its way."]


async def test_a_yes_does_not_cover_an_offer_that_was_not_yet_delivered(shop, pigeon):
    pigeon.holds["early"] = asyncio.Event()
    offer = await write(shop, "early", "Refund order 88231")
    await write(shop, "early", "yes")
    assert states(await shop.client.view(offer.request_id)) == ["needs_confirmation"]

    pigeon.holds["early"].set()
    await all_sent(shop.db)
    await write(shop, "early", "yes")
    await shop.decide(await shop.until(offer, "awaiting_approval"))
    await shop.until(offer, "done")
    await eventually(lambda: "has been sent back" in pigeon.sent["early"][-1])


async def test_a_yes_after_a_persons_reply_is_not_for_the_offer_before_it(shop, pigeon):
    offer = await write(shop, "person", "Refund order 88232, it is broken")
    await all_sent(shop.db)
    pigeon.holds["person"] = asyncio.Event()
    reply = Replied(id="theirs", status="handed_off", text="Does it work now?", by="Ana")
    await record_staff_reply(shop.client, offer.conversation_id, reply)
    await give_back(shop.client, offer.conversation_id, "Ana")
    await write(shop, "person", "yes")
    pigeon.holds["person"].set()
    assert states(await shop.client.view(offer.request_id)) == ["needs_confirmation"]


async def test_erasure_removes_a_customers_threads(shop):
    view = await write(shop, "erased", "Where is my order?", customer="c1002")
    await all_sent(shop.db)
    handle = shop.client.temporal.get_workflow_handle(view.workflow_id)
    await handle.result()
    await erase(shop.client, "c1002", wait=120)
    assert not await shop.db.fetch("SELECT FROM deskhand.threads WHERE address = 'erased'")
