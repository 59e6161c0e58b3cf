"""The words of a rating: its five choices, what answers it, and what closes a conversation."""

import re
from collections.abc import Mapping
from typing import Self

from deskhand.core.events import Received
from deskhand.core.language.mentions import compiled, normalise
from deskhand.core.language.voice import Voice, headline
from deskhand.core.model import Record
from deskhand.core.questions import Choice

SCORES = (1, 2, 3, 4, 5)  # in the order shown, so that a choice's number is its score

_SCORE_OF_CHOICE = {f"rating-{score}": score for score in SCORES}
_LONGEST = 100  # of a message that says no more than thanks or a score


class Ratings(Record, frozen=True):
    count: int
    mean: float | None
    scores: dict[int, int]  # how often each was given

    @classmethod
    def of(cls, given: Mapping[int, int]) -> Self:
        count, points = sum(given.values()), sum(score * n for score, n in given.items())
        scores = {score: given.get(score, 0) for score in SCORES}
        return cls(count=count, mean=round(points / count, 2) if count else None, scores=scores)


def choices(say: Voice) -> list[Choice]:
    return [
        Choice(id=choice_id, label=headline(say(f"rating.score_{score}")))
        for choice_id, score in _SCORE_OF_CHOICE.items()
    ]


def pressed(message: Received) -> int | None:
    return _SCORE_OF_CHOICE.get(message.choice or "")


def written(text: str, say: Voice) -> int | None:
    """The score, if the text is one and at most thanks besides: "4", "5 stars, thanks", "Good"."""
    if len(text) > _LONGEST or re.search(r"[?？]", text):
        return None
    rest = " ".join(re.findall(r"[\w/]+", _listed("closing", say).sub(" ", _plain(text))))
    if number := re.fullmatch(rf"([1-5]) ?(?:{_listed('unit', say).pattern})?", rest):
        return int(number[1])
    return next((s for s in SCORES if _listed(f"score_{s}", say).fullmatch(rest)), None)


def is_closing(text: str, say: Voice) -> bool:
    """Whether it says thanks or goodbye, and asks for nothing."""
    if len(text) > _LONGEST or re.search(r"[?？]", text):
        return False
    rest, found = _listed("closing", say).subn(" ", _plain(text))
    return bool(found) and not re.search(r"\w", _listed("courtesy", say).sub(" ", rest))


def _plain(text: str) -> str:
    return normalise(text).casefold()


def _listed(name: str, say: Voice) -> re.Pattern[str]:
    """In any language, since two words say too little of which it is. The longest comes first."""
    phrases = {
        p for text in say.phrases[f"rating.{name}"].values() for p in _plain(text).split("|")
    }
    either = "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase))))
    return compiled(rf"(?<![a-z])(?:{either})(?![a-z])")
