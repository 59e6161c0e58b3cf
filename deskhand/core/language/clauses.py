"""Splitting a message into clauses, and what their grammar says in English and Chinese."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from deskhand.core.language.mentions import Mention, compiled, masked, matches
from deskhand.core.language.words import ASKING, GLUE, NAMING, WORD
from deskhand.core.text import HAN

_FLAGS = re.IGNORECASE | re.ASCII
_ARTICLE = re.compile(r"\s*(?:the|an?|my)?\s*", re.IGNORECASE)
_BOUNDARY = re.compile(
    r"(?P<stop>[。!?;\n]+|(?<!\bvs)(?<!\bno)(?<!\b[md]r)(?<!\bms)(?<!\bmrs)\.+(?=\s|$))"
    r"|(?P<pause>(?:[,—…]|:(?!//))+|\s-+\s|\(?(?<![\w.])[1-9][).、](?!\d)"
    rf"|(?<=吗)|(?<=[呢没了啊]) |(?<=[呢吧没了啊])(?=[帮再还另顺请我])|(?<=[{HAN}]) (?=[{HAN}]))"
    r"|(?P<link>\b(?:and|also|then|plus|but|as well as|by the way|btw|finally|because)\b"
    r"|因为|另外|顺便|顺带|然后|并且|同时|以及|最后|对了|但是|不过|还有就是|还有(?=[,我帮订查请想])"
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
_NEGATION = (
    r"\b(?:not|no|nothing|never|otherwise|unless|cannot|(?:do|did|has|have|is|wo|ca)nt)\b|n't\b"
    r"|[不没未否甭]|(?<![分区差特])别(?![的人])"
)
_PREAMBLE = (
    r"^(?:first(?:ly)?|second(?:ly)?|third(?:ly)?|next|oh|ok(?:ay)?|well|so|please|sorry|yes|great"
    r"|(?:one more|quick|a few|a couple of|two|three) (?:things?|questions?)|excuse me"
    r"|好的?|是的|不好意思|首先|其次|还有|第[一二三]|请问|嗯+|哦+|亲|.{0,4}[几两三](?:个问题|件事))$"
)
_ASKS = (
    r"\b(?:want|wanna|need|like|looking|wonder\w*|please|you|help|what|where|when|which|who|why|how"
    r"|whether)\b|^(?:is|are|do|does|did|has|have|can|will)\b"
    r"|[想帮请吗呢哪啥几谁咋查把]|(?<![主不])要|给我|怎么|如何|什么|是否|多[久长少]|(.)[不没]\1|[么嘛没]$"
    r"|看[看下一]|推荐|对比|比较|一下|麻烦|^[再订]"
)
_SUBJECT = (
    r"^(?:i|im|ive|we|my|our|it|its|they|this|that|the|there|now|still|not|no|nothing|\w+n't|<\w+>"
    rf"|order <order> (?:is|was|has|\w+n't|never|\w+ed))(?!\w)|[{HAN}]"
)
_SHOPPING = r"^(?:i|i'm|we) [a-z' ]{0,30}<category>$|^我?[想要]+[买换].{0,3}<category>$"
_USE = r"^if (?:it's|it is|they're|they are) (?:\w+ )?for\b|用来|用于|用的话$"


@dataclass(frozen=True)
class Clause:
    text: str
    masked: str
    start: int
    end: int
    sentence: int
    mentions: tuple[Mention, ...]
    has_question_mark: bool = False

    @cached_property
    def is_preamble(self) -> bool:
        return matches([_PREAMBLE, _COURTESY], self.masked)

    @cached_property
    def asks(self) -> bool:
        return self.has_question_mark or matches([_ASKS], self.masked)

    @cached_property
    def is_statement(self) -> bool:
        """Neither a question nor a command, as far as its grammar shows."""
        return not self.asks and matches([_SUBJECT], self.masked)

    @cached_property
    def is_condition(self) -> bool:
        # "If it's for running" only gives a use, whereas a bare "if so" is a real condition.
        gives_a_use = bool(self.mentions) and (
            self.is_only_mentions or matches([_USE], self.masked)
        )
        return matches([_CONDITION], self.masked) and not (
            gives_a_use or matches([_COURTESY], self.masked)
        )

    @cached_property
    def has_condition(self) -> bool:
        return self.is_condition or matches([r".\b(?:if|unless)\b|.如果|.要是"], self.masked)

    @cached_property
    def is_negated(self) -> bool:
        # 在不在 and 到了没 are questions, not denials.
        return matches([_NEGATION], re.sub(r"(.)[不没]\1|[没不]有?$|是否", r"\1", self.masked))

    @cached_property
    def ends_in_a_negation(self) -> bool:
        """With only small words after it, as "I don't want to" does."""
        words = self.words_outside(self.mentions, GLUE, NAMING, ASKING)
        return bool(words) and matches([_NEGATION], words[-1][0])

    @cached_property
    def leads_up(self) -> bool:
        """As "I want earphones" does, before a question about which."""
        return self.is_only_mentions or matches([_SHOPPING], self.masked)

    @cached_property
    def is_only_mentions(self) -> bool:
        return bool(self.mentions) and not self.words_outside(self.mentions, GLUE, NAMING)

    def words_outside(self, mentions: Iterable[Mention], *patterns: str) -> list[re.Match[str]]:
        """Its words and Chinese characters that are in none of these mentions and patterns."""
        text = self.text
        for mention in mentions:
            start, end = max(mention.start - self.start, 0), max(mention.end - self.start, 0)
            text = text[:start] + " " * len(text[start:end]) + text[end:]
        spans = (found.span() for one in patterns for found in compiled(one).finditer(self.text))
        taken = {at for span in spans for at in range(*span)}
        return [word for word in WORD.finditer(text) if word.start() not in taken]


class _MentionIndex:
    """Mentions by position. A long message has a thousand, too many to go through at each "and"."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self._mentions = mentions
        self._at: dict[int, list[int]] = defaultdict(list)
        for number, mention in enumerate(mentions):
            for position in range(mention.start, mention.end + 1):
                self._at[position].append(number)

    def touching(self, start: int, end: int) -> list[Mention]:
        numbers = {number for at in range(start, end + 1) for number in self._at.get(at, ())}
        return [self._mentions[number] for number in sorted(numbers)]

    def overlapping(self, start: int, end: int) -> tuple[Mention, ...]:
        return tuple(m for m in self.touching(start, end) if m.overlaps(start, end))


