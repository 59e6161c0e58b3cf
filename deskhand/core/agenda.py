"""Sorting proposed steps into tasks to run and things to say."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from deskhand.core.advice import checked
from deskhand.core.contracts import Task
from deskhand.core.events import Note
from deskhand.core.plan import Step
from deskhand.core.prompts.planning import ASK_BACK, CANNOT_HELP
from deskhand.core.skills import Skill
from deskhand.core.text import cut_text
from deskhand.core.validation import Toolbox, validate
from deskhand.core.voice import Markdown, Voice

_MAX_QUOTE_BYTES = 160


@dataclass(frozen=True)
class Agenda:
    tasks: list[Task] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    withdrawals: list[str] = field(default_factory=list)  # what each names, or ""


def agenda_for(steps: Sequence[Step], toolbox: Toolbox, message: str, say: Voice) -> Agenda:
    """A skill that lacks a slot becomes a question. Raises `InvalidPlan`."""
    runnable, notes, withdrawals = [], [], []
    for step in steps:
        if step.skill == ASK_BACK:
            question = checked(str(step.args.get("question", "")), message)
            is_question = question.endswith(("?", "？"))
            notes.append(
                Note(text=question if is_question else say("reply.vague"), status="needs_input")
            )
        elif step.skill == CANNOT_HELP:
            part = str(step.args.get("request", "")).strip()
            quotes = [part] if part and part.casefold() in message.casefold() else []
            notes.append(unhandled(quotes, say) if steps[1:] else out_of_scope(say))
        elif (
            step.skill
            and step.skill in toolbox.skills
            and toolbox.skills[step.skill].recipe.withdraw
        ):
            withdrawals.append(str(next(iter(step.args.values()), "")))
        elif note := _note_for(step, toolbox.skills.get(step.skill or ""), say):
            notes.append(note)
        else:
            runnable.append(step)
    held_back = {step.id for step in steps} - {step.id for step in runnable}
    return Agenda(validate(without_dependants(runnable, held_back), toolbox), notes, withdrawals)


def unhandled(quotes: Sequence[str], say: Voice) -> Note:
    parts = [
        say("reply.quote", words=cut_text(quote, _MAX_QUOTE_BYTES, "…")) for quote in quotes[:5]
    ]
    text = say("reply.unhandled", parts=parts) if parts else say("reply.unhandled_part")
    return Note(text=text, status="partial")


def out_of_scope(say: Voice) -> Note:
    return Note(
        text=say.sentences(say("reply.out_of_scope"), say("reply.offer")), status="needs_input"
    )


def without_dependants(steps: Sequence[Step], gone: set[str]) -> list[Step]:
    lost = {s.id for s in steps if gone & {*s.depends_on, *(ref.step for ref in s.references())}}
    return without_dependants([s for s in steps if s.id not in lost], lost) if lost else list(steps)


def _note_for(step: Step, skill: Skill | None, say: Voice) -> Note | None:
    if skill is None:
        return None
    recipe = skill.recipe
    for name in skill.missing(step.args):
        if question := recipe.slots[name].ask:
            return Note(text=Markdown(question[say.language]), status="needs_input")
    if recipe.hand_over:
        return Note(text=say("reply.handed_off"), status="handed_off")
    if recipe.say:
        return Note(text=Markdown(recipe.say[say.language]))
    return None
