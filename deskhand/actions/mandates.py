"""Opening an action that staff ask for on a customer's behalf. From there it goes as any does."""

from collections.abc import Sequence
from datetime import datetime

from deskhand.actions import gates, offers
from deskhand.core.actions import Action, Decided, Timeouts
from deskhand.core.contracts import Limits, Schedule
from deskhand.core.events import Followed, Planned, Received, Replied, Route
from deskhand.core.plans.tasks import Task
from deskhand.db import actions, drafts, event_log
from deskhand.db.connection import Connection

_STEP = "for_the_customer"


def through_its_gates(draft: Action, now: datetime, timeouts: Timeouts, *, decides: bool) -> Action:
    """Staff's word is the consent. One who `decides` also approves it, on these terms alone."""
    verdict, decision = draft.verdict, None
    assert draft.mandate
    if decides:
        given_for = {"terms": verdict.terms, "rule": verdict.rule}
        decision = Decided(approve=True, by=draft.mandate.by, verified=True, at=now, **given_for)
    draft = draft.model_copy(update={"consent": verdict.terms, "decision": decision})
    return gates.gated(draft, verdict, now, timeouts)


async def open_action(db: Connection, action: Action, rivals: Sequence[Action]) -> list[Action]:
    """Store it with a request of its own, through which its workflow tells the customer.

    That request is an aside, and is answered at once, so no turn waits for it or builds on it.
    Returns the locked rivals that it has replaced.
    """
    caller = action.caller
    assert action.mandate
    whose = caller.model_dump(include={"customer_id", "pack", "language"})
    await event_log.open_request(db, caller, Received(**whose, acted_by=action.mandate.by))
    limits = Limits(seconds=0, tool_calls=0, backend_calls=0, replans=0)
    never_run = {"backend": "actions", "timeout": 0, "attempts": 0}
    task = Task(id=_STEP, tool=action.tool, args=action.args, writes=True, **never_run)
    schedule = Schedule(caller=caller, limits=limits, tasks=[task])
    # As with a draft, the customer's stream leaves out the step of a gift that may come to nothing.
    plan = Planned(
        route=Route(), schedule=schedule, is_aside=True, may_be_held=action.is_unpromised
    )
    await event_log.write(db, caller, plan)
    gone = await offers.replace(db, caller, action, rivals)  # first, since one may be its twin
    await actions.save(db, action)
    await event_log.write(db, caller, Followed(step=_STEP, action_id=action.id))
    await event_log.write(db, caller, Replied(id="0", status="waiting", text="", is_echo=True))
    await _drop_empty_drafts(db, gone)
    return gone


async def _drop_empty_drafts(db: Connection, gone: Sequence[Action]) -> None:
    """One that only made these offers has nothing left to send."""
    for conversation_id in sorted({old.caller.conversation_id for old in gone}):
        draft = await drafts.waiting_in(db, conversation_id)
        offered = dict(draft.reply.offers) if draft and not draft.text else {}
        if offered and offered.keys() <= {old.id for old in gone}:
            await drafts.overtake(db, conversation_id)
