import asyncio
from dataclasses import replace

import asyncpg
import pytest
from temporalio.service import RPCError, RPCStatusCode

from deskhand import Erased
from deskhand.core.erasure import Subject
from deskhand.core.events import StepStarted
from deskhand.db import actions, copies, erasures, event_log, outbox, projections
from deskhand.ops.erasure import Busy, Refused, Unfinished, erase, erasure_checks
from deskhand.runtime.temporal import Workflows
from tests.support import eventually
from tests.support.lab import step
from tests.support.shop import refund, states

WORD = "xylophone"
ODD_ID = 'it\'s a \\ "request" 号'


async def tables_with(db, text):
    tables = await db.fetch(
        """
        SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
        WHERE schemaname NOT IN ('pg_catalog', 'information_schema')
        """
    )
    holds = "SELECT EXISTS (SELECT FROM {} t WHERE strpos(t::text, $1) > 0)"
    return {name for (name,) in tables if await db.fetchval(holds.format(name), text)}


async def snapshot(db):
    return [await db.fetch(f"SELECT * FROM {table} ORDER BY 1, 2") for table in projections.TABLES]


async def is_in_temporal(shop, workflow_id, run_id=None):
    try:
        await shop.client.temporal.get_workflow_handle(workflow_id, run_id=run_id).fetch_history()
    except RPCError as error:
        if error.status != RPCStatusCode.NOT_FOUND:
            raise
        return False
    return True


def write(tool, **args):
    return [{"id": "write", "tool": tool, "args": args}]


async def test_their_words_go_everywhere_and_the_money_stays(open_shop, monkeypatch):
    monkeypatch.setattr("deskhand.ops.erasure.WORKFLOWS_A_QUERY", 4)
    shop = await open_shop()
    await outbox.subscribe(shop.db)
    other = await shop.ask("Where is order 77001?", customer="c1002")
    hated = write("apply_refund", order_id="88231", reason=f"I hate the {WORD}")
    paid = await shop.ask(hated, yes=True, request_id=ODD_ID)
    await shop.decide(paid)
    await shop.until(paid, "done")
    liked = await shop.ask("I usually go running")
    for steps in (
        write("change_address", order_id="88235", address=f"1 {WORD} Road"),
        write("cancel_order", order_id="88235", reason=WORD),
        write("request_invoice", order_id="88232", title=f"{WORD} Ltd", tax_id=WORD),
    ):
        view = await shop.ask(steps, yes=True)
        if view.status == "awaiting_approval":
            await shop.decide(view, note=f"They said {WORD}")
        await shop.until(view, "done")
    # An action that is woken after it has closed gets a second run under the same id.
    workflows, action_workflow = shop.client.workflows, paid.actions[0].workflow_id
    await shop.client.temporal.get_workflow_handle(action_workflow).result()
    first_run = (await workflows.describe(action_workflow)).run_id
    await workflows.wake_action(await actions.get(shop.db, paid.actions[0].id))
    ledger = await shop.ledger()
    assert await tables_with(shop.db, WORD) == {
        "deskhand.events", "deskhand.words", "deskhand.actions", "store.changes", "store.orders",
    }  # fmt: skip

    receipt = await erase(shop.client, "c1001", wait=90)

    assert await tables_with(shop.db, WORD) == set()
    assert await tables_with(shop.db, "c1001") == {"store.orders", "deskhand.erasures"}
    assert await outbox.undelivered(shop.db) == []
    assert not await is_in_temporal(shop, paid.workflow_id)
    assert not await is_in_temporal(shop, liked.workflow_id)
    assert not await is_in_temporal(shop, action_workflow)
    assert not await is_in_temporal(shop, action_workflow, first_run)
    counted = {"conversations": 5, "actions": 4, "preferences": 1, "store.addresses": 1}
    assert receipt.removed.items() >= counted.items()
    assert receipt.kept["store.ledger_entries"] == len(ledger) == 2

    assert await shop.client.view(other.request_id) == other
    assert await is_in_temporal(shop, other.workflow_id)
    before = await snapshot(shop.db)
    await projections.rebuild(shop.db)
    assert await snapshot(shop.db) == before

    again = await shop.ask([refund("88231")], yes=True, request_id=ODD_ID)
    assert states(again) == ["refused"]
    assert await shop.ledger() == ledger


async def test_it_refuses_while_something_is_open_and_says_what(open_shop):
    shop = await open_shop()
    offered, waiting = (
        await shop.ask([refund("88232")]),
        await shop.ask([refund("88231")], yes=True),
    )
    before = await shop.db.fetchval("SELECT count(*) FROM deskhand.events")
    with pytest.raises(Refused) as refusal:
        await erase(shop.client, "c1001", wait=90)
    _, first, second = str(refusal.value).splitlines()
    assert f"{offered.actions[0].id}, apply_refund on 88232: the customer can confirm" in first
    assert f"{waiting.actions[0].id}, apply_refund on 88231: it awaits approval" in second
    assert await shop.db.fetchval("SELECT count(*) FROM deskhand.events") == before

    nobody = await erase(shop.client, "c9999", wait=0)
    assert nobody.finished_at
    assert not any(nobody.removed.values())


