"""Calling one tool: its timeout, its kinds of failure, and what is logged of it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import TypeVar

from pydantic import ValidationError

from deskhand.conversation.steps import step_log
from deskhand.conversation.steps.chaining import earlier_in, interim_steps
from deskhand.core.contracts import ToolCall
from deskhand.core.errors import BadPhrase, cause_of, explain, returned
from deskhand.core.events import StepEnded
from deskhand.core.events.request_log import RequestLog
from deskhand.core.evidence import Observation
from deskhand.core.language.voice import Voice, headline
from deskhand.core.plans.references import EVERY, literal
from deskhand.core.plans.tasks import Outcome
from deskhand.core.questions import Question
from deskhand.core.text import clean, clean_json, cut_json, cut_text, jsonable, size_of
from deskhand.core.tools import (
    Args,
    FailureKind,
    NoAnswer,
    NotNow,
    Result,
    Signature,
    ToolError,
    Unavailable,
    Unclear,
)
from deskhand.core.visitors import is_visitor
from deskhand.db import event_log
from deskhand.db.connection import is_outage
from deskhand.packs.loading.agent import Agent
from deskhand.runtime.worker import Runtime
from deskhand.sdk.tools import Context, Tool

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_TEXT_BYTES = 8000
MAX_SUMMARY_BYTES = 200
MAX_TOPICS = 20
QUICK_SECONDS = 0.1


async def call_tool(runtime: Runtime, tool: Tool, call: ToolCall, attempt: int) -> Outcome:
    """Raises for a failure that is worth retrying; any other is the step's outcome."""
    # Even on a first attempt: Temporal forgets the local activities of a worker that has died.
    end = await step_log.logged_end(runtime, call) or await _logged_try(
        runtime, tool, call, attempt
    )
    return outcome_of(end, call)


async def _logged_try(runtime: Runtime, tool: Tool, call: ToolCall, attempt: int) -> StepEnded:
    """The tool does not wait for its start to be logged. If it is quick, one commit logs both."""
    start = step_log.start_of(tool.name, call)
    reading = asyncio.create_task(read(runtime, tool, call, attempt))
    try:
        await asyncio.wait([reading], timeout=QUICK_SECONDS)
        has_ended = reading.done() and not reading.exception()
        if has_ended and await step_log.begin_and_finish(runtime, call, start, reading.result()):
            return reading.result()
        await event_log.append(runtime.pool, call.caller, start)
        return await step_log.finish(runtime, call, await reading)
    finally:
        reading.cancel()
        # If the log failed, the read may yet fail too, and asyncio would report that as an error.
        reading.add_done_callback(lambda task: task.cancelled() or task.exception())


async def read(runtime: Runtime, tool: Tool, call: ToolCall, attempt: int) -> StepEnded:
    """One attempt, of which nothing is logged."""
    request_id = call.caller.request_id
    log = await event_log.of_request(runtime.pool, request_id) if tool.looks_back else None
    say = runtime.registry[call.caller.pack].voice(call.caller.language)
    this = Attempt(runtime, tool, call, say, attempt, log)
    ctx = this.context()

    async def work(args: Args) -> StepEnded:
        result = returned(await tool.run(ctx, args), Result, tool.name)
        if len(str(result.model_dump())) < runtime.settings.max_result_bytes:
            return this.done(result)
        # A huge result takes seconds to cut down, and the heartbeats must go on meanwhile.
        return await asyncio.to_thread(this.done, result)

    return await this.guarded(work)


def outcome_of(end: StepEnded, call: ToolCall) -> Outcome:
    kept = {k: v for k, v in (end.result or {}).items() if k in call.keep or EVERY in call.keep}
    return end.outcome.model_copy(update={"values": kept})


@dataclass(frozen=True)
class Attempt:
    runtime: Runtime
    tool: Signature
    call: ToolCall
    say: Voice
    number: int
    log: RequestLog | None = None  # for a tool that looks back
    past: Sequence[RequestLog] = ()

    def context(self) -> Context:
        ctx = self._agent.context(self.runtime.pool, self.call.caller)
        if self.log is None:
            return ctx
        inputs = self.call.args.get("inputs", ())
        return replace(ctx, earlier=earlier_in(self.log, self._agent, inputs, self.past))

    @property
    def _agent(self) -> Agent:
        return self.runtime.registry[self.call.caller.pack]

    async def guarded(self, work: Callable[[Args], Awaitable[T]]) -> T | StepEnded:
        """What `work` makes of the arguments, or the step's end if it fails for good."""
        task = self.say.term("tool", self.tool.name)
        if self.tool.for_staff and not self.call.caller.staff:
            return self._failed("refused", "for staff only", self.say("step.staff_only", task=task))
        if self.tool.writes and is_visitor(self.call.caller.customer_id):
            return self._failed("refused", "not signed in", self.say("visitor.sign_in_first"))
        try:
            args = self.tool.args.model_validate(self.call.args)
        except ValidationError as error:
            return self._failed(
                "invalid", "; ".join(explain(error)), self.say("step.invalid", task=task)
            )
        timeout = self.tool.timeout or self.runtime.settings.step_timeout
        try:
            if self.log and not self.tool.is_allowed(earlier_in(self.log, self._agent)):
                raise NotNow("step.not_now", task=task)
            async with self.runtime.backend_slots[self.tool.backend], asyncio.timeout(timeout):
                return await work(args)
        except ToolError as error:
            if isinstance(error, NoAnswer) and self.number == 1:
                raise
            try:
                text = self.say(error.phrase, **error.values)
            except BadPhrase as mistake:
                return self._broken(mistake, task)
            question = error.question if isinstance(error, Unclear) else None
            if question and question.skill:
                question = question.model_copy(update={"args": literal(question.args)})
            else:
                question = self._asked(question)
            return self._failed(error.kind, headline(text), text).model_copy(
                update={"question": question}
            )
        except TimeoutError:
            raise Unavailable(f"no answer within {timeout:g} s") from None
        except Exception as error:
            if isinstance(error, Unavailable) or is_outage(error):
                raise
            return self._broken(error, task)

    def _broken(self, error: Exception, task: str) -> StepEnded:
        logger.error("The tool %s failed: %s", self.tool.name, cause_of(error), exc_info=error)
        return self._failed("error", cause_of(error), self.say("step.error", task=task))

    def done(self, result: Result) -> StepEnded:
        limit = self.runtime.settings.max_result_bytes
        whole = jsonable(result.model_dump())
        fitted = cut_json(whole, limit)
        text = clean(result.render(self.say))
        if fitted is not whole or len(text.encode()) > MAX_TEXT_BYTES:
            text, notice = cut_text(text, MAX_TEXT_BYTES, "…"), self.say("step.cut")
            if not text.endswith(notice):  # a connector's result may have said so itself
                text = self.say.paragraphs(text, notice)
        return StepEnded(
            step=self.call.step,
            tool=self.tool.name,
            outcome=Outcome(status="done", summary=_summary(text)),
            result=fitted,
            text=text,
            covers=interim_steps(self.log, self._agent) if self.log and self.tool.terminal else [],
            observations=self._observations(result, limit),
            aliases=clean_json(dict(result.aliases())),
            topics=clean_json(list(result.topics())[:MAX_TOPICS]),
            question=self._asked(result.question(self.say)),
            is_miss=result.is_miss(),
        )

    def _asked(self, question: Question | None) -> Question | None:
        """An answer runs this call again, with what was asked about."""
        return question and question.model_copy(
            update={"tool": self.tool.name, "args": literal(self.call.args)}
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
