"""Work that is asked for beside a repair, in words that name none."""

from collections.abc import Collection, Sequence

from deskhand import Mention
from deskhand.packs.workshop.repair_names import GLUE, INSPECTION
from deskhand.sdk.dialogue import Skill
from deskhand.sdk.text import HAN, SMALL_WORDS, clauses_in, matches

# Talk begins with whom it is about. All else may be a command.
_TALK = r"^(?:(?:customer|owner|s?he|his|her)\b|客户|顾客|车主|[他她我这那它])"


def other_work(
    text: str, mentions: Sequence[Mention], skill: Skill, taken: Collection[str]
) -> list[str]:
    """The clauses that may ask for more than the repairs that have been `taken` from the text."""
    found = []
    for clause in clauses_in(text, mentions):
        is_read = any(
            one.kind == "technician" or (one.kind == "repair" and (one.masks or one.value in taken))
            for one in clause.mentions
        )
        tells = clause.is_statement and not matches([f"[{HAN}]"], clause.masked)
        is_talk = tells or (matches([_TALK], clause.masked) and not clause.asks)
        is_no_job = (
            clause.is_preamble or clause.is_negated or matches(skill.recipe.unless, clause.masked)
        )
        is_a_heading = text[clause.end :].startswith(":")
        named = [one for one in clause.mentions if one.masks]
        words = clause.words_outside(named, GLUE, INSPECTION, *SMALL_WORDS, *skill.recipe.rules)
        if words and not (is_read or is_talk or is_no_job or is_a_heading):
            found.append(clause.text)
    return found
