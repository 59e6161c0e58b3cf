"""Acting only on what is explained: which words of a message nothing accounts for.

A goal with such words is doubted. The customer is then asked, and nothing is guessed.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from deskhand.conversation.routing.reader.classifier import (
    CHATTER,
    OUT_OF_SCOPE,
    SURE,
    Classifier,
    Prediction,
)
from deskhand.conversation.routing.reader.goals import MAX_RULED, Goal, Goals
from deskhand.core.language.clauses import Clause
from deskhand.core.language.mentions import compiled, matches
from deskhand.core.language.words import (
    ADVISING,
    ASKING,
    DOING,
    ENQUIRING,
    GLUE,
    NAMING,
    PARTICLES,
    POLITELY,
    WORD,
)
from deskhand.core.plans.skills import Skill
from deskhand.core.text import HAN

REASON = "reason"  # the kind of mention that says why a write is wanted
_STEM = 5  # letters, so that "delivered" is known from "delivery"
_BESIDE_ADVICE = 2  # stray words that a request for advice may have
_BEFORE_A_REASON = r"\b(?:is|are|as)\b|是"


@dataclass(frozen=True)
class Explainer:
    clauses: Sequence[Clause]
    classifier: Classifier
    skills: Sequence[Skill]
    trusts_writes: bool  # staff are writing, in words of their own trade

    @property
    def writes(self) -> list[Skill]:
        return [skill for skill in self.skills if skill.writes]

    def strays(self, clause: Clause, *names: str, skills: Iterable[Skill] = ()) -> float:
        """How many of its words these skills, and the classes with these names, have never met."""
        return _count(self._unknown(clause, names, skills))

    def _unknown(
        self, clause: Clause, names: Iterable[str], skills: Iterable[Skill]
    ) -> list[re.Match[str]]:
        lessons = [text for name in names for text in self.classifier.examples.get(name, ())]
        cues: list[str] = []
        for skill in skills:
            lessons += [*self.classifier.examples.get(skill.name, ()), *skill.recipe.rules]
            # "No guide" must not pass for small talk, where its cue would raise the flag.
            if not clause.is_negated:
                cues += [cue for slot in skill.recipe.slots.values() for cue in slot.cues]
        known = _vocabulary(tuple(lessons))
        words = clause.words_outside(clause.mentions, GLUE, NAMING, ASKING, ENQUIRING, *cues)
        return [word for word in words if known.isdisjoint(_forms(word))]

    def ignored(self, goals: Goals) -> list[str]:
        """The words that advice was given in spite of, such as a wish that no slot takes."""
        skills, found = [goal.skill for goal in goals.wanted], []
        for goal in (g for g in goals.wanted if g.skill.recipe.cautious):
            for clause in goal.clauses:
                kept = {at for w in self._unknown(clause, (), skills) for at in range(*w.span())}
                left = "".join(c if at in kept else " " for at, c in enumerate(clause.text))
                found += [word for word in compiled(ADVISING).sub(" ", left).split() if word[1:]]
        return list(dict.fromkeys(found))

    def is_chatter(self, clause: Clause, goals: Sequence[Goal]) -> bool:
        """It adds nothing to these goals but feeling, courtesy or what their slots take."""
        skills = [goal.skill for goal in goals]
        fills = any(m.kind in goal.kinds for m in clause.mentions for goal in goals if not m.masks)
        fills |= any(goal.skill.recipe.advice for goal in goals) and bool(clause.mentions)
        return self.strays(clause, CHATTER, skills=skills) <= (_BESIDE_ADVICE if fills else 0)

    def is_plain(self, goal: Goal, goals: Goals) -> bool:
        return not self._strays_of(goal, goals)

    def is_sure(self, goal: Goal, goals: Goals) -> bool:
        """Whether to act on it without asking."""
        recipe = goal.skill.recipe
        if recipe.hand_over:
            return True
        if goal.skill.writes:
            return self._is_sure_of_a_write(goal, goals)
        if goal.provided and goal.provided[0] in goals.doubted:
            return False
        if not recipe.cautious:
            return True
        # What is only told, or only guessed, may be the lead-up to the part that was not understood.
        is_asked = not goal.is_guess and not all(clause.is_statement for clause in goal.clauses)
        if goals.unhandled and not is_asked:
            return False
        strays = self._strays_of(goal, goals)
        if goal.is_guess and recipe.only_alone and any(c.is_negated for c in goal.clauses):
            return False
        if goal.is_guess and recipe.only_alone and any(m.masks for m in goal.mentions):
            return False  # small talk names no order and no product
        if recipe.advice and not recipe.cites and self._names_a_writes_subject(goal, goals):
            return False
        if recipe.advice and not self._has_its_subject(goal):
            # "Which two products?" is no reply to a message that is mostly about something else.
            rest = (*goals.background, *goals.unhandled)
            return not (strays or any(self.strays(c, CHATTER, skills=[goal.skill]) for c in rest))
        if not strays or goal.is_guess or not recipe.advice:
            return not strays
        # Advice is still of use if it misses a wish, so long as it is advice that they want.
        return (
            strays <= _BESIDE_ADVICE
            and (recipe.cites or _has_a_figure(goal) or not self._hints_at_a_write(goal, goals))
            and self._verdict(goal).choice in (None, goal.skill.name)
        )

    def _hints_at_a_write(self, goal: Goal, goals: Goals) -> bool:
        """Whether a word that is strange to it is one that customers use for a write."""
        skills = [*(other.skill for other in goals.wanted), *self.writes]
        left = sum(self.strays(clause, skills=skills) for clause in goal.clauses)
        return left < self._strays_of(goal, goals)

    def _names_a_writes_subject(self, goal: Goal, goals: Goals) -> bool:
        """Whether it names what writes are done to, such as an order, and no request takes that."""
        slots = [slot for skill in self.writes for slot in skill.recipe.slots.values() if slot.each]
        taken = {kind for other in goals.wanted for kind in other.kinds}
        return any(goal.has(kind) for slot in slots for kind in slot.mentions if kind not in taken)

    def _has_its_subject(self, goal: Goal) -> bool:
        """Whether the message names something for each slot that would otherwise be asked for."""
        named = [mention for clause in self.clauses for mention in clause.mentions]
        needs = [s.mentions for s in goal.skill.recipe.slots.values() if s.ask and not s.unless]
        return all(
            len({str(m.value) for m in named if m.kind in kinds}) >= needs.count(kinds)
            for kinds in needs
        )

    def denied(self) -> list[str]:
        """The writes whose verb follows a negation: "I don't want to cancel", "不是要退货"."""
        found = []
        for skill, clause in product(self.writes, self.clauses):
            if clause.is_negated and (lead := _lead(skill, clause)) and lead.ends_in_a_negation:
                found.append(skill.name)
        return found

    def is_founded(self, goal: Goal, goals: Goals) -> bool:
        """Whether it is probably what they want, though it may be doubted."""
        if not goal.skill.writes:
            return self._verdict(goal).of(OUT_OF_SCOPE) < SURE
        first = goal.clauses[0]
        later = [c for c in self.clauses if c.start > first.start and not c.mentions]
        if any(clause.has_condition for clause in self.clauses) or any(
            clause.is_negated and self.strays(clause, CHATTER) <= 1 for clause in later
        ):
            return False  # "Actually, don't."
        # A negation or a hedge comes before the verb, in both languages.
        lead = _lead(goal.skill, first) or _as_a_clause(first.masked)
        if self.trusts_writes:
            return not lead.is_negated
        before = [
            c for c in goals.unhandled if c.sentence == first.sentence and c.end < first.start
        ]
        is_a_report = first.text.endswith("了") and not matches([ASKING], first.text)
        return not (
            first.is_negated
            or is_a_report
            or self.strays(lead, skills=[goal.skill])
            or any(not clause.is_statement for clause in before)
        )

    def _strays_of(self, goal: Goal, goals: Goals) -> float:
        """One clause may run two requests together, or two courtesies."""
        alike = [s for s in self.skills if s.recipe.only_alone and goal.skill.recipe.only_alone]
        return sum(
            self.strays(c, skills=[*alike, *(g.skill for g in goals.wanted if c in g.clauses)])
            for c in goal.clauses
        )

    def _verdict(self, goal: Goal) -> Prediction:
        return self.classifier.judge(" ".join(clause.masked for clause in goal.clauses))

    def _is_sure_of_a_write(self, goal: Goal, goals: Goals) -> bool:
        if self.trusts_writes:
            return self.is_founded(goal, goals)
        if goal.is_guess or any(clause.is_condition for clause in self.clauses):
            return False
        if any(slot.quotes for slot in goal.skill.recipe.slots.values()):
            return self.is_founded(goal, goals)  # that slot has a use for any other words
        writes = [other for other in goals.wanted if other.skill.writes]
        others = [other for other in goals.wanted if other not in writes]
        reasons = {m.value for c in self.clauses for m in c.mentions if m.kind == REASON}
        return (
            not goals.unhandled
            and len(reasons) <= len(writes)
            and not _are_rivals(writes, goals.background)
            and all(self._explains(one, clause) for one in writes for clause in one.clauses)
            and all(self.is_plain(other, goals) for other in others)
            and all(is_beside(goals.wanted, clause) for clause in goals.background)
        )

    def _explains(self, write: Goal, clause: Clause) -> bool:
        """A clause that it took from a skill which it includes may be in that skill's words."""
        return _asks_only_for(write, clause) or any(
            _asks_only_for(part, clause) if part.skill.writes else self._is_only(part, clause)
            for part in write.included
            if clause in part.clauses and not part.is_guess
        )

    def _is_only(self, look_up: Goal, clause: Clause) -> bool:
        return not (clause.is_negated or self.strays(clause, skills=[look_up.skill]))


