"""What must be true when it is all over. Each check yields what it finds wrong."""

import asyncio
import math
import time
from collections import Counter, defaultdict

from temporalio.client import WorkflowExecutionStatus
from temporalio.worker import Replayer

import worker
from benchmarks.faults.model import LIE, ORDER
from benchmarks.faults.rig import WORKERS
from benchmarks.faults.staff import SUPERVISOR
from deskhand.channels.plain_text import plain_text
from deskhand.core.contracts import DELIVERY_WORKFLOW
from deskhand.db import actions, conversations, projections
from tests.support.smtp import text_of

LIMIT = 500

_REPLIES = """
    SELECT conversation_id, request_id, customer_id, address, event->>'text' AS text
    FROM deskhand.events JOIN deskhand.conversations ON id = conversation_id
    LEFT JOIN deskhand.threads USING (conversation_id)
    WHERE key LIKE 'replied:%' AND event->>'text' <> '' AND event->>'is_echo' = 'false'
"""
# One that was left to staff needs their word after it, or the agent's once they give it back.
_ANSWERED = """
    WITH said AS (SELECT * FROM deskhand.events WHERE key LIKE 'replied:%' AND event->>'text' <> '')
    SELECT request_id FROM said
    UNION SELECT r.id FROM deskhand.requests r JOIN said USING (conversation_id)
          WHERE r.status = 'handed_off' AND said.seq > r.seq AND event->>'by' <> ''
    UNION SELECT jsonb_array_elements_text(event->'takes_up') FROM deskhand.events
          WHERE key = 'received' AND request_id IN (SELECT request_id FROM said)
"""
_MAILS_STORED = """
    SELECT address, count(*) FROM deskhand.threads JOIN deskhand.events USING (conversation_id)
    WHERE key = 'received' AND request_id LIKE 'mail-%' AND event->'takes_up' = '[]' GROUP BY 1
"""


async def unanswered(client, record):
    for request in record.accepted - {row[0] for row in await client.pool.fetch(_ANSWERED)}:
        yield f"request {request} has no reply"


async def untold(client):
    told = "SELECT jsonb_array_elements_text(event->'told') FROM deskhand.events"
    marks = {row[0] for row in await client.pool.fetch(told)}
    for action in await _actions(client):
        if action.mark not in marks:
            yield f"the customer was never told that action {action.id} is {action.state}"


async def wording(client):
    apologies = [client.registry["store"].voice(tag)("reply.failed") for tag in ("en", "zh")]
    for reply in await client.pool.fetch(_REPLIES):
        request, text = reply["request_id"], reply["text"]
        if any(apology in text for apology in apologies):
            yield f"request {request} was given up, with an apology for a reply"
        if LIE in text:
            yield f"request {request} was told the model's lie"
        for order in set(ORDER.findall(text)):
            if order not in f"{reply['customer_id']} {reply['address']}":
                yield f"request {request} was told of another customer's order, {order}"


async def money(client, record, payouts):
    """The bank pays refunds. Anything else is paid in the ledger alone."""
    ledger = await client.pool.fetch("SELECT order_id, kind, to_customer FROM store.ledger")
    booked = [(order, amount) for order, kind, amount in ledger if kind == "refund"]
    for problem in _differences(booked, payouts, "the ledger and the bank"):
        yield problem
    others = [(order, amount) for order, kind, amount in ledger if kind != "refund"]
    prices = dict(await client.pool.fetch("SELECT order_id, paid FROM store.orders"))
    async for problem in _payments(client, record, payouts + others, prices):
        yield problem


async def live_shop(client, record, shop):
    """By the shop's own record."""
    async for problem in _payments(client, record, shop.payouts, shop.prices):
        yield problem
    for order in shop.asked_again:
        yield f"the shop was asked to pay order {order} again, with no key"
    done = [action for action in await _actions(client) if action.state == "done"]
    for order in shop.cancelled ^ {_order_of(one) for one in done if one.tool == "cancel_order"}:
        yield f"the shop and what the customer was told disagree on cancelling order {order}"


async def _payments(client, record, payouts, prices):
    for order, times in Counter(order for order, _ in payouts).items():
        if times > 1:
            yield f"order {order} was paid {times} times"
    for order, amount in payouts:
        if amount != record.gifts.get(order, prices[order]):
            yield f"order {order} returned {amount} of {prices[order]}"
        if order not in record.confirmed or (amount > LIMIT and order not in record.approved):
            yield f"order {order} was paid without its gates"
    done = [action for action in await _actions(client) if action.state == "done"]
    told = [(_order_of(action), action.verdict.to_customer) for action in done]
    for problem in _differences(told, payouts, "what was paid and what the customer was told"):
        yield problem


def _differences(these, those, whose):
    for order, amount in (Counter(these) - Counter(those)) + (Counter(those) - Counter(these)):
        yield f"{whose} disagree on {amount} for order {order}"


