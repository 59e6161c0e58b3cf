"""The engine's part in a procedure: letting queued writes in, and concluding a run."""

import contextlib

import asyncpg

from deskhand.actions.gates import withdrawn
from deskhand.actions.waits import admitted
from deskhand.conversation.steps import step_log
from deskhand.core.actions import Action
from deskhand.core.errors import RetryLater
from deskhand.core.events import Note, StepEnded
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.voice import headline
from deskhand.core.plans.procedures import EXECUTION_REPORT, Account
from deskhand.core.plans.tasks import Outcome
from deskhand.core.text import jsonable
from deskhand.db import actions, event_log, procedures
from deskhand.runtime.worker import Runtime
from deskhand.sdk.tools import Context, WriteTool


async def admit_next(runtime: Runtime) -> None:
    """Wake the oldest queued write that need wait no longer. Its commit judges it again."""
    for action in await procedures.queued(runtime.pool):
        if await _has_its_turn(runtime, action):
            action, _ = await actions.change(runtime.pool, action.id, admitted)
            await runtime.workflows.wake_action(action)
            return


async def _has_its_turn(runtime: Runtime, action: Action) -> bool:
    agent = runtime.registry.agents.get(action.caller.pack)
    tool = agent.tools.get(action.tool) if agent else None
    if not (agent and isinstance(tool, WriteTool)):
        return False
    write = agent.write_context(runtime.pool, action)
    try:
        return not (await tool.judge(write, tool.args.model_validate(action.args))).is_queued
    except Exception:
        return True  # its own workflow deals with the error, and the queue behind it moves on


async def conclude(runtime: Runtime, log: RequestLog) -> RequestLog:
    """Withdraw what still waits, then have the pack release and report, exactly once."""
    for action in [action for action in log.actions.values() if action.is_open]:
        action, _ = await actions.change(runtime.pool, action.id, withdrawn)
        if action.is_open:
            raise RetryLater("A write of this procedure is under way", 0.5)
        await runtime.workflows.wake_action(action)
    log = await step_log.with_writes_ended(runtime, log)
    agent = runtime.registry[log.caller.pack]
    assert agent.pack.procedure
    # If another attempt has logged its report, this one's releases are rolled back.
    with contextlib.suppress(asyncpg.UniqueViolationError):
        async with runtime.pool.acquire() as db, db.transaction():
            ctx = agent.context(db, log.caller)
            report = await agent.pack.procedure.conclude(ctx, log.rounds())
            await step_log.finish_in(db, log, _as_step(report, ctx))
    return await event_log.of_request(runtime.pool, log.request_id)


def _as_step(report: Account | None, ctx: Context) -> StepEnded:
    names = {"step": EXECUTION_REPORT, "tool": EXECUTION_REPORT}
    if report is None:
        return StepEnded(**names, outcome=Outcome(status="skipped", reason="condition"))
    text, hand_over = report.render(ctx.say), ctx.say("reply.handed_off")
    return StepEnded(
        **names,
        outcome=Outcome(status="done", summary=headline(text)),
        result=jsonable(report.model_dump()),
        text=text,
        observations=[
            claim.observed(source="actions", step=EXECUTION_REPORT, at=ctx.now)
            for claim in report.claims()
        ],
        note=Note(text=hand_over, status="handed_off", cause="failed_write")
        if report.setback()
        else None,
    )
