"""The desk's figures, by day in the shop's time zone. docs/insights.md defines each."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import accumulate
from typing import TypeVar, get_args
from zoneinfo import ZoneInfo

from deskhand.core.model import Record
from deskhand.core.ratings import Ratings
from deskhand.db import figures
from deskhand.db.figures import Rows
from deskhand.db.history import Outcome
from deskhand.desk.topics import Topic, unanswered_since
from deskhand.llm.cost import Tokens
from deskhand.runtime.client import Client
from deskhand.settings import Settings

K = TypeVar("K")


class Times(Record, frozen=True):
    """Rounded down to two significant digits. None if nothing was timed."""

    count: int
    median_ms: int | None
    p95_ms: int | None


class Returned(Record, frozen=True):
    currency: str
    amount: Decimal
    as_store_credit: Decimal  # the part of `amount` that was given as credit
    count: int


class Figures(Record, frozen=True):
    conversations: int
    resolved: int
    resolved_rate: float | None
    outcomes: dict[Outcome, int]
    handovers: dict[str, int]  # by cause, the commonest first
    ratings: Ratings
    agent_reply: Times
    staff_reply: Times
    money_returned: list[Returned]
    model_calls: int
    tokens: int
    model_cost: Decimal | None  # None if a model that was called has no prices set


class Day(Figures, frozen=True):
    date: date


class Insights(Figures, frozen=True):
    days: int
    time_zone: str
    cost_currency: str
    by_day: list[Day]
    unanswered: list[Topic]  # the most asked
    unanswered_questions: int  # in all, whether or not their topic is listed


@dataclass(frozen=True)
class _Sums:
    outcomes: Rows
    hand_overs: Rows
    requests: Rows
    payouts: Rows

    def by_day(self, days: int) -> list["_Sums"]:
        each = [_Sums([], [], [], []) for _ in range(days)]
        for kind in fields(self):
            for row in getattr(self, kind.name):
                getattr(each[row["day"]], kind.name).append(row)
        return each


async def insights(client: Client, days: int) -> Insights:
    """Of today so far, and the days before it."""
    pool, settings, zone = client.pool, client.settings, client.settings.timezone
    first = datetime.now(zone).date() - timedelta(days=days - 1)
    dates = [first + timedelta(days=n) for n in range(days + 1)]
    midnights = [midnight(one, zone) for one in dates]
    requests, (topics, questions), outcomes, hand_overs, payouts = await asyncio.gather(
        figures.requests(pool, midnights),
        unanswered_since(pool, midnights[0]),
        figures.outcomes(pool, midnights),
        figures.hand_overs(pool, midnights),
        figures.payouts(pool, midnights),
    )
    sums = _Sums(outcomes, hand_overs, requests, payouts)
    return Insights(
        **dict(_figures(sums, settings)),
        days=days,
        time_zone=zone.key,
        cost_currency=settings.price_currency,
        by_day=[
            Day(**dict(_figures(own, settings)), date=day)
            for day, own in zip(dates, sums.by_day(days), strict=False)
        ],
        unanswered=topics,
        unanswered_questions=questions,
    )


def midnight(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), zone)


def _figures(sums: _Sums, settings: Settings) -> Figures:
    outcomes = _counted((row["outcome"], row["count"]) for row in sums.outcomes)
    causes = _counted((one, row["count"]) for row in sums.hand_overs for one in row["causes"] or ())
    tokens = Tokens(
        **{kind: sum(row[kind] for row in sums.requests) for kind in Tokens.model_fields}
    )
    total = outcomes.total()
    return Figures(
        conversations=total,
        resolved=outcomes["resolved"],
        resolved_rate=outcomes["resolved"] / total if total else None,
        outcomes={outcome: outcomes[outcome] for outcome in get_args(Outcome)},
        handovers=dict(causes.most_common()),
        ratings=Ratings.of(_counted((row["rating"], row["count"]) for row in sums.outcomes)),
        agent_reply=_times(sums.requests),
        staff_reply=_times(sums.hand_overs),
        money_returned=_returned(sums.payouts),
        model_calls=sum(row["model_calls"] for row in sums.requests),
        tokens=tokens.total,
        model_cost=tokens.cost(settings),
    )


def _counted(pairs: Iterable[tuple[K | None, int]]) -> Counter[K]:
    counts: Counter[K] = Counter()
    for key, count in pairs:
        if key is not None:
            counts[key] += count
    return counts


def _times(rows: Rows) -> Times:
    counts = _counted(pair for row in rows for pair in figures.times_of(row))
    times, total = sorted(counts), counts.total()
    reached = list(accumulate(counts[ms] for ms in times))

    def percentile(percent: int) -> int | None:
        pairs = zip(times, reached, strict=True)
        return next((ms for ms, rank in pairs if rank * 100 >= total * percent), None)

    return Times(count=total, median_ms=percentile(50), p95_ms=percentile(95))


def _returned(rows: Rows) -> list[Returned]:
    returned = []
    for currency in sorted({row["currency"] for row in rows}):
        own = [row for row in rows if row["currency"] == currency]
        returned.append(
            Returned(
                currency=currency,
                amount=sum(row["amount"] for row in own),
                as_store_credit=sum(row["amount"] for row in own if row["is_credit"]),
                count=sum(row["count"] for row in own),
            )
        )
    return returned
