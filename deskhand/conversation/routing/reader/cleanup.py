"""Telling requests from what surrounds them: greetings, reasons and stray order numbers."""

from collections.abc import Sequence
from itertools import pairwise

from deskhand.conversation.routing.reader.coverage import Explainer, is_a_reason, is_beside
from deskhand.conversation.routing.reader.goals import Goal, Goals
from deskhand.core.language.mentions import matches
from deskhand.core.plans.skills import Skill

CLAIM_CONFIDENCE = 0.7


def keep_cues(goals: Goals) -> None:
    """In "book a table, with a high chair" the last clause only raises a flag of the request."""
    for clause in list(goals.unhandled):
        cued = [goal for goal in goals.wanted if matches(goal.cues, clause.masked)]
        if cued and not clause.has_question_mark and is_beside(cued, clause):
            goals.unhandled.remove(clause)
            goals.background.append(clause)


def tidy(goals: Goals, skills: Sequence[Skill], explainer: Explainer) -> None:
    _drop_asides(goals)
    _drop_complaints(goals)
    _drop_included(goals)
    _claim_leftovers(goals, sorted(skills, key=lambda skill: -skill.recipe.priority))
    for goal in goals.wanted:
        if not explainer.is_sure(goal, goals):
            goals.doubted.append(goal)
    goals.wanted = [goal for goal in goals.wanted if goal not in goals.doubted]


def _introduces(goal: Goal, following: Goal) -> bool:
    """In "I want earphones: A or B?" the first clause only leads up to the second."""
    if following.provided or goal.skill is following.skill:
        return False
    return all(clause.leads_up for clause in goal.clauses) and bool(
        goal.skill.recipe.gives.keys() & following.skill.recipe.gives.keys()
    )


def _drop_asides(goals: Goals) -> None:
    asides = [goal for goal in goals.wanted if goal.skill.recipe.only_alone]
    asides += [goal for goal, following in pairwise(goals.wanted) if _introduces(goal, following)]
    main = [goal for goal in goals.wanted if goal not in asides]
    says_more = any(not clause.is_preamble for clause in goals.background)
    if main or goals.unhandled or says_more:
        goals.wanted = main
        for goal in asides:
            (goals.unhandled if goal.is_guess else goals.background).extend(goal.clauses)
    else:
        goals.wanted = sorted(goals.wanted, key=lambda goal: -goal.skill.recipe.priority)[:1]


def _drop_complaints(goals: Goals) -> None:
    """In "it is broken, I want my money back" the fault is the reason, not a second request."""
    writes = [goal for goal in goals.wanted if goal.skill.writes]
    named = [m for goal in writes for m in goal.mentions]
    written, written_kinds = [m.value for m in named], {m.kind for m in named}
    questions = [goal.provided[0] for goal in goals.wanted if goal.provided]
    for goal in list(goals.wanted) if writes else []:
        recipe = goal.skill.recipe
        is_about_another = any(
            m.kind in written_kinds and m.masks and m.value not in written for m in goal.mentions
        )
        if (
            not (goal.skill.writes or recipe.hand_over or recipe.withdraw or goal.provided)
            and all(clause.is_statement or is_a_reason(clause) for clause in goal.clauses)
            and not (is_about_another or goal in questions)
        ):
            goals.wanted.remove(goal)
            goals.background += goal.clauses


def _drop_included(goals: Goals) -> None:
    """In "cancel it and give me my money back" the refund is part of the cancellation."""
    for goal in list(goals.wanted):
        for whole in (g for g in goals.wanted if goal.skill.name in g.skill.recipe.includes):
            own, its = _named(goal, goal), _named(whole, goal)
            if own <= its or (not its and all(kind in whole.kinds for kind, _ in own)):
                whole.clauses += goal.clauses
                whole.included += [goal, *goal.included]
                goals.wanted.remove(goal)
                break


def _named(goal: Goal, taker: Goal) -> set[tuple[str, str]]:
    return {(m.kind, str(m.value)) for m in goal.mentions if m.kind in taker.kinds}


def _claim_leftovers(goals: Goals, skills: Sequence[Skill]) -> None:
    """A message that is little more than an order number asks about that order."""
    if goals.unhandled:
        return
    for clause in list(goals.background):
        for skill in skills:
            kind = skill.recipe.claims
            claimed = Goal(skill, [clause], confidence=CLAIM_CONFIDENCE)
            is_free = kind and not any(kind in goal.kinds for goal in goals.wanted)
            if kind and is_free and claimed.has(kind) and clause.is_only_mentions:
                goals.wanted.append(claimed)
                goals.background.remove(clause)
                goals.candidates.append(skill.name)
                break
