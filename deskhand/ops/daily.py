"""The packs' daily jobs, and their schedule, which exists only while one is wanted."""

import asyncio
from datetime import timedelta

from deskhand.core.contracts import DAILY_WORKFLOW
from deskhand.runtime.client import Client
from deskhand.runtime.schedules import set_schedule
from deskhand.runtime.temporal import RPC_TIMEOUT
from deskhand.sdk.pack import Daily
from deskhand.sdk.tools import Context


async def schedule_jobs(client: Client) -> None:
    """They also run now, so that nobody waits a day for the first run."""
    is_wanted = bool(await _wanted(client))
    await set_schedule(client.workflows, DAILY_WORKFLOW, timedelta(days=1) if is_wanted else None)
    if is_wanted:
        handle = client.temporal.get_schedule_handle(client.installation.schedule(DAILY_WORKFLOW))
        if not (await handle.describe(rpc_timeout=RPC_TIMEOUT)).schedule.state.paused:
            await handle.trigger(rpc_timeout=RPC_TIMEOUT)


async def run_jobs(client: Client) -> None:
    """One that fails keeps no other from running."""
    runs = (job.run(ctx) for job, ctx in await _wanted(client))
    for end in await asyncio.gather(*runs, return_exceptions=True):
        if isinstance(end, BaseException):
            raise end


async def _wanted(client: Client) -> list[tuple[Daily, Context]]:
    agents = client.registry.agents.values()
    jobs = [(one.pack.daily, one.context(client.pool)) for one in agents if one.pack.daily]
    return [(job, ctx) for job, ctx in jobs if await job.is_wanted(ctx)]
