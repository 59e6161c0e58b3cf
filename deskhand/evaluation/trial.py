"""Playing one case's conversation."""

import asyncio
import time
import uuid
from dataclasses import dataclass, field

import asyncpg

from deskhand.client import Client, compose
from deskhand.core.actions import Decision, Report
from deskhand.core.errors import InvalidInput
from deskhand.core.model import Record
from deskhand.core.views import RequestView
from deskhand.db.stories import stories_of
from deskhand.evaluation.cases import Case, Turn
from deskhand.evaluation.checks import Miss, Stage, database_miss, misses
from deskhand.evaluation.measures import Effort
from deskhand.staff import Staff
from deskhand.work import at_rest, report_work

STAFF = "evaluation"
TURN_SECONDS = 3600  # far above every budget, so that only a stuck request meets it


class Trial(Record, frozen=True):
    """One run of one case. It stops at the first turn that misses."""

    case: str
    pack: str
    seconds: float
    misses: list[Miss]
    transcript: list[str]
    efforts: list[Effort]

    @property
    def stage(self) -> Stage | None:
        return self.misses[0].stage if self.misses else None


@dataclass
class Player:
    client: Client
    case: Case
    conversation_id: str = field(default_factory=lambda: uuid.uuid4().hex[:16])
    views: list[RequestView] = field(default_factory=list)
    transcript: list[str] = field(default_factory=list)

    @property
    def pack(self) -> str:
        return self.case.pack or self.client.settings.pack

    async def play(self) -> Trial:
        began = time.monotonic()
        found = await self._turns() or await self._database()
        asked = list(dict.fromkeys(view.request_id for view in self.views))
        stories = await stories_of(self.client.pool, asked)
        return Trial(
            case=self.case.name,
            pack=self.pack,
            seconds=round(time.monotonic() - began, 3),
            misses=found,
            transcript=self.transcript,
            efforts=[Effort.of(story, self.client.settings) for story in stories],
        )

    async def _turns(self) -> list[Miss]:
        for turn in self.case.turns:
            self.transcript.append(f"> {turn.say or turn.decide or turn.report}")
            try:
                async with asyncio.timeout(TURN_SECONDS):
                    view = await (self._say(turn, turn.say) if turn.say else self._attend(turn))
            except InvalidInput as error:  # such as an outcome that this work does not have
                return [Miss(stage="arguments", detail=str(error))]
            if view is None:
                return [
                    Miss(stage="backend", detail=f"nothing awaits {turn.decide or turn.report!r}")
                ]
            self.views.append(view)
            self.transcript.append(view.reply)
            if found := list(misses(turn, view)):
                return found
        return []

    async def _say(self, turn: Turn, text: str) -> RequestView:
        client = self.client
        is_staff = client.registry[self.pack].pack.for_staff
        message = compose(
            client.registry,
            text,
            pack=self.pack,
            customer_id=None if is_staff else self.case.customer,
            staff=STAFF if is_staff else None,
            yes=turn.confirmed,
            context=turn.context,
        )
        view = await client.reply_to(await client.submit(message, self.conversation_id))
        return await at_rest(client, view.request_id)

    async def _attend(self, turn: Turn) -> RequestView | None:
        """The request that waited for a decision or a report, once it has told what came of it."""
        state = "awaiting_approval" if turn.decide else "awaiting_report"
        for asked in reversed(self.views):
            view = await at_rest(self.client, asked.request_id)
            for action in (action for action in view.actions if action.state == state):
                if turn.report:
                    report = Report(outcome=turn.report, by=STAFF, note=turn.note)
                    await report_work(self.client, action.id, report)
                else:
                    decision = Decision(approve=turn.decide == "approve", by=STAFF, note=turn.note)
                    await Staff(self.client).decide(action.id, decision)
                return await at_rest(self.client, view.request_id)
        return None

    async def _database(self) -> list[Miss]:
        found = []
        for query, expected in self.case.database.items():
            try:
                async with self.client.pool.acquire() as db, db.transaction(readonly=True):
                    found.append(database_miss(query, expected, await db.fetchval(query)))
            except asyncpg.PostgresError as error:  # one wrong query must not cost the whole run
                found.append(Miss(stage="backend", detail=f"{query}: it fails: {error}"))
        return [miss for miss in found if miss]
