"""shopping_planner: a model reads the request. With none, rules do, and ask where they doubt."""

import re
from decimal import Decimal
from typing import Annotated

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from deskhand import Chained, Context, Unclear, model_step, tool
from deskhand.packs.market import model_reading
from deskhand.packs.market.glossary import concepts
from deskhand.packs.market.model_reading import Reading
from deskhand.packs.market.platforms import currencies_of, platforms_of
from deskhand.packs.market.pricing.rates import USD, current_rates
from deskhand.packs.market.pricing.tariffs import CENT, tariffs_in
from deskhand.packs.market.reading.changes import as_chosen, changed, only_changes
from deskhand.packs.market.reading.intent import MAX_MESSAGE, Intent, once, read_intent
from deskhand.packs.market.reading.preferences import preferences_of
from deskhand.packs.market.settings import usual_destination
from deskhand.packs.market.tools.picker import Picked

MOST_PLATFORMS = 6

_CHEAPER = re.compile(
    r"cheaper|less expensive|too (?:expensive|pricey)|[再更]便宜|便宜[一点些]|太贵"
)


class Request(Chained, frozen=True):
    # For a written plan, which has no message. A model's rewording could lose a constraint.
    request: SkipJsonSchema[Annotated[str, Field(max_length=8000)]] = ""
    choice: SkipJsonSchema[str | None] = None  # the one that the shopper has picked


def _show(ctx: Context, draft: Intent) -> str | None:
    if "ruled" not in ctx.memo:
        return None  # a choice leaves nothing to read
    return model_reading.shown(ctx.memo["ruled"].request, _before(ctx), ctx.memo["currencies"])


async def _adopt(ctx: Context, draft: Intent, reading: Reading) -> Intent:
    if not reading.is_purchase:
        return draft.model_copy(update={"is_purchase": False, "query": ""})
    if not any(name.strip() for name in reading.products or ()):
        return draft
    before = _before(ctx) if reading.is_follow_up else None
    intent = model_reading.adopted(ctx.memo["ruled"], reading, before)
    if before:
        intent.request = f"{before.request}\n{intent.request}"[-MAX_MESSAGE:]
    return await _for_the_search(ctx, _cheaper(ctx, intent) if reading.cheaper else intent)


@model_step(prompt=model_reading.PROMPT, schema=Reading, show=_show, adopt=_adopt)
@tool(backend="planner", interim=True)
async def shopping_planner(ctx: Context, args: Request) -> Intent:
    """Read the shopper's message. Call it first. Gives the budget, the destination, the constraints,
    the platforms and the arguments for item_search."""
    message, before = ctx.earlier.message or args.request, _before(ctx)
    if before and (chosen := as_chosen(before, args.choice or "")):
        return await _for_the_search(ctx, chosen)
    if len(message) > MAX_MESSAGE:  # to read only a part would be to lose a constraint
        raise Unclear("wish.too_long")
    destination = before.destination if before else usual_destination(ctx)
    currency = before.currency if before and before.budget else ""
    intent = read_intent(message, ctx.language, destination, await platforms_of(ctx.db), currency)
    ctx.memo.update(ruled=intent, currencies=await currencies_of(ctx.db))
    if before and only_changes(intent, before):
        is_cheaper = not intent.budget and _CHEAPER.search(message.lower())
        intent = _cheaper(ctx, changed(before, intent)) if is_cheaper else changed(before, intent)
    return await _for_the_search(ctx, intent)


def _before(ctx: Context) -> Intent | None:
    before = ctx.earlier.in_past_turns(Intent)
    return before if before and before.query else None


def _cheaper(ctx: Context, intent: Intent) -> Intent:
    shown = ctx.earlier.in_past_turns(Picked)
    first = next((one.total for one in shown.candidates if one.total), None) if shown else None
    if not (shown and first and first > CENT):
        return intent
    is_lower = intent.budget and intent.currency == shown.wish.currency and intent.budget < first
    limits = {"budget": first - CENT, "floor": None, "currency": shown.wish.currency}
    return intent if is_lower else intent.model_copy(update=limits)


async def _for_the_search(ctx: Context, intent: Intent) -> Intent:
    """With its platforms, the shopper's old tastes, and the budget turned into an item's price."""
    rate, tariffs = (await current_rates(ctx.db)).get(intent.currency), await tariffs_in(ctx)
    known = await platforms_of(ctx.db)
    wanted = [name for name in intent.platforms or known if name not in intent.brand_exclude]
    platforms = [name for name in wanted if name in known][:MOST_PLATFORMS]
    said = {*intent.prefer, *intent.require, *intent.must_mention, *(w for _, w in intent.tastes)}
    said |= {name for word in said if word in concepts() for name in concepts()[word].lineage}
    remembered = [taste for taste in await preferences_of(ctx) if taste[1] not in said]

    def item_price(total: Decimal | None, spare: Decimal) -> Decimal | None:
        if total is None or rate is None:
            return None
        # Some to spare, for the rounding. The picker holds each item to the budget itself.
        usd, kinds = rate.to_usd(total) + spare, [[], *([one] for one in intent.category)]
        prices = [tariffs.dearest_within(usd, one, intent.destination) for one in kinds]
        return max(prices) if spare > 0 else min(prices)

    no_rate_for = intent.currency if not rate and (intent.budget or intent.floor) else None
    return intent.model_copy(
        update={
            "is_purchase": intent.is_purchase and not (intent.doubts or no_rate_for),
            "no_rate_for": no_rate_for,
            "query": intent.query if intent.is_read else intent.phrase.query,
            "currency": intent.currency if rate or no_rate_for else USD,
            "is_landed": tariffs.table_for(intent.destination) is not None,
            "price_usd_max": item_price(intent.budget, CENT),
            "price_usd_min": item_price(intent.floor, -CENT),
            "platforms": platforms,
            "unsearched": [name for name in wanted if name not in platforms],
            "remembered": [
                t for t in remembered if t[0] == "avoid" or t[1] not in intent.ruled_out
            ],
            "exclude": once(intent.exclude, (w for stance, w in remembered if stance == "avoid")),
        }
    )
