"""The database's side of a restore."""

from datetime import datetime

from deskhand.core.errors import DeskhandError
from deskhand.core.model import Record
from deskhand.db.connection import Queryable

# It is made before the data comes, so that no crash can leave a backup looking like the present.
_SIGN = "deskhand_restoring"
_HELD = "it may have been sent since the backup"


class Contents(Record, frozen=True):
    conversations: int
    open_actions: int
    unanswered_messages: int
    staff: list[str]
    replies_in_doubt: int
    held_webhooks: int


async def major_version(db: Queryable) -> int:
    return int(await db.fetchval("SHOW server_version_num")) // 10_000


async def is_empty(db: Queryable) -> bool:
    """An extension's own tables do not count."""
    return not await db.fetchval(
        """
        SELECT true FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
        WHERE relkind IN ('r', 'p') AND nspname !~ '^(pg_|information_schema$)'
          AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
        """
    )


async def announce(db: Queryable, made_at: datetime) -> None:
    """The sign says which backup it is for."""
    await db.execute(
        f"CREATE SCHEMA IF NOT EXISTS {_SIGN}; COMMENT ON SCHEMA {_SIGN} IS '{made_at.isoformat()}'"
    )


async def unfinished(db: Queryable) -> datetime | None:
    """When the backup was made, if its restore has begun and not ended."""
    said = await db.fetchval("SELECT obj_description(to_regnamespace($1), 'pg_namespace')", _SIGN)
    return datetime.fromisoformat(said) if said else None


async def refuse_if_unfinished(db: Queryable) -> None:
    if made_at := await unfinished(db):
        raise DeskhandError(
            f"The restore of the backup of {made_at:%F %T %Z} has not finished. "
            "Run `deskhand restore` with that file again."
        )


async def call_off(db: Queryable) -> None:
    if await is_empty(db):
        await db.execute(f"DROP SCHEMA {_SIGN}")


async def doubt_what_came_before(db: Queryable) -> None:
    """Replies then go to staff, webhooks wait as if they had been given up, and staff tokens end."""
    await db.execute("UPDATE deskhand.installation SET in_doubt_before = clock_timestamp()")
    await db.execute(
        "UPDATE deskhand.webhook_outbox SET due_at = NULL, queued_at = now(), failure = $1", _HELD
    )


async def finish(db: Queryable) -> None:
    """A new id keeps it clear of the old workflows. What works only once may have been used."""
    await db.execute(
        f"""
        UPDATE deskhand.installation SET id = left(gen_random_uuid()::text, 8),
            restored_at = clock_timestamp(), lacks_workflows = true;
        UPDATE deskhand.staff SET link_digest = NULL, link_expires_at = NULL;
        DELETE FROM deskhand.codes;
        DELETE FROM deskhand.proofs;
        DELETE FROM deskhand.heartbeats;
        DROP SCHEMA {_SIGN};
        """
    )


async def lacks_workflows(db: Queryable) -> bool:
    return bool(await db.fetchval("SELECT lacks_workflows FROM deskhand.installation"))


async def note_workflows(db: Queryable) -> None:
    await db.execute("UPDATE deskhand.installation SET lacks_workflows = false")


async def unclosed_actions(db: Queryable) -> list[str]:
    rows = await db.fetch("SELECT id FROM deskhand.actions WHERE is_open OR due_at IS NOT NULL")
    return [row["id"] for row in rows]


async def waiting_requests(db: Queryable) -> list[str]:
    """Those that have replied, and may have steps left for when an action ends."""
    rows = await db.fetch(
        """
        SELECT id FROM deskhand.requests
        WHERE status IN ('waiting', 'needs_confirmation', 'awaiting_approval')
        UNION SELECT request_id FROM deskhand.followers JOIN deskhand.actions ON id = action_id
        WHERE is_open OR due_at IS NOT NULL
        """
    )
    return [row["id"] for row in rows]


async def contents(db: Queryable) -> Contents:
    [row] = await db.fetch(
        """
        SELECT (SELECT count(*) FROM deskhand.conversations) AS conversations,
            (SELECT count(*) FROM deskhand.actions WHERE is_open) AS open_actions,
            (SELECT count(*) FROM deskhand.requests WHERE status = 'working') AS unanswered_messages,
            array(SELECT name FROM deskhand.staff WHERE role IS NOT NULL ORDER BY key) AS staff,
            (SELECT count(*) FROM deskhand.installation, deskhand.deliveries
             JOIN deskhand.events USING (conversation_id, seq)
             WHERE state = 'queued' AND at < in_doubt_before AND event->>'text' <> ''
            ) AS replies_in_doubt,
            (SELECT count(*) FROM deskhand.webhook_outbox WHERE failure = $1) AS held_webhooks
        """,
        _HELD,
    )
    return Contents(**row)
