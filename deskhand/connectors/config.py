"""The shape of the connectors' file. docs/connectors.md describes each key."""

import re
import shlex
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from deskhand.connectors.expressions import checked
from deskhand.core.model import Json, Written
from deskhand.core.text import Translated
from deskhand.importing.files import load_yaml

ARG_TYPES = ("id", "text", "number", "integer", "flag", "list")
OPTIONAL = "optional "
ONLY_FOR_READS = {"not_found_if", "pages"}


def choices_in(kind: str | list[str]) -> list[str]:
    """YAML reads `optional [s, m]` as one text, so its list is read here."""
    if isinstance(kind, list):
        return kind
    if not kind.startswith(f"{OPTIONAL}["):
        return []
    choices = load_yaml(kind.removeprefix(OPTIONAL), as_text=True)
    is_plain = isinstance(choices, list) and all(isinstance(one, str) for one in choices)
    return choices if is_plain else []


def _is_a_type(kind: Any) -> str | list[str]:
    if isinstance(kind, list) and kind and not any(isinstance(one, bool) for one in kind):
        return [str(choice) for choice in kind]
    if isinstance(kind, str) and (kind.removeprefix(OPTIONAL) in ARG_TYPES or choices_in(kind)):
        return kind
    raise ValueError(
        f"write one of {', '.join(ARG_TYPES)}, or a list of choices in quotes, "
        "with `optional` before it or not"
    )


def _is_a_path(path: str) -> str:
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", plain := path.replace("[]", "").lstrip(".")):
        raise ValueError("write a field's name, or a path such as customer.id")
    return plain


def _words(command: Any) -> Any:
    return shlex.split(command) if isinstance(command, str) else command


Expression = Annotated[str, AfterValidator(checked)]
FieldPath = Annotated[str, AfterValidator(_is_a_path)]
ArgType = Annotated[str | list[str], BeforeValidator(_is_a_type)]
Url = Annotated[str, Field(pattern=r"^(https?://[^\s/]|\$\{)")]


class BackendConfig(Written, frozen=True):
    command: Annotated[list[str], BeforeValidator(_words)] = Field(default_factory=list)
    env: dict[str, str] = Field(default_factory=dict)
    mcp: Url | None = None
    openapi: str | None = None
    url: Url | None = None
    headers: dict[str, str] = Field(default_factory=dict)
    query: dict[str, str] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        kinds = {"command": {"env"}, "mcp": {"headers"}, "openapi": {"url", "headers", "query"}}
        given = [kind for kind in kinds if getattr(self, kind)]
        if len(given) != 1:
            raise ValueError("give exactly one of `command`, `mcp` and `openapi`")
        if stray := sorted(self.model_fields_set - {*given, *kinds[given[0]]}):
            raise ValueError(f"`{stray[0]}` does not go with `{given[0]}`; delete it")
        return self


class Pages(Written, frozen=True):
    """For a list that is paged in none of the usual ways, or that is longer than usual."""

    most: Annotated[int, Field(ge=1, le=200)] = 20
    items: FieldPath | None = None
    next: Expression | None = None
    send_as: str | None = None

    @model_validator(mode="after")
    def _says_what_to_send(self) -> Self:
        if self.send_as and not self.next:
            raise ValueError("`send_as` needs `next`, which says what to send")
        return self


class ToolConfig(Written, frozen=True):
    backend: str
    call: str | None = None
    pack: str | None = None
    description: str = ""
    label: Translated | None = None
    args: dict[str, ArgType] = Field(default_factory=dict)
    send: Json | None = None

    read_only: bool = False
    supervisor: bool = True
    owner: FieldPath | None = None
    check: str | None = None
    public: bool = False

    refused_if: Expression | None = None
    not_found_if: Expression | None = None
    pages: Pages = Pages()
    result: dict[str, Expression] = Field(default_factory=dict)
    values: dict[str, dict[Any, Any]] = Field(default_factory=dict)
    say: Translated | None = None
    timeout: Annotated[float, Field(gt=0, le=600)] | None = None
    attempts: Annotated[int, Field(ge=1, le=20)] | None = None

    @property
    def ids(self) -> list[str]:
        return [name for name, kind in self.args.items() if kind in ("id", f"{OPTIONAL}id")]


class Config(Written, frozen=True):
    backends: dict[str, BackendConfig] = Field(default_factory=dict)
    tools: dict[str, ToolConfig] = Field(default_factory=dict)
