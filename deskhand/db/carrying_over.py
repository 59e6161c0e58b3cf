"""What a restored database takes from the old one, which went on after the backup.

The old one is only read. It may be of another release, so its rows travel as JSON.
"""

from datetime import datetime

from deskhand.core.erasure import Receipt
from deskhand.core.model import Json
from deskhand.db.connection import Connection, Queryable


async def has_table(db: Queryable, name: str) -> bool:
    return bool(await db.fetchval("SELECT to_regclass($1)", f"deskhand.{name}"))


async def last_event_at(db: Queryable) -> datetime | None:
    at: datetime | None = await db.fetchval("SELECT max(at) FROM deskhand.events")
    return at


async def staff(old: Queryable, db: Connection) -> None:
    """Accounts as they last stood, and the sessions that were ended."""
    if not await has_table(old, "staff"):
        return
    accounts = await _rows(old, "staff")
    await db.execute(
        "DELETE FROM deskhand.staff WHERE key = ANY($1)", [one["key"] for one in accounts]
    )
    await _insert(db, "staff", accounts)
    await _insert(db, "signed_out_tokens", await _rows(old, "signed_out_tokens"))


async def new_receipts(old: Queryable, db: Connection) -> list[Receipt]:
    known = await db.fetchval("SELECT array(SELECT id FROM deskhand.erasures)")
    return [Receipt(**row) for row in await _rows(old, "erasures", "id <> ALL($1)", known)]


async def erased_conversations(old: Queryable, db: Connection) -> list[str]:
    """Those of guests, staff and visitors that the old log has lost, as only an erasure lets it.

    A receipt need not name them: a visitor may have signed in since, or have written by mail.
    """
    opened = await db.fetch(
        """
        SELECT request_id, c.id FROM deskhand.conversations c
        JOIN deskhand.events ON conversation_id = c.id AND seq = 1
        WHERE customer_id IS NULL OR customer_id LIKE '~visitor-%'
        """
    )
    kept = await old.fetch(
        "SELECT request_id FROM deskhand.events WHERE key = 'received' AND request_id = ANY($1)",
        [row["request_id"] for row in opened],
    )
    still_there = {row["request_id"] for row in kept}
    return [row["id"] for row in opened if row["request_id"] not in still_there]


async def replace_receipts(db: Connection, made: list[str], originals: list[Receipt]) -> None:
    """The record keeps the first erasure. A restored installation has no histories to delete."""
    await db.execute("DELETE FROM deskhand.histories_to_erase WHERE erasure_id = ANY($1)", made)
    await db.execute("UPDATE deskhand.erasures SET finished_at = now() WHERE id = ANY($1)", made)
    await db.execute(
        "DELETE FROM deskhand.erasures WHERE id = ANY($1) AND started_at = now()", made
    )
    ended = (
        one.model_copy(update={"finished_at": one.finished_at or one.started_at})
        for one in originals
    )
    await _insert(db, "erasures", [one.model_dump(mode="json") for one in ended])


async def webhooks(old: Queryable, db: Connection) -> None:
    """One leaves the outbox when it has been delivered."""
    waiting = await old.fetchval("SELECT array(SELECT id FROM deskhand.webhook_outbox)")
    await db.execute("DELETE FROM deskhand.webhook_outbox WHERE id <> ALL($1)", waiting)


async def replies(old: Queryable, db: Connection) -> None:
    """What became of each that was on its way. One that was given up is tried again."""
    if not await has_table(old, "deliveries"):
        return
    unsent = await db.fetchval(
        "SELECT array(SELECT id FROM deskhand.deliveries WHERE state IN ('queued', 'withheld'))"
    )
    await db.execute(
        """
        UPDATE deskhand.deliveries d SET state = was.state
        FROM jsonb_to_recordset($1) AS was (id text, state text) WHERE d.id = was.id
        """,
        await _rows(old, "deliveries", "id = ANY($1) AND state <> 'failed'", unsent),
    )
    posts = await _rows(old, "chatwoot_posts", "delivery_id = ANY($1)", unsent)
    await db.execute("DELETE FROM deskhand.chatwoot_posts WHERE delivery_id = ANY($1)", unsent)
    await _insert(db, "chatwoot_posts", posts)
    await _insert(db, "sent_mails", await _rows(old, "sent_mails", "delivery_id = ANY($1)", unsent))
    # A yes to a mail that also held a later reply must not cover what takes that reply's place.
    await db.execute(
        """
        DELETE FROM deskhand.sent_mails m USING deskhand.deliveries d
        WHERE d.id = m.delivery_id AND d.id = ANY($1) AND m.last_seq > (
            SELECT max(seq) FROM deskhand.events WHERE conversation_id = d.conversation_id)
        """,
        unsent,
    )
    await _unseen_replies(old, db)
    await _chatwoot(old, db)


