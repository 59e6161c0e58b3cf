"""The rule layer: which skill each clause of a message asks for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from deskhand.core.routing.clauses import Clause
from deskhand.core.routing.intent import is_meant
from deskhand.core.routing.mentions import Mention, matches
from deskhand.core.skills import Answer, Skill

RULE_CONFIDENCE = 0.95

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

    @property
    def mentions(self) -> list[Mention]:
        return [mention for clause in self.clauses for mention in clause.mentions]

    @property
    def kinds(self) -> set[str]:
        slots = self.skill.recipe.slots.values()
        return {kind for slot in slots for kind in (*slot.mentions, *slot.or_else)}

    def has(self, kind: str) -> bool:
        return any(mention.kind == kind for mention in self.mentions)


@dataclass
class Goals:
    wanted: list[Goal] = field(default_factory=list)
    background: list[Clause] = field(default_factory=list)
    unhandled: list[Clause] = field(default_factory=list)
    candidates: list[str] = field(default_factory=list)
    withheld: list[Clause] = field(default_factory=list)  # a write, but not plainly asked for


def find_goals(clauses: Sequence[Clause], skills: Iterable[Skill]) -> Goals:
    ranked = sorted(skills, key=lambda skill: -skill.recipe.priority)
    goals = Goals()
    condition: Clause | None = None
    for clause in clauses:
        fitting = [skill for skill in ranked if _fits(skill, clause)]
        goals.candidates += [s.name for s in fitting if s.name not in goals.candidates]
        if fitting and fitting[0].writes and not is_meant(fitting[0], clause, clauses):
            goals.withheld.append(clause)
        elif clause.is_condition:
            _add_condition(goals, clause, fitting)
            condition = clause
        elif not fitting:
            (goals.background if clause.is_background else goals.unhandled).append(clause)
        elif condition is None or condition.sentence != clause.sentence:
            for skill in _chosen(fitting, clause):
                _add(goals, skill, clause)
        elif provided := _provided(condition, goals.wanted):
            goals.wanted.append(Goal(fitting[0], [clause], provided=provided))
            condition = None
        else:
            goals.unhandled.append(clause)
    _drop_asides(goals)
    _take_reasons(goals)
    goals.unhandled += goals.withheld
    _claim_leftovers(goals, ranked)
    return goals


def _fits(skill: Skill, clause: Clause) -> bool:
    recipe = skill.recipe
    return matches(recipe.rules, clause.masked) and not matches(recipe.unless, clause.masked)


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


def _add(goals: Goals, skill: Skill, clause: Clause) -> None:
    """A clause that goes on about the same thing joins the goal before it."""
    goal = Goal(skill, [clause])
    needed = [
        slot.mentions[0] for slot in skill.recipe.slots.values() if slot.ask and slot.mentions
    ]
    last = goals.wanted[-1] if goals.wanted else None
    if last and last.skill is skill and not any(goal.has(k) and last.has(k) for k in needed):
        last.clauses.append(clause)
    else:
        goals.wanted.append(goal)


def _add_condition(goals: Goals, clause: Clause, fitting: Sequence[Skill]) -> None:
    """A condition asks its own question, or, like "if not", leans on the one before."""
    if question := next((skill for skill in fitting if skill.recipe.answer), None):
        _add(goals, question, clause)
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


def _stance(clause: Clause, answer: Answer) -> bool | None:
    if matches(answer.denied_by, clause.masked):
        return clause.is_negated
    if matches(answer.affirmed_by, clause.masked):
        return not clause.is_negated
    return None


def _introduces(goal: Goal, following: Goal) -> bool:
    """In "I want earphones: A or B?" the first clause only leads up to the second."""
    if following.provided or goal.skill is following.skill:
        return False
    return all(clause.is_background for clause in goal.clauses) and bool(
        goal.skill.recipe.gives.keys() & following.skill.recipe.gives.keys()
    )


def _drop_asides(goals: Goals) -> None:
    asides = [goal for goal in goals.wanted if goal.skill.recipe.only_alone]
    asides += [goal for goal, following in pairwise(goals.wanted) if _introduces(goal, following)]
    main = [goal for goal in goals.wanted if goal not in asides]
    if main or goals.unhandled or any(clause.mentions for clause in goals.background):
        goals.wanted = main
        goals.background += [clause for goal in asides for clause in goal.clauses]
    else:
        goals.wanted = goals.wanted[:1]


def _take_reasons(goals: Goals) -> None:
    """Beside a request that takes a reason, a statement that no skill fits is that reason."""
    if any(slot.quotes for goal in goals.wanted for slot in goal.skill.recipe.slots.values()):
        reasons = [clause for clause in goals.unhandled if clause.could_be_a_reason]
        goals.unhandled = [clause for clause in goals.unhandled if clause not in reasons]
        goals.background += reasons


def _claim_leftovers(goals: Goals, skills: Sequence[Skill]) -> None:
    """A message that is little more than an order number asks about that order."""
    if goals.unhandled:
        return
    for clause in list(goals.background):
        for skill in skills:
            kind = skill.recipe.claims
            claimed = Goal(skill, [clause], confidence=0.7)
            if kind and claimed.has(kind) and not any(kind in g.kinds for g in goals.wanted):
                goals.wanted.append(claimed)
                goals.background.remove(clause)
                goals.candidates.append(skill.name)
                break
