"""Searching a pack's documents by words and, where an endpoint is set, by meaning."""

from collections.abc import Iterable

from deskhand.core.text import Language, clean
from deskhand.db.connection import Queryable
from deskhand.knowledge import lexical, passages, vectors
from deskhand.knowledge.embedder import embedder_for
from deskhand.knowledge.passages import Passage
from deskhand.knowledge.ranking import Question, fuse
from deskhand.knowledge.terms import words_of
from deskhand.settings import Settings

MOST_QUERY_CHARACTERS = 400

_CANDIDATES = 30  # from each search
_OTHER_LANGUAGE = 0.75  # what is left of a score when the customer may be unable to read the text


async def search(
    db: Queryable,
    settings: Settings,
    pack: str,
    query: str,
    language: Language,
    *,
    things: Iterable[str] = (),
    limit: int = 4,
) -> list[Passage]:
    """The passages that fit, best first. There may be none.

    `things` are names in the query that count for less than what is asked about them, so that
    "the vacuum's warranty" finds the warranty rather than the vacuum's manual.
    """
    query = clean(query)[:MOST_QUERY_CHARACTERS]
    words = words_of(query, things)
    if not words:
        return []
    matches = await lexical.match(db, pack, words, _CANDIDATES)
    closeness = await _by_meaning(db, settings, pack, query)
    fused = fuse(matches.ranking, list(closeness))
    question = Question(words, matches.rarity)
    fitting = {
        key: (passage, signs.score)
        for key, passage in (await passages.load(db, list(fused))).items()
        if (signs := question.signs(passage, fused[key], closeness.get(key, 0.0))).fits
    }
    translated = await passages.translations(db, list(fitting), language)
    scored = (
        _scored(translated.get(key, passage), score, language)
        for key, (passage, score) in sorted(fitting.items())
    )
    return _best_first(scored)[:limit]


async def _by_meaning(db: Queryable, settings: Settings, pack: str, query: str) -> dict[int, float]:
    embedder = embedder_for(settings)
    if embedder and (embedded := await embedder.embed_query(query, settings)):
        return await vectors.nearest(db, pack, embedder.space, *embedded, _CANDIDATES)
    return {}


def _scored(passage: Passage, score: float, language: Language) -> Passage:
    if passage.language != language:
        score *= _OTHER_LANGUAGE
    return passage.model_copy(update={"score": round(score, 3)})


def _best_first(found: Iterable[Passage]) -> list[Passage]:
    """Each once, though it was found both by itself and through its translation."""
    best: dict[tuple[str, str], Passage] = {}
    for passage in sorted(found, key=lambda passage: -passage.score):
        best.setdefault((passage.document, passage.text), passage)
    return list(best.values())
