"""Exchange rates, each with its date and its source."""

import math
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from pathlib import Path

from pydantic import BaseModel

from deskhand import Queryable, Voice
from deskhand.packs.market.links import link
from deskhand.sdk.files import read_yaml
from deskhand.sdk.money import exact

USD = "USD"
SAMPLE = "sample"  # the source of the demo's rates
SUSPECT = math.log(3)  # a drift from the last rate that is likelier a mistake than news

# Its terms ask for this link, in these words, wherever its rates are used.
_CREDITS = {"open.er-api.com": ("Rates By Exchange Rate API", "https://www.exchangerate-api.com")}


class Rate(BaseModel, frozen=True):
    currency: str
    usd: Decimal  # for one unit
    as_of: date
    source: str

    def to_usd(self, amount: Decimal) -> Decimal:
        return exact(amount * self.usd, USD)

    def from_usd(self, amount: Decimal) -> Decimal:
        return exact(amount / self.usd, self.currency)


def in_currency(amount: Decimal, own: Rate, other: Rate) -> Decimal:
    return exact(amount * own.usd / other.usd, other.currency)


def sample_rates() -> dict[str, Rate]:
    figures = read_yaml(Path(__file__).parents[1] / "demo/rates.yaml")
    day = date(2024, 7, 1)
    return {c: Rate(currency=c, usd=usd, as_of=day, source=SAMPLE) for c, usd in figures.items()}


def drift(one: Decimal, other: Decimal) -> float:
    """How far apart two rates are, as the logarithm of their ratio."""
    return abs(math.log(one / other))


def credit_for(source: str) -> tuple[str, str] | None:
    """The words and the address of a link."""
    return _CREDITS.get(source)


async def current_rates(db: Queryable) -> dict[str, Rate]:
    return {row["currency"]: Rate(**row) for row in await db.fetch("SELECT * FROM market.rates")}


async def store_rates(db: Queryable, rates: Iterable[Rate]) -> None:
    await db.execute(
        """
        INSERT INTO market.rates SELECT * FROM jsonb_populate_recordset(NULL::market.rates, $1)
        ON CONFLICT (currency) DO UPDATE
        SET usd = excluded.usd, as_of = excluded.as_of, source = excluded.source
        """,
        list(rates),
    )


def provenance(used: Iterable[Rate], say: Voice) -> str:
    """The date and source of the rates behind a reply; nothing, if all of it was in dollars."""
    origins = sorted({(rate.as_of, rate.source) for rate in used if rate.currency != USD})
    told = [
        say(
            "rates.sample" if source == SAMPLE else "rates.imported",
            day=day,
            source=link(*_CREDITS[source]) if source in _CREDITS else source,
        )
        for day, source in origins
    ]
    return say("rates.used", origins=told) if told else ""
