"""Whether a message is a yes. It is one only if it says nothing else."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from deskhand.core.routing.mentions import normalise

_FLAGS = re.IGNORECASE | re.ASCII
_YES = (
    r"\b(?:no problem|no worries|y(?:es+|ep|eah|up|a)?|sure(?: thing)?|ok(?:ay)?|alright|all right|absolutely"
    r"|definitely|certainly|of course|confirm(?:ed)?|agreed?|approved?|accept(?:ed)?|correct|proceed|continue"
    r"|go (?:ahead|on|for it)|(?:please do|let's do|do) (?:it|that|this|so)|please do|fine|perfect"
    r"|(?:that's|that is|sounds|looks|all) (?:right|good|great|fine)|that works|works for me)\b"
    r"|没有?问题|没错|[好是对行][的呀啊嘞滴哒吧]?|可以|确[认定](?:无误)?|同意|嗯+|就这[样么]办?"
    r"|继续|办吧|[👍✅👌]"
)
_NO = (
    r"\b(?:no+|nope|nah|not (?:now|yet|really|anymore)|never ?mind|forget (?:about )?it|stop|decline"
    r"|(?:i've |i have )?changed my mind|(?:i'll |i will )?keep (?:it|them)|leave it(?: as it is)?"
    r"|(?:don't|dont|do not)(?: (?:want|need|do|go ahead|proceed|bother|confirm|agree))?(?: to)?|cancel)\b"
    r"|算了|不(?:用|要|需要|必|行|好|对|是|可以|确认|同意|想|办)?|别|取消|再[想考][想虑]一?下?|否"
)
_ALL = r"\b(?:both|all|everything)(?: of them)?\b|全部|[两三]个都|都"
_NOISE = (
    r"\b(?:please|pls|thanks?|thank you|so much|very much|cheers|great|i|i'd|like|want|it|that"
    r"|that's|this|the"
    r"|them|is|to|with|and|for|me|my|just|now|then|you can|one|order|number|request|actually)\b"
    r"|谢谢|多谢|感谢|麻烦|辛苦|请|帮我|给我|订单|申请|办理|处理|提交"
    r"|[我你您那就先要了吧的呀啊哦哈亲第个项]|[\s,.!;:。、~…#'-]"
)


@dataclass(frozen=True)
class Choice:
    """An action that was put to the customer."""

    name: str
    verbs: str  # a pattern for the words that restate it, such as "refund"


@dataclass(frozen=True)
class Response:
    says: Literal["yes", "no"]
    chosen: list[int]  # empty if there are several choices and it names none


def response_in(message: str, choices: Sequence[Choice]) -> Response | None:
    """None for anything that is not plainly a yes or a no: a question, a change, another topic."""
    text, named = normalise(message), []
    for index, choice in enumerate(choices):
        number = rf"(?<![a-z0-9]){re.escape(choice.name.lstrip('#'))}(?![a-z0-9])"
        if re.search(number, normalise(message), _FLAGS):
            text, _ = _without(number, text)
            named.append(index)
    if len(choices) > 1 and (place := re.search(r"(?<!\w)[1-9](?!\w)", text, _FLAGS)):
        text, named = text.replace(place[0], " ", 1), [int(place[0]) - 1]
        if named[0] >= len(choices):
            return None
    restated = [i for i, choice in enumerate(choices) if re.search(choice.verbs, text, _FLAGS)]
    text, says = _stance(
        text, "|".join(choices[i].verbs for i in restated), picks=bool(named and choices[1:])
    )
    text, is_all = _without(_ALL, text)
    if says is None or _without(_NOISE, text)[0].strip():
        return None
    candidates = [i for i in named if i in restated or not restated] if named else restated
    if not candidates and named:
        return None
    candidates = candidates or list(range(len(choices)))
    return Response(says, candidates if is_all or len(candidates) == 1 else [])


def _stance(text: str, verbs: str, *, picks: bool) -> tuple[str, Literal["yes", "no"] | None]:
    # Yes is looked for first, since "no problem" is one; 不好 and 不可以 must be kept from it.
    rest, yes = _without(f"(?<!不)(?<!don't )(?<!not )(?:{_YES})", text)
    # A bare "cancel" refuses the offer, even an offer to cancel an order. "Yes, cancel it" does not.
    if verbs and (yes or not re.search(_NO, rest, _FLAGS)):
        rest, _ = _without(verbs, rest)
        yes = True
    rest, no = _without(_NO, rest)
    if no:
        return (_without(verbs, rest)[0] if verbs else rest), None if yes else "no"
    return rest, "yes" if yes or picks else None


def _without(pattern: str, text: str) -> tuple[str, bool]:
    rest, count = re.subn(pattern, " ", text, flags=_FLAGS)
    return rest, count > 0
