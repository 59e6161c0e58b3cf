"""Playing one case's conversation."""

import asyncio
import time
import uuid
from dataclasses import dataclass, field
from typing import Literal

import asyncpg
from pydantic import Field

from deskhand.core.actions import Decision, Report
from deskhand.core.errors import InvalidInput
from deskhand.core.events import ButtonPress, Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.events.views import ActionView, RequestView
from deskhand.core.model import Record
from deskhand.core.questions import Choice
from deskhand.core.text import canonical
from deskhand.db import conversations
from deskhand.db.request_logs import logs_of
from deskhand.desk.approvals import Staff
from deskhand.desk.work import at_rest, report_work
from deskhand.evaluation.cases import Case, Turn
from deskhand.evaluation.checks import Miss, Stage, database_miss, end_misses, misses
from deskhand.evaluation.measures import Effort
from deskhand.evaluation.recording import offers_in
from deskhand.evaluation.simulator import Said, SimulatedCustomer, SimulatorFailure
from deskhand.runtime.client import Client, compose

STAFF = "evaluation"
TURN_SECONDS = 3600  # far above every budget, so that only a stuck request meets it


Ending = Literal["done", "handed_off", "out_of_turns"]


class Trial(Record, frozen=True):
    """One run of one case. It stops at the first turn that misses."""

    case: str
    pack: str
    seconds: float = 0
    misses: list[Miss] = Field(default_factory=list)
    transcript: list[str] = Field(default_factory=list)
    efforts: list[Effort] = Field(default_factory=list)
    ending: Ending | None = None  # why a simulated customer stopped
    customer_tokens: int = 0
    skipped: str | None = None  # why it was not played
    error: str | None = None  # why it could not be played to its end

    @property
    def stage(self) -> Stage | None:
        return self.misses[0].stage if self.misses else None

    @property
    def is_judged(self) -> bool:
        return not (self.skipped or self.error)


