"""The market's settings. docs/settings.md describes them."""

from typing import Literal

from pydantic import Field, SecretStr

from deskhand import Context, Location, PackSettings, Url


class MarketSettings(PackSettings):
    market_destination: str = "CN"
    market_tariffs: Location | None = None
    market_rates_url: Url | Literal["off"] = "https://open.er-api.com/v6/latest/USD"
    tavily_api_key: SecretStr | None = Field(default=None, validation_alias="TAVILY_API_KEY")
    tavily_url: Url = "https://api.tavily.com"


def usual_destination(ctx: Context) -> str:
    return ctx.settings.of(MarketSettings).market_destination.upper()
