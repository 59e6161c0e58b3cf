"""Real `serve` and `worker` processes, which share nothing but the two services."""

import asyncio
import contextlib
import re
import signal

import pytest

from deskhand.web.server import allow_many_connections
from deskhand.web.tokens import Tokens
from tests.support import eventually
from tests.support.home import Home
from tests.support.ports import private_port
from tests.web.support import Api, Caller, http_client, until

BUSY, IDLE = 50, 450
POOL = 4


@contextlib.contextmanager
def running(home, *arguments, **variables):
    with home.start(*arguments, **variables) as process:
        try:
            yield process
        finally:
            process.kill()


async def said(process, pattern):
    def read():
        for line in process.stderr:
            if found := re.search(pattern, line):
                return found[0]
        raise AssertionError(f"It exited with {process.wait()}")

    return await asyncio.to_thread(read)


async def stop(process):
    process.send_signal(signal.SIGTERM)
    _, log = await asyncio.to_thread(process.communicate, timeout=30)
    assert (process.returncode, "Traceback" in log) == (0, False), log


async def test_two_servers_and_two_workers_share_conversations_and_500_streams_share_a_pool(
    open_shop, tmp_path
):
    allow_many_connections()
    shop = await open_shop(with_worker=False)
    addresses = shop.client.addresses
    home = Home(
        tmp_path,
        TEMPORAL_ADDRESS=addresses.temporal,
        DATABASE_URL=addresses.database_url,
        DESKHAND_DATABASE_CONNECTIONS=str(POOL),
    )
    async with contextlib.AsyncExitStack() as stack:
        workers = [stack.enter_context(running(home, "worker")) for _ in range(2)]
        servers = [
            stack.enter_context(running(home, "serve", "--port", 0, DESKHAND_HOME=str(tmp_path / name), DATABASE_URL=f"{addresses.database_url}&application_name={name}"))
            for name in ("one", "two")
        ]  # fmt: skip
        urls = [await said(server, r"http://127\.0\.0\.1:\d+") for server in servers]
        for worker in workers:
            await said(worker, "ready")
        token = (await asyncio.to_thread(home.run, "token", "--customer", "c1001")).stdout.strip()
        http, tokens = await stack.enter_async_context(http_client()), await Tokens.of(shop.client)
        one, two = (Caller(Api(url, tokens, http), token) for url in urls)

        busy = [await stack.enter_async_context(two.events("shared")) for _ in range(BUSY)]
        idle = [await stack.enter_async_context(two.events(f"idle-{n}")) for n in range(IDLE)]
        [offer] = (await one.say("shared", "Refund order 88231, I changed my mind"))["actions"]
        await stop(workers[0])
        last = {
            "request_id": (await two.say("shared", confirm=offer["id"]))["request_id"],
            "status": "answered",
        }
        await one.api.staff().post(f"/api/approvals/{offer['id']}", approve=True)
        heard = await asyncio.gather(*(until(events, "reply", **last) for events in busy))
        assert heard == [await one.events_until("shared", "reply", **last)] * BUSY
        assert await shop.ledger() == [("88231", "1999.00")]

        of_two = "FROM pg_stat_activity WHERE application_name = 'two'"
        assert 0 < await shop.db.fetchval(f"SELECT count(*) {of_two}") <= POOL + 1
        # While they are idle, the listener's one query is all that is asked.
        recent = f"SELECT count(*) = 1 {of_two} AND query_start > now() - interval '2.5 s'"
        await eventually(lambda: shop.db.fetchval(recent))

        await stop(workers[1])
        waiting = asyncio.create_task(two.say("idle-0", "hello", status=202))
        await until(idle[0], "message")
        await stop(servers[1])
        assert (await waiting)["status"] == "working"
        for events in idle:
            assert [event async for event in events] == []  # a clean end; a cut one raises


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["token"], {}, "either --customer ID or --staff NAME"),
        (["token", "--staff", "supervisor", "--expires", "soon"], {}, "--expires must be"),
        (["serve"], {"DESKHAND_TOKEN_SECRET": "short"}, "DESKHAND_TOKEN_SECRET"),
    ],
    ids=["nobody", "period", "secret"],
)
def test_bad_input_is_refused_before_anything_starts(tmp_path, arguments, variables, cause):
    home = Home(tmp_path, **variables)
    assert cause in home.run(*arguments, exits=2).stderr
    assert not home.path.exists()


async def test_a_sign_in_link_leads_to_where_the_desk_is_served(servers, tmp_path):
    external = await servers.new_database()
    home = Home(tmp_path, TEMPORAL_ADDRESS=external.temporal, DATABASE_URL=external.database_url)

    def place(*command, **variables):
        return home.json("staff", *command, **variables)["link"].partition("/inbox#")[0]

    with running(home, "serve", "--port", private_port()) as server:
        url = await said(server, r"http://[\d.:]+")
        assert place("add", "Ada", "--role", "admin") == url
        await stop(server)
    assert place("link", "Ada") == url
    for name in ("DESKHAND_HTTP_LOCAL_URL", "DESKHAND_PUBLIC_URL"):
        assert place("link", "Ada", **{name: "http://127.0.0.1:1/"}) == "http://127.0.0.1:1"

    with running(home, "serve", "--port", 0) as server:
        url = await said(server, r"http://[\d.:]+")
        assert place("link", "Ada") == url
        await stop(server)
    assert place("link", "Ada") == "http://127.0.0.1:8000"
