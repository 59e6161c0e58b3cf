import asyncio
from dataclasses import replace

import asyncpg
import pytest

import worker
from deskhand.conversation import closing, intake
from deskhand.conversation.steps import tool_calls
from deskhand.core.contracts import Progress, ToolCall
from deskhand.core.errors import Conflict, DeskhandError
from deskhand.db import event_log
from deskhand.db.migrate import migrate
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import connect
from deskhand.runtime.worker import Runtime
from deskhand.settings import Settings
from tests.support import eventually
from tests.support.lab import step
from tests.support.shop import statuses


@pytest.mark.parametrize(
    "change", ["UPDATE deskhand.events SET key = ''", "DELETE FROM deskhand.events"]
)
async def test_the_log_cannot_be_changed(shop, change):
    await shop.call("get_current_time")  # or there might be no row to refuse the change
    with pytest.raises(asyncpg.RaiseError, match="append-only"):
        await shop.db.execute(change)


async def test_parallel_steps_number_their_events_without_gaps(open_shop, lab):
    shop = await open_shop(lab=lab)
    log = await shop.log(await shop.ask([step(f"s{n}") for n in range(10)]))
    assert [entry.seq for entry in log.entries] == list(range(1, 24))


async def test_a_repeated_request_id_returns_the_original(shop):
    first, *again = await asyncio.gather(*(shop.ask("88231", request_id="once") for _ in range(8)))
    assert again == [first] * 7
    assert (
        await shop.db.fetchval("SELECT count(*) FROM deskhand.conversations WHERE last_seq = 0")
        == 0
    )


@pytest.mark.parametrize("other", [{"content": "88232"}, {"customer": "c1002"}, {"customer": None}])
async def test_any_other_reuse_of_a_request_id_is_refused_and_reveals_nothing(shop, other):
    await shop.ask("88231", request_id="mine")
    with pytest.raises(Conflict) as refusal:
        await shop.ask(**{"content": "88231", "request_id": "mine", **other})
    assert "88231" not in str(refusal.value)
    assert "c1001" not in str(refusal.value)


@pytest.mark.parametrize("intruder", ["c1002", None])
async def test_a_conversation_belongs_to_its_opener(shop, intruder):
    mine = await shop.ask("hello")
    with pytest.raises(Conflict):
        await shop.ask("hello", conversation=mine.conversation_id, customer=intruder)


async def test_messages_of_a_conversation_are_answered_in_order(open_shop, lab):
    shop = await open_shop(lab=lab)
    await shop.send([step("first", tool="held")], conversation="c")
    second = await shop.send([step("second")], conversation="c")
    await shop.ask([step("elsewhere")])
    assert "second" not in lab.calls
    lab.gates["first"].set()
    assert (await shop.client.reply_to(second)).status == "answered"


async def test_a_message_whose_sender_crashed_before_starting_it_is_swept_up(open_shop):
    shop = await open_shop()
    await event_log.accept(shop.db, "c", "stranded", shop.message("88231"))
    assert "was delivered" in (await shop.client.reply_to("stranded")).reply


async def test_a_terminated_workflow_gets_a_reply_and_holds_up_nothing(open_shop, lab):
    shop = await open_shop(lab=lab)
    first = await shop.send([step("slow", tool="held")], conversation="c")
    await eventually(lambda: lab.running)
    await shop.client.temporal.get_workflow_handle(
        (await shop.client.view(first)).workflow_id
    ).terminate()
    assert (await shop.ask([step("next")], conversation="c")).status == "answered"
    view = await shop.client.view(first)
    assert (view.status, statuses(view)) == ("failed", {"slow": "skipped"})
    assert "TERMINATED" in view.error


async def test_a_retried_activity_returns_what_it_logged(open_shop, lab):
    shop = await open_shop(lab=lab, with_worker=False)
    client = shop.client
    runtime = Runtime(client)
    changed = Runtime(replace(client, settings=Settings(tool_call_budget=1)))
    request = await shop.send([step("a")])
    schedule = await intake.plan(runtime, request, attempt=1)
    assert await intake.plan(changed, request, attempt=2) == schedule
    call = ToolCall(caller=schedule.caller, step="a", args={"name": "a"})
    assert await tool_calls.call_tool(
        runtime, lab.pack.tools[0], call, 1
    ) == await tool_calls.call_tool(runtime, lab.pack.tools[0], call, 2)
    assert lab.calls == {"a": 1}
    reply = await closing.close(runtime, Progress(request_id=request))
    assert await closing.close(runtime, Progress(request_id=request, halt="crashed")) == reply


async def test_a_plan_that_the_worker_cannot_run_fails_with_its_cause(open_shop, lab):
    shop = await open_shop(lab=lab, with_worker=False)
    request = await shop.send([step("a"), step("b")])
    strict = Settings(max_steps=1)
    async with (
        connect(strict, Registry(strict, [lab.pack]), shop.client.addresses) as other,
        worker.running(other),
    ):
        view = await shop.client.reply_to(request)
    assert view.status == "failed"
    assert "too many steps" in view.error


async def test_processes_that_start_together_migrate_once(servers):
    empty, settings = await servers.new_database(template="template1"), Settings()
    registry = Registry(settings)

    async def start():
        async with connect(settings, registry, empty) as client:
            return client.installation.id

    assert len(set(await asyncio.gather(*(start() for _ in range(4))))) == 1


async def test_a_migration_that_fails_or_is_from_a_newer_release_is_named(open_shop, tmp_path):
    client = (await open_shop(with_worker=False)).client
    (tmp_path / "0001_cards.sql").write_text("CREATE TABEL cards ()", encoding="utf-8")
    with pytest.raises(DeskhandError, match=r'0001_cards\.sql failed.*near "TABEL"'):
        await migrate(client.pool, {"cards": tmp_path})

    await client.pool.execute("INSERT INTO deskhand.migrations VALUES ('cards', '0002_more.sql')")
    with pytest.raises(DeskhandError, match=r"0002_more\.sql of the pack 'cards'"):
        await migrate(client.pool, {"cards": tmp_path})

    await client.pool.execute(
        "INSERT INTO deskhand.migrations VALUES ('engine', '9999_future.sql')"
    )
    with pytest.raises(DeskhandError, match="newer Deskhand"):
        async with connect(client.settings, client.registry, client.addresses):
            pass