def is_a_reason(clause: Clause) -> bool:
    """It says what is wrong with something, and nothing else."""
    return (
        any(mention.kind == REASON for mention in clause.mentions)
        and not clause.has_question_mark
        and not clause.words_outside(clause.mentions, GLUE, _BEFORE_A_REASON)
    )


def _has_a_figure(goal: Goal) -> bool:
    """Whoever gives a budget is shopping."""
    slots = [slot for slot in goal.skill.recipe.slots.values() if slot.type == "number"]
    return any(goal.has(kind) for slot in slots for kind in slot.mentions)


def _asks_only_for(goal: Goal, clause: Clause) -> bool:
    """Every word is the skill's rule's, fills one of its slots, or is part of asking."""
    asks, is_polite = matches([ASKING, "吧"], clause.text), matches([POLITELY], clause.text)
    needed = sorted(_needed(goal.skill, clause))
    # "The refund for 88232" names a write, and does not ask for one.
    lead, rest = (
        (clause.masked[: needed[0][0]], clause.masked[needed[0][0] :]) if needed else ("", "")
    )
    is_a_noun = lead.endswith("the ") or (lead.endswith("的") and "<" not in rest)
    if (clause.has_question_mark and not is_polite) or (
        is_a_noun and not (asks or matches([DOING], clause.text))
    ):
        return False
    ruled = re.findall(r"<(\w+)>", " ".join(goal.skill.recipe.rules))
    fitting = [m for m in clause.mentions if m.kind in (*goal.kinds, *ruled, REASON)]
    patterns = [GLUE, ASKING, DOING, *goal.cues, *[PARTICLES] * asks, *["吗"] * is_polite]
    if any(mention.kind == REASON for mention in fitting):
        patterns.append(_BEFORE_A_REASON)
    own = {word for _, word in needed} | set(goal.skill.name.split("-"))
    return all(word[0].lower() in own for word in clause.words_outside(fitting, *patterns))


