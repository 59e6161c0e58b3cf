"""One activity for each tool, named after it, so that a history reads like the story."""

from collections.abc import Awaitable, Callable

from temporalio import activity

from activities.supervision import supervised
from deskhand.core.contracts import Outcome, ToolCall
from deskhand.engine.runtime import Runtime
from deskhand.engine.tool_calls import call_tool

ToolActivity = Callable[[ToolCall], Awaitable[Outcome]]


def tool_activities(runtime: Runtime) -> list[ToolActivity]:
    def named(name: str) -> ToolActivity:
        @activity.defn(name=name)
        async def run(call: ToolCall) -> Outcome:
            async with supervised():
                return await call_tool(runtime, name, call, activity.info().attempt)

        return run

    names = {name for desk in runtime.registry.desks.values() for name in desk.tools}
    return [named(name) for name in sorted(names)]
