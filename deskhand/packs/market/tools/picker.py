"""item_picker: code holds each candidate to the limits, and a model judges which are the thing."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal

from pydantic import BaseModel, Field

from deskhand import Chained, Context, Unclear, Voice, model_step, tool
from deskhand.packs.market.glossary import concepts, fold, kind_of, spelled
from deskhand.packs.market.listings.candidates import Candidate, Stage
from deskhand.packs.market.listings.terms import stating
from deskhand.packs.market.pricing.rates import USD, Rate, current_rates, in_currency
from deskhand.packs.market.reading.intent import Intent, once, read_intent, told
from deskhand.packs.market.settings import usual_destination
from deskhand.packs.market.shortlist import Picks, distinct, pick
from deskhand.packs.market.tools.shipping import Landed
from deskhand.sdk.text import cut_text

MOST_JUDGED = 40
ROOM = 22_000  # bytes for them, within what a model step may show

_PROMPT = """\
A search has found the listings below for a shopper's request, a line each. They are in several \
languages, and many are something else. In `fitting`, give the ids of those that are the very thing \
asked for, or that plainly meet the need, the best first and at most eight. Leave out:
- an accessory, part, refill, cover or toy version of it, and what is only like it;
- one for another kind of wearer, animal or device, or that lacks something which the request insists on;
- one that does not say so, where the request needs a fit, size or ability that others do state;
- one that has, or very probably has, anything that the shopper refuses. Where a variant is named, \
it is the one on sale.
Code has checked prices and ratings, and ordered the lines by them too, so keep that order among \
equals. An empty list is the right answer when nothing fits: never \
offer the next best thing."""


class Judgement(BaseModel):
    fitting: list[int]


class Picked(Stage):
    wish: Intent  # stored under this name
    rejected: dict[str, int]
    rates: list[Rate]
    near_misses: int = 0  # within the limits, but rules cannot vouch for them
    lacked: list[str] = Field(default_factory=list)  # each is all that one of those lacks

    def render(self, say: Voice) -> str:
        return self._listed(say, say("stage.picked", count=len(self.candidates)))


def _show(ctx: Context, draft: Picked) -> str | None:
    judged, listings, wish = ctx.memo["judged"], ctx.memo["listings"], draft.wish
    if not (judged and wish.request) or wish.is_loose:
        return None
    request = {"request": wish.request, "understood_as": wish.query, "refused": wish.ruled_out}
    lines = [_as_json(request)]
    share = (ROOM - len(lines[0].encode())) // len(judged) - len('{"id": 40, "text": ""} ')
    for number, one in enumerate(judged, 1):
        parts = filter(None, [listings[one.key]["title"], one.brand, listings[one.key]["details"]])
        words = " | ".join(parts).replace('"', "”").replace("\\", "/")  # escapes would add bytes
        lines.append(_as_json({"id": number, "text": cut_text(words, share, "…")}))
    return "\n".join(lines)


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


async def _adopt(ctx: Context, draft: Picked, judgement: Judgement) -> Picked:
    """It can choose only among those that code has let through."""
    judged = dict(enumerate(ctx.memo["judged"], 1))
    chosen = [judged[n].filled(missing=[]) for n in judgement.fitting if n in judged]
    rejected = draft.rejected | {"unlike": len(judged)} if not chosen else draft.rejected
    return _picked(ctx, draft.wish, distinct(chosen), rejected)


@model_step(prompt=_PROMPT, schema=Judgement, show=_show, adopt=_adopt)
@tool(backend="listings", interim=True, allowed=lambda earlier: earlier.has(Landed))
async def item_picker(ctx: Context, args: Chained) -> Picked:
    """Choose from what shipping_calc gave, by the shopper's budget, exclusions and preferences.
    Takes no arguments. Gives up to five candidates with reasons."""
    landed, rates = ctx.earlier.last(Landed), await current_rates(ctx.db)
    # The message's constraints hold even if a plan has left out the planner.
    country = landed.destination if landed else usual_destination(ctx)
    intent = ctx.earlier.last(Intent) or read_intent(ctx.earlier.message, ctx.language, country, [])
    intent = intent.model_copy(update={"is_landed": bool(landed and landed.table)})
    if intent.currency not in rates:
        if intent.budget or intent.floor:
            raise Unclear("wish.unknown_currency", currency=intent.currency)
        intent.currency = USD
    found = landed.candidates if landed else []
    picks = pick([with_total(one, rates, intent.currency) for one in found], intent)
    by_fit = sorted(picks.allowed, key=lambda one: len(one.missing))
    query = "SELECT id, url, title, variant, details FROM market.listings WHERE id = ANY($1)"
    rows = await ctx.db.fetch(query, [one.key for one in picks.allowed])
    listings = {row["id"]: row for row in rows}
    judged = distinct((one for one in picks.allowed if one.key in listings), MOST_JUDGED)
    ctx.memo.update(rates=rates, listings=listings, judged=judged)
    # A written plan has no message to hold its candidates against.
    chosen = distinct(by_fit if intent.is_loose or not intent.request else picks.certain)
    picked = _picked(ctx, intent, chosen, picks.rejected)
    return picked if chosen else _with_near_misses(picked, picks)


def with_total(one: Candidate, rates: dict[str, Rate], currency: str) -> Candidate:
    """Each part is rounded once, in the shopper's currency, so that the parts add up."""
    if one.price is None or one.currency not in rates:
        return one
    parts = {"item": in_currency(one.price, rates[one.currency], rates[currency])}
    if one.shipping_usd is not None and one.duty_usd is not None:
        parts["shipping"] = rates[currency].from_usd(one.shipping_usd)
        parts["duty"] = rates[currency].from_usd(one.duty_usd)
    total = sum(parts.values(), Decimal(0))
    return one.filled(parts=parts, total=total, landed=total if "duty" in parts else None)


