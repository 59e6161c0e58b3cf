"""What every contender is asked, and the tools that all of them call."""

import asyncio
from dataclasses import dataclass, field, replace

from deskhand.core.contracts import Caller
from deskhand.runtime.client import Client

CUSTOMER = "c1001"
THREE_PARTS = (
    "Which is better, AirX or BandPro? I own a Phone S1, find me sports gear for it within ¥1000. "
    "And did order 88231 arrive?"
)
ROUTINE = "Has order 88231 arrived?"
INSTRUCTIONS = "You are a shop's assistant. Call the tools that you need, in parallel, then answer."

MODEL_SECONDS = 0.8
TOOL_SECONDS = {"compare_products": 0.3, "recommend_bundle": 0.4, "query_order": 0.2}


def model_calls(contender):
    """For the three-part request. The other frameworks do not have their replies checked."""
    return 3 if contender in ("deskhand", "bare") else 2


def critical_path(contender):
    return model_calls(contender) * MODEL_SECONDS + max(TOOL_SECONDS.values())


@dataclass
class Shop:
    """The store's own tools on its own database. One process has one."""

    client: Client | None = None
    model_url: str = ""
    delays: dict[str, float] = field(default_factory=dict)
    calls: int = 0

    async def call(self, name, **args):
        agent = self.client.registry["store"]
        caller = Caller(request_id="-", conversation_id="-", customer_id=CUSTOMER, pack="store")
        tool = agent.tools[name]
        result = await tool.run(agent.context(self.client.pool, caller), tool.args(**args))
        return result.model_dump_json()

    def slowed(self, tool):
        async def run(ctx, args):
            if delay := self.delays.get(tool.name):
                await asyncio.sleep(delay)
            result = await tool.run(ctx, args)
            self.calls += 1
            return result

        return tool if tool.writes else replace(tool, run=run)


SHOP = Shop()


async def compare_products(product_a: str, product_b: str) -> str:
    """Compare two products' specifications and pick one."""
    return await SHOP.call("compare_products", product_a=product_a, product_b=product_b)


async def recommend_bundle(
    base_product: str, budget: int, preferences: list[str], owned: list[str]
) -> str:
    """Suggest a bundle around a product, within a budget."""
    wishes = {"budget": budget, "preferences": preferences, "owned": owned}
    return await SHOP.call("recommend_bundle", base_product=base_product, **wishes)


async def query_order(order_id: str) -> str:
    """Look up one of the customer's orders."""
    return await SHOP.call("query_order", order_id=order_id)


TOOLS = [compare_products, recommend_bundle, query_order]
