"""Unanswered questions, grouped by topic."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from deskhand.core.cards import Masked
from deskhand.core.model import Record
from deskhand.db import questions
from deskhand.db.connection import Pool
from deskhand.db.questions import Wording
from deskhand.knowledge import grouping

MOST_TOPICS = 50

_MOST_WORDINGS = 3000
_MOST_EXAMPLES = 5


class Topic(Record, frozen=True):
    id: str  # a request that asked it
    pack: str
    topic: Masked  # the question that the others are like
    count: int
    examples: list[Masked]
    last_at: datetime


async def unanswered_since(pool: Pool, since: datetime) -> tuple[list[Topic], int]:
    """The most asked topics, and how many questions there are in all."""
    wordings, total = await questions.unanswered(pool, since, _MOST_WORDINGS)
    groups: list[list[Wording]] = []
    for pack in sorted({one.pack for one in wordings}):
        own = [one for one in wordings if one.pack == pack]
        own.sort(key=lambda one: (-one.times, len(one.text)))  # the first of a group names it
        places = await asyncio.to_thread(grouping.grouped, [one.text for one in own])
        groups += ([own[place] for place in group] for group in places)
    groups.sort(key=lambda group: (_count(group), _last_at(group)), reverse=True)
    return [_topic(group) for group in groups[:MOST_TOPICS]], total


async def wordings_like(pool: Pool, pack: str, text: str) -> list[str]:
    """Of any date, so that a topic that is answered is gone from every period."""
    wordings, _ = await questions.unanswered(pool, None, None)
    texts = [one.text for one in wordings if one.pack == pack]
    return [text, *await asyncio.to_thread(grouping.those_like, text, texts)]


def _topic(group: Sequence[Wording]) -> Topic:
    return Topic(
        id=group[0].request_id,
        pack=group[0].pack,
        topic=group[0].text,
        count=_count(group),
        examples=[one.text for one in group[:_MOST_EXAMPLES]],
        last_at=_last_at(group),
    )


def _count(group: Sequence[Wording]) -> int:
    return sum(one.times for one in group)


def _last_at(group: Sequence[Wording]) -> datetime:
    return max(one.last_at for one in group)
