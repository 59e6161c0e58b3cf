"""shipping_calc: the landed price, as an estimate."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from deskhand import Chained, Context, Voice, tool
from deskhand.packs.market.listings.candidates import Candidate, Stage
from deskhand.packs.market.pricing.tariffs import OTHER, Tariffs, tariffs_for, tariffs_in
from deskhand.packs.market.reading.amounts import country_name, is_country
from deskhand.packs.market.reading.intent import Intent
from deskhand.packs.market.settings import usual_destination
from deskhand.packs.market.tools.compare import Compared


def _country(code: str) -> str:
    if not is_country(code.upper()):
        raise ValueError("give a country's two-letter code, such as DE")
    return code.upper()


class Delivery(Chained, frozen=True):
    destination: Annotated[str, AfterValidator(_country)] | None = Field(
        default=None, description="A country's code, if shopping_planner has not been called"
    )


class Landed(Stage):
    destination: str
    table: str | None  # the one that the figures come from
    is_sample: bool = False
    is_estimate: Literal[True] = True

    def render(self, say: Voice) -> str:
        return self._listed(say, self.caveat(say))

    def caveat(self, say: Voice) -> str:
        phrase = "stage.landed_roughly" if self.table == OTHER else "stage.landed"
        place = country_name(self.destination, say.language)
        return say.sentences(
            say(phrase if self.table else "stage.no_tariff", place=place),
            say("stage.sample") if self.is_sample else None,
        )


def delivered(candidates: Iterable[Candidate], tariffs: Tariffs, country: str) -> list[Candidate]:
    def landed(one: Candidate) -> Candidate:
        charges = (
            None if one.price_usd is None else tariffs.charges(one.price_usd, one.kinds, country)
        )
        if one.price_usd is None or charges is None:
            return one
        total = one.price_usd + charges.shipping + charges.duty
        return one.filled(shipping_usd=charges.shipping, duty_usd=charges.duty, landed_usd=total)

    return sorted(map(landed, candidates), key=lambda c: (c.landed_usd is None, c.landed_usd or 0))


@tool(backend="tariffs", public=True, interim=True, allowed=lambda earlier: earlier.has(Compared))
async def shipping_calc(ctx: Context, args: Delivery) -> Landed:
    """Add estimated shipping and duty to what price_compare gave. Gives the candidates with their
    landed prices, the cheapest first. With no tariff for the destination there are none."""
    compared, intent = ctx.earlier.last(Compared), ctx.earlier.last(Intent)
    country = intent.destination if intent else args.destination or usual_destination(ctx)
    tariffs = await tariffs_in(ctx)
    return Landed(
        candidates=delivered(compared.candidates if compared else [], tariffs, country),
        destination=country,
        table=tariffs.table_for(country),
        is_sample=tariffs.table_for(country) != tariffs_for(ctx.settings).table_for(country),
    )
