"""Turning a backend's answer into a tool's result."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, tzinfo
from string import Formatter
from typing import Any, ClassVar, TypeVar, cast

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.visitor import TreeInterpreter
from pydantic import ValidationError, create_model
from rapidfuzz.distance import OSA

from deskhand.connectors.config import ToolConfig
from deskhand.connectors.expressions import OwnFunctions
from deskhand.core.errors import BadTool, explain
from deskhand.core.language.voice import Markdown, Voice
from deskhand.core.model import Json
from deskhand.core.text import Translated, cut_json
from deskhand.core.tools import Result

R = TypeVar("R", bound=Result)

_MOST_BYTES_SHOWN = 4000


class _Reader(TreeInterpreter):
    """Lets an answer that is a list be read as `items[].name`, as well as by `[].name`."""

    def __init__(self, answer: Any) -> None:
        super().__init__(jmespath.Options(custom_functions=OwnFunctions()))
        self._answer = answer

    def visit_field(self, node: Any, value: Any) -> Any:
        if value is self._answer and isinstance(value, list) and node["value"] == "items":
            return value
        return super().visit_field(node, value)


class _Proofreader(_Reader):
    """Reads an absent field as the one that is spelled almost like it."""

    def __init__(self, answer: Any) -> None:
        super().__init__(answer)
        self.corrections: list[str] = []

    def visit_field(self, node: Any, value: Any) -> Any:
        name = node["value"]
        if isinstance(value, dict) and name not in value:
            for key in value:
                if OSA.distance(name, key, processor=str.casefold) <= 1:
                    self.corrections.append(f"`{name}`, where the answer has `{key}`")
                    return value[key]
        return super().visit_field(node, value)


def search(expression: str, answer: Any) -> Any:
    return _Reader(answer).visit(jmespath.compile(expression).parsed, answer)


def meets(condition: str | None, answer: Any) -> bool:
    """Errors and records differ in shape, so a condition that does not fit is simply not met."""
    try:
        return bool(condition and search(condition, answer))
    except JMESPathError:
        return False


def misspelling_in(condition: str, answer: Any) -> str | None:
    """The slip, if any, without which this answer would meet the condition."""
    reader = _Proofreader(answer)
    try:
        is_met = reader.visit(jmespath.compile(condition).parsed, answer)
    except JMESPathError:
        return None
    return reader.corrections[0] if is_met and reader.corrections else None


def belongs_to(customer_id: str | None, answer: Any, owner: str) -> bool:
    """Where the path crosses a list, every entry must be theirs, and there must be one."""
    owners = _owners(answer, owner)
    return all(type(one) in (str, int) and _is_same(str(one), customer_id) for one in owners)


def names_no_owner(answer: Any, owner: str) -> bool:
    return all(one is None for one in _owners(answer, owner))


def _owners(answer: Any, owner: str) -> list[Any]:
    """An answer that is a list is `items`, unless the path fits its entries as it stands."""
    path = owner.split(".")
    found = list(_along(answer, path))
    if isinstance(answer, list) and all(one is None for one in found):
        return list(_along({"items": answer}, path))
    return found


def _is_same(owner: str, customer_id: str | None) -> bool:
    """An email address is the same in any letter case."""
    is_email = customer_id is not None and "@" in owner and owner.isascii()
    return owner == customer_id or (is_email and owner.lower() == str(customer_id).lower())


def _along(value: Any, path: Sequence[str]) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value or [None]:
            yield from _along(item, path)
    elif path:
        yield from _along(value.get(path[0]) if isinstance(value, dict) else None, path[1:])
    else:
        yield value


def fields_of(answer: Any, config: ToolConfig, *, with_the_rest: bool = False) -> Json:
    whole = answer if isinstance(answer, dict) else {"items": answer}
    mapped = {name: search(expression, answer) for name, expression in config.result.items()}
    fields = {**whole, **mapped} if with_the_rest or not mapped else mapped
    words = {
        name: {str(theirs).casefold(): ours for theirs, ours in pairs.items()}
        for name, pairs in config.values.items()
    }
    translated: Json = _translated(fields, words, {})
    return translated


def _translated(value: Any, words: Mapping[str, Json], own: Json) -> Any:
    if isinstance(value, dict):
        return {k: _translated(item, words, words.get(k, {})) for k, item in value.items()}
    if isinstance(value, list):
        return [_translated(item, words, own) for item in value]
    return own.get(str(value).casefold(), value)


def as_built_in(shape: type[R], fields: Json, zone: tzinfo) -> R:
    """Numbers are read as text, so ids and prices arrive exact. A bare time is the shop's."""
    given = {
        name: fields.get(name)
        for name, field in shape.model_fields.items()
        if field.is_required() or fields.get(name) is not None
    }
    try:
        loose = shape.model_validate(_each(given, _as_text))
    except ValidationError as error:
        problems = "; ".join(explain(error)[:5])
        raise BadTool(
            f"The backend's answer does not fit: {problems}. Mend the tool's `result` or `values`."
        ) from None

    def zoned(value: Any) -> Any:
        is_bare = isinstance(value, datetime) and value.tzinfo is None
        return value.replace(tzinfo=zone) if is_bare else value

    return shape.model_validate(_each(loose.model_dump(), zoned))


