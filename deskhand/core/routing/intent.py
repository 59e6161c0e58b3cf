"""Whether the customer means it. A write that is negated, conditional or hypothetical is not begun."""

import re
from collections.abc import Sequence

from deskhand.core.routing.clauses import Clause
from deskhand.core.routing.mentions import matches
from deskhand.core.skills import Skill

# These give the reason for a write; they do not negate it.
_REASON = re.compile(
    r"(?:\bi )?\b(?:don't|do not|no longer) (?:really )?(?:want|need|like) (?:it|this|that|them"
    r"|the <\w+>|<\w+>)"
    r"|\b(?:\w+n't|not|never) (?:work|charg|fit|happy|satisfied|good|what|as\b|turn|connect)\w*"
    r"|\bno[- ]reason\b|\b(?:don'?t|do not) know (?:how|what|where)\b"
    r"|\b(?:can't|cannot|can not) (?=find|see|download|locate)|\bwas wondering if (?=you|i c)"
    r"|^is it possible to (?=get|download|have)"
    r"|\bcan(?:'t|not) afford\b|不想?要(?:<\w+>)?了|不(?:喜欢|好用?|合适|满意|能用|需要了|小心)"
    r"|[用开连充]不[了上进]|没声音|无理由|不(?:准确?|亮|制冷|工作|清楚|对|行|一样|符|知道怎么)"
    r"|没(?:有?反应|有?收到|有?用过|有?使用|拆封?)|(.)[不没]\1",
    re.ASCII,
)
_NEGATED_BEFORE = (
    r"\b(?:not|no|never|dont|without|neither|nor|rather than|instead of|hold off|avoid)\b|n't\b"
    r"|[不勿甭没]|(?<![特区差个分])别(?!的)|无需|暂缓"
)
_NEGATED_AFTER = (
    r"\b(?:is not|isn't|not|no longer) (?:needed|necessary|required|wanted)\b"
    r"|(?:就|先|暂时?)(?:不用|不要|不必|算了)|不[用必]了"
)
_UNSURE = (
    r"\b(?:if(?! possible| you (?:can|could)| that's ok)|unless|in case|whether|suppos\w+"
    r"|hypothetical\w*|imagine"
    r"|what (?:would|happens)|provided|assuming|as long as|depending"
    r"|would (?:i|it|there|that)|were i|should i|might|maybe|perhaps"
    r"|not sure|wonder\w*"
    r"|think(?:ing)? (?:about|of)|consider\w*|later|someday|once it|except|apart from|other than|but not"
    r"|why (?:did|was|is|has)|who)\b"
    r"|^(?:did|was|were|has|have|is)\b|\bi(?:'ve| have)? (?:already )?(?:cancell?ed|returned"
    r"|exchanged|changed the)\b"
    r"|如果(?!可以|方便)|要是|假如|假设|万一|(?<!可以)(?<!方便)的话|会怎|要不要|该不该|考虑|也许"
    r"|可能|以后|再说|除了|以外|除非|倘若|犹豫|说不定"
    r"|为什么|为啥|怎么被|是不是|了[吗没]"
)
_SECOND_THOUGHTS = (
    r"^(?:(?:actually|wait|no|on second thoughts?) )*(?:don'?t(?: do (?:it|that))?(?: yet)?|do not"
    r"|not (?:yet|now)|hold off|just kidding|scratch that)$|^only if\b"
    r"|^(?:还是)?(?:算了|先别|先不要|先不用)[吧了]?$|^开玩笑"
)
# Rules cannot turn "I am keeping the watch" into a list of the other items.
_KEEPS_SOME = (
    r"\bkeep(?:ing)? (?:the |my )?<(?:product|category)>"
    r"|<(?:product|category)>我?(?:要?留|保留)|留下<"
)
_SUPPOSING = r"^(?:hypothetically|in theory|suppos\w+|imagine|let's say|maybe|perhaps)\b|^假设"


def is_meant(skill: Skill, clause: Clause, clauses: Sequence[Clause]) -> bool:
    words = _REASON.sub(" ", clause.masked)
    found = [re.search(rule, words, re.IGNORECASE | re.ASCII) for rule in skill.recipe.rules]
    start, end = min((match.span() for match in found if match), default=(len(words), len(words)))
    conditions = [
        other.masked
        for other in clauses
        if other.sentence == clause.sentence
        and (other.is_condition or matches([_SUPPOSING], other.masked))
    ]
    afterwards = [other.masked for other in clauses if other.start > clause.start]
    return not (
        matches([_NEGATED_BEFORE], words[:start])
        or matches([_NEGATED_AFTER, r"^.{0,3}不"], words[end:])
        or matches([_UNSURE], words)
        or conditions
        or any(matches([_KEEPS_SOME], other.masked) for other in clauses)
        or any(matches([_SECOND_THOUGHTS], later) for later in afterwards)
    )
