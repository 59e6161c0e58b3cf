"""Customers' names, for staff's lists and searches."""

from collections.abc import Collection, Sequence

from deskhand import Context


async def customer_names(ctx: Context, ids: Collection[str]) -> dict[str, str]:
    rows = await ctx.db.fetch(
        "SELECT customer_id, name FROM store.customers WHERE customer_id = ANY($1) AND name <> ''",
        ids,
    )
    return {row["customer_id"]: row["name"] for row in rows}


async def find_customers(ctx: Context, parts: Sequence[str], most: int) -> list[str]:
    """Those whose name or email address holds every part."""
    holds = (
        f"strpos(searched, (SELECT deskhand.folded(${n}))) > 0" for n in range(2, len(parts) + 2)
    )
    found: list[str] = await ctx.db.fetchval(
        f"SELECT ARRAY(SELECT customer_id FROM store.customers WHERE {' AND '.join(holds)} LIMIT $1)",
        most,
        *parts,
    )
    return found
