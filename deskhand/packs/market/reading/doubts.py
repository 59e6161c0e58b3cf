"""What rules cannot be sure of in a message. The shopper settles each by a choice."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from deskhand.packs.market.glossary import PRODUCT
from deskhand.packs.market.reading.amounts import is_a_measure
from deskhand.packs.market.reading.phrases import Phrase, Piece, clause_of, is_owned

Doubt = tuple[Literal["product", "trait", "unread", "bound", "currency"], str]

_A_NEED = re.compile(
    r"\b(?:something|anything|things?|stuff|what to|gifts? for)\b|东西|礼物|点什么|啥"
)
_WISHES = re.compile(
    r"\b(?:in|of|by|must|only|prefer\w*|like|love|want|ideally)\b|要|喜欢|[换改]|好|的$"
)
_A_FIGURE = re.compile(
    r"(?<![a-z\d])\d+(?:[.,]\d+)*(?![a-z\d])|\b(?:fiver|tenner)\b"
    r"|[一二两三四五六七八九]?[十百千](?![万分搭])"
)


def doubts_in(
    text: str, wanted: Sequence[Piece], phrase: Phrase, refused: Sequence[Piece], *, is_loose: bool
) -> Iterator[Doubt]:
    """`is_loose` says that the message has a negation whose object was not found."""
    others = [piece for piece in wanted if piece not in phrase.near]
    rivals = [p for p in others if p.kind == PRODUCT and not is_owned(text, p)]
    rivals = [piece for piece in rivals if piece.word not in phrase.products]
    if phrase.products and (rivals or _A_NEED.search(text)):
        yield from (("product", word) for word in (*phrase.products, *(p.word for p in rivals)))
    for piece in (piece for piece in wanted if piece.kind in ("material", "colour", "brand")):
        clause = clause_of(text, piece.start)
        is_alone = clause[0].strip() == text[piece.start : piece.end]
        is_plain = (is_alone or _WISHES.search(clause[0])) and not any(
            other.kind is None and clause.start() <= other.start < clause.end() for other in others
        )
        goes_on = is_alone and any(p.kind == piece.kind and p.end < piece.start for p in refused)
        if is_loose or goes_on or not (is_plain or piece in phrase.near):
            yield "trait", piece.word


def figures_in(text: str) -> Iterator[Doubt]:
    """Any of these may be a budget that was not read as one."""
    figures = (one for one in _A_FIGURE.finditer(text) if not is_a_measure(text, one.start()))
    return (("unread", figure[0]) for figure in figures)
