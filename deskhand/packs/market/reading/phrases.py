"""Cutting a shopper's words into concepts and other words, and finding what they ask for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate

from deskhand.packs.market.glossary import (
    FOLDER,
    PRODUCT,
    Match,
    concepts,
    fold,
    kind_of,
    matches_in,
)
from deskhand.sdk.files import read_yaml
from deskhand.sdk.knowledge import terms_of
from deskhand.sdk.text import HAN

_CLAUSE = re.compile(r"(?:(?!\bbut\b|但)[^,.;:!?。\n]|\.(?=\w))+")
_WORD = re.compile(rf"([{HAN}]+)|[^\W_{HAN}]{{2,30}}")
_COUNTING = re.compile("[一几两].|.个|[买要来找挑选换入求][些点款件条双只块台对把]")
_OR = re.compile(r"(?:\b(?:or|and)(?: an?| some)?|[/、和或跟]|或者|还是) ?$")
# After one of these, a product is what the purchase is for.
_OWNED = re.compile(
    r"(?:\b(?:(?<!looking )(?<!look )(?<!shopping )(?<!searching )(?<!search )(?<!ions )(?<!ideas )"
    r"for|with|fits?|match(?:es)?|holds?|(?<=\w )(?<!deals )(?<!spend )on"
    r"|(?:my|his|her|our)(?! (?:an?|the|some) )|i have|i own|i've got)(?: an?| the| some)?"
    r"(?: new| old)? |我(?:已经)?有了?(?:一?[个台部只辆])?|我的|能放|可以?[放装]|[放装]得?下)$"
)
_DEFINING_AUDIENCES = ("pet", "children", "baby", "adults only")
_NEVER_DEFINING = ("gift", "home", "big brand")


@dataclass(frozen=True)
class Piece:
    word: str  # a concept's name, or a word that the glossary lacks
    start: int
    end: int
    is_plain: bool = True

    @property
    def kind(self) -> str | None:
        return kind_of(self.word)


@dataclass(frozen=True)
class Phrase:
    products: list[str]  # any one of them will do
    musts: list[str]
    likes: list[str]
    near: Sequence[Piece] = ()  # the words that make up its name

    @property
    def query(self) -> str:
        """Words that `phrase_in` reads back as these products and musts."""
        return " for ".join(filter(None, [" or ".join(self.products), *self.musts]))


def pieces_in(folded: str) -> list[Piece]:
    pieces: list[Piece] = []
    position = 0
    for match in _meant(folded):
        pieces += _other_words(folded, position, match.start)
        if match.concept.kind != "none":
            pieces.append(Piece(match.concept.name, match.start, match.end, match.is_plain))
        position = match.end
    return [*pieces, *_other_words(folded, position, len(folded))]


def words_in(folded: str) -> list[str]:
    return list(dict.fromkeys(piece.word for piece in pieces_in(folded)))


def as_one(words: str) -> str:
    """A name in the glossary, or else the phrase: "red trim" is not all that is red."""
    text = " ".join(fold(words).split())
    known = [words] if words in concepts() else words_in(text)
    # The glossary's qualities are broad: no "cartoon" should not rule out all that is cute.
    kinds = (None, "quality") if text.isascii() else (None,)
    return known[0] if len(known) == 1 and kind_of(known[0]) not in kinds else text


def phrase_in(folded: str, pieces: Sequence[Piece], *, is_query: bool = False) -> Phrase:
    """In a query every word is meant. In a message, so is each in the product's own clause."""
    runs = list(_runs(folded, pieces))
    main = [r for r in runs if any(p.kind == PRODUCT for p in r) and not is_owned(folded, r[0])]
    main[1:] = [run for run in main[1:] if _OR.search(folded, 0, run[0].start)]  # or it is a doubt
    products = list(dict.fromkeys([p.word for p in run if p.kind == PRODUCT][-1] for run in main))
    if not main:  # the first words that the glossary lacks are then the likeliest name for it
        main = [run for run in runs if any(piece.kind is None for piece in run)][:1]
    near = [piece for run in main for piece in run]
    clause = range(*clause_of(folded, near[0].start).span()) if near else ()
    is_vague = all(
        "thing" in concepts()[w].parents or concepts()[w].is_department for w in products
    )

    def defines(piece: Piece) -> bool:
        if piece.word in _NEVER_DEFINING:
            return False
        if piece.kind in ("use", None):
            return is_query or piece in near or (is_vague if piece.kind else piece.start in clause)
        return piece.kind in (PRODUCT, "animal", "brand") or piece.word in _DEFINING_AUDIENCES

    rest = [piece for piece in pieces if piece.word not in products]
    # A parka is filed under jackets, so it must be called a parka too.
    narrow = [folded[p.start : p.end] for p in pieces if p.word in products and not p.is_plain]
    musts = list(dict.fromkeys([*narrow, *(piece.word for piece in rest if defines(piece))]))
    likes = list(dict.fromkeys(piece.word for piece in rest if piece.word not in musts))
    return Phrase(products, musts, likes, near)


def _meant(folded: str) -> Iterator[Match]:
    """One character names a product only at the end of a word: 酒店 is no drink, 表面 no watch."""
    found = matches_in(folded)
    starts = {match.start for match in found}
    for match in found:
        is_short = match.concept.kind == PRODUCT and match.end - match.start == 1
        if folded[match.start : match.end] == "light" and match.end + 1 in starts:
            yield replace(match, concept=concepts()["lightweight"])
        elif not is_short or match.end in starts or match.end in _word_ends(folded):
            yield match


@lru_cache(maxsize=16)
def _word_ends(folded: str) -> frozenset[int]:
    import rjieba  # loads a dictionary, which most commands never need

    return frozenset(accumulate(map(len, rjieba.cut(folded, False))))


def clause_of(text: str, place: int) -> re.Match[str]:
    clauses = list(_CLAUSE.finditer(text))
    return next((one for one in clauses if one.end() > place), clauses[-1])


def is_owned(folded: str, piece: Piece) -> bool:
    return bool(_OWNED.search(folded, max(0, piece.start - 30), piece.start))


def _runs(folded: str, pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """Pieces that stand side by side, as the words of one name do."""
    run: list[Piece] = []
    for piece in pieces:
        if run and not re.fullmatch(r"[ -]*|[用款式型]?的?", folded[run[-1].end : piece.start]):
            yield run
            run = []
        run.append(piece)
    if run:
        yield run


def _other_words(folded: str, start: int, end: int) -> Iterator[Piece]:
    for found in _WORD.finditer(folded, start, end):
        words, position = [found[0]], found.start()
        if found[1]:
            import rjieba  # loads a dictionary, which most commands never need

            words = rjieba.cut(found[1])
        for word in words:
            if (
                len(word) > 1
                and word not in _filler()
                and terms_of(word)
                and not _COUNTING.fullmatch(word)
            ):
                yield Piece(word, position, position + len(word))
            position += len(word)


@cache
def _filler() -> frozenset[str]:
    return frozenset(read_yaml(FOLDER / "filler.yaml").split())
