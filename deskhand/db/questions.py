"""Customers' questions that got no answer, and which of them staff have since answered."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from deskhand.db.connection import Pool, Queryable
from deskhand.db.search import fetch_tailored

_UNANSWERED = """
    deskhand.misses m WHERE question IS NOT NULL AND NOT EXISTS (
        SELECT FROM deskhand.answered_questions a
        WHERE a.conversation_id = m.conversation_id AND a.seq = m.seq
    )
"""


class Wording(NamedTuple):
    """All the times that a question was put in just these words."""

    pack: str
    text: str
    times: int
    request_id: str  # one of them
    last_at: datetime


async def unanswered(
    pool: Pool, since: datetime | None, most: int | None
) -> tuple[list[Wording], int]:
    """The most asked and then the newest, and how many questions there are in all."""
    rows = await fetch_tailored(
        pool,
        f"""
        SELECT pack, question, count(*), min(request_id) AS request_id,
               max(accepted_at) AS last_at, (sum(count(*)) OVER ())::int AS total
        FROM {_UNANSWERED} AND accepted_at >= coalesce($1::timestamptz, '-infinity')
        GROUP BY pack, question ORDER BY count DESC, last_at DESC LIMIT $2
        """,
        [since, most],
    )
    return [Wording(*row[:-1]) for row in rows], rows[0]["total"] if rows else 0


async def asked_in(db: Queryable, request_id: str) -> tuple[str, str] | None:
    """The pack and the words of a request's question, if it is still unanswered."""
    row = await db.fetchrow(
        f"""
        SELECT pack, question FROM {_UNANSWERED} AND (conversation_id, seq) =
            (SELECT conversation_id, seq FROM deskhand.requests WHERE id = $1)
        """,
        request_id,
    )
    return (row["pack"], row["question"]) if row else None


async def mark_answered(db: Queryable, answer_id: str, pack: str, texts: Sequence[str]) -> None:
    await db.execute(
        f"""
        INSERT INTO deskhand.answered_questions
        SELECT conversation_id, seq, $1 FROM {_UNANSWERED}
           AND pack = $2 AND question IN (SELECT unnest($3::text[]))
        ON CONFLICT DO NOTHING
        """,
        answer_id,
        pack,
        texts,
    )


async def answered_by(db: Queryable, answer_id: str, most: int) -> list[tuple[str, int]]:
    """Each wording and how often it was asked, the most asked first."""
    rows = await db.fetch(
        """
        SELECT question, count(*) FROM deskhand.answered_questions
        JOIN deskhand.request_figures USING (conversation_id, seq)
        WHERE answer_id = $1 AND question IS NOT NULL
        GROUP BY question ORDER BY count DESC, max(accepted_at) DESC LIMIT $2
        """,
        answer_id,
        most,
    )
    return [(row["question"], row["count"]) for row in rows]
