"""Which open action "withdraw it" means."""

import re

from deskhand.actions.moves import move_tasks
from deskhand.conversation.next_steps import NextSteps
from deskhand.core.events import Note
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.mentions import matches
from deskhand.core.language.voice import Voice
from deskhand.db import actions
from deskhand.db.connection import Queryable
from deskhand.packs.loading.agent import Agent
from deskhand.sdk.tools import WriteTool


async def withdrawal(
    db: Queryable, agent: Agent, log: RequestLog, name: str, say: Voice
) -> NextSteps:
    """`name` is what the customer called the order, if they named one."""
    whole = await actions.of_customer(db, log.caller.customer_id)
    known = {action.id for action in await actions.without_secrets(db, whole)}
    known |= {  # they can call off what they asked for here, though its offer is still a draft
        action.id
        for action in whole
        if action.state == "needs_confirmation"
        and action.caller.conversation_id == log.conversation_id
    }
    theirs = [
        action
        for action in whole
        if action.id in known
        and action.caller.pack == agent.pack.name
        and name.lstrip("#").casefold() in ("", action.verdict.name.lstrip("#").casefold())
    ]
    here = [a for a in theirs if a.caller.conversation_id == log.conversation_id]
    kinds = [
        t.name
        for t in agent.tools.values()
        if isinstance(t, WriteTool) and matches([t.verbs], _object_of(log))
    ]
    # A bare "never mind" reaches only what this conversation has asked for.
    within = [
        a
        for a in (theirs if name or kinds else here)
        if a.can_be_withdrawn and (not kinds or a.tool in kinds)
    ]
    meant = [a for a in within if a in here] or within
    if len(meant) == 1 or len({(a.tool, a.verdict.resource) for a in meant}) == 1:
        return NextSteps(move_tasks(agent, "withdraw_action", meant))
    if meant:
        return NextSteps(notes=[Note(text=say("action.which_to_withdraw"), status="needs_input")])
    too_late = [a for a in (theirs if name else here) if a.is_open or a.state == "done"][:1]
    phrase = "past_recall" if too_late and too_late[0].is_open else "nothing_to_withdraw"
    return NextSteps(
        move_tasks(agent, "show_action", too_late), [Note(text=say(f"action.{phrase}"))]
    )


def _object_of(log: RequestLog) -> str:
    """The message without its first "cancel", which is the withdrawing and not what is withdrawn."""
    return re.sub(
        r"\bcancel\b|取消", "", log.received.text, count=1, flags=re.IGNORECASE | re.ASCII
    )
