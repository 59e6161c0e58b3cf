"""Checking a pack's functions against the calls that the engine will make to them."""

from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from inspect import iscoroutinefunction, isfunction, signature, unwrap
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

_SDK = "deskhand.sdk."


def problems_with_hooks(declared: object) -> Iterator[str]:
    """In a `Pack` and all that it holds. Each field's annotation says how it is called."""
    kind = next((k for k in type(declared).__mro__ if k.__module__.startswith(_SDK)), None)
    if kind is None or not is_dataclass(kind):
        return
    for field, hint in get_type_hints(kind).items():
        value, call = getattr(declared, field, None), _call_in(hint)
        listed = _class_listed_in(hint)
        for given in _each_in(value):
            if listed and not isinstance(given, listed):
                wanted = f"`{kind.__name__}.{field}` lists `{listed.__name__}`s"
                yield f"{wanted}, and was given a {type(given).__name__}"
            elif call and callable(given):
                yield from _problems_with(given, f"{kind.__name__}.{field}", *call)
            else:
                yield from problems_with_hooks(given)


def _each_in(value: object) -> list[object]:
    if isinstance(value, Mapping):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple) else [value]


def _class_listed_in(hint: object) -> type | None:
    inner = get_args(hint)[0] if get_origin(hint) is Sequence else None
    return inner if isinstance(inner, type) and is_dataclass(inner) else None


def _call_in(hint: object) -> tuple[Any, ...] | None:
    """The types of the arguments, and that of the result."""
    if get_origin(hint) is Callable:
        return get_args(hint)
    inner = get_args(hint) if get_origin(hint) in (Union, UnionType, Mapping) else ()
    return next(filter(None, map(_call_in, inner)), None)


def _problems_with(
    given: Callable[..., object], field: str, arguments: list[object], result: object
) -> Iterator[str]:
    if not isfunction(given):
        return
    name, is_awaited = given.__name__, get_origin(result) in (Awaitable, Coroutine)
    # A lambda or a decorator's wrapper may well return a coroutine.
    is_plain = given.__qualname__.isidentifier() and unwrap(given) is given
    if is_awaited and is_plain and not iscoroutinefunction(given):
        yield f"{name} must be declared with `async def`"
    if not is_awaited and iscoroutinefunction(given):
        yield f"{name} must be declared without `async`, since `{field}` is not awaited"
    try:
        signature(given, follow_wrapped=False).bind(*arguments)
    except TypeError:
        types = ", ".join(getattr(one, "__name__", str(one)) for one in arguments)
        yield f"{name}{signature(given)} does not fit `{field}`, which is called with ({types})"
