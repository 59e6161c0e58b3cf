"""Adding up the tables of figures. The views `deskhand.derived_*` define their rows."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

import asyncpg

from deskhand.db.connection import Pool
from deskhand.db.search import fetch_tailored

Rows = list[asyncpg.Record]
# When each day begins, and when the last one ends. A row's `day` counts these from 0.
Midnights = Sequence[datetime]

_TIMES = "array_agg(band) AS bands, array_agg(count) AS counts"
_SPENT = (
    "model_calls",
    "input_tokens",
    "output_tokens",
    "fallback_input_tokens",
    "fallback_output_tokens",
)
# One request's fit an integer, which Postgres adds up much faster than a bigint.
_TOKENS = ", ".join(f"coalesce(sum({name}::int), 0) AS {name}" for name in _SPENT)


async def outcomes(pool: Pool, midnights: Midnights) -> Rows:
    return await _by_day(
        pool,
        midnights,
        "outcome, rating, count(*) FROM deskhand.conversation_figures",
        "started_at",
        "NOT is_by_staff GROUP BY 1, 2",
    )


async def hand_overs(pool: Pool, midnights: Midnights) -> Rows:
    """`times_of` a row are how long staff took to reply, or to send a draft."""
    return await _by_day(
        pool,
        midnights,
        f"causes, {_band('staff_reply_ms')}, count(*) FROM deskhand.conversation_figures",
        "started_at",
        "(causes IS NOT NULL OR staff_reply_ms IS NOT NULL) AND NOT is_by_staff GROUP BY 1, 2",
        f"SELECT day, causes, sum(count)::bigint AS count, {_TIMES} FROM days GROUP BY 1, 2",
    )


async def requests(pool: Pool, midnights: Midnights) -> Rows:
    """`times_of` a row are how long the agent took to reply, where that was its to do."""
    band = _band("reply_ms", unless="is_with_staff OR is_by_staff")
    totals = ", ".join(f"sum({name})::bigint AS {name}" for name in _SPENT)
    return await _by_day(
        pool,
        midnights,
        f"{band}, count(*), {_TOKENS} FROM deskhand.request_figures",
        "accepted_at",
        "true GROUP BY 1",
        f"SELECT day, {totals}, {_TIMES} FROM days GROUP BY 1",
    )


async def payouts(pool: Pool, midnights: Midnights) -> Rows:
    return await _by_day(
        pool,
        midnights,
        "currency, is_credit, sum(amount) AS amount, count(*) FROM deskhand.payouts",
        "paid_at",
        "true GROUP BY 1, 2",
    )


def times_of(row: asyncpg.Record) -> Iterator[tuple[int, int]]:
    """Milliseconds, and how often it took that long."""
    bands = zip(row["bands"], row["counts"], strict=True)
    return ((band, count) for band, count in bands if band is not None)


def _band(ms: str, unless: str = "false") -> str:
    """A time to two significant digits, so that no query has to sort them all."""
    steps = (f"WHEN {ms} < {10**n * 100} THEN {ms} / {10**n} * {10**n}" for n in range(10))
    return f"CASE WHEN {unless} THEN NULL {' '.join(steps)} END AS band"


async def _by_day(
    pool: Pool, midnights: Midnights, what: str, at: str, rest: str, then: str = "TABLE days"
) -> Rows:
    query = f"""
        WITH days AS (
            SELECT day - 1 AS day, sums.*
            FROM unnest($1::timestamptz[], $2::timestamptz[]) WITH ORDINALITY AS d (begins, ends, day),
                 LATERAL (SELECT {what} WHERE {at} >= begins AND {at} < ends AND {rest}) sums
        ) {then}
    """
    return await fetch_tailored(pool, query, [midnights[:-1], midnights[1:]])


async def traffic(pool: Pool, period: timedelta, pack: str | None) -> asyncpg.Record:
    """Of the requests that have a reply. A write that has failed counts as it stands now."""
    [row] = await fetch_tailored(
        pool,
        f"""
        WITH answered AS (
            SELECT *, CASE WHEN trouble IN ('routing', 'arguments') THEN trouble
                           WHEN request_id IN (
                               SELECT request_id FROM deskhand.followers
                               JOIN deskhand.actions ON id = action_id
                               WHERE state IN ('failed', 'unknown')
                           ) THEN 'backend'
                           ELSE trouble END AS stage
            FROM deskhand.request_figures
            WHERE reply_ms IS NOT NULL AND accepted_at > now() - $1::interval AND pack = coalesce($2, pack)
        )
        SELECT count(*) AS total, avg(steps)::float8 AS mean_steps, {_TOKENS},
               percentile_disc(0.95) WITHIN GROUP (ORDER BY reply_ms) AS p95_ms,
               (SELECT jsonb_object_agg(stage, count) FROM (
                   SELECT stage, count(*) FROM answered WHERE stage IS NOT NULL GROUP BY 1) s) AS stages,
               (SELECT jsonb_object_agg(rating, count) FROM (
                   SELECT rating, count(*) FROM answered WHERE rating IS NOT NULL GROUP BY 1) s) AS scores
        FROM answered
        """,
        [period, pack],
    )
    return row
