"""What a message refuses: "no plastic", "any colour but pink", 塑料的就算了."""

import re
from collections.abc import Iterator, Sequence

from deskhand.packs.market.glossary import PRODUCT
from deskhand.packs.market.reading.phrases import Piece, clause_of

_ANY_BUT = re.compile(r"\b(?:any\w*|everything)(?: \w+)? but\b")
_A_LIST = re.compile(r"\b(?:no|not|without|avoid|except) \w+(?:, \w+)+,? n?or\b")
_NEGATION = re.compile(
    r"\b(?:no|not|non|nothing|none|never|without|avoid\w*|except|exclud\w+|neither|skip|minus|dont"
    r"|cannot|hates?|dislikes?|allergic|instead of|(?:other|rather) than|(?:is|are) out|leave out"
    r"|(?:done|fed up) with|(?:sick|tired|enough|clear|free) of|(?:apart|away|aside) from)\b"
    r"|n't(?: stand)?\b|(?<=\w)[ -]free\b(?! ship)"
    r"|不(?![错多超过到])|(?<![特区个分])别(?!的)|除|[以之]外|避[免开]|讨厌|拒绝|过敏|[算免]了|(?<!有)没有"
    r"|非(?!常)|无(?!所谓)",
    re.ASCII,
)
_LOOKS_BACK = re.compile(r"[ -]free|过敏|[算免]了|[以之]外|(?:is|are) out")
_AND_ALSO = re.compile(r"\W*(?:材质)?的?\W*(?:n?or|and|和|或者?|跟|与|以?及)?(?: an?| any)?\W*")


def with_plain_refusals(text: str) -> str:
    """ "No red, blue or green" becomes one clause, and "anything but" a negation."""
    text = _ANY_BUT.sub("except", text)
    return _A_LIST.sub(lambda found: found[0].replace(", or", " or").replace(",", " or"), text)


def negations_in(text: str, pieces: Sequence[Piece]) -> list[re.Match[str]]:
    """The 不 of 不锈钢 and the "non" of "non-slip" deny nothing."""
    names = [piece for piece in pieces if piece.kind]
    return [
        cue
        for cue in _NEGATION.finditer(text)
        if not any(p.start <= cue.start() < p.end and p.end >= cue.end() for p in names)
    ]


def refused_by(cue: re.Match[str], pieces: Sequence[Piece]) -> list[Piece]:
    """What follows the negation in its clause, or else what stands before it."""
    clause = clause_of(cue.string, cue.start())
    own = [piece for piece in pieces if clause.start() <= piece.start < clause.end()]
    after = [] if _LOOKS_BACK.match(cue[0]) else [p for p in own if p.start >= cue.end()]
    before = [piece for piece in own if piece.end <= cue.start()]
    # 塑料的杯子不要 refuses the plastic, and still wants a cup.
    return list(
        _chain(cue.string, after or [p for p in before if p.kind != PRODUCT][::-1] or before)
    )


def _chain(text: str, pieces: Sequence[Piece]) -> Iterator[Piece]:
    """The first, and those joined to it. In "non-plastic bottle", the bottle is still wanted."""
    for place, piece in enumerate(pieces):
        if place:
            last = pieces[place - 1]
            between = text[min(last.end, piece.end) : max(last.start, piece.start)]
            is_next = not between.strip(" -的")
            if not _AND_ALSO.fullmatch(between) or (is_next and piece.kind == PRODUCT != last.kind):
                return
        yield piece
