"""Reading a message as the answer to the question that was last asked."""

import re

from deskhand.actions.consent import Offer, Says, plain_reading
from deskhand.conversation.next_steps import NextSteps
from deskhand.conversation.routing.message import Message, step_for
from deskhand.conversation.routing.reader.coverage import REASON
from deskhand.core.events import Note
from deskhand.core.language.mentions import matches
from deskhand.core.language.voice import Voice
from deskhand.core.language.words import GLUE, POINTS_BACK
from deskhand.core.plans.plan import Step
from deskhand.core.plans.references import literal
from deskhand.core.plans.skills import Slot
from deskhand.core.questions import Option, Question, option_in


def picked(message: Message, question: Question) -> Step | None:
    """The step that a choice leads to, if one was pressed or the message names one."""
    if pressed := message.turn.log.received.choice:
        option = next((one for one in question.options if one.id == pressed), None)
    else:
        option = option_in(message.text, question.options) or _by_yes_or_no(message, question)
    return _following(option, question) if option else None


def given(message: Message, question: Question) -> Step | None:
    """The step that the question was holding up, if the message only supplies what it lacked."""
    agent = message.turn.agent
    skill = agent.skills.get(question.skill or "")
    if skill is None or question.about not in skill.recipe.slots:
        return None
    kinds = skill.recipe.slots[question.about].mentions
    # "The watch" names the item as well as its order. If several fit, it narrows the choice.
    values = message.slots_given(skill, only=skill.recipe.slots.keys() - question.args.keys())
    values |= message.slots_given(skill, only=[question.about])
    is_of_a_record = skill.recipe.slots[question.about].each
    if is_of_a_record and not values and message.is_only_mentions and message.names_their_goods:
        return step_for(
            skill.name, question.args
        )  # it has no slot for goods, but they still narrow
    if not (values and message.is_only_mentions):
        is_free = _tells_why(message) if REASON in kinds else not message.has_a_request
        is_free &= not (message.may_withdraw or plain_answer(message.text, message))
        value = _value_in(message, skill.recipe.slots[question.about]) if is_free else None
        values = {question.about: value} if value else {}
    return step_for(skill.name, question.args | literal(values)) if values else None


def _value_in(message: Message, slot: Slot) -> str | list[str] | None:
    """A slot that names no kind of mention has no other way to be filled than the whole answer."""
    text, parse = message.text, message.turn.agent.pack.dialogue.parse_answer
    if slot.type == "number" and re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        return text
    if slot.mentions:
        return parse(text, slot.mentions) if parse else None
    if slot.type in ("number", "flag") or "?" in text:
        return None
    return [text] if slot.type == "list" else text


def asked_again(question: Question, why: str, say: Voice) -> NextSteps:
    """The question stays open, with the same choices."""
    last = say("guide.pick") if question.options else None
    text = say.paragraphs(say.sentences(why, question.text), last)
    return NextSteps(notes=[Note(text=text, status="needs_input", is_miss=True)], question=question)


def plain_answer(words: str, message: Message) -> Says | None:
    """Yes or no, by the phrases that would answer an offer."""
    said = plain_reading(words, [Offer("", name="?", verbs="")], message.turn.ctx.say)
    return said.says[0] if said else None


def _by_yes_or_no(message: Message, question: Question) -> Option | None:
    """Where one thing is proposed, "yeah that one" takes it, and a no takes the way to others."""
    proposed = [option for option in question.options if option.value] or question.options
    if len(proposed) != 1 or message.mentions or "?" in message.text:
        return None
    words = message.words_outside(GLUE)
    bare = ("" if message.turn.ctx.language == "zh" else " ").join(words)
    says = plain_answer(message.text, message) or plain_answer(bare, message)
    if says == "yes" or (not (says or words) and matches([POINTS_BACK], message.text)):
        return proposed[0]
    is_no = says == "no" or (message.is_negated and len(words) == 1)
    return next((o for o in question.options if o not in proposed), None) if is_no else None


def _tells_why(message: Message) -> bool:
    """After "What is the reason?", "it keeps cutting out" is one, and starts no diagnosis."""
    reading, skills = message.reading, message.turn.agent.skills
    found = [skills[step.skill or ""] for step in reading.steps]
    is_told = all(clause.is_statement or clause.is_preamble for clause in message.clauses)
    acts = any(s.writes or s.recipe.hand_over or s.recipe.withdraw for s in found)
    # "I don't like the colour" has a word that asks, and is a reason all the same.
    asks = any(c.has_condition or (c.asks and not c.is_negated) for c in message.clauses)
    return (
        not (acts or asks or "?" in message.text)
        and (is_told or not found)
        and not message.text.isdecimal()
    )


def _following(option: Option, question: Question) -> Step | None:
    if option.move:
        return None
    if option.skill:
        return step_for(option.skill, option.args)
    if question.is_a_menu:
        return None  # the model asked, and reads the answer
    value = {question.about: literal(option.value)} if question.about and option.value else {}
    args = question.args | value | option.args
    return step_for(question.skill, args, None if question.skill else question.tool)