async def _unseen_replies(old: Queryable, db: Connection) -> None:
    """Only those stay that have been neither shown nor mailed."""
    waiting = await old.fetch(
        """
        SELECT conversation_id, seq FROM deskhand.unseen_replies
        UNION SELECT conversation_id, seq FROM deskhand.deliveries WHERE state IN ('queued', 'failed')
        """
    )
    await db.execute(
        """
        DELETE FROM deskhand.unseen_replies
        WHERE (conversation_id, seq) NOT IN (SELECT * FROM unnest($1::text[], $2::bigint[]))
        """,
        [row["conversation_id"] for row in waiting],
        [row["seq"] for row in waiting],
    )


async def _chatwoot(old: Queryable, db: Connection) -> None:
    """Its messages that have been read, and who has each of its conversations."""
    unread = await old.fetchval("SELECT array(SELECT id FROM deskhand.chatwoot_inbox)")
    await db.execute("DELETE FROM deskhand.chatwoot_inbox WHERE id <> ALL($1)", unread)
    await db.execute(
        """
        UPDATE deskhand.chatwoot_conversations c
        SET status = was.status, as_of = was.as_of, is_taken = was.is_taken
        FROM jsonb_populate_recordset(NULL::deskhand.chatwoot_conversations, $1) AS was
        WHERE c.address = was.address AND (c.as_of, c.is_taken) < (was.as_of, was.is_taken)
        """,
        await _rows(old, "chatwoot_conversations"),
    )


async def mailboxes(old: Queryable, db: Connection, made_at: datetime) -> None:
    """Mail since the backup is read again, and what has been erased must then be passed over."""
    if not await has_table(old, "mailboxes"):
        return
    kept = await old.fetchval(
        """
        SELECT array(SELECT request_id FROM deskhand.events WHERE key = 'received'
                     AND request_id LIKE 'mail-%' AND at > $1::timestamptz - interval '1 hour')
        """,  # the hour allows for a transaction that the backup's snapshot missed
        made_at,
    )
    await db.execute(
        """
        UPDATE deskhand.mailboxes m
        SET old_last_uid = greatest(m.old_last_uid, was.last_uid), old_requests = m.old_requests || $2::text[]
        FROM jsonb_to_recordset($1) AS was (name text, uid_validity bigint, last_uid bigint)
        WHERE (m.name, m.uid_validity) = (was.name, was.uid_validity)
        """,
        await _rows(old, "mailboxes"),
        kept,
    )


async def ended_actions(old: Queryable, db: Connection) -> dict[str, str]:
    """Those that are open here, each with the state in which it ended there."""
    ids = await db.fetchval("SELECT array(SELECT id FROM deskhand.actions WHERE is_open)")
    rows = await old.fetch(
        "SELECT id, state FROM deskhand.actions WHERE id = ANY($1) AND NOT is_open ORDER BY id", ids
    )
    return {row["id"]: row["state"] for row in rows}


async def _rows(db: Queryable, table: str, where: str = "true", *values: object) -> list[Json]:
    rows = await db.fetch(f"SELECT to_jsonb(t) FROM deskhand.{table} t WHERE {where}", *values)
    return [row[0] for row in rows]


async def _insert(db: Connection, table: str, rows: list[Json]) -> None:
    await db.execute(
        f"""
        INSERT INTO deskhand.{table}
        SELECT * FROM jsonb_populate_recordset(NULL::deskhand.{table}, $1) ON CONFLICT DO NOTHING
        """,
        rows,
    )
