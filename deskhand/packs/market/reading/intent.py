"""What a shopper wants, and reading that from a message with no model."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache

from pydantic import Field

from deskhand import Claim, Money, Option, Preference, Question, Result, Voice
from deskhand.packs.market.glossary import FOLDER, concepts, fold, kind_of, spelled
from deskhand.packs.market.reading.amounts import (
    blanked,
    budget_in,
    country_name,
    currency_of,
    destination_in,
    rating_in,
)
from deskhand.packs.market.reading.doubts import Doubt, doubts_in, figures_in
from deskhand.packs.market.reading.phrases import Phrase, Piece, clause_of, phrase_in, pieces_in
from deskhand.packs.market.reading.refusals import negations_in, refused_by, with_plain_refusals
from deskhand.sdk.dialogue import is_lasting
from deskhand.sdk.files import read_yaml

MAX_MESSAGE = 2000  # characters that are read
MAX_WORDS = 24  # of each list
DESCRIBING = ("material", "colour", "feature")

_INSISTS = re.compile(
    r"\b(?:must|has to|have to|needs? to be|only|100%)|必须|一定[要得是]|非得|只要|只能"
)
_LASTING_KINDS = (*DESCRIBING, "quality", "ranking", "brand")
_LASTING = re.compile(r"\bi (?:\w+ )?(?:hate|dislike|never)\b|allergic|讨厌|过敏|从来?不|以后")
_OVER = re.compile(r"no longer|any ?more|不再")
# The choices that settle each kind of doubt.
_MOVES = {"trait": ("want", "avoid", "drop"), "unread": ("drop",), "bound": ("most", "least")}
_OPPOSITE = {"premium": "cheap", "popular": "niche", "big brand": "niche"}


class Intent(Result):
    request: str = ""
    is_purchase: bool = False
    category: list[str] = Field(default_factory=list)  # any one of these products
    must_mention: list[str] = Field(default_factory=list)
    query: str = ""
    destination: str
    currency: str
    budget: Decimal | None = None  # for the landed price, if there is a tariff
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
    is_landed: bool = True
    no_rate_for: str | None = None  # the budget's currency
    label: str = ""  # what is wanted, if the glossary's names would not say it
    # Where a model has read it.
    is_read: bool = False
    own_words: dict[str, str] = Field(default_factory=dict)  # the shopper's, for each exclusion
    names: list[str] = Field(default_factory=list)  # in the listings' languages
    # Where rules have.
    doubts: list[Doubt] = Field(default_factory=list)
    ignored: list[str] = Field(default_factory=list)
    is_loose: bool = False  # the shopper has asked to see what only comes close

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.category, self.must_mention, self.prefer)

    @property
    def described(self) -> list[str]:
        """What a listing must state before rules can call it the thing asked for."""
        return once(self.must_mention, (w for w in self.prefer if kind_of(w) in DESCRIBING))

    @property
    def ruled_out(self) -> list[str]:
        return [*self.exclude, *self.brand_exclude]

    def claims(self) -> Iterable[Claim]:
        return ()

    def render(self, say: Voice) -> str:
        if not self.is_purchase:
            return say("wish.unsettled" if self.doubts or self.no_rate_for else "wish.none")
        return self.understood(say)

    def understood(self, say: Voice) -> str:
        basis = say("wish.landed" if self.is_landed else "wish.before")
        most, least = (n and Money(n, self.currency) for n in (self.budget, self.floor))
        refused = told((self.own_words.get(word, word) for word in self.ruled_out), say)
        parts = [
            say("wish.to", place=country_name(self.destination, say.language)),
            most and say("wish.budget", most=most, basis=basis),
            least and say("wish.floor", least=least, basis=basis),
            self.min_rating and say("wish.rating", rating=f"{self.min_rating:g}"),
            self.require and say("wish.require", words=told(self.require, say)),
            refused and say("wish.exclude", words=once(refused)),
        ]
        joined = say("wish.joint").join(str(part) for part in parts if part)
        return say("wish.whole", what=self.subject(say)) + joined + say("wish.stop")

    def asking(self, say: Voice) -> Question | None:
        """What must be settled before a search."""
        is_a_guess = self.query and any(kind == "currency" for kind, _ in self.doubts)
        if self.no_rate_for and not is_a_guess:
            return Question(text=say("wish.unknown_currency", currency=self.no_rate_for))
        if not (self.doubts and self.query):
            return None
        kind, word = self.doubts[0]
        options = [option(move, word, say) for move in _MOVES.get(kind, ())] or [
            option(kind, name, say) for one, name in self.doubts if one == kind
        ]
        text = say(f"doubt.{kind}", what=spelled(word, say.language))
        return Question(text=text, options=options[:6])

    def subject(self, say: Voice) -> object:
        if self.label:
            return self.label
        products = say.series(told(self.category, say), either=True)
        about = told(self.described, say)
        if products and about:
            return say("wish.product_and", product=products, words=about)
        return products or about


def option(move: str, word: str, say: Voice) -> Option:
    label = say(f"choice.{move}", what=spelled(word, say.language))
    return Option(label=label, skill="cross-border-shopping", args={"choice": f"{move}:{word}"})


def told(words: Iterable[str], say: Voice) -> list[str]:
    return [spelled(word, say.language) for word in words]


def once(*lists: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(word for words in lists for word in words))[:MAX_WORDS]


def read_intent(
    message: str, language: str, destination: str, platforms: Sequence[str], currency: str = ""
) -> Intent:
    """`destination` and `currency` stand unless the message names its own."""
    text = fold(message[:MAX_MESSAGE])
    min_rating, text = rating_in(text)
    named_place, text = destination_in(text)
    budget, text = budget_in(text)
    text = with_plain_refusals(text)
    sites = list(_platforms_in(text, platforms))
    pieces = pieces_in(text)
    cues = negations_in(text, pieces)
    spans = [*((site.start, site.end) for site in sites), *(cue.span() for cue in cues)]
    pieces = [p for p in pieces if not any(p.start < end and start < p.end for start, end in spans)]
    objects = [refused_by(cue, sorted([*pieces, *sites], key=lambda p: p.start)) for cue in cues]
    denied = [piece for own in objects for piece in own]
    wanted = [piece for piece in pieces if piece not in denied]
    wanted = [piece for piece in wanted if piece.word not in {one.word for one in denied}]
    phrase = phrase_in(text, wanted)
    refused = [piece for piece in denied if piece not in sites and not _is_over(text, piece)]
    # A name is the same in every language. Any other word can be ruled out only by the glossary.
    names = [
        p.word for p in refused if not p.kind and p.word.title() in message and p.word.isascii()
    ]
    brands = [p.word for p in refused if p.kind == "brand" and p.word != "big brand"]
    known = {piece.start for piece in refused if piece.kind}  # "dark red" is refused as red
    unread = [
        p.word for p in refused if not (p.kind or p.word in names or {p.end, p.end + 1} & known)
    ]
    doubts = list(doubts_in(text, wanted, phrase, refused, is_loose=not all(objects)))
    doubts += [("bound", f"{n.normalize():f}") for n in [budget.most] if n and budget.may_be_least]
    # A negation with no object is most likely of what is being asked about.
    if not any(kind in ("trait", "bound") for kind, _ in doubts):
        lone = (cue for cue, own in zip(cues, objects, strict=True) if not own)
        unread += [clause_of(text, cue.start())[0].strip() for cue in lone]
    doubts += [("unread", word[:60]) for word in unread]
    if not budget.figures:
        doubts += (doubt for doubt in figures_in(text) if doubt[1] not in phrase.musts)
    require = [
        piece.word
        for piece in wanted
        if piece.kind in DESCRIBING and _INSISTS.search(clause_of(text, piece.start)[0])
    ]
    destination = named_place or destination
    local = currency_of(destination)
    usual = currency or ("CNY" if language == "zh" else "USD" if local == "CNY" else local)
    currency = local if local in budget.currencies else next(iter(budget.currencies), usual)
    if budget.currencies[1:] and currency not in (local, usual, "USD", "CNY"):  # as with pesos
        doubts += [("currency", code) for code in budget.currencies]
    asked_for = [site.word for site in sites if site not in denied]
    tastes = list(dict.fromkeys(_preferences(text, pieces, denied)))
    ruled_out = once(names, (p.word for p in refused if p.kind and p.kind != "ranking"))
    ignored = [word for word in phrase.likes if word not in concepts()]
    is_a_puzzle = phrase.near and phrase.musts[1:] and not phrase.products
    return Intent(
        request=message,
        label=f"“{clause_of(text, phrase.near[0].start)[0].strip()[:80]}”" if is_a_puzzle else "",
        is_purchase=bool(phrase.query),
        query=phrase.query,
        doubts=list(dict.fromkeys(doubts))[:MAX_WORDS],
        ignored=once(ignored),
        category=phrase.products,
        must_mention=once(phrase.musts),
        destination=destination,
        currency=currency,
        budget=budget.most,
        floor=budget.least,
        min_rating=min_rating,
        require=once(require),
        exclude=[word for word in ruled_out if word not in brands],
        brand_exclude=once(brands, (site.word for site in sites if site in denied)),
        prefer=once(
            (w for w in phrase.likes if w not in (*ignored, *ruled_out)),
            (_OPPOSITE[p.word] for p in refused if p.word in _OPPOSITE),
        ),
        platforms=once(asked_for),
        tastes=tastes,
    )


def _preferences(
    text: str, pieces: Sequence[Piece], denied: Sequence[Piece]
) -> Iterator[Preference]:
    for piece in pieces:
        clause = clause_of(text, piece.start)[0]
        if piece.kind in _LASTING_KINDS and (is_lasting(clause) or _LASTING.search(clause)):
            stance = "drop" if _is_over(text, piece) else "avoid" if piece in denied else "like"
            if stance != "avoid" or piece.kind != "ranking":
                yield stance, piece.word


def _is_over(text: str, piece: Piece) -> bool:
    return bool(_OVER.search(clause_of(text, piece.start)[0]))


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
