"""Cross-border shopping: several marketplaces' listings, ranked by their landed price."""

from pathlib import Path

from deskhand import Context, InvalidInput, Pack, Settings
from deskhand.packs.market.demo import load_demo
from deskhand.packs.market.listings.importer import import_listings
from deskhand.packs.market.listings.storage import BY_MEANING
from deskhand.packs.market.pricing.importer import import_rates
from deskhand.packs.market.pricing.refresh import check_prices, refresh_rates, wants_rates
from deskhand.packs.market.pricing.tariffs import tariffs_for
from deskhand.packs.market.reading.amounts import is_country
from deskhand.packs.market.settings import MarketSettings
from deskhand.packs.market.tools.chat import chat_fallback
from deskhand.packs.market.tools.compare import price_compare
from deskhand.packs.market.tools.insight import category_insight
from deskhand.packs.market.tools.picker import item_picker
from deskhand.packs.market.tools.planner import shopping_planner
from deskhand.packs.market.tools.search import item_search
from deskhand.packs.market.tools.shipping import shipping_calc
from deskhand.packs.market.tools.summary import shopping_summary
from deskhand.packs.market.tools.web import web_search
from deskhand.sdk.backends import Daily

_TOOLS = [
    shopping_planner,
    item_search,
    price_compare,
    shipping_calc,
    item_picker,
    category_insight,
    web_search,
    chat_fallback,
    shopping_summary,
]


def _check_settings(settings: Settings) -> None:
    """Only what was set is checked, so that other packs' commands load none of our tables."""
    own = settings.of(MarketSettings)
    country = own.market_destination
    if "market_destination" in own.model_fields_set and not is_country(country.upper()):
        raise InvalidInput(
            f"DESKHAND_MARKET_DESTINATION: {country!r} is no country. Try GB or US. "
            "Correct it in the environment or in .env."
        )
    if own.market_tariffs:
        tariffs_for(settings)


async def _about_shop(ctx: Context) -> str:
    return (
        "It sells nothing itself, and finds goods on marketplaces. For anything to buy, a need that "
        "some product could meet, or a change to the last search, run the skill "
        "cross-border-shopping with no arguments and answer. It reads the message and words the "
        "reply, so ask nothing first, and call none of its tools yourself."
    )


PACK = Pack(
    name="market",
    title={"en": "Market", "zh": "跨境比价"},
    folder=Path(__file__).parent,
    tools=_TOOLS,
    always_offered=[tool.name for tool in _TOOLS],
    importers={"listings": import_listings, "rates": import_rates},
    load_demo=load_demo,
    background=BY_MEANING.keep_embedded,
    daily=Daily(is_wanted=wants_rates, run=refresh_rates),
    doctor=check_prices,
    about_shop=_about_shop,
    settings=MarketSettings,
    check_settings=_check_settings,
)
