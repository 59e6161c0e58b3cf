"""Choosing what the planner sees. A model picks better from eight things than from thirty."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from rapidfuzz.fuzz import token_set_ratio

from deskhand.core.skills import Skill
from deskhand.core.tools import Signature

T = TypeVar("T", bound=Signature)

ALL_FIT = 15
SHORTLIST = 8
WITHOUT_A_RECIPE = 3


def shortlisted(
    skills: Mapping[str, Skill],
    tools: Mapping[str, T],
    message: str,
    likely: Sequence[str],
    *,
    is_guest: bool,
) -> tuple[list[Skill], dict[str, T]]:
    """`likely` are skills that the router or the conversation so far points to, best first."""
    allowed = [skill for skill in skills.values() if not (is_guest and skill.writes)]
    ways_out = [skill for skill in allowed if skill.recipe.say or skill.recipe.hand_over]
    ranked = sorted(
        (skill for skill in allowed if skill not in ways_out),
        key=lambda skill: (_place(skill.name, likely), -_likeness(skill, message)),
    )
    ranked = ranked[:SHORTLIST] if len(allowed) > ALL_FIT else ranked
    usable = [tool for tool in tools.values() if not (is_guest and tool.writes)]
    if len(usable) > ALL_FIT:
        used = [
            step.tool or "" for skill in ranked[: SHORTLIST // 2] for step in skill.recipe.steps
        ]
        usable.sort(key=lambda t: (_place(t.name, used), -_likeness(t, message)))
        # No recipe leads to these, such as a connector's, so some places are kept for them.
        named = {step.tool for skill in skills.values() for step in skill.recipe.steps}
        alone = [tool for tool in usable if tool.name not in named][:WITHOUT_A_RECIPE]
        others = [tool for tool in usable if tool not in alone]
        usable = [*others[: SHORTLIST - len(alone)], *alone]
    return [*ranked, *ways_out], {tool.name: tool for tool in usable}


def _place(name: str, among: Sequence[str]) -> int:
    return among.index(name) if name in among else len(among)


def _likeness(offer: Skill | Signature, message: str) -> float:
    words = f"{offer.name} {offer.description}".replace("_", " ").replace("-", " ")
    return token_set_ratio(words.lower(), message[:1000].lower())
