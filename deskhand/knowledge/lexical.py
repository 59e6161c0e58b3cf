"""BM25 over the postings in Postgres."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.db.connection import Queryable
from deskhand.knowledge.terms import Word, terms_of

HINT = 0.3  # what a word's separate characters are worth, beside the word

_K1, _B = 1.2, 0.5
_USUAL_BYTES = 400  # fixed, so that storing one document changes no other's postings
_HEADING_REPEATS = 2


@dataclass(frozen=True)
class Matches:
    ranking: list[int]  # passage ids, best first
    rarity: dict[str, float]  # of each term found: near 0 if it is everywhere, 1 if in one passage


def strengths(heading: str, text: str) -> dict[str, float]:
    """The half of BM25 that depends on the passage alone."""
    counts = Counter(terms_of(heading) * _HEADING_REPEATS + terms_of(text))
    damping = _K1 * (1 - _B + _B * len(text.encode()) / _USUAL_BYTES)
    return {term: count / (count + damping) for term, count in counts.items()}


async def match(db: Queryable, pack: str, words: Sequence[Word], limit: int) -> Matches:
    weights: dict[str, float] = defaultdict(float)
    for word in words:
        for terms, worth in ((word.terms, 1.0), (word.hints, HINT)):
            for term in terms:
                weights[term] += word.weight * worth / len(terms)
    counts = await db.fetch(
        """
        SELECT term, count(*), (
            SELECT count(*) FROM knowledge.passages p JOIN knowledge.documents d ON d.id = document_id
            WHERE d.pack = $1
        )
        FROM knowledge.postings WHERE pack = $1 AND term = ANY($2) GROUP BY term
        """,
        pack,
        list(weights),
    )
    rarity = {term: _idf(count, total) / _idf(1, total) for term, count, total in counts}
    rows = await db.fetch(
        """
        SELECT passage_id
        FROM knowledge.postings JOIN unnest($2::text[], $3::float8[]) AS asked (term, weight) USING (term)
        WHERE pack = $1 AND term = ANY($2)
        GROUP BY passage_id ORDER BY sum(weight * strength) DESC, passage_id LIMIT $4
        """,
        pack,
        list(rarity),
        [weights[term] * rarity[term] for term in rarity],
        limit,
    )
    return Matches([row["passage_id"] for row in rows], rarity)


def _idf(count: int, total: int) -> float:
    # The extra passages keep a word from looking common in a shop that has only a few.
    return math.log((total + 20) / (count + 0.5))
