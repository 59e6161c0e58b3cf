"""Which open action "withdraw it" means."""

import re
from collections.abc import Sequence

from deskhand.actions.moves import move_tasks
from deskhand.conversation.next_steps import NextSteps
from deskhand.conversation.turn import Turn
from deskhand.core.actions import Action
from deskhand.core.events import Note
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.mentions import matches
from deskhand.core.language.voice import Voice
from deskhand.core.questions import MOST_OPTIONS, Option, Question
from deskhand.db import actions
from deskhand.sdk.tools import WriteTool


async def requests_of(turn: Turn) -> list[Action]:
    """The customer's in this pack, from any conversation."""
    db, log = turn.ctx.db, turn.log
    whole = await actions.of_customer(db, log.caller.customer_id)
    known = {action.id for action in await actions.without_secrets(db, whole)}
    known |= {  # they can call off what they asked for here, though its offer is still a draft
        action.id
        for action in whole
        if action.state == "needs_confirmation"
        and action.caller.conversation_id == log.conversation_id
    }
    return [one for one in whole if one.id in known and one.caller.pack == turn.agent.pack.name]


async def withdrawal(turn: Turn, name: str, *, is_guided: bool) -> NextSteps:
    """`name` is what the customer called the order or the return, if they named one.

    `is_guided` says that they picked this from a menu, after words that may have named any request.
    """
    agent, log, say = turn.agent, turn.log, turn.ctx.say
    requests = [*await turn.open_under_other_ids(), *await requests_of(turn)]
    theirs = [action for action in requests if not name or _is_called(name, action)]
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
    # They may mean one that it is too late for, so that one counts as another.
    is_in_doubt = sum(a.is_open for a in (asked if is_guided else reach)) > 1
    if is_in_doubt and (some := [a for a in asked if a.can_be_withdrawn] if is_guided else within):
        return _which_of(some, say)
    if within:
        return NextSteps(move_tasks(agent, "withdraw_action", within))
    too_late = [a for a in (theirs if name else here) if a.is_open or a.state == "done"][:1]
    if not any(a.can_be_withdrawn for a in asked):
        too_late = [a for a in (*too_late, *asked) if a.is_open][:1] or too_late
    if too_late and too_late[0].is_open:
        phrase = "past_recall"
    elif kinds and any(a.can_be_withdrawn for a in asked):
        phrase = "name_to_withdraw"
    elif others := [a for a in requests if a.can_be_withdrawn]:
        return _which_of(others, say)
    else:
        phrase = "nothing_to_withdraw"
    return NextSteps(
        move_tasks(agent, "show_action", too_late), [Note(text=say(f"action.{phrase}"))]
    )


async def picked_withdrawal(turn: Turn, option: Option) -> NextSteps:
    theirs = [*await turn.open_under_other_ids(), *await requests_of(turn)]
    picked = [action for action in theirs if action.id == option.args["action_id"]]
    if any(action.can_be_withdrawn for action in picked):
        return NextSteps(move_tasks(turn.agent, "withdraw_action", picked))
    phrase = "past_recall" if any(action.is_open for action in picked) else "name_to_withdraw"
    note = Note(text=turn.ctx.say(f"action.{phrase}"))
    return NextSteps(move_tasks(turn.agent, "show_action", picked), [note])


def _is_called(name: str, action: Action) -> bool:
    names = filter(None, [action.verdict.name, action.return_number])
    return name.lstrip("#").casefold() in {one.lstrip("#").casefold() for one in names}


def _which_of(open_actions: Sequence[Action], say: Voice) -> NextSteps:
    options = [
        Option(label=one.verdict.summary, move="withdraw_action", args={"action_id": one.id})
        for one in open_actions[: MOST_OPTIONS - 1]
    ]
    options.append(Option(label=say("action.withdraw_none"), move="decline_action"))
    question = Question(text=say("action.which_to_withdraw"), options=options)
    return NextSteps(notes=[Note(text=question.text, status="needs_input")], question=question)


def _object_of(log: RequestLog) -> str:
    """The message without its first "cancel", which is the withdrawing and not what is withdrawn."""
    return re.sub(
        r"\bcancel\b|取消", "", log.received.text, count=1, flags=re.IGNORECASE | re.ASCII
    )