async def test_the_copy_that_a_killed_evaluation_left_goes_and_one_in_use_stays(shop):
    exists = "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)"
    async with copies.reserved_name(shop.client.addresses.database_url) as name:
        await shop.db.execute(f"CREATE DATABASE {name}")
        await erase(shop.client, "nobody", wait=90)
        assert await shop.db.fetchval(exists, name)
    await eventually(
        lambda: shop.db.fetchval("SELECT count(*) = 0 FROM pg_stat_activity WHERE application_name = $1", name)
    )  # fmt: skip
    await erase(shop.client, "nobody", wait=90)
    assert not await shop.db.fetchval(exists, name)


async def test_no_other_deletion_gets_past_the_log(open_shop):
    shop = await open_shop(with_worker=False)
    for customer in ("c1001", "c1002"):
        await event_log.accept(
            shop.db, customer, customer, shop.message("hello", customer=customer)
        )
    begin = "INSERT INTO deskhand.erasures (customer_id, deleting_in) VALUES ('c1001', pg_current_xact_id())"
    delete = "DELETE FROM deskhand.events WHERE conversation_id = '{}'".format
    for statements in (
        [delete("c1001")],
        ["TRUNCATE deskhand.events CASCADE"],
        [f"{begin}; {delete('c1002')}"],
        [f"{begin}; UPDATE deskhand.events SET event = '{{}}'"],
        [begin, delete("c1001")],
    ):
        for statement in statements[:-1]:
            await shop.db.execute(statement)
        with pytest.raises(asyncpg.RaiseError, match="append-only"):
            await shop.db.execute(statements[-1])


async def test_an_erasure_that_temporal_fails_is_finished_by_the_next(open_shop, monkeypatch):
    shop = await open_shop()
    view = await shop.ask(f"Where is order 88231? {WORD}")

    async def unavailable(*_):
        raise RPCError("connection refused", RPCStatusCode.UNAVAILABLE, b"")

    with monkeypatch.context() as outage:
        outage.setattr(Workflows, "delete", unavailable)
        with pytest.raises(Unfinished, match="again"):
            await erase(shop.client, "c1001", wait=90)
    begun = await erasures.unfinished(shop.db, Subject(customer_id="c1001"))
    assert await tables_with(shop.db, WORD) == set()
    assert await is_in_temporal(shop, view.workflow_id)
    (warning,) = await erasure_checks(shop.db)
    assert "`deskhand erase --customer c1001`" in warning.detail

    await shop.ask([refund("88232")])  # an action opened since does not hold up the old histories
    with pytest.raises(Refused, match=f"{begun.id} is now finished"):
        await erase(shop.client, "c1001", wait=90)
    assert not await is_in_temporal(shop, view.workflow_id)
    assert await erasures.unfinished(shop.db, Subject(customer_id="c1001")) is None
    assert await erasure_checks(shop.db) == []


async def test_messages_before_and_during_an_erasure_are_answered(open_shop, lab):
    is_erasing, may_go_on = asyncio.Event(), asyncio.Event()

    async def slowly(ctx):
        is_erasing.set()
        await may_go_on.wait()
        return Erased(removed={"notes": 2})

    lab.pack = replace(lab.pack, erase=slowly)
    shop = await open_shop(lab=lab)
    early = await shop.send([step("slow", WORD, tool="held")], conversation="same")
    await eventually(lambda: lab.running)
    caller = (await event_log.of_request(shop.db, early)).caller
    with pytest.raises(Busy, match=early):
        await erase(shop.client, "c1001", wait=0)

    interrupted = asyncio.create_task(erase(shop.client, "c1001", wait=90))
    lab.gates["slow"].set()
    await is_erasing.wait()
    interrupted.cancel()
    await asyncio.wait([interrupted])
    assert (await shop.client.view(early)).status == "answered"

    is_erasing.clear()
    erasing = asyncio.create_task(erase(shop.client, "c1001", wait=90))
    await is_erasing.wait()
    meanwhile = asyncio.gather(*(shop.ask([step("a")], conversation=c) for c in ("same", "new")))
    blocked = "SELECT count(*) = 2 FROM pg_locks WHERE NOT granted AND relation = 'deskhand.conversations'::regclass"
    await eventually(lambda: shop.db.fetchval(blocked))
    may_go_on.set()
    assert [view.status for view in await meanwhile] == ["answered", "answered"]
    assert (await erasing).removed.items() >= {"messages": 1, "lab.notes": 2}.items()

    straggler = StepStarted(step="late", tool="echo", args={"value": WORD}, started_at=await actions.now(shop.db))  # fmt: skip
    with pytest.raises(asyncpg.ForeignKeyViolationError):
        await event_log.append(shop.db, caller, straggler)
    assert await tables_with(shop.db, WORD) == set()


async def test_someone_who_joined_their_action_can_carry_on(open_shop, lab):
    shop = await open_shop(lab=lab)
    theirs = await shop.ask([step("bill", 500, tool="pay")], yes=True)
    joined = await shop.ask([step("bill", 500, tool="pay")], customer="c1002", conversation="c")
    with pytest.raises(Refused, match=theirs.actions[0].id):
        await erase(shop.client, "c1002", wait=90)
    await shop.decide(theirs, approve=False)
    await erase(shop.client, "c1001", wait=90)

    assert (await shop.client.view(joined.request_id)).actions == []
    assert (await shop.ask([step("a")], customer="c1002", conversation="c")).status == "answered"
    before = await snapshot(shop.db)
    await projections.rebuild(shop.db)
    assert await snapshot(shop.db) == before
