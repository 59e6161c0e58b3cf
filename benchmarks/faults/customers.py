"""The customers and their supervisor. They keep their own record of what they asked and allowed."""

import asyncio
import contextlib
from dataclasses import dataclass, field
from random import Random

from temporalio.service import RPCError

from deskhand.client import Client, compose
from deskhand.core.actions import Decision
from deskhand.core.errors import DeskhandError, InvalidInput
from deskhand.db.connection import is_outage
from deskhand.packs.store.demo.orders import DemoOrder, place
from deskhand.staff import Staff, TooLate

CHEAP, DEAR = "SOUNDBOX-MINI-WHITE", "S8-PLUS-WHITE"  # below and above the supervisor's limit


@dataclass
class Record:
    accepted: set[str] = field(default_factory=set)
    confirmed: set[str] = field(default_factory=set)
    approved: set[str] = field(default_factory=set)


@dataclass
class Customer:
    """One customer, with one order and one of the errands below."""

    client: Client
    record: Record
    order: str
    dice: Random
    messages: int = 0

    def __post_init__(self):
        self.errand = self.dice.choice(ERRANDS)

    async def buy(self):
        status = {tracks: "shipped", asks_two_things: "shipped", cancels: "pending"}
        order = DemoOrder(
            order_id=self.order,
            customer_id=f"c{self.order}",
            skus=[self.dice.choice((CHEAP, DEAR))],
            status=status.get(self.errand, "delivered"),
            tracking_no=f"T{self.order}",
        )
        await place(self.client.registry["store"].context(self.client.pool), order)

    async def say(self, text, conversation="a", *, yes=False):
        """Like a browser, it sends the message again, under the same id, until it is accepted."""
        self.messages += 1
        ids = f"{self.order}-{conversation}", f"{self.order}-{self.messages}"
        client, who = self.client, f"c{self.order}"
        message = compose(client.registry, text, pack="store", customer_id=who, yes=yes)
        self.record.accepted.add(await insist(lambda: client.submit(message, *ids)))
        return await insist(lambda: client.reply_to(ids[1]))

    async def confirm(self, offer):
        if offer.status != "needs_confirmation":
            return offer
        self.record.confirmed.add(self.order)
        return await self.say(self.dice.choice(("yes please", "好的")))

    async def supervise(self, view):
        for action in view.actions:
            if action.state == "awaiting_approval":
                decision = Decision(approve=self.dice.random() < 0.75, by="supervisor")
                if decision.approve:
                    self.record.approved.add(self.order)
                with contextlib.suppress(TooLate):
                    await insist(lambda a=action, d=decision: Staff(self.client).decide(a.id, d))


async def tracks(one):
    await one.say(f"Where is order {one.order}?")


async def asks_two_things(one):
    await one.say(f"Compare AirX and BandPro. And where is order {one.order}?")


async def refunds(one):
    await one.supervise(await one.confirm(await one.say(f"订单{one.order}退款")))
    await one.say("Where is my refund?")


async def cancels(one):
    await one.supervise(await one.confirm(await one.say(f"Cancel order {one.order}")))


async def declines(one):
    await one.say(f"Refund order {one.order}")
    await one.say("No thanks")


async def refunds_from_two_windows(one):
    one.record.confirmed.add(one.order)
    asked = (one.say(f"Refund order {one.order}", window, yes=True) for window in "ab")
    await asyncio.gather(*map(one.supervise, await asyncio.gather(*asked)))


async def withdraws_as_it_is_decided(one):
    view = await one.confirm(await one.say(f"I want to return order {one.order}"))
    await asyncio.gather(one.say("Withdraw my refund request"), one.supervise(view))


ERRANDS = (
    tracks,
    asks_two_things,
    refunds,
    refunds,
    cancels,
    declines,
    refunds_from_two_windows,
    withdraws_as_it_is_decided,
)


async def insist(call):
    while True:
        try:
            return await call()
        except (TooLate, InvalidInput):
            raise
        except Exception as error:
            if not (isinstance(error, DeskhandError | RPCError) or is_outage(error)):
                raise
        await asyncio.sleep(0.3)
