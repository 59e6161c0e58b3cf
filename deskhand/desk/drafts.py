"""Sending, editing and discarding the agent's drafts."""

import contextlib
import uuid
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from deskhand.actions.unshown import withdraw_unshown
from deskhand.channels.handover import staff_voice
from deskhand.core.actions import Action
from deskhand.core.errors import InvalidInput
from deskhand.core.events import Replied
from deskhand.core.events.views import Offer
from deskhand.core.evidence import Fact
from deskhand.core.language.voice import headline
from deskhand.core.messages import identifier, message_text
from deskhand.core.model import Record
from deskhand.core.questions import Choice
from deskhand.db import actions, conversations, drafts, event_log
from deskhand.db.connection import Connection
from deskhand.db.drafts import Draft, Fate, Rates
from deskhand.desk.approvals import TooLate, wake
from deskhand.runtime.client import Client

MOST_OF_A_CONVERSATION = 20


class DraftView(Record, frozen=True):
    id: str
    conversation_id: str
    request_id: str
    channel: str
    skills: list[str]
    text: str  # Markdown, which staff may edit
    closing: str  # its offers or choices, which follow the text as they are
    offers: list[Offer]
    choices: list[Choice]
    facts: list[Fact]
    since: datetime
    is_overtaken: bool  # the customer has written again, and a new draft is on its way
    fate: Fate | None  # None while it waits
    decided_by: str | None
    decided_at: datetime | None
    sent_text: str | None


@dataclass(frozen=True)
class Drafts:
    client: Client

    async def waiting(self, most: int | None = None) -> list[DraftView]:
        return [await self._view(one) for one in await drafts.waiting(self.client.pool, most)]

    async def of(self, conversation_id: str) -> list[DraftView]:
        """Its last drafts, newest first, whatever became of them."""
        identifier(conversation_id, "conversation id")
        found = await drafts.latest_in(self.client.pool, conversation_id, MOST_OF_A_CONVERSATION)
        return [await self._view(one) for one in found]

    async def rates(self, days: int) -> Rates:
        """Of today and the days before it, by the shop's clock."""
        zone = self.client.settings.timezone
        first = datetime.now(zone).date() - timedelta(days=days - 1)
        return await drafts.rates(self.client.pool, datetime.combine(first, time(), zone))

    async def send(
        self, draft_id: str, by: str, text: str | None = None, *, with_closing: bool = True
    ) -> DraftView:
        """With `text` in place of its own, if that is given. The same call again changes nothing."""
        name = identifier(by, "name")
        async with self._locked(draft_id) as (db, draft, _):
            reply, fate = _as_sent(draft, name, text, with_closing)
            if (draft.decided_by, draft.sent_text) != (name, reply.text):
                await _check_it_waits(db, draft)
                await _check_offers(db, reply)
                await drafts.decide(db, draft, fate, name, reply.text)
                await _post(db, draft, reply)
        for action_id, _ in reply.offers:
            await actions.change(self.client.pool, action_id, self._with_full_time(draft))
        if not reply.choices:  # which may be about the open offers
            await self._drop_unshown_offers(draft)
        return await self._view(await drafts.get(self.client.pool, draft.id))

    async def discard(self, draft_id: str, by: str) -> DraftView:
        """The conversation is then with staff, since the customer still has no answer."""
        name = identifier(by, "name")
        async with self._locked(draft_id) as (db, draft, is_theirs):
            if (draft.fate, draft.decided_by) != ("discarded", name):
                await _check_it_waits(db, draft)
                await drafts.decide(db, draft, "discarded", name)
                over = Replied(
                    id=uuid.uuid4().hex,
                    status="handed_off",
                    text="",
                    by=name,
                    is_left=not draft.tells_outcome,
                    hands_over=not is_theirs,
                    cause=None if is_theirs else "discarded",
                    summary=headline(staff_voice(self.client)("handover.discarded", name=name)),
                )
                log = await event_log.of_request(db, draft.request_id)
                await event_log.write(db, log.caller, over)
        await self._drop_unshown_offers(draft)
        return await self._view(await drafts.get(self.client.pool, draft.id))

    @contextlib.asynccontextmanager
    async def _locked(self, draft_id: str) -> AsyncIterator[tuple[Connection, Draft, bool]]:
        """The draft, with its conversation held still, and whether staff have that."""
        async with self.client.pool.acquire() as db, db.transaction():
            found = await drafts.get(db, identifier(draft_id, "draft id"))
            is_theirs = await conversations.lock(db, found.conversation_id) is not None
            yield db, await drafts.get(db, draft_id), is_theirs

    def _with_full_time(self, draft: Draft) -> actions.Move:
        """The customer's time to answer runs from when they are asked."""

        def move(action: Action, now: datetime) -> Action:
            if draft.fate or action.state != "needs_confirmation":
                return action
            return action.changed(expires_at=now + self.client.settings.confirmation_expire)

        return move

    async def _drop_unshown_offers(self, draft: Draft) -> None:
        for action in await withdraw_unshown(self.client.pool, draft.conversation_id):
            await wake(self.client, action)

    async def _view(self, draft: Draft) -> DraftView:
        is_overtaken = not draft.fate and await conversations.has_unanswered(
            self.client.pool, draft.conversation_id
        )
        return DraftView(
            **dict(draft),
            offers=Offer.all_in(draft.reply),
            choices=draft.reply.choices,
            facts=[fact for fact in draft.reply.facts if fact.source != "actions"],
            is_overtaken=is_overtaken,
        )


