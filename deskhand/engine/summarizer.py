"""Closing a request: merge the evidence, ask the model for advice, check it and reply."""

import logging

from deskhand.core.advice import checked
from deskhand.core.contracts import Progress
from deskhand.core.errors import RetryLater
from deskhand.core.events import Note, Planned, Replied
from deskhand.core.prompts.summary import SUMMARY_SCHEMA, summary_messages
from deskhand.core.reply import Draft, draft_reply
from deskhand.core.story import Story
from deskhand.core.voice import Voice
from deskhand.db import log
from deskhand.db.connection import is_outage
from deskhand.engine.consultation import Consultation
from deskhand.engine.endings import catch_up
from deskhand.engine.runtime import Runtime
from deskhand.llm.endpoint import Prompt
from deskhand.registry import engine_phrases

logger = logging.getLogger(__name__)


async def summarize(runtime: Runtime, progress: Progress) -> Replied:
    """Always ends in a logged reply, unless Postgres or a busy model asks for a retry."""
    try:
        story = await catch_up(runtime, progress)
        if replies := story.all(Replied):
            return replies[-1]
        reply = await _compose(runtime, story, progress)
    except Exception as error:
        if isinstance(error, RetryLater) or is_outage(error):
            raise
        logger.exception("Could not compose the reply to request %s", progress.request_id)
        story = await log.story_of(runtime.pool, progress.request_id)
        say = Voice(engine_phrases(), story.caller.language, runtime.settings.timezone)
        cause = f"{type(error).__name__} while composing the reply. See the worker's log."
        reply = Replied(status="failed", text=say("reply.failed"), error=cause)
    await log.append(runtime.pool, story.caller, reply)
    return reply


async def _compose(runtime: Runtime, story: Story, progress: Progress) -> Replied:
    desk = runtime.registry[story.caller.pack]
    say = desk.voice(story.caller.language)
    notes = []
    if progress.halt == "stopped":
        notes.append(Note(text=say("reply.handed_off"), status="handed_off"))
    if progress.halt == "crashed":
        notes.append(Note(text=say("reply.failed"), status="failed"))
    draft = draft_reply(story, desk.pack.evidence, say, notes)
    wanted = any(plan.wants_advice for plan in story.all(Planned)) and not progress.halt
    found = any(end.outcome.status == "done" for end in story.ended().values())
    text = await _with_advice(runtime, story, draft, say) if wanted and found else draft.text()
    return Replied(status=draft.status, text=text, facts=draft.facts, error=progress.error)


async def _with_advice(runtime: Runtime, story: Story, draft: Draft, say: Voice) -> str:
    messages = summary_messages(story.received.text, draft.blocks, say.language)
    answer = await Consultation(runtime, story).ask(Prompt("summary", messages, SUMMARY_SCHEMA))
    try:
        written = answer.json() if answer else {}
    except ValueError:
        written = {}
    order, advice = written.get("order"), written.get("advice")
    support = "\n".join(block.text for block in draft.blocks if block.public)
    advice = checked(advice, support) if support and isinstance(advice, str) else ""
    return draft.text(
        order=[str(name) for name in order] if isinstance(order, list) else [],
        advice=say("reply.advice", advice=advice) if advice else "",
    )
