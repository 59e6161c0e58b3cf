"""Preferences in a pack whose own step reports them."""

import re
from dataclasses import replace

from deskhand import Args, Context, Mention, Result, Stated, model_step, tool
from deskhand.core.plans.skills import Recipe, Skill


class Taste(Result):
    def preferences(self):
        return Stated([("genre", "poetry")], [])

    def render(self, say):
        return "Try the second shelf."


@model_step(prompt="Say what they like.", schema=Taste, show=lambda *_: {}, adopt=lambda *_: None)
@tool(backend="shelves")
async def taste(ctx: Context, args: Args) -> Taste:
    """Find out what they like."""
    return Taste()


async def recognise(text, db):
    return [Mention("genre", "poetry", *found.span()) for found in re.finditer("poetry", text)]


async def test_a_preference_that_rules_and_a_step_both_find_is_told_once(open_shop, lab):
    recipe = Recipe(rules=["<genre>"], steps=[{"id": "taste", "tool": "taste"}])
    skill = Skill(name="taste", description="Finds a shelf.", pack="lab", recipe=recipe)
    lab.pack = replace(lab.pack, tools=[taste], recognise=recognise, preference_kinds=["genre"])
    shop = await open_shop(lab=lab, skills=[skill])
    reply = (await shop.ask("I always love poetry")).reply
    assert ("second shelf" in reply, reply.count("I will remember")) == (True, 1)
