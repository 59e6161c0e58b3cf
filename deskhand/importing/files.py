"""Reading files that people write: plans, skills, wording and settings."""

import json
import re
import tomllib
import unicodedata
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from deskhand.core.errors import BadFile, InvalidInput
from deskhand.core.text import clean_json
from deskhand.importing.encoding import decode

MAX_FILE_BYTES = 5_000_000

_TOML_PART = re.compile(
    r"""
      [“”]{3} (?P<block>(?s:.*?)) [“”]{3} (?![“”])
    | (?P<text> "{3}(?s:\\.|[^\\])*?"{3,5} | '{3}(?s:.*?)'{3,5} | "(?:\\.|[^"\\\n])*" | '[^'\n]*' )
    | [“”„＂"] (?P<double>(?>“[^“”\n]*”|.)*?) (?:[“”＂]|"(?!.*”))
      (?=[^\S\n]*(?:[,，=＝\]］}\#＃]|$))
    | [‘’'] (?P<single>.*?) [‘’'] (?=[^\S\n]*(?:[,，=＝\]］}\#＃]|$))
    | [\#＃].* | [^\x00-\x7f]
    """,
    re.VERBOSE | re.MULTILINE,
)
_YAML_REMEDY = (
    "indent with spaces, close every bracket, and put text that has `: ` in single quotes"
)
_TextLoader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_Loader: Any = type("_Loader", (getattr(yaml, "CSafeLoader", yaml.SafeLoader),), {})
# JSON has no dates, so what looks like one is text.
_Loader.add_constructor("tag:yaml.org,2002:timestamp", _Loader.construct_scalar)


class InvalidYaml(ValueError):
    def __init__(self, lines_above: int, problem: str) -> None:
        super().__init__(f"not valid YAML: {problem}")
        self.lines_above = lines_above


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path).replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(raw) > most:
        raise InvalidInput(f"{path} is larger than {most:,} bytes. Is it the right file?")
    return raw


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    try:
        return clean_json(json.loads(text))
    except json.JSONDecodeError as error:
        place = f"{path}:{error.lineno + first_line - 1}"
        raise InvalidInput(
            f"{place}: not valid JSON: {error.msg} (column {error.colno})."
        ) from None
    except (RecursionError, ValueError):
        raise InvalidInput(f"{path}: the JSON is nested too deeply or has a huge number.") from None


def load_yaml(text: str, *, as_text: bool = False) -> Any:
    """Raises `InvalidYaml`. `as_text` keeps `no` and `1.0` as the words that they are."""
    try:
        return clean_json(_loaded(text, as_text))
    except yaml.MarkedYAMLError as error:
        # An unclosed bracket or quote is noticed later than where it was opened.
        is_unclosed = any(word in (error.context or "") for word in ("flow", "quoted", "key"))
        mark = (is_unclosed and error.context_mark) or error.problem_mark
        at = error.problem_mark
        is_a_variable = at and text[: at.index + 1].endswith("${")
        remedy = (
            "inside [ ] or { }, put text with ${NAME} in quotes" if is_a_variable else _YAML_REMEDY
        )
        raise InvalidYaml(mark.line if mark else 0, f"{error.problem}; {remedy}") from None
    except yaml.reader.ReaderError as error:
        above = text.partition(chr(int(error.character)))[0].count("\n")
        raise InvalidYaml(above, "it has a control character; delete it") from None
    except (ValueError, RecursionError) as error:  # a huge number; an alias inside itself
        raise InvalidYaml(0, f"{error}; put that value in single quotes") from None


@lru_cache(maxsize=512)
def _loaded(text: str, as_text: bool) -> Any:
    """Shared, so it is for `clean_json`, which copies it."""
    return yaml.load(text, _TextLoader if as_text else _Loader)


@lru_cache(maxsize=512)
def yaml_tree(text: str) -> yaml.Node | None:
    """The nodes of valid YAML, which know their lines."""
    root: yaml.Node | None = yaml.compose(text, _Loader)
    return root


def parse_yaml(text: str, path: Path, *, as_text: bool = False) -> Any:
    try:
        return load_yaml(text, as_text=as_text)
    except InvalidYaml as error:
        raise InvalidInput(f"{path}:{error.lines_above + 1}: {error}.") from None


def read_yaml(path: Path) -> Any:
    """For a file that we ship, which is strict UTF-8."""
    return parse_yaml(path.read_text(encoding="utf-8"), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """Takes the curly quotes and full-width signs of a word processor or a Chinese keyboard."""
    try:
        return tomllib.loads(_TOML_PART.sub(_as_toml, text), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = f" The line is: {text.split(chr(10))[int(place[1]) - 1][:80]}" if place else ""
        raise BadFile(f"{path} is not valid TOML: {error}.{line}") from None


def _as_toml(part: re.Match[str]) -> str:
    """Signs are made plain. What stands between a pair of quotes is left as it was typed."""
    if part.lastgroup is None:
        return unicodedata.normalize("NFKC", part[0])
    if part.lastgroup == "text":
        return part[0]
    quote = '"' * (3 if part.lastgroup == "block" else 1)
    return quote + re.sub(r'(?<!\\)"', r'\\"', part[part.lastgroup]) + quote