def _are_rivals(writes: Sequence[Goal], background: Sequence[Clause]) -> bool:
    """Whether one part may be meant in place of another, as in "cancel 88235, sorry, 88234"."""
    aside = [mention for clause in background for mention in clause.mentions]
    for goal in writes:
        kinds = {k for slot in goal.skill.recipe.slots.values() if slot.each for k in slot.mentions}
        own = {mention.value for mention in goal.mentions if mention.kind in kinds}
        if own and any(mention.kind in kinds and mention.value not in own for mention in aside):
            return True
    # Two things to be done with the same goods.
    of_goods = [g for g in writes if REASON in g.kinds]
    return len({g.skill.name for g in of_goods}) > 1 and not all(g.mentions for g in of_goods)


def is_beside(goals: Sequence[Goal], clause: Clause) -> bool:
    """Whether a clause that asks for nothing leaves these goals as they are."""
    kinds = {kind for goal in goals for kind in goal.kinds}
    fitting = [mention for mention in clause.mentions if mention.kind in kinds]
    cues = [cue for goal in goals for cue in goal.cues]
    return (
        clause.is_preamble
        or is_a_reason(clause)
        or not clause.words_outside(fitting, GLUE, r"\bis\b|是", *cues)
    )


def _lead(skill: Skill, clause: Clause) -> Clause | None:
    """What comes before the skill's own words, if it has any in this clause."""
    verb = min((at for at, _ in _needed(skill, clause)), default=None)
    return None if verb is None else _as_a_clause(clause.masked[:verb])


