"""What may be said of a log record or an exception, given that either can quote a customer."""

import logging
import re
import traceback
from collections.abc import Iterator

OWN_PACKAGES = ("deskhand", "activities", "workflows")
WITHHELD = "…"

# A library that builds its message by hand puts the data after one of these.
_DETAILS = re.compile(r"""(?!\[TMPRL\d+])[\n:({\[<'"=].*""", re.DOTALL)
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#0 +.\d]*[a-z]")


def message_of(record: logging.LogRecord) -> str:
    """Our own messages are written to hold only names and ids. Of a library's, keep the wording."""
    if not is_own(record.name):
        wording = _PLACEHOLDER.sub(WITHHELD, record.msg) if isinstance(record.msg, str) else ""
        return _DETAILS.sub(WITHHELD, wording.strip()) or WITHHELD
    if not (record.args and isinstance(record.args, tuple)):
        return record.getMessage()
    return str(record.msg) % tuple(map(_without_foreign_words, record.args))


def traceback_of(error: BaseException) -> str:
    """Types and places, causes first. An exception's message is where data ends up, so none."""
    return "\n".join(_lines(error, set()))


def _lines(error: BaseException, seen: set[int]) -> Iterator[str]:
    if id(error) in seen:
        return
    seen.add(id(error))
    if cause := error.__cause__ or (None if error.__suppress_context__ else error.__context__):
        yield from _lines(cause, seen)
    for member in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
        yield from _lines(member, seen)
    yield type(error).__name__ + _name_in_code(error)
    for frame, line in traceback.walk_tb(error.__traceback__):
        yield f"  {frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"


def _name_in_code(error: BaseException) -> str:
    """These come from source code, so they quote nobody."""
    if isinstance(error, ImportError | NameError) and error.name:
        return f": {error.name}"
    if isinstance(error, SyntaxError) and (error.filename or "").endswith(".py"):
        return f": {error.filename}:{error.lineno}"
    return ""


def _without_foreign_words(argument: object) -> object:
    if isinstance(argument, BaseException) and not is_own(type(argument).__module__):
        return type(argument).__name__
    return argument


def is_own(module: str) -> bool:
    return module.partition(".")[0] in OWN_PACKAGES
