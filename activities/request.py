"""The activities that open and close a request. These are the ones that may call the model."""

from functools import partial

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
from deskhand.runtime.worker import Runtime


class RequestActivities:
    def __init__(self, runtime: Runtime, model_work: ModelWork) -> None:
        self._runtime = runtime
        self._once = model_work.once

    @activity.defn(name=PLAN_ACTIVITY)
    async def plan(self, request_id: str) -> Schedule:
        async with supervised():
            attempt = activity.info().attempt
            return await self._once(partial(intake.plan, self._runtime, request_id, attempt))

    @activity.defn(name=REPLAN_ACTIVITY)
    async def replan(self, progress: Progress) -> Schedule:
        async with supervised():
            return await self._once(
                partial(planner.replan, self._runtime, progress, reception.screened)
            )

    @activity.defn(name=REASON_ACTIVITY)
    async def reason(self, round: ReactRound) -> ReactBatch:
        async with supervised():
            return await self._once(partial(react.reason, self._runtime, round))

    @activity.defn(name=SUMMARIZE_ACTIVITY)
    async def summarize(self, progress: Progress) -> str:
        """The request's status. The reply itself is in the event log."""
        async with supervised():
            return (await self._once(partial(closing.close, self._runtime, progress))).status
