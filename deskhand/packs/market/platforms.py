"""What is known of the marketplaces whose listings are stored."""

from deskhand import Queryable


async def platforms_of(db: Queryable) -> list[str]:
    """The largest first."""
    rows = await db.fetch("SELECT name FROM market.platforms ORDER BY listings DESC, name")
    return [name for (name,) in rows]


async def currencies_of(db: Queryable) -> list[str]:
    rows = await db.fetch("SELECT DISTINCT unnest(currencies) FROM market.platforms ORDER BY 1")
    return [code for (code,) in rows]


async def is_demo(db: Queryable) -> bool:
    """Whether there are the demo's listings, and no others."""
    return bool(await db.fetchval("SELECT bool_and(is_demo) FROM market.platforms"))


async def has_real_listings(db: Queryable) -> bool:
    return bool(await db.fetchval("SELECT bool_or(NOT is_demo) FROM market.platforms"))
