"""References from one step to another's result, such as `$order.items.0.sku`.

Workflows run this module: a change in what it returns needs `workflow.patched`.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

ITEM = "item"  # the current element of a fan-out
SLOTS = "slots"  # inside a recipe, the skill's arguments
EVERY = "*"

_REFERENCE = re.compile(r"\$([A-Za-z_][\w-]*)((?:\.(?:[\w-]+|\*))*)")


class MissingValue(LookupError):
    """A reference leads to nothing."""


@dataclass(frozen=True)
class Reference:
    step: str
    path: tuple[str, ...] = ()

    @classmethod
    def parse(cls, value: Any) -> "Reference | None":
        if isinstance(value, str) and (found := _REFERENCE.fullmatch(value)):
            return cls(found[1], tuple(found[2].split(".")[1:]))
        return None

    def __str__(self) -> str:
        return "$" + ".".join((self.step, *self.path))

    def look_up(self, results: Mapping[str, Any]) -> Any:
        try:
            return _follow(results[self.step], self.path)
        except LookupError:
            raise MissingValue(f"{self} has no value") from None


def _follow(value: Any, path: tuple[str, ...]) -> Any:
    if not path:
        return value
    name, rest = path[0], path[1:]
    if isinstance(value, dict):
        return _follow(value[name], rest)
    if isinstance(value, list) and name == EVERY:
        return [_follow(item, rest) for item in value]
    if isinstance(value, list) and name.isdecimal():
        return _follow(value[int(name)], rest)
    raise LookupError(name)


def _map_strings(value: Any, change: Callable[[str], Any]) -> Any:
    match value:
        case str():
            return change(value)
        case dict():
            return {key: _map_strings(item, change) for key, item in value.items()}
        case list():
            return [_map_strings(item, change) for item in value]
    return value


def references_in(value: Any) -> Iterator[Reference]:
    return filter(None, map(Reference.parse, _dollar_strings(value)))


def _dollar_strings(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value] if value.startswith("$") else []
    if isinstance(value, dict):
        value = [*value.values()]
    return [s for item in value for s in _dollar_strings(item)] if isinstance(value, list) else []


def malformed_in(value: Any) -> list[str]:
    """Strings that set out to be references and are not, such as `$order.items[0]`."""
    strings = _dollar_strings(value)
    return [
        s for s in strings if re.match(r"\$\{?[A-Za-z_][\w-]*[.\[}]", s) and not Reference.parse(s)
    ]


def rewrite(value: Any, change: Callable[[Reference], Any]) -> Any:
    """Replace each reference inside a value, leaving it fit to be resolved later."""
    return _map_strings(value, lambda s: change(ref) if (ref := Reference.parse(s)) else s)


def literal(value: Any) -> Any:
    """Protect data that might look like a reference, by doubling its leading `$`."""
    return _map_strings(value, lambda text: "$" + text if text.startswith("$") else text)


def resolve(value: Any, results: Mapping[str, Any]) -> Any:
    """The value with every reference looked up."""

    def one(text: str) -> Any:
        if reference := Reference.parse(text):
            return reference.look_up(results)
        return text[1:] if text.startswith("$$") else text

    return _map_strings(value, one)
