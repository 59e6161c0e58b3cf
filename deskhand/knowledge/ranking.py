"""Fusing the two searches, then reading each candidate against the query. No I/O and no model."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from deskhand.knowledge.lexical import HINT
from deskhand.knowledge.passages import Passage
from deskhand.knowledge.terms import Word, terms_of

_RANK_DAMPING = 5  # the usual 60 would hardly tell the first of a short list from the last
_UNKNOWN_RARITY = 0.8  # of a word that no document has
_LEAST_QUERY = 1.0  # so that one vague word never counts as a whole question


def fuse(*rankings: Sequence[int]) -> dict[int, float]:
    """Reciprocal rank fusion, scaled so that coming first in every ranking gives 1."""
    used = [ranking for ranking in rankings if ranking]
    scores: dict[int, float] = defaultdict(float)
    for ranking in used:
        for place, key in enumerate(ranking):
            scores[key] += _RANK_DAMPING / (_RANK_DAMPING + place) / len(used)
    return scores


@dataclass(frozen=True)
class Signs:
    """What speaks for a passage, each from 0 to 1."""

    fused: float
    closeness: float
    coverage: float  # how much of the query it holds
    topic: float  # how much of the query its title, headings and keywords hold

    @property
    def fits(self) -> bool:
        """Ranks cannot tell this, since even among unrelated passages one comes first."""
        words = (self.coverage + self.topic) / 2
        return words >= 0.36 or words + self.closeness >= 0.65

    @property
    def score(self) -> float:
        return 0.2 * self.fused + 0.3 * self.closeness + 0.25 * self.coverage + 0.25 * self.topic


@dataclass(frozen=True)
class Question:
    words: Sequence[Word]
    rarity: Mapping[str, float]

    def signs(self, passage: Passage, fused: float, closeness: float) -> Signs:
        topic = set(terms_of(f"{passage.title} {passage.section} {passage.keywords}"))
        coverage = self._share_in(topic.union(terms_of(passage.text)))
        # Text under no heading has to speak for itself.
        unheaded = 0.0 if passage.section else coverage / 2
        return Signs(fused, closeness, coverage, max(self._share_in(topic), unheaded))

    def _share_in(self, terms: set[str]) -> float:
        whole = sum(map(self._weight, self.words))
        held = sum(self._weight(word) * _credit(word, terms) for word in self.words)
        return held / max(whole, _LEAST_QUERY)

    def _weight(self, word: Word) -> float:
        if not (word.terms[0].isalpha() or word.terms[0] in self.rarity):
            return 0.0  # an order or tracking number, unlike a fault code, is in no document
        rarity = fmean(self.rarity.get(term, _UNKNOWN_RARITY) for term in word.terms)
        # Softened, since a shop's commonest words, such as "warranty", still name the subject.
        return word.weight * math.sqrt(rarity)


def _credit(word: Word, terms: set[str]) -> float:
    faint = HINT * fmean(hint in terms for hint in word.hints) if word.hints else 0.0
    return max(fmean(term in terms for term in word.terms), faint)
