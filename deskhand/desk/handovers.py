"""Conversations in the hands of staff: reading, answering and giving them back."""

import contextlib
import uuid
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime

from deskhand.conversation.replies import rating
from deskhand.core.attachments import Attachment
from deskhand.core.errors import Missing
from deskhand.core.events import Entry, GaveBack, Received, Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.events.views import ActionView
from deskhand.core.evidence import Fact
from deskhand.core.language.voice import escape
from deskhand.core.messages import identifier, message_text
from deskhand.core.model import Record
from deskhand.core.text import Language
from deskhand.db import actions, conversations, event_log
from deskhand.db.connection import Connection
from deskhand.desk.staff import TooLate
from deskhand.runtime.client import Client


class Line(Record, frozen=True):
    seq: int
    at: datetime
    request_id: str
    speaker: str  # "customer", "agent" or a member of staff
    text: str
    attachments: list[Attachment]

    @classmethod
    def of(cls, entry: Entry) -> "Line":
        assert isinstance(entry.event, Received | Replied)
        speaker = "customer" if isinstance(entry.event, Received) else entry.event.by or "agent"
        files = entry.event.attachments if isinstance(entry.event, Received) else []
        return cls(**dict(entry), speaker=speaker, text=entry.event.text, attachments=files)

    @property
    def in_full(self) -> str:
        """Its words and its files' names, for where a file cannot be shown."""
        return " ".join([self.text, *(f"[{file.name}]" for file in self.attachments)]).strip()


class Handover(Record, frozen=True):
    """A conversation with the facts so far, for whoever takes it over."""

    conversation_id: str
    customer_id: str | None
    pack: str
    since: datetime | None  # None once it is back with the agent
    summary: str | None  # what the agent wrote for staff when it last handed over
    transcript: list[Line]
    facts: list[Fact]
    actions: list[ActionView]


@dataclass(frozen=True)
class Handovers:
    client: Client
    language: Language | None = None  # that staff read; by default the shop's

    async def oldest(self, most: int | None = None) -> list[Handover]:
        oldest = [*await conversations.with_staff(self.client.pool)][:most]
        return [await self.get(one) for one in oldest]

    async def get(self, conversation_id: str) -> Handover:
        db = self.client.pool
        said = await conversations.said_in(db, identifier(conversation_id, "conversation id"))
        known = await conversations.find(db, conversation_id)
        if not (said and known):
            raise Missing(
                f"There is no conversation {conversation_id!r}. See `deskhand handoffs list`."
            )
        replies = [entry.event for entry in said if isinstance(entry.event, Replied)]
        facts = {
            (f.subject, f.field, f.basis, f.currency): f for reply in replies for f in reply.facts
        }
        return Handover(
            conversation_id=conversation_id,
            customer_id=known.customer_id,
            pack=known.pack,
            since=(await conversations.with_staff(db, conversation_id)).get(conversation_id),
            summary=next((one.summary for one in reversed(replies) if one.hands_over), None),
            transcript=[line for line in map(Line.of, said) if line.text or line.attachments],
            facts=[fact for fact in facts.values() if fact.source != "actions"],
            actions=[
                self.client.action_view(action, self.language)
                for action in await actions.followed_in(db, conversation_id)
            ],
        )

    async def reply(self, conversation_id: str, text: str, by: str) -> None:
        words = "\n\n".join(
            escape(line) for line in message_text(text).splitlines() if line.strip()
        )
        async with self._holding(conversation_id) as (db, log):
            event = Replied(
                id=uuid.uuid4().hex, status="handed_off", text=words, by=identifier(by, "name")
            )
            await event_log.write(db, log.caller, event)

    async def give_back(self, conversation_id: str, by: str, seen: int | None = None) -> None:
        """`seen` is the last line that they have read. Nobody would answer a later message."""
        async with self._holding(conversation_id) as (db, log):
            said = await conversations.said_in(db, conversation_id)
            latest = max(entry.seq for entry in said if isinstance(entry.event, Received))
            if seen is not None and latest > seen:
                raise TooLate("The customer has just written. Read it before you give this back.")
            await self._ask_for_rating(db, log, said)
            await event_log.write(
                db, log.caller, GaveBack(id=uuid.uuid4().hex, by=identifier(by, "name"))
            )

    async def _ask_for_rating(self, db: Connection, log: RequestLog, said: list[Entry]) -> None:
        """Staff who have answered and then let go have finished the customer's business."""
        has_answered = any(isinstance(entry.event, Replied) and entry.event.by for entry in said)
        say = self.client.voice_for(log.caller)
        if say and has_answered and await rating.is_due(db, self.client.settings, log):
            last_word = Replied(id=uuid.uuid4().hex, status="handed_off", text="")
            await event_log.write(db, log.caller, rating.asking(last_word, say))

    @contextlib.asynccontextmanager
    async def _holding(self, conversation_id: str) -> AsyncIterator[tuple[Connection, RequestLog]]:
        """The conversation, locked, and its latest request that has had its turn."""
        await self.get(conversation_id)
        async with self.client.pool.acquire() as db, db.transaction():
            if not await conversations.lock(db, conversation_id):
                raise TooLate(f"Conversation {conversation_id} is with the agent, not with staff.")
            said = await conversations.said_in(db, conversation_id)
            latest = [
                e for e in said if isinstance(e.event, Replied) and e.event.status == "handed_off"
            ][-1]
            yield db, await event_log.of_request(db, latest.request_id)
