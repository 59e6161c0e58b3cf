"""The API reaches its services through a relay here, which the test can cut or freeze."""

import asyncio
import contextlib
import re
from dataclasses import replace

import pytest

from deskhand.runtime.client import connect
from deskhand.web import outages, stream
from tests.support import eventually
from tests.web.support import Caller, new_id, served, until


class Relay:
    def __init__(self, port):
        self._target, self._writers = port, []
        self._flows, self._is_cut = asyncio.Event(), False
        self._flows.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self.cut()
        self._flows.set()
        self._server.close()

    def cut(self):
        self._is_cut = True
        for writer in self._writers:
            writer.transport.abort()

    def freeze(self):
        self._flows.clear()

    def mend(self):
        self._is_cut = False
        self._flows.set()

    async def _join(self, reader, writer):
        if self._is_cut:
            return writer.transport.abort()
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers += [writer, far_writer]
        return await asyncio.gather(
            self._pass_on(reader, far_writer), self._pass_on(far_reader, writer)
        )

    async def _pass_on(self, reader, writer):
        with contextlib.suppress(OSError), contextlib.closing(writer):
            while data := await reader.read(65536):
                await self._flows.wait()
                writer.write(data)


@contextlib.asynccontextmanager
async def relayed(shop, service):
    client = shop.client
    address = getattr(client.addresses, service)
    port = re.search(r"127\.0\.0\.1:(\d+)", address)[1]
    async with Relay(int(port)) as relay:
        addresses = replace(
            client.addresses, **{service: address.replace(f":{port}", f":{relay.port}")}
        )
        async with (
            connect(client.settings, client.registry, addresses) as behind,
            served(behind) as api,
        ):
            yield api, relay


@contextlib.asynccontextmanager
async def outage(relay, how, patience=1):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(outages, "PATIENCE_SECONDS", patience)
        patch.setattr(stream, "RETRY_SECONDS", 0.1)
        getattr(relay, how)()
        try:
            yield
        finally:
            relay.mend()


async def is_healthy(api):
    return (await Caller(api, None).call("GET", "/healthz")).is_success


@pytest.mark.parametrize("how", ["cut", "freeze"])
async def test_without_postgres_calls_get_503_and_streams_carry_on_afterwards(web_shop, api, how):
    conversation, request_id = new_id(), new_id()
    async with (
        relayed(web_shop, "database_url") as (behind, relay),
        behind.customer().events(conversation) as events,
    ):
        customer = behind.customer()
        async with outage(relay, how):
            answers = await asyncio.gather(
                customer.say(conversation, "hello", status=503, request_id=request_id),
                customer.get("/api/requests/any", 503),
                behind.staff().get("/api/approvals", 503),
                behind.staff().post("/api/approvals/any", 503, approve=True),
                customer.get("/healthz", 503),
            )
            assert all(
                answer == {"error": "Postgres cannot be reached. Try again soon."}
                for answer in answers
            )
            await api.customer().say(conversation, "thanks")
        assert (await until(events, "reply"))[0]["text"] == "thanks"
        await eventually(lambda: is_healthy(behind))
        await customer.say(conversation, "hello", request_id=request_id)


@pytest.mark.parametrize("how", ["cut", "freeze"])
async def test_without_temporal_a_message_gets_503_and_is_answered_all_the_same(web_shop, how):
    conversation = new_id()
    # Patient enough for a cold pool on a busy machine, or Postgres would be blamed.
    async with relayed(web_shop, "temporal") as (behind, relay), outage(relay, how, patience=4):
        customer = behind.customer()
        kept, health = await asyncio.gather(
            customer.say(conversation, "Where is 88231?", status=503), customer.get("/healthz", 503)
        )
        assert "Temporal cannot be reached" in health["error"]
        assert "is kept" in kept["error"]
        await customer.events_until(conversation, "reply", request_id=kept["request_id"])
        again = await customer.say(conversation, "Where is 88231?", request_id=kept["request_id"])
        assert "SF1234567890" in again["reply"]