def split(text: str, mentions: Sequence[Mention]) -> list[Clause]:
    clauses, index = [], _MentionIndex(mentions)
    for sentence, start, end in _spans(text, index):
        piece = text[start:end]
        start, end = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        if re.search(r"\w", piece):
            inside = index.overlapping(start, end)
            words = masked(text, inside, start, end)
            asks = text[end : end + 2].lstrip().startswith("?")
            clauses.append(Clause(text[start:end], words, start, end, sentence, inside, asks))
    return clauses


def _spans(text: str, index: _MentionIndex) -> Iterator[tuple[int, int, int]]:
    sentence = position = 0
    for boundary in _BOUNDARY.finditer(text):
        start, end = boundary.span()
        if index.overlapping(start, end) or _joins_a_pair(boundary, index):
            continue
        yield sentence, position, start
        sentence += boundary.lastgroup == "stop"
        position = end
    yield sentence, position, len(text)


def _joins_a_pair(boundary: re.Match[str], index: _MentionIndex) -> bool:
    """The "and" of "A and the B" stays inside its clause."""
    text, (start, end) = boundary.string, boundary.span()
    if boundary[0].lower() not in ("and", "和"):
        return False
    before = {m.kind for m in index.touching(len(text[:start].rstrip()), start) if m.end <= start}
    lead = _ARTICLE.match(text, end)
    return any(
        m.kind in before and m.start >= end and _ARTICLE.fullmatch(text, end, m.start)
        for m in index.touching(end, lead.end() if lead else end)
    )
