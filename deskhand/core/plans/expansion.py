"""Replacing a step that names a skill by the steps of its recipe."""

from typing import Any

from deskhand.core.errors import InvalidPlan
from deskhand.core.plans.conditions import Condition
from deskhand.core.plans.plan import Step
from deskhand.core.plans.references import SLOTS, Reference, references_in, rewrite
from deskhand.core.plans.skills import Skill


def expand(call: Step, skill: Skill) -> list[Step]:
    """The recipe's first step takes the call's id, so `$id.field` reads that step's result."""
    if problems := _check_call(call, skill):
        miscalled = [step.tool or "" for step in skill.recipe.steps[-1:]]
        raise InvalidPlan([f"step {call.id!r}: {problem}" for problem in problems], miscalled)
    first, *rest = skill.recipe.steps
    ids = {first.id: call.id} | {step.id: f"{call.id}_{step.id}" for step in rest}
    slots = {name: call.args.get(name) for name in skill.recipe.slots}

    def bind(reference: Reference) -> Any:
        if reference.step == SLOTS:
            return slots[reference.path[0]]
        return str(Reference(ids.get(reference.step, reference.step), reference.path))

    def bind_test(test: Condition, reference: Reference) -> Condition:
        if reference.step == SLOTS and not Reference.parse(bind(reference)):
            return test.given({SLOTS: slots})
        return test.model_copy(update={"ref": bind(reference)})

    def place(step: Step) -> Step:
        conditions = [c for c in (call.when, step.when and step.when.map(bind_test)) if c]
        args = {name: rewrite(value, bind) for name, value in step.args.items()}
        return Step(
            id=ids[step.id],
            tool=step.tool,
            args={name: value for name, value in args.items() if value is not None},
            when=Condition(all=conditions) if conditions[1:] else next(iter(conditions), None),
            for_each=call.for_each if step.for_each is None else rewrite(step.for_each, bind),
            depends_on=[*call.depends_on, *(ids.get(name, name) for name in step.depends_on)],
            on_failure=step.on_failure if call.on_failure == "skip" else call.on_failure,
        )

    return [place(step) for step in skill.recipe.steps]


def _check_call(call: Step, skill: Skill) -> list[str]:
    recipe = skill.recipe
    known = ", ".join(recipe.slots) or "none"
    problems = [
        f"{skill.name} has no argument {name!r} (its arguments: {known})"
        for name in call.args
        if name not in recipe.slots
    ]
    problems += [f"{skill.name} needs the argument {name!r}" for name in skill.missing(call.args)]
    problems += [
        f"{reference} means nothing outside a recipe"
        for reference in references_in(call.args)
        if reference.step == SLOTS
    ]
    if not recipe.steps:
        problems.append(f"{skill.name} has no steps to run")
    if call.for_each is not None and len(recipe.steps) > 1:
        problems.append(f"{skill.name} has several steps; `for_each` takes one tool")
    return problems
