"""What "that order", "the earphones I bought last week" and "the cheaper one" refer to."""

import re
from collections.abc import Sequence

from deskhand import Context, Option, Step
from deskhand.packs.store.dialogue.options import still_wanted
from deskhand.packs.store.dialogue.which_order import orders_meant
from deskhand.packs.store.mentions.addresses import whole_address, whole_title
from deskhand.packs.store.products.catalogue import Offer, candidates_for
from deskhand.sdk.dialogue import Skill, Utterance, place_in
from deskhand.sdk.plans import literal
from deskhand.sdk.text import matches

_CLAIMS = ("not_received", "missing_item", "charged_twice", "price_adjustment", "other")
_CHEAPER = (
    r"\b(?:cheap(?:er|est)|less expensive|too (?:expensive|pricey|dear|much)|lower price)\b|便宜"
    r"|太贵|有点贵|贵了"
)
_DEARER = (
    r"\b(?:(?:more|most) expensive|pricier|dearer|higher[- ]end|something better|a better one"
    r"|premium)\b|(?<![太点])贵(?!了)|高端|好一点|更好的"
)
# Not a bare "ok" or "好的", which only acknowledges.
_GO_AHEAD = (
    r"^(?:(?:ok(?:ay)?|great|好的?|那就?)[ ,]*)?"
    r"(?:(?:yes|yeah|go ahead|(?:let's |please )?do (?:it|that)|是的|要的|办理?吧|帮我办理?吧?)"
    r"(?:[ ,]*please)?[ ,.!。]*)+$"
)
_OTHERS = (
    r"\b(?:(?:any|some)thing else|what else|(?:any|some|me) others?|other (?:options|ones|choices)"
    r"|more options|not that one|none of (?:these|those|them))\b(?!.*\bcheap)"
    r"|^(?!.*便宜).*(?:[有看](?:别|其他|其它)的|换一[批个款]|都不喜欢)"
)
_THAT_ONE = r"\bthe (?:\w+ ){1,2}one\b|那[个款台]|第.[个款]"


async def candidates(
    ctx: Context, utterance: Utterance, kinds: Sequence[str], skill: Skill
) -> list[Option]:
    if "order" in kinds and "parcel" not in kinds:
        return await orders_meant(ctx, utterance, skill)
    if "claim" in kinds:
        return [Option(label=ctx.say(f"problem.{kind}"), value=kind) for kind in _CLAIMS]
    if "product" in kinds:
        offers = await _products(ctx, utterance)
        # A page may show one variant, whose stock and price are its own.
        shown = _on_the_page(utterance) if skill.name == "price-and-stock" else None
        return [Option(label=ctx.say.spell(one.name), value=shown or one.name) for one in offers]
    if "category" in kinds:
        named = [*utterance.values("product"), *filter(None, [utterance.page.get("product")])]
        own = [
            product.offer.category or name
            for name in named[:1]
            for product in await candidates_for(ctx, name)
        ]
        categories = dict.fromkeys(own or utterance.recall.latest("category")["category"])
        return [Option(label=ctx.say.term("category", name), value=name) for name in categories]
    return []


def _on_the_page(utterance: Utterance) -> str | None:
    """The page's product, unless they point to one among those that we named."""
    names = utterance.recall.latest("product")["product"]
    is_relative = (
        matches([_CHEAPER, _DEARER], utterance.text)
        or place_in(utterance.text, len(names)) is not None
    )
    return None if is_relative else utterance.page.get("product")


async def _products(ctx: Context, utterance: Utterance) -> list[Offer]:
    shown = _on_the_page(utterance)
    names = [shown] if shown else utterance.recall.latest("product")["product"]
    offers = [product.offer for name in names for product in (await candidates_for(ctx, name))[:1]]
    if matches([_CHEAPER, _DEARER], utterance.text):
        return sorted(
            offers, key=lambda offer: offer.price, reverse=not matches([_CHEAPER], utterance.text)
        )[:1]
    if matches([r"\bfirst two\b|前两"], utterance.text):
        return offers[:2]
    place = place_in(utterance.text, len(offers))
    return offers if place is None else [offers[place]]


async def revise(ctx: Context, utterance: Utterance, last: Step) -> Step | None:
    """Prices are read afresh, so "cheaper" means cheaper than the last pick costs now."""
    if last.skill == "check-refund" and matches([_GO_AHEAD], utterance.text):
        checked = [step for step in utterance.recall.last_steps if step.skill == last.skill]
        return None if checked[1:] else Step(id="refund", skill="process-refund", args=last.args)
    if last.skill == "price-and-stock" and (
        changed := await _with_other_options(ctx, utterance, last)
    ):
        return changed
    names = utterance.recall.latest("product")["product"]
    if not names or utterance.values("money", "floor", "order", "product"):
        return None
    if last.skill == "recommend-product" and matches([_OTHERS], utterance.text):
        seen = [*last.args.get("without", []), *literal(names)]
        return last.model_copy(update={"args": last.args | {"without": seen}})
    if matches([_THAT_ONE], utterance.text) and len(offers := await _products(ctx, utterance)) == 1:
        return Step(id="stock", tool="check_stock", args={"product": offers[0].name})
    picks = await candidates_for(ctx, names[0])
    if (
        last.skill != "recommend-product"
        or not picks
        or not matches([_CHEAPER, _DEARER], utterance.text)
    ):
        return None
    args = {
        name: value
        for name, value in last.args.items()
        if name not in ("budget", "at_least", "roughly")
    }
    # "Cheaper" moves the ceiling; it does not ask for the cheapest that there is.
    args["preferences"] = [need for need in args.get("preferences", []) if need != "value"]
    price = picks[0].offer.price
    bound = (
        {"budget": price - 1} if matches([_CHEAPER], utterance.text) else {"at_least": price + 1}
    )
    return last.model_copy(
        update={"args": args | {name: str(max(value, 1)) for name, value in bound.items()}}
    )


async def _with_other_options(ctx: Context, utterance: Utterance, revised: Step) -> Step | None:
    """`revised` has the options of both messages."""
    before = utterance.recall.last_steps[-1].args
    if not before.get("options") or "product" not in revised.args or revised.args == before:
        return None
    new = literal(utterance.values("option"))
    options = await still_wanted(ctx, revised.args["product"], new, before["options"])
    return revised.model_copy(update={"args": revised.args | {"options": options}})


def parse_answer(text: str, kinds: Sequence[str]) -> str | None:
    if "address" in kinds:
        return whole_address(re.sub(r"^(?:it's|it is|to|是|改成|改为) ?", "", text, flags=re.I))
    if "order" in kinds and re.fullmatch(r"#?[\w-]*\d[\w-]+", text, re.ASCII):
        return text
    if "title" in kinds:
        return whole_title(text)
    return text if "reason" in kinds else None
