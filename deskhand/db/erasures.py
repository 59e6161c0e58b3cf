"""The database's side of an erasure."""

from collections import Counter
from collections.abc import Collection, Mapping

from deskhand.core.actions import Action
from deskhand.core.contracts import Installation
from deskhand.core.erasure import Erased, Receipt, Subject
from deskhand.db import preferences
from deskhand.db.connection import Connection, Queryable

# Each takes a subject's customer id and conversation id, of which one is null.
_CONVERSATIONS = "SELECT id FROM deskhand.conversations WHERE customer_id = $1 OR id = $2"
_IS_THEIR_ACTION = """
    (customer_id = $1 OR (customer_id IS NULL AND action->'caller'->>'conversation_id' = $2))
"""
_REQUESTS = f"SELECT id FROM deskhand.requests WHERE conversation_id IN ({_CONVERSATIONS})"
_VISITORS_BY_MAIL = """
    FROM deskhand.threads t JOIN deskhand.conversations c ON c.id = t.conversation_id
    WHERE t.channel = 'mail' AND c.customer_id LIKE '~visitor-%'
"""


async def hold_off_writers(db: Connection) -> None:
    """Every message and event passes through this table, so none lands in mid-erasure.

    Others queue behind this lock even while it is only awaited, so the wait is cut short.
    """
    await db.execute(
        "SET LOCAL lock_timeout = '500ms'; LOCK TABLE deskhand.conversations IN EXCLUSIVE MODE"
    )


async def has_visitors_by_mail(db: Queryable) -> bool:
    return bool(await db.fetch(f"SELECT {_VISITORS_BY_MAIL} LIMIT 1"))


async def has_conversations(db: Queryable, subject: Subject) -> bool:
    return bool(await db.fetch(f"{_CONVERSATIONS} LIMIT 1", *_ids(subject)))


async def claim_mail_from(db: Connection, addresses: Collection[str], subject: Subject) -> None:
    """Mail that nobody vouched for made its sender a visitor, but it still bears their address."""
    await db.execute(
        f"""
        UPDATE deskhand.conversations SET customer_id = $2
        WHERE id IN (SELECT c.id {_VISITORS_BY_MAIL} AND t.address = ANY($1))
        """,
        addresses,
        subject.customer_id,
    )


async def unclosed_actions(db: Queryable, subject: Subject) -> list[Action]:
    """Their own, and any that they have joined by asking for the same."""
    rows = await db.fetch(
        f"""
        SELECT action FROM deskhand.actions
        WHERE (is_open OR due_at IS NOT NULL) AND ({_IS_THEIR_ACTION} OR id IN (
            SELECT action_id FROM deskhand.followers WHERE request_id IN ({_REQUESTS})))
        ORDER BY asked_at
        """,
        *_ids(subject),
    )
    return [Action(**row["action"]) for row in rows]


async def unanswered_requests(db: Queryable, subject: Subject) -> list[str]:
    rows = await db.fetch(
        f"{_REQUESTS} AND status = 'working' ORDER BY accepted_at", *_ids(subject)
    )
    return [row["id"] for row in rows]


async def unfinished(db: Queryable, subject: Subject) -> Receipt | None:
    row = await db.fetchrow(
        """
        SELECT * FROM deskhand.erasures
        WHERE (customer_id = $1 OR conversation_id = $2) AND finished_at IS NULL
        """,
        *_ids(subject),
    )
    return Receipt(**row) if row else None


async def all_unfinished(db: Queryable) -> list[Receipt]:
    rows = await db.fetch(
        "SELECT * FROM deskhand.erasures WHERE finished_at IS NULL ORDER BY started_at"
    )
    return [Receipt(**row) for row in rows]


