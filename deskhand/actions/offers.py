"""One offer taking another's place: a correction, or another remedy for the same goods."""

from collections.abc import Sequence

from deskhand.actions.gates import replaced
from deskhand.core.actions import Action
from deskhand.core.contracts import Caller
from deskhand.core.events import Replaced
from deskhand.db import actions, event_log
from deskhand.db.connection import Connection


def rivals_of(new: Action, others: Sequence[Action], corrects: str | None = None) -> list[Action]:
    """Those of the open actions on its resource that it corrects, or that cannot stand beside it."""
    if new.verdict.outcome == "refuse" or not new.verdict.needs_consent:
        return []
    return [
        old
        for old in others
        if old.can_be_replaced
        and old.sameness != new.sameness
        and old.caller.request_id != new.caller.request_id
        and (old.id == corrects or _overlap(old, new))
    ]


def agreed_to(rivals: Sequence[Action]) -> list[str]:
    """These are withdrawn only once the new offer is accepted, as that offer says."""
    return [old.id for old in rivals if old.state != "needs_confirmation"]


async def replace(
    db: Connection, caller: Caller, new: Action, rivals: Sequence[Action]
) -> list[Action]:
    """Withdraw the locked rivals whose time has come, and have this request tell of it."""
    is_accepted = new.consent == new.verdict.terms and new.state not in ("refused", "expired")
    gone = []
    for old in rivals:
        if old.state == "needs_confirmation" or (is_accepted and old.id in new.replaces):
            old, took = await actions.apply(db, old, replaced)
            if took:
                await event_log.write(db, caller, Replaced(action_id=old.id))
                gone.append(old)
    return gone


def _overlap(old: Action, new: Action) -> bool:
    """Where a pack does not say what its writes touch, only a correction is recognised."""
    if old.verdict.touches and new.verdict.touches:
        return not set(old.verdict.touches).isdisjoint(new.verdict.touches)
    is_here = old.caller.conversation_id == new.caller.conversation_id
    return is_here and old.tool == new.tool and old.state == "needs_confirmation"
