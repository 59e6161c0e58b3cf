"""The second layer: what the classifier makes of the clauses that no rule covers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from deskhand.core.routing.classifier import CHATTER, OUT_OF_SCOPE, Classifier, Verdict
from deskhand.core.routing.clauses import Clause
from deskhand.core.routing.goals import Goal, Goals
from deskhand.core.routing.intent import is_meant
from deskhand.core.routing.mentions import matches
from deskhand.core.skills import Skill

SURE_OF_A_WRITE = 0.75
SURE_OF_A_PART = 0.85  # a further request is rarer than more talk about the first
LIKELY = 0.4
CANDIDATES = 4


def add_guesses(
    goals: Goals, clauses: Sequence[Clause], skills: Sequence[Skill], classifier: Classifier
) -> None:
    guessing = _Guessing(goals, clauses, {skill.name: skill for skill in skills}, classifier)
    if not goals.main and not guessing.whole_message():
        return
    conditional = {clause.sentence for clause in clauses if clause.is_condition}
    for clause in [clause for clause in goals.unhandled if clause.sentence not in conditional]:
        guessing.one_clause(clause)


@dataclass(frozen=True)
class _Guessing:
    goals: Goals
    clauses: Sequence[Clause]
    skills: Mapping[str, Skill]
    classifier: Classifier

    def whole_message(self) -> bool:
        """Seek one request in all that is left. False if its clauses are not worth a look."""
        goals = self.goals
        left = [c for c in self.clauses if c in goals.unhandled or c in goals.background]
        left = [c for c in left if not c.is_preamble]
        if goals.withheld or all(clause.is_only_mentions for clause in left):
            return False
        verdict = self._judge(left)
        skill = self._skill(verdict, left)
        if skill is None:
            return verdict.choice is None and verdict.of(OUT_OF_SCOPE) < LIKELY
        if any(clause.is_condition for clause in left) and not (skill.writes or skill.recipe.cites):
            return False
        best = max(left, key=lambda c: self.classifier.judge(c.masked).of(skill.name))
        whole = skill.recipe.only_alone or any(clause.is_condition for clause in left)
        self._add(skill, left if whole else [best], verdict)
        return not goals.withheld

    def one_clause(self, clause: Clause) -> None:
        goals, verdict = self.goals, self._judge([clause])
        skill = self._skill(verdict, [clause])
        is_new = all(goal.skill is not skill for goal in goals.wanted)
        # A remark beside a request is too little to start a second one on.
        is_remark = bool(goals.main) and clause.is_statement
        if verdict.choice == OUT_OF_SCOPE and not clause.is_statement:
            goals.foreign.append(clause)
        elif goals.main and self._is_chatter(clause, verdict):
            goals.unhandled.remove(clause)
            goals.background.append(clause)
        elif skill and (not is_new or (verdict.of(skill.name) >= SURE_OF_A_PART and not is_remark)):
            self._add(skill, [clause], verdict)

    def _is_chatter(self, clause: Clause, verdict: Verdict) -> bool:
        """It asks for nothing beyond what has been found."""
        found = self.goals.main
        own_kinds = {skill.recipe.claims for skill in self.skills.values()}
        if any(m.kind in own_kinds and g.has(m.kind) for m in clause.mentions for g in found):
            return False  # it speaks of another order
        asides = [skill.name for skill in self.skills.values() if skill.recipe.only_alone]
        near = verdict.of(CHATTER, *asides, *(goal.skill.name for goal in found))
        if clause.is_statement:
            sentences = {own.sentence for goal in found for own in goal.clauses}
            goes_on = clause.sentence in sentences and not clause.mentions
            return goes_on or near >= LIKELY or verdict.of(*self.skills) < SURE_OF_A_PART
        return near >= max(LIKELY, verdict.of(*self.skills, OUT_OF_SCOPE))

    def _judge(self, clauses: Sequence[Clause]) -> Verdict:
        verdict = self.classifier.judge(" ".join(clause.masked for clause in clauses))
        self.goals.candidates += [name for name in verdict.odds if name in self.skills][:CANDIDATES]
        return verdict

    def _skill(self, verdict: Verdict, clauses: Sequence[Clause]) -> Skill | None:
        skill = self.skills.get(verdict.choice or "")
        if skill and skill.writes and verdict.of(skill.name) < SURE_OF_A_WRITE:
            return None
        if skill and any(matches(skill.recipe.unless, clause.masked) for clause in clauses):
            return None
        return skill

    def _add(self, skill: Skill, own: Sequence[Clause], verdict: Verdict) -> None:
        goals = self.goals
        goals.unhandled = [clause for clause in goals.unhandled if clause not in own]
        goals.background = [clause for clause in goals.background if clause not in own]
        # No rule says which words ask for the write, so a doubt anywhere nearby holds it back.
        nearby = [c for c in self.clauses if c.sentence in {clause.sentence for clause in own}]
        if skill.writes and not all(is_meant(skill, c, self.clauses) for c in nearby):
            goals.withheld += own
        else:
            goals.add(Goal(skill, list(own), round(verdict.of(skill.name), 2), is_guess=True))
            goals.wanted.sort(key=lambda goal: goal.clauses[0].start)
