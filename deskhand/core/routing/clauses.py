"""Splitting a message into clauses, and what their grammar says in English and Chinese."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deskhand.core.routing.mentions import Mention, masked, matches
from deskhand.core.text import HAN

_FLAGS = re.IGNORECASE | re.ASCII
_BOUNDARY = re.compile(
    r"(?P<stop>[。!?;\n]+|(?<!\bvs)(?<!\bno)(?<!\b[md]r)(?<!\bms)(?<!\bmrs)\.+(?=\s|$))"
    r"|(?P<pause>(?:[,—…]|:(?!//))+|\s-+\s|\(?(?<![\w.])[1-9][).、](?!\d)"
    rf"|(?<=吗)|(?<=[呢没了啊]) |(?<=[呢吧没了啊])(?=[帮再还另顺请我])|(?<=[{HAN}]) (?=[{HAN}]))"
    r"|(?P<link>\b(?:and|also|then|plus|but|as well as|by the way|btw|finally|lastly)\b"
    r"|另外|顺便|顺带|然后|并且|同时|以及|最后|对了|但是|不过|还有就是|还有(?=[,我帮订查请想])"
    r"|再(?=[帮给查看配推比对问])|并(?=[帮查推告])|和(?=[\d一二两三四五六七八九十]+[千百万元块\d]))"
    r"|(?P<consequence>(?<=的话)|(?<=否则)|(?<=不然)|(?<=\bif not)|(?<=\bif so)|(?<=\botherwise))",
    _FLAGS,
)
_CONDITION = (
    r"^(?:(?:only )?if\b|unless\b|otherwise|in case\b|如果|要是|假如|若|万一|否则|不然)|的话$"
)
_COURTESY = (
    r"^if (?:possible|you (?:can|could|don't mind)|that's ok)|^(?:如果)?(?:可以|方便)(?:的话)?$"
)
_NEGATION = r"\b(?:not|no|never|otherwise|unless|dont|cannot)\b|n't\b|[不没别未否甭]"
_ASKS = (
    r"\b(?:want|wanna|need|would like|'d like|looking|wonder\w*|please|can you|could you|help)\b"
    r"|想|要|帮|请|给我|吗|呢|怎么|如何|能不能|可不可以|多少|什么|哪"
)
_PREAMBLE = (
    r"^(?:first(?:ly)?|second(?:ly)?|third(?:ly)?|next|oh|ok(?:ay)?|well|so|please|too|one more"
    r" thing|while you'?re at it|quick \w+|(?:i have |i've got )?(?:a few|a couple of|some|two"
    r"|three|a) (?:quick )?(?:things?|questions?)|(?:can|could) you help(?: me)?|help me(?: decide| choose)?"
    r"|let me know|tell me|sir|ma'?am|team|sorry|excuse me"
    r"|what to do|please (?:check|advise|help)"
    r"|yes|yeah|great|perfect|cool|alright|um+|pl[sz]+|好的?|是的|对|在[么嘛]"
    r"|你?好吧|不好意思|总之|就是|怎么办呢?|怎么回事[啊呀]?|是这样的?|亲亲|老板|美女|首先|其次|还有|第[一二三]|麻烦[你您]?了?|请问|嗯+|哦+|那个?|亲|客服"
    r"|(?:我?想?|麻烦)(?:请?问|咨询)一?下|帮我[查看]+一?下|.{0,4}[几两三]个问题|.{0,4}[几两三]件事)$"
)
_STATEMENT = (
    r"^(?:i|i'm|i've|im|we|my|it's|it is|its|they're|they are|this is|the (?:order|budget)|budget"
    r"|mostly|mainly|usually|just|ideally|for|under|within|up to|around|about|no more|max|already"
    r"|keep it|something|nothing)\b"
    r"|^(?:我|本人|已经?有|手[上里头]|家里|平时|平常|主要|经常|一般|预算|用来|用于|最好|价[格位]|不超过"
    r"|总[共价]|控制|订单号|单号|之前|刚买|手机是|给)"
)
_QUESTION = (
    r"\b(?:what|where|when|which|who|why|how|whether)\b|^(?:is|are|do|does|did|has|have|can|will)\b"
    r"|(.)[不没]\1|[么嘛没]$|是否|啥|几|多[久长]|谁|咋|查|看[看下一]|推荐|对比|比较|一下|麻烦|^把|^再"
    r"|^[订找买叫讲写放唱打发来][一两几]?[张个份首辆间本条]"
)
_SUBJECT = (
    r"^(?:i|im|ive|we|my|mine|our|it|its|they|this|that|these|the|there|he|she|one|now|still|not|no"
    r"|nothing|never|because|since|\w+n't|<\w+>|order <order> (?:is|was|has|\w+n't|never|\w+ed))"
    rf"(?!\w)|[{HAN}]"
)
_SHOPPING = r"^(?:i|i'm|we) [a-z' ]{0,30}<category>$|^我?[想要]+[买换].{0,3}<category>$"
_USE = r"^if (?:it's|it is|they're|they are) (?:\w+ )?for\b|^(?:如果|要是)?.{0,4}(?:用来|用于).*|用的话$"
_NOT_A_REASON = (
    r"^(?:what|where|when|which|who|why|how|do you|can you|could you|tell|show|book|please \w+)\b"
    r"|^(?:only |just )?keep\b|^\S+ (?:<order>|me\b)|留[下着]|吗|怎么|什么|帮我"
)
_LEFTOVER = re.compile(
    r"\b(?:the|a|an|my|of|or|and|with|one|order|number|no|is|what about|how about|please"
    r"|which|suits?|for|good|better|ideally|preferably)\b"
    r"|订单号?|单号|的话|如果|最好|一点|适合|[的和跟与是呢吗啊呀那用要]|还是|以内|左右|[\W_]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Clause:
    text: str
    masked: str
    start: int
    end: int
    sentence: int
    mentions: tuple[Mention, ...]
    has_question_mark: bool = False

    @property
    def is_preamble(self) -> bool:
        return matches([_PREAMBLE, _COURTESY], self.masked)

    @property
    def is_statement(self) -> bool:
        """Neither a question nor a command, as far as its grammar shows."""
        words = re.sub(
            r"主要|不想?要|[想要]用呢?|要出[门差]|着用?呢|没什么|(?:n't|not|no longer) (?:want|need)",
            "",
            self.masked,
        )
        asks = self.has_question_mark or matches([_ASKS, _QUESTION], words)
        return not asks and matches([_SUBJECT], words)

    @property
    def is_condition(self) -> bool:
        # "If it's for running" only gives a use, whereas a bare "if so" is a real condition.
        gives_a_use = bool(self.mentions) and (
            self.is_only_mentions or matches([_USE], self.masked)
        )
        return matches([_CONDITION], self.masked) and not (
            gives_a_use or matches([_COURTESY], self.masked)
        )

    @property
    def has_condition(self) -> bool:
        return self.is_condition or matches([r"\b(?:if|unless)\b|如果|要是"], self.masked)

    @property
    def is_negated(self) -> bool:
        # 在不在 and 到了没 are questions, not denials.
        return matches([_NEGATION], re.sub(r"(.)[不没]\1|[没不]有?$|是否", r"\1", self.masked))

    @property
    def is_background(self) -> bool:
        """It tells us something, or nothing, but asks for nothing."""
        words = self.masked
        return (
            self.is_only_mentions
            or matches([_PREAMBLE, _COURTESY, _SHOPPING, _USE], self.masked)
            or (
                matches([_STATEMENT], self.masked)
                and not matches([_ASKS], words.replace("主要", ""))
            )
        )

    @property
    def could_be_a_reason(self) -> bool:
        return not self.is_condition and not matches([_NOT_A_REASON], self.masked)

    @property
    def is_only_mentions(self) -> bool:
        named = {at for mention in self.mentions for at in range(mention.start, mention.end)}
        rest = (" " if at in named else char for at, char in enumerate(self.text, self.start))
        return not _LEFTOVER.sub("", "".join(rest))


def split(text: str, mentions: Sequence[Mention]) -> list[Clause]:
    clauses = []
    for sentence, start, end in _spans(text, mentions):
        piece = text[start:end]
        start, end = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        if re.search(r"\w", piece):
            inside = tuple(m for m in mentions if m.overlaps(start, end))
            words = masked(text, inside, start, end)
            asks = text[end : end + 2].lstrip().startswith("?")
            clauses.append(Clause(text[start:end], words, start, end, sentence, inside, asks))
    return clauses


def _spans(text: str, mentions: Sequence[Mention]) -> Iterator[tuple[int, int, int]]:
    sentence = position = 0
    for boundary in _BOUNDARY.finditer(text):
        start, end = boundary.span()
        if any(m.overlaps(start, end) for m in mentions) or _joins_a_pair(boundary, mentions):
            continue
        yield sentence, position, start
        sentence += boundary.lastgroup == "stop"
        position = end
    yield sentence, position, len(text)


def _joins_a_pair(boundary: re.Match[str], mentions: Sequence[Mention]) -> bool:
    """The "and" of "A and the B" stays inside its clause."""
    text, (start, end) = boundary.string, boundary.span()
    if boundary[0].lower() not in ("and", "和"):
        return False
    before = {m.kind for m in mentions if m.end <= start and not text[m.end : start].strip()}
    return any(
        m.kind in before and text[end : m.start].strip().lower() in ("", "the", "a", "an", "my")
        for m in mentions
        if m.start >= end
    )
