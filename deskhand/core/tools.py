"""What a tool is declared with: arguments, result, and the ways in which it can fail."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, Field, StringConstraints
from pydantic.json_schema import SkipJsonSchema

from deskhand.core.earlier import Earlier
from deskhand.core.evidence import Claim
from deskhand.core.language.voice import Voice
from deskhand.core.model import Json, Written
from deskhand.core.questions import Option, Question
from deskhand.core.text import cut_json, jsonable

_MOST_BYTES_SHOWN = 4000

IS_ID = object()
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Id = Annotated[Name, IS_ID]
"""An argument that names a record. A model may pass only ids that it was shown."""

FailureKind = Literal[
    "not_found",
    "unclear",
    "no_answer",
    "unavailable",
    "invalid",
    "error",
    "refused",
    "called_off",
    "changed",
]


class Args(Written, frozen=True):
    """A tool's arguments. Who is asking is never one of them."""


class Chained(Args, frozen=True):
    """The arguments of a tool that works on earlier results, which it finds in `ctx.earlier`.

    The engine fills `inputs` with every step that this one waits for, directly or not. So a large
    result enters no history, and no model can alter it on its way.
    """

    inputs: SkipJsonSchema[list[str]] = Field(default_factory=list)


Preference = tuple[str, str]  # a kind of mention, and its value


@dataclass(frozen=True)
class Stated:
    """What a message says of the customer's lasting tastes."""

    liked: Sequence[Preference] = ()
    dropped: Sequence[Preference] = ()
    wants_list: bool = False
    wants_none: bool = False


class Result(BaseModel):
    """What a tool found, and how to put it to the customer."""

    def claims(self) -> Iterable[Claim]:
        """The facts that `render` draws on. By default each field is one."""
        return Claim.all("", self.model_dump())

    def aliases(self) -> Mapping[str, str]:
        """Subjects of claims that are other names for one thing, each mapped to its main name."""
        return {}

    def topics(self) -> Iterable[tuple[str, str]]:
        """What "that one" could mean in the next message: a kind of mention and its value."""
        return ()

    def preferences(self) -> Stated:
        """What a model step has learnt of the customer's tastes, for the engine to keep."""
        return Stated()

    def question(self, say: Voice) -> Question | None:
        """What `render` asks, if it asks anything."""
        return None

    def is_miss(self) -> bool:
        """Whether it looked for an answer and found none. Two misses in a row go to staff."""
        return False

    def render(self, say: Voice) -> str:
        """Markdown whose first line can stand alone as a summary."""
        fields = cut_json(jsonable(self.model_dump(exclude_none=True)), _MOST_BYTES_SHOWN)
        return say.bullets(
            say("reply.field", name=say.term("field", name), value=value)
            for name, value in fields.items()
        )


@dataclass(frozen=True, kw_only=True)
class Signature:
    """All that planning needs to know of a tool."""

    name: str
    description: str
    args: type[Args]
    result: type[Result]
    backend: str
    public: bool = False
    for_staff: bool = False  # no customer sees it or can run it
    desk_only: bool = False  # only staff acting for a customer reach it: no plan, skill or model
    writes: bool = False
    local: bool = False  # a quick read of our own database, run as a local activity
    terminal: bool = False  # a ReAct step ends once it has run
    interim: bool = False  # its text is left out of a reply that a terminal tool gives
    each: str | None = None  # an argument for which ReAct takes a list, and makes a call for each
    allowed: Callable[[Earlier], bool] | None = None  # given all that the request has found so far
    timeout: float | None = None
    attempts: int | None = None

    def is_allowed(self, earlier: Earlier) -> bool:
        return self.allowed is None or self.allowed(earlier)


class ToolError(Exception):
    """An expected failure, with the phrase that tells the customer about it."""

    kind: ClassVar[FailureKind]

    def __init__(self, phrase: str, /, **values: object) -> None:
        super().__init__(phrase)
        self.phrase = phrase
        self.values = values


class NotFound(ToolError):
    """It does not exist, or is somebody else's; the two must look alike."""

    kind = "not_found"


class Unclear(ToolError):
    """Only the customer can say what was meant. The phrase is the question."""

    kind = "unclear"
    question: Question | None = None

    def among(self, about: str, options: Iterable[Option]) -> Self:
        """Offer these as choices. The one that is picked fills the argument `about`."""
        self.question = Question(about=about, options=list(options))
        return self

    def fills(self, about: str, skill: str, args: Json) -> Self:
        """The answer is the slot `about` of that skill, which then runs with it and `args`."""
        self.question = Question(about=about, skill=skill, args=args)
        return self


class NoAnswer(ToolError):
    """The backend replied without answering. It is asked once more."""

    kind = "no_answer"


class NotNow(ToolError):
    """The tool is not allowed in the state that the request is in."""

    kind = "refused"


class Unavailable(Exception):
    """The backend cannot answer now, but may soon: the call is retried."""


class NotSent(Unavailable):
    """The backend is certain not to have acted, and may take the same call later."""


class TurnedDown(Exception):
    """The backend answered, and its answer was no."""


class Busy(TurnedDown):
    """A no that, said to a repeat under a key, means that the first sending is still under way."""


class Pending(Exception):
    """The backend has accepted a write, and has not finished it."""

    def __init__(self, cause: str = "", job: str | None = None) -> None:
        super().__init__(cause)
        self.job = job  # the backend's id for that work, which `follow_up` finds in the request


class InDoubt(Exception):
    """Only a person can tell whether the backend has made a write."""
