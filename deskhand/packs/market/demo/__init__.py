"""Six fictional marketplaces."""

from decimal import Decimal
from pathlib import Path

from deskhand import Context
from deskhand.packs.market.listings.storage import Listing, store_listings
from deskhand.packs.market.platforms import is_demo
from deskhand.packs.market.pricing.rates import current_rates, sample_rates, store_rates
from deskhand.sdk.files import read_yaml


async def load_demo(ctx: Context) -> None:
    listings = [
        Listing(
            platform=platform,
            id=f"demo-{number}",
            title=title,
            price=None if price is None else Decimal(str(price)),
            currency=site["currency"],
            rating=rating,
            sold=sold,
            brand=brand,
            attributes={"material": material} if material else {},
        )
        for platform, site in read_yaml(Path(__file__).with_name("listings.yaml")).items()
        for number, (title, price, rating, sold, brand, material) in enumerate(site["listings"], 1)
    ]
    await store_listings(ctx.db, listings)
    if await is_demo(ctx.db):
        await store_rates(ctx.db, (sample_rates() | await current_rates(ctx.db)).values())
