"""Planning what the customer says about actions that are open: yes, no, or "withdraw it"."""

import re
from collections.abc import Sequence

from deskhand.core.actions import AT_A_GATE, Action
from deskhand.core.agenda import Agenda
from deskhand.core.consent import Choice, response_in
from deskhand.core.contracts import ActionMove, Task
from deskhand.core.events import Answer, Note, Replied
from deskhand.core.recall import Recall
from deskhand.core.routing.mentions import matches
from deskhand.core.story import Story
from deskhand.core.voice import Voice
from deskhand.db import actions, conversations
from deskhand.db.connection import Queryable
from deskhand.pack import WriteTool
from deskhand.registry import Desk


async def answer_to_offer(
    db: Queryable, desk: Desk, story: Story, say: Voice, recall: Recall
) -> Agenda | None:
    """A yes covers only what the last reply showed before the yes was accepted."""
    if story.received.answer:
        return await _answer_by_id(db, desk, story, say, story.received.answer)
    shown = await conversations.last_reply_before(db, story)
    offers = dict(shown.offers) if shown else {}
    if not offers and recall.question:
        return None  # a yes then answers that question
    offered = [await actions.get(db, action_id) for action_id in offers]
    followed = offered or await actions.followed_in(db, story.conversation_id)
    pending = offered or [action for action in followed if action.state == "needs_confirmation"]
    response = response_in(story.received.text, [_choice(desk, action) for action in pending])
    if response is None or not followed or (response.says == "no" and not pending):
        return None
    if not pending:
        return Agenda(notes=[Note(text=say("action.nothing_to_confirm"))])
    if response.says == "no" and (offered or response.chosen):
        return Agenda(
            _tasks(desk, "decline_action", [pending[i] for i in response.chosen] or pending)
        )
    if offered and response.chosen:
        return Agenda(_tasks(desk, "confirm_action", [offered[i] for i in response.chosen], offers))
    note = Note(text=say("action.which" if pending[1:] else "action.not_shown"))
    return Agenda(_tasks(desk, "show_action", pending), [note])


async def _answer_by_id(
    db: Queryable, desk: Desk, story: Story, say: Voice, answer: Answer
) -> Agenda:
    """A button names its action, so it may be an older one. It still covers only what was shown."""
    followed = await actions.followed_in(db, story.conversation_id)
    meant = [action for action in followed if action.id == answer.action_id]
    if not meant:
        return Agenda(notes=[Note(text=say("action.nothing_to_confirm"))])
    if not answer.confirms:
        return Agenda(_tasks(desk, "decline_action", meant))
    replies = await conversations.replies_offering(db, story, answer.action_id)
    if terms := _terms_seen(answer, replies):
        return Agenda(_tasks(desk, "confirm_action", meant, {answer.action_id: terms}))
    return Agenda(_tasks(desk, "show_action", meant), [Note(text=say("action.not_shown"))])


def _terms_seen(answer: Answer, replies: Sequence[Replied]) -> str | None:
    """A sender that names none may know only the first reply to each message, and no later change."""
    if answer.terms is None:
        replies = [reply for reply in replies if reply.id == "0"][-1:] or replies[:1]
    shown = (dict(reply.offers)[answer.action_id] for reply in replies)
    return next((terms for terms in shown if answer.terms in (None, terms)), None)


async def withdrawal(db: Queryable, desk: Desk, story: Story, name: str, say: Voice) -> Agenda:
    """`name` is what the customer called the order, if they named one."""
    theirs = [
        action
        for action in await actions.of_customer(db, story.caller.customer_id)
        if action.caller.pack == desk.pack.name
        and name.lstrip("#").casefold() in ("", action.verdict.name.lstrip("#").casefold())
    ]
    here = [a for a in theirs if a.caller.conversation_id == story.conversation_id]
    kinds = [
        t.name
        for t in desk.tools.values()
        if isinstance(t, WriteTool) and matches([t.verbs], _object_of(story))
    ]
    # A bare "never mind" reaches only what this conversation has asked for.
    within = [
        a
        for a in (theirs if name or kinds else here)
        if a.state in AT_A_GATE and (not kinds or a.tool in kinds)
    ]
    meant = [a for a in within if a in here] or within
    if len(meant) == 1 or len({(a.tool, a.verdict.resource) for a in meant}) == 1:
        return Agenda(_tasks(desk, "withdraw_action", meant))
    if meant:
        return Agenda(notes=[Note(text=say("action.which_to_withdraw"), status="needs_input")])
    too_late = [a for a in (theirs if name else here) if a.state in ("running", "unknown", "done")]
    return Agenda(
        _tasks(desk, "show_action", too_late[:1]), [Note(text=say("action.nothing_to_withdraw"))]
    )


def _object_of(story: Story) -> str:
    """The message without its first "cancel", which is the withdrawing and not what is withdrawn."""
    return re.sub(
        r"\bcancel\b|取消", "", story.received.text, count=1, flags=re.IGNORECASE | re.ASCII
    )


def _choice(desk: Desk, action: Action) -> Choice:
    tool = desk.tools.get(action.tool)
    return Choice(
        action.verdict.name, tool.verbs if isinstance(tool, WriteTool) else WriteTool.verbs
    )


def _tasks(
    desk: Desk, move: ActionMove, chosen: Sequence[Action], terms: dict[str, str] | None = None
) -> list[Task]:
    return [
        Task(
            id=f"{move}_{number}",
            tool=move,
            args={"action_id": action.id} | ({"terms": terms[action.id]} if terms else {}),
            writes=True,
            backend="actions",
            timeout=desk.toolbox.timeout,
            attempts=0,  # without limit: a yes must not be lost to an outage
        )
        for number, action in enumerate(chosen, 1)
    ]
