"""Errors for the operator or the calling program. Each message names a cause and a remedy."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)


class DeskhandError(Exception):
    """It could not be done."""


class InvalidInput(DeskhandError):
    """The call or its input was wrong; repeating it cannot help."""


class Conflict(InvalidInput):
    """An id is already in use for something else."""


class NotTheirs(Conflict):
    """The conversation was opened by somebody else."""


class Missing(InvalidInput):
    """Nothing has that id."""


class Forbidden(DeskhandError):
    """The member of staff's role does not allow it."""


class BadPhrase(DeskhandError):
    """Code asked for a phrase that the wording lacks, or left one of its blanks empty."""


class TooFast(DeskhandError):
    def __init__(self, limit: str, seconds: int, per: str = "minute") -> None:
        super().__init__(f"The limit is {limit} a {per}. Try again in {seconds} s.")
        self.seconds = seconds


class Overloaded(DeskhandError):
    seconds = 10

    def __init__(self) -> None:
        super().__init__(
            "Too many messages are waiting for a reply, so this one was not accepted. "
            f"Send it again in {self.seconds} s."
        )


class InvalidPlan(InvalidInput):
    def __init__(self, problems: list[str]) -> None:
        super().__init__("The plan cannot run:\n" + "\n".join(f"- {p}" for p in problems))
        self.problems = problems


class RetryLater(Exception):
    """Give up the worker's slot and have Temporal run this activity again after a delay."""

    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason)
        self.seconds = seconds


def message_of(mistake: Mapping[str, Any]) -> str:
    """Without what pydantic puts before a validator's own words."""
    return str(mistake["msg"]).removeprefix("Value error, ")


def explain(error: ValidationError) -> list[str]:
    """One line for each mistake, without the offending value, which may be private."""
    lines = []
    for mistake in error.errors():
        place = ".".join(str(part) for part in mistake["loc"])
        message = message_of(mistake)
        lines.append(f"{place}: {message}" if place else message)
    return lines


def validated(model: type[M], data: object, file: object) -> M:
    """The data of a file as that model. Raises `InvalidInput`, naming the file and each mistake."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InvalidInput(f"{file}: {'; '.join(explain(error))}.") from None
