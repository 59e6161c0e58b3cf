"""Measuring live traffic from the event log."""

from collections.abc import AsyncIterator
from datetime import timedelta

from deskhand.client import Client
from deskhand.core.story import Story
from deskhand.db.stories import stories_of
from deskhand.evaluation.checks import Stage, trouble_in
from deskhand.evaluation.measures import Effort, Measures, measure

_BATCH = 200


async def measure_traffic(client: Client, period: timedelta, pack: str | None) -> Measures:
    outcomes: list[Stage | None] = []
    efforts = []
    async for story in _answered(client, period, pack):
        outcomes.append(trouble_in(story))
        efforts.append(Effort.of(story, client.settings))
    return measure(outcomes, efforts, client.settings)


async def _answered(client: Client, period: timedelta, pack: str | None) -> AsyncIterator[Story]:
    rows = await client.pool.fetch(
        """
        SELECT r.id FROM deskhand.requests r JOIN deskhand.conversations c ON c.id = conversation_id
        WHERE status <> 'working' AND accepted_at > now() - $1::interval AND pack = coalesce($2, pack)
        """,
        period,
        pack,
    )
    for start in range(0, len(rows), _BATCH):
        batch = [row["id"] for row in rows[start : start + _BATCH]]
        for story in await stories_of(client.pool, batch):
            yield story
