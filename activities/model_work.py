"""Not paying for a model call twice because a heartbeat was late.

Temporal gives up on an attempt whose worker is too busy to beat in time. Such an attempt carries on and
logs its result. The retry, on whichever worker, waits for it and then finds that result in the log.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from temporalio import activity
from temporalio.client import WorkflowExecutionStatus
from temporalio.service import RPCError

from deskhand.db import claims
from deskhand.db.connection import OUTAGES
from deskhand.runtime.worker import Runtime

T = TypeVar("T")

RENEW_SECONDS = 2.0
WAIT_SECONDS = 0.3


class ModelWork:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._overdue: set[asyncio.Task[None]] = set()

    async def once(self, work: Callable[[], Awaitable[T]]) -> T:
        """For the running activity. `work` must log its result, and look for it there first."""
        if not self._runtime.endpoints:
            return await work()
        info = activity.info()
        claim = f"{info.workflow_run_id}/{info.activity_id}", info.attempt
        await self._take(claim)
        task = asyncio.create_task(self._holding(claim, work))
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            why = activity.cancellation_details()
            if why and (why.not_found or why.timed_out) and not why.worker_shutdown:
                watch = asyncio.create_task(self._while_wanted(task))
                self._overdue.add(watch)
                watch.add_done_callback(self._overdue.discard)
            else:
                await _stop(task)
            raise

    async def close(self) -> None:
        await asyncio.gather(*map(_stop, self._overdue))

    async def _take(self, claim: tuple[str, int]) -> None:
        while True:
            async with self._runtime.pool.acquire() as db:
                if await claims.take(db, *claim):
                    return
            await asyncio.sleep(WAIT_SECONDS)

    async def _holding(self, claim: tuple[str, int], work: Callable[[], Awaitable[T]]) -> T:
        renewing = asyncio.create_task(self._keep_renewed(claim))
        try:
            return await work()
        finally:
            renewing.cancel()
            with contextlib.suppress(*OUTAGES):  # it goes stale
                await claims.release(self._runtime.pool, *claim)

    async def _keep_renewed(self, claim: tuple[str, int]) -> None:
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            with contextlib.suppress(*OUTAGES):
                await claims.renew(self._runtime.pool, *claim)

    async def _while_wanted(self, task: asyncio.Task[Any]) -> None:
        try:
            while not task.done() and await self._is_wanted():
                await asyncio.wait([task], timeout=RENEW_SECONDS)
        finally:
            await _stop(task)

    async def _is_wanted(self) -> bool:
        """Not if the workflow has been ended, or has gone on without this step."""
        info = activity.info()
        try:
            run = await self._runtime.workflows.describe(
                str(info.workflow_id), info.workflow_run_id
            )
        except RPCError:
            return True
        if run is None or run.status != WorkflowExecutionStatus.RUNNING:
            return False
        pending = run.raw_description.pending_activities
        return any(one.activity_id == info.activity_id for one in pending)


async def _stop(task: asyncio.Task[Any]) -> None:
    """If it has failed, the retry does the work again and reports that."""
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
