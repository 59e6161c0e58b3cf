"""Telling requests from what surrounds them: greetings, reasons and stray order numbers."""

from collections.abc import Sequence
from itertools import pairwise

from deskhand.core.routing.goals import Goal, Goals
from deskhand.core.skills import Skill


def tidy(goals: Goals, skills: Sequence[Skill]) -> None:
    _drop_asides(goals)
    _drop_complaints(goals)
    _take_reasons(goals)
    goals.unhandled += goals.withheld
    _claim_leftovers(goals, sorted(skills, key=lambda skill: -skill.recipe.priority))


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
    says_more = any(not clause.is_preamble for clause in goals.background)
    if main or goals.unhandled or goals.withheld or says_more:
        goals.wanted = main
        goals.background += [clause for goal in asides for clause in goal.clauses]
    else:
        goals.wanted = goals.wanted[:1]


def _drop_complaints(goals: Goals) -> None:
    """In "it is broken, I want my money back" the fault is the reason, not a second request."""
    writes = [goal for goal in goals.wanted if goal.skill.writes]
    named = [m for goal in writes for m in goal.mentions]
    written, written_kinds = [m.value for m in named], {m.kind for m in named}
    questions = [goal.provided[0] for goal in goals.wanted if goal.provided]
    for goal in list(goals.wanted) if writes or goals.withheld else []:
        recipe = goal.skill.recipe
        is_about_another = any(
            m.kind in written_kinds and m.masks and m.value not in written for m in goal.mentions
        )
        if (
            not (goal.skill.writes or recipe.hand_over or recipe.withdraw or goal.provided)
            and all(clause.is_statement for clause in goal.clauses)
            and not (is_about_another or goal in questions)
        ):
            goals.wanted.remove(goal)
            goals.background += goal.clauses


def _take_reasons(goals: Goals) -> None:
    """Beside a request that takes a reason, a statement that no skill fits is that reason."""
    if any(slot.quotes for goal in goals.wanted for slot in goal.skill.recipe.slots.values()):
        reasons = [c for c in goals.unhandled if c.could_be_a_reason and c not in goals.foreign]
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
