"""Knowing a product by its name, its short name or a misspelling."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from deskhand.core.routing.mentions import normalise
from deskhand.core.text import HAN
from deskhand.packs.store.lexicon import FLAGS, any_word, lexicon

_TOKEN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_LONGEST_NAME = 14  # in tokens


@dataclass(frozen=True)
class Named:
    product_id: str
    category: str
    names: Sequence[str]


def _key(name: str) -> str:
    """Without case, spaces or punctuation, so that "air-x" is "AirX"."""
    return "".join(_TOKEN.findall(name)).casefold()


def is_model_word(word: str) -> bool:
    """Shaped like "S10" or "BandPro", and so no ordinary word."""
    return bool(re.search(r"[a-z][A-Z]|[A-Za-z]\d", word))


class NameIndex:
    def __init__(self, products: Iterable[Named]) -> None:
        self.categories: set[str] = set()
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._partial: dict[str, set[str]] = defaultdict(set)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        self._model_words: set[str] = set()
        words = (word for words in lexicon().categories.values() for word in words)
        self._category_word = re.compile(any_word(words), FLAGS)
        for product in products:
            self.categories.add(product.category)
            for name in product.names:
                self._add(normalise(name), product.product_id)

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """Where the text names products, longest names first."""
        tokens = list(_TOKEN.finditer(text))
        words = [self._respelled(token[0].casefold()) for token in tokens]
        first = 0
        while first < len(tokens):
            last = self._longest_from(first, tokens, words)
            if last is not None:
                yield tokens[first].start(), tokens[last].end()
            first = (first if last is None else last) + 1

    def resolve(self, name: str) -> list[str]:
        """The ids of the products that a name may mean: none, one, or several to ask about."""
        name = normalise(name)
        bare = re.sub(
            r"^(?:the|a|an|my|your) ", "", self._category_word.sub(" ", name).strip(), flags=FLAGS
        )
        for key in (_key(name), _key(bare)):
            if found := self._whole.get(key) or self._partial.get(key):
                return sorted(found)
        return sorted(self._misspelt(_key(bare)) or self._within(bare) or self._begun(_key(bare)))

    def _add(self, name: str, product_id: str) -> None:
        tokens = _TOKEN.findall(name)
        short = _TOKEN.findall(self._category_word.sub(" ", name))
        self._whole[_key(name)].add(product_id)
        if any(map(is_model_word, short)):
            self._whole[_key("".join(short))].add(product_id)
        self._model_words |= {token.casefold() for token in tokens if is_model_word(token)}
        for start, token in enumerate(tokens):
            self._by_word[token.casefold()].add(product_id)
            for end in range(start + 1, min(start + 5, len(tokens)) + 1):
                part = tokens[start:end]
                if all(map(str.isascii, part)) and any(map(is_model_word, part)):
                    self._partial[_key("".join(part))].add(product_id)

    def _longest_from(
        self, first: int, tokens: Sequence[re.Match[str]], words: Sequence[str]
    ) -> int | None:
        key, longest = "", None
        for last in range(first, min(first + _LONGEST_NAME, len(tokens))):
            gap = tokens[last].string[tokens[last - 1].end() : tokens[last].start()]
            if last > first and re.search(r"[,;:!?。、\n]|\. ", gap):
                break
            key += words[last]
            if key in self._whole or key in self._partial:
                longest = last
        return longest

    def _respelled(self, word: str) -> str:
        if len(word) < 5 or word in self._model_words or not word.isascii():
            return word
        return next(iter(_nearest(word, self._model_words)), word)

    def _misspelt(self, key: str) -> set[str]:
        for names in (self._whole, self._partial):
            if near := _nearest(key, names.keys()) if len(key) >= 4 else []:
                return set().union(*(names[found] for found in near))
        return set()

    def _within(self, name: str) -> set[str]:
        """Products whose names hold every word; or the one product named amid Chinese words."""
        holding = [self._by_word.get(word.casefold(), set()) for word in _TOKEN.findall(name)]
        if holding and (found := set.intersection(*holding)):
            return found
        latin = re.sub(f"[{HAN}]+", " ", name).strip()
        return set(self.resolve(latin)) if latin and latin != name.strip() else set()

    def _begun(self, key: str) -> set[str]:
        begun = (ids for name, ids in self._whole.items() if len(key) >= 2 and name.startswith(key))
        return set().union(*begun)


def _nearest(key: str, known: Iterable[str]) -> list[str]:
    """A slip of a letter or two is forgiven. Digits must agree: an A16 is not an A15."""
    found = process.extract(
        key, list(known), scorer=OSA.distance, score_cutoff=1 + len(key) // 9, limit=20
    )
    close = [(distance, name) for name, distance, _ in found if _digits(name) == _digits(key)]
    return [name for distance, name in close if distance == close[0][0]]


def _digits(key: str) -> list[str]:
    return re.findall(r"\d", key)
