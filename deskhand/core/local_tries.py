"""Work that is tried as a local activity, and gives way to a regular one where it must."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from deskhand.core.errors import RetryLater

_IS_LOCAL = ContextVar("is_local", default=False)


@contextmanager
def local_try() -> Iterator[None]:
    token = _IS_LOCAL.set(True)
    try:
        yield
    finally:
        _IS_LOCAL.reset(token)


def give_way() -> None:
    """End a local try here, before a model call or anything that must not be done twice."""
    if _IS_LOCAL.get():
        raise RetryLater("This is for a regular activity", 0)
