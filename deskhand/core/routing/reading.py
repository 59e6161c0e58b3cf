"""What the model-free layers make of a whole message."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from deskhand.core.events import Route
from deskhand.core.plan import Step
from deskhand.core.references import literal
from deskhand.core.routing.classifier import Classifier
from deskhand.core.routing.clauses import Clause, split
from deskhand.core.routing.goals import MAX_RULED, RULE_CONFIDENCE, find_goals
from deskhand.core.routing.guesses import add_guesses
from deskhand.core.routing.mentions import Mention, masked, matches
from deskhand.core.routing.slots import fresh_id, steps_for
from deskhand.core.routing.tidying import tidy
from deskhand.core.skills import Skill

MAX_CLAUSES = 60
DEFAULT_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Reading:
    route: Route
    steps: list[Step]
    unhandled: list[str]
    is_hesitant: bool = False  # it speaks of a write without plainly asking for one

    @property
    def is_routine(self) -> bool:
        """One skill covers all of it, so a planner would have nothing to add."""
        return self.route.mode != "plan"


def read(
    text: str,
    mentions: Sequence[Mention],
    skills: Iterable[Skill],
    classifier: Classifier | None = None,
) -> Reading:
    """`text` is normalised, and `mentions` are positions in it."""
    clauses, known = split(text, mentions), list(skills)
    whole = sorted((s for s in known if s.recipe.whole_message), key=lambda s: -s.recipe.priority)
    goals = find_goals(clauses[:MAX_CLAUSES], [skill for skill in known if skill not in whole])
    if whole and not goals.wanted and not goals.withheld:
        words = masked(text, mentions, 0, len(text))[:MAX_RULED]
        for skill in whole:
            if matches(skill.recipe.rules, words) and not matches(skill.recipe.unless, words):
                return _as_a_whole(skill, text, "rule", RULE_CONFIDENCE)
    if classifier:
        add_guesses(goals, clauses[:MAX_CLAUSES], known, classifier)
    tidy(goals, known)
    if goals.wanted and all(goal.skill in whole for goal in goals.wanted):
        return _as_a_whole(goals.wanted[0].skill, text, "classifier", goals.wanted[0].confidence)
    default = next((skill for skill in whole if skill.recipe.by_default), None)
    if default and not goals.wanted and not goals.withheld:
        return _as_a_whole(default, text, "rule", DEFAULT_CONFIDENCE)
    candidates = list(dict.fromkeys(goals.candidates))
    unhandled = _quotes(text, [*goals.unhandled, *clauses[MAX_CLAUSES:]], clauses)
    if not goals.wanted:
        return Reading(Route(candidates=candidates), [], unhandled, bool(goals.withheld))
    steps, unused = steps_for(goals)
    unhandled += [text[mention.start : mention.end] for mention in unused]
    route = Route(
        layer="classifier" if any(goal.is_guess for goal in goals.wanted) else "rule",
        mode=goals.wanted[0].skill.mode if len(goals.wanted) == 1 and not unhandled else "plan",
        skills=list(dict.fromkeys(goal.skill.name for goal in goals.wanted)),
        candidates=candidates,
        confidence=min(goal.confidence for goal in goals.wanted),
    )
    return Reading(route, steps, unhandled, bool(goals.withheld))


def _as_a_whole(skill: Skill, text: str, layer: str, confidence: float) -> Reading:
    """For a skill that does its own reading, and so wants the message uncut."""
    names = [skill.name]
    route = Route(
        layer=layer, mode=skill.mode, skills=names, candidates=names, confidence=confidence
    )
    args = {name: literal(text) for name, slot in skill.recipe.slots.items() if slot.quotes}
    return Reading(route, [Step(id=fresh_id(skill.name, []), skill=skill.name, args=args)], [])


def _quotes(text: str, chosen: Sequence[Clause], clauses: Sequence[Clause]) -> list[str]:
    """The customer's own words for the chosen clauses, with neighbours joined up again."""
    starts = {clause.start for clause in chosen}
    spans: list[list[int]] = []
    follows_one = False
    for clause in clauses:
        if clause.start in starts and follows_one:
            spans[-1][1] = clause.end
        elif clause.start in starts:
            spans.append([clause.start, clause.end])
        follows_one = clause.start in starts
    return [text[start:end] for start, end in spans]