def _as_a_clause(masked: str) -> Clause:
    words = re.sub(r"<\w+>", " ", masked)
    return Clause(words, words, 0, len(words), 0, ())


def _needed(skill: Skill, clause: Clause) -> Iterator[tuple[int, str]]:
    """The words that a rule names or cannot do without: not those that a `.*` merely ran over."""
    text = clause.masked[:MAX_RULED]
    blanked = re.sub(r"<\w+>", lambda found: " " * len(found[0]), text)
    for rule in map(compiled, skill.recipe.rules):
        named = set(WORD.findall(re.sub(r"\\[a-z]", " ", rule.pattern)))
        for found in filter(None, (rule.match(text, at) for at in range(len(text)))):
            for word in WORD.finditer(blanked, found.start(), found.end()):
                junk = ("q" if word[0].isascii() else "囧") * len(word[0])
                without = rule.match(
                    text[: word.start()] + junk + text[word.end() :], found.start()
                )
                if word[0] in named or not without or without.end() != found.end():
                    yield word.start(), word[0]


def _count(words: Iterable[re.Match[str]]) -> float:
    """A Chinese word is about two characters."""
    return sum(0.5 if re.match(f"[{HAN}]", word[0]) else 1 for word in words)


def _forms(word: re.Match[str]) -> list[str]:
    """A Chinese character means little alone, so it is known only beside a neighbour."""
    if re.match(f"[{HAN}]", word[0]):
        at = word.start()
        return [word.string[max(at - 1, 0) : at + 1], word.string[at : at + 2]]
    return [word[0].lower().replace("'", "").removesuffix("s")[:_STEM]]


@lru_cache(maxsize=500)
def _vocabulary(lessons: tuple[str, ...]) -> frozenset[str]:
    """Of examples and rules alike. A rule's `[甲乙]丙` is read as 甲丙 and 乙丙."""
    text = re.sub(r"\\[a-z]|<\w+>", " ", "\n".join(lessons))
    stems = re.findall(r"[a-z]+(?=\([a-z|]+\)\?)", text)  # `ship(ped)?` is "ship" too
    text = " ".join([text, *stems]).replace(")", "").replace("(", "")
    known = {form for word in WORD.finditer(text) for form in _forms(word)}
    either = rf"\[([{HAN}]+)\]\??|([{HAN}])\??"
    for pair in re.finditer(rf"(?=(?:{either})(?:{either}))", text):
        known |= {a + b for a in pair[1] or pair[2] for b in pair[3] or pair[4]}
    return frozenset(known)
