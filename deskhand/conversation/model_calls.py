"""One request's use of the models: its token budget, its retries and the fallback."""

import logging
import time
import uuid
from typing import TYPE_CHECKING

from deskhand.core.errors import RetryLater
from deskhand.core.events import ModelCalled
from deskhand.core.events.request_log import RequestLog
from deskhand.db import allowances, event_log
from deskhand.db.allowances import Allowance
from deskhand.llm.answers import Completion
from deskhand.llm.failures import PAUSES, ModelFailure
from deskhand.llm.prompt import Prompt
from deskhand.runtime.worker import Runtime

if TYPE_CHECKING:  # it imports the openai package, which is slow
    from deskhand.llm.endpoint import Endpoint

logger = logging.getLogger(__name__)

_SHARES = 5  # so that no one visitor or network can take the day's tokens from all the others


class ModelCalls:
    """Every call is logged, so a retried activity on any worker knows what was tried."""

    def __init__(self, runtime: Runtime, log: RequestLog) -> None:
        self._runtime = runtime
        self._caller = log.caller
        self._calls = log.all(ModelCalled)
        self._visitor = log.received.visitor
        self._is_over_budget = False

    @property
    def is_possible(self) -> bool:
        spent = sum(call.prompt_tokens + call.completion_tokens for call in self._calls)
        return (
            spent < self._runtime.settings.token_budget
            and not self._is_over_budget
            and not any(call.failure == "blocked" for call in self._calls)
            and any(map(self._is_usable, self._runtime.endpoints))
        )

    @property
    def was_called(self) -> bool:
        return bool(self._calls)

    async def ask(self, prompt: Prompt) -> Completion | None:
        """None when no model will answer. Raises `RetryLater` when one may, after a pause."""
        self._runtime.expect_model()
        pauses, pool, budgets = [], self._runtime.pool, await self.check_budgets()
        for endpoint in self._runtime.endpoints:
            if self.is_possible and self._is_usable(endpoint):
                answer = await self._call(endpoint, prompt)
                if budgets:
                    call = self._calls[-1]
                    await allowances.add(pool, budgets, call.prompt_tokens + call.completion_tokens)
                if answer:
                    return answer
                pauses.append(self._calls[-1].pause)
        if self.is_possible and any(pauses):
            raise RetryLater("The model is busy", min(filter(None, pauses)))
        return None

    async def check_budgets(self) -> list[Allowance]:
        """What visitors may spend in a day. Once one of these is used up, no call is possible."""
        if not (self._visitor and self.is_possible):
            return []
        pool, most = self._runtime.pool, self._runtime.settings.visitor_tokens_per_day
        share = most // _SHARES
        budgets = [
            allowances.of_all_visitors(most),
            Allowance("tokens", self._visitor, share),
            *await allowances.of_network(pool, self._visitor, "tokens", share),
        ]
        self._is_over_budget = await allowances.is_used_up(pool, budgets)
        return budgets

    def _failures(self, endpoint: "Endpoint") -> list[ModelCalled]:
        calls = (call for call in self._calls if call.is_fallback == endpoint.is_fallback)
        return [call for call in calls if call.failure]

    def _is_usable(self, endpoint: "Endpoint") -> bool:
        return endpoint.is_up and all(call.pause for call in self._failures(endpoint))

    def _time_left(self, endpoint: "Endpoint") -> float:
        """Failures and the pauses between them share one timeout."""
        busy = [call for call in self._failures(endpoint) if call.failure == "busy"]
        return self._runtime.settings.model_timeout - sum(c.seconds + c.pause for c in busy)

    async def _call(self, endpoint: "Endpoint", prompt: Prompt) -> Completion | None:
        began = time.monotonic()
        answer = None
        try:
            answer = await endpoint.complete(prompt, self._time_left(endpoint))
        except ModelFailure as failure:
            pause = self._pause_after(failure, endpoint, time.monotonic() - began)
            if failure.kind in ("blocked", "refused"):
                logger.warning(
                    "The model %s gave no %s: %s", endpoint.model, prompt.purpose, failure
                )
            elif not pause:
                endpoint.trip(str(failure))
            outcome = {"failure": failure.kind, "detail": failure.detail, "pause": pause}
            tokens = failure.tokens
        else:
            outcome, tokens = {}, answer.tokens(prompt.messages)
        call = ModelCalled(
            id=uuid.uuid4().hex,
            purpose=prompt.purpose,
            model=endpoint.model,
            is_fallback=endpoint.is_fallback,
            seconds=round(time.monotonic() - began, 3),
            prompt_tokens=tokens[0],
            completion_tokens=tokens[1],
            **outcome,
        )
        self._calls.append(call)
        await event_log.append(self._runtime.pool, self._caller, call)
        return answer

    def _pause_after(self, failure: ModelFailure, endpoint: "Endpoint", took: float) -> float:
        """Zero means that this request gives up on the endpoint."""
        ahead = PAUSES.get(failure.kind, ())[len(self._failures(endpoint)) :]
        if not ahead:
            return 0.0
        pause = max(ahead[0], failure.retry_after or 0.0)
        if failure.kind == "throttled":
            return min(pause, max(PAUSES["throttled"]))
        return pause if took + pause < self._time_left(endpoint) else 0.0
