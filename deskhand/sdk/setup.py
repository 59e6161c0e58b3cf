"""What a pack asks in `deskhand init`."""

import json
import tomllib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from deskhand.sdk.tools import Context
from deskhand.settings import Settings

__all__ = ["Answers", "Ask", "Setup", "SetupFile", "quoted", "values_in"]

Answers = Mapping[str, str]
"""By the questions' names. One that was left blank is empty."""


@dataclass(frozen=True)
class Ask:
    """A question, which the flag `--NAME` answers too."""

    name: str
    question: str
    variable: str | None = None  # where it is kept in .env, and found the next time
    kind: Any = str  # the type that pydantic checks it as
    default: Callable[[Answers], str] = lambda _: ""
    applies: Callable[[Answers], bool] = lambda _: True
    is_needed: bool = False
    is_secret: bool = False
    is_rare: bool = False  # it is never asked aloud


@dataclass(frozen=True)
class SetupFile:
    """A file that is written from answers, and that a setting names."""

    name: str
    variable: str
    questions: Sequence[Ask]
    text: Callable[[Answers], str]
    # The answers that an existing file holds, to be offered again. Raises `ValueError` if broken.
    answers_in: Callable[[str], Answers] = lambda _: {}


@dataclass(frozen=True, kw_only=True)
class Setup:
    questions: Sequence[Ask] = ()
    # Tries those answers before anything is written. Raises `InvalidInput` or `Unavailable`.
    check: Callable[[Settings], Awaitable[None]] | None = None
    files: Sequence[SetupFile] = ()
    first_message: Callable[[Context], Awaitable[str]] | None = None  # as a guest would write it
    still_to_do: Callable[[Answers], str] = lambda _: ""  # before customers can be served


def quoted(text: str) -> str:
    """As a string in a TOML file."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "")


def values_in(text: str, table: str | None = None) -> dict[str, str]:
    """What a TOML file, or one of its tables, gives each key, as text."""
    whole = tomllib.loads(text)
    values = whole.get(table) if table else whole
    return {key: str(value) for key, value in values.items()} if isinstance(values, dict) else {}
