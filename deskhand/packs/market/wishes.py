"""What a shopper wants, and reading that from a message with no model."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache
from itertools import pairwise

from pydantic import Field

from deskhand import Claim, Money, Result, Voice
from deskhand.core.preferences import Preference, is_lasting
from deskhand.files import read_yaml
from deskhand.packs.market.amounts import (
    blanked,
    budget_in,
    country_name,
    currency_of,
    destination_in,
    rating_in,
)
from deskhand.packs.market.glossary import FOLDER, PRODUCT, concepts, fold, spelled
from deskhand.packs.market.phrases import Phrase, Piece, phrase_in, pieces_in

MAX_MESSAGE = 2000  # characters that are read
MAX_WORDS = 24  # of each list

_CLAUSE = re.compile(r"(?:[^,.;:!?。\n]|\.(?=\w))+")
_NEGATION = re.compile(
    r"\b(?:no|(?<!why )not|non|nothing|none|never|without|avoid(?:ing)?|except|exclud(?:e|ing)|neither|skip"
    r"|(?:anything|everything) but|(?:other|rather) than|instead of|hate|dislike|allergic to"
    r"|free (?:of|from)|(?:done|fed up) with|(?:sick|tired|enough|clear) of|(?:apart|away|aside) from"
    r"|leave out|minus|dont|cannot)\b|n't\b"
    r"|不(?:想?要|想(?=再?[买看用穿戴])|喜欢|考虑|接受|需要|[用含带是买穿戴爱看]|能[是有带用含]|再喜欢)|(?<![特区个分])别(?!的)"
    r"|排除|除了|避[免开]|讨厌|拒绝|(?<!有)没有|非(?!常)|无(?!所谓)",
    re.ASCII,
)
# What may stand between a negation and its object.
_UP_TO_IT = re.compile(
    r"(?:[ -]|\b(?:want|like|need|wear|use|buy|stand|show|me|a|an|any|anything|the|too|very|so|it|to|be"
    r"|been|that|is|made|out|of|from|for|in|on|by|with|contain\w*|have|ones?|items?|things?|stuff|products?|which|are|has|at|all|kind|sort|more|those|interested|keen|fan|really|longer|brands?|do|care|big|huge)\b"
    r"|[要太是有用带含买给我再看到想穿戴些都很]|任何|那[种么]|推荐|出现)*",
    re.ASCII,
)
_AND_ALSO = re.compile(
    r"(?:的|材质的?)? ?(?:or|nor|and|/|、|和|或者?|跟|与|以及|及) ?(?:an? |any )?"
)
_A_LIST = re.compile(r"\b(?:no|not|without|avoid|except) \w+(?:, \w+)+,? n?or\b")
_DENIED_AFTER = re.compile(
    r"[ -]free\b|(?: ones?)? (?:(?:is|are) (?:out$|a no\b|a deal.?breaker|not (?:ok|an option|for me))|won't do|(?:is|are)(?:n't| not)$)"
    r"| ?(?:[这那][个种家])?(?:材质|材料|面料|颜色|品牌|牌子?|平台|做|[上家款])?的?[我都就也还是可先一律千万]*"
    r"(?:(?:不想?[要看买用]|不喜欢|别[推给来要买]\w{0,2})[了啦啊哈]?$|不行|不考虑|除外|排除$|过敏|算了|免了)"
)
_NOT_THAT = re.compile(
    r"\W*(?:so |and )?(?:not|no more of|none of) (?:that|those|them)(?: ones?| please)*\W*$"
)
_LACKS = re.compile(r"(?:\bi (?:don't|do not) have (?:an? |any )?|我还?没有)$")
_INSISTS = re.compile(r"\b(?:must|has to|have to|needs? to be|only|100%)|必须|一定[要得是]|非得|只要|只能")
_LASTING = re.compile(r"\bi (?:\w+ )?(?:hate|dislike|never)\b|allergic|讨厌|过敏|从来?不|以后")
_OVER = re.compile(r"no longer|any ?more|不再")
_TASTES = ("material", "colour", "feature", "quality", "ranking", "brand")
_OPPOSITE = {"premium": "cheap", "popular": "niche", "big brand": "niche"}


class Wish(Result):
    request: str = ""
    is_purchase: bool = False
    category: list[str] = Field(default_factory=list)  # any one of these products
    must_mention: list[str] = Field(default_factory=list)
    query: str = ""
    destination: str
    currency: str
    budget: Decimal | None = None  # for the landed price
    floor: Decimal | None = None
    min_rating: float | None = None
    require: list[str] = Field(default_factory=list)
    exclude: list[str] = Field(default_factory=list)
    brand_exclude: list[str] = Field(default_factory=list)
    prefer: list[str] = Field(default_factory=list)
    platforms: list[str] = Field(default_factory=list)
    unsearched: list[str] = Field(default_factory=list)  # named but not imported, or past the limit
    # The item prices that can land within the budget.
    price_usd_max: Decimal | None = None
    price_usd_min: Decimal | None = None
    tastes: list[Preference] = Field(default_factory=list)  # new ones: like, avoid or drop
    remembered: list[Preference] = Field(default_factory=list)  # old ones that apply

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.category, self.must_mention, self.prefer)

    @property
    def ruled_out(self) -> list[str]:
        return [*self.exclude, *self.brand_exclude]

    def claims(self) -> Iterable[Claim]:
        return ()

    def render(self, say: Voice) -> str:
        if not self.is_purchase:
            return say("wish.none")
        parts = [
            say("wish.to", place=country_name(self.destination, say.language)),
            self.budget and say("wish.budget", most=Money(self.budget, self.currency)),
            self.floor and say("wish.floor", least=Money(self.floor, self.currency)),
            self.min_rating and say("wish.rating", rating=f"{self.min_rating:g}"),
            self.require and say("wish.require", words=told(self.require, say)),
            self.ruled_out and say("wish.exclude", words=told(self.ruled_out, say)),
        ]
        joined = say("wish.joint").join(str(part) for part in parts if part)
        return say("wish.whole", what=self.subject(say)) + joined + say("wish.stop")

    def subject(self, say: Voice) -> object:
        products = say.series(told(self.category, say), either=True)
        about = told(self.must_mention or ([] if self.category else self.prefer), say)
        if products and about:
            return say("wish.product_and", product=products, words=about)
        return products or about


def told(words: Iterable[str], say: Voice) -> list[str]:
    return [spelled(word, say.language) for word in words]


def once(*lists: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(word for words in lists for word in words))[:MAX_WORDS]


def read_wish(
    message: str, language: str, destination: str, platforms: Sequence[str], currency: str = ""
) -> Wish:
    """`destination` and `currency` stand unless the message names its own."""
    text = fold(message[:MAX_MESSAGE])
    min_rating, text = rating_in(text)
    named_place, text = destination_in(text)
    budget, text = budget_in(text)
    text = _A_LIST.sub(lambda found: found[0].replace(", or", " or").replace(",", " or"), text)
    sites = list(_platforms_in(text, platforms))
    pieces = pieces_in(text)
    pieces = [p for p in pieces if not any(p.start < s.end and s.start < p.end for s in sites)]
    denied = _denied(text, sorted([*pieces, *sites], key=lambda piece: piece.start))
    passed_over = [*denied, *_complaints(text, pieces, denied)]
    phrase = phrase_in(text, [piece for piece in pieces if piece not in passed_over])
    refused = [piece for piece in denied if piece not in sites and not _is_over(text, piece)]
    brands = [p.word for p in refused if p.kind == "brand" and p.word != "big brand"]
    shunned = [site.word for site in sites if site in denied]
    require = [
        piece.word
        for piece in pieces
        if piece.word in phrase.likes
        and piece.kind in ("material", "colour", "feature")
        and _INSISTS.search(_clause_of(text, piece))
    ]
    destination = named_place or destination
    local = currency_of(destination)
    usual = currency or ("CNY" if language == "zh" else "USD" if local == "CNY" else local)
    asked_for = [site.word for site in sites if site not in denied]
    tastes = list(dict.fromkeys(_tastes(text, pieces, denied)))
    passing = [word for word in phrase.likes if ("like", word) not in tastes]
    return Wish(
        is_purchase=bool(
            phrase.products
            or phrase.musts
            or any(concepts()[w].kind in ("use", "material") for w in passing if w in concepts())
        ),
        category=phrase.products,
        must_mention=once(phrase.musts),
        destination=destination,
        currency=local if local in budget.currencies else next(iter(budget.currencies), usual),
        budget=budget.most,
        floor=budget.least,
        min_rating=min_rating,
        require=once(require),
        exclude=once(p.word for p in refused if p.word not in brands and p.kind != "ranking"),
        brand_exclude=once(brands, shunned),
        prefer=once(phrase.likes, (_OPPOSITE[p.word] for p in refused if p.word in _OPPOSITE)),
        platforms=once(asked_for),
        tastes=tastes,
    )


def _denied(text: str, pieces: Sequence[Piece]) -> list[Piece]:
    denied = [p for p in pieces if _DENIED_AFTER.match(_clause_of(text, p, p.end).rstrip())]
    for piece, following in reversed(list(pairwise(pieces))):  # as in 塑料和硅胶的都不要
        is_joined = _AND_ALSO.fullmatch(text, piece.end, following.start)
        if is_joined and following in denied and piece.kind == following.kind != PRODUCT:
            denied.append(piece)
    denied += [p for p in pieces if p.kind in _TASTES and _is_taken_back(text, p)]
    for cue in _NEGATION.finditer(text):
        # The 无 of 无线 and the "non" of "non-slip" deny nothing.
        within = [p for p in pieces if p.start <= cue.start() < p.end]
        if not any(piece.kind or cue[0] in "无非" for piece in within):
            denied += _objects_of(text, cue.end(), [p for p in pieces if p.end > cue.end()])
    # "I don't have a wallet" is a reason to buy one.
    return [p for p in denied if p.kind != PRODUCT or not _LACKS.search(text, 0, p.start)]


def _is_taken_back(text: str, piece: Piece) -> bool:
    """As in "linen creases, so not that"."""
    return bool(_NOT_THAT.match(text, piece.end + len(_clause_of(text, piece, piece.end))))


def _complaints(text: str, pieces: Sequence[Piece], denied: Sequence[Piece]) -> Iterator[Piece]:
    """What says why a trait is refused asks for nothing: 亚麻容易皱，不要亚麻."""
    refused = {piece.word for piece in denied if piece.kind in _TASTES}
    for piece in pieces:
        if piece.word in refused and (piece not in denied or _is_taken_back(text, piece)):
            end = piece.end + len(_clause_of(text, piece, piece.end))
            yield from (p for p in pieces if piece.start <= p.start < end and p.kind != PRODUCT)


def _objects_of(text: str, position: int, following: Sequence[Piece]) -> Iterator[Piece]:
    """In "non-plastic water bottle" and 不要塑料的水杯, the bottle is still wanted."""
    last = None
    for piece in following:
        if last is None and piece.kind is None and _UP_TO_IT.fullmatch(text, position, piece.end):
            continue  # such as the 看到 of 不想看到塑料
        between = text[position : piece.start]  # empty too where they overlap, as in 不带帽
        if last is None:
            goes_on = bool(_UP_TO_IT.fullmatch(between))
        else:
            is_same_name = between in ("", " ") and piece.kind == last.kind != PRODUCT
            goes_on = is_same_name or bool(_AND_ALSO.fullmatch(between))
            # "No plastic and lightweight" goes on to something else.
            goes_on &= "and" not in between or piece.kind == last.kind
        if not goes_on:
            return
        yield piece
        last, position = piece, piece.end


def _tastes(text: str, pieces: Sequence[Piece], denied: Sequence[Piece]) -> Iterator[Preference]:
    for piece in pieces:
        clause = _clause_of(text, piece)
        if piece.kind in _TASTES and (is_lasting(clause) or _LASTING.search(clause)):
            stance = "drop" if _is_over(text, piece) else "avoid" if piece in denied else "like"
            if stance != "avoid" or piece.kind != "ranking":
                yield stance, piece.word


def _is_over(text: str, piece: Piece) -> bool:
    return bool(_OVER.search(_clause_of(text, piece)))


def _clause_of(text: str, piece: Piece, start: int | None = None) -> str:
    clause = next(found for found in _CLAUSE.finditer(text) if found.end() > piece.start)
    return text[clause.start() if start is None else start : clause.end()]


def _platforms_in(text: str, platforms: Sequence[str]) -> Iterator[Piece]:
    names = _well_known_platforms() | {name: name for name in platforms}
    for name in sorted(names, key=len, reverse=True):
        for found in re.finditer(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text):
            yield Piece(names[name], *found.span())
            text = blanked(text, *found.span())


@cache
def _well_known_platforms() -> dict[str, str]:
    known = read_yaml(FOLDER / "places.yaml")["platforms"]
    return {alias: name for name, more in known.items() for alias in (name, *more.split(", "))}
