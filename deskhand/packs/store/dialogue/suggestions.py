"""Products that a message may mean, when it names none in full. They are offered, never assumed."""

from deskhand import Context, Option
from deskhand.packs.store.products.catalogue import products
from deskhand.packs.store.products.indexing import name_index
from deskhand.sdk.dialogue import Utterance
from deskhand.sdk.knowledge import query_terms
from deskhand.sdk.plans import literal

_MOST_NAMED = 3


async def products_hinted_at(ctx: Context, utterance: Utterance) -> list[Option]:
    """For the skill that has just asked which product, or else for their price and stock."""
    asked = utterance.recall.question
    if asked and asked.is_a_menu:
        asked = None
    if asked and not (asked.skill and (asked.about or "").startswith("product")):
        return []
    skill, slot = (asked.skill, asked.about) if asked else ("price-and-stock", "product")
    action, say = f"choice.{skill}", ctx.say
    return [
        Option(
            label=say("guide.labelled", label=say(action), subject=name)
            if action in say.phrases
            else say.spell(name),
            skill=skill,
            args={**(asked.args if asked else {}), str(slot): literal(name)},
        )
        for name in await _names_for(ctx, utterance.text)
    ]


async def _names_for(ctx: Context, text: str) -> list[str]:
    """By its rarest word, and any others that narrow it. Too many are left for the tool to list."""
    held = (await name_index(ctx.db)).parts_in(text)
    parts = sorted(filter(query_terms, held), key=lambda part: len(held[part]))
    if not parts:
        return []
    ids = held[parts[0]]
    for part in parts[1:]:
        ids = ids & held[part] or ids
    if len(ids) > _MOST_NAMED:
        return [" ".join(part for part in held if part in parts and ids <= held[part])]
    return sorted({product.offer.name for product in await products(ctx, ids=list(ids))})
