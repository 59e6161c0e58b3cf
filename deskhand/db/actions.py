"""Reading and changing actions. Every change is an event; the table is their projection."""

from collections.abc import Callable, Sequence
from datetime import datetime

from deskhand.core.actions import Action, ticked
from deskhand.core.errors import Missing
from deskhand.core.events import ActionChanged
from deskhand.db import event_log
from deskhand.db.connection import Connection, Pool, Queryable

Move = Callable[[Action, datetime], Action]


async def now(db: Queryable) -> datetime:
    """Deadlines go by the database's clock, the only one that every process shares."""
    moment: datetime = await db.fetchval("SELECT clock_timestamp()")
    return moment


async def lock_resource(db: Connection, resource: str) -> None:
    """Held to the end of the transaction. It is taken before any action's row."""
    await db.execute("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", resource)


async def get(db: Queryable, action_id: str, *, lock: bool = False) -> Action:
    found = await _select(db, "id = $1" + " FOR UPDATE" * lock, action_id)
    if not found:
        raise Missing(
            f"There is no action {action_id!r}. Those that wait for staff are in "
            "`deskhand approvals list`, `deskhand work list` and `deskhand actions unknown`."
        )
    return found[0]


async def with_ids(db: Queryable, action_ids: Sequence[str]) -> list[Action]:
    return await _select(db, "id = ANY($1)", action_ids)


async def find(db: Queryable, action_id: str) -> Action | None:
    return next(iter(await _select(db, "id = $1", action_id)), None)


async def save(db: Connection, action: Action) -> Action:
    await event_log.write(db, action.caller, ActionChanged(action=action))
    return action


async def apply(db: Connection, action: Action, move: Move) -> tuple[Action, bool]:
    """Move a locked action, after any timers that are due. Also says whether the move took."""
    moment = await now(db)
    while (later := ticked(action, moment)) is not action:
        action = await save(db, later)
    moved = move(action, moment)
    return (action, False) if moved is action else (await save(db, moved), True)


async def change(pool: Pool, action_id: str, move: Move) -> tuple[Action, bool]:
    """Decisions, withdrawal and expiry all compete here, so exactly one of them wins."""
    async with pool.acquire() as db, db.transaction():
        return await apply(db, await get(db, action_id, lock=True), move)


async def twins(db: Connection, action: Action) -> list[Action]:
    """The same write, if it is open or if this request has asked for it before. Locked."""
    where = "id = $1 OR (sameness = $2 AND is_open) ORDER BY id = $1 DESC FOR UPDATE"
    return await _select(db, where, action.id, action.sameness)


async def open_on(db: Connection, action: Action) -> list[Action]:
    """The same customer's open actions on the same resource. Locked."""
    where = "is_open AND action->'verdict'->>'resource' = $1 AND "
    resource, customer_id = action.verdict.resource, action.caller.customer_id
    if customer_id is None:
        where += "customer_id IS NULL AND action->'caller'->>'conversation_id' = $2"
    else:
        where += "customer_id = $2"
    whose = customer_id or action.caller.conversation_id
    return await _select(db, f"{where} ORDER BY id FOR UPDATE", resource, whose)


async def open_for(db: Queryable, customer_ids: list[str], resource: str) -> list[Action]:
    where = "customer_id = ANY($1) AND is_open AND action->'verdict'->>'resource' = $2"
    return await _select(db, f"{where} ORDER BY asked_at", customer_ids, resource)


async def rejected_on(db: Queryable, customer_ids: list[str], resource: str) -> list[Action]:
    where = "customer_id = ANY($1) AND state = 'rejected' AND action->'verdict'->>'resource' = $2"
    return await _select(db, f"{where} ORDER BY asked_at", customer_ids, resource)


async def history(
    db: Queryable, pack: str, customer_ids: list[str], first: str | None, most: int
) -> list[Action]:
    """Those on the resource `first`, then the newest. Not offers that came to nothing."""
    where = """
        customer_id = ANY($1) AND action->'caller'->>'pack' = $2
        AND (is_open OR state IN ('done', 'refused', 'rejected') OR action->>'consent' IS NOT NULL)
        ORDER BY action->'verdict'->>'resource' = $3 DESC, asked_at DESC, id LIMIT $4
    """
    return await _select(db, where, customer_ids, pack, first, most)


