"""Reading the plan that a model proposes. Spelling is forgiven; meaning is checked."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from deskhand.core.errors import InvalidPlan
from deskhand.core.model import Json
from deskhand.core.plan import Plan, Step
from deskhand.core.references import Reference, references_in
from deskhand.core.routing.mentions import normalise
from deskhand.core.routing.slots import fresh_id
from deskhand.core.skills import Skill
from deskhand.core.text import clean_json
from deskhand.core.tools import IS_ID, Signature


def proposed_steps(answer: Json) -> list[Step]:
    """Steps whose ids are blank or repeated get ids of ours."""
    steps = answer.get("steps")
    if not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
        raise InvalidPlan(['the answer must be {"steps": [...]}, with an object for each step'])
    if not steps:
        return []
    referenced = {reference.step for reference in references_in(steps)}
    wished = [str(step.get("id") or "") for step in steps]
    tidy: list[Json] = []
    for step, wish in zip(steps, wished, strict=True):
        used = [done["id"] for done in tidy]
        # A repeated id that something refers to is left for validation to report.
        if not re.fullmatch(r"[A-Za-z_][\w-]*", wish, re.ASCII) or (
            wish in used and wish not in referenced
        ):
            name = re.sub(r"[^A-Za-z_]", "_", str(step.get("skill") or step.get("tool") or "step"))
            wish = fresh_id(name, [*used, *wished])
        given = {key: value for key, value in step.items() if value not in (None, "", [], {})}
        tidy.append(given | {"id": wish, "args": arguments_in(step.get("args"), wish)})
    return Plan.parse({"steps": tidy}).steps


def arguments_in(args: Any, step: str) -> Json:
    """Blank means none, and a string is decoded once more. Broken ones never run."""
    try:
        for _ in range(2):
            args = clean_json(json.loads(args)) if isinstance(args, str) and args.strip() else args
    except (ValueError, RecursionError):
        raise InvalidPlan([f"step {step!r}: its args are malformed JSON"]) from None
    if not args or (isinstance(args, str) and not args.strip()):
        return {}
    if not isinstance(args, dict):
        raise InvalidPlan([f"step {step!r}: its args must be an object"])
    return {name: value for name, value in args.items() if value not in (None, "", [])}


def overlooked(
    steps: Sequence[Step], draft: Sequence[Step], skills: Mapping[str, Skill]
) -> list[Step]:
    """Look-ups that rules found in the message and the model's plan leaves out."""

    def tool_of(step: Step) -> str | None:
        recipe = skills[step.skill].recipe.steps if step.skill and step.skill in skills else []
        return recipe[0].tool if recipe else step.tool

    def is_planned(step: Step) -> bool:
        slots = skills[step.skill or ""].recipe.slots
        subjects = [
            str(step.args[n]).lstrip("#") for n in step.args if slots[n].each and slots[n].mentions
        ]
        same_tool = [other for other in steps if tool_of(other) == tool_of(step)]
        return any(
            any(other.references())
            or all(subject.casefold() in str(other).casefold() for subject in subjects)
            for other in same_tool
        ) or (len(same_tool) >= sum(tool_of(other) == tool_of(step) for other in draft))

    added: list[Step] = []
    for step in draft:
        skill = skills[step.skill or ""]
        is_complete = tool_of(step) and not any(step.references()) and not skill.missing(step.args)
        if is_complete and not skill.writes and not is_planned(step):
            added.append(
                step.model_copy(update={"id": fresh_id(step.id, [s.id for s in (*steps, *added)])})
            )
    return added


def invented_ids(
    calls: Iterable[tuple[str, Json]], tools: Mapping[str, Signature], known: str
) -> Iterator[str]:
    """A problem for each id that is in neither the conversation nor a tool's result."""
    known = normalise(known).casefold()
    for tool, args in calls:
        for name, field in tools[tool].args.model_fields.items():
            value = args.get(name)
            if IS_ID in field.metadata and value is not None and not Reference.parse(value):
                bare = re.escape(normalise(str(value)).casefold().lstrip("#"))
                if not re.search(rf"(?<![a-z0-9]){bare}(?![a-z0-9])", known):
                    yield f"the customer never gave the {name} {value!r}; leave it out"


def copied_names(steps: Iterable[Step], examples: Iterable[Json], known: str) -> Iterator[str]:
    """A problem for each name that comes from the prompt's examples and not from the customer."""
    shown = (step.get("args", {}) for example in examples for step in example["steps"])
    values = (value for args in shown for value in args.values() if isinstance(value, str))
    names = {value for value in values if value[:1].isupper()}
    known = normalise(known).casefold()
    for step in steps:
        for name, value in step.args.items():
            if isinstance(value, str) and value in names and value.casefold() not in known:
                yield f"the {name} {value!r} is from an example; leave that step out"