async def remove(
    db: Connection, subject: Subject, installation: Installation, by_packs: Erased
) -> Receipt:
    """Delete the engine's records and note their workflows. Adds to an unfinished receipt."""
    [(erasure_id, earlier)] = await db.fetch(
        f"""
        INSERT INTO deskhand.erasures (customer_id, conversation_id, deleting_in)
        VALUES ($1, $2, pg_current_xact_id())
        ON CONFLICT ({subject.kind}_id) WHERE finished_at IS NULL
        DO UPDATE SET deleting_in = excluded.deleting_in RETURNING id, removed
        """,
        *_ids(subject),
    )

    async def delete(table: str, where: str, returning: str = "id") -> list[str]:
        statement = f"DELETE FROM deskhand.{table} WHERE {where} RETURNING {returning}"
        return [row[0] for row in await db.fetch(statement, *_ids(subject))]

    in_their_conversations = f"conversation_id IN ({_CONVERSATIONS})"
    webhooks = await delete("webhook_outbox", in_their_conversations)
    their_places = f"""
        SELECT address FROM deskhand.threads WHERE channel = 'chatwoot'
        GROUP BY address HAVING bool_and({in_their_conversations})
    """
    is_signed_by_them = (
        "message #>> '{conversation,meta,sender,identifier}' = $1"
        " AND message #> '{conversation,meta,hmac_verified}' = 'true'"
    )
    await delete("chatwoot_inbox", f"address IN ({their_places}) OR ({is_signed_by_them})")
    await delete("chatwoot_conversations", f"address IN ({their_places})", "address")
    await delete("threads", in_their_conversations, "channel")
    unused = "conversation_id IS NULL AND customer_id = $1"
    files = await delete("attachments", f"{in_their_conversations} OR ({unused})")
    await delete("codes", f"customer_id = $1 OR caller->>'conversation_id' IN ({_CONVERSATIONS})")
    events = await delete("events", in_their_conversations, "key")
    await delete("followers", f"request_id IN ({_REQUESTS})", "request_id")
    actions = await delete("actions", _IS_THEIR_ACTION)
    requests = await delete("requests", in_their_conversations)
    conversations = await delete("conversations", f"id IN ({_CONVERSATIONS})")
    await db.execute("DELETE FROM deskhand.proofs WHERE action_id = ANY($1)", actions)
    workflows = [
        *map(installation.request_workflow, requests),
        *map(installation.action_workflow, actions),
    ]
    await db.execute(
        "INSERT INTO deskhand.histories_to_erase SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING",
        erasure_id,
        workflows,
    )
    customer_id = subject.customer_id
    removed = {
        "conversations": len(conversations),
        "messages": len(requests),
        "events": len(events),
        "actions": len(actions),
        "preferences": await preferences.forget(db, customer_id) if customer_id else 0,
        "undelivered_webhooks": len(webhooks),
        **({"attachments": len(files)} if files else {}),
    }
    [row] = await db.fetch(
        """
        UPDATE deskhand.erasures SET deleting_in = NULL, removed = $2, kept = $3
        WHERE id = $1 RETURNING *
        """,
        erasure_id,
        _total(earlier, removed, by_packs.removed, {"workflows": len(workflows)}),
        by_packs.kept,
    )
    return Receipt(**row)


async def histories_left(db: Queryable, erasure_id: str) -> list[str]:
    rows = await db.fetch(
        "SELECT workflow_id FROM deskhand.histories_to_erase WHERE erasure_id = $1", erasure_id
    )
    return [row["workflow_id"] for row in rows]


async def strike_off(db: Queryable, erasure_id: str, workflow_ids: set[str]) -> None:
    await db.execute(
        "DELETE FROM deskhand.histories_to_erase WHERE erasure_id = $1 AND workflow_id = ANY($2)",
        erasure_id,
        workflow_ids,
    )


async def finish(db: Connection, erasure_id: str) -> Receipt | None:
    """None while a history is left. The lock waits out another run that may be adding some."""
    await db.execute("SELECT FROM deskhand.erasures WHERE id = $1 FOR UPDATE", erasure_id)
    row = await db.fetchrow(
        """
        UPDATE deskhand.erasures SET finished_at = coalesce(finished_at, now())
        WHERE id = $1 AND NOT EXISTS (SELECT FROM deskhand.histories_to_erase WHERE erasure_id = $1)
        RETURNING *
        """,
        erasure_id,
    )
    return Receipt(**row) if row else None


def _ids(subject: Subject) -> tuple[str | None, str | None]:
    return subject.customer_id, subject.conversation_id


def _total(*counts: Mapping[str, int]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    return dict(total)
