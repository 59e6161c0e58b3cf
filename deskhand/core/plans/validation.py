"""Checking a plan before anything runs, and turning it into tasks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from graphlib import CycleError, TopologicalSorter
from types import UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from deskhand.core.errors import InvalidPlan, message_of, unknown
from deskhand.core.model import Json
from deskhand.core.plans.expansion import expand
from deskhand.core.plans.plan import Step
from deskhand.core.plans.procedures import EXECUTION_REPORT, Stages
from deskhand.core.plans.references import (
    EVERY,
    ITEM,
    SLOTS,
    Reference,
    literal,
    malformed_in,
    references_in,
    resolve,
)
from deskhand.core.plans.scheduling import FAN_OUT_FIELD
from deskhand.core.plans.skills import Skill
from deskhand.core.plans.tasks import REACT, Task
from deskhand.core.tools import Chained, Signature

MAX_REFERENCES = 32


@dataclass(frozen=True)
class Toolbox:
    """What a plan may use, and the limits that it is held to."""

    tools: Mapping[str, Signature]
    skills: Mapping[str, Skill]
    max_steps: int
    timeout: float
    attempts: int
    stages: Stages | None = None
    is_for_replan: bool = False


def validate(written: Sequence[Step], toolbox: Toolbox) -> list[Task]:
    """Raises `InvalidPlan`, listing all the problems found."""
    steps = _expand_skills(written, toolbox)
    by_id = {step.id: step for step in steps}
    problems = [*_check_shape(steps, toolbox)]
    miscalled = []
    for step in steps:
        if found := [*_check_call(step, toolbox)]:
            miscalled.append(step.tool or "")
        found += _check_references(step, by_id, toolbox)
        problems += [f"step {step.id!r}: {problem}" for problem in found]
    if problems:
        raise InvalidPlan(problems, miscalled)
    named = {step.id for step in written}
    reads = [reference for step in steps for reference in _results_read(step)]
    tasks = [_task(s, steps, reads, toolbox, bool(s.when) and s.id not in named) for s in steps]
    stages = toolbox.stages
    if stages and stages.are_in(tasks) and (found := [*stages.check(tasks, toolbox.is_for_replan)]):
        raise InvalidPlan(found)
    return tasks


def _expand_skills(written: Sequence[Step], toolbox: Toolbox) -> list[Step]:
    steps: list[Step] = []
    problems: list[str] = []
    miscalled: list[str] = []
    for step in written:
        if step.skill is None:
            steps.append(step)
        elif step.skill not in toolbox.skills:
            problems.append(f"step {step.id!r}: {unknown('skill', step.skill, toolbox.skills)}")
        elif toolbox.skills[step.skill].mode == "react":
            steps.append(
                step.model_copy(
                    update={"skill": None, "tool": REACT, "args": {"skill": step.skill}}
                )
            )
        else:
            try:
                steps += expand(step, toolbox.skills[step.skill])
            except InvalidPlan as error:
                problems += error.problems
                miscalled += error.miscalled
            except ValidationError:
                problems.append(f"step {step.id!r}: its id or arguments do not fit {step.skill}")
    if problems:
        raise InvalidPlan(problems, miscalled)
    return steps


def _check_shape(steps: Sequence[Step], toolbox: Toolbox) -> Iterator[str]:
    if len(steps) > toolbox.max_steps:
        yield f"too many steps: {len(steps)}, and the limit is {toolbox.max_steps}"
    reserved = [SLOTS, EXECUTION_REPORT, *(ITEM for step in steps if step.for_each is not None)]
    for name, count in Counter(step.id for step in steps).items():
        if count > 1:
            yield f"the id {name!r} is used by {count} steps"
        if name in reserved:
            yield f"the id {name!r} is reserved"
    try:
        TopologicalSorter({step.id: _dependencies(step) for step in steps}).prepare()
    except CycleError as error:
        yield f"these steps wait for each other in a cycle: {' → '.join(error.args[1])}"


def _results_read(step: Step) -> list[Reference]:
    return [ref for ref in step.references() if ref.step != ITEM or step.for_each is None]


def _dependencies(step: Step) -> list[str]:
    return list(dict.fromkeys([*step.depends_on, *(ref.step for ref in _results_read(step))]))


def _check_call(step: Step, toolbox: Toolbox) -> Iterator[str]:
    tool = toolbox.tools.get(step.tool or "")
    if tool is None:
        yield unknown("tool", step.tool or "", toolbox.tools)
        return
    try:
        tool.args.model_validate(step.args)
    except ValidationError as error:
        # What a reference will hold is unknown until it runs; the tool checks it then.
        deferred = [name for name, value in step.args.items() if any(references_in(value))]
        for mistake in error.errors():
            name = mistake["loc"][0] if mistake["loc"] else None
            if mistake["type"] == "extra_forbidden" and len(mistake["loc"]) == 1:
                known = ", ".join(tool.args.model_fields) or "none"
                yield f"{tool.name} has no argument {name!r} (its arguments: {known})"
            elif name is None and not deferred:
                yield f"bad arguments: {message_of(mistake)}"
            elif name is not None and name not in deferred:
                yield f"bad argument {name!r}: {message_of(mistake)}"


def _check_references(step: Step, steps: Mapping[str, Step], toolbox: Toolbox) -> Iterator[str]:
    if len(list(step.references())) > MAX_REFERENCES:
        yield f"it has more than {MAX_REFERENCES} references"
    for text in malformed_in(step.args):
        yield f"malformed reference {text!r}: write $step.items.0.sku, or $$ for a plain $"
    for name in step.depends_on:
        if name not in steps:
            yield f"it depends on {name!r}, which is not a step"
    if any(reference.step == ITEM for reference in references_in(step.for_each)):
        yield f"`for_each` cannot read ${ITEM}"
    for reference in _results_read(step):
        source = steps.get(reference.step)
        if source is None:
            yield f"dangling reference {reference}: there is no step {reference.step!r}"
        elif tool := toolbox.tools.get(source.tool or ""):
            shape: Any = tool.result
            if source.for_each is not None:
                shape = {FAN_OUT_FIELD: list[shape]}
            if not _can_hold(shape, reference.path):
                fields = ", ".join(_fields(shape))
                yield f"dangling reference {reference}: that step's result has {fields}"
            elif str(reference) == step.for_each and EVERY not in reference.path:
                yield from _check_items(step, shape, reference)


def _check_items(step: Step, shape: Any, each: Reference) -> Iterator[str]:
    """`each` is the list that the step goes through, in a result of that shape."""
    first = (*each.path, "0")
    for reference in step.references() if _can_hold(shape, first) else ():
        if reference.step == ITEM and not _can_hold(shape, (*first, *reference.path)):
            yield f"dangling reference {reference}: {each} holds no elements with that field"


def _fields(shape: Any) -> dict[str, Any]:
    if isinstance(shape, dict):
        return shape
    declared = {name: field.annotation for name, field in shape.model_fields.items()}
    return declared | {name: f.return_type for name, f in shape.model_computed_fields.items()}


def _can_hold(shape: Any, path: tuple[str, ...]) -> bool:
    if not path or shape is Any:
        return True
    name, rest = path[0], path[1:]
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        return any(_can_hold(part, path) for part in parts)
    if origin is list:
        return (name == EVERY or name.isdecimal()) and _can_hold(parts[0], rest)
    if origin in (dict, Mapping):
        return _can_hold(parts[1], rest)
    if is_dataclass(shape) or (isinstance(shape, type) and issubclass(shape, dict | list)):
        return True  # what it holds is checked when the step runs
    if isinstance(shape, type) and issubclass(shape, BaseModel):
        if shape.model_config.get("extra") == "allow":
            return True
        shape = _fields(shape)
    return isinstance(shape, dict) and name in shape and _can_hold(shape[name], rest)


def _task(
    step: Step, steps: Sequence[Step], reads: Sequence[Reference], toolbox: Toolbox, is_branch: bool
) -> Task:
    tool = toolbox.tools[step.tool or ""]
    paths = [reference.path for reference in reads if reference.step == step.id]
    depth = 0 if step.for_each is None else 2  # past `results` and the index
    is_critical = toolbox.stages and tool.name in toolbox.stages.tools
    inputs = _ancestors(step, steps) if issubclass(tool.args, Chained) else None
    return Task(
        id=step.id,
        tool=tool.name,
        args=_normalised(step.args, tool) | ({"inputs": inputs} if inputs else {}),
        when=step.when,
        for_each=step.for_each,
        after=_dependencies(step),
        on_failure="replan" if is_critical and step.on_failure == "skip" else step.on_failure,
        keep=sorted({path[depth] if len(path) > depth else EVERY for path in paths}),
        is_branch=is_branch,
        writes=tool.writes,
        is_local=tool.local,
        backend=tool.backend,
        timeout=tool.timeout or toolbox.timeout,
        attempts=tool.attempts or toolbox.attempts,
    )


def _ancestors(step: Step, steps: Sequence[Step]) -> list[str]:
    names = _dependencies(step)
    for name in names:  # it grows meanwhile
        names += [n for s in steps if s.id == name for n in _dependencies(s) if n not in names]
    return names[::-1]


def _normalised(args: Json, tool: Signature) -> Json:
    """One spelling for equal arguments, so that a repeated call is seen to be one."""
    if any(references_in(args)):
        return args
    parsed = tool.args.model_validate(resolve(args, {}))
    normal: Json = literal(parsed.model_dump(mode="json", exclude_defaults=True))
    return normal