async def awaiting_approval(db: Queryable) -> list[Action]:
    deadline = "coalesce(action->>'expires_at', 'infinity')::timestamptz"
    where = f"is_open AND state = 'awaiting_approval' AND {deadline} > now()"
    return await _select(db, f"{where} ORDER BY asked_at")


async def of_customer(db: Queryable, customer_id: str | None, most: int = 100) -> list[Action]:
    """Open ones first, then the newest."""
    where = "customer_id = $1 ORDER BY is_open DESC, asked_at DESC, id LIMIT $2"
    return await _select(db, where, customer_id, most)


async def known_to(db: Queryable, customer_id: str | None, most: int = 100) -> list[Action]:
    """Those of them that the customer may be told of."""
    return await without_secrets(db, await of_customer(db, customer_id, most))


async def without_secrets(db: Queryable, found: Sequence[Action]) -> list[Action]:
    """Not a gift that has not been granted, nor an offer that has only been drafted."""
    unagreed = [one for one in found if one.verdict.needs_consent and not one.consent]
    unsent = await _only_drafted(db, unagreed) if unagreed else set()
    return [one for one in found if not one.is_unpromised and one.id not in unsent]


async def _only_drafted(db: Queryable, offers: Sequence[Action]) -> set[str]:
    rows = await db.fetch(
        """
        SELECT offer.id FROM unnest($1::text[], $2::text[]) AS offer (id, request_id)
        WHERE EXISTS (SELECT FROM deskhand.events
                      WHERE request_id = offer.request_id AND event @> '{"is_held": true}')
          AND NOT EXISTS (
            SELECT FROM deskhand.followers f
            JOIN deskhand.requests r ON r.id = f.request_id
            JOIN deskhand.events e ON e.conversation_id = r.conversation_id
            WHERE f.action_id = offer.id AND e.key LIKE 'replied:%'
              AND e.event->'offers' @> jsonb_build_array(jsonb_build_array(offer.id)))
        """,
        [offer.id for offer in offers],
        [offer.caller.request_id for offer in offers],
    )
    return {row["id"] for row in rows}


async def open_or_done(
    db: Queryable, pack: str, customer_ids: Sequence[str], since: datetime
) -> list[Action]:
    where = """
        customer_id = ANY($1) AND action->'caller'->>'pack' = $2
        AND (is_open OR (state = 'done' AND (action->>'since')::timestamptz > $3))
    """
    return await _select(db, where, customer_ids, pack, since)


async def tasks(db: Queryable, pack: str) -> list[Action]:
    """The writes that staff carry out, and that have not been committed."""
    where = """
        is_open AND state IN ('awaiting_report', 'running') AND action->'caller'->>'pack' = $1
        AND action->'verdict'->>'waits_for' = 'task' ORDER BY asked_at
    """
    return await _select(db, where, pack)


async def open_in(db: Queryable, pack: str) -> list[Action]:
    return await _select(
        db, "is_open AND action->'caller'->>'pack' = $1 ORDER BY asked_at, id", pack
    )


async def of_request(db: Queryable, request_id: str) -> list[Action]:
    followed = "SELECT action_id FROM deskhand.followers WHERE request_id = $1"
    return await _select(db, f"id IN ({followed})", request_id)


async def followed_in(db: Queryable, conversation_id: str) -> list[Action]:
    followed = """
        SELECT action_id FROM deskhand.followers f JOIN deskhand.requests r ON r.id = f.request_id
        WHERE r.conversation_id = $1
    """
    return await _select(db, f"id IN ({followed}) ORDER BY asked_at, id", conversation_id)


async def overdue(db: Queryable, by_seconds: float) -> list[str]:
    rows = await db.fetch(
        "SELECT id FROM deskhand.actions WHERE due_at < now() - make_interval(secs => $1)",
        by_seconds,
    )
    return [row["id"] for row in rows]


async def followers(db: Queryable, action_id: str) -> list[tuple[str, str]]:
    """Each one's request id and conversation id, in the order of their conversations."""
    rows = await db.fetch(
        """
        SELECT r.id, r.conversation_id
        FROM deskhand.followers f JOIN deskhand.requests r ON r.id = f.request_id
        WHERE action_id = $1 ORDER BY r.conversation_id, r.seq
        """,
        action_id,
    )
    return [(row["id"], row["conversation_id"]) for row in rows]


async def _select(db: Queryable, where: str, *values: object) -> list[Action]:
    rows = await db.fetch(f"SELECT action FROM deskhand.actions WHERE {where}", *values)
    return [Action(**row["action"]) for row in rows]
