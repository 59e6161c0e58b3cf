"""Judging recorded verdicts again under a proposed policy. It only reads."""

from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import datetime
from decimal import Decimal

from deskhand.core.actions import Verdict
from deskhand.core.model import Record
from deskhand.db.connection import Pool
from deskhand.pack import Rejudge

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


class Flip(Record, frozen=True):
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


class Total(Record, frozen=True):
    was: str
    would_be: str
    currency: str | None
    actions: int
    to_customer: Decimal


class PolicyDiff(Record, frozen=True):
    judged: int
    skipped: int  # verdicts that this policy has no say in
    flips: list[Flip]
    totals: list[Total]


async def diff(pool: Pool, pack: str, rejudge: Rejudge) -> PolicyDiff:
    judged = skipped = 0
    flips = []
    async for place, old in _recorded(pool, pack):
        new = rejudge(old)
        judged, skipped = judged + bool(new), skipped + (not new)
        if new and new.outcome != old.outcome:
            flips.append(
                Flip(
                    **place,
                    name=old.name,
                    terms=old.terms,
                    was=old.outcome,
                    was_rule=old.rule,
                    would_be=new.outcome,
                    would_be_rule=new.rule,
                    to_customer=old.to_customer or new.to_customer,  # a refusal's is zero
                    currency=old.currency,
                )
            )
    return PolicyDiff(judged=judged, skipped=skipped, flips=flips, totals=_totals(flips))


async def _recorded(pool: Pool, pack: str) -> AsyncIterator[tuple[dict[str, object], Verdict]]:
    async with pool.acquire() as db, db.transaction(readonly=True):
        async for row in db.cursor(_VERDICTS, pack):
            place = dict(row)
            yield place, Verdict(**place.pop("verdict"))


def _totals(flips: list[Flip]) -> list[Total]:
    amounts: dict[tuple[str, str, str | None], list[Decimal]] = defaultdict(list)
    # What was asked for three times and never made would have been paid once, not three times.
    counted = {(f.was, f.would_be, f.terms) for f in flips if f.state == "done"}
    for flip in flips:
        wish = (flip.was, flip.would_be, flip.terms)
        if flip.action_id and (flip.state == "done" or wish not in counted):
            counted.add(wish)
            amounts[flip.was, flip.would_be, flip.currency].append(flip.to_customer)
    return [
        Total(was=was, would_be=new, currency=currency, actions=len(each), to_customer=sum(each))
        for (was, new, currency), each in amounts.items()
    ]
