"""What a customer's reason for a return amounts to. The confirmation states how it was read."""

import re
from decimal import Decimal

from deskhand.core.routing.mentions import matches, normalise
from deskhand.packs.store.amounts import amounts_in
from deskhand.packs.store.lexicon import FLAGS
from deskhand.packs.store.rules import Cause

_CULPRIT = r"(?:i|we|(?:my|the|our) (?:son|daughter|kids?|child|baby|toddler|dog|cat|wife|husband))"
_BY_THE_CUSTOMER = (
    rf"\b{_CULPRIT}(?:'ve| have| has| had)?(?: \w+ly| just)? (?:dropped|broke|broken|cracked"
    rf"|smashed|spil[lt]\w*"
    r"|scratched|damaged|stepped|sat on|chewed|knocked|washed|ran (?:it )?over)\b"
    r"|\b(?:dropped (?:it|them|in|on)|(?:was|got|been) dropped|spil[lt]\w*|got wet|(?:it"
    r"|they) fell|my (?:own )?fault"
    r"|(?:water|customer|accidental|user)[ _]damage\w*|damaged? by (?:me|(?:the )?customer))"
    r"|摔|进了?水|掉[水进地]|人为|不小心.{0,4}[坏碎裂磕踩压撞]|我.{0,3}(?:弄坏|压坏|踩|磕|撞坏|拆坏)"
    r"|[猫狗].{0,2}咬|[孩娃]子?.{0,3}弄坏"
)
_BY_THE_CARRIER = (
    r"\b(?:courier|carrier|driver|postman) (?:\w+ )?(?:dropped|broke|damaged|threw)|\b(?:in"
    r"|during) (?:transit|shipping)"
    r"|(?:快递|运输|物流)[^,。我]{0,4}[摔压磕弄]"
)
_FAULT = (
    r"\b(?:faulty?|defect\w*|broken?|malfunction\w*|damaged|cracked|dead|doa|quality (?:issue|problem)s?"
    r"|crackl\w+|buzz\w*|flicker\w*|overheat\w*|no sound|stopped (?:work|charg|respond|play"
    r"|connect)ing|keeps? (?:crash|freez"
    r"|disconnect|restart|cutt)\w+"
    r"|(?:not|\w+n't|cannot|doesnt|wont|never|fails? to) (?:even )?(?:work|charg|turn|power"
    r"|switch|connect|pair|start|boot|play|dock|respond)\w*)"
    r"|坏|故障|质量问题|质量有|有问题|瑕疵|破损|损坏|失灵|杂音|黑屏|死机|没声音|没有声音|不出声"
    r"|不响|不工作|不能用|用不了"
    r"|开不了机|[不无][能法](?:开机|充电|连接|使用|启动)|充不[进上了]|连不上|不亮"
)
_DENIED = re.compile(
    r"n't think (?:that )?it(?:'s| is) \w+|n't (?:work|go) with my (?:room|decor|style|outfit)|"
    r"\b(?:not|isn't|wasn't|never|no|nothing(?: is|'s)?|didn't|haven't) (?:really |been )?"
    r"(?:faulty?|defect\w*|broken|damaged?|dropped|quality \w+)"
    r"|(?:没有?|不是|未|非)(?:任何|什么)?(?:质量问题|问题|故障|损坏|坏|摔过?|进过?水|人为)",
    FLAGS,
)
_A_SHARE = (
    r"\b(?:half|some|part|\d\d? ?(?:%|percent))(?: of)?(?: (?:my|the|a))?"
    r" (?:money|price|payment|refund|back)\b"
    r"|\brefund(?: me| of)?(?: just| only)? (?:half\b|\d\d? ?(?:%|percent)|the (?:price )?difference)"
    r"|\brefund(?: me)?(?: just| only)? (?:the|my) (?:shipping|postage|delivery (?:fee|charge))"
    r"|退(?:给?我|款|还)?个?(?:一半|\d\d?%|差价)|只退(?:运费|邮费)"
    r"|退(?:给?我|款|还)?个?[一二两三四五六七八九十]{1,3}[块元]"
)
_PARTLY = r"\bpartial(?:ly)? refund|\brefund (?:a )?part of\b|部分退款|退(?:给?我)?一?部分"
_BEFORE_A_SUM = (
    r"(?:\b(?:refund|reimburse|credit)(?: me| of| for)?|\b(?:give|send|pay)(?: me)? back)"
    r"(?: just| only)? $|退(?:给?我|款|还|回)?个? ?$"
)
_BARE_SUM = r"\brefund(?: me)?(?: just| only)? (\d{2,4}(?:\.\d\d?)?) (?:of|from|on|off) (?:my |the )?order\b"
_AFTER_A_SUM = r"^ (?:back|refund(?:ed)?)\b|^的?退款"


def cause_in(reason: str) -> Cause:
    text = _DENIED.sub(" ", normalise(reason))
    if matches([_BY_THE_CARRIER], text):
        return "fault"
    if matches([_BY_THE_CUSTOMER], text):
        return "damage"
    return "fault" if matches([_FAULT], text) else "none"


def wants_less_than(price: Decimal, reason: str, *, is_whole_order: bool) -> bool:
    """Whether they ask for part of the money. A price that is only mentioned is no such request."""
    text = normalise(reason)
    sums = [
        Decimal(said.value)
        for said in amounts_in(text)
        if said.kind == "money"
        and (
            matches([_BEFORE_A_SUM], text[: said.start])
            or matches([_AFTER_A_SUM], text[said.end :])
        )
    ]
    sums += map(Decimal, re.findall(_BARE_SUM, text, FLAGS))
    if sums:
        return max(sums) <= price - 1  # people leave out the cents
    return matches([_A_SHARE], text) or (is_whole_order and matches([_PARTLY], text))


def says_opened(reason: str) -> bool:
    """The customer's own word counts where the records do not know."""
    text = re.sub(
        r"(?:n't|\bnot|\bnever)(?: \w+){0,2} opened|[没未]有?.{0,2}?[拆开]",
        " ",
        normalise(reason),
        flags=FLAGS,
    )
    return matches([r"\bopened\b|已经?[拆开]封|拆[开封]?[了过]"], text)
