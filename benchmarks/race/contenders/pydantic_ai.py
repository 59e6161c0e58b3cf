import contextlib
import uuid

from temporalio import workflow

with workflow.unsafe.imports_passed_through():
    from pydantic_ai.durable_exec.temporal import PydanticAIPlugin
    from temporalio.client import Client
    from temporalio.worker import Worker

    from benchmarks.race.contenders.pydantic_agent import AGENT

QUEUE = "pydantic-ai"


@workflow.defn
class PydanticAssistant:
    __pydantic_ai_agents__ = (AGENT,)

    @workflow.run
    async def run(self, text: str) -> str:
        return (await AGENT.run(text)).output


@contextlib.asynccontextmanager
async def entered(shop):
    client = await Client.connect(shop.client.addresses.temporal, plugins=[PydanticAIPlugin()])

    async def ask(text):
        id = uuid.uuid4().hex
        await client.execute_workflow(PydanticAssistant.run, text, id=id, task_queue=QUEUE)
        return id

    async with Worker(client, task_queue=QUEUE, workflows=[PydanticAssistant]):
        yield ask
