"""Dropping the offers that were made for a reply which the customer never got."""

import uuid
from datetime import datetime

from deskhand.actions.gates import withdrawn
from deskhand.core.actions import Action
from deskhand.core.events import Replied
from deskhand.db import actions, buttons, conversations, drafts, event_log
from deskhand.db.connection import Connection, Pool


async def withdraw_unshown(pool: Pool, conversation_id: str) -> list[Action]:
    """The customer is not told, since they knew nothing of them. Returns those to be woken."""
    gone = []
    for found in await actions.followed_in(pool, conversation_id):
        if found.state == "needs_confirmation" and found.caller.conversation_id == conversation_id:
            async with pool.acquire() as db, db.transaction():
                action = await actions.get(db, found.id, lock=True)
                if not await _may_be_seen(db, action):
                    action, took = await actions.apply(db, action, _unless_agreed)
                    gone += [await _hushed(db, action)] if took else []
    return gone


def _unless_agreed(action: Action, now: datetime) -> Action:
    return action if action.consent else withdrawn(action, now)


async def _may_be_seen(db: Connection, action: Action) -> bool:
    """Whether a reply has shown it, or one that is on its way still may."""
    for conversation_id in {one for _, one in await actions.followers(db, action.id)}:
        is_shown = await buttons.language_of_offer(db, conversation_id, action.id)
        is_drafted = await drafts.waiting_in(db, conversation_id)
        if is_shown or is_drafted or await conversations.has_unanswered(db, conversation_id):
            return True
    return False


async def _hushed(db: Connection, action: Action) -> Action:
    """Mark its end as told, for each request that would tell it."""
    for request_id, _ in await actions.followers(db, action.id):
        log = await event_log.of_request(db, request_id)
        last = log.all(Replied)[-1]
        echo = Replied(
            id=uuid.uuid4().hex,
            status=last.status,
            text=last.text,
            told=[action.mark],
            is_held=last.is_held,
            is_echo=True,
        )
        await event_log.write(db, log.caller, echo)
    return action
