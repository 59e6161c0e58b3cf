import contextlib
import uuid
from datetime import timedelta

from temporalio import activity, workflow

with workflow.unsafe.imports_passed_through():
    from agents import Agent, ModelSettings, OpenAIProvider, Runner, set_tracing_disabled
    from openai import AsyncOpenAI
    from temporalio.client import Client
    from temporalio.openai_agents import ModelActivityParameters, OpenAIAgentsPlugin
    from temporalio.openai_agents.workflow import activity_as_tool
    from temporalio.worker import Worker

    from benchmarks.race.scene import INSTRUCTIONS, TOOLS

QUEUE = "openai-agents"
TIMEOUT = timedelta(seconds=30)


@workflow.defn
class OpenAIAssistant:
    @workflow.run
    async def run(self, text: str) -> str:
        agent = Agent(
            name="assistant",
            instructions=INSTRUCTIONS,
            model="mock",
            model_settings=ModelSettings(parallel_tool_calls=True),
            tools=[activity_as_tool(tool, start_to_close_timeout=TIMEOUT) for tool in TOOLS],
        )
        # As parts: with these versions, a plain string does not survive the plugin's converter.
        message = {"role": "user", "content": [{"type": "input_text", "text": text}]}
        return (await Runner.run(agent, [message])).final_output


@contextlib.asynccontextmanager
async def entered(shop):
    model = AsyncOpenAI(base_url=shop.model_url, api_key="none", max_retries=0)
    plugin = OpenAIAgentsPlugin(
        model_params=ModelActivityParameters(start_to_close_timeout=TIMEOUT),
        model_provider=OpenAIProvider(openai_client=model, use_responses=False),
        add_temporal_spans=False,
    )
    client = await Client.connect(shop.client.addresses.temporal, plugins=[plugin])
    activities = [activity.defn(tool) for tool in TOOLS]

    async def ask(text):
        id = uuid.uuid4().hex
        await client.execute_workflow(OpenAIAssistant.run, text, id=id, task_queue=QUEUE)
        return id

    async with Worker(client, task_queue=QUEUE, workflows=[OpenAIAssistant], activities=activities):
        set_tracing_disabled(True)
        yield ask
