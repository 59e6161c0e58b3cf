"""Sorting proposed steps into tasks to run and things to say."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from deskhand.core.events import Note
from deskhand.core.language.voice import Voice
from deskhand.core.model import Json
from deskhand.core.plans.plan import Step
from deskhand.core.plans.skills import Skill
from deskhand.core.plans.tasks import Task
from deskhand.core.plans.validation import Toolbox, validate
from deskhand.core.questions import Question
from deskhand.core.text import cut_text

_MAX_QUOTE_BYTES = 160


@dataclass(frozen=True)
class NextSteps:
    tasks: list[Task] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    withdrawals: list[str] = field(default_factory=list)  # what each names, or ""
    steps: list[Step] = field(default_factory=list)
    question: Question | None = None


def next_steps_for(steps: Sequence[Step], toolbox: Toolbox, say: Voice) -> NextSteps:
    """A skill that lacks a slot becomes a question. Raises `InvalidPlan`."""
    runnable, notes, withdrawals = [], [], []
    asked: list[Question] = []
    steps = with_one_procedure(steps, toolbox)
    for step in steps:
        skill = toolbox.skills.get(step.skill or "")
        if skill and skill.recipe.withdraw:
            withdrawals.append(str(next(iter(step.args.values()), "")))
        elif skill and (missing := skill.missing(step.args)):
            text = say.pick(skill.recipe.slots[missing[0]].ask or {})
            notes.append(Note(text=text, status="needs_input"))
            if not any(step.references()):
                asked.append(
                    Question(text=text, skill=skill.name, args=step.args, about=missing[0])
                )
        elif skill and skill.recipe.hand_over:
            notes.append(Note(text=say("reply.handed_off"), status="handed_off", cause="asked"))
        elif skill and skill.recipe.say:
            notes.append(Note(text=say.as_the_shop(skill.recipe.say)))
        else:
            runnable.append(step)
    held_back = {step.id for step in steps} - {step.id for step in runnable}
    runnable = without_dependants(runnable, held_back)
    return NextSteps(
        validate(runnable, toolbox), notes, withdrawals, runnable, next(iter(asked), None)
    )


def with_one_procedure(steps: Sequence[Step], toolbox: Toolbox) -> list[Step]:
    """Calls of a procedure's skill are joined if they agree: "do A, then do B" is one job."""
    stages = set(toolbox.stages.tools if toolbox.stages else ())
    joined: list[Step] = []
    for step in steps:
        skill = toolbox.skills.get(step.skill or "")
        first = next((one for one in joined if one.skill == step.skill), None)
        is_plain = first and not any([*first.references(), *step.references()])
        if (
            first
            and is_plain
            and skill
            and stages.intersection(skill.tools)
            and (args := _together(first.args, step.args, skill))
        ):
            joined[joined.index(first)] = first.model_copy(update={"args": args})
        else:
            joined.append(step)
    return joined


def _together(first: Json, second: Json, skill: Skill) -> Json | None:
    args = first | second
    for name in first.keys() & second.keys():
        one, other, slot = first[name], second[name], skill.recipe.slots.get(name)
        if isinstance(one, list) and isinstance(other, list):
            args[name] = one + [item for item in other if item not in one]
        elif slot and slot.quotes and one != other:
            args[name] = f"{one}; {other}"
        elif one != other:
            return None
    return args


def unhandled(quotes: Sequence[str], say: Voice, phrase: str = "reply.unhandled") -> Note:
    parts = [
        say("reply.quote", words=cut_text(quote, _MAX_QUOTE_BYTES, "…")) for quote in quotes[:5]
    ]
    text = say(phrase, parts=parts) if parts else say("reply.unhandled_part")
    return Note(text=text, status="partial")


def out_of_scope(say: Voice) -> Note:
    return Note(
        text=say.sentences(say("reply.out_of_scope"), say("reply.offer")), status="needs_input"
    )


def without_dependants(steps: Sequence[Step], gone: set[str]) -> list[Step]:
    lost = {s.id for s in steps if gone & {*s.depends_on, *(ref.step for ref in s.references())}}
    return without_dependants([s for s in steps if s.id not in lost], lost) if lost else list(steps)
