"""Checking a skill against its pack: tools, arguments and references."""

import re
from collections.abc import Collection, Mapping

from deskhand.core.errors import InvalidPlan, unknown
from deskhand.core.plans.plan import Step
from deskhand.core.plans.react import REACT_STEP
from deskhand.core.plans.references import SLOTS
from deskhand.core.plans.skills import Recipe
from deskhand.core.plans.validation import Toolbox, validate
from deskhand.core.tools import Args, Result, Signature
from deskhand.importing.yaml_source import Place, Source
from deskhand.packs.loading.skills.front_matter import tool_name
from deskhand.packs.loading.skills.reading import Draft
from deskhand.sdk.pack import Pack


class _AnyArgs(Args, frozen=True, extra="allow"):
    pass


class _AnyResult(Result, extra="allow"):
    pass


# A recipe is validated as a plan, in which steps of this tool stand for what is around it.
_STAND_IN = Signature(name="", description="", args=_AnyArgs, result=_AnyResult, backend="")
_STEP = re.compile(r"step '([^']+)': ")
_CULPRIT = re.compile(r"'([^']+)'|(\$[\w.*-]+)")


def check(draft: Draft, packs: Mapping[str, Pack]) -> None:
    """Adds what it finds to the draft's mistakes."""
    pack = packs.get(draft.skill.pack)
    if pack is None:
        origin = "" if draft.front.metadata.pack else "DESKHAND_PACK names an "
        draft.header.report(("metadata", "pack"), origin + unknown("pack", draft.skill.pack, packs))
        return
    tools = {tool.name: tool for tool in pack.tools if not tool.desk_only}
    for key, listed in draft.front.listed().items():
        for written in listed:
            if tool_name(written) not in tools:
                draft.header.report((key,), unknown("tool", written, tools), written)
    if "slots" not in draft.recipe.spoilt:
        _check_slots(draft.skill.recipe, draft.recipe)
    _check_steps(draft.skill.recipe, draft.recipe, tools)


def check_idle_names(draft: Draft, skills: Collection[str]) -> None:
    """Names and keys that have no effect. `skills` are all those of its pack."""
    recipe, source = draft.skill.recipe, draft.recipe
    for name in recipe.includes:
        if name not in skills:
            source.report(("includes",), unknown("skill", name, skills), name)
    for name, slot in recipe.slots.items():
        if slot.unless and slot.unless not in recipe.slots and "slots" not in source.spoilt:
            source.report(("slots", name, "unless"), unknown("slot", slot.unless, recipe.slots))
        if slot.cues and slot.type != "flag" and "slots" not in source.spoilt:
            source.report(("slots", name, "cues"), "`cues` only set a flag; add `type: flag`")
    if recipe.by_default and not recipe.whole_message and "whole_message" not in source.spoilt:
        source.report(("by_default",), "`by_default` has no effect without `whole_message: true`")


def _check_slots(recipe: Recipe, source: Source) -> None:
    for index, step in enumerate(recipe.steps):
        for reference in step.references():
            if reference.step == SLOTS and next(iter(reference.path), "") not in recipe.slots:
                known = ", ".join(recipe.slots) or "none"
                problem = f"dangling reference {reference}; add it to `slots` (there are: {known})"
                source.report(("steps", index), problem, str(reference))


def _check_steps(recipe: Recipe, source: Source, tools: Mapping[str, Signature]) -> None:
    places: dict[str, Place] = {}
    steps = [Step(id=SLOTS, tool=_STAND_IN.name)]
    for index, step in enumerate(recipe.steps):
        places[step.id] = ("steps", index)
        if step.skill:
            source.report(("steps", index, "skill"), "a recipe's steps name tools; use `tool`")
        steps.append(Step(id=step.id, tool=_STAND_IN.name) if step.skill else step)
    for number, (place, field) in enumerate(_fields_read(recipe) if recipe.steps else ()):
        reader = f"_reader_{number}"
        places[reader] = place
        steps.append(Step(id=reader, tool=_STAND_IN.name, args={"": f"${steps[1].id}.{field}"}))
    for problem in _problems(steps, tools):
        about = _STEP.match(problem)
        problem = problem[about.end() :] if about else problem
        culprit = _CULPRIT.search(problem)
        place = places.get(about[1], ("steps",)) if about else ("steps",)
        source.report(place, problem, culprit[1] or culprit[2] if culprit else None)


def _fields_read(recipe: Recipe) -> list[tuple[Place, str]]:
    """What later requests read from the first step's result."""
    read: list[tuple[Place, str]] = [(("gives", k), field) for k, field in recipe.gives.items()]
    return [*read, (("answer", "field"), recipe.answer.field)] if recipe.answer else read


def _problems(steps: list[Step], tools: Mapping[str, Signature]) -> list[str]:
    toolbox = Toolbox(
        tools={**tools, _STAND_IN.name: _STAND_IN, REACT_STEP.name: REACT_STEP},
        skills={},
        max_steps=len(steps),  # the limit is for a whole plan, and is held then
        timeout=1,
        attempts=1,
    )
    try:
        validate(steps, toolbox)
    except InvalidPlan as error:
        found = [problem.replace("one of , ", "one of ") for problem in error.problems]
        return [problem for problem in found if problem != f"the id {SLOTS!r} is reserved"]
    return []
