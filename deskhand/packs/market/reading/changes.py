"""Changing the last request with no model: by a choice, or by feedback such as "in black"."""

from deskhand.packs.market.glossary import PRODUCT, concepts, kind_of
from deskhand.packs.market.reading.intent import MAX_MESSAGE, Intent, once


def as_chosen(before: Intent, choice: str) -> Intent | None:
    """None if it is none of the choices that `Intent.option` makes."""
    move, _, word = choice.partition(":")
    intent = before.model_copy(update={"is_purchase": True, "tastes": []})
    intent.doubts = [doubt for doubt in before.doubts if doubt[1] != word]
    if move in ("product", "currency"):
        intent.doubts = [doubt for doubt in before.doubts if doubt[0] != move]
    if move == "product" and kind_of(word) == PRODUCT:
        # In "a helmet to wear on a bicycle", the other product says which kind.
        intent.category = [word]
        intent.must_mention = _without(once(before.category, before.must_mention), [word])
    elif move == "currency" and (move, word) in before.doubts:
        intent.currency = word
    elif move == "least":
        intent.budget, intent.floor = None, before.budget
    elif move == "any":
        intent.must_mention, intent.prefer = [], _without(before.prefer, before.described)
    elif move in ("drop", "avoid"):
        for name in ("must_mention", "prefer", "require"):
            setattr(intent, name, _without(getattr(before, name), [word]))
        intent.exclude = once(before.exclude, [word] * (move == "avoid"))
    elif move == "closest":
        intent.is_loose = True
    elif move not in ("want", "most"):
        return None
    return intent


def only_changes(intent: Intent, before: Intent) -> bool:
    """It names nothing new to buy, as in "cheaper", "no leather" or "in black, to Japan"."""
    limits = (intent.budget, intent.floor, intent.min_rating, intent.ruled_out, intent.platforms)
    traits = [word for word in intent.prefer if word in concepts() and kind_of(word) != "use"]
    says_something = any(limits) or traits or intent.destination != before.destination
    is_of_a_trait = any(kind == "trait" for kind, _ in intent.doubts) and not intent.category
    return is_of_a_trait or (bool(says_something) and not (intent.category or intent.must_mention))


def changed(before: Intent, change: Intent) -> Intent:
    replaced = {kind_of(word) for word in change.prefer} & {"colour", "material", "audience"}
    outdated = [w for w in (*before.prefer, *before.require) if kind_of(w) in replaced]
    outdated += change.ruled_out
    limits = change if change.budget or change.floor else before
    unsettled = ("product", "bound", "currency") if limits is before else ("product",)
    return change.model_copy(
        update={
            "request": f"{before.request}\n{change.request}"[-MAX_MESSAGE:],
            "is_purchase": True,
            "label": "" if before.category else before.label,
            "category": before.category,
            "must_mention": before.must_mention,
            "budget": limits.budget,
            "floor": limits.floor,
            "currency": limits.currency,
            "min_rating": change.min_rating or before.min_rating,
            "require": once(change.require, _without(before.require, outdated)),
            "exclude": once(change.exclude, _without(before.exclude, change.prefer)),
            "brand_exclude": once(
                change.brand_exclude, _without(before.brand_exclude, change.platforms)
            ),
            "prefer": once(change.prefer, _without(before.prefer, outdated)),
            "platforms": change.platforms or before.platforms,
            "doubts": [*change.doubts, *(one for one in before.doubts if one[0] in unsettled)],
        }
    )


def _without(words: list[str], others: list[str]) -> list[str]:
    return [word for word in words if word not in others]
