"""Reading files that people write: plans, skills, wording and settings."""

import codecs
import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from deskhand.core.errors import InvalidInput
from deskhand.core.text import clean_json

MAX_FILE_BYTES = 5_000_000

_YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def decode(raw: bytes) -> str:
    """Text in whichever encoding an editor on an English or Chinese system saves."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    for encoding in ("utf-8-sig", "gb2312"):
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    # GB18030 accepts most Windows-1252 too, but Western text has few non-ASCII bytes in a row.
    high = [index for index, byte in enumerate(raw) if byte > 0x7F]
    paired = sum(index + 1 == following for index, following in pairwise(high))
    return raw.decode("gb18030" if paired * 3 > len(high) else "cp1252", errors="replace")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise InvalidInput(f"{path} is larger than {MAX_FILE_BYTES:,} bytes. Is it the right file?")
    return decode(raw).replace("\r\n", "\n").replace("\r", "\n")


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


def parse_yaml(text: str, path: Path, first_line: int = 1) -> Any:
    try:
        return clean_json(yaml.load(text, _YAML_LOADER))
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise InvalidInput(f"{path}:{line}: not valid YAML: {error.problem}.") from None
    except yaml.YAMLError as error:
        raise InvalidInput(f"{path}: not valid YAML: {error}") from None


def read_yaml(path: Path) -> Any:
    return parse_yaml(read_text(path), path)
