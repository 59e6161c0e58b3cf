"""How workflows call activities: timeouts, retries and the labels shown in the Temporal UI.

Anyone can read a label, so it holds no argument, and no step's id, which a model may have chosen.
"""

from datetime import timedelta
from functools import partial
from typing import TypeVar, cast

from temporalio import workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ActivityError, FailureError, RetryState, TimeoutError, TimeoutType

from deskhand.core.contracts import AWAIT_ACTION_ACTIVITY, ToolCall
from deskhand.core.plans.tasks import Outcome, Task

T = TypeVar("T")

# A dead worker is noticed after this long.
HEARTBEAT_TIMEOUT = timedelta(seconds=3)
# On top of a tool's own timeout: the wait for one of the worker's slots, and the logging.
TOOL_SLACK = timedelta(seconds=30)
LOCAL_TIMEOUT = timedelta(seconds=30)
# Less than any pause. A retry in place would leave its timeout running: temporalio/sdk-rust#1454.
RETRY_BY_TIMER = timedelta(milliseconds=1)


async def persist(activity: str, argument: object, result: type[T], summary: str) -> T:
    """Run an activity that outlasts any outage. It bounds its own calls to the model."""
    found: T = await workflow.execute_activity(
        activity,
        argument,
        result_type=result,
        summary=summary,
        start_to_close_timeout=timedelta(days=1),
        heartbeat_timeout=HEARTBEAT_TIMEOUT,
        retry_policy=RetryPolicy(timedelta(seconds=0.2), maximum_interval=timedelta(seconds=3)),
    )
    return found


async def try_locally(activity: str, argument: object, result: type[T], summary: str) -> T | None:
    """One try with no trip to the Temporal server. None if `persist` must take over."""
    try:
        found: T | None = await workflow.execute_local_activity(
            activity,
            argument,
            result_type=cast("type", result | None),
            summary=summary,
            start_to_close_timeout=LOCAL_TIMEOUT,
            retry_policy=RetryPolicy(maximum_attempts=1),
        )
    except FailureError:
        return None
    return found


async def call_tool(task: Task, call: ToolCall, time_left: timedelta, summary: str) -> Outcome:
    execute = (
        partial(workflow.execute_local_activity, local_retry_threshold=RETRY_BY_TIMER)
        if task.is_local
        else partial(workflow.execute_activity, heartbeat_timeout=HEARTBEAT_TIMEOUT)
    )
    outcome: Outcome = await execute(
        task.tool,
        call,
        result_type=Outcome,
        summary=summary,
        schedule_to_close_timeout=time_left,
        start_to_close_timeout=timedelta(seconds=task.timeout) + TOOL_SLACK,
        retry_policy=RetryPolicy(
            timedelta(seconds=0.3),
            maximum_interval=timedelta(seconds=5),
            maximum_attempts=task.attempts,
        ),
    )
    return outcome


async def await_action(call: ToolCall) -> Outcome:
    return await persist(AWAIT_ACTION_ACTIVITY, call, Outcome, "See how the write went")


def ran_out_of_time(error: FailureError) -> bool:
    """A regular activity's failure comes wrapped, and a local one's does not."""
    if isinstance(error, ActivityError):
        return error.retry_state == RetryState.TIMEOUT
    return isinstance(error, TimeoutError) and error.type == TimeoutType.SCHEDULE_TO_CLOSE


def cause_of(error: Exception) -> str:
    cause = error.cause if isinstance(error, ActivityError) else error
    return cause.message if isinstance(cause, FailureError) else type(cause).__name__
