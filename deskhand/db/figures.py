"""Adding up the tables of figures. Migration 0035 says how their rows are derived."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import asyncpg

from deskhand.db.connection import Pool
from deskhand.db.search import fetch_tailored

Rows = list[asyncpg.Record]
# When each day begins, and when the last one ends. A row's `day` counts these from 0.
Midnights = Sequence[datetime]

# Times are counted to two significant digits, so that no query has to sort them all.
_MILLISECONDS = [0, *range(1, 10), *(n * 10**power for power in range(9) for n in range(10, 100))]
_TOKENS = """
    coalesce(sum(model_calls), 0) AS model_calls,
    coalesce(sum(input_tokens), 0) AS input_tokens, coalesce(sum(output_tokens), 0) AS output_tokens,
    coalesce(sum(fallback_input_tokens), 0) AS fallback_input_tokens,
    coalesce(sum(fallback_output_tokens), 0) AS fallback_output_tokens
"""


async def outcomes(pool: Pool, midnights: Midnights) -> Rows:
    return await _by_day(
        pool,
        midnights,
        "outcome, rating, count(*) FROM deskhand.conversation_figures",
        "started_at",
        "NOT is_by_staff GROUP BY 1, 2, 3",
    )


async def hand_overs(pool: Pool, midnights: Midnights) -> Rows:
    """Its `milliseconds` are how long staff took to reply, if they have."""
    return await _timed(
        pool,
        midnights,
        "causes, count(*) FROM deskhand.conversation_figures",
        "started_at",
        "staff_reply_ms",
        "causes IS NOT NULL AND NOT is_by_staff GROUP BY 1, 2, 3",
    )


async def requests(pool: Pool, midnights: Midnights) -> Rows:
    """Its `milliseconds` are how long the agent took to reply, if that was its to do."""
    return await _timed(
        pool,
        midnights,
        f"count(*), {_TOKENS} FROM deskhand.request_figures",
        "accepted_at",
        "CASE WHEN NOT (is_with_staff OR is_by_staff) THEN reply_ms END",
        "true GROUP BY 1, 2",
    )


async def payouts(pool: Pool, midnights: Midnights) -> Rows:
    return await _by_day(
        pool,
        midnights,
        "currency, is_credit, sum(amount) AS amount, count(*) FROM deskhand.payouts",
        "paid_at",
        "true GROUP BY 1, 2, 3",
    )


def milliseconds(row: asyncpg.Record) -> int | None:
    return _MILLISECONDS[row["band"] - 1] if row["band"] else None


async def _timed(pool: Pool, midnights: Midnights, what: str, at: str, ms: str, rest: str) -> Rows:
    what = f"width_bucket({ms}, $4::bigint[]) AS band, {what}"
    return await _by_day(pool, midnights, what, at, rest, _MILLISECONDS)


async def _by_day(
    pool: Pool, midnights: Midnights, what: str, at: str, rest: str, *more: object
) -> Rows:
    query = f"""
        SELECT width_bucket({at}, $1::timestamptz[]) - 1 AS day, {what}
        WHERE {at} >= $2 AND {at} < $3 AND {rest}
    """
    return await fetch_tailored(pool, query, [midnights, midnights[0], midnights[-1], *more])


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
