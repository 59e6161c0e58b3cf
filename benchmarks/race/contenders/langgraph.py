import contextlib
import uuid

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool

from benchmarks.race.scene import INSTRUCTIONS, TOOLS


@contextlib.asynccontextmanager
async def entered(shop):
    url, options = shop.client.addresses.database_url, {"autocommit": True, "row_factory": dict_row}
    async with AsyncConnectionPool(url, max_size=10, kwargs=options, open=False) as pool:
        checkpoints = AsyncPostgresSaver(pool)
        await checkpoints.setup()
        model = ChatOpenAI(model="mock", base_url=shop.model_url, api_key="none")
        agent = create_agent(model, TOOLS, system_prompt=INSTRUCTIONS, checkpointer=checkpoints)

        async def ask(text):
            thread = {"configurable": {"thread_id": uuid.uuid4().hex}}
            await agent.ainvoke({"messages": [{"role": "user", "content": text}]}, thread)

        yield ask
