"""Things that a pack recognises in a message: an order, a product, a budget."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

_GAPS = re.compile(r"[^\S\n]{2,}|[^\S\n ]")  # all but a lone space
_ACCENTS = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")
# Unicode does not take these apart.
_WHOLE_LETTERS = dict(zip("øłđðħıßæœþ", [*"olddhi", "ss", "ae", "oe", "th"], strict=True))
_PLAIN_LETTERS = str.maketrans(
    _WHOLE_LETTERS | {big: _WHOLE_LETTERS[big.lower()].title() for big in "ØŁĐÐĦÆŒÞ"}
)


@dataclass(frozen=True)
class Mention:
    kind: str
    value: Any
    start: int
    end: int
    masks: bool = True  # rules see `<kind>` in place of its words

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


def normalise(text: str) -> str:
    """Full-width and curly forms made plain. Mentions are positions in this text."""
    plain = unicodedata.normalize("NFKC", text).replace("’", "'")
    return _GAPS.sub(" ", plain).strip()


def unaccented(text: str) -> str:
    """Latin letters only: in other scripts a mark makes another letter."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def masked(text: str, mentions: Iterable[Mention], start: int, end: int) -> str:
    parts, position = [], start
    for mention in sorted(mentions, key=lambda m: m.start):
        if mention.masks and position <= mention.start and mention.end <= end:
            parts += [text[position : mention.start], f"<{mention.kind}>"]
            position = mention.end
    return "".join([*parts, text[position:end]]).lower()


def matches(patterns: Iterable[str], text: str) -> bool:
    return any(pattern.search(text) for pattern in map(compiled, patterns))


@lru_cache(maxsize=10_000)  # the rules are more than the 512 patterns that `re` keeps
def compiled(pattern: str) -> re.Pattern[str]:
    # ASCII, so that \b also falls between a Latin word and the Chinese next to it.
    return re.compile(pattern, re.IGNORECASE | re.ASCII)
