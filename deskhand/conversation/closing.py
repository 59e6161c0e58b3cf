"""Closing a request: its steps are ended, and then its reply is written and posted."""

import logging

from deskhand.actions.unshown import withdraw_unshown
from deskhand.conversation.replies import handoff, posting, rating, summarizer
from deskhand.conversation.steps import step_log
from deskhand.conversation.steps.procedures import conclude
from deskhand.conversation.turn import turn_of
from deskhand.core.contracts import Progress
from deskhand.core.errors import RetryLater
from deskhand.core.events import Planned, Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.voice import Voice
from deskhand.db import event_log
from deskhand.db.connection import is_outage
from deskhand.packs.loading.wording import engine_phrases
from deskhand.runtime.worker import Runtime

logger = logging.getLogger(__name__)


async def close(runtime: Runtime, progress: Progress) -> Replied:
    """Always ends in a logged reply, unless Postgres or a busy model asks for a retry."""
    try:
        log = await step_log.catch_up(runtime, progress)
        if log.awaits_its_report and not progress.held:
            log = await conclude(runtime, log)
        if (replies := log.own_replies) and not log.actions:
            return replies[0]
        if log.read_by:
            closing = _echo_of(await event_log.of_request(runtime.pool, log.read_by))
        elif any(plan.is_with_staff for plan in log.all(Planned)):
            closing = await handoff.while_with_staff(runtime, log)
        else:
            return await _tidied(runtime, log, await _answer(runtime, log, progress))
    except Exception as error:
        if isinstance(error, RetryLater) or is_outage(error):
            raise
        logger.exception("Could not compose the reply to request %s", progress.request_id)
        log = await event_log.of_request(runtime.pool, progress.request_id)
        await step_log.end_plainly(runtime, log, progress)
        say = Voice(engine_phrases(), log.caller.language, runtime.settings.timezone)
        cause = f"{type(error).__name__} while composing the reply. See the worker's log."
        closing = Replied(id="failed", status="failed", text=say("reply.failed"), error=cause)
    return await _tidied(runtime, log, await posting.post(runtime, log, closing))


async def _tidied(runtime: Runtime, log: RequestLog, reply: Replied) -> Replied:
    if reply.is_left or (reply.is_held and not reply.draft):
        for action in await withdraw_unshown(runtime.pool, log.conversation_id):
            await runtime.workflows.wake_action(action)
    return reply


async def _answer(runtime: Runtime, log: RequestLog, progress: Progress) -> Replied:
    turn, draft = await turn_of(runtime, log), posting.draft_of(runtime, log)
    finish = await summarizer.summarize(turn, draft, progress)
    if not (log.actions or log.own_replies):
        is_goodbye = rating.says_goodbye(turn)
        return await posting.post_first(
            runtime, log, finish(draft), progress.error, is_goodbye=is_goodbye
        )
    async with step_log.locked(runtime, log.request_id, log.conversation_id) as (db, current):
        return await posting.post_news(runtime, db, current, finish, error=progress.error)


def _echo_of(reader: RequestLog) -> Replied:
    """The conversation has heard this once already, as the reply to the first of its messages."""
    said = reader.own_replies[0]
    heard = said.model_dump(include={"status", "text", "choices", "is_left", "is_held"})
    return Replied(id="0", is_echo=True, **heard)
