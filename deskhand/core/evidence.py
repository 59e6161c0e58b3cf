"""Merging what several sources claim into facts, without hiding a disagreement."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal

from pydantic import AwareDatetime, Field

from deskhand.core.model import Record
from deskhand.core.money import Money, exact
from deskhand.core.text import canonical, clean, jsonable


@dataclass(frozen=True)
class Claim:
    """Something a tool's result says. `basis` tells apart figures such as net and gross."""

    subject: str
    field: str
    value: Any
    as_of: datetime | None = None
    basis: str | None = None

    @classmethod
    def all(
        cls, subject: str, values: Mapping[str, Any], as_of: datetime | None = None
    ) -> list["Claim"]:
        return [cls(subject, k, value, as_of) for k, value in values.items() if value is not None]

    def observed(self, *, source: str, step: str, at: datetime) -> "Observation":
        currency = self.value.currency if isinstance(self.value, Money) else None
        value = exact(self.value.amount, currency) if currency else self.value
        return Observation(
            subject=clean(self.subject) or step,
            field=clean(self.field),
            value=jsonable(value),
            currency=currency,
            basis=self.basis,
            source=source,
            step=step,
            as_of=self.as_of or at,
        )


class Observation(Record, frozen=True):
    """A claim with its provenance."""

    subject: str
    field: str
    value: Any
    currency: str | None = None
    basis: str | None = None
    source: str
    step: str
    as_of: AwareDatetime


class Fact(Observation, frozen=True):
    """The observation that stands, and those that contradict it."""

    conflicts: list[Observation] = Field(default_factory=list)
    settled_by: Literal["authority", "recency"] | None = None


@dataclass(frozen=True)
class EvidenceRules:
    authority: Mapping[str, str] = field(default_factory=dict)  # field → the source to believe
    synonyms: Mapping[str, str] = field(default_factory=dict)  # a backend's name → ours


def merge(
    observations: Iterable[Observation], aliases: Mapping[str, str], rules: EvidenceRules
) -> list[Fact]:
    """One fact for each subject, field and basis; disputed facts first, then authoritative ones."""
    groups: dict[tuple[str, ...], list[Observation]] = defaultdict(list)
    for raw in observations:
        seen = _align(raw, aliases, rules)
        groups[seen.subject, seen.field, seen.basis or "", seen.currency or ""].append(seen)
    facts = [_settle(groups[key], rules) for key in sorted(groups)]
    return sorted(facts, key=lambda f: (not f.conflicts, rules.authority.get(f.field) != f.source))


def on_different_bases(facts: Iterable[Fact]) -> list[list[Fact]]:
    """Sets of figures for one thing that cannot be compared, such as with and without tax."""
    groups: dict[tuple[str, str], list[Fact]] = defaultdict(list)
    for fact in facts:
        groups[fact.subject, fact.field].append(fact)
    return [group for group in groups.values() if len(group) > 1]


def _align(seen: Observation, aliases: Mapping[str, str], rules: EvidenceRules) -> Observation:
    name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[\s-]+", "_", seen.field).lower()
    value = str(exact(Decimal(str(seen.value)), seen.currency)) if seen.currency else seen.value
    return seen.model_copy(
        update={
            "subject": _main_name(seen.subject, aliases),
            "field": rules.synonyms.get(name, name),
            "value": value,
        }
    )


def _main_name(subject: str, aliases: Mapping[str, str]) -> str:
    trail: list[str] = []
    while subject in aliases and subject not in trail:
        trail.append(subject)
        subject = aliases[subject]
    # Names that point at each other in a ring agree on the least of them.
    return min(trail[trail.index(subject) :]) if subject in trail else subject


def _settle(group: Sequence[Observation], rules: EvidenceRules) -> Fact:
    if len(group) == 1:
        return Fact(**vars(group[0]))

    def standing(seen: Observation) -> tuple[bool, datetime]:
        return rules.authority.get(seen.field) == seen.source, seen.as_of

    best_of_each: dict[str, Observation] = {}
    for seen in sorted(
        group, key=lambda o: (standing(o), o.source, o.step, canonical(o.value)), reverse=True
    ):
        best_of_each.setdefault(canonical(seen.value), seen)
    winner, *rivals = best_of_each.values()
    settled_by = None
    if rivals and standing(winner) != standing(rivals[0]):
        settled_by = "authority" if standing(winner)[0] != standing(rivals[0])[0] else "recency"
    return Fact(**vars(winner), conflicts=rivals, settled_by=settled_by)
