"""Giving restored work its workflows. A new one reads from the log what has been done already."""

from deskhand.core.events.request_log import RequestLog
from deskhand.db import actions, event_log, restores
from deskhand.runtime.worker import Runtime


async def resume_if_restored(runtime: Runtime) -> None:
    """Safe to repeat. Unanswered messages and queued replies are left to the usual sweeps."""
    pool = runtime.pool
    if not await restores.lacks_workflows(pool):
        return
    for request_id in await restores.waiting_requests(pool):
        if _has_steps_left(await event_log.of_request(pool, request_id)):
            await runtime.workflows.start_request(request_id)
    for action in await actions.with_ids(pool, await restores.unclosed_actions(pool)):
        await runtime.workflows.wake_action(action)
    await restores.note_workflows(pool)


def _has_steps_left(log: RequestLog) -> bool:
    return log.awaits_its_report or bool(log.tasks().keys() - {*log.ended(), *log.actions})
