"""One model at one address, behind a circuit breaker."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass

import openai
from pydantic import SecretStr
from pydantic_core import to_json

from deskhand.core.model import Json
from deskhand.llm.answers import Answer, read_answer
from deskhand.llm.dialects import CALL_TOOLS_NATIVELY, OPENAI_URL, dialect_for, provider_at
from deskhand.llm.failures import ModelFailure, body_of, classify
from deskhand.settings import Provider, Settings

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Prompt:
    purpose: str
    messages: list[dict[str, str]]
    schema: Json
    tools: Sequence[Json] = ()  # to be called natively, in place of the schema

    def followed_by(self, answer: str, complaint: str) -> "Prompt":
        turns = [{"role": "assistant", "content": answer}, {"role": "user", "content": complaint}]
        return Prompt(self.purpose, [*self.messages, *turns], self.schema)


_PROBE = Prompt(
    "probe", [{"role": "user", "content": "Reply with the JSON {}"}], {"type": "object"}
)


class Endpoint:
    def __init__(
        self,
        settings: Settings,
        *,
        model: str,
        base_url: str,
        api_key: SecretStr | None,
        provider: Provider | None,
        is_fallback: bool = False,
    ) -> None:
        self.model = model
        self.is_fallback = is_fallback
        self._settings = settings
        self._provider = provider or provider_at(base_url)
        self._dialect = dialect_for(self._provider, settings, is_fallback=is_fallback)
        usual = "native" if self._provider in CALL_TOOLS_NATIVELY else "structured"
        self.calls_tools = (settings.model_tool_calls or usual) == "native"
        self._recovery: asyncio.Task[None] | None = None
        self._client = openai.AsyncOpenAI(
            base_url=base_url,
            api_key=api_key.get_secret_value() if api_key else "no-key",
            max_retries=0,  # Temporal does the retrying
            timeout=None,
        )

    @property
    def is_up(self) -> bool:
        return self._recovery is None

    async def complete(self, prompt: Prompt, timeout: float) -> Answer:
        """Raises `ModelFailure`. The timeout covers the whole call, however slowly it trickles."""
        try:
            async with asyncio.timeout(timeout):
                return await self._negotiate(prompt)
        except TimeoutError:
            raise ModelFailure("down", f"no answer within {timeout:.3g} s") from None
        except openai.APIStatusError as error:
            raise classify(error, self._provider) from None
        except (openai.OpenAIError, ValueError):
            raise ModelFailure("down", "cannot connect: check the base URL and the key") from None

    def trip(self, why: str) -> None:
        """Take it out of use until a probe succeeds. No customer waits for the probe."""
        if self.is_up:
            logger.warning("The model %s is out of use until it answers again: %s", self.model, why)
            self._recovery = asyncio.create_task(self._recover())

    async def close(self) -> None:
        if self._recovery:
            self._recovery.cancel()
        await self._client.close()

    async def _negotiate(self, prompt: Prompt) -> Answer:
        while True:
            dialect = self._dialect
            parameters = dialect.parameters(prompt.purpose, prompt.schema, prompt.tools)
            body = to_json({"model": self.model, "messages": prompt.messages, **parameters})
            try:
                # As plain text, since compatible servers bend the shape of the answer.
                text = await self._client.post("/chat/completions", content=body, cast_to=str)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                simpler = dialect.without(body_of(error))
                if simpler is None or classify(error, self._provider).kind != "refused":
                    raise
                self._dialect = simpler
            else:
                return read_answer(text)

    async def _recover(self) -> None:
        while True:
            await asyncio.sleep(self._settings.model_cooldown)
            try:
                await self.complete(_PROBE, self._settings.model_timeout)
            except ModelFailure as failure:
                if failure.kind not in ("blocked", "refused"):
                    continue
            logger.warning("The model %s answers again", self.model)
            self._recovery = None
            return


def endpoints_for(settings: Settings) -> list[Endpoint]:
    """The model and its fallback, in the order to try them."""
    if not settings.model:
        return []
    url, key = settings.model_base_url or OPENAI_URL, settings.model_api_key
    provider = settings.model_provider
    endpoints = [
        Endpoint(settings, model=settings.model, base_url=url, api_key=key, provider=provider)
    ]
    if settings.fallback_model:
        if settings.fallback_base_url:  # one provider's key is never sent to another
            url, key, provider = settings.fallback_base_url, None, None
        fallback = Endpoint(
            settings,
            model=settings.fallback_model,
            base_url=url,
            api_key=settings.fallback_api_key or key,
            provider=settings.fallback_provider or provider,
            is_fallback=True,
        )
        endpoints.append(fallback)
    return endpoints
