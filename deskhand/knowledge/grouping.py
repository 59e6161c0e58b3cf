"""Grouping questions by the words that they share. No I/O and no model."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from deskhand.knowledge.terms import ASKING, words_of

Vector = Mapping[str, float]  # a weight for each term, of length 1

# Over the half that "gift card" shares with "gift wrap". An answer to two topics as one hides a gap.
_ALIKE = 0.56
_ASKING = 0.3
_MOST_TRIED = 12  # topics for each term, so that a common word does not make this quadratic
_ADDRESS = re.compile(r"\S+@\S+|https?://\S+")


@lru_cache(maxsize=20_000)
def vector_of(text: str) -> Vector:
    """Without numbers and addresses, which say who is asking and not what about."""
    weights = {
        term: (_ASKING if term in ASKING else word.weight) / math.sqrt(len(word.terms))
        for word in words_of(_ADDRESS.sub(" ", text))
        for term in word.terms
        if term.isalpha()
    }
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def those_like(text: str, others: Sequence[str]) -> list[str]:
    def is_alike(other: str) -> bool:
        its = vector_of(other)
        return sum(weight * its.get(term, 0) for term, weight in vector_of(text).items()) >= _ALIKE

    return list(filter(is_alike, others))


def grouped(texts: Sequence[str]) -> list[list[int]]:
    """Places in the list. Each joins the group whose first member is most like it, or begins one."""
    groups: list[list[int]] = []
    leaders: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for place, vector in enumerate(map(vector_of, texts)):
        likeness: dict[int, float] = defaultdict(float)
        for term, weight in vector.items():
            for group, its_weight in leaders[term]:
                likeness[group] += weight * its_weight
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best is not None and likeness[best] >= _ALIKE:
            groups[best].append(place)
        elif vector:
            for term, weight in vector.items():
                if len(leaders[term]) < _MOST_TRIED:
                    leaders[term].append((len(groups), weight))
            groups.append([place])
    return groups
