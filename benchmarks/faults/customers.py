"""The customers, in the chat and by mail. They keep their own record of what they asked and allowed."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from temporalio.service import RPCError

from benchmarks.faults.post import Post
from benchmarks.faults.shops import LiveShop
from deskhand.core.errors import DeskhandError, Forbidden, InvalidInput
from deskhand.core.events import ButtonPress
from deskhand.db import actions
from deskhand.db.connection import is_outage
from deskhand.desk.approvals import TooLate
from deskhand.packs.store.demo.orders import DemoOrder, place
from deskhand.runtime.client import Client, compose
from tests.channels.mail.shapes import gmail, written

CHEAP, DEAR = "SOUNDBOX-MINI-WHITE", "S8-PLUS-WHITE"  # below and above the supervisor's limit
PAUSE_SECONDS = 0.3

_MAILS_FROM = """
    SELECT request_id FROM deskhand.threads JOIN deskhand.events USING (conversation_id)
    WHERE (channel, address) = ('mail', $1) AND key = 'received' AND event->'takes_up' = '[]'
    ORDER BY at
"""


@dataclass
class Record:
    """What customers and staff know for themselves. Most of it is by order."""

    accepted: set[str] = field(default_factory=set)
    confirmed: set[str] = field(default_factory=set)  # by its customer, or by staff for them
    approved: set[str] = field(default_factory=set)
    released: dict[str, float] = field(default_factory=dict)  # when staff let a return be paid
    found_unpaid: set[str] = field(default_factory=set)  # by staff, when a write was in doubt
    gifts: dict[str, int] = field(default_factory=dict)
    staff_replies: list[str] = field(default_factory=list)


@dataclass
class Customer:
    """One customer, with one order and one errand. With no `shop`, Deskhand holds the order."""

    client: Client
    record: Record
    order: str
    errand: Callable
    dice: Random
    shop: LiveShop | None = None
    post: Post | None = None
    messages: int = 0

    @property
    def address(self):
        return f"{self.order}@mail.example"

    @property
    def id(self):
        return self.address if self.shop else f"c{self.order}"

    async def buy(self):
        errand, order = self.errand, self.order
        is_dear = errand.is_dear or self.dice.random() < 0.5
        if self.shop:
            terms = {"is_dear": is_dear, "for_cash": errand.for_cash}
            self.shop.sell(order, self.address, errand.status, **terms)
            return
        pool, skus = self.client.pool, [DEAR if is_dear else CHEAP]
        facts = {"skus": skus, "status": errand.status, "tracking_no": f"T{order}"}
        demo_order = DemoOrder(order_id=order, customer_id=self.id, **facts)
        await place(self.client.registry["store"].context(pool), demo_order)
        profile = "INSERT INTO store.customers (customer_id, email) VALUES ($1, $2)"
        await pool.execute(profile, self.id, self.address)

    async def say(self, text, conversation="a", **options):
        """Like a browser, it sends the message again, under the same id, until it is accepted."""
        self.messages += 1
        client, ids = self.client, (f"{self.order}-{conversation}", f"{self.order}-{self.messages}")
        message = compose(client.registry, text, pack="store", customer_id=self.id, **options)
        self.record.accepted.add(await insist(lambda: client.submit(message, *ids)))
        return await insist(lambda: client.reply_to(ids[1]))

    async def confirm(self, offer, words=None):
        if not offer.offers:
            return offer
        self.record.confirmed.add(self.order)
        return await self.say(words or self.dice.choice(("yes please", "好的")))

    async def press(self, offer, *, confirms):
        """The offer's button, if words have not settled it."""
        for shown in offer.offers:
            action = await insist(lambda s=shown: actions.get(self.client.pool, s.action_id))
            if action.state == "needs_confirmation":
                button = ButtonPress(**dict(shown), confirms=confirms)
                await self.say("Confirm" if confirms else "Decline", answer=button)


@dataclass
class Correspondent(Customer):
    """A customer who writes by mail, in one thread."""

    last_mail = None

    async def say(self, text):
        post, read = self.post, [*self.post.inboxes[self.address]]
        if self.last_mail:
            await post.send(gmail(text, self.address, self.last_mail), self.address)
        else:
            await post.send(written(text, self.address), self.address)
        self.record.accepted.add(request_id := await self._taken_in())
        view = await insist(lambda: self.client.reply_to(request_id))
        if view.reply:  # or else it is left to staff
            self.last_mail = await post.arrival(self.address, view.reply, read)
        return view

    async def _taken_in(self):
        self.messages += 1
        while True:
            await asyncio.sleep(PAUSE_SECONDS)
            stored = await insist(lambda: self.client.pool.fetch(_MAILS_FROM, self.address))
            if len(stored) >= self.messages:
                return stored[-1]["request_id"]


async def insist(call):
    """Calls again for as long as Postgres, Temporal or the shop is away."""
    while True:
        try:
            return await call()
        except (TooLate, InvalidInput, Forbidden):
            raise
        except Exception as error:
            if not (isinstance(error, DeskhandError | RPCError) or is_outage(error)):
                raise
        await asyncio.sleep(PAUSE_SECONDS)
