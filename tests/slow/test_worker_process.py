"""A worker as it is deployed: a process of its own, on services that it did not start."""

import asyncio
import contextlib
import json
import signal
import urllib.request

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Status
from prometheus_client.parser import text_string_to_metric_families
from temporalio.api.common.v1 import Payload, Payloads, WorkflowExecution
from temporalio.api.workflowservice.v1 import SignalWorkflowExecutionRequest

import worker
from deskhand.ops.embedded.services import WORKER_READY
from tests.support import eventually
from tests.support.home import Home
from tests.support.model import HANG, plan, skill
from tests.support.ports import private_port
from tests.support.shop import refund

WORD = "xylophone"


class Process:
    def __init__(self, popen):
        self.popen = popen
        self.lines = []
        self._reading = asyncio.create_task(asyncio.to_thread(self._read))

    def _read(self):
        for line in self.popen.stderr:
            self.lines.append(line)

    def has_said(self, words):
        return [json.loads(line) for line in self.lines if words in line]

    async def ended(self):
        await self._reading
        return self.popen.wait()


def home_of(shop, folder):
    addresses = shop.client.addresses
    return Home(folder, TEMPORAL_ADDRESS=addresses.temporal, DATABASE_URL=addresses.database_url)


@pytest.fixture
async def start_worker(tmp_path):
    with contextlib.ExitStack() as stack:

        async def start(shop, **variables):
            home = home_of(shop, tmp_path)
            popen = stack.enter_context(home.start("worker", script="starter.py", **variables))
            stack.callback(popen.kill)
            process = Process(popen)
            await eventually(lambda: process.has_said(WORKER_READY) or popen.poll())
            assert popen.poll() is None, process.lines
            return process

        yield start


def scrape(port):
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics") as page:
        families = text_string_to_metric_families(page.read().decode())
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


async def test_it_reports_what_it_does_and_none_of_what_was_said(receiver, open_shop, start_worker):
    shop = await open_shop(with_worker=False)
    # A fault whose message quotes the customer, as a driver's or a backend's can.
    await shop.db.execute(
        """
        CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE EXCEPTION 'cannot deliver to %', NEW.address; END $$;
        CREATE TRIGGER fail BEFORE UPDATE ON store.orders FOR EACH ROW EXECUTE FUNCTION fail()
        """
    )
    taken_port = receiver.url.rpartition(":")[2]
    process = await start_worker(
        shop, DESKHAND_METRICS_PORT=taken_port, OTEL_EXPORTER_OTLP_ENDPOINT=receiver.url
    )
    asked = await shop.ask(f"Where is order 88231? It is my {WORD}")
    moving = {"id": "a", "tool": "change_address", "args": {"order_id": "88235", "address": WORD}}
    await shop.until(await shop.ask([moving], yes=True), "failed")
    waiting = await shop.ask([refund("88231", reason=WORD)], yes=True)

    # Temporal's own lines: the SDK's for a signal that it cannot read, and its core's.
    temporal = shop.client.temporal
    garbled = Payload(metadata={"encoding": WORD.encode()}, data=WORD.encode())
    await temporal.workflow_service.signal_workflow_execution(
        SignalWorkflowExecutionRequest(
            namespace=temporal.namespace,
            workflow_execution=WorkflowExecution(workflow_id=waiting.actions[0].workflow_id),
            signal_name="decide",
            input=Payloads(payloads=[garbled]),
        )
    )
    await temporal.start_workflow(
        "Request",
        args=[{WORD: WORD}, True],
        id=f"{asked.workflow_id}-bad",
        task_queue=shop.client.installation.task_queue,
    )
    await eventually(lambda: process.has_said("Failed deserializing signal"))
    await eventually(lambda: process.has_said('"temporalio.core"'))

    [serving] = process.has_said("Serving metrics")
    await eventually(lambda: scrape(serving["port"])["deskhand_backlog", "approvals"])
    metrics = scrape(serving["port"])
    assert metrics["deskhand_worker_up",] == 1
    assert metrics["deskhand_steps_total", "done", "query_order"] == 1
    assert metrics["deskhand_actions_total", "failed", "change_address"] == 1
    assert metrics["deskhand_reply_seconds_count", "awaiting_approval"] == 1
    assert metrics["deskhand_activity_seconds_count", "plan", "ok"] == 3

    process.popen.terminate()
    assert await process.ended() == 0
    assert all(json.loads(line)["role"] == "worker" for line in process.lines)
    [failure] = process.has_said("The write change_address failed")
    assert failure["activity"] == "commit_action"
    assert "RaiseError" in failure["error"]
    assert "address.py" in failure["error"]

    spans = [
        span
        for post in receiver.posts
        for batch in ExportTraceServiceRequest.FromString(post.body).resource_spans
        for scope in batch.scope_spans
        for span in scope.spans
    ]
    replied = next(e for e in process.has_said("Replied") if e["request_id"] == asked.request_id)
    its_own = [span for span in spans if span.trace_id.hex() == replied["trace_id"]]
    assert {span.name for span in its_own} >= {
        "RunWorkflow:Request", "RunActivity:plan", "RunActivity:query_order", "RunActivity:summarize",
    }  # fmt: skip
    assert all(span.status.code != Status.STATUS_CODE_ERROR for span in its_own)
    assert await shop.replay(asked) is None

    exported = b"".join(post.body for post in receiver.posts).decode(errors="replace")
    told = "".join([*process.lines, process.popen.stdout.read(), str(metrics), exported])
    assert WORD not in told
    assert "c1001" not in told


