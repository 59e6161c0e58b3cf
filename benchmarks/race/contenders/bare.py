"""Deskhand's steps with none of its own work: no routing, case file, log or encryption.

It shows how much of a request's time no tuning of that work could win back.
"""

import asyncio
import contextlib
import uuid
from datetime import timedelta

from openai import AsyncOpenAI
from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from benchmarks.race.mock_model import CALLS
from benchmarks.race.scene import ROUTINE, SHOP

QUEUE = "bare"
TIMEOUT = timedelta(seconds=30)


@activity.defn
async def call_tool(name: str) -> None:
    await SHOP.call(name, **CALLS[name])


@workflow.defn
class Bare:
    @workflow.run
    async def run(self, is_routine: bool) -> None:
        local, regular = workflow.execute_local_activity, workflow.execute_activity
        execute = local if is_routine else regular
        await execute("ask_model", 0 if is_routine else 1, start_to_close_timeout=TIMEOUT)
        tools = ["query_order"] if is_routine else CALLS
        await asyncio.gather(*(local(call_tool, t, start_to_close_timeout=TIMEOUT) for t in tools))
        await execute("ask_model", 0 if is_routine else 2, start_to_close_timeout=TIMEOUT)


@contextlib.asynccontextmanager
async def entered(shop):
    model = AsyncOpenAI(base_url=shop.model_url, api_key="none", max_retries=0)
    client = await Client.connect(shop.client.addresses.temporal)

    @activity.defn
    async def ask_model(times: int) -> None:
        for _ in range(times):
            body = {"messages": [{"role": "tool", "content": ""}]}
            await model.post("/chat/completions", body=body, cast_to=str)

    async def ask(text):
        id = uuid.uuid4().hex
        await client.execute_workflow(
            Bare.run, text == ROUTINE, id=id, task_queue=QUEUE, request_eager_start=True
        )
        return id

    async with Worker(
        client,
        task_queue=QUEUE,
        workflows=[Bare],
        activities=[ask_model, call_tool],
        workflow_runner=UnsandboxedWorkflowRunner(),
    ):
        yield ask
