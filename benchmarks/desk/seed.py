"""Filling the tables by SQL with copies of the samples, spread over 29 days."""

import itertools
import random

from benchmarks.desk.samples import ORDER, SAMPLES, SUBJECT
from deskhand.db.connection import Connection

chance = random.Random(1)

FIRST_ORDER = 500_000
THINGS = ["".join(chance.choices("bdfgklmnprstaeiou", k=7)) for _ in range(5000)]
FORENAMES = ["María", "James", "Olga", "Wei", "Fatima", "Liam", "Noor", "Elena", "Kofi", "Yuki"]
SURNAMES = [thing.capitalize() for thing in THINGS[-2000:]]

_ODDS = list(itertools.accumulate(1 / rank for rank in range(1, len(THINGS) + 1)))


def _varied(text: str) -> str:
    """SQL for a sample's text as a copy has it."""
    text = f"replace(replace({text}, c.sample, c.id), 'c1001', c.customer)"
    return f"regexp_replace(replace({text}, '{SUBJECT}', c.subject), '{ORDER}', c.order_id, 'g')"


_ACTION = f"replace({_varied('t.action::text')}, t.id, t.id || c.id)::jsonb"
# By table: which of a sample's rows are copied, and the columns that then differ.
_COPIES = {
    "conversations": (
        "t.id = c.sample",
        {"id": "c.id", "customer_id": "c.customer", "handed_off_at": "t.handed_off_at - c.age"},
    ),
    "events": (
        "t.conversation_id = c.sample AND (key = 'received' OR key LIKE 'replied:%')",
        {
            "at": "t.at - c.age",
            "event": _varied("""(event || '{"facts": []}')::text""") + "::jsonb",
        },
    ),
    "requests": (
        "t.conversation_id = c.sample",
        {"id": "replace(t.id, c.sample, c.id)", "accepted_at": "accepted_at - c.age"},
    ),
    "actions": (
        "t.action->'caller'->>'conversation_id' = c.sample",
        {
            "id": "t.id || c.id",
            "customer_id": "c.customer",
            "sameness": "sameness || c.id",
            "action": f"{_ACTION} || jsonb_build_object('since', now() - c.age)",
        },
    ),
    "words": (
        "t.conversation_id = c.sample",
        {"words": _varied("words::text") + "::tsvector"},
    ),
    "request_figures": (
        "t.conversation_id = c.sample",
        {
            "accepted_at": "accepted_at - c.age",
            "question": f"replace(t.question, '{SUBJECT}', c.question)",
            "reply_ms": "(40 * exp(6 * random()))::int",
            "model_calls": "2",
            "input_tokens": "3000",
            "output_tokens": "200",
        },
    ),
    "conversation_figures": (
        "t.conversation_id = c.sample",
        {
            "started_at": "started_at - c.age",
            "last_at": "last_at - c.age",
            "staff_reply_ms": "staff_reply_ms + (9000 * exp(6 * random()))::int",
            "rating": "CASE WHEN random() < 0.2 THEN 1 + floor(5 * random()) END",
        },
    ),
    "payouts": ("t.conversation_id = c.sample", {"paid_at": "paid_at - c.age"}),
}
_IDS = {"conversation_id": "c.id", "request_id": "replace(t.request_id, c.sample, c.id)"}


async def seed(db: Connection, count: int) -> None:
    """In a transaction. Triggers are off, since what they would derive is copied too."""
    await db.execute(
        """
        SET LOCAL session_replication_role = replica; SET LOCAL jit = off;
        CREATE TEMPORARY TABLE copies (id text, sample text, customer text, order_id text,
                                       subject text, question text, days float8) ON COMMIT DROP
        """
    )
    samples = [n for n, sample in enumerate(SAMPLES) for _ in range(sample.share)]
    customers = max(1, count // 2)

    def copy(n: int) -> tuple[object, ...]:
        things = chance.choices(THINGS, cum_weights=_ODDS, k=2)
        sample, customer = samples[n * 37 % len(samples)], chance.randrange(customers)
        ids = (f"talk-{n:07}", f"sample-{sample}", f"buyer{customer}", str(FIRST_ORDER + n))
        return *ids, things[0], " ".join(things), 29 * (1 - n / count)

    await db.copy_records_to_table("copies", records=map(copy, range(count)))
    await db.execute("ANALYZE")
    await db.copy_records_to_table(
        "customers",
        schema_name="store",
        columns=["customer_id", "name"],
        records=(
            (f"buyer{n}", f"{chance.choice(FORENAMES)} {chance.choice(SURNAMES)}")
            for n in range(customers)
        ),
    )
    for table, (where, differing) in _COPIES.items():
        columns = await _columns_of(db, table)
        values = [{**_IDS, **differing}.get(column, f"t.{column}") for column in columns]
        await db.execute(
            f"""
            INSERT INTO deskhand.{table} ({", ".join(columns)}) SELECT {", ".join(values)}
            FROM (SELECT *, days * interval '24 hours' AS age FROM copies) c
            JOIN deskhand.{table} t ON {where}
            """
        )


async def _columns_of(db: Connection, table: str) -> list[str]:
    rows = await db.fetch(
        """
        SELECT column_name FROM information_schema.columns
        WHERE table_schema = 'deskhand' AND table_name = $1 AND is_generated = 'NEVER'
        """,
        table,
    )
    return [row["column_name"] for row in rows]