async def test_a_stopped_worker_finishes_its_step_and_another_does_the_rest(
    open_shop, start_worker
):
    shop = await open_shop(with_worker=False)
    process = await start_worker(shop, DESKHAND_SHUTDOWN_GRACE="60", DESKHAND_STEP_TIMEOUT="60")
    async with shop.db.acquire() as db, db.transaction():
        await db.execute("LOCK TABLE store.parcels")
        parcel = {
            "id": "parcel",
            "tool": "query_logistics",
            "args": {"tracking_no": "SF1234567890"},
        }
        page = {"id": "page", "tool": "search_knowledge", "args": {"query": "delivery"}}
        request_id = await shop.send([parcel, page | {"depends_on": ["parcel"]}])
        waits = "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'store.parcels'::regclass"
        await eventually(lambda: shop.db.fetchval(waits))
        process.popen.terminate()
        await eventually(lambda: process.has_said("Stopping"))
        await asyncio.sleep(0.3)
    assert await process.ended() == 0
    view = await shop.client.view(request_id)
    assert (view.status, view.steps[0].status) == ("working", "done")
    async with worker.running(shop.client):
        assert (await shop.client.reply_to(request_id)).status == "answered"


async def test_a_second_signal_ends_it_at_once(open_shop, start_worker, model):
    shop = await open_shop(with_worker=False)
    port = private_port()
    process = await start_worker(
        shop,
        DESKHAND_MODEL="scripted",
        OPENAI_BASE_URL=model.url,
        DESKHAND_SHUTDOWN_GRACE="60",
        DESKHAND_LOG_LEVEL="WARNING",
        DESKHAND_METRICS_PORT=str(port),
    )
    model.script(plan(skill("order-inquiry", order_id="88231")), HANG)
    await shop.send("Where is order 88231?", mode="plan")
    await eventually(lambda: len(model.requests) == 2)
    assert scrape(port)["deskhand_model_tokens_total", "prompt", "scripted"] == 100
    process.popen.terminate()
    process.popen.send_signal(signal.SIGINT)
    assert await process.ended() == 1
    assert process.has_said("A second signal")
    assert not process.has_said("Stopping")


async def test_erase_prints_a_receipt_or_what_is_open(open_shop, tmp_path):
    shop = await open_shop()
    home = home_of(shop, tmp_path)
    await shop.ask("Where is order 77001?", customer="c1002")
    offered = await shop.ask([refund("88231")])
    refused, receipt = await asyncio.gather(
        asyncio.to_thread(home.json, "erase", "--customer", "c1001", exits=1),
        asyncio.to_thread(home.json, "erase", "--customer", "c1002"),
    )
    assert offered.actions[0].id in refused["error"]
    assert (receipt["removed"]["messages"], receipt["kept"]["store.orders"]) == (1, 1)
