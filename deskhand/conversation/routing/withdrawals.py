"""Which open action "withdraw it" means."""

import re

from deskhand.actions.moves import move_tasks
from deskhand.conversation.next_steps import NextSteps
from deskhand.conversation.turn import Turn
from deskhand.core.events import Note
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.mentions import matches
from deskhand.db import actions
from deskhand.sdk.tools import WriteTool


async def withdrawal(turn: Turn, name: str) -> NextSteps:
    """`name` is what the customer called the order, if they named one."""
    db, agent, log, say = turn.ctx.db, turn.agent, turn.log, turn.ctx.say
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
    asked = [a for a in theirs if not kinds or a.tool in kinds]
    if kinds:  # "my refund" is also one that began elsewhere and has come up here
        here = [a for a in asked if a.id in {one.id for one in turn.actions}]
    # Another conversation's request must be named: by its order, or by a kind that none here has.
    reach = asked if name or (kinds and not here) else here
    within = [a for a in reach if a.can_be_withdrawn]
    meant = [a for a in within if a in here] or within
    if meant and not name and not here:  # they may mean one that it is too late for
        meant = [a for a in reach if a.is_open]
    if len({(a.tool, a.verdict.resource) for a in meant}) == 1:
        in_time = [a for a in meant if a.can_be_withdrawn]
        return NextSteps(move_tasks(agent, "withdraw_action", in_time))
    if meant:
        return NextSteps(notes=[Note(text=say("action.which_to_withdraw"), status="needs_input")])
    too_late = [a for a in (theirs if name else here) if a.is_open or a.state == "done"][:1]
    if too_late and too_late[0].is_open:
        phrase = "past_recall"
    elif kinds and any(a.can_be_withdrawn for a in asked):
        phrase = "name_to_withdraw"
    else:
        phrase = "nothing_to_withdraw"
    return NextSteps(
        move_tasks(agent, "show_action", too_late), [Note(text=say(f"action.{phrase}"))]
    )


def _object_of(log: RequestLog) -> str:
    """The message without its first "cancel", which is the withdrawing and not what is withdrawn."""
    return re.sub(
        r"\bcancel\b|取消", "", log.received.text, count=1, flags=re.IGNORECASE | re.ASCII
    )
