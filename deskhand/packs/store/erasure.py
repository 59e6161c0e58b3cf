"""Taking a customer's words and profile out of the store's books.

Orders, the ledger and the counts of refunded units stay, so nothing can be paid a second time.
So does a balance of store credit, which the shop owes.
"""

from deskhand import Context, Erased
from deskhand.packs.store.backends.platforms import platform_for
from deskhand.packs.store.backends.platforms.reads import Reads
from deskhand.packs.store.records.order import as_owner

_ORDERS = "SELECT order_id FROM store.orders WHERE customer_id = $1"
_WORDS = ["address", "title", "tax_id"]  # the parts of a change's effect that a customer dictates

# An address that came with the order is the shop's own record. One that was dictated here is ours.
_DICTATED_ADDRESS = """
    customer_id = $1 AND address IS NOT NULL
    AND order_id IN (SELECT order_id FROM store.changes WHERE kind = 'address')
"""


async def erase(ctx: Context) -> Erased:
    owner = as_owner(ctx.customer_id)
    changes = await ctx.db.fetch(
        f"""
        UPDATE store.changes SET effect = effect - $2::text[]
        WHERE order_id IN ({_ORDERS}) AND effect ?| $2 RETURNING 1
        """,
        owner,
        _WORDS,
    )
    addresses = await ctx.db.fetch(
        f"""
        UPDATE store.orders SET address = NULL
        WHERE {_DICTATED_ADDRESS} AND status IN ('delivered', 'cancelled') RETURNING 1
        """,
        owner,
    )
    profiles = await ctx.db.fetch(
        """
        UPDATE store.customers
        SET name = NULL, email = NULL, phone = NULL, address = NULL, listed_address = NULL
        WHERE customer_id = $1 AND num_nonnulls(name, email, phone, address) > 0 RETURNING 1
        """,
        owner,
    )
    await ctx.db.execute(
        "DELETE FROM store.customers WHERE customer_id = $1 AND store_credit = 0", owner
    )
    [kept] = await ctx.db.fetch(
        f"""
        SELECT (SELECT count(*) FROM ({_ORDERS}) theirs) AS orders,
               (SELECT count(*) FROM store.ledger WHERE order_id IN ({_ORDERS})) AS ledger_entries,
               (SELECT count(*) FROM store.customers WHERE customer_id = $1) AS credit_balances,
               (SELECT count(*) FROM store.orders WHERE {_DICTATED_ADDRESS}) AS addresses_to_deliver_to
        """,
        owner,
    )
    removed = {
        "details_of_changes": len(changes),
        "addresses": len(addresses),
        "profiles": len(profiles),
    }
    return Erased(removed=removed, kept=dict(kept))


async def other_ids(ctx: Context) -> list[str]:
    """A platform's customer goes by their number and by their email address."""
    platform, owner = platform_for(ctx.settings), as_owner(ctx.customer_id)
    profile = await Reads(platform, ctx).customer() if platform else None
    ids = [profile.id, as_owner(profile.email)] if profile else []
    return [one for one in ids if one and one != owner]
