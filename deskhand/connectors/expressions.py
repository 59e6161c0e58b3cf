"""The JMESPath of a connectors' file, and the slips in it that would parse and never match."""

from collections.abc import Iterator
from decimal import Decimal, InvalidOperation

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature

from deskhand.core.errors import unknown
from deskhand.core.model import Json

_SPELLING = "text goes in single quotes, as 'lost', and a number, true, false or null in backticks"
_SEARCHES = ("contains", "starts_with", "ends_with")


class OwnFunctions(Functions):
    @signature({"types": ["number", "string", "null"]})
    def _func_from_cents(self, cents: object) -> str | None:
        try:
            return f"{Decimal(str(cents)).scaleb(-2):f}"
        except InvalidOperation:
            return None


def checked(expression: str) -> str:
    """Raises `ValueError`. A `refused_if` that cannot match would report a refusal as done."""
    try:
        tree = dict(jmespath.compile(expression).parsed)
    except JMESPathError:
        raise ValueError(
            f"{expression!r} is not JMESPath, where {_SPELLING}; see https://jmespath.org"
        ) from None
    for slip in _slips(tree):
        raise ValueError(slip)
    return expression


def _slips(node: Json) -> Iterator[str]:
    parts = [child for child in node["children"] if isinstance(child, dict)]
    if node["type"] == "comparator":
        yield from _in_a_comparison(node["value"], *parts)
    elif node["type"] == "function_expression":
        yield from _in_a_call(node["value"], parts)
    for part in parts:
        yield from _slips(part)


def _in_a_comparison(operator: str, left: Json, right: Json) -> Iterator[str]:
    is_text = right["type"] == "literal" and isinstance(right["value"], str)
    if right["type"] == "field" and left["type"] != "literal":
        if operator in ("eq", "ne") or right["value"].isdecimal():
            yield _read_as_a_field(right["value"])
    elif left.get("value") == "http_status" and is_text:
        yield f"http_status is a number, so write `{right['value']}` in backticks"


def _in_a_call(name: str, args: list[Json]) -> Iterator[str]:
    known = vars(OwnFunctions)["FUNCTION_TABLE"]
    if name not in known:
        yield unknown("function", name, known)
        return
    wanted = known[name]["signature"]
    if len(args) != len(wanted) and not (wanted[-1].get("variadic") and args):
        yield f"{name}() takes {len(wanted)} arguments, but has {len(args)}"
    elif name in _SEARCHES:
        within, sought = args
        meant_as_text = [] if within["type"] == "literal" else [sought]
        if within["type"] == "multi_select_list":
            meant_as_text = within["children"]
        yield from (_read_as_a_field(n["value"]) for n in meant_as_text if n["type"] == "field")


def _read_as_a_field(word: str) -> str:
    is_json = word.isdecimal() or word.lower() in ("true", "false", "null")
    value = f"`{word.lower()}` in backticks" if is_json else f"'{word}' in single quotes"
    field = f"; for a field of that name, write @.{word}" if word.isidentifier() else ""
    return f"{word} would be read as a field's name. Write {value}{field}"
