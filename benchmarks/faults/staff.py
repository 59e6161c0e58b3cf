"""What the staff do for one customer. Each acts under an account, and repeats a call that fails."""

import asyncio
import contextlib
import time

from benchmarks.faults.customers import insist
from deskhand.core.actions import AT_A_GATE, Decision, Finding, Report
from deskhand.core.errors import Conflict, InvalidInput
from deskhand.db import actions, conversations, staff, unseen_replies
from deskhand.desk import accounts, unknown_outcomes
from deskhand.desk.acting import Acting, Instruction, Wish
from deskhand.desk.approvals import Staff, TooLate
from deskhand.desk.handovers import Handovers
from deskhand.desk.work import report_work

SUPERVISOR, AGENT, STOREMAN = "Ada", "Kim", "Lou"

_CONVERSATIONS = """
    SELECT id, last_seq FROM deskhand.conversations
    WHERE customer_id = $1 OR id IN (SELECT conversation_id FROM deskhand.threads WHERE address = $2)
"""


async def hire(pool):
    for name, role in ((SUPERVISOR, "supervisor"), (AGENT, "agent"), (STOREMAN, "agent")):
        await accounts.add(pool, name, role)


async def supervise(one, odds=0.75, *, at_once=False):
    if not (action := await waiting(one, "awaiting_approval")):
        return
    client, began = one.client, time.monotonic()
    decision = Decision(approve=one.dice.random() < odds, by=SUPERVISOR, at_once=at_once)
    if decision.approve:
        one.record.approved.add(one.order)

    async def decide():
        await staff.acting(client.pool, decision.by, "decide")
        verified = await staff.is_vouched_for(client.pool, decision.by)
        await Staff(client).decide(action.id, decision, action.verdict.terms, verified=verified)

    with contextlib.suppress(TooLate):  # also if an outage hid that the first call had counted
        await insist(decide)
    stands = (await insist(lambda: actions.get(client.pool, action.id))).decision
    if stands and stands != action.decision and decision.approve and (at_once or action.receipt):
        one.record.released.setdefault(one.order, began)


async def receive(one, outcome="received", clerks=(STOREMAN,)):
    action, began = await waiting(one, "awaiting_report"), time.monotonic()
    if not action or action.waits_for != "goods":
        return

    async def send(report):
        with contextlib.suppress(TooLate):
            await insist(lambda: report_work(one.client, action.return_number, report))
            if outcome == "received":
                one.record.released.setdefault(one.order, began)

    await asyncio.gather(*(send(Report(outcome=outcome, by=clerk)) for clerk in clerks))


async def act(one, name, tool, **args):
    """They preview it, and then click twice. The customer's own request may come first."""
    member = await insist(lambda: staff.acting(one.client.pool, name, "serve"))
    acting = Acting(one.client, member)
    wish = Wish(customer_id=one.id, tool=tool, args={"order_id": one.order, **args})
    preview = await insist(lambda: acting.preview(wish))
    form = Instruction(**dict(wish), terms=preview.terms, request_id=one.order, reason="They rang")
    one.record.confirmed.add(one.order)

    async def click():
        try:
            await insist(lambda: acting.act(form))
        except Conflict:
            raise
        except (TooLate, InvalidInput):
            return
        if member.may("decide"):
            one.record.approved.add(one.order)

    await asyncio.gather(click(), click())


async def take(one, conversation_id):
    await insist(lambda: Handovers(one.client).take(conversation_id, AGENT))


async def answer(one, conversation_id):
    """They click twice here too."""
    replies, handovers = one.record.staff_replies, Handovers(one.client)
    text = f"This is {AGENT} about order {one.order}, note {len(replies)}"
    replies.append(text)

    def send():
        return handovers.reply(conversation_id, text, AGENT, reply_id=text)

    await asyncio.gather(insist(send), insist(send))


async def give_back(one, conversation_id):
    with contextlib.suppress(TooLate):  # an outage hid that the first call had counted
        await insist(lambda: Handovers(one.client).give_back(conversation_id, AGENT))


async def serve(one, conversation_id):
    if await insist(lambda: conversations.with_staff(one.client.pool, conversation_id)):
        await answer(one, conversation_id)
        await give_back(one, conversation_id)


async def finish(one):
    """Whatever of this customer's is still in the inbox. Their chat then shows them all of it."""
    pool = one.client.pool
    while action := await waiting(one, "awaiting_approval", "awaiting_report"):
        if action.waits_for == "task":
            await _pay_by_hand(one, action)
        else:
            await (receive(one) if action.waits_for else supervise(one))
    for conversation_id, _ in await insist(lambda: pool.fetch(_CONVERSATIONS, one.id, one.address)):
        await serve(one, conversation_id)
    if not one.errand.leaves:
        for seen in await insist(lambda: pool.fetch(_CONVERSATIONS, one.id, one.address)):
            await insist(lambda seen=seen: unseen_replies.mark_seen(pool, *seen))


async def waiting(one, *states):
    """The customer's action that comes to rest in one of these states, if any does."""
    for asked in await insist(lambda: actions.of_customer(one.client.pool, one.id)):
        if (action := await _at_rest(one, asked)).state in states:
            return action
    return None


async def _at_rest(one, action):
    client, action_id = one.client, action.id
    with client.listener.bell(action.caller.conversation_id) as bell:
        while True:
            bell.clear()
            action = await insist(lambda: actions.get(client.pool, action_id))
            if action.is_closed or action.state in AT_A_GATE:
                return action
            if action.needs_person:
                await _look_in_the_shop(one, action)
            await bell.wait()


async def _look_in_the_shop(one, action):
    assert one.shop, f"the bank takes a key, yet a person must settle {action.id}: {action.error}"
    finding = Finding(was_made=bool(one.shop.admin.paid_back(one.order)), by=SUPERVISOR)
    if not finding.was_made:
        one.record.found_unpaid.add(one.order)
    with contextlib.suppress(TooLate):
        await insist(lambda: unknown_outcomes.settle(one.client, action.id, finding))


async def _pay_by_hand(one, task):
    assert one.errand.for_cash, f"{task.id} became a task, though no cash was paid"
    one.shop.pay_from_the_till(one.order, task.verdict.to_customer)
    report = Report(outcome="done", by=AGENT)
    await asyncio.gather(*(insist(lambda: report_work(one.client, task.id, report)) for _ in "12"))
