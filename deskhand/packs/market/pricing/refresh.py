"""Fetching the day's exchange rates, and telling `doctor` how prices stand."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from deskhand import Context, Unavailable
from deskhand.packs.market.platforms import currencies_of, has_real_listings
from deskhand.packs.market.pricing.rates import (
    SUSPECT,
    USD,
    Rate,
    current_rates,
    drift,
    store_rates,
)
from deskhand.packs.market.pricing.tariffs import tariffs_in
from deskhand.packs.market.reading.amounts import currency_of
from deskhand.packs.market.settings import MarketSettings, usual_destination
from deskhand.sdk.backends import Check

STALE = timedelta(days=7)
FRESH = timedelta(hours=12)  # a restart or an import within this time fetches nothing
TIMEOUT = 30  # seconds
MAX_BODY_BYTES = 1_000_000


class _Table(BaseModel):
    """One unit of `base` buys this much of each currency."""

    base: str = Field(validation_alias=AliasChoices("base_code", "base"))
    made: datetime = Field(
        validation_alias=AliasChoices("time_last_update_unix", "timestamp", "date")
    )
    rates: dict[str, Annotated[Decimal, Field(gt=1e-15, lt=10**15)]] = Field(
        validation_alias=AliasChoices("rates", "conversion_rates")
    )


async def wants_rates(ctx: Context) -> bool:
    return _address(ctx) != "off" and await has_real_listings(ctx.db)


async def refresh_rates(ctx: Context) -> None:
    """Whatever goes wrong, the last good rates stay."""
    last = await ctx.db.fetchval("SELECT succeeded_at FROM market.refresh")
    if last and ctx.now - last < FRESH:
        return
    try:
        body = await _fetch(_address(ctx))
        rates = rates_in(body, urlsplit(_address(ctx)).hostname or "", ctx.now)
    except Unavailable as error:
        await ctx.db.execute("UPDATE market.refresh SET problem = $1", str(error))
        raise
    old = await current_rates(ctx.db)
    rates = [r for r in rates if r.currency not in old or r.as_of >= old[r.currency].as_of]
    odd = [r.currency for r in rates if drift(r.usd, old.get(r.currency, r).usd) > SUSPECT]
    await store_rates(ctx.db, (rate for rate in rates if rate.currency not in odd))
    problem = f"its rates for {', '.join(odd)} differ too much from the last" if odd else None
    await ctx.db.execute(
        "UPDATE market.refresh SET succeeded_at = $1, problem = $2", ctx.now, problem
    )


def rates_in(body: bytes, source: str, now: datetime) -> list[Rate]:
    try:
        table = _Table.model_validate_json(body)
    except ValidationError:
        raise Unavailable("its answer is no dated table of rates") from None
    day, worth = table.made.date(), table.rates | {table.base: Decimal(1)}
    if not -timedelta(days=1) <= now.date() - day <= STALE:
        raise Unavailable(f"its rates are dated {day}")
    codes = [c for c in worth if len(c) == 3 and c.isalpha() and c.isupper() and c != USD]
    if USD not in worth or not codes:
        raise Unavailable("its answer ties no currency to the US dollar")
    return [Rate(currency=c, usd=worth[USD] / worth[c], as_of=day, source=source) for c in codes]


async def check_prices(ctx: Context, tools: Sequence[object]) -> list[Check]:
    if not await has_real_listings(ctx.db):
        return []
    rates, country = await current_rates(ctx.db), usual_destination(ctx)
    # A budget is mostly in the destination's currency.
    used = sorted({*await currencies_of(ctx.db), currency_of(country)} - {USD})
    faults = []
    problem = await ctx.db.fetchval("SELECT problem FROM market.refresh")
    if problem and await wants_rates(ctx):
        faults.append(f"The last refresh from DESKHAND_MARKET_RATES_URL fell short: {problem}.")
    if lacking := [code for code in used if code not in rates]:
        faults.append(f"There is no rate for {', '.join(lacking)}.")
    if stale := [c for c in used if c in rates and ctx.now.date() - rates[c].as_of > STALE]:
        faults.append(f"The rates for {', '.join(stale)} are over {STALE.days} days old.")
    remedy = "To give your own, run `deskhand import rates FILE`."
    checks = [
        Check("exchange rates", "warning", " ".join([*faults, remedy]))
        if faults
        else Check("exchange rates", "ok", "recent, for the listings and the destination")
    ]
    if (await tariffs_in(ctx)).table_for(country) is None:
        detail = f"With none for {country}, prices are before shipping and duty."
        file = ctx.settings.of(MarketSettings).market_tariffs
        remedy = (
            f"Add [destinations.{country}] to {file}" if file else "Set DESKHAND_MARKET_TARIFFS"
        )
        checks.append(Check("tariffs", "warning", f"{detail} {remedy}."))
    return checks


def _address(ctx: Context) -> str:
    return ctx.settings.of(MarketSettings).market_rates_url


async def _fetch(address: str) -> bytes:
    """No error quotes the address, which may hold a key."""
    import httpx2  # slow to import, and every command loads the packs

    body = b""
    try:
        async with (
            asyncio.timeout(TIMEOUT),
            httpx2.AsyncClient(timeout=None) as client,
            client.stream("GET", address) as response,
        ):
            if response.status_code != 200:
                raise Unavailable(f"it answered HTTP {response.status_code}")
            async for chunk in response.aiter_bytes():
                if len(body := body + chunk) > MAX_BODY_BYTES:
                    raise Unavailable("its answer is too large")
    except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError) as error:
        raise Unavailable(f"it could not be reached ({type(error).__name__})") from None
    return body
