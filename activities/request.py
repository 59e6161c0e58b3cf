"""The activities that open and close a request. These are the ones that may call the model.

Run as a local activity, one does all that needs no model and no waiting. It returns None if it comes
to either, and the workflow runs it again as a regular activity.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from temporalio import activity

from activities.model_work import ModelWork
from activities.supervision import supervised
from deskhand.conversation import closing, intake
from deskhand.conversation.planning import planner, react
from deskhand.conversation.visitors import reception
from deskhand.core.contracts import (
    PLAN_ACTIVITY,
    REASON_ACTIVITY,
    REPLAN_ACTIVITY,
    SUMMARIZE_ACTIVITY,
    Progress,
    ReactBatch,
    ReactRound,
    Schedule,
)
from deskhand.core.errors import RetryLater
from deskhand.runtime.worker import Runtime

T = TypeVar("T")


class RequestActivities:
    def __init__(self, runtime: Runtime, model_work: ModelWork) -> None:
        self._runtime = runtime
        self._local_runtime = runtime.for_local_activities()
        self._once = model_work.once

    @activity.defn(name=PLAN_ACTIVITY)
    async def plan(self, request_id: str) -> Schedule | None:
        attempt = activity.info().attempt
        return await self._run(lambda runtime: intake.plan(runtime, request_id, attempt))

    @activity.defn(name=REPLAN_ACTIVITY)
    async def replan(self, progress: Progress) -> Schedule | None:
        return await self._run(
            lambda runtime: planner.replan(runtime, progress, reception.screened)
        )

    @activity.defn(name=REASON_ACTIVITY)
    async def reason(self, round: ReactRound) -> ReactBatch | None:
        return await self._run(lambda runtime: react.reason(runtime, round))

    @activity.defn(name=SUMMARIZE_ACTIVITY)
    async def summarize(self, progress: Progress) -> str | None:
        """The request's status. The reply itself is in the event log."""
        reply = await self._run(lambda runtime: closing.close(runtime, progress))
        return reply.status if reply else None

    async def _run(self, work: Callable[[Runtime], Awaitable[T]]) -> T | None:
        async with supervised():
            if not activity.info().is_local:
                return await self._once(partial(work, self._runtime))
            try:
                return await work(self._local_runtime)
            except RetryLater:
                return None
