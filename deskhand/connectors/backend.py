"""What MCP servers and HTTP APIs have in common."""

import json
import logging
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deskhand.connectors.config import BackendConfig
from deskhand.connectors.environment import concealed, values_in
from deskhand.connectors.schemas import fitted, types_of
from deskhand.core.errors import unknown
from deskhand.core.model import Json
from deskhand.core.text import clean, clean_json, cut_text
from deskhand.core.tools import NotSent

# These log whole URLs and messages, which may hold secrets.
for _library in ("httpx2", "httpcore2", "mcp.client", "mcp.shared", "client"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Reply:
    body: Any  # it may echo a secret
    headers: Mapping[str, str] = field(default_factory=dict)
    next_url: str | None = None  # from a `Link` header
    url: str = ""


@dataclass(frozen=True, kw_only=True)
class Operation:
    """Something that a backend offers."""

    name: str
    parameters: Mapping[str, Json]  # each one's JSON schema
    required: Collection[str]
    takes_any: bool = False

    def takes(self, name: str) -> bool:
        return self.takes_any or name in self.parameters

    def not_taken(self, name: str) -> str:
        if not self.parameters:
            return f"{self.name} takes no parameters; leave {name!r} out of `send`"
        return f"{self.name} has an {unknown('parameter', name, self.parameters)}"

    def problems_with(self, sent: Json) -> Iterator[str]:
        for name, value in sent.items():
            if not self.takes(name):
                yield self.not_taken(name)
            elif value == "$action.amount" and types_of(self.parameters.get(name)) == {"integer"}:
                yield f"{self.name} takes {name} as a whole number; send $action.minor_units"
        for name in sorted(set(self.required) - sent.keys()):
            yield f"{self.name} needs {name!r}; add it to `send`"

    def arguments(self, values: Json) -> Json:
        given = {name: value for name, value in values.items() if value is not None}
        return {name: fitted(value, self.parameters.get(name)) for name, value in given.items()}


class Backend(ABC):
    """It connects on first use, so that nothing else waits for a backend that is down."""

    def __init__(self, name: str, config: BackendConfig, folder: Path) -> None:
        self.name = name
        self.config = config
        self.folder = folder

    @abstractmethod
    async def operations(self, *, afresh: bool = False) -> Mapping[str, Operation]:
        """Raises `NotSent`."""

    @abstractmethod
    async def call(self, name: str, arguments: Json) -> Reply:
        """Raises `NotSent`, `Refusal`, or `Unavailable` if the backend may have acted."""

    async def follow(self, name: str, arguments: Json, url: str) -> Reply | None:
        """The same call at the address of its next page. None if that is not the backend's own."""
        return None

    @abstractmethod
    async def probe(self) -> None:
        """Raises `NotSent` unless it answers. It calls none of its operations."""

    @abstractmethod
    async def close(self) -> None: ...

    async def operation(self, name: str, sent: Json, *, afresh: bool = False) -> Operation:
        offered = await self.operations(afresh=afresh)
        if name not in offered:
            raise NotSent(f"{self.name} has an {unknown('call', name, offered)}")
        if problems := list(offered[name].problems_with(sent)):
            raise NotSent("; ".join(problems))
        return offered[name]

    def without_secrets(self, value: Any) -> Any:
        return concealed(clean_json(value), values_in(self.config.model_dump_json()))

    def quoted(self, text: str) -> str:
        """The backend's own words, fit for a log or a history."""
        return cut_text(" ".join(self.without_secrets(clean(text)).split()), 300, "…")


def parsed(text: str) -> Any:
    """An object or a list, if the text is JSON for one; else the text under a name."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = None
    return value if isinstance(value, dict | list) else {"text": text} if text.strip() else {}
