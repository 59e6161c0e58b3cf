"""What a customer says of their own tastes, as opposed to what they want just now."""

from collections.abc import Collection, Mapping, Sequence

from deskhand.core.plan import Step
from deskhand.core.routing.clauses import split
from deskhand.core.routing.mentions import Mention, matches
from deskhand.core.skills import Skill
from deskhand.core.tools import Preference as Preference
from deskhand.core.tools import Stated as Stated

_STATES = (
    r"\bi(?:'m| am)? (?:\w+ly |do |don't |do not |no longer )*(?:prefer|like|love|always|usually"
    r"|mostly|often|into|care about)\b"
    r"|\bremember\b|\bmy usual\b|"
    r"我(?:现在|其实|比较|更|很|不|不太|不再|一般|一直)*(?:喜欢|偏好|偏爱|看重)"
    r"|我?(?:平时|经常|一向|通常)|记住|记一下"
)
_ASKS = (
    r"\bwhat (?:do you (?:remember|know) about me|are my preferences)\b|\b(?:list"
    r"|show)\b.*\bmy preferences\b|你记[得住]我|我的偏好(?:是|有)"
)
_FORGET = (
    r"\b(?:forget|delete|clear|erase)\b.*\b(?:my preferences|about me)\b|(?:忘掉|忘记|删除|清除"
    r"|清空).*(?:偏好|喜好)"
)


def is_lasting(words: str) -> bool:
    """Whether these words speak of a taste, such as "I always…", and not of this one purchase."""
    return matches([_STATES], words)


def stated_in(text: str, mentions: Sequence[Mention], kinds: Collection[str]) -> Stated:
    liked: list[Preference] = []
    dropped: list[Preference] = []
    for clause in split(text, mentions):
        if is_lasting(clause.masked):
            found = [(m.kind, str(m.value)) for m in clause.mentions if m.kind in kinds]
            (dropped if clause.is_negated else liked).extend(dict.fromkeys(found))
    return Stated(liked, dropped, matches([_ASKS], text), matches([_FORGET], text))


def with_preferences(
    steps: Sequence[Step], skills: Mapping[str, Skill], kept: Sequence[Preference]
) -> tuple[list[Step], list[Preference]]:
    """Steps whose empty lists are filled from what is kept, and the preferences that were used."""
    used: list[Preference] = []

    def filled(step: Step) -> Step:
        skill, args = skills.get(step.skill or ""), dict(step.args)
        for name, slot in skill.recipe.slots.items() if skill and not skill.writes else ():
            fitting = [preference for preference in kept if preference[0] in slot.mentions]
            if fitting and slot.type == "list" and not args.get(name):
                args[name] = [value for _, value in fitting]
                used.extend(fitting)
        return step.model_copy(update={"args": args})

    return [filled(step) for step in steps], list(dict.fromkeys(used))
