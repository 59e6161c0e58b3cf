"""Products and traits by their names in many languages, so that 双肩包 finds a mochila."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from deskhand.sdk.files import read_yaml
from deskhand.sdk.text import HAN, Language, base_of, unaccented

FOLDER = Path(__file__).parent
PRODUCT = "product"

_UNSPACED = f"{HAN}\u0e00-\u0e7f\u3040-\u30ff"  # Chinese, Thai and kana go a character at a time
_TOKEN = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_HAS_HAN = re.compile(f"[{HAN}]")
_SHORTEST_UNACCENTED = 6  # shorter words collide across languages once their accents are gone


@dataclass(frozen=True)
class Concept:
    name: str
    chinese: str
    kind: str
    department: str | None = None
    parents: tuple[str, ...] = ()
    imitates: tuple[str, ...] = ()  # those of its parents that it only looks like
    is_department: bool = False  # it stands for a whole one, as "jewellery" does
    is_mixed: bool = False  # its other names are for things that are only like it

    def spelled(self, language: Language) -> str:
        return self.chinese if base_of(language) == "zh" else self.name

    @property
    def lineage(self) -> tuple[str, ...]:
        """Its own name, then those of all that it is a kind of."""
        return _lineage(self.name)


@dataclass(frozen=True)
class Match:
    concept: Concept
    start: int
    end: int
    leads: bool  # its language puts the noun before what describes it
    is_plain: bool  # the word means just what the concept's name does


@dataclass
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    meaning: tuple[Concept, bool, bool] | None = None


@lru_cache(maxsize=4096)  # a listing's title is read several times, and its category recurs
def fold(text: str) -> str:
    """Lower case and simplified characters. Matches are positions in this text."""
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    text = re.sub(r"(?<=[a-z])'s\b|(?<=\bl)'", "", text)
    return str(_simplifier().convert(text)) if _HAS_HAN.search(text) else text


@lru_cache(maxsize=4096)
def matches_in(folded: str) -> tuple[Match, ...]:
    """From left to right, the longest name at each place."""
    tokens, found, place = list(_TOKEN.finditer(folded)), [], 0
    root = _trie()
    while place < len(tokens):
        nodes, best = [root], None
        for last in range(place, len(tokens)):
            if last > place and folded[tokens[last - 1].end() : tokens[last].start()].strip(" -"):
                break
            forms = _forms(tokens[last][0])
            nodes = [n.following[form] for n in nodes for form in forms if form in n.following]
            if not nodes:
                break
            best = next(((last, node.meaning) for node in nodes if node.meaning), best)
        if best:
            last, (concept, leads, is_plain) = best
            found.append(Match(concept, tokens[place].start(), tokens[last].end(), leads, is_plain))
        place = best[0] + 1 if best else place + 1
    return tuple(found)


def concepts() -> dict[str, Concept]:
    return _entries()[0]


def spelled(word: str, language: Language) -> str:
    """A concept's name in the shopper's language; any other word as it is."""
    return concepts()[word].spelled(language) if word in concepts() else word


def kind_of(word: str) -> str | None:
    return concepts()[word].kind if word in concepts() else None


@lru_cache(maxsize=50_000)
def _forms(token: str) -> tuple[str, ...]:
    """The word, then what its singular might be."""
    if len(token) < 4 or not token.endswith("s") or token.endswith("ss"):
        return (token,)
    forms = (token, token[:-1])
    if token.endswith("ies"):
        return (*forms, token[:-3] + "y")
    return (*forms, token[:-2]) if re.search("(?:[sxzhlr]|..[dn])es$", token) else forms


@cache
def _lineage(name: str) -> tuple[str, ...]:
    above = (one for parent in concepts()[name].parents for one in _lineage(parent))
    return tuple(dict.fromkeys((name, *above)))


@cache
def _entries() -> tuple[dict[str, Concept], list[tuple[str, Concept, bool, bool]]]:
    known: dict[str, Concept] = {}
    names: list[tuple[str, Concept, bool, bool]] = []
    for file in ("products.yaml", "traits.yaml"):
        for section, lines in read_yaml(FOLDER / file).items():
            root: list[str] = []
            for line in lines:
                words, _, parents = line.partition("<")
                columns = words.lstrip("~").split("|")
                english, chinese, others = (_listed(one.replace(";", ",")) for one in columns)
                narrow = [word for one in columns for word in _listed(one.partition(";")[2])]
                is_product = file == "products.yaml"
                concept = known[english[0]] = Concept(
                    name=english[0],
                    chinese=(chinese or english)[0],
                    kind=PRODUCT if is_product else section,
                    department=section if is_product else None,
                    parents=(*_listed(parents.replace("?", "")), *root),
                    imitates=tuple(one[1:] for one in _listed(parents) if one.startswith("?")),
                    is_department=is_product and not root,
                    is_mixed=words.startswith("~"),
                )
                root = root or english[:is_product]
                names += [
                    (word, concept, False, word not in narrow) for word in (*english, *chinese)
                ]
                names += [
                    (form, concept, True, True) for word in others for form in _spellings(word)
                ]
    return known, names


@cache
def _trie() -> _Node:
    root = _Node()
    for name, concept, leads, is_plain in _entries()[1]:
        node = root
        for token in _TOKEN.findall(unicodedata.normalize("NFKC", name).lower()):
            node = node.following.setdefault(token, _Node())
        node.meaning = node.meaning or (concept, leads, is_plain)
    return root


def _spellings(word: str) -> Iterator[str]:
    yield word
    if len(word) >= _SHORTEST_UNACCENTED:
        yield unaccented(word)


def _listed(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]


@cache
def _simplifier() -> Any:
    from opencc import OpenCC  # loads dictionaries, which most commands never need

    return OpenCC("t2s")
