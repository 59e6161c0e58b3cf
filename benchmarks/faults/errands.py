"""What each customer comes for. The staff see to whatever an errand leaves in their inbox."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

from benchmarks.faults import model, staff
from benchmarks.faults.customers import insist
from benchmarks.faults.staff import AGENT, STOREMAN, SUPERVISOR

TRIES = 3
ERRANDS = []


@dataclass(frozen=True)
class Errand:
    steps: Callable
    status: str = "delivered"  # of the order
    is_dear: bool = False  # otherwise the dice decide
    for_cash: bool = False  # so that a live shop cannot refund it
    by_mail: bool = False
    leaves: bool = False  # the chat, before the outcome

    def __str__(self):
        return self.steps.__name__.replace("_", " ") + ", by mail" * self.by_mail

    async def __call__(self, one):
        await self.steps(one)
        await staff.finish(one)


def errand(*, also_by_mail=False, **traits):
    def add(steps):
        ERRANDS.append(added := Errand(steps, **traits))
        if also_by_mail:
            ERRANDS.append(replace(added, by_mail=True))
        return added

    return add


async def offered(one, *wordings):
    """They ask until they have an offer, since the model or the shop may be away."""
    for text in [*wordings, *wordings[-1:] * (TRIES - 1)]:
        view = await one.say(text)
        if view.actions:
            break
        await staff.serve(one, view.conversation_id)
    return view


async def ask_to_return(one):
    return await one.confirm(await offered(one, f"I want to return order {one.order}"))


# Everyday requests


@errand(status="shipped")
async def tracks(one):
    await one.say(f"Where is order {one.order}?")


@errand(status="shipped", also_by_mail=True)
async def asks_two_things(one):
    await one.say(f"Compare AirX and BandPro. And where is order {one.order}?")


@errand(also_by_mail=True)
async def refunds(one):
    await one.confirm(await offered(one, f"订单{one.order}退款"))
    await staff.supervise(one)
    await staff.receive(one)
    await one.say("Where is my refund?")


@errand(status="pending", also_by_mail=True)
async def cancels(one):
    await one.confirm(await offered(one, f"Cancel order {one.order}"))


@errand()
async def declines(one):
    await offered(one, f"Refund order {one.order}")
    await one.say("No thanks")


@errand()
async def refunds_from_two_windows(one):
    one.record.confirmed.add(one.order)
    await asyncio.gather(*(one.say(f"Refund order {one.order}", tab, yes=True) for tab in "ab"))


# Returns


@errand()
async def withdraws_as_it_is_decided(one):
    await ask_to_return(one)
    await asyncio.gather(one.say("Withdraw my refund request"), staff.supervise(one))


@errand()
async def withdraws_as_the_goods_arrive(one):
    async def arrive():
        await asyncio.sleep(one.dice.random())  # a report is quicker than a message
        await staff.receive(one)

    await ask_to_return(one)
    await staff.supervise(one, odds=1)
    await staff.waiting(one, "awaiting_report")
    await asyncio.gather(one.say("Withdraw my refund request"), arrive())


@errand()
async def is_received_twice_at_once(one):
    await ask_to_return(one)
    await staff.supervise(one, odds=1)
    await staff.receive(one, clerks=(STOREMAN, STOREMAN, AGENT))


@errand()
async def sends_back_something_else(one):
    await ask_to_return(one)
    await staff.supervise(one, odds=1)
    await staff.receive(one, "not_as_described")
    await staff.supervise(one, odds=0.5)


@errand(is_dear=True)
async def is_paid_at_once(one):
    await ask_to_return(one)
    await staff.supervise(one, odds=1, at_once=True)


@errand(for_cash=True)
async def returns_what_was_paid_in_cash(one):
    await ask_to_return(one)
    await staff.supervise(one, odds=1)


@errand(status="pending", is_dear=True, leaves=True)
async def leaves_and_is_told_by_mail(one):
    view = await one.confirm(await offered(one, f"Cancel order {one.order}"))
    if await staff.waiting(one, "awaiting_approval"):
        await staff.supervise(one)
        await staff.waiting(one)
        outcome = await insist(lambda: one.client.view(view.request_id))
        await one.post.arrival(one.address, outcome.reply)


# Turns that only a model can lead


@errand()
async def wonders_what_it_cost(one):
    await one.say(model.WONDER)


@errand()
async def regrets_it_in_their_own_words(one):
    offer = await offered(one, model.REGRET, f"Refund order {one.order}")
    view = await one.confirm(offer, model.WORDY_YES)
    await staff.serve(one, view.conversation_id)
    await one.press(offer, confirms=True)


@errand()
async def hesitates(one):
    offer = await offered(one, model.REGRET, f"Refund order {one.order}")
    view = await one.say(model.DOUBT)
    await staff.serve(one, view.conversation_id)
    await one.press(offer, confirms=False)


# With staff


@errand(status="shipped", also_by_mail=True)
async def asks_for_a_person(one):
    """The last question comes after staff's answer, so the agent must take it up."""
    view = await one.say("I want to talk to a person")
    await one.say("It is about my parcel")
    await staff.answer(one, view.conversation_id)
    await one.say(f"Where is order {one.order}?")
    await staff.give_back(one, view.conversation_id)


@errand(status="pending")
async def is_taken_over_as_they_say_yes(one):
    async def take():
        await asyncio.sleep(one.dice.random() / 2)
        await staff.take(one, offer.conversation_id)

    offer = await offered(one, f"Cancel order {one.order}")
    await asyncio.gather(one.confirm(offer), take())
    await staff.serve(one, offer.conversation_id)
    await one.press(offer, confirms=True)


@errand(status="shipped")
async def is_given_goodwill(one):
    one.record.gifts[one.order] = amount = one.dice.randint(1, 9)
    await staff.act(one, AGENT, "give_goodwill", amount=str(amount))


@errand(status="pending")
async def cancels_as_staff_do(one):
    await _at_the_same_time(one, f"Cancel order {one.order}", "cancel_order")


@errand()
async def refunds_as_staff_do(one):
    await _at_the_same_time(one, f"Refund order {one.order}", "apply_refund")


async def _at_the_same_time(one, text, tool):
    async def ask():
        await one.confirm(await one.say(text))

    async def act():
        await asyncio.sleep(one.dice.random())
        await staff.act(one, one.dice.choice((AGENT, SUPERVISOR)), tool)

    await asyncio.gather(ask(), act())
