"""Sorting a provider's errors by what should happen next."""

import contextlib
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Literal

import openai

from deskhand.settings import Provider

Kind = Literal[
    "busy",  # may work in a moment
    "throttled",  # will work when a limit by the minute clears
    "down",  # will not work soon: no answer, no credit or a wrong key
    "blocked",  # moderation refuses this text, and would again
    "refused",  # this call cannot succeed, though others may
]

_MODERATION = ("data_inspection_failed", "datainspectionfailed", "content_filter", "content_policy")


class ModelFailure(Exception):
    """`detail` is ours, never the provider's text, which can quote the prompt or the key."""

    def __init__(self, kind: Kind, detail: str, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.kind: Kind = kind
        self.detail = detail
        self.retry_after = retry_after


def body_of(error: openai.APIStatusError) -> str:
    # The body may be a dict, a list or plain text, so it is searched rather than indexed.
    return str(error.body).lower()


def classify(error: openai.APIStatusError, provider: Provider) -> ModelFailure:
    status, body = error.status_code, body_of(error)
    out_of_quota = "insufficient_quota" in body
    if status == 402 or "arrearage" in body or (out_of_quota and provider != "dashscope"):
        return ModelFailure("down", f"HTTP {status}: the account has no credit")
    if status < 500 and any(code in body for code in _MODERATION):
        return ModelFailure("blocked", f"HTTP {status}: the provider's moderation refused the text")
    if status in (401, 403):
        return ModelFailure("down", f"HTTP {status}: the API key was refused")
    if status == 404:
        return ModelFailure("down", "HTTP 404: check the model's name and the base URL")
    if status == 429 and provider == "dashscope":
        return ModelFailure("throttled", "HTTP 429: rate limit", _retry_after(error))
    if status in (408, 409, 429) or status >= 500:
        return ModelFailure("busy", f"HTTP {status}", _retry_after(error))
    return ModelFailure("refused", f"HTTP {status}: the provider refused the call")


def _retry_after(error: openai.APIStatusError) -> float | None:
    headers = error.response.headers
    with contextlib.suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after-ms"]) / 1000)
    with contextlib.suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after"]))
    with contextlib.suppress(KeyError, ValueError, TypeError):
        moment = parsedate_to_datetime(headers["retry-after"])
        return max(0.0, (moment - datetime.now(UTC)).total_seconds())
    return None
