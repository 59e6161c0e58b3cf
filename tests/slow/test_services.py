import asyncio
import json
import os
import shutil
import socket
import urllib.request

import asyncpg
from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest

from deskhand.db import migrate
from deskhand.db.connection import open_pool
from deskhand.ops.embedded.postgres import EmbeddedPostgres
from deskhand.runtime.temporal import connect_temporal
from deskhand.settings import Settings
from tests.support import ROOT, eventually
from tests.support.home import kill
from tests.support.ports import give_private_ports

ASK = ("ask", "Has 88231 arrived?", "--customer", "c1001")


def test_a_crash_stale_pids_and_taken_ports_need_no_repair_and_lose_nothing(home):
    give_private_ports(home.path)
    state = home.json("up", "--demo")
    asked = home.json(*ASK)
    home.crash("worker", "temporal", "postgres")
    lock_file = home.path / "postgres" / "data" / "postmaster.pid"
    lock_file.write_text("\n".join([str(os.getpid()), *lock_file.read_text().splitlines()[1:]]))
    for record in (home.path / "run").glob("*.json"):
        record.write_text(json.dumps({**json.loads(record.read_text()), "pid": os.getpid()}))
    ports = [
        int(state[name]["address"].split(":")[1].split("/")[0]) for name in ("temporal", "postgres")
    ]
    with (
        socket.create_server(("127.0.0.1", ports[0])),
        socket.create_server(("127.0.0.1", ports[1])),
    ):
        assert home.json("trace", asked["request_id"])["reply"] == asked["reply"]
        assert home.json("replay", asked["request_id"])["replayed"] == 1
        assert home.json(*ASK)["status"] == "answered"
    assert not any(
        home.json("down")[name]["running"] for name in ("temporal", "postgres", "worker")
    )


def test_two_commands_can_start_one_new_home_and_it_holds_no_demo_data(home, demo_home):
    together = [home.start(*ASK, "--json", script="starter.py") for _ in range(2)]
    for process in together:
        assert "cannot find order 88231" in json.loads(process.communicate()[0])["reply"]
    assert (
        home.json("status")["temporal"]["address"]
        != demo_home.json("status")["temporal"]["address"]
    )


def test_a_worker_on_outdated_settings_is_pointed_out_and_restarted_by_up(home):
    # `eval` starts the servers, but leaves the worker to a command that has the live settings.
    (home.folder / "cases.yaml").write_text(
        "cases: [{name: a, turns: [{say: hello, status: answered}]}]"
    )
    home.run("eval", "cases.yaml", DESKHAND_LANGUAGE="de")
    assert not home.json("status")["worker"]["running"]
    assert "Run `deskhand up`" not in home.run("ask", "12345").stderr
    before = home.json("status")["worker"]
    assert home.json("up")["worker"]["pid"] == before["pid"]
    (home.folder / ".env").write_text("DESKHAND_LANGUAGE=zh\r\n", "utf-8-sig")
    assert "outdated in DESKHAND_LANGUAGE. Run `deskhand up`" in home.run("ask", "12345").stderr
    assert home.json("up")["worker"]["pid"] != before["pid"]
    assert "没有找到订单" in home.json("ask", "12345")["reply"]


def test_a_packs_failing_migration_leaves_the_running_worker_alone(home):
    before = home.json("up")["worker"]
    pack = shutil.copytree(ROOT / "examples" / "gift_cards", home.folder / "gift_cards")
    (pack / "migrations" / "0002_slip.sql").write_text("ALTER TABLE gift_crads ADD note text")
    assert "0002_slip.sql failed" in home.run("up", exits=1, DESKHAND_PACK_PATH=str(pack)).stderr
    assert home.json("status")["worker"]["pid"] == before["pid"]


async def test_the_ui_is_served_and_closed_runs_are_kept_thirty_days(addresses):
    page = await asyncio.to_thread(urllib.request.urlopen, addresses.temporal_ui)
    assert b"<html" in page.read()
    client = await connect_temporal(addresses.temporal, embedded=True)
    namespace = await client.workflow_service.describe_namespace(
        DescribeNamespaceRequest(namespace="default")
    )
    assert namespace.config.workflow_execution_retention_ttl.ToTimedelta().days == 30


async def test_existing_services_are_used_when_their_addresses_are_set(home, servers):
    external = await servers.new_database()
    home.variables |= {"TEMPORAL_ADDRESS": external.temporal, "DATABASE_URL": external.database_url}
    assert (
        "No reply within 1 s"
        in home.run(*ASK, "--request-id", "early", "--wait", 1, exits=1).stderr
    )
    home.run("up")
    assert "was delivered" in home.json(*ASK, "--request-id", "early")["reply"]
    assert not (home.path / "postgres").exists()
    wrong = external.database_url.replace("deskhand:", "deskhand:hunter2")
    refused = home.run(*ASK, exits=1, DATABASE_URL=wrong).stderr
    assert "Cannot reach Postgres" in refused
    assert "hunter2" not in refused


async def test_replay_leaves_an_older_database_to_its_own_release(
    home, servers, tmp_path, monkeypatch
):
    for path in migrate.ENGINE_MIGRATIONS.glob("000[1-8]_*.sql"):
        (tmp_path / path.name).symlink_to(path)
    monkeypatch.setattr(migrate, "ENGINE_MIGRATIONS", tmp_path)
    old = await servers.new_database(template="template1")
    home.variables |= {"TEMPORAL_ADDRESS": old.temporal, "DATABASE_URL": old.database_url}
    async with await open_pool(old.database_url, size=2, statement_cache=0) as db:
        await migrate.migrate(db, {})
        assert home.json("replay") == {"replayed": 0, "mismatches": []}
        await migrate.migrate(db, {})  # which refuses a newer database


async def test_a_worker_killed_in_mid_plan_is_replaced_and_no_finished_step_is_repeated(home):
    home.run("up", "--demo", "--no-worker")
    db = await asyncpg.connect(EmbeddedPostgres(Settings(home=home.path)).url)
    workers = [home.start(script="worker.py")]
    try:
        async with db.transaction():
            await db.execute("LOCK store.parcels")
            asking = home.start("ask", "Where is 88234?", "--customer", "c1001", "--json")
            await eventually(
                lambda: db.fetchval(
                    "SELECT true FROM deskhand.events WHERE key LIKE 'step_started:%_parcel'"
                )
            )
            kill(workers[0].pid)
        # If the finished step ran again, it would now find the order cancelled.
        await db.execute("UPDATE store.orders SET status = 'cancelled' WHERE order_id = '88234'")
        workers.append(home.start(script="worker.py"))
        view = json.loads(asking.communicate()[0])
    finally:
        await db.close()
        for worker in workers:
            worker.terminate()
            worker.communicate()
    assert [step["result"]["status"] for step in view["steps"]] == ["shipped", "awaiting_pickup"]
    assert workers[1].returncode == 0
