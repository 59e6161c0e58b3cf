"""Erasing a customer or a conversation: the records in one transaction, then Temporal's histories.

That transaction notes the histories, so whatever interrupts the rest, another run finishes it.
"""

import asyncio
import contextlib
import shlex
import time
from collections import Counter
from dataclasses import dataclass, replace

import asyncpg
from temporalio.service import RPCError

from deskhand.core.actions import AT_A_GATE, Action
from deskhand.core.checks import Check
from deskhand.core.erasure import Erased, Receipt, Subject
from deskhand.core.errors import DeskhandError, InvalidInput
from deskhand.core.messages import checked_customer, identifier
from deskhand.core.tools import NoAnswer, NotFound, Unavailable
from deskhand.core.visitors import is_visitor
from deskhand.db import conversations, copies, erasures
from deskhand.db.connection import Connection, Queryable
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import Client

POLL_SECONDS = 0.25
WORKFLOWS_A_QUERY = 50  # Temporal allows few queries a second


class Refused(DeskhandError):
    """Something of the customer's is still open, so nothing was erased."""


class Busy(Refused):
    """What is open needs no person, and should end in a moment."""


class Unfinished(DeskhandError):
    """The records are gone, but not yet every history."""


async def erase(client: Client, customer_id: str, wait: float) -> Receipt:
    """Waits up to `wait` seconds in all, for replies under way and for Temporal."""
    deadline, subject = time.monotonic() + wait, Subject(customer_id=checked_customer(customer_id))
    own = _Erasure(client, subject, deadline)
    others = [replace(own, subject=other) for other in await _also_known_as(client, subject)]
    for one in [own, *others] if others else ():  # so that a refusal leaves all of them whole
        with contextlib.suppress(Busy):
            await one.check(client.pool)
    removed = Counter[str]()
    for one in [*others, own]:
        receipt = await one.run()
        removed.update(receipt.removed)
    return receipt.model_copy(update={"removed": dict(removed)})


async def erase_conversation(client: Client, conversation_id: str, wait: float) -> Receipt:
    """The same for one conversation of a guest, a visitor or staff, who are no customers."""
    subject = Subject(conversation_id=identifier(conversation_id, "conversation id"))
    return await _Erasure(client, subject, time.monotonic() + wait).run()


async def erase_in_packs(registry: Registry, db: Connection, subject: Subject) -> Erased:
    removed: dict[str, int] = {}
    kept: dict[str, int] = {}
    for name, agent in registry.agents.items():
        if agent.pack.erase and subject.customer_id:
            done = await agent.pack.erase(
                replace(agent.context(db), customer_id=subject.customer_id)
            )
            removed |= {f"{name}.{kind}": count for kind, count in done.removed.items()}
            kept |= {f"{name}.{kind}": count for kind, count in done.kept.items()}
    return Erased(removed=removed, kept=kept)


async def erasure_checks(db: Queryable) -> list[Check]:
    """Only the command finishes an erasure, and whoever began it may no longer know whose."""
    return [
        Check(
            "erasure",
            "warning",
            f"Begun at {one.started_at:%F %T %Z}, and not finished. "
            f"Run `deskhand erase --{one.kind} {shlex.quote(one.name)}`.",
        )
        for one in await erasures.all_unfinished(db)
    ]


async def _also_known_as(client: Client, subject: Subject) -> list[Subject]:
    """Only ids under which something is left to erase, since each gets a receipt that names it."""
    pool, others = client.pool, []
    for agent in client.registry.agents.values():
        context = replace(agent.context(pool), customer_id=subject.customer_id)
        try:
            ids = await agent.pack.other_ids(context) if agent.pack.other_ids else ()
        except (NoAnswer, Unavailable):
            raise Busy(
                "The shop cannot be reached for the customer's other id. Try again."
            ) from None
        others += [Subject(customer_id=one) for one in ids]
    return [
        other
        for other in others
        if await erasures.has_conversations(pool, other) or await erasures.unfinished(pool, other)
    ]


