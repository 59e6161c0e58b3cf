"""What a customer's reason for a return amounts to. The confirmation states how it was read."""

import re

from deskhand.core.routing.mentions import matches, normalise
from deskhand.packs.store.lexicon import FLAGS
from deskhand.packs.store.rules import Cause

_BY_THE_CUSTOMER = (
    r"\b(?:i|we|my \w+|the (?:dog|cat|kids?))(?:'ve| have| has| had)?(?: \w+ly| just)? "
    r"(?:dropped|broke|broken|cracked|smashed|spil[lt]\w*|scratched|damaged|stepped|sat on|chewed"
    r"|knocked|washed)\b"
    r"|\b(?:dropped|spil[lt]\w*|my (?:own )?fault|(?:water|customer|accidental|user)[ _]damage\w*"
    r"|damaged? by (?:me|the customer|customer)|fell (?:in|off|on))"
    r"|摔|进水|进了水|掉水|掉进|掉地|人为|不小心|我.{0,3}(?:弄坏|压坏|踩|磕|撞坏|拆坏)"
    r"|[猫狗].{0,2}咬|[孩娃]子?.{0,3}弄坏"
)
_BY_THE_CARRIER = r"\b(?:courier|carrier|driver|in transit|shipping)\b|快递|运输|物流"
_FAULT = (
    r"\b(?:faulty?|defect\w*|broken?|malfunction\w*|damaged|cracked|dead|doa|quality (?:issue|problem)s?"
    r"|crackl\w+|buzz\w*|flicker\w*|overheat\w*|no sound|stopped \w+ing|keeps? (?:crash|freez"
    r"|disconnect|restart|cutt)\w+"
    r"|(?:not|\w+n't|cannot|doesnt|wont|never|fails? to) (?:even )?(?:work|charg|turn|power"
    r"|switch|connect|pair|start|boot|play|dock|respond)\w*)"
    r"|坏|故障|质量问题|质量有|有问题|瑕疵|破损|损坏|失灵|杂音|黑屏|死机|没声音|没有声音|不出声"
    r"|不响|不工作|不能用|用不了"
    r"|开不了机|[不无][能法](?:开机|充电|连接|使用|启动)|充不[进上了]|连不上|不亮"
)
_DENIED = re.compile(
    r"\b(?:not|isn't|wasn't|never|no|nothing(?: is|'s)?|didn't|haven't) (?:really |been )?"
    r"(?:faulty?|defect\w*|broken|damaged?|dropped|quality \w+)"
    r"|(?:没有?|不是|未|非)(?:任何|什么)?(?:质量问题|问题|故障|损坏|坏|摔过?|进过?水|人为)",
    FLAGS,
)


def cause_in(reason: str) -> Cause:
    text = _DENIED.sub(" ", normalise(reason))
    if matches([_BY_THE_CUSTOMER], text):
        return (
            "fault"
            if matches([_BY_THE_CARRIER], text) and not matches([r"\bi\b|我|自己"], text)
            else "damage"
        )
    return "fault" if matches([_FAULT], text) else "none"


def says_opened(reason: str) -> bool:
    """The customer's own word counts where the records do not know."""
    return matches(
        [
            r"\b(?:i|we|i've|have|already|been|are|is|it's) opened\b|已经?[拆开]封"
            r"|(?<![没未有])拆[开封]?[了过]"
        ],
        reason,
    )
