"""One customer message, from plan to reply."""

from temporalio import workflow

from deskhand.core.contracts import (
    PLAN_ACTIVITY,
    REPLAN_ACTIVITY,
    REQUEST_WORKFLOW,
    SUMMARIZE_ACTIVITY,
    Progress,
    Schedule,
)
from workflows.calls import cause_of, persist
from workflows.execution import Execution


@workflow.defn(name=REQUEST_WORKFLOW)
class RequestWorkflow:
    @workflow.run
    async def run(self, request_id: str) -> str:
        try:
            progress = await self._work(request_id)
        except Exception as error:  # whatever went wrong, the customer gets a reply
            progress = Progress(request_id=request_id, halt="crashed", error=cause_of(error))
        return await persist(SUMMARIZE_ACTIVITY, progress, str, "Merge the evidence and reply")

    async def _work(self, request_id: str) -> Progress:
        schedule = await persist(PLAN_ACTIVITY, request_id, Schedule, "Route and plan the message")
        execution = Execution(schedule)
        await execution.run(schedule.tasks)
        for round in range(1, schedule.limits.replans + 1):
            if not execution.can_replan:
                break
            progress = execution.progress(round)
            more = await persist(REPLAN_ACTIVITY, progress, Schedule, "Plan another way")
            await execution.run(more.tasks)
        return execution.progress()
