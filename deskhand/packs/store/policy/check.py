"""Names in the shop's policy that match none of its goods, and so would have no effect."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches

from deskhand import Context
from deskhand.packs.store.policy.figures import Policy, default_policy, policy_for
from deskhand.packs.store.settings import StoreSettings

_SKUS = """
    SELECT unnest(ARRAY[sku, product_id]) FROM store.products
    UNION SELECT sku FROM store.order_lines
"""
_CURRENCIES = "SELECT DISTINCT currency FROM store.products ORDER BY currency"


async def unmatched_names(ctx: Context) -> list[str]:
    """None before there is a catalogue, and none of the defaults, which a shop may have copied."""
    policy = policy_for(ctx.settings)
    returns = policy.returns
    excluded = [name for name in returns.excluded if name not in default_policy().returns.excluded]
    categories = await _names(ctx, "SELECT DISTINCT category FROM store.products")
    if not categories:
        return []
    skus = await _names(ctx, _SKUS) if returns.final_sale else []
    found = [
        *_unmatched("returns.excluded: no product has the category", excluded, categories),
        *_unmatched("returns.final_sale: no product has the SKU or id", returns.final_sale, skus),
        *_without_a_limit(policy, await _names(ctx, _CURRENCIES)),
    ]
    return [f"{ctx.settings.of(StoreSettings).policy}: {mistake}" for mistake in found]


async def _names(ctx: Context, query: str) -> list[str]:
    return [name for (name,) in await ctx.db.fetch(query)]


def _unmatched(what: str, written: Iterable[str], known: Collection[str]) -> Iterator[str]:
    spellings = {name.casefold(): name for name in known}
    for name in written:
        if (folded := name.strip().casefold()) not in spellings:
            near = get_close_matches(folded, spellings, n=1)
            hint = f" Did you mean {spellings[near[0]]!r}?" if near else ""
            yield f"{what} {name!r}, so it has no effect.{hint}"


def _without_a_limit(policy: Policy, currencies: Collection[str]) -> Iterator[str]:
    """Only if the shop has set limits, and none of them is for a currency that it sells in."""
    named = {name.upper() for name in policy.limits}
    if named and named.isdisjoint(["OTHER", *currencies]):
        for currency in currencies:
            yield (
                f"limits: products are priced in {currency}, which has no limit here, "
                f"so the default of {policy.limit_for(currency)} applies."
            )
