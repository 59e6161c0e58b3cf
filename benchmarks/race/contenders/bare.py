"""The floor on Temporal: the same five activities, with no planning, log, evidence or reply."""

import asyncio
import contextlib
import uuid
from datetime import timedelta

from temporalio import activity, workflow

with workflow.unsafe.imports_passed_through():
    from openai import AsyncOpenAI
    from temporalio.client import Client
    from temporalio.worker import Worker

    from benchmarks.race.mock_model import CALLS
    from benchmarks.race.scene import ROUTINE

QUEUE = "bare"


def _run(name, argument):
    return workflow.execute_activity(name, argument, start_to_close_timeout=timedelta(seconds=30))


@workflow.defn
class BareAssistant:
    @workflow.run
    async def run(self, text: str) -> str:
        await _run("ask_model", text)
        names = ["query_order"] if text == ROUTINE else CALLS
        await asyncio.gather(*(_run("call_tool", name) for name in names))
        return await _run("ask_model", text)


@contextlib.asynccontextmanager
async def entered(shop):
    model = AsyncOpenAI(base_url=shop.model_url, api_key="none", max_retries=0)
    client = await Client.connect(shop.client.addresses.temporal)

    @activity.defn
    async def ask_model(text: str) -> str:
        body = {"messages": [{"role": "user", "content": text}]}
        return await model.post("/chat/completions", body=body, cast_to=str)

    @activity.defn
    async def call_tool(name: str) -> None:
        await shop.call(name, **CALLS[name])

    async def ask(text):
        id = uuid.uuid4().hex
        await client.execute_workflow(BareAssistant.run, text, id=id, task_queue=QUEUE)
        return id

    activities = [ask_model, call_tool]
    async with Worker(client, task_queue=QUEUE, workflows=[BareAssistant], activities=activities):
        yield ask
