"""The ways in which "OpenAI-compatible" providers differ."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal
from urllib.parse import urlsplit

from deskhand.core.model import Json
from deskhand.settings import Provider, Settings

OPENAI_URL = "https://api.openai.com/v1"


@dataclass(frozen=True)
class Dialect:
    format: Literal["json_schema", "json_object"] | None = "json_schema"
    temperature: float | None = None
    max_tokens: int = 1024
    max_tokens_field: str = "max_tokens"
    extra_body: Json = field(default_factory=dict)

    def parameters(self, name: str, schema: Json, tools: Sequence[Json] = ()) -> Json:
        """What is unset is left out, since some models refuse even a null."""
        parameters: Json = {self.max_tokens_field: self.max_tokens}
        if self.temperature is not None:
            parameters["temperature"] = self.temperature
        if tools:  # never forced: some models refuse `tool_choice`
            return parameters | {"tools": tools} | self.extra_body
        if self.format:
            parameters["response_format"] = {"type": self.format}
        if self.format == "json_schema":
            # Not `strict`: that would make every optional argument a required one.
            parameters["response_format"]["json_schema"] = {"name": name, "schema": schema}
        return parameters | self.extra_body

    def without(self, complaint: str) -> "Dialect | None":
        """A dialect that avoids what a 400 complains of, if there is one."""
        if "temperature" in complaint and self.temperature is not None:
            return replace(self, temperature=None)
        if "max_completion_tokens" in complaint and self.max_tokens_field == "max_tokens":
            return replace(self, max_tokens_field="max_completion_tokens")
        if self.format and any(
            word in complaint for word in ("response_format", "schema", "json_")
        ):
            return replace(self, format="json_object" if self.format == "json_schema" else None)
        return None


# Thinking is switched off: it is slow, and some models give no JSON while they think.
_NO_THINKING: Json = {"chat_template_kwargs": {"enable_thinking": False}}
_DIALECTS: dict[Provider, Dialect] = {
    "openai": Dialect(max_tokens_field="max_completion_tokens"),
    "dashscope": Dialect(format="json_object", extra_body={"enable_thinking": False}),
    "deepseek": Dialect(format="json_object", extra_body={"thinking": {"type": "disabled"}}),
    "ollama": Dialect(extra_body={"reasoning_effort": "none"}),
    "vllm": Dialect(extra_body=_NO_THINKING),
    "llamacpp": Dialect(extra_body=_NO_THINKING),
    "generic": Dialect(),
}
CALL_TOOLS_NATIVELY = ("openai", "dashscope", "deepseek")
_SIGNS: dict[str, Provider] = {
    "api.openai.com": "openai",
    "dashscope": "dashscope",
    "api.deepseek.com": "deepseek",
    ":11434": "ollama",
}


def provider_at(base_url: str) -> Provider:
    host = urlsplit(base_url).netloc
    return next((provider for sign, provider in _SIGNS.items() if sign in host), "generic")


def dialect_for(provider: Provider, settings: Settings, *, is_fallback: bool) -> Dialect:
    temperature = None if settings.model_temperature == "none" else settings.model_temperature
    usual = replace(
        _DIALECTS[provider], temperature=temperature, max_tokens=settings.model_max_tokens
    )
    if is_fallback:
        return usual
    return replace(
        usual,
        format=settings.model_format or usual.format,
        max_tokens_field=settings.model_max_tokens_field or usual.max_tokens_field,
        extra_body=usual.extra_body
        if settings.model_extra_body is None
        else settings.model_extra_body,
    )
