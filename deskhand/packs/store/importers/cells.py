"""Turning a file's cells and headings into names, keys and plain text."""

import re
from html import unescape

from deskhand.sdk.importing import Row
from deskhand.sdk.text import clean, cut_text, normalise

LONGEST_NAME = 200  # characters, as a tool's `Name` has at most


_DESCRIPTION_BYTES = 1500
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")
_UNSHOWN = re.compile(r"<(script|style)\b.*?(?:</\1>|$)|<!--.*?(?:-->|$)", re.DOTALL | re.I)
_BREAK = re.compile(r"</?(?:p|br|li|div|h\d|tr)\b[^<>]*>|\n\s*\n", re.I)
_CELL = re.compile(r"</?t[dh]\b[^<>]*>", re.I)
_PAUSES = tuple(".!?:;,…。！？：；，、")
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)


def slug_of(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", normalise(name).casefold()))[:150] or "item"


def spec_name(heading: str) -> str:
    """As the lexicon writes them: "Battery Hours" is battery_hours."""
    return "_".join(re.findall(r"[^\W_]+", normalise(heading).casefold())) or heading


def name_in(row: Row, column: str) -> str:
    return on_one_line(row.text(column))


def on_one_line(name: str) -> str:
    """And no longer than a tool accepts."""
    if not name.isprintable():  # so that a name cannot drive the terminal that shows it
        name = clean(_CONTROL.sub(" ", name))
    return " ".join(name.split())[:LONGEST_NAME]


def plain_text(html: str) -> str | None:
    """On one line. A paragraph or item that ends in no mark gets one, or it would run into the next."""
    blocks = _BREAK.split(_CELL.sub(" ", _UNSHOWN.sub(" ", html)))
    lines = [line for one in blocks if (line := " ".join(unescape(_TAG.sub("", one)).split()))]
    ended = [line if line.endswith(_PAUSES) else f"{line};" for line in lines[:-1]]
    return cut_text(" ".join(ended + lines[-1:]), _DESCRIPTION_BYTES, "…") or None
