"""The one type that runs through the pipeline. Each stage fills in more of it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, Field

from deskhand import Claim, Money, Result, Voice
from deskhand.packs.market.listings.terms import marked, terms_for
from deskhand.sdk.text import cut_text, size_of

SHOWN = 10  # rows of an interim table

Flag = Literal["no_price", "unknown_currency", "no_rating"]


class Candidate(BaseModel, frozen=True):
    # item_search
    key: int
    platform: str
    id: str
    title: str
    brand: str | None = None
    price: Decimal | None = None
    currency: str | None = None
    rating: float | None = None
    sold: int | None = None
    as_of: datetime | None = None
    kinds: list[str] = Field(default_factory=list)
    traits: list[str] = Field(default_factory=list)
    hints: list[str] = Field(default_factory=list)
    sure: list[str] = Field(default_factory=list)  # the kinds that nothing contradicts
    relevance: float = 1.0
    missing: list[str] = Field(default_factory=list)  # words of the query that it lacks
    # price_compare
    price_usd: Decimal | None = None
    flags: list[Flag] = Field(default_factory=list)
    # shipping_calc
    shipping_usd: Decimal | None = None
    duty_usd: Decimal | None = None
    landed_usd: Decimal | None = None
    # item_picker
    parts: dict[str, Decimal] = Field(default_factory=dict)  # in the shopper's currency
    total: Decimal | None = None  # their sum, to which a budget applies
    landed: Decimal | None = None  # the total, if it has shipping and duty
    score: float | None = None
    matched: list[str] = Field(default_factory=list)
    unverified: list[str] = Field(default_factory=list)  # exclusions that its data cannot settle
    reasons: list[str] = Field(default_factory=list)
    url: str | None = None
    variant: str = ""  # the one that the price is for

    @cached_property
    def terms(self) -> set[str]:
        words = f"{self.title} {self.brand or ''}"
        return terms_for(words, self.kinds, self.traits, self.hints) | marked("=", self.sure)

    @property
    def asking_price(self) -> Money | None:
        return Money(self.price, self.currency) if self.price and self.currency else None

    @property
    def short_title(self) -> str:
        return self.title if len(self.title) <= 90 else self.title[:89].rstrip() + "…"

    def filled(self, **fields: object) -> "Candidate":
        return self.model_copy(update=fields)


class Stage(Result):
    """A stage's candidates. Only those of the final list become facts."""

    candidates: list[Candidate]

    def claims(self) -> Iterable[Claim]:
        return ()

    def _listed(self, say: Voice, opening: str) -> str:
        header = [say(f"column.{name}") for name in ("item", "platform", "price", "usd", "landed")]
        rows = [
            (
                cut_text(one.title, 120, "…"),
                one.platform,
                one.asking_price,
                say("flag.unknown_currency")
                if "unknown_currency" in one.flags
                else dollars(one.price_usd),
                dollars(one.landed_usd),
            )
            for one in self.candidates[:SHOWN]
        ]
        return say.paragraphs(opening, say.table(header, rows) if rows else None)


def dollars(amount: Decimal | None) -> Money | None:
    return None if amount is None else Money(amount, "USD")


def fitting(candidates: Sequence[Candidate], max_bytes: int) -> list[Candidate]:
    """The first that leave a result room for what later stages add. A cut one could not be read."""
    kept, room = [], max_bytes * 0.8
    for candidate in candidates:
        room -= size_of(candidate.model_dump(mode="json"))
        if room < 0:
            break
        kept.append(candidate)
    return kept