@dataclass(frozen=True)
class _Erasure:
    client: Client
    subject: Subject
    deadline: float

    async def run(self) -> Receipt:
        await copies.drop_abandoned(self.client.pool)
        try:
            begun = await self._remove_records()
        except Refused as refusal:
            if not (earlier := await erasures.unfinished(self.client.pool, self.subject)):
                raise
            await self._remove_histories(earlier)
            raise Refused(
                f"Erasure {earlier.id} is now finished, but more has been written since. {refusal}"
            ) from None
        return await self._remove_histories(begun)

    async def _remove_records(self) -> Receipt:
        while True:
            try:
                await self.check(self.client.pool)  # first without holding anyone up
                return await self._remove_under_lock()
            except Busy:
                if not await self._pause():
                    raise

    async def _remove_histories(self, begun: Receipt) -> Receipt:
        pool, again = self.client.pool, "Run the same command again to finish."
        asked: set[tuple[str, str]] = set()
        while True:
            try:
                left = await self._delete_runs(begun.id, asked)
            except RPCError as error:
                raise Unfinished(
                    "The records are erased, but Temporal did not delete their "
                    f"histories: {error.message}. {again}"
                ) from None
            async with pool.acquire() as db, db.transaction():
                if receipt := await erasures.finish(db, begun.id):
                    return receipt
            if not await self._pause():
                raise Unfinished(
                    "The records are erased, and Temporal is still deleting "
                    f"{left} of their histories. {again}"
                )

    async def _remove_under_lock(self) -> Receipt:
        addresses = await self._mail_addresses()
        try:
            async with self.client.pool.acquire() as db, db.transaction():
                await erasures.hold_off_writers(db)
                await erasures.claim_mail_from(db, addresses, self.subject)
                await self.check(db)
                by_packs = await erase_in_packs(self.client.registry, db, self.subject)
                return await erasures.remove(db, self.subject, self.client.installation, by_packs)
        except (asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError):
            raise Busy("A long transaction is in the way of the erasure. Try again.") from None

    async def _mail_addresses(self) -> list[str]:
        """Asked before the lock is taken, since a live shop may have to say."""
        pool, customer_id, found = self.client.pool, self.subject.customer_id, []
        if not (customer_id and await erasures.has_visitors_by_mail(pool)):
            return []
        for agent in self.client.registry.agents.values():
            if visitors := agent.pack.visitors:
                context = replace(agent.context(pool), customer_id=customer_id)
                try:
                    found.append(await visitors.address_of(context))
                except NotFound:
                    continue
                except (NoAnswer, Unavailable):
                    raise Busy("The shop did not give the customer's address. Try again.") from None
        return [address.lower() for address in found if address]

    async def check(self, db: Queryable) -> None:
        one = self.subject.conversation_id
        found = await conversations.find(db, one) if one else None
        if found and found.customer_id and not is_visitor(found.customer_id):
            raise InvalidInput(
                f"Conversation {one} belongs to the customer {found.customer_id}, whose words are "
                "also in their other records. Erase them with --customer."
            )
        actions = await erasures.unclosed_actions(db, self.subject)
        lines = [f"- action {a.id}, {a.tool} on {a.verdict.name}: {_way_out(a)}" for a in actions]
        lines += [
            f"- request {request_id} has no reply yet: check that a worker is running"
            for request_id in await erasures.unanswered_requests(db, self.subject)
        ]
        if lines:
            kind = Refused if any(a.state in AT_A_GATE or a.needs_person for a in actions) else Busy
            whose = f"{self.subject.kind.capitalize()} {self.subject.name}"
            heading = f"{whose} cannot be erased while these are open:"
            raise kind("\n".join([heading, *lines]))

    async def _delete_runs(self, erasure_id: str, asked: set[tuple[str, str]]) -> int:
        """Ask once for each run's deletion, and strike off the workflows that have none left."""
        pool, workflows = self.client.pool, self.client.workflows
        noted, left = await erasures.histories_left(pool, erasure_id), 0
        for start in range(0, len(noted), WORKFLOWS_A_QUERY):
            batch = noted[start : start + WORKFLOWS_A_QUERY]
            runs = await workflows.runs_of(batch)
            for run in runs - asked:
                await workflows.delete(*run)
            asked |= runs
            gone = set(batch) - {workflow_id for workflow_id, _ in runs}
            await erasures.strike_off(pool, erasure_id, gone)
            left += len(runs)
        return left

    async def _pause(self) -> bool:
        """False if the time is up."""
        await asyncio.sleep(POLL_SECONDS)
        return time.monotonic() < self.deadline


_AWAITED = {
    "goods": "the goods to come back",
    "task": "staff to carry it out",
    "claim": "staff to settle it",
    "work": "outside work",
}


def _way_out(action: Action) -> str:
    match action.state:
        case "needs_confirmation":
            return (
                f"the customer can confirm or decline it; it expires {action.expires_at:%F %R %Z}"
            )
        case "awaiting_approval":
            return "it awaits approval; decide it with `deskhand approvals`"
        case "awaiting_report":
            return (
                f"it waits for {_AWAITED[action.verdict.waits_for or 'work']}; finish it with "
                f"`deskhand work report {action.id} …`, or call it off with `deskhand work stop`"
            )
        case "queued":
            return f"it waits for its turn; call it off with `deskhand work stop {action.id}`"
        case "unknown" if action.needs_person:
            return f"look it up in its backend, then `deskhand actions settle {action.id} …`"
        case "unknown":
            return "its outcome is not known yet, and a worker is asking its backend"
    return f"it is {action.state} and not yet closed; check that a worker is running"
