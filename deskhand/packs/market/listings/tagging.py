"""Working out what a listing is, and what it is like, from its title, category and attributes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from deskhand.packs.market.glossary import PRODUCT, Concept, Match, fold, matches_in
from deskhand.sdk.text import HAN

MAX_DESCRIPTION = 1500  # characters that are read for materials

# What follows one of these is what the thing is for, or comes with.
_PURPOSE = re.compile(
    r"\b(?:for|with|fits?|compatible|suitable|including|para|con|com|untuk|dengan|cho|dành|für|pour)\b"
    r"|\bw/|สำหรับ"
)
_PAUSE = re.compile(rf"[,|(，]| - | in |(?<=[{HAN}]) ")
_OPENING = 35  # characters
_AND = re.compile(r"[&,/、]|\b(?:and|y|e|dan|và)\b|และ|[与和及]")
_WITHOUT_BEFORE = re.compile(r"(?:\b(?:no|non|not|without|sin|sem|tanpa|không)[ -]|[无非]|不含)$")
_WITHOUT_AFTER = re.compile(r"[ -]free\b(?! size| ship| standing)")
_MATERIAL = re.compile(
    r"materi|composi|fabric|tela|tecido|bahan|chất liệu|วัสดุ|材[质料]|面料|成分|metal|filling"
)
_COLOUR = re.compile(r"colou?r|\bcor\b|warna|màu|สี|颜色|farbe")
_YES = ("yes", "true", "sí", "si", "sim", "ya", "có", "ใช่", "是")
_OF_PARTS = re.compile(r"acces|acess|aksesoris|phụ kiện|อุปกรณ์|piezas|partes|componentes")
_FROM_ANY_ATTRIBUTE = ("audience", "use", "feature", "quality")


@dataclass(frozen=True)
class Tags:
    kinds: list[str]  # what it is, the likeliest first
    sure: list[str]  # those kinds that nothing contradicts
    traits: list[str]  # and the products that it names without being one
    hints: list[str]


def tags_of(
    title: str,
    categories: Sequence[str] = (),
    brand: str = "",
    attributes: Mapping[str, str] | None = None,
    description: str = "",
) -> Tags:
    """`categories` run from the widest to the narrowest."""
    folded = fold(title)
    named = _stated(folded)
    kinds, sure = _kinds(folded, named, categories)
    traits = [m.concept for m in named if m.concept.kind not in ("ranking", "none")]
    traits += [c for c in _concepts(brand) if c.kind == "brand"]
    traits += [c for name in categories for c in _concepts(name) if c.kind in ("audience", "use")]
    traits += [c for name in categories[-1:] for c in _concepts(name) if c.kind == "animal"]
    small_print = [m.concept for m in _stated(fold(description[:MAX_DESCRIPTION]))]
    for name, value in (attributes or {}).items():
        traits += _from_attribute(name, value)
        small_print += _concepts(value)
    return Tags(
        kinds=_names(kinds),
        sure=_names(sure),
        traits=_names([c for c in traits if c not in kinds and c.name != "big brand"]),
        hints=_names([c for c in small_print if c.kind == "material" and c not in traits]),
    )


def head_of(title: str) -> Match | None:
    """The product that the title plainly calls it, whatever it is filed under."""
    folded = fold(title)
    named = _stated(folded)
    head = _head(folded, named)
    if head is None or not _is_plain(folded, head):
        return None
    # "Doll clothes" and a "botella de agua bolsa" go on to name something else.
    ends = (found.start() for one in (_PURPOSE, _PAUSE) if (found := one.search(folded, head.end)))
    end, own = min(ends, default=len(folded)), {*head.concept.lineage}
    later = (m.concept for m in named if head.end <= m.start < end and m.concept.kind == PRODUCT)
    return (
        None if any(own.isdisjoint(other.lineage[:-1] or [other.name]) for other in later) else head
    )


def is_telling(attribute: str) -> bool:
    """Whether it names a material or a colour."""
    return bool(_MATERIAL.search(fold(attribute)) or _COLOUR.search(fold(attribute)))


def _kinds(
    title: str, named: Sequence[Match], categories: Sequence[str]
) -> tuple[list[Concept], list[Concept]]:
    """What it is, and what it surely is. Titles name many things, so the category is the referee."""
    head = _head(title, named)
    filed = _heads_of_category(categories[-1]) if categories else ()
    narrow = [concept for concept in filed if not concept.is_department]
    if head is None:
        filed = next(filter(None, map(_heads_of_category, reversed(categories))), ())
        return list(filed if len(filed) == 1 else ()), []
    own = head.concept
    agreed = [one for one in narrow if one.name in own.lineage or own.name in one.lineage[:-1]]
    if agreed:
        kind = max(own, agreed[0], key=lambda concept: len(concept.lineage))
        return [kind], [kind]
    if categories and not _is_plain(title, head):
        return narrow if len(filed) == 1 else [], []
    return [own], [] if categories else [own]


def _head(text: str, named: Sequence[Match]) -> Match | None:
    """The noun that a name is about: first in Spanish or Thai, and last in English or Chinese."""
    products = [match for match in named if match.concept.kind == PRODUCT]
    if not products:
        return None
    aside = _PURPOSE.search(text, 12) or _PURPOSE.search(text, products[0].end)
    pause = _PAUSE.search(text, products[0].end)
    end = min((found.start() for found in (aside, pause) if found), default=len(text))
    main = [match for match in products if match.start < end]
    main = [match for match in main if not match.concept.is_department] or main
    if not main:
        return None
    leads = main[0].leads or sum(match.leads for match in named) * 3 > len(named)
    head = main[0] if leads else main[-1]
    # In "backpack travel bag" the last word is only a wider name for the first.
    return next((m for m in reversed(main) if head.concept.name in m.concept.lineage[1:]), head)


def _is_plain(title: str, head: Match) -> bool:
    """It opens the title, or closes a phrase: "chair sashes" are no chairs."""
    if head.leads:
        return head.start < _OPENING
    following = title[head.end :]
    is_known = any(match.start <= 1 for match in matches_in(following[:30]))
    return is_known or not re.match(r" [a-z]{3}", following) or bool(_PURPOSE.match(following, 1))


@lru_cache(maxsize=5000)
def _heads_of_category(name: str) -> tuple[Concept, ...]:
    def heads() -> Iterator[Concept | None]:
        for part in _AND.split(fold(name)):
            products = [m for m in matches_in(part) if m.concept.kind == PRODUCT]
            # "Bag accessories" and "accesorios de bicicleta" hold no bags and no bicycles.
            if products and (products[0].concept.is_department or not _is_of_parts(part, products)):
                head = _head(part, products)
                yield head.concept if head else None

    return tuple(dict.fromkeys(filter(None, heads())))


def _is_of_parts(category: str, products: Sequence[Match]) -> bool:
    rest = category[products[-1].end :].strip()
    before = _OF_PARTS.search(category)
    return bool(before or (rest and not products[-1].leads and not re.match("sets?$|for ", rest)))


def _from_attribute(name: str, value: str) -> list[Concept]:
    if value.lower() in _YES:
        return [concept for concept in _concepts(name) if concept.kind in _FROM_ANY_ATTRIBUTE]
    name = fold(name)
    kinds = ("material",) if _MATERIAL.search(name) else _FROM_ANY_ATTRIBUTE
    kinds = ("colour",) if _COLOUR.search(name) else kinds
    return [concept for concept in _concepts(value) if concept.kind in kinds]


@lru_cache(maxsize=20_000)
def _concepts(text: str) -> tuple[Concept, ...]:
    return tuple(match.concept for match in _stated(fold(text)))


def _stated(folded: str) -> list[Match]:
    """Without what is only denied, as in "plastic-free"."""
    return [
        match
        for match in matches_in(folded)
        if not _WITHOUT_BEFORE.search(folded, max(0, match.start - 9), match.start)
        and not _WITHOUT_AFTER.match(folded, match.end)
    ]


def _names(found: Sequence[Concept]) -> list[str]:
    return list(dict.fromkeys(concept.name for concept in found))
