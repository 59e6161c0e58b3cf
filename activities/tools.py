"""One activity for each tool, named after it, so that a history shows what was done."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial
from typing import get_args

from temporalio import activity

from activities.model_work import ModelWork
from activities.supervision import supervised
from deskhand.conversation.steps.model_steps import run_model_step
from deskhand.conversation.steps.tool_calls import call_tool
from deskhand.conversation.steps.write_calls import propose, respond
from deskhand.core.contracts import ActionMove, ToolCall
from deskhand.core.plans.tasks import Outcome
from deskhand.runtime.worker import Runtime
from deskhand.sdk.tools import ModelStep, WriteTool

ToolActivity = Callable[[ToolCall], Awaitable[Outcome]]


def tool_activities(runtime: Runtime, model_work: ModelWork) -> list[ToolActivity]:
    def for_tool(name: str) -> ToolActivity:
        @activity.defn(name=name)
        async def run(call: ToolCall) -> Outcome:
            async with supervised():
                tool, attempt = (
                    runtime.registry.agents[call.caller.pack].tools[name],
                    activity.info().attempt,
                )
                if isinstance(tool, WriteTool):
                    return await propose(runtime, tool, call, attempt)
                if isinstance(tool, ModelStep):
                    return await model_work.once(
                        partial(run_model_step, runtime, tool, call, attempt, _half_time())
                    )
                return await call_tool(runtime, tool, call, attempt)

        return run

    def for_move(move: ActionMove) -> ToolActivity:
        @activity.defn(name=move)
        async def run(call: ToolCall) -> Outcome:
            async with supervised():
                return await respond(runtime, move, call)

        return run

    names = {name for agent in runtime.registry.agents.values() for name in agent.tools}
    return [*map(for_tool, sorted(names)), *map(for_move, get_args(ActionMove))]


def _half_time() -> datetime:
    """A model may take half of the time that the request has left, so that later steps still run."""
    info = activity.info()
    return info.scheduled_time + (info.schedule_to_close_timeout or timedelta(days=1)) / 2
