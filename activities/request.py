"""The activities that open and close a request. These are the ones that may call the model.

Run as a local activity, one does all that needs no model and no waiting. It returns None if it comes
to either, and the workflow runs it again as a regular activity.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from temporalio import activity
from temporalio.exceptions import ApplicationError

from activities.model_work import ModelWork
from activities.supervision import is_a_wait, supervised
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
from deskhand.core.local_tries import local_try
from deskhand.runtime.worker import Runtime

P = ParamSpec("P")
T = TypeVar("T")


class RequestActivities:
    def __init__(self, runtime: Runtime, model_work: ModelWork) -> None:
        self._runtime = runtime
        self._once = model_work.once

    @activity.defn(name=PLAN_ACTIVITY)
    async def plan(self, request_id: str) -> Schedule | None:
        return await self._run(intake.plan, request_id, activity.info().attempt)

    @activity.defn(name=REPLAN_ACTIVITY)
    async def replan(self, progress: Progress) -> Schedule | None:
        return await self._run(planner.replan, progress, reception.screened)

    @activity.defn(name=REASON_ACTIVITY)
    async def reason(self, round: ReactRound) -> ReactBatch | None:
        return await self._run(react.reason, round)

    @activity.defn(name=SUMMARIZE_ACTIVITY)
    async def summarize(self, progress: Progress) -> str | None:
        """The request's status. The reply itself is in the event log."""
        reply = await self._run(closing.close, progress)
        return reply.status if reply else None

    async def _run(
        self,
        work: Callable[Concatenate[Runtime, P], Awaitable[T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T | None:
        bound = partial(work, self._runtime, *args, **kwargs)
        if not activity.info().is_local:
            async with supervised():
                return await self._once(bound)
        try:
            async with supervised():
                with local_try():
                    return await bound()
        except ApplicationError as error:
            if not is_a_wait(error):
                raise
            return None
