"""Logging when steps begin and end. Every step ends here, once.

A read ends when its activity calls `finish`. A write ends when its action has. A step that was
skipped, repeated or lost ends when its workflow next reports to `catch_up`.
"""

import contextlib
from collections.abc import AsyncIterator
from datetime import UTC, datetime

from deskhand.actions.wording import outcome_of
from deskhand.core.actions import Action
from deskhand.core.contracts import ORDER_STATUS_ACTIVITY, Progress, StepResult, ToolCall
from deskhand.core.events import StepEnded, StepStarted, step_end_key
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.voice import Voice
from deskhand.core.plans.scheduling import FAN_OUT_FIELD
from deskhand.core.plans.tasks import Outcome
from deskhand.db import conversations, event_log
from deskhand.db.connection import Connection
from deskhand.packs.loading.agent import Agent
from deskhand.runtime.worker import Runtime

_CALLING_OFF = ("decline_action", "drop_action", "withdraw_action")


async def begin(runtime: Runtime, tool: str, call: ToolCall) -> StepEnded | None:
    """Log the step's start. Returns its end instead, if an earlier attempt has logged one."""
    if not (end := await logged_end(runtime, call)):
        await event_log.append(runtime.pool, call.caller, start_of(tool, call))
    return end


async def finish(runtime: Runtime, call: ToolCall, end: StepEnded) -> StepEnded:
    """Log the step's end. If another attempt got there first, that one stands."""
    is_first = await event_log.append(runtime.pool, call.caller, end)
    return end if is_first else await logged_end(runtime, call) or end


async def begin_and_finish(
    runtime: Runtime, call: ToolCall, start: StepStarted, end: StepEnded
) -> bool:
    """Both in one commit. False, and nothing logged, if another attempt has begun."""
    return await event_log.append_step(runtime.pool, call.caller, start, end)


def start_of(tool: str, call: ToolCall) -> StepStarted:
    return StepStarted(step=call.step, tool=tool, args=call.args, started_at=datetime.now(UTC))


async def logged_end(runtime: Runtime, call: ToolCall) -> StepEnded | None:
    end = await event_log.find(runtime.pool, call.caller.request_id, step_end_key(call.step))
    return end if isinstance(end, StepEnded) else None


@contextlib.asynccontextmanager
async def locked(
    runtime: Runtime, request_id: str, conversation_id: str
) -> AsyncIterator[tuple[Connection, RequestLog]]:
    """The log, with an end for each write whose action has ended, and the conversation held still."""
    async with runtime.pool.acquire() as db, db.transaction():
        await conversations.lock(db, conversation_id)
        log = await event_log.of_request(db, request_id)
        say = runtime.registry[log.caller.pack].voice(log.caller.language)
        ended = {s: a for s, a in log.actions.items() if not a.is_open and s not in log.ended()}
        for step, action in ended.items():
            await finish_in(db, log, _end_of_write(log, step, action, say))
        yield db, await event_log.brought_up_to_date(db, log) if ended else log


async def with_writes_ended(runtime: Runtime, log: RequestLog) -> RequestLog:
    async with locked(runtime, log.request_id, log.conversation_id) as (_, current):
        return current


async def finish_in(db: Connection, log: RequestLog, end: StepEnded) -> None:
    """Log an end in the transaction that brings it about."""
    await event_log.write(db, log.caller, end)


def _end_of_write(log: RequestLog, step: str, action: Action, say: Voice) -> StepEnded:
    outcome = outcome_of(action, say).model_copy(update={"values": {}})
    task = log.tasks().get(step)
    if outcome.reason == "called_off" and task and task.tool in _CALLING_OFF:
        return StepEnded(step=step, tool=action.tool, outcome=outcome, has_called_off=True)
    error = f"{outcome.reason}: {outcome.summary}" if action.setback else None
    if action.state != "done":
        error = f"{action.state}: {action.error or action.verdict.rule}"
    return StepEnded(
        step=step, tool=action.tool, outcome=outcome, result=action.result, error=error
    )


async def catch_up(
    runtime: Runtime, progress: Progress, *, only_reported: bool = False
) -> RequestLog:
    """The request's log, with an end for every step that has nothing left to wait for.

    While other steps are still running, only the ends that the workflow reports are logged.
    """
    log = await event_log.of_request(runtime.pool, progress.request_id)
    endings = _missing(log, progress)
    if only_reported:
        endings = [ending for ending in endings if ending in progress.endings]
    for ending in endings:
        end = _describe(ending, log, runtime.registry[log.caller.pack])
        await event_log.append(runtime.pool, log.caller, end)
    return await event_log.brought_up_to_date(runtime.pool, log) if endings else log


async def end_plainly(runtime: Runtime, log: RequestLog, progress: Progress) -> None:
    """For when `catch_up` has failed: the same ends, with nothing that needs the pack."""
    for ending in _missing(log, progress):
        outcome = Outcome(status=ending.outcome.status, reason=ending.outcome.reason)
        end = StepEnded(step=ending.step, tool=ending.tool, outcome=outcome)
        await event_log.append(runtime.pool, log.caller, end)


def _missing(log: RequestLog, progress: Progress) -> list[StepResult]:
    tools = {task.id: task.tool for task in log.tasks().values()}
    tools |= {start.step: start.tool for start in log.all(StepStarted)}
    stopped = Outcome(status="skipped", reason="stopped")
    endings = {
        step: StepResult(step=step, tool=tool, outcome=stopped) for step, tool in tools.items()
    }
    endings |= {ending.step: ending for ending in progress.endings}
    # A step that stands for an action ends when the action does.
    settled = {*log.ended(), *log.actions, *progress.held}
    return [ending for step, ending in endings.items() if step not in settled]


def _describe(ending: StepResult, log: RequestLog, agent: Agent) -> StepEnded:
    outcome, say = ending.outcome, agent.voice(log.caller.language)
    end = StepEnded(step=ending.step, tool=ending.tool, args=ending.args, outcome=outcome)
    if outcome.status == "skipped":
        why = {
            "condition": "its condition did not hold",
            "dependency": f"the chain stopped at step {outcome.cause!r}",
            "budget": "the request's budget ran out",
        }.get(outcome.reason or "", "the run was stopped")
        return end.model_copy(update={"error": f"skipped: {why}"})
    if original := log.ended().get(outcome.cause or ""):
        return end.model_copy(update={"result": original.result, "error": original.error})
    if ending.is_fan_out:
        parts = [part for name, part in log.ended().items() if name.startswith(f"{end.step}[")]
        results = [part.result for part in parts if part.outcome.status == "done"]
        return end.model_copy(update={"result": {FAN_OUT_FIELD: results}})
    visitors = agent.pack.visitors if ending.tool == ORDER_STATUS_ACTIVITY else None
    tool = visitors.status if visitors else agent.tools.get(ending.tool)
    text = say(
        "step.invalid" if outcome.reason == "invalid" else "step.unavailable",
        task=say.term("tool", ending.tool),
        source=say.term("source", tool.backend if tool else ending.tool),
    )
    return end.model_copy(update={"error": f"{outcome.reason}: {outcome.summary}", "text": text})
