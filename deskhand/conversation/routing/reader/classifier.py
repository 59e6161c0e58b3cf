"""The classifier: character n-gram TF-IDF and logistic regression over the skills' examples."""

import math
import re
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from deskhand.core.plans.skills import Skill
from deskhand.core.text import HAN

# The classes that are not skills. A skill's name cannot hold an underscore.
OUT_OF_SCOPE = "out_of_scope"
CHATTER = "not_a_request"

SURE = 0.6
LEAD = 0.3  # over the next class
MAX_CHARACTERS = 600

Lessons = tuple[tuple[str, str], ...]  # a text and its class
Masker = Callable[[Sequence[str]], Sequence[str]]

_TOKEN = re.compile(rf"<\w+>|[{HAN}]|[^\W\d_{HAN}]+")
_MODELS: dict[Lessons, "_Model"] = {}
_TRAINING = threading.Lock()


@dataclass(frozen=True)
class Prediction:
    """Each class's probability, best first. They are independent, so all may be low."""

    odds: Mapping[str, float]

    def of(self, *names: str) -> float:
        return max((self.odds.get(name, 0.0) for name in names), default=0.0)

    @property
    def choice(self) -> str | None:
        """The class that it is sure of. Chatter is no rival: requests are often wrapped in it."""
        rivals = [name for name in self.odds if name != CHATTER]
        best, second, *_ = [*map(self.of, rivals), 0.0, 0.0]
        return rivals[0] if best >= SURE and best - second >= LEAD else None


class Classifier:
    """It trains on first use, which blocks for seconds: call it from a thread."""

    def __init__(
        self,
        skills: Iterable[Skill],
        others: Mapping[str, Sequence[str]],
        mask: Masker,
        folder: Path,
    ) -> None:
        """`others` holds examples of OUT_OF_SCOPE and CHATTER; `mask` hides their mentions.

        What it learns is kept in `folder`.
        """
        classes = {skill.name: _examples_of(skill) for skill in skills} | dict(others)
        self.examples: Mapping[str, Sequence[str]] = classes
        self._lessons = tuple((text, name) for name, texts in classes.items() for text in texts)
        self._mask, self._folder = mask, folder
        self._model = _MODELS.get(self._lessons)

    @property
    def is_warm(self) -> bool:
        return self._model is not None

    def warm(self) -> None:
        if self._model or len({name for _, name in self._lessons}) < 2:
            return
        with _TRAINING:
            if self._lessons not in _MODELS:
                texts, names = zip(*self._lessons, strict=True)
                _MODELS[self._lessons] = _Model(self._mask(texts), names, self._folder)
            self._model = _MODELS[self._lessons]

    def judge(self, masked: str) -> Prediction:
        self.warm()
        odds = self._model.odds(masked[:MAX_CHARACTERS]) if self._model else {}
        return Prediction(dict(sorted(odds.items(), key=lambda pair: -pair[1])))


class _Model:
    def __init__(self, texts: Sequence[str], names: Sequence[str], folder: Path) -> None:
        # Imported here because numpy is slow to import, and most commands never classify.
        from deskhand.conversation.routing.reader.training import fitted

        fit = fitted([_grams(text) for text in texts], names, folder)
        self._names: list[str] = fit["classes"].tolist()
        self._columns = {gram: column for column, gram in enumerate(fit["grams"].tolist())}
        self._idf, self._weights, self._biases = fit["idf"], fit["weights"], fit["biases"]

    def odds(self, text: str) -> dict[str, float]:
        grams = _grams(text)
        known = [self._columns[gram] for gram in grams if gram in self._columns]
        if not known:
            return {}
        # Unseen n-grams count towards the length, or one familiar word would decide alone.
        idf, unseen = self._idf[known], len(grams) - len(known)
        length = (idf @ idf + unseen * (self._idf.max() / 2) ** 2) ** 0.5
        scores = self._weights[:, known] @ idf / length + self._biases
        return {
            name: 1 / (1 + math.exp(-score))
            for name, score in zip(self._names, scores, strict=True)
        }


def _examples_of(skill: Skill) -> list[str]:
    """Without examples, the name and each phrase of the description stand in for them."""
    phrases = re.split(r"[.,;:。，；：、]|\bor\b", skill.description)
    described = [skill.name.replace("-", " "), skill.description, *phrases]
    return skill.recipe.examples or [text for text in dict.fromkeys(described) if _grams(text)]


def _grams(text: str) -> list[str]:
    """Words and Chinese characters, singly and in pairs; and pieces of words, which survive typos."""
    tokens = _TOKEN.findall(text.lower().replace("'", ""))
    grams = [f" {token} " for token in tokens] + [f"{a}+{b}" for a, b in pairwise(tokens)]
    for word in (f" {token} " for token in tokens if len(token) > 2 and token[0] != "<"):
        grams += [word[at : at + size] for size in (3, 4) for at in range(len(word) - size + 1)]
    return list(dict.fromkeys(grams))
