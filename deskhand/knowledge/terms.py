"""The terms by which text is matched: English stems, and Chinese characters alone and in pairs.

Documents are indexed by pairs, so no dictionary can split a word in them wrongly. A query is split
into words first, so that its filler can be dropped and what is left can be counted.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import snowballstemmer

from deskhand.core.text import HAN
from deskhand.importing.files import read_yaml

_COMMON = read_yaml(Path(__file__).with_name("common_words.yaml"))
_FILLER = frozenset(_COMMON["filler"].split())
_VAGUE = frozenset(snowballstemmer.stemmer("english").stemWords(_COMMON["vague"].split()))
ASKING = frozenset(snowballstemmer.stemmer("english").stemWords(_COMMON["asking"].split()))
_RUN = re.compile(f"([{HAN}]+)|([^\\W_{HAN}]{{1,40}})")
_JOINER = re.compile(r"['’]|(?<=wi)-(?=fi)")
_MOST_QUERY_WORDS = 48
_THING = 0.5


@dataclass(frozen=True)
class Word:
    """A word of a query. A passage that has only its `hints` matches it faintly."""

    terms: tuple[str, ...]
    hints: tuple[str, ...] = ()
    weight: float = 1.0


def terms_of(text: str) -> list[str]:
    terms: list[str] = []
    for chinese, other in _runs(text):
        if chinese:
            terms += [*chinese, *_pairs(chinese)]
        elif other not in _FILLER:
            terms.append(_stem(other))
    return terms


def words_of(query: str, things: Iterable[str] = ()) -> list[Word]:
    """Each of `things` counts for a part of one word, however long its name."""
    weights: dict[tuple[str, ...], float] = {}
    for thing in things:
        parts = _words(thing)
        weights |= {part.terms: _THING / len(parts) for part in parts}
    words = _words(query)[:_MOST_QUERY_WORDS]
    return [replace(word, weight=weights.get(word.terms, word.weight)) for word in words]


def _words(text: str) -> list[Word]:
    words: list[Word] = []
    for chinese, other in _runs(text):
        if chinese:
            import rjieba  # loads a dictionary, which most commands never need

            words += (_chinese(w) for w in rjieba.cut(chinese, False) if w not in _FILLER)
        elif other not in _FILLER:
            words.append(Word((_stem(other),), weight=_weight(_stem(other))))
    return list(dict.fromkeys(words))


def _runs(text: str) -> list[tuple[str, str]]:
    return _RUN.findall(_JOINER.sub("", unicodedata.normalize("NFKC", text).casefold()))


def _chinese(word: str) -> Word:
    if len(word) == 1:
        return Word((word,), weight=_weight(word) / 2)
    return Word(_pairs(word), tuple(word), _weight(word))


def _weight(word: str) -> float:
    return 0.35 if word in _VAGUE or word.isdigit() else 1.0


def _pairs(characters: str) -> tuple[str, ...]:
    return tuple(characters[start : start + 2] for start in range(len(characters) - 1))


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))
