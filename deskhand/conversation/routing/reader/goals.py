"""The rule layer: which skill each clause of a message asks for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from deskhand.core.language.clauses import Clause
from deskhand.core.language.mentions import Mention, matches
from deskhand.core.plans.skills import Skill, YesOrNo

RULE_CONFIDENCE = 0.95
MAX_RULED = 400  # characters of a clause; a rule with several `.*` takes a minute over 8,000

_THAT_ONE = re.compile(r"\b(?:that|this) one\b")  # says no more than "it", which rules know
_YES_OR_NO = (
    r"^(?:otherwise|if (?:so|yes|not?|(?:it|that)(?:'s| is| has| does)(?: ?not|n't)?))$"
    r"|^(?:否则|不然|(?:如果|要是|若)?(?:已经|还)?[不没]?[是在有过]?了?(?:的话)?)$"
)


@dataclass(eq=False)
class Goal:
    """One thing that the customer asks for."""

    skill: Skill
    clauses: list[Clause]
    confidence: float = RULE_CONFIDENCE
    context: list[Mention] = field(default_factory=list)  # from nearby background clauses
    provided: "tuple[Goal, bool] | None" = None  # wanted only if that goal's answer is this
    is_guess: bool = False  # the classifier found it
    included: "list[Goal]" = field(default_factory=list)  # dropped for it; it has their clauses

    @property
    def mentions(self) -> list[Mention]:
        return [mention for clause in self.clauses for mention in clause.mentions]

    @property
    def kinds(self) -> set[str]:
        slots = self.skill.recipe.slots.values()
        return {kind for slot in slots for kind in (*slot.mentions, *slot.or_else)}

    @property
    def cues(self) -> list[str]:
        return [cue for slot in self.skill.recipe.slots.values() for cue in slot.cues]

    def has(self, kind: str) -> bool:
        return any(mention.kind == kind for mention in self.mentions)


@dataclass
class Goals:
    wanted: list[Goal] = field(default_factory=list)
    doubted: list[Goal] = field(default_factory=list)  # asked about, and not acted on
    background: list[Clause] = field(default_factory=list)  # they ask for nothing
    unhandled: list[Clause] = field(default_factory=list)
    candidates: list[str] = field(default_factory=list)

    @property
    def main(self) -> list[Goal]:
        return [goal for goal in self.wanted if not goal.skill.recipe.only_alone]

    def add(self, goal: Goal) -> None:
        """A clause that goes on about the same thing joins the goal before it."""
        slots = goal.skill.recipe.slots.values()
        needed = [slot.mentions[0] for slot in slots if slot.ask and slot.mentions]
        last = next(reversed(self.wanted if goal.skill.recipe.only_alone else self.main), None)
        is_same = last is not None and last.skill is goal.skill
        names_more = any(m.masks and m.kind not in goal.kinds for m in goal.mentions)
        if (
            last
            and is_same
            and not any(last.has(k) and (goal.has(k) or names_more) for k in needed)
        ):
            last.clauses += goal.clauses
        else:
            self.wanted.append(goal)


def find_goals(clauses: Sequence[Clause], skills: Iterable[Skill]) -> Goals:
    ranked = sorted(skills, key=lambda skill: -skill.recipe.priority)
    goals = Goals()
    claimed = {skill.recipe.claims for skill in ranked}
    condition: Clause | None = None
    topic = ""
    for clause in clauses:
        fitting = [skill for skill in ranked if _fits(skill, clause, topic)]
        # In "Order 88236: how long is the warranty?" the rules need to see the order.
        names_a_topic = clause.is_only_mentions and any(m.kind in claimed for m in clause.mentions)
        topic = clause.masked if names_a_topic else ""
        goals.candidates += [s.name for s in fitting if s.name not in goals.candidates]
        if fitting and fitting[0].recipe.cites and _ends_a_what_if(clause, clauses):
            _add_what_if(goals, fitting[0], clause, clauses)
        elif fitting and fitting[0].writes:
            goals.add(Goal(fitting[0], [clause]))
        elif clause.is_condition:
            _add_condition(goals, clause, fitting)
            condition = clause
        elif not fitting:
            says_nothing = clause.is_preamble or clause.is_only_mentions
            (goals.background if says_nothing else goals.unhandled).append(clause)
        elif condition is None or condition.sentence != clause.sentence:
            for skill in _chosen(fitting, clause):
                goals.add(Goal(skill, [clause]))
        elif provided := _provided(condition, goals.wanted):
            goals.wanted.append(Goal(fitting[0], [clause], provided=provided))
            condition = None
        else:
            goals.unhandled.append(clause)
    return goals


def _ends_a_what_if(clause: Clause, clauses: Sequence[Clause]) -> bool:
    before = [c for c in clauses if c.sentence == clause.sentence and c.start <= clause.start]
    return any(c.is_condition and not matches([_YES_OR_NO], c.masked) for c in before)


def _add_what_if(goals: Goals, skill: Skill, clause: Clause, clauses: Sequence[Clause]) -> None:
    """In "if I return it, who pays?" the condition is part of the question."""
    own = [c for c in clauses if c.sentence == clause.sentence and c.start < clause.start]
    supposed = [g for g in goals.wanted if g.skill.writes and g.clauses[0] in own]
    free = [*goals.unhandled, *(c for goal in supposed for c in goal.clauses)]
    own = [c for c in own if c.is_condition and c in free]
    goals.unhandled = [c for c in goals.unhandled if c not in own]
    goals.wanted = [g for g in goals.wanted if g.clauses[0] not in own]
    goals.add(Goal(skill, [*own, clause]))


def _fits(skill: Skill, clause: Clause, topic: str) -> bool:
    recipe, words = skill.recipe, clause.masked
    if len(topic) + len(words) > MAX_RULED:
        return False
    readings = [words, f"{topic} {words}"] if topic and not skill.writes else [words]
    if not skill.writes and (as_it := _THAT_ONE.sub("it", words)) != words:
        readings.append(as_it)
    return any(matches(recipe.rules, r) for r in readings) and not matches(recipe.unless, words)


def _chosen(fitting: Sequence[Skill], clause: Clause) -> list[Skill]:
    """The best fit; and, for a clause that runs two requests together, one for what it leaves."""
    chosen = [Goal(fitting[0], [clause])]
    for skill in fitting[1:]:
        kind = skill.recipe.claims
        if (
            kind
            and not fitting[0].writes
            and chosen[0].has(kind)
            and not any(kind in goal.kinds for goal in chosen)
        ):
            chosen.append(Goal(skill, [clause]))
    return [goal.skill for goal in chosen]


def _add_condition(goals: Goals, clause: Clause, fitting: Sequence[Skill]) -> None:
    """A condition asks its own question, or, like "if not", leans on the one before."""
    if question := next((skill for skill in fitting if skill.recipe.answer), None):
        goals.add(Goal(question, [clause]))
    elif not _provided(clause, goals.wanted):
        goals.unhandled.append(clause)


def _provided(condition: Clause, wanted: Sequence[Goal]) -> tuple[Goal, bool] | None:
    answer = wanted[-1].skill.recipe.answer if wanted else None
    if answer is None:
        return None
    question = wanted[-1]
    if (stated := _stance(condition, answer)) is not None:
        return question, stated
    if matches([_YES_OR_NO], condition.masked):
        asked = _stance(question.clauses[-1], answer) is not False
        return question, asked != matches([r"not|no\b|n't|otherwise|[不没否]"], condition.masked)
    return None


def _stance(clause: Clause, answer: YesOrNo) -> bool | None:
    if matches(answer.denied_by, clause.masked):
        return clause.is_negated
    if matches(answer.affirmed_by, clause.masked):
        return not clause.is_negated
    return None
