"""Actions that wait for staff, and deciding on those that need approval."""

import asyncio
import json
import logging
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from temporalio.service import RPCError

from deskhand.actions.gates import decided
from deskhand.core.actions import AT_A_GATE, Action, Decision
from deskhand.core.attachments import Attachment
from deskhand.core.contracts import DECIDE_SIGNAL
from deskhand.core.errors import DeskhandError
from deskhand.core.events.views import ActionView
from deskhand.core.language.voice import headline
from deskhand.core.messages import identifier
from deskhand.core.model import Json
from deskhand.core.text import Language
from deskhand.core.tools import ToolError
from deskhand.db import actions, attachments, proofs
from deskhand.desk.customer_words import words_of
from deskhand.runtime.client import Client

logger = logging.getLogger(__name__)

SIGNAL_SECONDS = 2


class TooLate(DeskhandError):
    """Something else came first: another member of staff, the customer or the deadline."""


class Waiting(ActionView, frozen=True):
    """An entry of a queue: of approvals, or of outside work."""

    age_seconds: int
    messages: list[str]  # all that the customer said in asking for it
    attachments: list[Attachment]  # all that they have sent in those conversations
    caution: str = ""  # what to know before carrying it out


class Decidable(Waiting, frozen=True):
    """An approval, with what decides it from Temporal's own tools. Keep it as a password is kept."""

    proof: str
    signal: Json  # the input of `decide`, in which to put one's name
    signal_command: str


@dataclass(frozen=True)
class Staff:
    client: Client
    language: Language | None = None  # that they read; by default the shop's

    async def queue(self, most: int | None = None) -> list[Waiting]:
        return await self.entries((await actions.awaiting_approval(self.client.pool))[:most])

    async def with_proofs(self, queue: Sequence[Waiting]) -> list[Decidable]:
        issued = await proofs.issue(self.client.pool, queue)
        return [self._decidable(entry, issued[entry.id]) for entry in queue]

    def _decidable(self, entry: Waiting, proof: str) -> Decidable:
        signal = {"approve": True, "by": "NAME", "proof": proof}
        command = ["temporal", "workflow", "signal", "--address", self.client.addresses.temporal]
        command += ["--namespace", self.client.temporal.namespace]
        command += ["--workflow-id", entry.workflow_id, "--name", DECIDE_SIGNAL]
        command += ["--input", json.dumps(signal)]
        return Decidable(
            **dict(entry), proof=proof, signal=signal, signal_command=shlex.join(command)
        )

    async def entries(self, found: Sequence[Action]) -> list[Waiting]:
        db, waiting = self.client.pool, []
        now = await actions.now(db)
        for action in found:
            followers = dict(await actions.followers(db, action.id))
            asked = [
                text
                for place, one in enumerate(followers)
                for text in await words_of(db, one, with_lead_up=place == 0)
            ]
            files = await attachments.in_conversations(db, list(followers.values()))
            texts = dict.fromkeys(filter(None, asked))
            age = max(0, int((now - action.since).total_seconds()))
            view = dict(self._view(action))
            caution = f"{self._if_restored(action)} {await self._caution(action)}".strip()
            waiting.append(
                Waiting(
                    **view,
                    age_seconds=age,
                    messages=list(texts),
                    attachments=files,
                    caution=caution,
                )
            )
        return waiting

    def _if_restored(self, action: Action) -> str:
        client = self.client
        say = client.voice_for(action.caller, self.language or client.settings.language)
        is_restored = action.is_open and client.installation.is_from_backup(action.asked_at)
        return headline(say("backup.action")) if say and is_restored else ""

    async def _caution(self, action: Action) -> str:
        agent = self.client.registry.agents.get(action.caller.pack)
        tool = agent.write_tool(action.tool, at_the_desk=True) if agent else None
        if not (agent and tool and tool.caution and action.waits_for == "task"):
            return ""
        write = agent.write_context(self.client.pool, action)
        if self.language:
            write = replace(write, say=agent.voice(self.language))
        try:
            return headline(await tool.caution(write, action.verdict))
        except ToolError as error:  # the queue must show even if this record cannot be read
            return headline(write.say(error.phrase, **error.values))

    async def decide(
        self, action_id: str, decision: Decision, terms: str | None = None, *, verified: bool = True
    ) -> ActionView:
        """The write in Postgres is the decision. If the signal is lost, a worker's sweep sends it.

        With `terms`, it counts only if the action is still as the supervisor saw it.
        """

        def move(action: Action, now: datetime) -> Action:
            is_as_seen = terms in (None, action.verdict.terms)
            return decided(action, decision, now, verified=verified) if is_as_seen else action

        action, took = await actions.change(
            self.client.pool, identifier(action_id, "action id"), move
        )
        if not took:
            raise TooLate(_what_stands(action))
        await wake(self.client, action)
        return self._view(action)

    async def action(self, action_id: str) -> ActionView:
        return self._view(await actions.get(self.client.pool, action_id))

    async def is_told(self, action_id: str) -> bool:
        """Whether a worker has nothing more to do about it for now."""
        action = await actions.get(self.client.pool, action_id)
        return action.is_closed or action.state in AT_A_GATE

    def _view(self, action: Action) -> ActionView:
        return self.client.action_view(action, self.language)


async def wake(client: Client, action: Action) -> None:
    """Tell its workflow of a change that is already stored. If this fails, a worker's sweep does."""
    try:
        await asyncio.wait_for(client.workflows.wake_action(action), SIGNAL_SECONDS)
    except (RPCError, TimeoutError):
        logger.warning("It is recorded, and will be acted on when Temporal is back.")


def _what_stands(action: Action) -> str:
    if action.state == "needs_confirmation":
        return f"Action {action.id} still needs the customer's confirmation, so it cannot be decided yet."
    if action.state == "awaiting_approval":
        return f"Action {action.id} has changed since you saw it. Look at it again."
    if decision := action.decision:
        verb = "approved" if decision.approve else "rejected"
        return f"Action {action.id} is already decided: {decision.by} {verb} it, and it is {action.state}."
    return f"Action {action.id} is not awaiting approval: it is {action.state}."
