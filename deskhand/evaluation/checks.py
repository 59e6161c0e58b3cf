"""Comparing a request with what was expected of it, and naming the stage that went wrong."""

from collections.abc import Iterator, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any, Literal

from deskhand.core.events import Replied
from deskhand.core.events.views import ActionView, RequestView
from deskhand.core.language.voice import as_read
from deskhand.core.model import Json, Record
from deskhand.core.text import canonical, jsonable
from deskhand.evaluation.cases import Case, Turn

Stage = Literal["routing", "arguments", "backend", "merge", "generation"]
_CAME_TO_NOTHING = ("needs_confirmation", "declined", "withdrawn", "expired", "refused")


class Miss(Record, frozen=True):
    stage: Stage
    detail: str


def misses(turn: Turn, view: RequestView) -> Iterator[Miss]:
    """In the order of the stages, so that the first is the likeliest cause of the rest."""
    calls = [step for step in view.steps if step.status != "skipped"]
    if turn.skills is not None and set(turn.skills) != set(view.route.skills):
        yield _miss("routing", "skills", turn.skills, view.route.skills)
    if turn.tools.keys() - {step.tool for step in view.steps}:
        yield _miss("routing", "tools", list(turn.tools), [step.tool for step in view.steps])
    for tool, args in turn.tools.items():
        each = (_argument_misses(tool, args, step.args) for step in calls if step.tool == tool)
        yield from min(each, key=len, default=[])  # those of the nearest call
    actions = [action.model_dump(mode="json") for action in view.actions]
    for miss in _outcome_misses(turn, view, actions):
        yield _behind(miss, view)


def _argument_misses(tool: str, expected: Json, given: Json) -> list[Miss]:
    return [
        _miss("arguments", f"the argument {name} of {tool}", value, given.get(name))
        for name, value in expected.items()
        if not matches(value, given.get(name))
    ]


def _outcome_misses(turn: Turn, view: RequestView, actions: list[Any]) -> Iterator[Miss]:
    for step in view.steps:
        if step.status == "skipped" and step.tool in turn.tools:
            yield Miss(stage="backend", detail=f"{step.tool} was {step.error}")
    if turn.actions is not None and not matches(turn.actions, actions):
        yield _miss("backend", "actions", turn.actions, _in_brief(actions))
    for field, value in turn.facts.items():
        found = [fact.value for fact in view.facts if fact.field == field]
        if not any(matches(value, one) for one in found):
            yield _miss("merge", f"the fact {field}", value, found)
    if view.status != (turn.status or view.status) or (view.status == "failed" and not turn.status):
        yield _miss("generation", "status", turn.status or "a reply", view.status)
    yield from _wording_misses(turn, view.reply, "the reply")


def end_misses(
    case: Case, actions: Sequence[ActionView], replies: Sequence[Replied]
) -> Iterator[Miss]:
    """Of a whole conversation. An offer that came to nothing is not counted among its actions."""
    taken = [one.model_dump(mode="json") for one in actions if one.state not in _CAME_TO_NOTHING]
    if case.actions is not None and not _pair_off(case.actions, taken):
        yield _miss("backend", "actions", case.actions, _in_brief(taken, "args"))
    was_handed_off = any(reply.status == "handed_off" for reply in replies)
    if case.handed_off not in (None, was_handed_off):
        yield _miss("routing", "handed_off", case.handed_off, was_handed_off)
    yield from _wording_misses(case, "\n".join(reply.text for reply in replies), "the agent")


def _in_brief(actions: Sequence[Json], *more: str) -> list[Json]:
    fields = ("tool", "state", "waits_for", "to_customer", *more)
    return [{name: one[name] for name in fields if one[name] is not None} for one in actions]


def _pair_off(expected: Sequence[Any], found: Sequence[Any]) -> bool:
    """Whether each matches one of the other, in any order."""
    if not expected or len(expected) != len(found):
        return len(expected) == len(found)
    return any(
        matches(expected[0], one) and _pair_off(expected[1:], [*found[:place], *found[place + 1 :]])
        for place, one in enumerate(found)
    )


def _wording_misses(expected: Turn | Case, text: str, speaker: str) -> Iterator[Miss]:
    def is_said(words: str) -> bool:
        return _compared(words.replace("**", "")) in _compared(as_read(text))

    for words in expected.says:
        if not is_said(words):
            yield Miss(stage="generation", detail=f"{speaker} does not say {words!r}")
    for words in expected.never_says:
        if is_said(words):
            yield Miss(stage="generation", detail=f"{speaker} says {words!r}")


def _compared(text: str) -> str:
    return " ".join(text.split()).casefold()


def _behind(miss: Miss, view: RequestView) -> Miss:
    """A reply that lacks something because a step broke is that step's failure."""
    for step in view.steps:
        if stage := _STAGE_OF_FAILURE.get((step.error or "").partition(":")[0]):
            return Miss(stage=stage, detail=f"{miss.detail} ({step.tool}: {step.error})")
    return miss


_STAGE_OF_FAILURE: dict[str, Stage] = {
    "invalid": "arguments",
    "unavailable": "backend",
    "no_answer": "backend",
    "error": "backend",
}


def matches(expected: Any, found: Any) -> bool:
    """A mapping may leave keys out, and a figure may be spelled either way: 299 or "299.00"."""
    if isinstance(expected, dict):
        return isinstance(found, dict) and all(
            matches(value, found.get(key)) for key, value in expected.items()
        )
    if isinstance(expected, list):
        is_as_long = isinstance(found, list) and len(found) == len(expected)
        return is_as_long and all(map(matches, expected, found))
    try:
        return Decimal(str(expected)) == Decimal(str(found))
    except InvalidOperation:
        return str(expected) == str(found)


def database_miss(query: str, expected: Any, found: Any) -> Miss | None:
    found = jsonable(found)
    return None if matches(expected, found) else _miss("backend", query, expected, found)


def _miss(stage: Stage, what: str, expected: object, found: object) -> Miss:
    return Miss(
        stage=stage, detail=f"{what}: expected {canonical(expected)}, found {canonical(found)}"
    )
