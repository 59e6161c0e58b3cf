"""Apart from its workflow, so that the sandbox does not build it again for every run."""

from pydantic_ai import Agent
from pydantic_ai.durable_exec.temporal import TemporalDurability
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from benchmarks.race.scene import INSTRUCTIONS, SHOP, TOOLS

AGENT = Agent(
    OpenAIChatModel("mock", provider=OpenAIProvider(base_url=SHOP.model_url, api_key="none")),
    name="assistant",
    instructions=INSTRUCTIONS,
    tools=TOOLS,
    capabilities=[TemporalDurability()],
)
