"""Finding a customer, and the whole picture of one: their records, and what was decided before."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal

from deskhand.core.actions import Action, Decided, Mandate, Report, State, WaitsFor
from deskhand.core.errors import DeskhandError, InvalidInput, Missing
from deskhand.core.language.voice import Voice, headline
from deskhand.core.messages import checked_customer, identifier
from deskhand.core.model import Record
from deskhand.core.text import Language
from deskhand.core.tools import ToolError, Unavailable
from deskhand.core.visitors import is_visitor
from deskhand.db import actions, conversations
from deskhand.packs.loading.agent import Agent
from deskhand.runtime.client import Client
from deskhand.sdk.desk import Match, Picture
from deskhand.sdk.tools import Context

PACK_SECONDS = 15
_MOST_EARLIER = 50


class ShopAway(DeskhandError):
    """The system that holds the records does not answer."""


class Earlier(Record, frozen=True):
    """An action, with all that a later decision should know of it."""

    id: str
    conversation_id: str
    resource: str
    summary: str
    state: State
    waits_for: WaitsFor | None
    to_customer: Decimal
    currency: str | None
    explanation: str
    message: str  # in which the customer asked for it
    conditions: list[str]  # that were agreed to
    mandate: Mandate | None
    decision: Decided | None
    receipt: Report | None
    report: Report | None
    asked_at: datetime
    since: datetime


class Customer(Picture, frozen=True):
    customer_id: str
    pack: str
    problem: str | None = None  # why the profile and the records are missing
    focus: str | None = None  # the resource of the action that was named
    actions: list[Earlier]  # those on that resource, then the newest


@dataclass(frozen=True)
class Customers:
    client: Client
    pack: str | None = None
    language: Language | None = None  # that staff read; by default the shop's

    async def find(self, words: str) -> list[Match]:
        """Whoever has written under exactly that id is found too, with or without records."""
        words, pack, found = identifier(words, "search").strip(), self._agent.pack, []
        if pack.desk:
            async with asking_the_pack(self._say):
                found = await pack.desk.find(self._context(None), words)
        typed = checked_customer(words)
        is_listed = any(match.customer_id == typed for match in found)
        if not is_listed and await conversations.latest_of(self.client.pool, typed, pack.name):
            return [Match(customer_id=typed), *found]
        return found

    async def get(
        self, customer_id: str, *, action_id: str | None = None, record: str | None = None
    ) -> Customer:
        """With the record of that name, and that action's, however old they are."""
        db, pack, customer_id = self.client.pool, self._agent.pack, checked_customer(customer_id)
        focus = await actions.get(db, identifier(action_id, "action id")) if action_id else None
        if focus and focus.caller.customer_id != customer_id:
            raise Missing(f"{customer_id} has no action {action_id!r}.")
        names = [identifier(record, "record")] if record else []
        names += [focus.verdict.name] if focus else []
        picture, problem = Picture(), None
        if pack.desk and not is_visitor(customer_id):
            try:
                async with asking_the_pack(self._say):
                    picture = await pack.desk.picture(self._context(customer_id), names)
            except (ShopAway, InvalidInput) as error:  # what was decided is worth showing still
                problem = str(error)
        resource, ids = focus.verdict.resource if focus else None, [customer_id, *picture.other_ids]
        earlier = await actions.history(db, pack.name, ids, resource, _MOST_EARLIER)
        texts = await conversations.texts_of(db, [one.caller.request_id for one in earlier])
        return Customer(
            **dict(picture),
            customer_id=customer_id,
            pack=pack.name,
            problem=problem,
            focus=resource,
            actions=[self._earlier(one, texts.get(one.caller.request_id, "")) for one in earlier],
        )

    def _earlier(self, action: Action, message: str) -> Earlier:
        verdict, say = action.verdict, self._say
        derived = {
            "summary": headline(say.retell(verdict.summary)),
            "explanation": headline(say.retell(verdict.explanation)),
            "conditions": [
                headline(say.retell(one)) for one in verdict.conditions if action.consent
            ],
            "waits_for": action.waits_for,
            "message": message,
        }
        return Earlier(**{**dict(verdict), **dict(action.caller), **dict(action), **derived})

    @property
    def _agent(self) -> Agent:
        return self.client.registry[self.pack or self.client.settings.pack]

    @property
    def _say(self) -> Voice:
        return self._agent.voice(self.language or self.client.settings.language)

    def _context(self, customer_id: str | None) -> Context:
        ctx = self._agent.context(self.client.pool)
        return replace(ctx, customer_id=customer_id, say=self._say)


@contextlib.asynccontextmanager
async def asking_the_pack(say: Voice) -> AsyncIterator[None]:
    """A pack's own failures, in words for whoever asked."""
    try:
        async with asyncio.timeout(PACK_SECONDS):
            yield
    except ToolError as error:
        raise InvalidInput(headline(say(error.phrase, **error.values))) from None
    except (Unavailable, TimeoutError):
        raise ShopAway(headline(say("acting.unavailable"))) from None
