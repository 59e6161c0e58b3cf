"""Conversations in the hands of staff: taking, reading, answering and giving them back."""

import uuid
from dataclasses import dataclass
from datetime import datetime

from deskhand.channels import handover
from deskhand.conversation.replies import rating
from deskhand.core.attachments import Attachment
from deskhand.core.errors import Conflict, Missing
from deskhand.core.events import Cause, Entry, Received, Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.events.views import ActionView
from deskhand.core.evidence import Fact
from deskhand.core.language.voice import escape
from deskhand.core.messages import identifier, message_text
from deskhand.core.model import Record
from deskhand.core.text import Language, digest
from deskhand.core.visitors import is_visitor
from deskhand.db import actions, conversations, event_log
from deskhand.db.connection import Connection
from deskhand.db.handovers import Contact, contact_in
from deskhand.desk.approvals import TooLate
from deskhand.runtime.client import Client


class Line(Record, frozen=True):
    seq: int
    at: datetime
    request_id: str
    speaker: str  # "customer", "agent" or a member of staff
    text: str
    attachments: list[Attachment]
    sent_by: str | None = None  # the member of staff who sent this draft of the agent's
    whole_mail: str = ""  # where the agent read only a part of it, as of a forwarded mail

    @classmethod
    def of(cls, entry: Entry) -> "Line":
        assert isinstance(entry.event, Received | Replied)
        speaker = "customer" if isinstance(entry.event, Received) else entry.event.by or "agent"
        files = entry.event.attachments if isinstance(entry.event, Received) else []
        whole = entry.event.whole_mail if isinstance(entry.event, Received) else ""
        sent_by = entry.event.sent_by if isinstance(entry.event, Replied) else None
        words = {"text": entry.event.text, "whole_mail": whole, "sent_by": sent_by}
        return cls(**dict(entry), **words, speaker=speaker, attachments=files)

    @property
    def in_full(self) -> str:
        """Its words and its files' names, for where a file cannot be shown."""
        return " ".join([self.text, *(f"[{file.name}]" for file in self.attachments)]).strip()


class Handover(Record, frozen=True):
    """A conversation with the facts so far, for whoever takes it over."""

    conversation_id: str
    customer_id: str | None
    contact: Contact | None  # of a visitor: the name and address that they gave, unproved
    pack: str
    since: datetime | None  # None once it is back with the agent
    cause: Cause | None  # of the last hand-over
    summary: str | None  # what the agent wrote for staff when it last handed over
    transcript: list[Line]
    facts: list[Fact]
    actions: list[ActionView]

    @property
    def who(self) -> str:
        given = " ".join(filter(None, dict(self.contact or ()).values()))
        return f"{given} (not verified)" if given else self.customer_id or "guest"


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
            contact=await contact_in(db, conversation_id, said)
            if is_visitor(known.customer_id)
            else None,
            pack=known.pack,
            cause=next((one.cause for one in reversed(replies) if one.hands_over), None),
            since=(await conversations.with_staff(db, conversation_id)).get(conversation_id),
            summary=next((one.summary for one in reversed(replies) if one.hands_over), None),
            transcript=[line for line in map(Line.of, said) if line.in_full or line.whole_mail],
            facts=[fact for fact in facts.values() if fact.source != "actions"],
            actions=[
                self.client.action_view(action, self.language)
                for action in await actions.followed_in(db, conversation_id)
            ],
        )

    async def take(self, conversation_id: str, by: str) -> None:
        """Any conversation, even while the agent is answering. Taking it again changes nothing."""
        await handover.take(self.client, _checked(conversation_id), identifier(by, "name"))

    async def reply(
        self, conversation_id: str, text: str, by: str, reply_id: str | None = None
    ) -> None:
        """With an id, a reply that is sent again arrives once."""
        lines = (escape(line) for line in message_text(text).splitlines() if line.strip())
        name = identifier(by, "name")
        key = uuid.uuid4().hex if reply_id is None else digest(name, identifier(reply_id, "id"))
        reply = Replied(id=key, status="handed_off", text="\n\n".join(lines), by=name)
        async with handover.held(self.client, _checked(conversation_id)) as (db, log, is_theirs):
            if earlier := await handover.logged_reply(db, conversation_id, key):
                if earlier.text != reply.text:
                    raise Conflict("A reply with that id has been sent, in other words.")
            elif is_theirs:
                await event_log.write(db, log.caller, reply)
            else:
                raise _not_with_staff(conversation_id)

    async def give_back(self, conversation_id: str, by: str, seen: int | None = None) -> None:
        """`seen` is the last line that they have read."""

        async def first(db: Connection, log: RequestLog, has_more: bool) -> None:
            said = await conversations.said_in(db, conversation_id)
            theirs = (e for e in said if isinstance(e.event, Received) and not e.event.acted_by)
            latest = max((entry.seq for entry in theirs), default=0)
            if seen is not None and latest > seen:
                raise TooLate("The customer has just written. Read it before you give this back.")
            if not has_more:
                await self._ask_for_rating(db, log, said)

        name = identifier(by, "name")
        if not await handover.give_back(self.client, _checked(conversation_id), name, first):
            raise _not_with_staff(conversation_id)

    async def _ask_for_rating(self, db: Connection, log: RequestLog, said: list[Entry]) -> None:
        """Staff who have answered and then let go have finished the customer's business."""
        has_answered = any(
            isinstance(e.event, Replied) and e.event.by and e.event.text for e in said
        )
        say = self.client.voice_for(log.caller)
        is_over = has_answered and not await conversations.has_unanswered(db, log.conversation_id)
        if say and is_over and await rating.is_due(db, self.client.settings, log):
            last_word = Replied(id=uuid.uuid4().hex, status="handed_off", text="")
            await event_log.write(db, log.caller, rating.asking(last_word, say))


def _checked(conversation_id: str) -> str:
    return identifier(conversation_id, "conversation id")


def _not_with_staff(conversation_id: str) -> TooLate:
    return TooLate(f"Conversation {conversation_id} is with the agent, not with staff.")
