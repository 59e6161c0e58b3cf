"""The terms by which a listing is found, and the conditions that a request puts on them.

| Term | Means |
| `=mat` | it surely is one: its title and its category agree |
| `+mat` | it is one |
| `~yoga` | it states this trait, or names this product |
| `?plastic` | its small print mentions this material, or it imitates it |
| `@name` | its platform |
| `fluffi` | a stem, or Chinese or Thai characters, of its title or brand |
"""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from deskhand.packs.market.glossary import PRODUCT, concepts, fold, kind_of, matches_in
from deskhand.sdk.knowledge import terms_of

_THAI = re.compile("[\u0e00-\u0e7f]+")


def marked(mark: str, names: Iterable[str]) -> set[str]:
    """Each name and all that it is a kind of. One that has left the glossary is passed over."""
    known = (concepts()[name] for name in names if name in concepts())
    return {mark + name for concept in known for name in concept.lineage}


def terms_for(
    words: str, kinds: Iterable[str], traits: Sequence[str], hints: Iterable[str]
) -> set[str]:
    imitated = _only_imitated(traits)
    return {
        *terms_of(_THAI.sub(" ", fold(words))),
        *_thai_in(words),
        *marked("+", kinds),
        *marked("~", (*kinds, *traits)) - {f"~{name}" for name in imitated},
        *marked("?", (*hints, *imitated)),
    }


def _only_imitated(traits: Sequence[str]) -> set[str]:
    """Sellers call an imitation "leather" too, so only a narrower word outweighs it."""
    known = [concepts()[name] for name in traits if name in concepts()]
    real = {name for one in known for name in one.parents if name not in one.imitates}
    return {name for one in known for name in one.imitates} - real


@dataclass(frozen=True)
class Need:
    """It is met by all the terms of any one of its ways."""

    ways: tuple[tuple[str, ...], ...]

    def __or__(self, other: "Need") -> "Need":
        return Need(self.ways + other.ways)

    def is_met_by(self, terms: Set[str]) -> bool:
        return any(terms >= set(way) for way in self.ways)

    @property
    def tsquery(self) -> str:
        ways = (" & ".join(map(_quoted, way)) for way in self.ways)
        return f"({' | '.join(ways) or _quoted('#nothing')})"


NEVER = Need(())


def term(text: str) -> Need:
    return Need(((text,),))


def any_of(needs: Iterable[Need]) -> Need:
    return Need(tuple(way for need in needs for way in need.ways))


def stating(word: str) -> Need:
    """A concept by any of its names; any other word as it is written."""
    return term(f"~{word}") if word in concepts() else written(word)


def written(word: str) -> Need:
    stems = [*terms_of(_THAI.sub(" ", word)), *_thai_in(word)]
    pairs = [stem for stem in stems if len(stem) > 1] or stems
    return Need((tuple(pairs),)) if pairs else NEVER


def touching(word: str) -> Need:
    """What an exclusion rules out: even a mention in the small print."""
    return stating(word) | term(f"?{word}") if kind_of(word) == "material" else stating(word)


def being(product: str, mark: str = "+") -> Need:
    """A phone case is also any case that names a phone."""
    need = term(mark + product)
    parts = [match.concept for word in product.split() for match in matches_in(word)]
    if len(parts) == len(product.split()) == 2 and parts[1].kind == PRODUCT:
        return need | Need(((f"~{parts[0].name}", mark + parts[1].name),))
    return need


def _thai_in(text: str) -> list[str]:
    """It has no spaces, so a word is found by each three of its characters."""
    return [run[n : n + 3] for run in _THAI.findall(fold(text)) for n in range(len(run) - 2)]


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'"