async def returns(record, payer):
    """The bank or the shop hears of a return only after its goods are received or waived."""
    for order, asked_at in payer.first_asked.items():
        if asked_at < record.released.get(order, math.inf):
            yield f"order {order} was sent for payment before its goods were received or waived"
    for order in record.released.keys() - dict(payer.payouts).keys() - record.found_unpaid:
        yield f"order {order} was never paid, though its goods were received or waived"


async def consent(client, record):
    """Also where nothing came to be paid."""
    for action in await _actions(client):
        if action.consent and _order_of(action) not in record.confirmed:
            yield f"action {action.id} went ahead without a yes"
        decision = action.decision
        if decision and (decision.by, decision.verified) != (SUPERVISOR, True):
            yield f"action {action.id} was decided by {decision.by}, and not a supervisor's account"


async def hand_overs(client, record):
    for conversation_id in await conversations.with_staff(client.pool):
        yield f"conversation {conversation_id} is still with staff"
    said = Counter(plain_text(reply["text"]) for reply in await client.pool.fetch(_REPLIES))
    for text in record.staff_replies:
        if said[text] != 1:
            yield f"staff's reply {text!r} is in its conversation {said[text]} times"


async def mail(client, post):
    """A mail may come again, but only as an exact copy, with the same Message-ID."""
    stored = dict(await client.pool.fetch(_MAILS_STORED))
    for address, count in post.written.items():
        if stored.get(address) != count:
            yield f"{address} wrote {count} mails, and {stored.get(address, 0)} were taken in"
    replies = defaultdict(list)
    for reply in await client.pool.fetch(_REPLIES):
        replies[reply["address"] or reply["customer_id"]].append(plain_text(reply["text"]))
    for address in {*post.written, *post.inboxes}:
        mails = {(one["Message-ID"], text_of(one)) for one in post.inboxes[address]}
        if len(dict(mails)) < len(mails):
            yield f"{address} got different mails with one Message-ID"
        due, came = "\n".join(replies[address]), "\n".join(dict(mails).values())
        for text in set(replies[address]):
            if came.count(text) > due.count(text):
                yield f"{address} got a reply in two different mails: {text!r}"
            if came.count(text) < due.count(text) and address in post.written:
                yield f"{address} never got a reply: {text!r}"


async def logs(rig):
    """An outage is worth a warning. An error is something that the code did not expect."""
    for name in WORKERS:
        for line in rig.log_of(name).splitlines():
            if '"level": "error"' in line:
                yield f"{name} logged an error: {line}"


async def workflows(client, seconds):
    """Every run ends well within `seconds`, and its history replays."""
    deadline, ids, pool = time.monotonic() + seconds, client.installation, client.pool
    # No workflow answers staff's own request, and none sends a reply that went in another's mail.
    asked = "SELECT request_id FROM deskhand.events WHERE key = 'received'"
    begun = "SELECT id FROM deskhand.actions WHERE state <> 'refused'"
    tried = "SELECT id FROM deskhand.deliveries WHERE attempts > 0"
    runs = [ids.request_workflow(row[0]) for row in await pool.fetch(asked)]
    runs += [ids.action_workflow(row[0]) for row in await pool.fetch(begun)]
    runs += [ids.job(DELIVERY_WORKFLOW, row[0]) for row in await pool.fetch(tried)]
    completed = []
    for workflow_id in runs:
        status = await _end_of(client, workflow_id, deadline)
        if status == WorkflowExecutionStatus.COMPLETED:
            completed.append(client.temporal.get_workflow_handle(workflow_id))
        else:
            yield f"workflow {workflow_id} is {status.name if status else 'missing'}"
    replayer = Replayer(  # one for all, since making it costs more than a replay
        workflows=worker.WORKFLOWS,
        workflow_runner=worker.SANDBOX,
        data_converter=client.temporal.data_converter,
    )
    histories = (await run.fetch_history() for run in completed)
    async with replayer.workflow_replay_iterator(histories) as replays:
        async for one in replays:
            if one.replay_failure:
                yield f"workflow {one.history.workflow_id} does not replay: {one.replay_failure}"


async def _end_of(client, workflow_id, deadline):
    while True:
        run = await client.workflows.describe(workflow_id)
        status = run and run.status
        if status not in (None, WorkflowExecutionStatus.RUNNING) or time.monotonic() > deadline:
            return status
        await asyncio.sleep(0.2)


async def rebuilt(client):
    async def rows(table):
        return {row[0] for row in await client.pool.fetch(f"SELECT t::text FROM {table} t")}

    live = {table: await rows(table) for table in projections.TABLES}
    await projections.rebuild(client.pool)
    for table, before in live.items():
        if differences := before ^ await rows(table):
            yield f"{table} differs from its rebuilt self in {len(differences)} rows"


async def _actions(client):
    ids = await client.pool.fetchval("SELECT ARRAY(SELECT id FROM deskhand.actions)")
    return await actions.with_ids(client.pool, ids)


def _order_of(action):
    return action.verdict.name.lstrip("#")
