"""Telling the requests that follow an action what has become of it."""

from deskhand.actions import restored, timers
from deskhand.conversation.replies import posting
from deskhand.conversation.steps import step_log
from deskhand.core.actions import Action
from deskhand.core.contracts import ActionStatus
from deskhand.db import actions, stale
from deskhand.runtime.worker import Runtime


async def review(runtime: Runtime, action_id: str) -> ActionStatus:
    """Act on timers that are due, tell everyone who waits, and say what comes next."""
    await restored.release_if_made(runtime, action_id)
    action = await timers.tick(runtime, action_id)
    if action.return_number and action.caller.pack in runtime.registry.sources():
        await stale.mark(runtime.pool, action.caller.pack, "action", action.id)
    followers = [] if action.is_about_to_end else await _tell_followers(runtime, action)
    if not action.is_open:
        for request_id in followers:
            await runtime.workflows.tell_request_an_action_ended(request_id)
        await actions.change(
            runtime.pool, action_id, lambda a, _: a if a.is_closed else a.changed(is_closed=True)
        )
    return await timers.status_of(runtime, action)


async def _tell_followers(runtime: Runtime, action: Action) -> list[str]:
    """A follower that has not replied yet is left to tell the news itself. Returns their ids."""
    followers = await actions.followers(runtime.pool, action.id)
    for request_id, conversation_id in followers:
        async with step_log.locked(runtime, request_id, conversation_id) as (db, log):
            # What staff have just asked for will soon tell of itself, and of all that it replaced.
            # So will this action, if it has moved on since it was read.
            moving = {one.id for one in log.actions.values() if one.is_about_to_end}
            is_early = action.id in moving or (log.received.acted_by and moving)
            if log.own_replies and not is_early:
                # Read under the lock, since a yes may have joined meanwhile and told this itself.
                latest = {c: request for request, c in await actions.followers(db, action.id)}
                is_echo = request_id != latest[conversation_id]
                await posting.post_news(runtime, db, log, is_echo=is_echo)
    return [request_id for request_id, _ in followers]