def _with_near_misses(picked: Picked, picks: Picks) -> Picked:
    lone = (one.missing for one in picks.allowed if len(one.missing) == 1 and not one.unverified)
    # With no known product, those words are all that there is to search for.
    lacked = [
        word for word in once(*lone) if picked.wish.category and word in picked.wish.described
    ]
    return picked.model_copy(update={"near_misses": len(picks.allowed), "lacked": lacked})


def _picked(
    ctx: Context, intent: Intent, chosen: Sequence[Candidate], rejected: dict[str, int]
) -> Picked:
    rates, listings = ctx.memo["rates"], ctx.memo["listings"]
    told_of = [
        one.filled(
            url=listings[one.key]["url"],
            variant=listings[one.key]["variant"],
            reasons=[*_reasons(one, chosen, intent, ctx.say)],
        )
        for one in chosen
        if one.key in listings
    ]
    used = {intent.currency, *(one.currency for one in chosen)} if chosen else set()
    return Picked(
        candidates=told_of,
        wish=intent,
        rejected=rejected,
        rates=[rate for code, rate in rates.items() if code in used],
    )


def _reasons(
    one: Candidate, chosen: Sequence[Candidate], intent: Intent, say: Voice
) -> Iterator[str]:
    stated = [w for w in (*intent.must_mention, *one.matched) if stating(w).is_met_by(one.terms)]
    # A model's English is no reason to give to a shopper who wrote in Chinese.
    stated = [word for word in once(stated) if word in concepts() or word in fold(intent.request)]
    stated = [word for word in stated if kind_of(word) != "material"]
    if stated:
        yield say("reason.states", words=[_with_its_ground(word, one, say) for word in stated])
    # A word for a material may be a brand or a finish, so it is told only to those who care.
    cares = "material" in map(kind_of, (*intent.require, *intent.prefer, *intent.exclude))
    materials = [trait for trait in one.traits if cares and kind_of(trait) == "material"]
    if materials:
        yield say("reason.material", words=told(materials[:3], say))
    prices = [other.total for other in chosen if other.total]
    if prices[1:] and one.total == min(prices):
        yield say("reason.cheapest")
    if one.rating:
        yield say("reason.rating", rating=f"{one.rating:g}")
    if one.sold:
        yield say("reason.sold", count=f"{one.sold:,}")
    if intent.budget:
        yield say("reason.budget" if intent.is_landed else "reason.budget_before")
    elif not (stated or materials or one.rating or one.missing):
        yield say("reason.matches")


def _with_its_ground(word: str, one: Candidate, say: Voice) -> object:
    """A thing may count as durable only for being of steel, and the reason should say so."""
    known = (concepts()[trait] for trait in one.traits if kind_of(trait) == "material")
    ground = next((c for c in known if word in c.lineage), None) if word not in one.traits else None
    name = spelled(word, say.language)
    return say("reason.since", what=name, ground=ground.spelled(say.language)) if ground else name
