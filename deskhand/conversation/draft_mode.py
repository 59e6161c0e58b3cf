"""Whether a request's replies are only drafts, which staff must send."""

from collections.abc import Iterable

from deskhand.core.actions import Action
from deskhand.core.events import Planned, Reasoned
from deskhand.core.events.request_log import RequestLog
from deskhand.db import drafts, threads
from deskhand.db.connection import Queryable
from deskhand.runtime.worker import Runtime
from deskhand.settings.drafts import CHANNELS, CHAT, MAIL, names_in


async def may_apply(db: Queryable, runtime: Runtime, log: RequestLog) -> bool:
    """Before its steps have run. Any of them may yet turn out to be a drafted skill's."""
    names_skills = bool(names_in(runtime.settings.drafts).difference(CHANNELS))
    return not log.received.staff and (names_skills or await applies(db, runtime, log))


async def applies(
    db: Queryable, runtime: Runtime, log: RequestLog, reminders: Iterable[Action] = ()
) -> bool:
    """While a draft waits, whatever follows it is one too, so that nothing is said out of turn."""
    names = names_in(runtime.settings.drafts)
    if log.received.staff or log.received.acted_by:
        return False
    if names and not names.isdisjoint(
        [*await channels_of(db, log), *skills_of(runtime, log, reminders)]
    ):
        return True
    has_a_past = log.entries[0].seq > 1 or bool(log.own_replies)
    return has_a_past and await drafts.waiting_in(db, log.conversation_id) is not None


async def channels_of(db: Queryable, log: RequestLog) -> list[str]:
    """First the one that the message came by. A chat whose replies are being mailed is in both."""
    thread = await threads.of(db, log.conversation_id)
    if thread is None:
        return [CHAT]
    if not thread.details.get("is_from_chat"):
        return [thread.channel]
    return [MAIL, CHAT] if log.request_id.startswith(f"{MAIL}-") else [CHAT, MAIL]


def skills_of(runtime: Runtime, log: RequestLog, reminders: Iterable[Action] = ()) -> list[str]:
    """Those that it names, and those whose tools it uses without naming them, as a model may."""
    plans = log.all(Planned)
    named = {name for plan in plans for name in (*plan.route.skills, *plan.activated)}
    named |= {plan.question.skill for plan in plans if plan.question and plan.question.skill}
    named |= {name for round in log.all(Reasoned) for name in round.activated}
    writes = {task.tool for task in log.tasks().values() if task.writes}
    writes |= {action.tool for action in (*log.actions.values(), *reminders)}
    called = {step.tool for plan in plans for step in plan.steps}
    called |= {task.tool for round in log.all(Reasoned) for task in round.tasks}
    agent = runtime.registry.agents.get(log.caller.pack)
    return [
        skill.name
        for skill in (agent.skills.values() if agent else ())
        if skill.name in named or not (writes if skill.writes else called).isdisjoint(skill.tools)
    ]
