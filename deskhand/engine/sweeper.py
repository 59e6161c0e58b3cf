"""Finding accepted messages whose workflow never started, or ended without a reply."""

import asyncio
import logging
import time

from temporalio.client import Client, WorkflowExecutionStatus
from temporalio.service import RPCError, RPCStatusCode

from deskhand.core.contracts import Installation, Progress
from deskhand.db import log
from deskhand.engine.runtime import Runtime
from deskhand.engine.summarizer import summarize
from deskhand.temporal import RPC_TIMEOUT, start_request

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1.0
GRACE_SECONDS = 2.0  # for the client to start the workflow itself
RECHECK_SECONDS = 5.0


class Sweeper:
    def __init__(self, runtime: Runtime, temporal: Client, installation: Installation) -> None:
        self._runtime = runtime
        self._temporal = temporal
        self._installation = installation
        self._checked: dict[str, float] = {}

    async def run(self) -> None:
        while True:
            try:
                await self._sweep()
            except Exception as error:
                logger.warning("The sweep failed and will be repeated: %s", type(error).__name__)
            await asyncio.sleep(SWEEP_SECONDS)

    async def _sweep(self) -> None:
        now = time.monotonic()
        self._checked = {key: at for key, at in self._checked.items() if now - at < RECHECK_SECONDS}
        for request_id in await log.unanswered(self._runtime.pool, GRACE_SECONDS):
            if request_id not in self._checked:
                self._checked[request_id] = now
                await self._rescue(request_id)

    async def _rescue(self, request_id: str) -> None:
        status = await self._status(self._installation.request_workflow(request_id))
        if status is None:
            await start_request(self._temporal, self._installation, request_id)
        elif status != WorkflowExecutionStatus.RUNNING:
            error = f"The workflow ended as {status.name} before it replied."
            await summarize(
                self._runtime, Progress(request_id=request_id, halt="crashed", error=error)
            )

    async def _status(self, workflow_id: str) -> WorkflowExecutionStatus | None:
        try:
            handle = self._temporal.get_workflow_handle(workflow_id)
            return (await handle.describe(rpc_timeout=RPC_TIMEOUT)).status
        except RPCError as error:
            if error.status != RPCStatusCode.NOT_FOUND:
                raise
        return None
