"""What the model-free layers make of a whole message."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from deskhand.conversation.routing.reader.classifier import Classifier
from deskhand.conversation.routing.reader.cleanup import keep_cues, tidy
from deskhand.conversation.routing.reader.coverage import Explainer
from deskhand.conversation.routing.reader.goals import MAX_RULED, RULE_CONFIDENCE, Goals, find_goals
from deskhand.conversation.routing.reader.guesses import add_guesses
from deskhand.conversation.routing.reader.slots import steps_for
from deskhand.core.events import Route
from deskhand.core.language.clauses import Clause, split
from deskhand.core.language.mentions import Mention, masked, matches
from deskhand.core.plans.plan import Step, fresh_id
from deskhand.core.plans.references import literal
from deskhand.core.plans.skills import Skill

MAX_CLAUSES = 60
DEFAULT_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Reading:
    route: Route  # its skills include those that are doubted but well founded
    steps: list[Step]  # what is plainly asked for
    unhandled: list[str] = field(default_factory=list)  # what is asked, and no skill covers
    remarks: list[str] = field(default_factory=list)  # what is told, and was not understood
    ignored: list[str] = field(default_factory=list)  # words that advice does not go by
    doubted: list[Step] = field(default_factory=list)  # what may be meant, and must be asked about
    ruled: list[str] = field(default_factory=list)  # every skill that has a rule which fits
    denied: list[str] = field(default_factory=list)  # the writes that it seems to turn down
    clauses: dict[str, list[Clause]] = field(default_factory=dict)  # each step's own
    is_plain: bool = False  # no word of it is unexplained
    is_conditional: bool = False

    @property
    def is_routine(self) -> bool:
        """One skill covers all of it, so a planner would have nothing to add."""
        return self.route.mode != "plan"


def read(
    text: str,
    mentions: Sequence[Mention],
    skills: Iterable[Skill],
    classifier: Classifier,
    *,
    by_staff: bool = False,
) -> Reading:
    """`text` is normalised, and `mentions` are positions in it."""
    clauses, known = split(text, mentions), list(skills)
    whole = sorted((s for s in known if s.recipe.whole_message), key=lambda s: -s.recipe.priority)
    goals = find_goals(clauses[:MAX_CLAUSES], [skill for skill in known if skill not in whole])
    if whole and not goals.wanted:
        words = masked(text, mentions, 0, len(text))[:MAX_RULED]
        for skill in whole:
            if matches(skill.recipe.rules, words) and not matches(skill.recipe.unless, words):
                return _as_a_whole(skill, text, "rule", RULE_CONFIDENCE)
    ruled = list(goals.candidates)
    explainer = Explainer(clauses, classifier, known, trusts_writes=by_staff)
    keep_cues(goals)
    add_guesses(goals, known, explainer)
    goals.unhandled += clauses[MAX_CLAUSES:]
    tidy(goals, known, explainer)
    if goals.wanted and all(goal.skill in whole for goal in goals.wanted):
        return _as_a_whole(goals.wanted[0].skill, text, "classifier", goals.wanted[0].confidence)
    default = next((skill for skill in whole if skill.recipe.by_default), None)
    if default and not goals.wanted and not goals.doubted:
        return _as_a_whole(default, text, "rule", DEFAULT_CONFIDENCE)
    steps, unused = steps_for(goals, {kind for skill in known for kind in skill.recipe.gives})
    told = [clause for clause in goals.unhandled if clause.is_statement and not clause.is_condition]
    unhandled = _quotes(text, [c for c in goals.unhandled if c not in told], clauses)
    unhandled += [text[mention.start : mention.end] for mention in unused]
    is_whole = not (goals.unhandled or goals.doubted or unused)
    return Reading(
        _route(goals, explainer, is_whole=not unhandled),
        steps=[step for goal, step in steps if goal in goals.wanted],
        unhandled=unhandled,
        remarks=_quotes(text, told, clauses),
        ignored=explainer.ignored(goals),
        doubted=[step for goal, step in steps if goal in goals.doubted],
        ruled=ruled,
        denied=[] if is_whole else explainer.denied(),
        clauses={step.id: [*goal.clauses, *goals.background] for goal, step in steps},
        is_conditional=any(clause.has_condition for clause in clauses),
        is_plain=is_whole
        and all(not goal.is_guess and explainer.is_plain(goal, goals) for goal in goals.wanted)
        and all(c.is_preamble or not explainer.strays(c) for c in goals.background),
    )


def _route(goals: Goals, explainer: Explainer, *, is_whole: bool) -> Route:
    candidates = list(dict.fromkeys(goals.candidates))
    found = [*goals.wanted, *(g for g in goals.doubted if explainer.is_founded(g, goals))]
    if not found:
        return Route(candidates=candidates)
    found.sort(key=lambda goal: goal.clauses[0].start)
    is_routine = is_whole and len(found) == 1 and found == goals.wanted and not goals.doubted
    return Route(
        layer="classifier" if any(goal.is_guess for goal in found) else "rule",
        mode=found[0].skill.mode if is_routine else "plan",
        skills=list(dict.fromkeys(goal.skill.name for goal in found)),
        candidates=candidates,
        confidence=min(goal.confidence for goal in found),
    )


def _as_a_whole(skill: Skill, text: str, layer: str, confidence: float) -> Reading:
    """For a skill that does its own reading, and so wants the message uncut."""
    names = [skill.name]
    route = Route(
        layer=layer, mode=skill.mode, skills=names, candidates=names, confidence=confidence
    )
    args = {name: literal(text) for name, slot in skill.recipe.slots.items() if slot.quotes}
    step = Step(id=fresh_id(skill.name, []), skill=skill.name, args=args)
    return Reading(route, [step], is_plain=True)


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
