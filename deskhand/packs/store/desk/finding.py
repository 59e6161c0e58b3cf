"""Finding a customer by id, name, email address or order number."""

from deskhand import Context
from deskhand.packs.store.backends.platforms import platform_for
from deskhand.packs.store.backends.platforms.interface import Platform
from deskhand.packs.store.names import find_customers
from deskhand.packs.store.records.order import as_owner
from deskhand.sdk.desk import Match

_MOST = 20
_IN_TABLES = """
    WITH typed AS (SELECT unnest(ARRAY[$1, lower($1), upper($1)]) AS customer_id), found AS (
        SELECT customer_id, order_id AS record, 0 AS place FROM store.orders
        WHERE upper(ltrim(order_id, '#')) = upper(ltrim($1, '#'))
        UNION ALL
        SELECT customer_id, NULL, 1 FROM typed t
        WHERE EXISTS (SELECT FROM store.orders WHERE customer_id = t.customer_id)
           OR EXISTS (SELECT FROM store.customers WHERE customer_id = t.customer_id)
        UNION ALL
        SELECT customer_id, NULL, 1 FROM store.customers WHERE lower(email COLLATE "C") = lower($1)
        UNION ALL
        SELECT unnest($2::text[]), NULL, 2
    )
    SELECT customer_id, name, email, max(record) AS record
    FROM found LEFT JOIN store.customers USING (customer_id)
    GROUP BY customer_id, name, email ORDER BY min(place), name, customer_id LIMIT $3
"""


async def find(ctx: Context, words: str) -> list[Match]:
    if platform := platform_for(ctx.settings):
        return await _on_platform(platform, words)
    by_name = await find_customers(ctx, words.split(), _MOST)
    return [Match(**row) for row in await ctx.db.fetch(_IN_TABLES, words, by_name, _MOST)]


async def _on_platform(platform: Platform, words: str) -> list[Match]:
    """No copy of its profiles is kept, so a name finds nobody."""
    found = []
    if (order := await platform.order(words)) and order.owners:
        owner = max(order.owners, key=lambda one: ("@" in one, one))
        found.append(Match(customer_id=owner, record=order.number))
    typed = as_owner(words) or ""
    if profile := await platform.customer(typed):
        found.append(Match(customer_id=typed, name=profile.name, email=profile.email))
    elif "@" in typed:  # they may have ordered as a guest
        newest = await anext(platform.orders_of(typed), None)
        found += [Match(customer_id=typed)] if newest else []
    return found
