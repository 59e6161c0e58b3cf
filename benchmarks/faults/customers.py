"""The customers and the staff. They keep their own record of what they asked and allowed."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from temporalio.service import RPCError

from deskhand.core.actions import UNDER_WAY, Decision, Report
from deskhand.core.errors import DeskhandError, InvalidInput
from deskhand.db.connection import is_outage
from deskhand.desk.approvals import Staff, TooLate
from deskhand.desk.work import report_work
from deskhand.packs.store.demo.orders import DemoOrder, place
from deskhand.runtime.client import Client, compose

CHEAP, DEAR = "SOUNDBOX-MINI-WHITE", "S8-PLUS-WHITE"  # below and above the supervisor's limit


@dataclass
class Record:
    accepted: set[str] = field(default_factory=set)
    confirmed: set[str] = field(default_factory=set)
    approved: set[str] = field(default_factory=set)
    released: dict[str, float] = field(default_factory=dict)  # when staff let a return be paid


@dataclass
class Customer:
    """One customer, with one order and one of the errands below."""

    client: Client
    record: Record
    order: str
    errand: Callable
    dice: Random
    messages: int = 0

    async def buy(self):
        status = {tracks: "shipped", asks_two_things: "shipped", cancels: "pending"}
        order = DemoOrder(
            order_id=self.order,
            customer_id=f"c{self.order}",
            skus=[DEAR if self.errand is is_paid_at_once else self.dice.choice((CHEAP, DEAR))],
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

    async def ask_to_return(self):
        return await self.confirm(await self.say(f"I want to return order {self.order}"))

    async def waiting(self, view, state):
        """The request's action, if that is where it comes to rest."""
        for asked in view.actions:
            while True:
                action = await insist(lambda a=asked: Staff(self.client).action(a.id))
                if action.state not in UNDER_WAY:
                    return action if action.state == state else None
                await asyncio.sleep(0.1)
        return None

    async def supervise(self, view, odds=0.75, *, at_once=False):
        if not (action := await self.waiting(view, "awaiting_approval")):
            return
        decision = Decision(approve=self.dice.random() < odds, by="supervisor", at_once=at_once)
        if decision.approve:
            self.record.approved.add(self.order)
        began = time.monotonic()
        with contextlib.suppress(TooLate):
            await insist(lambda: Staff(self.client).decide(action.id, decision))
            if decision.approve and (at_once or action.receipt):
                self.record.released[self.order] = began

    async def report(self, view, outcome="received", clerks=("stores",)):
        if not (action := await self.waiting(view, "awaiting_report")):
            return
        began = time.monotonic()

        async def send(report):
            with contextlib.suppress(TooLate):
                await insist(lambda: report_work(self.client, action.return_number, report))
                if outcome != "not_as_described":
                    self.record.released[self.order] = began

        await asyncio.gather(*(send(Report(outcome=outcome, by=clerk)) for clerk in clerks))


async def tracks(one):
    await one.say(f"Where is order {one.order}?")


async def asks_two_things(one):
    await one.say(f"Compare AirX and BandPro. And where is order {one.order}?")


async def refunds(one):
    view = await one.confirm(await one.say(f"订单{one.order}退款"))
    await one.supervise(view)
    await one.report(view)
    await one.say("Where is my refund?")


async def cancels(one):
    await one.supervise(await one.confirm(await one.say(f"Cancel order {one.order}")))


async def declines(one):
    await one.say(f"Refund order {one.order}")
    await one.say("No thanks")


async def refunds_from_two_windows(one):
    one.record.confirmed.add(one.order)
    asked = (one.say(f"Refund order {one.order}", window, yes=True) for window in "ab")
    views = await asyncio.gather(*asked)
    await asyncio.gather(*map(one.supervise, views))
    await asyncio.gather(*map(one.report, views))


async def withdraws_as_it_is_decided(one):
    view = await one.ask_to_return()
    await asyncio.gather(one.say("Withdraw my refund request"), one.supervise(view))
    await one.report(view)


async def withdraws_as_the_goods_arrive(one):
    async def arrive():
        await asyncio.sleep(one.dice.random())  # a report is quicker than a message
        await one.report(view)

    view = await one.ask_to_return()
    await one.supervise(view, odds=1)
    await one.waiting(view, "awaiting_report")
    await asyncio.gather(one.say("Withdraw my refund request"), arrive())


async def is_received_twice_at_once(one):
    view = await one.ask_to_return()
    await one.supervise(view, odds=1)
    await one.report(view, clerks=("stores", "stores", "post room"))


async def sends_back_something_else(one):
    view = await one.ask_to_return()
    await one.supervise(view, odds=1)
    await one.report(view, "not_as_described")
    await one.supervise(view, odds=0.5)


async def is_paid_at_once(one):
    await one.supervise(await one.ask_to_return(), odds=1, at_once=True)


ERRANDS = (
    tracks,
    asks_two_things,
    refunds,
    cancels,
    declines,
    refunds_from_two_windows,
    withdraws_as_it_is_decided,
    withdraws_as_the_goods_arrive,
    is_received_twice_at_once,
    sends_back_something_else,
    is_paid_at_once,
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
