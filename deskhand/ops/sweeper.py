"""Finding work that is stored in Postgres but that no workflow has taken up."""

import asyncio
import contextlib
import logging
import time

from temporalio.client import WorkflowExecutionDescription, WorkflowExecutionStatus

from deskhand.conversation.closing import close
from deskhand.conversation.steps.procedures import admit_next
from deskhand.core.contracts import Progress
from deskhand.core.errors import RetryLater
from deskhand.db import actions, conversations, procedures, visitors
from deskhand.ops.backups.resuming import resume_if_restored
from deskhand.runtime.worker import Runtime

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1.0
GRACE_SECONDS = 2.0  # for whoever stored it to tell Temporal themselves
RECHECK_SECONDS = 5.0
PARKED_SECONDS = 30.0  # between looks at the workflows of parked procedures
FAILED_WORKFLOW_TASKS = 4


class Sweeper:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._workflows = runtime.workflows
        self._checked: dict[str, float] = {}
        self._parked_due = 0.0

    async def run(self) -> None:
        while True:
            try:
                await self._sweep()
            except Exception as error:
                logger.warning("The sweep failed and will be repeated: %s", type(error).__name__)
            await asyncio.sleep(SWEEP_SECONDS)

    async def _sweep(self) -> None:
        now, pool = time.monotonic(), self._runtime.pool
        self._checked = {key: at for key, at in self._checked.items() if now - at < RECHECK_SECONDS}
        requests = await conversations.unanswered(pool, GRACE_SECONDS, RECHECK_SECONDS)
        for rescue, waiting in (
            (self._rescue_request, requests),
            (self._rescue_action, await actions.overdue(pool, GRACE_SECONDS)),
        ):
            for key in waiting:
                if key not in self._checked:
                    self._checked[key] = now
                    await rescue(key)
        if now >= self._parked_due:
            await resume_if_restored(self._runtime)  # first, or its procedures would look ended
            self._parked_due = now + PARKED_SECONDS
            for request_id in await procedures.parked(pool):
                await self._rescue_procedure(request_id)
            await visitors.drop_expired(pool)
        await admit_next(self._runtime)

    async def _rescue_request(self, request_id: str) -> None:
        run = await self._workflows.describe(
            self._workflows.installation.request_workflow(request_id)
        )
        if run is None:
            await self._workflows.start_request(request_id)
        # It may have replied, and ended as it should, since the sweep read its list.
        elif (error := _hopeless(run)) and await conversations.is_unanswered(
            self._runtime.pool, request_id
        ):
            await self._close(request_id, error)

    async def _rescue_procedure(self, request_id: str) -> None:
        """One whose workflow is gone would hold its reservations for ever. Bad code can be mended."""
        run = await self._workflows.describe(
            self._workflows.installation.request_workflow(request_id)
        )
        alive = (WorkflowExecutionStatus.RUNNING, WorkflowExecutionStatus.COMPLETED)
        if run is None or run.status not in alive:
            await self._close(request_id, "The workflow was ended before its procedure was.")

    async def _close(self, request_id: str, error: str) -> None:
        with contextlib.suppress(RetryLater):  # a later sweep finds it again
            await close(self._runtime, Progress(request_id=request_id, halt="crashed", error=error))

    async def _rescue_action(self, action_id: str) -> None:
        """A workflow that is busy retrying needs no signal; they would only fill its history."""
        run = await self._workflows.describe(
            self._workflows.installation.action_workflow(action_id)
        )
        state = (
            run.raw_description if run and run.status == WorkflowExecutionStatus.RUNNING else None
        )
        if not (state and (state.pending_activities or state.pending_workflow_task.attempt > 1)):
            action = await actions.get(self._runtime.pool, action_id)
            if not action.is_closed:
                await self._workflows.wake_action(action)


def _hopeless(run: WorkflowExecutionDescription) -> str | None:
    if run.status and run.status != WorkflowExecutionStatus.RUNNING:
        return f"The workflow ended as {run.status.name} before it replied."
    if run.raw_description.pending_workflow_task.attempt > FAILED_WORKFLOW_TASKS:
        return "The workflow's code keeps failing. See the worker's log, and `deskhand replay`."
    return None
