"""Matching, cleaning and shortening text."""

from collections.abc import Sequence

from deskhand.core.language.advice import is_supported
from deskhand.core.language.clauses import Clause, split
from deskhand.core.language.mentions import Mention, compiled, matches, normalise, unaccented
from deskhand.core.language.voice import escape, headline
from deskhand.core.language.words import ASKING, DOING, GLUE, NAMING, PARTICLES, POLITELY, WORD
from deskhand.core.messages import one_spelling
from deskhand.core.text import (
    HAN,
    Language,
    base_of,
    clean,
    cut_text,
    digest,
    jsonable,
    locale_of,
    size_of,
)

__all__ = [
    "HAN",
    "SMALL_WORDS",
    "WORD",
    "Language",
    "base_of",
    "clauses_in",
    "clean",
    "compiled",
    "cut_text",
    "digest",
    "escape",
    "headline",
    "is_supported",
    "jsonable",
    "locale_of",
    "matches",
    "normalise",
    "one_spelling",
    "size_of",
    "unaccented",
]


SMALL_WORDS = (GLUE, NAMING, ASKING, DOING, PARTICLES, POLITELY)


def clauses_in(text: str, mentions: Sequence[Mention] = ()) -> list[Clause]:
    """Each has its `text`, and its `start` and `end` in the message."""
    return split(text, mentions)
