"""Choosing the short list: hard constraints first, then a score for the soft ones."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from rapidfuzz.fuzz import token_sort_ratio
from rapidfuzz.utils import default_process

from deskhand.packs.market.glossary import concepts, kind_of
from deskhand.packs.market.listings.candidates import Candidate
from deskhand.packs.market.listings.search import FAR_DEARER
from deskhand.packs.market.listings.tagging import head_of
from deskhand.packs.market.listings.terms import being, stating, touching
from deskhand.packs.market.reading.intent import Intent

MOST = 5
NEUTRAL = 0.5
ALIKE = 85  # of two titles, out of 100


@dataclass(frozen=True)
class Picks:
    allowed: list[Candidate]  # those that break no constraint, the best first
    rejected: dict[str, int]  # how many, by the constraint that they broke

    @property
    def certain(self) -> list[Candidate]:
        """Those that rules alone can vouch for."""
        return [one for one in self.allowed if not (one.missing or one.unverified)]


def pick(candidates: Sequence[Candidate], intent: Intent) -> Picks:
    rejected = Counter(filter(None, (_objection(one, intent) for one in candidates)))
    allowed = [one for one in candidates if not _objection(one, intent)]
    scored = [_scored(one, intent, allowed) for one in allowed]
    return Picks(sorted(scored, key=lambda one: -(one.score or 0)), dict(rejected))


def distinct(ranked: Iterable[Candidate], most: int = MOST) -> list[Candidate]:
    """The first, with one variant of each."""
    chosen: list[Candidate] = []
    for one in ranked:
        if len(chosen) < most and not any(_is_variant(one, other) for other in chosen):
            chosen.append(one)
    return chosen


def _objection(one: Candidate, intent: Intent) -> str | None:
    is_touched = any(touching(word).is_met_by(one.terms) for word in intent.ruled_out)
    if is_touched or one.platform in intent.brand_exclude:
        return "excluded"
    if not all(stating(word).is_met_by(one.terms) for word in intent.require):
        return "required"
    if intent.min_rating and (one.rating or 0) < intent.min_rating:
        return "rating"
    if one.total is None:
        return "unpriced" if intent.budget or intent.floor else None
    return None if (intent.floor or 0) <= one.total <= (intent.budget or one.total) else "budget"


def _scored(one: Candidate, intent: Intent, rivals: Sequence[Candidate]) -> Candidate:
    likes = (word for stance, word in intent.remembered if stance == "like")
    liked = dict.fromkeys([*intent.require, *intent.prefer, *likes])
    matched = [word for word in liked if stating(word).is_met_by(one.terms)]
    wanted = [word for word in intent.prefer if kind_of(word) != "ranking"]
    unverified = [word for word in intent.ruled_out if not _can_tell(one, word)]
    thrift = 1 - _standing(one.total, [c.total for c in rivals])
    fame = _standing(one.sold, [c.sold for c in rivals])
    merit = NEUTRAL if one.rating is None else min(1.0, max(0.0, (one.rating - 3) / 2))
    asked = set(intent.prefer)
    parts = [
        (one.relevance, 2.0),
        (sum(word in matched for word in wanted) / max(1, len(wanted)), 1.0),
        (merit, 1.2 if "well rated" in asked else 0.4),
        (1 - thrift if "premium" in asked else thrift, 1.2 if "cheap" in asked else 0.2),
        (1 - fame if "niche" in asked else fame, 0.6 if {"niche", "popular"} & asked else 0.1),
        (not unverified, 0.5),
    ]
    score = sum(value * weight for value, weight in parts) / sum(weight for _, weight in parts)
    unmet = [word for word in intent.described if not stating(word).is_met_by(one.terms)]
    unsure = [] if _surely_is(one, intent) else intent.category or [intent.query]
    return one.filled(
        score=round(score, 4),
        matched=matched,
        missing=list(dict.fromkeys([*unsure, *unmet])),
        unverified=unverified,
        flags=[*one.flags, *["no_rating"] * (one.rating is None)],
    )


def _surely_is(one: Candidate, intent: Intent) -> bool:
    """A coat for a dog is not what a coat means, and a lip balm is only filed with the lipsticks."""
    said = [word for word in (*intent.category, *intent.described) if word in concepts()]
    asked = {name for word in said for name in concepts()[word].lineage}
    if "~pet" in one.terms and not asked & {"pet", "dog", "cat"}:
        return False
    if "~children" in one.terms and not asked & {"children", "toy"}:
        return False
    head, is_narrowed = head_of(one.title), any(w not in concepts() for w in intent.must_mention)

    def is_called(product: str) -> bool:
        if head is None or product not in head.concept.lineage:
            return False
        is_only_alike = head.concept.name == product and head.concept.is_mixed and not head.is_plain
        return is_narrowed or not is_only_alike

    return any(being(p, "=").is_met_by(one.terms) and is_called(p) for p in intent.category)


def _can_tell(one: Candidate, word: str) -> bool:
    """Silence about plastic says something only if the listing names what it is made of."""
    kind = kind_of(word)
    return kind not in ("material", "colour") or any(kind_of(trait) == kind for trait in one.traits)


def _standing(value: Decimal | int | None, among: Sequence[Decimal | int | None]) -> float:
    """From 0 to 1, by ratio rather than difference. An unknown value is neutral."""
    known = [math.log1p(other) for other in among if other is not None]
    if value is None or min(known) == max(known):
        return NEUTRAL
    return (math.log1p(value) - min(known)) / (max(known) - min(known))


def _is_variant(one: Candidate, other: Candidate) -> bool:
    if (one.platform, one.id) == (other.platform, other.id):
        return True
    if one.price_usd and other.price_usd and other.price_usd > one.price_usd * FAR_DEARER:
        return False
    return token_sort_ratio(one.title, other.title, processor=default_process) >= ALIKE
