"""Replies that wait for staff to send them, and their fates. One waits in a conversation at most."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import Literal

from pydantic import computed_field

from deskhand.core.errors import Missing
from deskhand.core.events import Replied
from deskhand.core.model import Record
from deskhand.db.connection import Connection, Queryable

Fate = Literal["unchanged", "edited", "discarded", "stale"]


class Draft(Record, frozen=True):
    id: str
    conversation_id: str
    request_id: str
    channel: str
    skills: list[str]
    text: str  # Markdown, which staff may edit
    closing: str  # its offers or choices, which are sent as they are or not at all
    reply: Replied  # as the agent would have sent it
    tells_outcome: bool  # of something that the customer has agreed to
    since: datetime  # for how long they have waited, through any drafts before this one
    fate: Fate | None = None
    decided_by: str | None = None
    decided_at: datetime | None = None
    sent_text: str | None = None


class Tally(Record, frozen=True):
    unchanged: int = 0
    edited: int = 0
    discarded: int = 0
    stale: int = 0  # overtaken before anybody judged them

    @computed_field  # type: ignore[prop-decorator]
    @property
    def share_unchanged(self) -> float | None:
        """Of those that staff sent or discarded."""
        judged = self.unchanged + self.edited + self.discarded
        return self.unchanged / judged if judged else None


class Rates(Tally, frozen=True):
    channels: dict[str, Tally]
    skills: dict[str, Tally]


async def add(db: Connection, draft: Draft) -> None:
    """Straight after its event, under the conversation's lock."""
    await db.execute(
        """
        INSERT INTO deskhand.drafts
        SELECT $1, id, last_seq, $3, $4, $5, $6, $7, $8, $9, $10
        FROM deskhand.conversations WHERE id = $2
        """,
        draft.id,
        draft.conversation_id,
        draft.request_id,
        draft.channel,
        draft.skills,
        draft.text,
        draft.closing,
        draft.reply,
        draft.tells_outcome,
        draft.since,
    )


async def get(db: Queryable, draft_id: str) -> Draft:
    if not (found := await _select(db, "id = $1", draft_id)):
        raise Missing(f"There is no draft {draft_id!r}. See `deskhand drafts list`.")
    return found[0]


async def waiting(db: Queryable, most: int | None = None) -> list[Draft]:
    return await _select(db, "fate IS NULL ORDER BY since, id LIMIT $1", most)


async def waiting_in(db: Queryable, conversation_id: str) -> Draft | None:
    found = await _select(db, "conversation_id = $1 AND fate IS NULL", conversation_id)
    return next(iter(found), None)


async def latest_in(db: Queryable, conversation_id: str, most: int) -> list[Draft]:
    """Newest first."""
    return await _select(
        db, "conversation_id = $1 ORDER BY seq DESC LIMIT $2", conversation_id, most
    )


async def decide(
    db: Connection, draft: Draft, fate: Fate, by: str | None = None, sent_text: str | None = None
) -> None:
    await db.execute(
        """
        UPDATE deskhand.drafts
        SET fate = $2, decided_by = $3, decided_at = clock_timestamp(), sent_text = $4 WHERE id = $1
        """,
        draft.id,
        fate,
        by,
        sent_text,
    )


async def overtake(db: Connection, conversation_id: str, by: str | None = None) -> None:
    """Staff are answering for themselves. An outcome still waits, since they may not know of it."""
    draft = await waiting_in(db, conversation_id)
    if draft and not draft.tells_outcome:
        await decide(db, draft, "discarded" if by else "stale", by)


async def kept_waiting(db: Queryable, conversation_id: str) -> list[str]:
    """The requests whose last word to the customer is that a person will answer."""
    rows = await db.fetch(
        """
        SELECT id FROM deskhand.requests r WHERE conversation_id = $1 AND status = 'waiting' AND (
            SELECT event @> '{"is_held": true}' FROM deskhand.events
            WHERE request_id = r.id AND key LIKE 'replied:%' ORDER BY seq DESC LIMIT 1)
        ORDER BY seq
        """,
        conversation_id,
    )
    return [row["id"] for row in rows]


async def rates(db: Queryable, since: datetime) -> Rates:
    """Of the drafts that were decided since then."""
    rows = await db.fetch(
        """
        SELECT fate, channel, skills, count(*) FROM deskhand.drafts
        WHERE decided_at >= $1 GROUP BY 1, 2, 3
        """,
        since,
    )
    total: Counter[str] = Counter()
    by_channel: dict[str, Counter[str]] = defaultdict(Counter)
    by_skill: dict[str, Counter[str]] = defaultdict(Counter)
    for fate, channel, skills, count in rows:
        for tally in (total, by_channel[channel], *(by_skill[skill] for skill in skills)):
            tally[fate] += count
    return Rates(
        **total,
        channels={name: Tally(**tally) for name, tally in sorted(by_channel.items())},
        skills={name: Tally(**tally) for name, tally in sorted(by_skill.items())},
    )


async def _select(db: Queryable, where: str, *values: object) -> list[Draft]:
    rows = await db.fetch(f"SELECT * FROM deskhand.drafts WHERE {where}", *values)
    return [Draft(**row) for row in rows]
