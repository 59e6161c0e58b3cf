"""Judging recorded verdicts again under a proposed policy. It only reads."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any

from deskhand.core.actions import Verdict
from deskhand.core.model import Record
from deskhand.db.connection import Pool
from deskhand.sdk.pack import Replay

# An action's last verdict, and any that a tool gave in answer to a question.
_VERDICTS = """
    SELECT a.id AS action_id, action->'caller'->>'request_id' AS request_id,
           action->>'tool' AS tool, state, asked_at AS at, action->'verdict' AS verdict
    FROM deskhand.actions a WHERE action->'caller'->>'pack' = $1
    UNION ALL
    SELECT NULL, request_id, event->>'tool', NULL, at, event->'result'->'verdict'
    FROM deskhand.events JOIN deskhand.conversations c ON c.id = conversation_id
    WHERE pack = $1 AND key LIKE 'step\\_ended:%' AND event->'result'->'verdict' ? 'policy_version'
      AND event->'outcome'->>'cause' IS NULL
    ORDER BY at
"""


_CALLED_OFF = ("declined", "withdrawn")  # by the customer, so no policy would have paid it
_UNPAID = ("rejected", "expired", "failed")


class Flip(Record, frozen=True):
    """A verdict that would be different."""

    action_id: str | None  # None for a question, which moved no money
    request_id: str
    tool: str
    name: str
    terms: str  # the same for two requests for the same thing
    state: str | None
    at: datetime
    was: str
    was_rule: str
    would_be: str
    would_be_rule: str
    to_customer: Decimal
    currency: str | None
    # Where neither verdict refuses: how much more the customer would get, and what else differs.
    difference: Decimal
    changes: dict[str, tuple[Any, Any]]


class Total(Record, frozen=True):
    was: str
    would_be: str
    currency: str | None
    actions: int
    to_customer: Decimal


class Difference(Record, frozen=True):
    currency: str | None
    actions: int
    to_customer: Decimal


class PolicyDiff(Record, frozen=True):
    judged: int
    skipped: int  # verdicts that this policy has no say in
    flips: list[Flip]
    totals: list[Total]
    changed: list[Flip]  # with the same outcome, on other terms
    differences: list[Difference]


async def diff(pool: Pool, pack: str, replay: Replay) -> PolicyDiff:
    judged = skipped = 0
    found = []
    async for place, old in _recorded(pool, pack):
        new = replay(old)
        judged, skipped = judged + bool(new), skipped + (not new)
        if new and (flip := _compared(place, old, new)):
            found.append(flip)
    flips = [one for one in found if one.was != one.would_be]
    return PolicyDiff(
        judged=judged,
        skipped=skipped,
        flips=flips,
        totals=_totals(flips),
        changed=[one for one in found if one.was == one.would_be],
        differences=_differences(found),
    )


def _compared(place: dict[str, object], old: Verdict, new: Verdict) -> Flip | None:
    difference, changes = Decimal(0), {}
    if "refuse" not in (old.outcome, new.outcome):
        before, after = old.inputs | old.effect, new.inputs | new.effect
        difference = new.to_customer - old.to_customer
        changes = {k: (before.get(k), v) for k, v in after.items() if before.get(k) != v}
    if new.outcome == old.outcome and not (difference or changes):
        return None
    return Flip(
        **place,
        name=old.name,
        terms=old.terms,
        was=old.outcome,
        was_rule=old.rule,
        would_be=new.outcome,
        would_be_rule=new.rule,
        to_customer=new.to_customer if old.outcome == "refuse" else old.to_customer,
        currency=old.currency,
        difference=difference,
        changes=changes,
    )


async def _recorded(pool: Pool, pack: str) -> AsyncIterator[tuple[dict[str, object], Verdict]]:
    async with pool.acquire() as db, db.transaction(readonly=True):
        async for row in db.cursor(_VERDICTS, pack):
            place = dict(row)
            yield place, Verdict(**place.pop("verdict"))


def _once_each(flips: list[Flip]) -> Iterator[Flip]:
    """What was asked for three times and never made would have been paid once, not three times."""
    counted = {(f.was, f.would_be, f.terms) for f in flips if f.state == "done"}
    for flip in flips:
        wish = (flip.was, flip.would_be, flip.terms)
        if flip.state in _CALLED_OFF or (flip.state in _UNPAID and flip.was == flip.would_be):
            continue
        if flip.action_id and (flip.state == "done" or wish not in counted):
            counted.add(wish)
            yield flip


def _totals(flips: list[Flip]) -> list[Total]:
    amounts: dict[tuple[str, str, str | None], list[Decimal]] = defaultdict(list)
    for flip in _once_each(flips):
        amounts[flip.was, flip.would_be, flip.currency].append(flip.to_customer)
    return [
        Total(was=was, would_be=new, currency=currency, actions=len(each), to_customer=sum(each))
        for (was, new, currency), each in amounts.items()
    ]


def _differences(flips: list[Flip]) -> list[Difference]:
    amounts: dict[str | None, list[Decimal]] = defaultdict(list)
    for flip in _once_each([flip for flip in flips if flip.difference]):
        amounts[flip.currency].append(flip.difference)
    return [
        Difference(currency=currency, actions=len(each), to_customer=sum(each))
        for currency, each in amounts.items()
    ]
