"""Keeping, telling and using a customer's stated preferences."""

from collections.abc import Sequence

from deskhand.core.events import Note
from deskhand.core.language.voice import Markdown, Voice
from deskhand.core.local_tries import give_way
from deskhand.core.plans.plan import Step
from deskhand.core.preferences import Preference, Stated, with_preferences
from deskhand.db import preferences
from deskhand.packs.loading.agent import Agent
from deskhand.sdk.tools import Context


async def heed(agent: Agent, ctx: Context, stated: Stated) -> list[Note]:
    """Act on what the message says of preferences. A guest has none."""
    say, notes = ctx.say, []
    if ctx.customer_id is None:
        return []
    if stated.wants_none:
        await preferences.forget(ctx.db, ctx.customer_id)
        return [Note(text=say("memory.cleared"))]
    if stated.dropped:
        give_way()  # a second try would find nothing to forget, and so say nothing
        if await preferences.forget(ctx.db, ctx.customer_id, [v for _, v in stated.dropped]):
            notes.append(say("memory.dropped", what=_spelled(stated.dropped, say)))
    if stated.liked:
        await preferences.remember(ctx.db, ctx.customer_id, agent.pack.name, stated.liked)
        notes.append(say("memory.kept", what=_spelled(stated.liked, say)))
    if stated.wants_list:
        kept = await _kept(agent, ctx)
        notes.append(say("memory.list", what=_spelled(kept, say)) if kept else say("memory.empty"))
    return [Note(text=text) for text in notes]


async def personalised(
    agent: Agent, ctx: Context, steps: Sequence[Step]
) -> tuple[list[Step], list[Note]]:
    skills = [
        agent.skills[step.skill] for step in steps if step.skill and step.skill in agent.skills
    ]
    kinds = {
        kind for skill in skills for slot in skill.recipe.slots.values() for kind in slot.mentions
    }
    kept = await _kept(agent, ctx) if not kinds.isdisjoint(agent.pack.preference_kinds) else []
    filled, used = with_preferences(steps, agent.skills, kept)
    return filled, [Note(text=ctx.say("memory.used", what=_spelled(used, ctx.say)))] if used else []


async def _kept(agent: Agent, ctx: Context) -> list[Preference]:
    kept = await preferences.of_customer(ctx.db, ctx.customer_id) if ctx.customer_id else []
    return [(one.kind, one.value) for one in kept if one.pack == agent.pack.name]


def _spelled(kept: Sequence[Preference], say: Voice) -> Markdown:
    """A pack words a whole kind, such as what to avoid, in the phrase `preference.<kind>`."""
    return say.series(
        say(f"preference.{kind}", what=value)
        if f"preference.{kind}" in say.phrases
        else say.term(kind, value)
        for kind, value in kept
    )