def _as_text(value: Any) -> Any:
    return str(value) if type(value) in (int, float) else None if value == "" else value


def _each(value: Any, change: Any) -> Any:
    if isinstance(value, dict):
        return {key: _each(item, change) for key, item in value.items()}
    return [_each(item, change) for item in value] if isinstance(value, list) else change(value)


def blanks_in(template: str) -> set[str]:
    """Raises `ValueError`."""
    parts = Formatter().parse(template)
    return {f"{name}:{form}" if form else name for _, name, form, _ in parts if name is not None}


def filled_in(template: str, values: Json, say: Voice) -> Markdown:
    spelled = {name: spell(values.get(name), say) for name in blanks_in(template)}
    return Markdown(template.format_map(spelled))


def spell(value: Any, say: Voice) -> Markdown:
    if isinstance(value, dict):
        return Markdown(", ".join(lines_for(value, say)))
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return Markdown("; ".join(spell(item, say) for item in value))
    return say.spell(value)


def lines_for(fields: Json, say: Voice) -> list[Markdown]:
    return [
        say("reply.field", name=say.term("field", name), value=spell(value, say))
        for name, value in fields.items()
        if not _is_blank(value)
    ]


def _is_blank(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(_is_blank, value.values()))
    return value in (None, "", [])


class Cut(Result):
    """Mixed into a result that holds only the first pages of a list."""

    truncated: bool = True

    def render(self, say: Voice) -> str:
        return say.paragraphs(super().render(say), say("step.cut"))


@functools.cache
def marked_as_cut(shape: type[R]) -> type[R]:
    return cast(type[R], create_model(shape.__name__, __base__=(Cut, shape)))


class Found(Result):
    """The result of a tool that a connector adds."""

    template: ClassVar[Translated | None] = None

    def render(self, say: Voice) -> str:
        whole = self.model_dump(exclude={"truncated"} if isinstance(self, Cut) else None)
        fields = cut_json(whole, _MOST_BYTES_SHOWN)
        if fields is whole:
            return self._spelled(fields, say)
        del fields["truncated"]
        text = self._spelled(fields, say)
        return text if isinstance(self, Cut) else say.paragraphs(text, say("step.cut"))

    def _spelled(self, fields: Json, say: Voice) -> str:
        if self.template:
            return filled_in(say.pick(self.template), fields, say)
        if list(fields) == ["text"]:
            return spell(fields["text"], say)
        if list(fields) == ["items"] and isinstance(fields["items"], list):
            lines = [spell(item, say) for item in fields["items"]]
        else:
            lines = lines_for(fields, say)
        return say.bullets(lines) or say("connector.nothing")


def result_model(config: ToolConfig) -> type[Found]:
    fields: Json = dict.fromkeys(config.result, (Any, None))
    extra = {"extra": "ignore" if fields else "allow"}
    model: type[Found] = create_model("Found", __base__=Found, __cls_kwargs__=extra, **fields)
    model.template = config.say
    return model
