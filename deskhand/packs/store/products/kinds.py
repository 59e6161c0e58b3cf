"""Kinds of goods that the lexicon has never heard of, learnt from the catalogue's own words.

A kind is a noun that ends a category or a product's name, with any of the words that describe it:
"jackets", "leather jacket", "women's coats", "保温杯".
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from deskhand.packs.store.products.lexicon import lexicon
from deskhand.packs.store.products.packed import Packed
from deskhand.sdk.text import HAN, normalise

Words = tuple[str, ...]

_WORD = re.compile(rf"[{HAN}]|t[- ]shirts?\b|[^\W_{HAN}]+(?:'s\b)?", re.IGNORECASE)
_AFTER_THE_NOUN = re.compile(r" (?:in|with|for|by|-|–|\|) .*|[:,(].*", re.IGNORECASE)
_MEASURE = re.compile(
    r"\b\d[\d.,/]*[- ](?:(?:fl )?oz|lbs?|[km]?g|[cm]?[lm]|in|inch(?:es)?|ft|gal|qt|[gt]b|ct|count"
    r"|pcs?|pieces?|pk|pack|pounds?|ounces?|grams?|lit(?:re|er)s?)\b",
    re.IGNORECASE,
)
_PLURALS = [(r"'s$|(?<=men)s$", ""), (r"(?<=[lr])ves$", "f"), (r"(?<=..)ies$|(?<=..)ie$", "y")]
_PLURALS += [(r"(?<=ss|sh|ch)es$|(?<=x)es$|(?<=..[^su])s$", ""), (r"[- ]", "")]
_LONGEST_NOUN = 8  # in words, of which Chinese has one a character


class Kind(NamedTuple):
    start: int
    end: int
    is_described: bool  # more than a bare noun
    is_category: bool


def words_of(text: str) -> Words:
    return tuple(_singular(word) for word in _WORD.findall(normalise(text)))


def is_called(name: str, *descriptions: str | None) -> bool:
    """Whether every word of the name is among those that describe a thing."""
    words = set(words_of(name))
    return bool(words) and words <= set(words_of(" ".join(filter(None, descriptions))))


class Kinds:
    """The index while it is built."""

    def __init__(self) -> None:
        self._by_noun: dict[Words, set[str]] = defaultdict(set)
        self._by_word: dict[str, list[str]] = defaultdict(list)
        self._categories: set[Words] = set()

    def add(self, key: str, category: str, names: Sequence[str], traits: Sequence[str]) -> None:
        for words in filter(None, map(_noun_of, names)):
            self._by_noun[words].add(key)
        for word in set(words_of(" ".join([category, *names, *traits]))):
            self._by_word[word].append(key)
        if _is_telling(whole := words_of(category)):
            self._categories.add(whole)
            self._by_noun[whole].add(key)
            # In "coats & jackets" a name shows which this is, if it says either.
            nouns = _nouns_in(category)
            named = [noun for noun in nouns if key in self._by_noun.get(noun, ())]
            for noun in named or nouns:
                self._by_noun[noun].add(key)

    def packed(self) -> dict[str, Packed]:
        """Nouns and words share one part, so that a product has one number under both."""
        by_noun = {_noun_key(noun): keys for noun, keys in self._by_noun.items()}
        return {
            "kinds": Packed.of({**by_noun, **self._by_word}),
            "kinds_of_category": Packed.of_keys([*map(_key, self._categories)]),
        }


class KindIndex:
    def __init__(self, parts: Mapping[str, Packed]) -> None:
        self._products = parts["kinds"]
        self._categories = parts["kinds_of_category"]

    def holding(self, kind: str) -> set[str]:
        words = words_of(kind)
        if words[-2:-1] == ("for",):
            words = (words[-1], *words[:-2])
        for start in range(len(words)):
            if keys := self._products.numbers(_noun_key(words[start:])):
                described = keys.intersection(*map(self._products.numbers, words[:start]))
                return self._products.members(described)
        return set()

    def find(self, text: str) -> Iterator[Kind]:
        """From the right, since the noun comes last in both languages."""
        tokens = list(_WORD.finditer(text)) if self._products else []
        words = tuple(_singular(token[0]) for token in tokens)
        end = len(words)
        while end:
            starts = range(max(0, end - _LONGEST_NOUN), end)
            noun = next((at for at in starts if _noun_key(words[at:end]) in self._products), None)
            if noun is None:
                end -= 1
                continue
            start, keys = noun, self._products.numbers(_noun_key(words[noun:end]))
            while (
                start
                and not text[tokens[start - 1].end() : tokens[start].start()].strip(" -")
                and words[start - 1] not in lexicon().ordinary
                and (fewer := keys & self._products.numbers(words[start - 1]))
            ):
                start, keys = start - 1, fewer
            wearer = words[end + 1] if words[end : end + 1] == ("for",) and words[end + 1 :] else ""
            is_for = wearer in lexicon().wearers and keys & self._products.numbers(wearer)
            span = tokens[start].start(), tokens[end + 1 if is_for else end - 1].end()
            yield Kind(*span, start < noun, _key(words[start:end]) in self._categories)
            end = start


def _key(words: Words) -> str:
    return "\t".join(words)


def _noun_key(words: Words) -> str:
    return "\t" + _key(words)  # unlike any word


@lru_cache(maxsize=1000)
def _nouns_in(category: str) -> list[Words]:
    return [noun for part in re.split("[&/]| and ", category) if (noun := _noun_of(part))]


def _noun_of(name: str) -> Words | None:
    name = _AFTER_THE_NOUN.sub("", _MEASURE.sub("", name)).strip()
    if re.search(f"[{HAN}]$", name):
        import rjieba  # loads a dictionary, which an English shop never needs

        parts = rjieba.cut(name, False)
        words = words_of(parts[-1] if len(parts[-1]) > 1 else "".join(parts[-2:]))
    else:
        words = tuple(word for word in words_of(name) if word.isalpha())[-1:]
    return words if _is_telling(words) else None


def _is_telling(words: Words) -> bool:
    word = "".join(words)
    is_ordinary = any(
        word in own for own in (lexicon().ordinary, lexicon().wearers, lexicon().options)
    )
    return not is_ordinary and len(word) > (2 if word.isascii() else 1)


@lru_cache(maxsize=50_000)
def _singular(word: str) -> str:
    word = word.casefold()
    if word in lexicon().always_plural:
        return word
    for ending, singular in _PLURALS:
        word = re.sub(ending, singular, word)
    return lexicon().same_words.get(word, word)
