"""Making steps ready to run: filling in what is plain, and asking for the first thing that is not."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from deskhand.conversation import memory
from deskhand.conversation.next_steps import (
    NextSteps,
    next_steps_for,
    with_one_procedure,
    without_dependants,
)
from deskhand.conversation.routing.message import Message
from deskhand.conversation.routing.withdrawals import withdrawal
from deskhand.core.errors import InvalidPlan
from deskhand.core.events import Note
from deskhand.core.language.voice import Voice
from deskhand.core.plans.plan import Step
from deskhand.core.plans.references import literal
from deskhand.core.plans.skills import Skill
from deskhand.core.questions import MOST_OPTIONS, Option, Question

logger = logging.getLogger(__name__)


async def next_steps_of(
    message: Message, steps: Sequence[Step], *, is_guided: bool = False
) -> NextSteps:
    """A reply asks one question at most."""
    turn, say = message.turn, message.turn.ctx.say
    # Joined first, so that no part of one job is offered while another is asked about.
    steps = with_one_procedure(steps, turn.agent.toolbox)
    settled = [await _settled(message, step, is_guided=is_guided) for step in steps]
    questions = [one for one in settled if isinstance(one, Question)]
    ready = [one for one in settled if isinstance(one, Step)]
    held = {step.id for step in steps} - {step.id for step in ready}
    next_steps = await _what_fits(message, without_dependants(ready, held))
    for name in next_steps.withdrawals[:1]:
        more = await withdrawal(turn, name, is_guided=is_guided)
        next_steps = joined(next_steps, more)
    if len({question.text for question in questions}) > 1:
        next_steps = joined(next_steps, NextSteps(notes=[Note(text=say("guide.one_at_a_time"))]))
    if not questions:
        return next_steps
    first, last = questions[0], turn.recall.question
    is_stuck = bool(is_guided and last and first.about and _put(first) == _put(last))
    return joined(next_steps, asking(first, say, is_miss=is_stuck))


def _put(question: Question) -> tuple[object, ...]:
    """What a question asks, whatever its words."""
    return question.skill, question.about, question.args, question.options[:MOST_OPTIONS]


def asking(
    question: Question, say: Voice, opening: str = "", *, is_miss: bool = False
) -> NextSteps:
    if left_out := len(question.options[MOST_OPTIONS:]):
        text = say.sentences(question.text, say("guide.more", n=left_out))
        shown = question.options[:MOST_OPTIONS]
        question = question.model_copy(update={"text": text, "options": shown})
    note = Note(text=say.sentences(opening, question.text), status="needs_input", is_miss=is_miss)
    return NextSteps(notes=[note], question=question)


def joined(first: NextSteps, second: NextSteps) -> NextSteps:
    return NextSteps(
        tasks=[*first.tasks, *second.tasks],
        notes=[*first.notes, *second.notes],
        steps=[*first.steps, *second.steps],
        question=first.question or second.question,
    )


async def _settled(message: Message, step: Step, *, is_guided: bool) -> Step | Question:
    agent, ctx = message.turn.agent, message.turn.ctx
    skill = agent.skills.get(step.skill or "")
    if skill is None:
        return step
    dialogue, utterance = agent.pack.dialogue, message.utterance(step, is_guided=is_guided)
    args, options = {name: value for name, value in step.args.items() if value != ""}, {}
    for name in skill.missing(args):
        kinds = skill.recipe.slots[name].mentions
        found = (
            await dialogue.candidates(ctx, utterance, kinds, skill) if dialogue.candidates else []
        )
        options[name] = [option for option in found if option.value not in args.values()]
        alike = [n for n in skill.missing(args) if skill.recipe.slots[n].mentions == kinds]
        if 0 < len(options[name]) <= len(alike) and not (is_guided and skill.writes):
            args[name] = literal(options[name][0].value)
    if dialogue.complete_args and not any(step.references()):
        found_or_asked = await dialogue.complete_args(ctx, replace(utterance, args=args), skill)
        if isinstance(found_or_asked, Question):
            return found_or_asked
        args = found_or_asked
    if missing := skill.missing(args):
        return _about(skill, missing[0], step.model_copy(update={"args": args}), options, ctx.say)
    return step.model_copy(update={"args": args})


def _about(
    skill: Skill, name: str, step: Step, options: dict[str, list[Option]], say: Voice
) -> Question:
    text = say.pick(skill.recipe.slots[name].ask or {})
    if any(step.references()):
        return Question(text=text)  # what it refers to will be gone by the next turn
    return Question(
        text=text, skill=skill.name, args=step.args, about=name, options=options.get(name, [])
    )


async def _what_fits(message: Message, wanted: Sequence[Step]) -> NextSteps:
    """If they make no plan together, they are added one by one, so that each costs only itself."""
    try:
        return await _planned(message, wanted)
    except InvalidPlan:
        steps: list[Step] = []
    next_steps, say = NextSteps(), message.turn.ctx.say
    invalid = []
    for step in wanted[: 2 * message.turn.agent.toolbox.max_steps]:
        try:
            next_steps = await _planned(message, [*steps, step])
        except InvalidPlan as error:
            # It leaves no step behind, so only the log can tell a pack's author why.
            logger.warning("%s cannot run as planned", step.skill or step.tool, exc_info=True)
            invalid += [say("step.invalid", task=say.term("tool", t)) for t in error.miscalled[:1]]
            continue
        steps.append(step)
    left_over = [say("reply.left_over")] if len(steps) + len(invalid) < len(wanted) else []
    notes = [Note(text=text, status="partial") for text in dict.fromkeys([*invalid, *left_over])]
    return replace(next_steps, notes=[*next_steps.notes, *notes])


async def _planned(message: Message, steps: Sequence[Step]) -> NextSteps:
    turn = message.turn
    steps, notes = await memory.personalised(turn.agent, turn.ctx, steps)
    next_steps = next_steps_for(steps, turn.agent.toolbox, turn.ctx.say)
    return (
        replace(next_steps, notes=[*notes, *next_steps.notes]) if next_steps.tasks else next_steps
    )
