"""The engine's record of writes, as a pack's tools may read it."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import cast

from deskhand.core.actions import Action, tracked
from deskhand.core.events import GaveBack
from deskhand.core.language.voice import Markdown, Voice
from deskhand.core.messages import one_spelling
from deskhand.core.standing import standing
from deskhand.db import actions, conversations, event_log, handovers
from deskhand.db.connection import Connection, Queryable


@dataclass(frozen=True)
class Actions:
    """`ctx.actions`. An action is one write, from its offer to its end."""

    _db: Queryable
    _pack: str
    _customer_id: str | None
    _say: Voice

    async def get(self, key: str) -> Action:
        return await actions.get(self._db, key)

    async def recent(self) -> list[Action]:
        """Those that the customer knows of: the open ones, then the newest."""
        return await actions.known_to(self._db, self._customer_id)

    async def open_on(self, resource: str, other_ids: Iterable[str] = ()) -> list[Action]:
        """The customer's, under any `other_ids` that they have too. The oldest first."""
        ids = [one for one in (self._customer_id, *other_ids) if one]
        return await actions.open_for(self._db, ids, resource)

    async def rejected_on(self, resource: str, other_ids: Iterable[str] = ()) -> list[Action]:
        """Likewise, those that staff have rejected."""
        ids = [one for one in (self._customer_id, *other_ids) if one]
        return await actions.rejected_on(self._db, ids, resource)

    async def open_or_done(self, since: datetime) -> list[Action]:
        """The customer's in this pack: all that are open, and those that were done since then."""
        own = self._customer_id
        spellings = [own, one_spelling(own)] if own else []
        return await actions.open_or_done(self._db, self._pack, spellings, since)

    async def staff_tasks(self) -> list[Action]:
        """Those of all customers that staff have been asked to carry out, the oldest first."""
        return await actions.tasks(self._db, self._pack)

    async def all_open(self) -> list[Action]:
        """Everybody's in this pack, the oldest first."""
        return await actions.open_in(self._db, self._pack)

    async def beside(self, key: str) -> list[Action]:
        """All that the same request asked for as this one, in the order in which they last moved."""
        request_id = (await self.get(key)).caller.request_id
        return sorted(await actions.of_request(self._db, request_id), key=lambda one: one.since)

    async def note_tracking(self, key: str, tracking_no: str) -> None:
        """The goods that an action awaits are on their way. Only for a write's `commit`."""
        db = cast("Connection", self._db)
        awaited = await actions.get(db, key, lock=True)
        await actions.apply(db, awaited, lambda action, _: tracked(action, tracking_no))

    async def end_hand_over(self, key: str, by: str) -> None:
        """Take its conversation off the inbox, if a failed write put it there. In a transaction."""
        db, caller = cast("Connection", self._db), (await self.get(key)).caller
        await conversations.lock(db, caller.conversation_id)
        if await handovers.is_for_a_write(db, caller.conversation_id):
            await event_log.write(db, caller, GaveBack(id=uuid.uuid4().hex, by=by))

    def describe(self, action: Action) -> Markdown:
        """One sentence for the customer on where it stands."""
        return standing(action, self._say)
