"""For a pack whose customers staff look up and act for. Its words are plain text."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from deskhand.core.actions import Verdict
from deskhand.core.language.voice import Markdown, Voice, headline
from deskhand.core.model import Json, Record
from deskhand.sdk.tools import Context

__all__ = ["Card", "Desk", "Detail", "Form", "Input", "Match", "Picture", "Value"]

Plain = Annotated[
    str, BeforeValidator(lambda text: headline(text) if isinstance(text, Markdown) else text)
]


class Detail(Record, frozen=True):
    label: Plain
    value: Plain


class Value(Record, frozen=True):
    """One thing that can be picked."""

    value: str
    label: Plain
    most: int = 1  # of `units`: how many there are
    swaps: list["Value"] = Field(default_factory=list)  # of `units`: what can take its place


class Input(Record, frozen=True):
    """A field of a form, which fills the argument `name`.

    `units` gives a list with a value for each unit, and in `swaps_name` what replaces each.
    """

    name: str
    kind: Literal["amount", "choice", "units"]
    label: Plain
    values: list[Value] = Field(default_factory=list)
    swaps_name: str | None = None


class Form(Record, frozen=True):
    tool: str
    label: Plain
    args: Json  # those that staff do not fill in
    inputs: list[Input] = Field(default_factory=list)
    takes_goods: bool = False  # so staff can let the customer keep them


class Card(Record, frozen=True):
    """One of the customer's records, such as an order."""

    resource: str  # as in the verdicts on it
    title: Plain
    state: Plain
    lines: list[Detail] = Field(default_factory=list)
    details: list[Detail] = Field(default_factory=list)
    forms: list[Form] = Field(default_factory=list)


class Picture(Record, frozen=True):
    name: Plain | None = None
    profile: list[Detail] = Field(default_factory=list)
    cards: list[Card] = Field(default_factory=list)
    has_more: bool = False  # there may be other records, which staff can ask for by name
    named: str | None = None  # the resource of the first name that was given, if it is theirs
    other_ids: list[str] = Field(default_factory=list)  # that the same customer has


class Match(Record, frozen=True):
    customer_id: str
    name: Plain | None = None
    email: Plain | None = None
    record: Plain | None = None  # the name of the one that they were found by


@dataclass(frozen=True, kw_only=True)
class Desk:
    find: Callable[[Context, str], Awaitable[list[Match]]]
    # Of the context's customer. It includes the records of these names, however old.
    picture: Callable[[Context, Sequence[str]], Awaitable[Picture]]
    writes: Collection[str] = ()  # the tools that staff may use on a customer's behalf
    parts: Callable[[Verdict, Voice], list[Detail]] = lambda verdict, say: []  # of its amount
