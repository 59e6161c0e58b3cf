"""YAML that remembers its lines, so that a mistake can be pointed at."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from deskhand.core.errors import message_of, unknown_key
from deskhand.importing.files import InvalidYaml, load_yaml, yaml_tree

M = TypeVar("M", bound=BaseModel)
Place = tuple[str | int, ...]

_REMEDIES = {
    "missing": "it is missing; add it",
    "string_type": "it must be text; put it in single quotes",
    "model_type": "it must be `key: value` pairs",
    "dict_type": "it must be `key: value` pairs",
}


@dataclass(frozen=True)
class Mistake:
    file: Path
    line: int | None  # None for a folder
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: {self.message}"


class Source:
    """One file's YAML. It collects mistakes rather than raising, so that all are reported."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.mistakes: list[Mistake] = []
        self.data: dict[Any, Any] = {}
        self.spoilt: set[str | int] = set()  # the top-level keys that could not be used
        self._first_line = 1
        self._root: yaml.Node | None = None

    def load(self, text: str, first_line: int = 1) -> None:
        self._first_line = first_line
        text = text.replace("\N{NO-BREAK SPACE}", " ")  # as text copied from a web page has
        try:
            data = load_yaml(text)
        except InvalidYaml as error:
            self.report_line(first_line + error.lines_above, str(error))
        else:
            self._root = yaml_tree(text)
            if isinstance(data, dict):
                self.data = {key: value for key, value in data.items() if value is not None}
                self._report_repeated_keys()
            elif data is not None:
                self.report((), "it must be `key: value` pairs, with a space after each colon")

    def parse(self, model: type[M]) -> M:
        """As much as is valid, so that the rest can be checked too. Every field needs a default."""
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            for details in error.errors():
                self.report(details["loc"], _explain(details, model))
                self.spoilt.add(details["loc"][0])
        usable = {k: v for k, v in self.data.items() if isinstance(k, str) and k not in self.spoilt}
        return model.model_validate(usable)

    def report(self, place: Place, message: str, word: str | None = None) -> None:
        """The line is that of `word` inside `place`, or else of as much of `place` as exists."""
        start = node = self._root
        for part in place:
            if not (child := _children(node).get(str(part))):
                break
            start, node = child
        start = next((n for n in _descend(node) if word and n.value == word), start)
        self.report_line(self._first_line + (start.start_mark.line if start else 0), message)

    def report_line(self, line: int, message: str) -> None:
        self.mistakes.append(Mistake(self.path, line, message))

    def _report_repeated_keys(self) -> None:
        """YAML would keep the last and say nothing."""
        for node in _descend(self._root):
            keys = [key for key, _ in node.value] if isinstance(node, yaml.MappingNode) else []
            for index, key in enumerate(keys):
                if any(key.value == earlier.value for earlier in keys[:index]):
                    line = self._first_line + key.start_mark.line
                    self.report_line(line, f"the key {key.value!r} is given twice; keep one")


def _children(node: yaml.Node | None) -> dict[str, tuple[yaml.Node, yaml.Node]]:
    """Where each child starts, and its value."""
    if isinstance(node, yaml.MappingNode):
        return {str(key.value): (key, value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return {str(index): (item, item) for index, item in enumerate(node.value)}
    return {}


def _descend(node: yaml.Node | None) -> Iterator[yaml.Node]:
    if node is not None:
        yield node
        for start, value in _children(node).values():
            if start is not value:
                yield start
            yield from _descend(value)


def _explain(details: ErrorDetails, model: type[BaseModel]) -> str:
    place = details["loc"]
    if details["type"] in ("extra_forbidden", "invalid_key"):
        return unknown_key(model, place)
    problem = _REMEDIES.get(details["type"]) or message_of(details)
    if details["input"] is None:
        problem = "it has no value; give it one"
    return f"{'.'.join(part for part in place if isinstance(part, str))}: {problem}"
