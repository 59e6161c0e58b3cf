"""One model at one address, behind a circuit breaker."""

import asyncio
import logging
from dataclasses import dataclass, replace
from typing import Any

import openai
from pydantic import SecretStr
from pydantic_core import to_json

from deskhand.llm.answers import Completion, read_answer
from deskhand.llm.breaker import CircuitBreaker
from deskhand.llm.dialects import DIALECTS, OPENAI_URL, is_context_full, provider_at
from deskhand.llm.failures import ModelFailure, body_of, classify
from deskhand.llm.ollama import refuse_if_cut
from deskhand.llm.prompt import Prompt
from deskhand.settings import Provider, Settings

logger = logging.getLogger(__name__)

_WITH_THE_API_KEY: openai.RequestOptions = {"security": {"bearer_auth": True}}  # not an admin's
PROBE = Prompt("probe", [{"role": "user", "content": "Reply with the JSON {}"}], {"type": "object"})


@dataclass(frozen=True)
class Address:
    """Where a model is served, and the key that belongs there."""

    url: str
    key: SecretStr | None
    provider: Provider

    @classmethod
    def of_main_model(cls, settings: Settings) -> "Address":
        url = settings.model_base_url or OPENAI_URL
        return cls(url, settings.model_api_key, settings.model_provider or provider_at(url))

    def unless(
        self, url: str | None, key: SecretStr | None, provider: Provider | None
    ) -> "Address":
        """With whatever is given in its place. One provider's key is never sent to another."""
        if url:
            return Address(url, key, provider or provider_at(url))
        return Address(self.url, key or self.key, provider or self.provider)


class Endpoint:
    def __init__(
        self,
        settings: Settings,
        model: str,
        address: Address,
        *,
        is_fallback: bool = False,
        **overrides: Any,
    ) -> None:
        """`overrides` are fields of its dialect. Those that are None stay as the provider has them."""
        self.model = model
        self.is_fallback = is_fallback
        self._settings = settings
        self._provider = address.provider
        self._dialect = replace(
            DIALECTS[address.provider],
            temperature=None
            if settings.model_temperature == "none"
            else settings.model_temperature,
            **{name: value for name, value in overrides.items() if value is not None},
        )
        self._breaker = CircuitBreaker(probe=self._answers_again)
        self._client = openai.AsyncOpenAI(
            base_url=address.url,
            api_key=address.key.get_secret_value() if address.key else "no-key",
            max_retries=0,  # Temporal does the retrying
            timeout=None,
        )

    @property
    def is_up(self) -> bool:
        return not self._breaker.is_open

    async def complete(self, prompt: Prompt, timeout: float) -> Completion:
        """Raises `ModelFailure`. The timeout covers the whole call, however slowly it trickles."""
        try:
            async with asyncio.timeout(timeout):
                return await self._negotiate(prompt)
        except TimeoutError:
            remedy = "If it is merely slow, raise DESKHAND_MODEL_TIMEOUT."
            raise ModelFailure("down", f"no answer within {timeout:.3g} s", remedy) from None
        except openai.APIStatusError as error:
            raise classify(error, self._provider) from None
        except (openai.OpenAIError, ValueError):
            raise ModelFailure(
                "down", "cannot connect", "Check the base URL and the key."
            ) from None

    def trip(self, why: str) -> None:
        """Take it out of use until a probe succeeds. No customer waits for the probe."""
        if self.is_up:
            logger.warning("The model %s is out of use until it answers again: %s", self.model, why)
            self._breaker.failed(self._settings.model_cooldown)

    async def close(self) -> None:
        self._breaker.stop_probing()
        await self._client.close()

    async def _negotiate(self, prompt: Prompt) -> Completion:
        """Drops what the model refuses, and remembers the dialect that it then took."""
        tried, was_context_full = [self._dialect], False
        while True:
            dialect = tried[-1]
            parameters = dialect.parameters(prompt.purpose, prompt.schema)
            body = {"model": self.model, "messages": prompt.messages, **parameters}
            try:
                # As text, since compatible servers bend the shape of the answer.
                response = await self._client.post(
                    "/chat/completions",
                    content=to_json(body),
                    cast_to=str,
                    options=_WITH_THE_API_KEY,
                )
                break
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                simpler = dialect.without(body_of(error))
                is_refusal = classify(error, self._provider).kind == "refused"
                if simpler is None or simpler in tried or not is_refusal:
                    raise
                tried.append(simpler)
                was_context_full |= is_context_full(body_of(error))
        if was_context_full:  # one long prompt must not shorten every later answer
            dialect = replace(dialect, max_tokens=tried[0].max_tokens)
        if dialect != tried[0]:
            self._dialect = dialect
        answer = read_answer(response)
        if self._provider == "ollama":
            size = sum(len(message["content"].encode()) for message in prompt.messages)
            await refuse_if_cut(self._client, self.model, size, answer)
        return answer

    async def _answers_again(self) -> bool:
        try:
            await self.complete(PROBE, self._settings.model_timeout)
        except ModelFailure as failure:
            if failure.kind not in ("blocked", "refused"):
                return False
        logger.warning("The model %s answers again", self.model)
        return True


def endpoints_for(settings: Settings) -> list[Endpoint]:
    """The model and its fallback, in the order to try them."""
    if not settings.model:
        return []
    main = _main_endpoint(settings, settings.model)
    if not settings.fallback_model:
        return [main]
    address = Address.of_main_model(settings).unless(
        settings.fallback_base_url, settings.fallback_api_key, settings.fallback_provider
    )
    limit = settings.fallback_max_tokens
    return [
        main,
        Endpoint(settings, settings.fallback_model, address, is_fallback=True, max_tokens=limit),
    ]


def simulator_for(settings: Settings) -> Endpoint | None:
    """The model that plays the customer in an evaluation."""
    if not settings.simulator_model:
        return _main_endpoint(settings, settings.model) if settings.model else None
    address = Address.of_main_model(settings).unless(
        settings.simulator_base_url, settings.simulator_api_key, settings.simulator_provider
    )
    return Endpoint(settings, settings.simulator_model, address)


def _main_endpoint(settings: Settings, model: str) -> Endpoint:
    return Endpoint(
        settings,
        model,
        Address.of_main_model(settings),
        format=settings.model_format,
        max_tokens=settings.model_max_tokens,
        max_tokens_field=settings.model_max_tokens_field,
        thinking=None if settings.model_extra_body is None else {},
        extra_body=settings.model_extra_body,
    )
