"""The inbox: what waits for a member of staff, and how an item that has left it ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import get_args

from deskhand.core.actions import Action
from deskhand.core.errors import Forbidden, Missing
from deskhand.core.language.voice import headline
from deskhand.core.messages import identifier
from deskhand.core.model import Record
from deskhand.core.staff import Member, name_key
from deskhand.core.text import Language
from deskhand.db import actions, conversations, drafts, procedures, queue
from deskhand.db.queue import Entry, Filter, Kind, Show
from deskhand.desk import search
from deskhand.desk.approvals import Staff, TooLate, Waiting
from deskhand.desk.work import is_theirs
from deskhand.runtime.client import Client

PAGE_SIZE = 50
KINDS: tuple[Kind, ...] = get_args(Kind)
_OF_CONVERSATIONS = ("handover", "draft")  # the `ref` of any other kind is an action


class Row(Entry, frozen=True):
    customer_name: str | None
    staff: str | None = None  # who asked, if it is no customer's
    title: str  # what the action would do, or what the customer last said
    name: str = ""  # of what the action concerns, such as an order
    to_customer: Decimal = Decimal(0)
    currency: str | None = None


class Ending(Record, frozen=True):
    how: str  # `approved`, `given_back`, a report's outcome, or the action's state
    by: str | None = None
    note: str | None = None
    at: datetime | None = None


class Listing(Record, frozen=True):
    items: list[Row]
    total: int
    page_size: int = PAGE_SIZE
    counts: dict[Kind, int]  # of every kind, under the same search and filter
    others: list[Row]  # of those that were asked after, the ones that still wait
    ended: dict[str, Ending]  # and the rest, by id


class Grounds(Record, frozen=True):
    """What staff go by, if the item is an action."""

    action: Waiting | None = None
    explanation: str = ""  # of its verdict
    conditions: Sequence[str] = ()  # what the customer has vouched for
    rejections: Sequence[Ending] = ()  # of earlier requests about the same thing


class Item(Grounds, frozen=True):
    id: str
    kind: Kind
    ref: str
    conversation_id: str
    customer_id: str | None
    customer_name: str | None
    staff: str | None
    pack: str
    entry: Entry | None  # while it waits
    ending: Ending | None  # once it does not


@dataclass(frozen=True)
class Queue:
    client: Client
    reader: Member
    language: Language | None = None  # by default the shop's

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return KINDS if self.reader.may("serve") else ("repair",)

    async def listing(
        self, kind: Kind | None, show: Show, text: str, skip: int, also: Sequence[str] = ()
    ) -> Listing:
        """`also` names items that the reader has in view, wherever they have gone since."""
        pool, text = self.client.pool, search.searched(text)
        match = await search.match_for(self.client, text) if text else None
        wanted = Filter(self.reader.name, show, text, match, await self._own_work())
        kinds = [one for one in self.kinds if kind in (None, one)]
        counts = await queue.counts(pool, wanted)
        page = await queue.oldest(pool, wanted, kinds, skip, PAGE_SIZE)
        others = await self._entries(also)
        rows = await self._rows([*page, *others.values()])
        return Listing(
            items=rows[: len(page)],
            total=sum(counts.get(one, 0) for one in kinds),
            counts={one: counts.get(one, 0) for one in self.kinds},
            others=rows[len(page) :],
            ended={id: await self._ending(*self._parts(id)) for id in also if id not in others},
        )

    async def item(self, item_id: str) -> Item:
        pool, (kind, ref) = self.client.pool, self._parts(item_id)
        entry = (await self._entries([item_id])).get(item_id)
        action = None if kind in _OF_CONVERSATIONS else await self._action(ref)
        conversation_id = action.caller.conversation_id if action else ref
        if (conversation := await conversations.find(pool, conversation_id)) is None:
            raise Missing(item_id)
        names = await search.names_of(self.client, [conversation.customer_id])
        return Item(
            id=item_id,
            kind=kind,
            ref=ref,
            conversation_id=conversation_id,
            customer_id=conversation.customer_id,
            customer_name=names.get(conversation.customer_id or ""),
            staff=(await queue.askers(pool, [conversation_id])).get(conversation_id),
            pack=conversation.pack,
            entry=entry,
            ending=None if entry else await self._ending(kind, ref),
            **dict(await self._grounds(action) if action else Grounds()),
        )

    async def mark_read(self, item_id: str, up_to: datetime) -> None:
        for entry in (await self._entries([item_id])).values():
            await queue.mark_read(
                self.client.pool, self.reader.name, entry, min(up_to, entry.news_at)
            )

    async def handle(self, item_id: str, instead_of: str | None = None) -> None:
        """Put the reader's name on it. To take it from a colleague, name them."""
        if not await self.handle_if_free(item_id, instead_of):
            entry = (await self._entries([item_id])).get(item_id)
            raise TooLate(
                f"{entry.handler} is handling this." if entry else "This no longer waits."
            )

    async def handle_if_free(self, item_id: str, instead_of: str | None = None) -> bool:
        entry = (await self._entries([item_id])).get(item_id)
        expected = {name_key(name) for name in (self.reader.name, instead_of) if name}
        if entry is None or (entry.handler and name_key(entry.handler) not in expected):
            return False
        return await queue.handle(self.client.pool, self.reader.name, entry)

    async def release(self, item_id: str) -> None:
        self._parts(item_id)
        await queue.release(self.client.pool, self.reader.name, item_id)

    def _parts(self, item_id: str) -> tuple[Kind, str]:
        kind, _, ref = item_id.partition(":")
        if kind not in KINDS:
            raise Missing(item_id)
        if kind not in self.kinds:
            self.reader.require("serve")
        return kind, identifier(ref, "item id")

    async def _action(self, action_id: str) -> Action:
        """An item's kind is only the caller's word, so the action's own is checked too."""
        action = await actions.get(self.client.pool, action_id)
        if not await is_theirs(self.client, action, self.reader):
            self.reader.require("serve")
        return action

    async def _own_work(self) -> list[str] | None:
        if self.reader.may("serve"):
            return None
        waiting = await procedures.waiting(self.client.pool)
        return [one.id for one in waiting if await is_theirs(self.client, one, self.reader)]

    async def _entries(self, item_ids: Sequence[str]) -> dict[str, Entry]:
        refs = [self._parts(one)[1] for one in item_ids]
        found = await queue.named(self.client.pool, self.reader.name, refs) if refs else []
        own = await self._own_work() if found else None
        return {e.id: e for e in found if e.id in item_ids and (own is None or e.ref in own)}

    async def _rows(self, entries: Sequence[Entry]) -> list[Row]:
        pool = self.client.pool
        names = await search.names_of(self.client, (one.customer_id for one in entries))
        found = await actions.with_ids(
            pool, [one.ref for one in entries if one.kind not in _OF_CONVERSATIONS]
        )
        views = {one.id: self.client.action_view(one, self.language) for one in found}
        said = await queue.last_words(
            pool, [one.conversation_id for one in entries if one.kind in _OF_CONVERSATIONS]
        )
        askers = await queue.askers(pool, [e.conversation_id for e in entries if not e.customer_id])

        def row(entry: Entry) -> Row:
            known = {**dict(entry), "customer_name": names.get(entry.customer_id or "")}
            known["staff"] = askers.get(entry.conversation_id)
            if entry.kind in _OF_CONVERSATIONS or (view := views.get(entry.ref)) is None:
                return Row(**known, title=said.get(entry.conversation_id, ""))
            return Row(
                **known,
                title=view.summary,
                name=view.name,
                to_customer=view.to_customer,
                currency=view.currency,
            )

        return [row(entry) for entry in entries]

    async def _ending(self, kind: Kind, ref: str) -> Ending:
        if kind == "draft":
            for last in await drafts.latest_in(self.client.pool, ref, 1):
                return Ending(how=last.fate or "stale", by=last.decided_by, at=last.decided_at)
            return Ending(how="erased")
        if kind == "handover":
            by, at = await queue.last_given_back(self.client.pool, ref) or (None, None)
            return Ending(how="given_back" if by else "with_agent", by=by, at=at)
        try:
            return ending_of(kind, await self._action(ref))
        except Missing:
            return Ending(how="erased")
        except Forbidden:  # a technician's no longer
            return Ending(how="withdrawn")

    async def _grounds(self, action: Action) -> Grounds:
        client, verdict = self.client, action.verdict
        say = client.voice_for(action.caller, self.language or client.settings.language)
        explanation, *conditions = (
            headline(say.retell(words) if say else words)
            for words in (verdict.explanation, *verdict.conditions)
        )
        rejections = [
            ending_of("approval", other)
            for other in await actions.of_customer(client.pool, action.caller.customer_id)
            if other.id != action.id and other.verdict.resource == verdict.resource
            if other.decision and not other.decision.approve
        ]
        [waiting] = await Staff(client, self.language).entries([action])
        return Grounds(
            action=waiting, explanation=explanation, conditions=conditions, rejections=rejections
        )


def ending_of(kind: Kind, action: Action) -> Ending:
    """How the action left that part of the queue, though it may have gone on to another."""
    decision, finding = action.decision, action.dispatch and action.dispatch.finding
    report = action.receipt if kind == "return" else action.report
    if kind == "held":
        return Ending(how=action.state, at=action.since)
    if kind == "approval" and decision and action.state not in ("withdrawn", "expired"):
        how = "approved" if decision.approve else "rejected"
        return Ending(how=how, by=decision.by, note=decision.note, at=decision.at)
    if kind == "unknown" and finding:
        how = "was_made" if finding.was_made else "was_not_made"
        return Ending(how=how, by=finding.by, note=finding.note)
    if kind != "approval" and report:
        return Ending(how=report.outcome, by=report.by, note=report.note)
    is_out_of_time = action.state in ("awaiting_approval", "awaiting_report", "queued")
    how = "expired" if is_out_of_time and action.expires_at else action.state
    return Ending(how=how, by=action.stopped_by, at=action.since)
