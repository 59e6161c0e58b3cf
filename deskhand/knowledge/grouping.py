"""Grouping questions by the words that they share. No I/O and no model."""

import math
import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache

from deskhand.knowledge.terms import words_of

Vector = Mapping[str, float]  # a weight for each term, of length 1

_ALIKE = 0.52  # just over the half that "gift card" has in common with "gift wrap"
_KNOWN = 0.6  # a word that the help pages have, such as "discount", says less of what they lack
_MOST_TRIED = 12  # topics for each term, so that a common word does not make this quadratic
_ADDRESS = re.compile(r"\S+@\S+|https?://\S+")


@lru_cache(maxsize=20_000)
def weights_of(text: str) -> Mapping[str, float]:
    """Without numbers and addresses, which say who is asking and not what about."""
    return {
        term: word.weight / math.sqrt(len(word.terms))
        for word in words_of(_ADDRESS.sub(" ", text))
        for term in word.terms
        if term.isalpha()
    }


def vector_of(text: str, known: Container[str]) -> Vector:
    weights = {t: w * _KNOWN if t in known else w for t, w in weights_of(text).items()}
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def are_alike(one: Vector, other: Vector) -> bool:
    return sum(weight * other.get(term, 0) for term, weight in one.items()) >= _ALIKE


def grouped(vectors: Sequence[Vector]) -> list[list[int]]:
    """Places in the list. Each joins the group whose first member is most like it, or begins one."""
    groups: list[list[int]] = []
    leaders: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for place, vector in enumerate(vectors):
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
