"""The action workflow as a later release might have it, with one more activity before the wait."""

from temporalio import workflow

from workflows.action import ActionWorkflow
from workflows.calls import persist


@workflow.defn(name="Action")
class Unpatched(ActionWorkflow):
    @workflow.run
    async def run(self, action_id: str) -> str:
        return await super().run(action_id)

    async def _wait(self, seconds, label):
        await persist("notify", label, str, "Tell the staff")
        await super()._wait(seconds, label)


@workflow.defn(name="Action")
class Patched(ActionWorkflow):
    @workflow.run
    async def run(self, action_id: str) -> str:
        return await super().run(action_id)

    async def _wait(self, seconds, label):
        if workflow.patched("notify-before-waiting"):
            await persist("notify", label, str, "Tell the staff")
        await super()._wait(seconds, label)
