"""An action's one commit: it is judged again, and then waits, is sent, or is written."""

import asyncio
import logging
from datetime import datetime

from deskhand.actions import restored
from deskhand.actions.dispatch import dispatched
from deskhand.actions.gates import gated
from deskhand.actions.results import with_account
from deskhand.actions.sending import Sending, backoff
from deskhand.actions.waits import held, in_view_of_receipt
from deskhand.core.actions import UNDER_WAY, Action
from deskhand.core.errors import DeskhandError, RetryLater, cause_of, returned
from deskhand.core.text import cut_json, jsonable
from deskhand.core.tools import NoAnswer, NotFound, Result, Unavailable
from deskhand.db import actions, dispatches
from deskhand.db.connection import Connection, is_outage, short_transaction
from deskhand.runtime.worker import Runtime
from deskhand.sdk.tools import WriteTool

logger = logging.getLogger(__name__)

_GONE = "its record no longer exists, or is no longer the customer's"


async def commit(runtime: Runtime, action_id: str, attempt: int) -> str:
    """Judge again and write, in one transaction. Whatever happens, it is safe to run again.

    A write to a live backend cannot be rolled back, so that transaction only marks it as sent.
    """
    action = await actions.get(runtime.pool, action_id)
    agent = runtime.registry.agents.get(action.caller.pack)
    tool = agent.write_tool(action.tool, at_the_desk=bool(action.mandate)) if agent else None
    if tool is None:
        raise RetryLater(f"This worker has no tool {action.tool}", 60)
    sending = Sending(runtime, tool)
    if action.dispatch:
        return await sending.resume(action, attempt)
    if await dispatches.is_in_doubt(runtime.pool, action.verdict.resource):
        raise RetryLater("An earlier write to the same record is not settled", backoff(attempt))
    try:
        moved = await _in_its_turn(runtime, tool, action)
    except Exception as error:
        return await _after_failure(runtime, tool, action, error, attempt)
    if moved is None:
        return (await actions.get(runtime.pool, action_id)).state
    is_to_send = moved.dispatch and not moved.needs_person
    return await sending.send(moved, attempt) if is_to_send else moved.state


async def _in_its_turn(runtime: Runtime, tool: WriteTool, action: Action) -> Action | None:
    """None if it has ended meanwhile, or if it or another write to its resource has been sent."""
    seconds = tool.timeout or runtime.settings.step_timeout
    async with runtime.backend_slots[tool.backend], asyncio.timeout(seconds):
        if tool.sender:
            await tool.sender.reach()
        async with short_transaction(runtime.pool, seconds) as db:
            resource = action.verdict.resource
            await actions.lock_resource(db, resource)
            action = await actions.get(db, action.id, lock=True)
            if action.state not in UNDER_WAY or await dispatches.is_in_doubt(db, resource):
                return None
            return await actions.save(db, await _settled(runtime, db, tool, action))


async def _settled(runtime: Runtime, db: Connection, tool: WriteTool, action: Action) -> Action:
    write = runtime.registry[action.caller.pack].write_context(db, action)

    async def done(action: Action, result: Result) -> Action:
        returned(result, Result, f"The commit of {tool.name}")
        fitted = cut_json(jsonable(result.model_dump()), runtime.settings.max_result_bytes)
        action = with_account(action, result, write)
        return action.entering("done", await actions.now(db), result=fitted, error=None)

    # First, since policy would refuse a write that has in fact been made.
    if tool.find and (stored := await tool.find(write)):
        return await done(action, stored)
    if action.error:
        return action.entering("failed", await actions.now(db))
    if tool.for_staff and not (action.caller.staff or action.mandate):
        return action.entering("failed", await actions.now(db), error="for staff only")
    # Staff have reported it done, whatever a fresh look, or a backend that was added since, would say.
    if action.is_with_staff:
        return await done(action, await tool.commit(write, action.verdict))
    is_restored = restored.may_have_been_made(runtime, action)
    if is_restored and tool.sender:
        try:
            if await restored.is_shown(tool.sender, write, action):
                return await done(action, await tool.commit(write, action.verdict))
        except restored.UNCLEAR as doubt:
            return restored.for_a_person(action, await actions.now(db), doubt)
    # With no look-up, whatever now stands in its way may be its own doing.
    is_unproven = is_restored and tool.sender and not tool.sender.look_up
    try:
        verdict = await tool.judge(write, tool.args.model_validate(action.args))
    except NotFound:
        if not is_unproven:
            raise
        return restored.for_a_person(action, await actions.now(db), restored.HAS_CHANGED)
    verdict = in_view_of_receipt(action, verdict)
    checked = gated(action, verdict, await actions.now(db), runtime.timeouts)
    if checked.state != "running":
        if is_unproven:
            return restored.for_a_person(action, await actions.now(db), restored.HAS_CHANGED)
        return checked
    # A wait for goods or staff begins only here, on a verdict that is fresh and under the lock.
    if (waiting := held(checked, await actions.now(db), runtime.timeouts)) is not checked:
        return waiting
    action = action.model_copy(update={"verdict": verdict})
    if tool.sender:
        sent = dispatched(action, await actions.now(db), takes_key=tool.sender.takes_key)
        if not is_restored:
            return sent
        try:
            if not await restored.is_made(tool.sender, write, action):
                return sent if tool.sender.follow_up else restored.as_a_repeat(sent)
        except restored.UNCLEAR as doubt:
            return restored.for_a_person(action, await actions.now(db), doubt)
    return await done(action, await tool.commit(write, verdict))


async def _after_failure(
    runtime: Runtime, tool: WriteTool, action: Action, error: Exception, attempt: int
) -> str:
    """A write in our database has been rolled back. One outside it may have happened."""
    # A `DeskhandError` is a mistake in a setting or a policy file, which the operator will mend.
    is_transient = isinstance(error, Unavailable | NoAnswer | DeskhandError) or is_outage(error)
    cause = None if is_transient else _GONE if isinstance(error, NotFound) else cause_of(error)
    if isinstance(error, DeskhandError):
        logger.error("Action %s waits until this is mended: %s", action.id, error)
    if isinstance(error, Unavailable):
        logger.warning("Action %s waits for its backend. %s", action.id, str(error))
    if cause:
        logger.error("The write %s failed", tool.name, exc_info=error)

    def note(action: Action, now: datetime) -> Action:
        if action.dispatch:
            return action  # another attempt has sent it, and will say how that went
        if action.state == "running" and tool.find:
            return action.entering("unknown", now, error=cause)
        if action.state in UNDER_WAY and cause and not action.error:
            return (
                action.changed(error=cause)
                if tool.find
                else action.entering("failed", now, error=cause)
            )
        return action

    action, took = await actions.change(runtime.pool, action.id, note)
    if took or action.state not in UNDER_WAY:
        return action.state
    raise RetryLater(f"The write will be tried again ({type(error).__name__})", backoff(attempt))
