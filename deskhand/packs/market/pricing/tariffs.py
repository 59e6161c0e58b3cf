"""Estimating shipping and duty from the tables in a TOML file."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from deskhand import Context, InvalidInput, Settings
from deskhand.packs.market.glossary import PRODUCT, concepts
from deskhand.packs.market.platforms import is_demo
from deskhand.packs.market.reading.amounts import is_country
from deskhand.packs.market.settings import MarketSettings
from deskhand.sdk.files import Written, parse_toml, read_text, validated
from deskhand.sdk.money import exact

WEIGHTS = Path(__file__).with_name("weights.toml")
SAMPLES = Path(__file__).parents[1] / "demo/tariffs.toml"
OTHER = "other"
CENT = Decimal("0.01")

Figure = Annotated[Decimal, Field(ge=0, lt=10**9)]


class Tariff(Written, frozen=True):
    countries: list[str] = Field(default_factory=list)
    base: Figure
    per_kg: Figure
    duty: dict[str, Figure]
    duty_free_up_to: Figure = Decimal(0)
    tax: Figure = Decimal(0)
    tax_free_up_to: Figure = Decimal(0)

    @model_validator(mode="after")
    def _covers_everything(self) -> Self:
        if OTHER not in self.duty:
            raise ValueError(f"give `duty` a rate for `{OTHER}`")
        return self


@dataclass(frozen=True)
class Charges:
    shipping: Decimal
    duty: Decimal  # with import tax


class Tariffs(Written, frozen=True):
    weights: dict[str, Figure]
    destinations: dict[str, Tariff] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _serves_countries(self) -> Self:
        """A table that no destination can ever match would leave prices without their duty."""
        for name, table in self.destinations.items():
            for code in table.countries or [name] * (name != OTHER):
                if not is_country(code):
                    raise ValueError(
                        f"destinations.{name}: {code!r} is no country's code, such as GB or US. "
                        "Name a table after one, or list them in its `countries`"
                    )
        return self

    def table_for(self, country: str) -> str | None:
        """A country's own table comes before a group's, and a later group before an earlier."""
        groups = (n for n, t in reversed(self.destinations.items()) if country in t.countries)
        names = (country, *groups, OTHER)
        return next((name for name in names if name in self.destinations), None)

    def charges(self, price: Decimal, kinds: Sequence[str], country: str) -> Charges | None:
        """For one item at a price in US dollars. `kinds` is what it is, the likeliest first."""
        if (table := self.table_for(country)) is None:
            return None
        tariff = self.destinations[table]
        shipping = exact(tariff.base + tariff.per_kg * _for(kinds, self.weights), "USD")
        duty = _share(price, _for(kinds, tariff.duty)) * (price > tariff.duty_free_up_to)
        tax = _share(price + shipping + duty, tariff.tax) * (price > tariff.tax_free_up_to)
        return Charges(shipping, duty + tax)

    def dearest_within(self, budget: Decimal, kinds: Sequence[str], country: str) -> Decimal:
        """The highest price whose landed price is within the budget; zero if there is none."""
        low, high = 0, int(budget / CENT)
        while low < high:
            middle = (low + high + 1) // 2
            charges = self.charges(middle * CENT, kinds, country)
            fits = middle * CENT + (charges.shipping + charges.duty if charges else 0) <= budget
            low, high = (middle, high) if fits else (low, middle - 1)
        return low * CENT


async def tariffs_in(ctx: Context) -> Tariffs:
    return tariffs_for(ctx.settings, with_samples=await is_demo(ctx.db))


def tariffs_for(settings: Settings, *, with_samples: bool = False) -> Tariffs:
    """Read afresh each time, so that an edit applies to the next request."""
    path = settings.of(MarketSettings).market_tariffs
    return _parse(read_text(path) if path else "", path or WEIGHTS, with_samples)


@lru_cache(maxsize=4)
def _parse(text: str, path: Path, with_samples: bool) -> Tariffs:
    """A destination in the user's file replaces the sample of that name whole."""
    tables: dict[str, Any] = parse_toml(WEIGHTS.read_text("utf-8"), WEIGHTS)
    if with_samples:
        tables |= parse_toml(SAMPLES.read_text("utf-8"), SAMPLES)
    for name, table in parse_toml(text, path).items():
        tables[name] = tables.get(name, {}) | table if isinstance(table, dict) else table
    tariffs = validated(Tariffs, tables, path)
    products = [concept for concept in concepts().values() if concept.kind == PRODUCT]
    departments = {str(concept.department) for concept in products}
    used = {*tariffs.weights, *(name for t in tariffs.destinations.values() for name in t.duty)}
    if unknown := used - {OTHER, *departments, *(concept.name for concept in products)}:
        raise InvalidInput(
            f"{path}: {min(unknown)!r} is no product or department. "
            f"Use a product's first name in the glossary, or one of: {', '.join(sorted(departments))}."
        )
    return tariffs


def _for(kinds: Sequence[str], table: dict[str, Decimal]) -> Decimal:
    known = [concepts()[kind] for kind in kinds[:1] if kind in concepts()]
    names = [name for concept in known for name in (*concept.lineage, concept.department)]
    return next((table[name] for name in names if name in table), table[OTHER])


def _share(amount: Decimal, percent: Decimal) -> Decimal:
    return exact(amount * percent / 100, "USD")