@dataclass
class Player:
    client: Client
    case: Case
    customer: SimulatedCustomer | None = None  # if the case has a goal
    conversation_id: str = field(default_factory=lambda: uuid.uuid4().hex[:16])
    views: list[RequestView] = field(default_factory=list)
    transcript: list[str] = field(default_factory=list)

    @property
    def pack(self) -> str:
        return self.case.pack or self.client.settings.pack

    async def play(self) -> Trial:
        began = time.monotonic()
        found, ending, error = [], None, None
        try:
            ending = await self._converse(self.customer) if self.customer else None
            found = await self._turns() or await self._end_state()
        except SimulatorFailure as failure:
            error = f"The customer could not be played. {failure}"
        except InvalidInput as refusal:  # such as an outcome that this work does not have
            found = [Miss(stage="arguments", detail=str(refusal))]
        return Trial(
            case=self.case.name,
            pack=self.pack,
            seconds=round(time.monotonic() - began, 3),
            misses=found,
            transcript=self.transcript,
            efforts=[Effort.of(log, self.client.settings) for log in await self._logs()],
            ending=ending,
            customer_tokens=self.customer.tokens if self.customer else 0,
            error=error,
        )

    async def _converse(self, customer: SimulatedCustomer) -> Ending:
        chat: list[Said] = []
        for _ in range(self.case.max_turns):
            move = await customer.next_move(chat)
            if not move.message.strip():
                return "done"
            self.transcript.append(f"> {move.message}")
            async with asyncio.timeout(TURN_SECONDS):
                self.views.append(view := await self._say(Turn(say=move.message)))
            heard = sum(speaker == "agent" for speaker, _ in chat)
            replies = [reply.text for reply in await self._replies()][heard:]
            self.transcript += replies
            chat += [("customer", move.message), *(("agent", text) for text in replies)]
            if view.status == "handed_off":
                return "handed_off"
            # Models call themselves done with their last request, before they have seen its fate.
            if move.done and view.status not in ("needs_input", "needs_confirmation"):
                return "done"
        return "out_of_turns"

    async def _turns(self) -> list[Miss]:
        for turn in self.case.turns:
            done = turn.say or turn.choice or turn.press or turn.decide or turn.report
            self.transcript.append(f"> {done}")
            async with asyncio.timeout(TURN_SECONDS):
                view = await (self._attend(turn) if turn.decide or turn.report else self._say(turn))
            if view is None:
                return [
                    Miss(stage="backend", detail=f"nothing awaits {turn.decide or turn.report!r}")
                ]
            self.views.append(view)
            self.transcript.append(view.reply)
            if found := list(misses(turn, view)):
                return found
        return []

    async def _say(self, turn: Turn) -> RequestView:
        client = self.client
        is_staff = client.registry[self.pack].pack.for_staff
        choice = self._choice(turn.choice) if turn.choice else None
        message = compose(
            client.registry,
            choice.label if choice else turn.say or turn.press or "",
            pack=self.pack,
            customer_id=None if is_staff else self.case.customer,
            staff=STAFF if is_staff else None,
            yes=turn.confirmed,
            context=turn.context,
            answer=await self._button(turn) if turn.press else None,
        )
        if choice:
            message = await client.with_choice(message, self.conversation_id, choice.id)
        view = await client.reply_to(await client.submit(message, self.conversation_id))
        return await at_rest(client, view.request_id)

    async def _button(self, turn: Turn) -> ButtonPress:
        shown = offers_in(await self._replies())
        place = turn.offer or len(shown)
        if not 0 < place <= len(shown):
            raise InvalidInput(f"there is no such offer to press: {len(shown)} have been shown")
        action_id, terms = shown[place - 1]
        return ButtonPress(action_id=action_id, confirms=turn.press == "confirm", terms=terms)

    def _choice(self, named: str) -> Choice:
        shown = next((view.choices for view in reversed(self.views) if view.choices), [])
        exact = [choice for choice in shown if named in (choice.id, choice.label)]
        meant = exact or [choice for choice in shown if named.casefold() in choice.label.casefold()]
        if len(meant) != 1:
            labels = canonical([choice.label for choice in shown])
            raise InvalidInput(f"{named!r} names {len(meant)} of the choices shown: {labels}")
        return meant[0]

    async def _attend(self, turn: Turn) -> RequestView | None:
        """The request that waited for a decision or a report, once it has told what came of it."""
        state = "awaiting_approval" if turn.decide else "awaiting_report"
        for asked in reversed(self.views):
            view = await at_rest(self.client, asked.request_id)
            for action in view.actions:
                if action.state == state and turn.about in (None, action.name):
                    await self._act_on(action, turn)
                    return await at_rest(self.client, view.request_id)
        return None

    async def _act_on(self, action: ActionView, turn: Turn) -> None:
        if turn.report:
            report = Report(outcome=turn.report, by=STAFF, note=turn.note, items=turn.items)
            await report_work(self.client, action.id, report)
        else:
            approve = turn.decide == "approve"
            decision = Decision(approve=approve, by=STAFF, note=turn.note, at_once=turn.at_once)
            await Staff(self.client).decide(action.id, decision)

    async def _logs(self) -> list[RequestLog]:
        asked = list(dict.fromkeys(view.request_id for view in self.views))
        return await logs_of(self.client.pool, asked)

    async def _replies(self) -> list[Replied]:
        said = await conversations.said_in(self.client.pool, self.conversation_id)
        return [entry.event for entry in said if isinstance(entry.event, Replied)]

    async def _end_state(self) -> list[Miss]:
        """Several requests may know of one action, and its latest revision is what stands."""
        known = (action for log in await self._logs() for action in log.actions.values())
        latest = {action.id: action for action in sorted(known, key=lambda one: one.revision)}
        actions = [ActionView.of(action, self.client.installation) for action in latest.values()]
        return [*end_misses(self.case, actions, await self._replies()), *await self._database()]

    async def _database(self) -> list[Miss]:
        found = []
        for query, expected in self.case.database.items():
            try:
                async with self.client.pool.acquire() as db, db.transaction(readonly=True):
                    found.append(database_miss(query, expected, await db.fetchval(query)))
            except asyncpg.PostgresError as error:  # one wrong query must not cost the whole run
                found.append(Miss(stage="backend", detail=f"{query}: it fails: {error}"))
        return [miss for miss in found if miss]