def _as_sent(draft: Draft, by: str, edit: str | None, with_closing: bool) -> tuple[Replied, Fate]:
    """An offer can be accepted only if its own words go with it, and they come last."""
    text = draft.text if edit is None else edit.strip().removesuffix(draft.closing)
    is_edited = text.replace("\r\n", "\n").strip() != draft.text
    text = message_text(text, may_be_empty=True) if is_edited else draft.text
    drops_closing = bool(draft.closing) and not with_closing
    whole = "\n\n".join(filter(None, [text, "" if drops_closing else draft.closing]))
    if not whole:
        raise InvalidInput("The reply is empty. Write something, or discard the draft.")
    kept = (
        {"status"}
        if drops_closing
        else {"status", "offers", "choices", "is_reminder", "asks_rating"}
    )
    fields = draft.reply.model_dump(include=kept)
    if fields["status"] == "failed" or (
        drops_closing and fields["status"] in ("needs_confirmation", "needs_input")
    ):
        fields["status"] = "answered"
    is_changed = is_edited or drops_closing
    facts = [] if is_changed else draft.reply.facts  # they may be for words that were taken out
    reply = Replied(**fields, id=draft.id, text=whole, facts=facts, draft=draft.id, sent_by=by)
    return reply, "edited" if is_changed else "unchanged"


async def _check_it_waits(db: Connection, draft: Draft) -> None:
    if draft.decided_by:
        verb = "discarded" if draft.fate == "discarded" else "sent"
        raise TooLate(f"{draft.decided_by} has already {verb} this draft.")
    if draft.fate or await conversations.has_unanswered(db, draft.conversation_id):
        raise TooLate("This draft is stale: the conversation has moved on. Look at it again.")


async def _check_offers(db: Connection, reply: Replied) -> None:
    for action_id, terms in reply.offers:
        action = await actions.get(db, action_id)
        if (action.state, action.verdict.terms) != ("needs_confirmation", terms):
            raise TooLate("The offer in this draft no longer stands. Leave it out, or discard it.")


async def _post(db: Connection, draft: Draft, reply: Replied) -> None:
    """It also answers the messages whose own drafts it took the place of."""
    echo = Replied(id=reply.id, status=reply.status, text=reply.text, is_echo=True)
    others = [
        one
        for one in await drafts.kept_waiting(db, draft.conversation_id)
        if one != draft.request_id
    ]
    for request_id, event in [*((one, echo) for one in others), (draft.request_id, reply)]:
        await event_log.write(db, (await event_log.of_request(db, request_id)).caller, event)
