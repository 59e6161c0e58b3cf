"""Writes from a restored backup, which the installation that it came from may since have made."""

import asyncio
import logging
from datetime import datetime

from deskhand.actions.dispatch import KEY_IS_TRUSTED_FOR
from deskhand.core.actions import AT_A_GATE, Action, Dispatch
from deskhand.core.tools import InDoubt, Pending, TurnedDown
from deskhand.db import actions
from deskhand.db.connection import short_transaction
from deskhand.runtime.worker import Runtime
from deskhand.sdk.tools import Sender, Write

logger = logging.getLogger(__name__)

UNCLEAR = (InDoubt, Pending, TurnedDown)
HAS_CHANGED = "its record no longer allows it as it was agreed"


def may_have_been_made(runtime: Runtime, action: Action) -> bool:
    """It goes by when it was asked for, which covers a message that had no action yet."""
    return runtime.workflows.installation.is_from_backup(action.looked_up_at or action.asked_at)


async def is_shown(sender: Sender, write: Write, action: Action) -> bool:
    """Asked before it is judged again, since policy would refuse what has been paid."""
    return bool(sender.look_up and await sender.look_up(write, action.verdict))


async def is_made(sender: Sender, write: Write, action: Action) -> bool:
    """Asked when it is ready to be sent. False only if sending it cannot make it twice."""
    if sender.follow_up:
        return await sender.follow_up(write, action.verdict)
    if sender.look_up:
        return False  # as it has just said
    if sender.takes_key and await actions.now(write.db) < action.asked_at + KEY_IS_TRUSTED_FOR:
        return False
    raise InDoubt("its backend cannot be asked")


def as_a_repeat(action: Action) -> Action:
    """Of one that has just been dispatched. Its key is as old as the request."""
    assert action.dispatch
    until = action.dispatch.repeatable_until and action.asked_at + KEY_IS_TRUSTED_FOR
    sent = action.dispatch.model_copy(update={"count": 2, "repeatable_until": until})
    return action.changed(dispatch=sent)


def for_a_person(action: Action, now: datetime, doubt: Exception | str) -> Action:
    cause = (
        f"it was restored from a backup and may have been made since, and {doubt}. "
        "If you find that it was not made, it carries on"
    )
    unsent = Dispatch(at=now, count=0, needs_person=True)
    return action.entering("unknown", now, dispatch=unsent, error=cause)


async def release_if_made(runtime: Runtime, action_id: str) -> None:
    """Nobody should be asked again for a write that has been made, or be told that it has expired.

    Its commit looks again, and sends it back to its gate if need be.
    """
    if not runtime.workflows.installation.restored_at:
        return
    action = await actions.get(runtime.pool, action_id)
    agent = runtime.registry.agents.get(action.caller.pack)
    tool = agent.write_tool(action.tool, at_the_desk=bool(action.mandate)) if agent else None
    waits = action.state in AT_A_GATE and not action.is_with_staff
    if not (agent and tool and tool.sender and waits and may_have_been_made(runtime, action)):
        return
    try:
        async with (
            runtime.backend_slots[tool.backend],
            asyncio.timeout(tool.timeout or runtime.settings.step_timeout),
        ):
            if not await is_shown(tool.sender, agent.write_context(runtime.pool, action), action):
                return
    except Exception as error:  # it is looked up again before it is sent
        logger.warning("Action %s could not be looked up: %s", action.id, type(error).__name__)
        return
    async with short_transaction(runtime.pool) as db:
        if (await actions.get(db, action.id, lock=True)).revision == action.revision:
            await actions.save(db, action.entering("running", await actions.now(db)))
