"""Errors for the operator or the calling program. Each message names a cause and a remedy."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")

_UNPARSED = {
    "int_parsing": "give a whole number in digits alone, such as 30",
    "float_parsing": "give a number alone, such as 2.5",
    "decimal_parsing": "give a number alone, such as 2.5",
    "bool_parsing": "give true or false",
}


class DeskhandError(Exception):
    """It could not be done."""


class InvalidInput(DeskhandError):
    """The call or its input was wrong; repeating it cannot help."""


class BadFile(InvalidInput):
    """A file that the shop wrote has a mistake. It quotes no customer, so it can be logged."""


class Conflict(InvalidInput):
    """An id is already in use for something else."""


class NotTheirs(Conflict):
    """The conversation was opened by somebody else."""


class SignedOut(NotTheirs):
    """It was this visitor's, but it is now a customer's and they are not signed in to it."""


class Missing(InvalidInput):
    """Nothing has that id."""


class NoAccount(Missing):
    """No member of staff has that name. Only staff can ask, so the cause may be told."""


class Forbidden(DeskhandError):
    """The member of staff's role does not allow it."""


class BadTool(DeskhandError):
    """A tool is written or set up wrongly. The message quotes no customer, so it can be logged."""


class BadPhrase(BadTool):
    """Code asked for a phrase that the wording lacks, or left one of its blanks empty."""


class WrongReturn(TypeError):
    """Not a `BadTool`: a commit that has run must fail, and not wait to be run again."""


def returned(value: T, kind: type, by: str) -> T:
    """What a pack's function gave, if it is of the kind that the engine needs."""
    if not isinstance(value, kind):
        given = "nothing" if value is None else f"a {type(value).__name__}"
        raise WrongReturn(f"{by} returned {given}. Have it return a `{kind.__name__}`.")
    return value


def cause_of(error: Exception) -> str:
    """For a log or a trace. Any other error's message could quote a customer."""
    is_safe = isinstance(error, BadFile | BadTool | WrongReturn)
    return str(error) if is_safe else type(error).__name__


class TooFast(DeskhandError):
    def __init__(
        self, limit: str, seconds: int, per: str = "minute", *, of_a_network: bool = False
    ) -> None:
        whose = ", shared by everybody on your network" if of_a_network else ""
        super().__init__(f"The limit is {limit} a {per}{whose}. Try again in {seconds} s.")
        self.seconds = seconds
        self.of_a_network = of_a_network


class Overloaded(DeskhandError):
    seconds = 10

    def __init__(self) -> None:
        super().__init__(
            "Too many messages are waiting for a reply, so this one was not accepted. "
            f"Send it again in {self.seconds} s."
        )


class InvalidPlan(InvalidInput):
    def __init__(self, problems: list[str], miscalled: Sequence[str] = ()) -> None:
        super().__init__("The plan cannot run:\n" + "\n".join(f"- {p}" for p in problems))
        self.problems = problems
        self.miscalled = miscalled  # the tools whose calls are wrong in themselves


class RetryLater(Exception):
    """Give up the worker's slot and have Temporal run this activity again after a delay."""

    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason)
        self.seconds = seconds


def message_of(mistake: Mapping[str, Any]) -> str:
    """Without what pydantic puts before a validator's own words, or says of its own parsing."""
    plainly = _UNPARSED.get(mistake.get("type", ""))
    return plainly or str(mistake["msg"]).removeprefix("Value error, ")


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    choices = sorted(known)
    if close := get_close_matches(name, choices, n=1):
        return f"unknown {what} {name!r}; did you mean {close[0]!r}?"
    return f"unknown {what} {name!r}; use one of {', '.join(choices)}"


def unknown_key(model: type[BaseModel], place: Sequence[str | int]) -> str:
    """`place` leads through the model to a key that it does not have."""
    for part in place[:-1]:
        if field := model.model_fields.get(str(part)):
            model = model_in(field.annotation) or model
    keys = [field.alias or name for name, field in model.model_fields.items()]
    return unknown("key", str(place[-1]), keys)


def model_in(annotation: Any) -> type[BaseModel] | None:
    if inner := get_args(annotation):
        return next(filter(None, map(model_in, inner)), None)
    is_model = isinstance(annotation, type) and issubclass(annotation, BaseModel)
    return annotation if is_model else None


def explain_one(mistake: Mapping[str, Any], model: type[BaseModel] | None = None) -> str:
    """Without the offending value, which may be private. Given the model, it suggests a key."""
    place, message = mistake["loc"], message_of(mistake)
    if place and place[-1] == "[key]":  # pydantic's mark for a wrong key, which is in no file
        place = place[:-1]
    if model and mistake["type"] == "extra_forbidden":
        place, message = place[:-1], unknown_key(model, place)
    return f"{'.'.join(map(str, place))}: {message}" if place else message


def explain(error: ValidationError, model: type[BaseModel] | None = None) -> list[str]:
    return [explain_one(mistake, model) for mistake in error.errors()]


def validated(model: type[M], data: object, file: object) -> M:
    """The data of a file as that model. Raises `BadFile`, naming the file and each mistake."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        mistakes = "; ".join(explain(error, model))
        raise BadFile(f"{file}: {mistakes}{'' if mistakes.endswith('?') else '.'}") from None
