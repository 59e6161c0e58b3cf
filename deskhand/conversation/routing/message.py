"""A turn's message, with what rules and the classifier make of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from deskhand.conversation.routing.reader import Reader
from deskhand.conversation.routing.reader.classifier import Prediction
from deskhand.conversation.routing.reader.reading import Reading
from deskhand.conversation.routing.subjects import text_for_rules
from deskhand.conversation.routing.withdrawals import requests_of
from deskhand.conversation.turn import Turn
from deskhand.core.language.clauses import Clause, split
from deskhand.core.language.mentions import Mention, masked
from deskhand.core.model import Json
from deskhand.core.plans.plan import Step, fresh_id
from deskhand.core.plans.skills import Skill
from deskhand.sdk.dialogue import Utterance


@dataclass(frozen=True)
class Message:
    turn: Turn
    text: str  # normalised
    mentions: Sequence[Mention]
    reading: Reading
    theirs: Sequence[Mention] = ()  # those that name the customer's own records and goods
    can_withdraw: bool = False  # a request of theirs, made in any conversation
    earlier: "Message | None" = None  # what got the menu that this one picks from

    @classmethod
    async def of(cls, turn: Turn) -> "Message":
        """From its words alone. `with_records` adds what the shop knows."""
        reader, text = Reader(turn.agent), await text_for_rules(turn)
        mentions = await reader.mentions_in(text, turn.ctx.db)
        reading = await reader.read_recognised(text, mentions)
        if not (reading.is_plain and reading.steps):
            await reader.warm()  # in a thread, before a menu needs the classifier
        return cls(turn, text, mentions, reading)

    async def with_records(self) -> "Message":
        owned = self.turn.agent.pack.dialogue.owned
        theirs = await owned(self.turn.ctx, self.mentions) if owned else self.mentions
        requests = await requests_of(self.turn)
        return replace(self, theirs=theirs, can_withdraw=any(a.can_be_withdrawn for a in requests))

    async def after_a_menu(self) -> "Message":
        """With the last message behind the open menu that named something of theirs.

        There may have been several in a row: "a problem", "with my speaker", "it is broken".
        """
        logs = self.turn.recall.earlier[::-1]
        for log in takewhile(lambda one: one.question and one.question.is_a_menu, logs):
            earlier = await (await Message.of(replace(self.turn, text=log.text))).with_records()
            if earlier.theirs:
                return replace(self, earlier=earlier)
        return self

    @cached_property
    def clauses(self) -> list[Clause]:
        return split(self.text, self.mentions)

    @cached_property
    def verdict(self) -> Prediction:
        """The classifier's, on all of it."""
        words = masked(self.text, self.mentions, 0, len(self.text))
        return Reader(self.turn.agent).classifier.judge(words)

    @property
    def is_only_mentions(self) -> bool:
        return bool(self.mentions) and all(
            clause.is_only_mentions or clause.is_preamble for clause in self.clauses
        )

    @property
    def is_negated(self) -> bool:
        return any(clause.is_negated for clause in self.clauses)

    @property
    def names_their_goods(self) -> bool:
        agent = self.turn.agent
        records = {skill.recipe.claims for skill in agent.skills.values()}
        theirs = self.theirs or (self.earlier.theirs if self.earlier else ())
        return bool(agent.pack.dialogue.owned) and any(m.kind not in records for m in theirs)

    @property
    def has_a_request(self) -> bool:
        """Whether it asks for something of its own, beyond naming a thing."""
        skills, reading = self.turn.agent.skills, self.reading
        found = [skills[step.skill or ""] for step in reading.steps]
        found += [skills[name] for name in reading.route.skills if reading.route.layer == "rule"]
        return any(not skill.recipe.only_alone for skill in found) and not self.is_only_mentions

    @property
    def may_withdraw(self) -> bool:
        """Some of its words take a request back, though others are unexplained."""
        skills = self.turn.agent.skills
        return any(skills[step.skill or ""].recipe.withdraw for step in self.reading.doubted)

    @property
    def follows_a_request(self) -> bool:
        """The last thing done was a request that can still be taken back."""
        done = [log for log in self.turn.recall.earlier if not log.question]
        last = {one.id for log in done[-1:] for one in log.actions.values()}
        return any(one.id in last and one.can_be_withdrawn for one in self.turn.actions)

    def words_outside(self, *patterns: str) -> list[str]:
        """Its words that are in no mention and in none of these patterns."""
        return [w[0] for c in self.clauses for w in c.words_outside(c.mentions, *patterns)]

    def slots_given(self, skill: Skill, only: Collection[str] | None = None) -> Json:
        given: Json = {}
        for name, slot in skill.recipe.slots.items():
            values = [m.value for m in self.mentions if m.kind in slot.mentions and m.value]
            if slot.type != "list":
                values = [value for value in values if value not in given.values()]
            if values and (only is None or name in only):
                given[name] = list(dict.fromkeys(values)) if slot.type == "list" else values[0]
        return given

    def utterance(self, step: Step | None = None, *, is_guided: bool = False) -> Utterance:
        """A step that the message asks for goes by its own clauses, and not by another's."""
        text, own = self.text, self.clauses
        if step and step in self.reading.steps and self.reading.steps[1:]:
            own = self.reading.clauses[step.id]
            text = ", ".join(clause.text for clause in own)
        return Utterance(
            text,
            [mention for clause in own for mention in clause.mentions],
            self.turn.recall,
            self.turn.log.received.context,
            args=step.args if step else {},
            is_negated=any(clause.is_negated for clause in own),
            is_guided=is_guided,
            earlier=self.earlier.theirs if self.earlier else (),
            was_negated=bool(self.earlier and self.earlier.is_negated),
        )


def step_for(skill: str | None, args: Json, tool: str | None = None) -> Step:
    return Step(id=fresh_id(skill or tool or "step", []), skill=skill, tool=tool, args=args)
