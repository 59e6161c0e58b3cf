"""Calling one tool: its timeout, its kinds of failure, and what is logged of it."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import ValidationError

from deskhand.core.contracts import Outcome, ToolCall
from deskhand.core.errors import explain
from deskhand.core.events import StepEnded, StepStarted, step_end_key
from deskhand.core.evidence import Observation
from deskhand.core.references import EVERY
from deskhand.core.text import clean, clean_json, cut_json, cut_text, jsonable, size_of
from deskhand.core.tools import FailureKind, NoAnswer, Result, ToolError, Unavailable
from deskhand.core.voice import Voice, headline
from deskhand.db import log
from deskhand.db.connection import is_outage
from deskhand.engine.runtime import Runtime
from deskhand.pack import Tool

logger = logging.getLogger(__name__)

MAX_TEXT_BYTES = 8000
MAX_SUMMARY_BYTES = 200


async def call_tool(runtime: Runtime, name: str, call: ToolCall, attempt: int) -> Outcome:
    """Raises for a failure that is worth retrying; any other is the step's outcome."""
    caller = call.caller
    start = StepStarted(step=call.step, tool=name, args=call.args, started_at=datetime.now(UTC))
    is_first = await log.append(runtime.pool, caller, start)
    key = step_end_key(call.step)
    end = None if is_first else await log.find(runtime.pool, caller.request_id, key)
    if end is None:
        desk = runtime.registry[caller.pack]
        running = _Call(runtime, desk.tools[name], call, desk.voice(caller.language))
        end = await running.to_its_end(attempt)
        if not await log.append(runtime.pool, caller, end):
            end = await log.find(runtime.pool, caller.request_id, key)
    assert isinstance(end, StepEnded)
    kept = {k: v for k, v in (end.result or {}).items() if k in call.keep or EVERY in call.keep}
    return end.outcome.model_copy(update={"values": kept})


@dataclass(frozen=True)
class _Call:
    runtime: Runtime
    tool: Tool
    call: ToolCall
    say: Voice

    async def to_its_end(self, attempt: int) -> StepEnded:
        task = self.say.term("tool", self.tool.name)
        try:
            args = self.tool.args.model_validate(self.call.args)
        except ValidationError as error:
            return self._failed(
                "invalid", "; ".join(explain(error)), self.say("step.invalid", task=task)
            )
        timeout = self.tool.timeout or self.runtime.settings.step_timeout
        try:
            async with self.runtime.backend_slots[self.tool.backend], asyncio.timeout(timeout):
                result = await self.tool.run(self.runtime.context(self.call.caller), args)
            # A huge result takes seconds to cut down, and the heartbeats must go on meanwhile.
            return await asyncio.to_thread(self._done, result)
        except ToolError as error:
            if isinstance(error, NoAnswer) and attempt == 1:
                raise
            text = self.say(error.phrase, **error.values)
            return self._failed(error.kind, headline(text), text)
        except TimeoutError:
            raise Unavailable(f"no answer within {timeout:g} s") from None
        except Exception as error:
            if isinstance(error, Unavailable) or is_outage(error):
                raise
            logger.exception("The tool %s failed", self.tool.name)
            return self._failed("error", type(error).__name__, self.say("step.error", task=task))

    def _done(self, result: Result) -> StepEnded:
        limit = self.runtime.settings.max_result_bytes
        whole = jsonable(result.model_dump())
        fitted = cut_json(whole, limit)
        text = clean(result.render(self.say))
        if fitted is not whole or len(text.encode()) > MAX_TEXT_BYTES:
            text = self.say.paragraphs(cut_text(text, MAX_TEXT_BYTES, "…"), self.say("step.cut"))
        return StepEnded(
            step=self.call.step,
            tool=self.tool.name,
            outcome=Outcome(status="done", summary=_summary(text)),
            result=fitted,
            text=text,
            public=self.tool.public,
            observations=self._observations(result, limit),
            aliases=clean_json(dict(result.aliases())),
        )

    def _observations(self, result: Result, room: int) -> list[Observation]:
        now, kept = datetime.now(UTC), []
        for claim in result.claims():
            seen = claim.observed(source=self.tool.backend, step=self.call.step, at=now)
            size = size_of([seen.subject, seen.field, seen.value])
            if size <= room:
                kept.append(seen)
                room -= size
        return kept

    def _failed(self, kind: FailureKind, error: str, text: str) -> StepEnded:
        text = cut_text(clean(text), MAX_TEXT_BYTES)
        return StepEnded(
            step=self.call.step,
            tool=self.tool.name,
            outcome=Outcome(status="failed", reason=kind, summary=_summary(text)),
            error=f"{kind}: {cut_text(clean(error), 500)}",
            text=text,
        )


def _summary(text: str) -> str:
    return cut_text(headline(text), MAX_SUMMARY_BYTES, "…")
