"""The packs' daily jobs. A Temporal Schedule starts it."""

from datetime import timedelta

from temporalio import workflow
from temporalio.common import RetryPolicy

from deskhand.core.contracts import DAILY_ACTIVITY, DAILY_WORKFLOW


@workflow.defn(name=DAILY_WORKFLOW)
class DailyWorkflow:
    @workflow.run
    async def run(self) -> None:
        await workflow.execute_activity(
            DAILY_ACTIVITY,
            start_to_close_timeout=timedelta(minutes=10),
            heartbeat_timeout=timedelta(seconds=30),
            # Outside services punish haste, and tomorrow there is another run.
            retry_policy=RetryPolicy(timedelta(minutes=30), maximum_attempts=4),
        )
