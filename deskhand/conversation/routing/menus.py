"""Asking what the customer wants, with the likeliest things as choices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deskhand.conversation.routing.help_pages import citing
from deskhand.conversation.routing.message import Message, step_for
from deskhand.conversation.routing.reader.coverage import REASON, is_a_reason
from deskhand.core.model import Json
from deskhand.core.plans.plan import Step
from deskhand.core.plans.references import literal
from deskhand.core.plans.skills import Skill
from deskhand.core.questions import Option, Question
from deskhand.core.text import cut_text
from deskhand.sdk.dialogue import Page

_MOST_SKILLS = 4
_MOST_PAGES = 2
_WORTH_OFFERING = 0.45  # the classifier's odds
_LONGEST_LABEL = 120  # bytes


@dataclass(frozen=True)
class Menu:
    message: Message
    doubted: Sequence[Step]
    pages: Sequence[Page] | None  # None if they have not been searched
    done: Sequence[Step] = ()  # beside what the message plainly asks for
    suggested: Sequence[Option] = ()  # by the pack; they come first

    def question(self) -> Question:
        agent, say = self.message.turn.agent, self.message.turn.ctx.say
        steps = list({(s.skill, self._subject(s)): s for s in self._likely()}.values())
        steps = [s for s in steps if all(s.skill != one.skill for one in self.suggested)]
        most = _MOST_SKILLS + self._is_for_an_owner - bool(self.pages) - len(self.suggested[1:])
        steps = sorted(steps[: max(most, 0)], key=self._is_unlikely)
        subjects = set(filter(None, map(self._subject, steps)))
        options = [self._option(step, is_named=len(subjects) > 1) for step in steps]
        # A page comes after what the words themselves suggest, and before mere guesses.
        place = len(steps) if subjects else len(self.doubted) + self.message.follows_a_request
        options[place:place] = [
            Option(label=say("guide.page", heading=page.label), skill=step.skill, args=step.args)
            for page in (self.pages or ())[:_MOST_PAGES]
            if (step := citing(self.message, page.query))
        ]
        staff = [s for s in agent.skills.values() if s.recipe.hand_over and not s.writes]
        options += [self._option(step_for(skill.name, {})) for skill in staff[:1]]
        text = say("guide.menu")
        if len(subjects) == 1:
            text = say("guide.menu_about", subject=self._spelled(subjects.pop()))
        return Question(text=text, options=[*self.suggested, *options])

    def _likely(self) -> Iterator[Step]:
        message, agent = self.message, self.message.turn.agent
        guessed = [name for name, odds in message.verdict.odds.items() if odds >= _WORTH_OFFERING]
        usual = [agent.skills[name] for name in agent.pack.dialogue.menu if name in agent.skills]
        # Those for the kind of thing that it names; if it names nothing, the first few.
        apt = [s.name for s in usual if next(iter(s.recipe.slots), None) in message.slots_given(s)]
        if agent.pack.for_staff:  # they have few skills, and no person to fall back on
            apt = [skill.name for skill in usual]
        if self._is_for_an_owner:
            owners = sorted(agent.pack.dialogue.owner_menu, key=message.verdict.of, reverse=True)
            apt = [*owners[: _MOST_SKILLS - 1], *apt[:1]]
        offered = [step for step in self.doubted if self._is_offered(step.skill or "")]
        if not apt and all(map(self._is_unlikely, self.doubted if self.pages else offered)):
            apt = [skill.name for skill in usual[: _MOST_SKILLS - 1]]
        doubted = [s for s in self.doubted if s.skill not in {one.skill for one in self.done}]
        done = {step.skill for step in (*message.reading.steps, *self.done, *doubted)}
        names = [*message.reading.ruled, *guessed, *apt]
        others = [name for name in names if name not in done and self._is_offered(name)]
        withdrawals = [step_for(s.name, {}) for s in agent.skills.values() if s.recipe.withdraw]
        if any(action.can_be_withdrawn for action in message.turn.actions):
            place = 0 if message.follows_a_request else len(doubted)
            doubted[place:place] = [step for step in withdrawals if step.skill not in done]
            others = [name for name in others if not agent.skills[name].recipe.withdraw]
        elif message.can_withdraw and message.theirs:
            others[1:1] = [step.skill or "" for step in withdrawals if step.skill not in done]
        yield from (self._trusted(s) for s in doubted if self._is_offered(s.skill or ""))
        for skill in (agent.skills[name] for name in dict.fromkeys(others)):
            quoted = {
                name: message.text for name, slot in skill.recipe.slots.items() if slot.quotes
            }
            yield self._trusted(step_for(skill.name, literal(message.slots_given(skill) | quoted)))

    @property
    def _is_for_an_owner(self) -> bool:
        """Goods that a plain request has dealt with say nothing of the rest of the message."""
        return self.message.names_their_goods and not self.message.reading.steps

    def _is_unlikely(self, step: Step) -> bool:
        """Such a choice goes last. It stays, since "I can't cancel it" denies nothing."""
        has_requests = self.message.can_withdraw or self.message.turn.actions
        is_idle = self._skill(step).recipe.withdraw and not has_requests
        return is_idle or step.skill in self.message.reading.denied

    def _is_offered(self, name: str) -> bool:
        skill = self.message.turn.agent.skills.get(name)
        if (
            skill is None
            or skill.recipe.only_alone
            or (skill.recipe.hand_over and not skill.writes)
        ):
            return False
        if skill.recipe.withdraw:
            return name in self.message.reading.ruled or bool(self.message.turn.actions)
        return not (skill.recipe.cites and self.pages is not None)

    def _trusted(self, step: Step) -> Step:
        """A write keeps its subject, and whatever else is named just once; the rest is asked."""
        skill = self._skill(step)
        if not skill.writes:
            return step

        def is_kept(name: str) -> bool:
            slot = skill.recipe.slots[name]
            named = {str(m.value) for m in self.message.mentions if m.kind in slot.mentions}
            if REASON in slot.mentions:
                return len(named) == 1 and any(map(is_a_reason, self.message.clauses))
            is_sure = len(named) == 1 and not self.message.is_negated
            return bool(slot.each or slot.quotes or is_sure or (slot.ask and len(named) == 1))

        args: Json = {name: value for name, value in step.args.items() if is_kept(name)}
        return step.model_copy(update={"args": args})

    def _option(self, step: Step, *, is_named: bool = False) -> Option:
        say, skill = self.message.turn.ctx.say, self._skill(step)
        if f"choice.{skill.name}" in say.phrases:
            label = say(f"choice.{skill.name}")
        else:
            label = say.spell(cut_text(skill.description, _LONGEST_LABEL, "…"))
        if skill.recipe.hand_over and (hours := self.message.turn.hours):
            label = say("guide.labelled", label=label, subject=hours)
        elif is_named and (subject := self._subject(step)):
            label = say("guide.labelled", label=label, subject=self._spelled(subject))
        return Option(label=label, skill=skill.name, args=step.args)

    def _subject(self, step: Step) -> tuple[str, str] | None:
        """The kind and the name of the record that it is about."""
        claimed = {skill.recipe.claims for skill in self.message.turn.agent.skills.values()}
        others = [m.value for m in self.message.mentions if m not in self.message.theirs]
        for name, slot in self._skill(step).recipe.slots.items():
            is_named = name in step.args and step.args[name] not in literal(others)
            if is_named and (kind := next(iter(slot.mentions), "")) in claimed:
                return kind, str(step.args[name])
        return None

    def _spelled(self, subject: tuple[str, str]) -> str:
        say, (kind, name) = self.message.turn.ctx.say, subject
        return say(f"about.{kind}", name=name) if f"about.{kind}" in say.phrases else name

    def _skill(self, step: Step) -> Skill:
        return self.message.turn.agent.skills[step.skill or ""]
