"""What a message gets with no model: what it plainly asks for, or else a question with choices."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deskhand.actions.moves import move_tasks
from deskhand.conversation import memory
from deskhand.conversation.next_steps import NextSteps, out_of_scope, unhandled
from deskhand.conversation.routing import answers, help_pages, open_offers
from deskhand.conversation.routing.corrections import Correction, correction, skill_of, subject_of
from deskhand.conversation.routing.followups import revision
from deskhand.conversation.routing.menus import Menu
from deskhand.conversation.routing.message import Message, step_for
from deskhand.conversation.routing.reader.coverage import REASON
from deskhand.conversation.routing.steps import asking, joined, next_steps_of
from deskhand.conversation.routing.withdrawals import picked_withdrawal
from deskhand.conversation.turn import Turn
from deskhand.core.events import Note, Route
from deskhand.core.language.voice import Voice
from deskhand.core.plans.plan import Step, fresh_id
from deskhand.core.plans.references import literal
from deskhand.core.preferences import is_lasting, stated_in
from deskhand.core.questions import Option, Question
from deskhand.sdk.dialogue import Page

_CERTAIN = Route(layer="rule", mode="skill", confidence=1)
_FOLLOW_UP_CONFIDENCE = 0.9


@dataclass(frozen=True)
class Routing:
    """What rules make of a message."""

    route: Route
    next_steps: NextSteps  # what happens if no model reads it
    is_settled: bool  # a model could add nothing: a choice was picked, or it is one plain look-up
    hint: Sequence[Step] = ()  # for a model, which may keep or drop them
    remarks: Sequence[Note] = ()  # what has been done already, and is told whoever plans
    request: Message | None = None  # the message, if it was read as a new request


async def route(turn: Turn) -> Routing:
    message = await Message.of(turn)
    if not (_is_settled(message) or turn.log.received.choice):
        turn.runtime.expect_model()  # early, since the regular activity reads it again
    if _depends_on_records(message):
        message = await message.with_records()
    if routing := await _as_an_answer(message):
        return routing
    stated = stated_in(message.text, message.mentions, turn.agent.pack.preference_kinds)
    notes = await memory.heed(turn.agent, turn.ctx, stated)
    is_a_taste = all(c.is_preamble or is_lasting(c.masked) for c in message.clauses)
    if notes and (
        stated.wants_list or stated.wants_none or (is_a_taste and not message.reading.steps)
    ):
        return Routing(_CERTAIN, NextSteps(), is_settled=True, remarks=notes)
    return replace(await _as_a_request(message), remarks=notes, request=message)


async def left_to_rules(routing: Routing) -> Routing:
    """The help pages were left for the model to search, so without its plan rules read again."""
    message = routing.request
    if not (message and message.turn.runtime.endpoints):
        return routing
    alone = replace(message, turn=replace(message.turn, is_left_to_rules=True))
    return replace(await _as_a_request(alone), remarks=routing.remarks)


async def _as_an_answer(message: Message) -> Routing | None:
    turn, question = message.turn, message.turn.recall.question
    if question and (option := await open_offers.picked(message, question)):
        return Routing(_CERTAIN, await _moved(message, option), is_settled=True)
    if question and (step := answers.picked(message, question)):
        message = await message.after_a_menu() if question.is_a_menu else message
        return replace(await _carried_on(message, step, is_guided=True), is_settled=True)
    if question and (step := answers.given(message, question)):
        return await _carried_on(message, step, is_guided=True)
    pressed, say = turn.log.received.choice, turn.ctx.say
    if pressed and not (question and any(pressed == option.id for option in question.options)):
        next_steps = NextSteps(notes=[Note(text=say("guide.not_on_offer"))])
        if question:
            next_steps = asking(question, say, say("guide.not_on_offer"))
        return Routing(_CERTAIN, next_steps, is_settled=True)
    return None


async def _moved(message: Message, option: Option) -> NextSteps:
    """To change an offer is to drop it and ask its questions again, or else which record is meant."""
    if option.move == "withdraw_action":
        return await picked_withdrawal(message.turn, option)
    moved = open_offers.carried_out(message, option)
    offers = [one for one in message.turn.actions if one.id in option.args.get("offers", ())]
    if not offers:  # it was only a question that they called off
        return NextSteps(notes=[Note(text=message.turn.ctx.say("guide.dropped"))])
    if option.move != "drop_action" or not (skill := skill_of(offers[0], message)):
        return moved
    for args in (subject_of(offers[0], skill), {}):
        again = await next_steps_of(message, [step_for(skill.name, args)], is_guided=True)
        if again.question:
            return joined(moved, again)
    return moved


async def _as_a_request(message: Message) -> Routing:
    message = _doubting_advice(message)
    turn, reading = message.turn, message.reading
    wants_staff = any(turn.agent.skills[s.skill or ""].recipe.hand_over for s in reading.steps)
    expects = None if wants_staff else turn.agent.pack.dialogue.ask_if_awaited
    if expects and (question := await expects(turn.ctx, message.utterance())):
        return Routing(reading.route, asking(question, turn.ctx.say), False, reading.steps)
    if changed := correction(message):
        return await _corrected(message, changed)
    if not (message.turn.recall.question and message.turn.recall.question.options) and (
        step := await revision(message)
    ):
        return await _carried_on(message, step)
    pages = await help_pages.search(message, message.text) if _may_be_for_a_page(message) else None
    if help_pages.answer_it(message, pages) and (step := help_pages.citing(message, message.text)):
        return await _carried_on(message, step)
    founded = [step for step in reading.doubted if step.skill in reading.route.skills]
    is_clear = reading.steps and not _is_a_guess_out_of_context(message)
    next_steps = await (_in_part(message) if is_clear else _asked_back(message, pages))
    return Routing(reading.route, next_steps, _is_settled(message), [*reading.steps, *founded])


def _depends_on_records(message: Message) -> bool:
    """What they have bought settles doubts and fills menus. A plain request needs neither."""
    turn, reading = message.turn, message.reading
    seeks_a_page = any(step.skill == turn.agent.pack.dialogue.page_skill for step in reading.steps)
    is_in_doubt = reading.doubted or seeks_a_page or _is_only_weak_advice(message)
    return bool(turn.recall.question or turn.offers or is_in_doubt)


def _doubting_advice(message: Message) -> Message:
    """Someone who speaks of goods that they have bought may not be shopping at all."""
    if not (message.names_their_goods and _is_only_weak_advice(message)):
        return message
    reading = message.reading
    doubted = replace(reading, steps=[], doubted=[*reading.steps, *reading.doubted], ignored=[])
    return replace(message, reading=doubted)


def _is_only_weak_advice(message: Message) -> bool:
    """It has no step but advice in spite of a word, or on the strength of one clause among others."""
    reading = message.reading
    says_more = sum(not clause.is_preamble for clause in message.clauses) > len(reading.steps)

    def is_weak(step: Step) -> bool:
        skill = message.turn.agent.skills[step.skill or ""]
        has_a_budget = any(skill.recipe.slots[name].type == "number" for name in step.args)
        is_advice = skill.recipe.advice and not (skill.recipe.cites or has_a_budget)
        return is_advice and bool(reading.ignored or (says_more and skill.missing(step.args)))

    return all(map(is_weak, reading.steps))


async def _carried_on(message: Message, step: Step, *, is_guided: bool = False) -> Routing:
    skill = message.turn.agent.skills.get(step.skill or "")
    names = [skill.name] if skill else []
    route = Route(
        layer="rule",
        mode=skill.mode if skill else "skill",
        skills=names,
        candidates=names or message.reading.route.candidates,
        confidence=_FOLLOW_UP_CONFIDENCE,
    )
    return Routing(route, await next_steps_of(message, [step], is_guided=is_guided), False, [step])


async def _corrected(message: Message, changed: Correction) -> Routing:
    """An offer that is known to be wrong is dropped, even if what is right must still be asked."""
    is_guided = changed.leaves_a_gap or not changed.is_settled
    routing = await _carried_on(message, changed.step, is_guided=is_guided)
    if not changed.is_settled and not routing.next_steps.question:
        menu = Menu(message, [changed.step], []).question()
        routing = replace(routing, next_steps=asking(menu, message.turn.ctx.say))
    if changed.is_elsewhere or routing.next_steps.question:
        dropped = NextSteps(move_tasks(message.turn.agent, "decline_action", [changed.offer]))
        routing = replace(routing, next_steps=joined(dropped, routing.next_steps))
    else:
        mark = {"corrects": changed.offer.id}
        tasks = [t.model_copy(update=mark) if t.writes else t for t in routing.next_steps.tasks]
        routing = replace(routing, next_steps=replace(routing.next_steps, tasks=tasks))
    return routing if changed.is_settled else replace(routing, hint=())


async def _in_part(message: Message) -> NextSteps:
    """Do what is plain, and own up to the rest."""
    turn, reading, say = message.turn, message.reading, message.turn.ctx.say
    skills = [turn.agent.skills[step.skill or ""] for step in reading.steps]
    if turn.recall.question and not turn.actions and all(s.recipe.withdraw for s in skills):
        return NextSteps(notes=[Note(text=say("guide.dropped"))])
    if turn.offers and all(skill.recipe.only_alone for skill in skills):
        return _about_the_offers(message)
    steps, unread = list(reading.steps), list(reading.unhandled)
    weak: list[Page] = []
    has_no_page = False
    for step, skill in zip(reading.steps, skills, strict=True):
        if skill.name == turn.agent.pack.dialogue.page_skill:
            pages = await help_pages.search(message, " ".join(map(str, step.args.values())))
            # "My coupon does not work" shares its words with the rules for coupons, and no more.
            is_a_complaint = (
                message.utterance(step).is_negated and pages and pages[0].match == "good"
            )
            if pages and (pages[0].match == "weak" or is_a_complaint):
                steps.remove(step)
                weak += pages
            elif pages == [] and len(reading.steps) == 1:
                has_no_page = True
    if has_no_page:
        unanswered = replace(message, reading=replace(reading, steps=[]))
        menu = Menu(unanswered, reading.doubted, []).question()
        return asking(menu, say, say("guide.no_page"), is_miss=True)
    for words in reading.unhandled[:1]:
        pages = await help_pages.search(message, words)
        if (
            pages
            and pages[0].match in ("exact", "heading")
            and (cited := help_pages.citing(message, words))
        ):
            steps.append(cited.model_copy(update={"id": fresh_id("page", [s.id for s in steps])}))
            unread.remove(words)
    next_steps = await next_steps_of(message, steps)
    if any(skill.recipe.hand_over for skill in skills):
        return next_steps
    notes = [unhandled(unread, say)] if unread else []
    if reading.ignored and not next_steps.question:
        notes.append(_aside(reading.ignored, "guide.ignored", say))
    if reading.remarks and not next_steps.question and not any(s.writes for s in skills):
        notes.append(_aside(reading.remarks, "guide.remark", say))
    if (reading.doubted or weak) and not next_steps.question:
        menu = Menu(message, reading.doubted, weak).question()
        return joined(next_steps, asking(menu, say, say("guide.unsure")))
    if reading.doubted or weak:
        notes.append(Note(text=say("guide.one_at_a_time")))
    return (
        joined(NextSteps(notes=notes), next_steps)
        if next_steps.question
        else joined(next_steps, NextSteps(notes=notes))
    )


def _aside(words: Sequence[str], phrase: str, say: Voice) -> Note:
    return Note(text=unhandled(words, say, phrase).text)


async def _asked_back(message: Message, pages: Sequence[Page] | None) -> NextSteps:
    """Nothing in it is plain. A message that suggests no skill at all is a miss."""
    turn, reading, say = message.turn, message.reading, message.turn.ctx.say
    question = turn.recall.question
    if question and not (question.is_a_menu or turn.offers) and _calls_it_off(message):
        return NextSteps(notes=[Note(text=say("guide.dropped"))])
    suggested = await _suggested(message)
    if question and not suggested and _is_a_try_at(message, question):
        return answers.asked_again(question, say("guide.unread"), say)
    if turn.offers and _sounds_like_no(message):
        # No harm if mistaken.
        return NextSteps(move_tasks(turn.agent, "decline_action", turn.offers))
    if turn.offers:
        return _about_the_offers(message)
    gives_a_reason = any(mention.kind == REASON for mention in message.mentions)
    if question and question.is_a_menu and gives_a_reason and not message.theirs:
        message = await message.after_a_menu()  # which says what it is that is broken
    pages, told = pages or await help_pages.nearby(message), await _as_it_stands(message)
    if told.question:
        return told
    menu = Menu(message, reading.doubted, pages, told.steps, suggested).question()
    has_a_lead = reading.doubted or (message.mentions and turn.agent.pack.dialogue.menu)
    if (turn.agent.pack.for_staff and not has_a_lead) or not menu.options:
        return NextSteps(notes=[out_of_scope(say)])
    skills = [turn.agent.skills[step.skill or ""] for step in reading.doubted]
    is_understood = any(not skill.recipe.only_alone for skill in skills)
    is_understood |= message.follows_a_request or bool(suggested)
    # A menu in answer to a menu gets nowhere either, unless the story is coming a piece at a time.
    is_miss = not is_understood
    if question and question.is_a_menu:
        tells_more = message.theirs or gives_a_reason or suggested
        is_miss = not tells_more or menu.options == question.options
    opening = say(
        "guide.unsure" if is_understood or pages or message.mentions else "reply.out_of_scope"
    )
    return joined(told, asking(menu, say, opening, is_miss=is_miss))


async def _suggested(message: Message) -> list[Option]:
    """Not for a message that has a subject already, or that seems to ask for a write."""
    turn, skills = message.turn, message.turn.agent.skills
    suggest = turn.agent.pack.dialogue.suggest
    has_a_subject = turn.offers or any(mention.masks for mention in message.mentions)
    may_write = any(skills[step.skill or ""].writes for step in message.reading.doubted)
    if not suggest or has_a_subject or may_write:
        return []
    return [one for one in await suggest(turn.ctx, message.utterance()) if one.skill in skills]


def _about_the_offers(message: Message) -> NextSteps:
    """Only having to ask a second time is a miss."""
    say, menu = message.turn.ctx.say, Menu(message, message.reading.doubted, []).question()
    is_again = open_offers.are_asked_about(message.turn.recall.question)
    question = open_offers.question_about(message, menu)
    return asking(question, say, say("guide.unsure"), is_miss=is_again)


async def _as_it_stands(message: Message) -> NextSteps:
    """How the order that it names stands, where that is probably part of the answer.

    Rules do not act on "cancel 88235 if it has not shipped", but they can say whether it has.
    """
    agent, reading = message.turn.agent, message.reading
    kinds = {mention.kind for mention in message.mentions}
    is_a_write = any(agent.skills[step.skill or ""].writes for step in reading.doubted)
    for skill in (skill for skill in agent.skills.values() if skill.recipe.claims in kinds):
        if reading.is_conditional if is_a_write else reading.route.skills == [skill.name]:
            step = step_for(skill.name, literal(message.slots_given(skill)))
            next_steps = await next_steps_of(message, [step], is_guided=True)
            return NextSteps() if is_a_write and next_steps.question else next_steps
    return NextSteps()


def _calls_it_off(message: Message) -> bool:
    return message.may_withdraw or answers.plain_answer(message.text, message) == "no"


def _sounds_like_no(message: Message) -> bool:
    reading = message.reading
    if message.may_withdraw:
        return True
    openings = [answers.plain_answer(clause.text, message) for clause in message.clauses[:1]]
    return not (reading.doubted or reading.steps) and openings == ["no"]


def _is_a_guess_out_of_context(message: Message) -> bool:
    """After "Does it work now?", "still nothing" is no late parcel, and "no echo" no new fault."""
    question, route = message.turn.recall.question, message.reading.route
    skills = [message.turn.agent.skills[name] for name in route.skills]
    if any(skill.recipe.hand_over for skill in skills):
        return False
    if message.turn.offers and not message.theirs and all(c.is_statement for c in message.clauses):
        # "That is wrong" is about the offer, and is no fault to look into.
        return any(slot.quotes for skill in skills for slot in skill.recipe.slots.values())
    if not question or question.is_a_menu:
        return False
    is_an_answer = message.text.isdecimal() or answers.plain_answer(message.text, message)
    if skills and all(skill.recipe.whole_message for skill in skills) and not is_an_answer:
        return False  # it does its own reading, so no mention can show that the message is new
    is_new = any(m.masks and m.value not in question.args.values() for m in message.mentions)
    is_the_same = all(question.tool in skill.tools and not skill.writes for skill in skills)
    return not is_new and (route.layer == "classifier" or is_the_same)


def _is_a_try_at(message: Message, question: Question) -> bool:
    """Whether it was probably meant as the answer, and not as the start of something else."""
    if question.is_a_menu:
        return bool(question.options) and not message.reading.doubted and len(message.text) < 4
    skills = [message.turn.agent.skills[name] for name in message.reading.route.skills]
    is_the_same = all(s.name == question.skill or question.tool in s.tools for s in skills)
    return is_the_same or _is_a_guess_out_of_context(message) or not message.has_a_request


def _may_be_for_a_page(message: Message) -> bool:
    """A page says nothing of one customer's own record, and is no answer to our question."""
    claimed = {skill.recipe.claims for skill in message.turn.agent.skills.values()}
    question = message.turn.recall.question
    return not any(mention.kind in claimed for mention in message.mentions) and not (
        question and not question.is_a_menu and all(c.is_statement for c in message.clauses)
    )


def _is_settled(message: Message) -> bool:
    turn, reading = message.turn, message.reading
    skills = [turn.agent.skills[step.skill or ""] for step in reading.steps]
    if any(skill.recipe.by_default and not skill.recipe.steps for skill in skills):
        return False  # a fixed reply to what rules cannot read, which a model may well read
    if any(skill.recipe.whole_message for skill in skills):
        return True
    if turn.offers or turn.recall.question or not (reading.is_routine and reading.is_plain):
        return False
    slots = [slot for skill in skills for slot in skill.recipe.slots.values()]
    is_routine = not any(skill.writes or skill.recipe.cites for skill in skills)
    return is_routine and not any(slot.quotes for slot in slots)
