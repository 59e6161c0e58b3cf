"""One customer message, from plan to reply."""

from typing import Any, TypeVar

from temporalio import workflow

from deskhand.core.contracts import (
    ACTION_ENDED_SIGNAL,
    PLAN_ACTIVITY,
    REPLAN_ACTIVITY,
    REQUEST_WORKFLOW,
    SUMMARIZE_ACTIVITY,
    Progress,
    Schedule,
)
from workflows.calls import cause_of, persist, try_locally
from workflows.execution import Execution

T = TypeVar("T")


@workflow.defn(name=REQUEST_WORKFLOW)
class RequestWorkflow:
    def __init__(self) -> None:
        self._an_action_ended = False
        self._is_local = False  # until something needs a model, or has to wait

    @workflow.signal(name=ACTION_ENDED_SIGNAL)
    def action_ended(self, *_: Any) -> None:
        self._an_action_ended = True

    @workflow.run
    async def run(self, request_id: str, begins_locally: bool = False) -> str:
        self._is_local = begins_locally
        try:
            progress = await self._work(request_id)
        except Exception as error:  # whatever went wrong, the customer gets a reply
            progress = Progress(request_id=request_id, halt="crashed", error=cause_of(error))
        return await self._reply(progress)

    async def _work(self, request_id: str) -> Progress:
        batch = await self._call(PLAN_ACTIVITY, request_id, Schedule, "Read and plan the message")
        execution = Execution(batch)
        await execution.run(batch)
        while True:
            if execution.wants_plan:
                progress = execution.next_round()
                batch = await self._call(REPLAN_ACTIVITY, progress, Schedule, "Plan the next steps")
                await execution.run(batch)
            elif execution.is_held:
                parked_at = workflow.now()
                await self._reply(execution.progress())
                await workflow.wait_condition(lambda: self._an_action_ended)
                self._an_action_ended = False
                await execution.resume(waited=workflow.now() - parked_at)
            else:
                return execution.progress()

    async def _reply(self, progress: Progress) -> str:
        return await self._call(SUMMARIZE_ACTIVITY, progress, str, "Merge the evidence and reply")

    async def _call(self, activity: str, argument: object, result: type[T], summary: str) -> T:
        if self._is_local and (found := await try_locally(activity, argument, result, summary)):
            return found
        self._is_local = False
        return await persist(activity, argument, result, summary)
