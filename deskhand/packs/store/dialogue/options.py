"""Which options a follow-up still asks for: "in blue?" keeps the size, and "in medium?" does not."""

from collections.abc import Sequence

from deskhand import Context, Voice
from deskhand.packs.store.products.catalogue import (
    Product,
    candidates_for,
    options_wanted,
    spellings,
)


async def still_wanted(
    ctx: Context, name: str, new: Sequence[str], earlier: Sequence[str]
) -> list[str]:
    """An earlier one goes if a new one is of its kind, or if this product has no such option."""
    products = await candidates_for(ctx, name)

    def kinds_of(word: str) -> set[str]:
        return {kind for product in products for kind in _kinds_of(word, product, ctx.say)}

    settled = {kind for word in new for kind in kinds_of(word)}
    return [*new, *(word for word in earlier if kinds_of(word) - settled)]


def _kinds_of(word: str, product: Product, say: Voice) -> set[str]:
    wanted = options_wanted([word], product.variants, say)
    return {
        kind
        for variant in product.variants
        for kind, value in variant.options.items()
        if wanted & spellings({kind: value}, say)
    }
