"""Which of the customer's orders a message means, and asking when that is not plain."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from deskhand import Context, Mention, NoAnswer, NotFound, Option, Question
from deskhand.packs.store.backends.glances import order_if_at_hand, recent_orders
from deskhand.packs.store.lists import first_of
from deskhand.packs.store.products.catalogue import candidates_for, category_named
from deskhand.packs.store.products.kinds import is_called
from deskhand.packs.store.records.order import Order
from deskhand.sdk.dialogue import MOST_OPTIONS, Skill, Utterance, place_in
from deskhand.sdk.text import matches

GOODS = ("product", "category")
_RECENT_ORDERS = 50
_MOST_LOOKED_UP = 5  # each may be a call to a live shop, and a message can hold a thousand
_ITEMS_SHOWN = 3
_DAYS_AGO = {  # generous: people are vague about when they bought something
    r"\btoday\b|今天": (0, 1),
    r"\byesterday\b|昨天": (0, 2),
    r"\b(?:this week|the other day|few days ago)\b|这周|本周|前几天|前天": (0, 7),
    r"\b(?:last week|a week ago)\b|上周|上个?星期|上个?礼拜": (3, 14),
    r"\blast month\b|上个?月": (14, 62),
    r"\b(?:last year|a year ago)\b|去年": (60, 730),
}
_LATEST = (
    r"\b(?:latest|last|most recent|newest) (?:order|purchase)\b|最[近新后]的?(?:那"
    r"|一)?[个笔]?(?:订单|买)|刚[买下]"
)
_IT = r"\b(?:it|(?:that|this) (?:one|order))\b|它|[那这][个单笔]"
# The orders that a skill is of use for. These only sort a question's choices: policy decides.
_STAGES = {
    "cancel-order": ("pending",),
    "change-address": ("pending",),
    "process-refund": ("delivered",),
    "check-refund": ("delivered",),
    "warranty-check": ("delivered",),
    "exchange-items": ("pending", "delivered"),
}


async def owned(ctx: Context, mentions: Sequence[Mention]) -> list[Mention]:
    """The orders that may be the customer's, and the goods that they have bought."""
    numbers = list(dict.fromkeys(m.value for m in mentions if m.kind == "order"))
    goods = {mention.value for mention in mentions if mention.kind in GOODS}
    orders = await _own_orders(ctx) if goods else []
    own = set(numbers) - {n for n in numbers[:_MOST_LOOKED_UP] if await is_unknown(ctx, n)}
    own |= {name for name in goods if await _holding(ctx, orders, [name])}
    return [m for m in mentions if m.kind in ("order", *GOODS) and m.value in own]


async def is_unknown(ctx: Context, number: str) -> bool:
    """Whether the shop says that the customer has no such order."""
    if not ctx.customer_id:
        return False
    try:
        await order_if_at_hand(ctx, number)
    except (NotFound, NoAnswer) as error:
        return isinstance(error, NotFound)
    return False


async def orders_meant(ctx: Context, utterance: Utterance, skill: Skill) -> list[Option]:
    """A description comes first, then the page, then the conversation, then all that they have."""
    orders, recent = await _own_orders(ctx), utterance.recall.latest("order", "category")
    things = _things(utterance)
    if passed_over := _passed_over(utterance, skill):
        orders = await _holding(ctx, orders, things) if things else orders
        return [_option(o, ctx) for o in orders if o.order_id not in passed_over]
    times = [span for words, span in _DAYS_AGO.items() if matches([words], utterance.text)]
    pointed = await _pointed(ctx, utterance)
    if matches([_LATEST], utterance.text) and not things:
        return [_option(order, ctx) for order in orders[:1]]
    if utterance.is_guided and skill.writes and not things:
        return [_option(o, ctx) for o in sorted(orders, key=lambda o: o.order_id not in pointed)]
    if pointed and not things and not times:
        place = place_in(utterance.text, len(pointed)) if pointed[1:] else None
        pointed = pointed if place is None else [pointed[place]]
        known = {order.order_id: _option(order, ctx) for order in orders}
        return [
            known.get(number) or Option(label=ctx.say.spell(number), value=number)
            for number in pointed
        ]
    if things:
        orders = await _holding(ctx, orders, things)
    elif hints := [*filter(None, [utterance.page.get("product")]), *recent["category"]][:1]:
        # Having spoken of a watch, "is it under warranty?" means their watch; but money needs more.
        narrowed = await _holding(ctx, orders, hints)
        orders = (
            narrowed
            if narrowed and (narrowed[1:] or not skill.writes or "product" in utterance.page)
            else orders
        )
    for least, most in times[:1]:
        span = (ctx.now - timedelta(days=most), ctx.now - timedelta(days=least))
        orders = [
            o for o in orders if o.ordered_at and span[0] <= o.ordered_at <= span[1]
        ] or orders
    orders = [order for order in orders if order.order_id in pointed] or orders
    return [_option(order, ctx) for order in orders]


async def order_named(ctx: Context, utterance: Utterance) -> str | None:
    """The only order that holds the goods which they named, and did not name only to deny."""
    things = [] if utterance.is_negated or utterance.was_negated else _things(utterance)
    orders = await _holding(ctx, await _own_orders(ctx), things) if things else []
    return orders[0].order_id if len(orders) == 1 else None


async def order_pointed_at(ctx: Context, utterance: Utterance) -> str | None:
    """The one order that "it" or "that one" stands for, if the message has such a word."""
    pointed = await _pointed(ctx, utterance) if matches([_IT], utterance.text) else []
    names_another = _things(utterance) or utterance.values("order")
    return pointed[0] if len(pointed) == 1 and not names_another else None


async def _pointed(ctx: Context, utterance: Utterance) -> list[str]:
    if "order" in utterance.page:
        return [utterance.page["order"]]
    for log in reversed(utterance.recall.earlier):
        topics = replace(utterance.recall, earlier=[log]).latest("order", "category")
        orders = topics["order"] or await _asked_about(ctx, log.question)
        if orders or topics["category"]:
            return orders
    return []


async def _asked_about(ctx: Context, question: Question | None) -> list[str]:
    """A turn that only asked a question looked nothing up, yet it may have been about an order."""
    asked = [question.args, *(option.args for option in question.options)] if question else []
    numbers = dict.fromkeys(args["order_id"] for args in asked if args.get("order_id"))
    return [number for number in numbers if not await is_unknown(ctx, number)]


async def which_order(ctx: Context, utterance: Utterance, skill: Skill) -> Question | None:
    """The orders that fit the request, and a way to the others. None if there are none to show."""
    say, orders = ctx.say, await _own_orders(ctx)
    if goods := utterance.args.get("skus"):
        orders = await _holding(ctx, orders, goods)
    meant = await orders_meant(ctx, utterance, skill)
    of_use = {order.order_id for order in orders if _is_of_use(order, skill)}
    is_first = not _passed_over(utterance, skill)
    shown = [option for option in meant if is_first and option.value in of_use] or meant
    if not shown:
        return None
    has_others = is_first and len(shown) < min(len(orders), MOST_OPTIONS)
    asking = say.pick(skill.recipe.slots["order_id"].ask or {})
    return Question(
        text=asking if shown[1:] else say("which_order.this_one"),
        about="order_id",
        options=shown + [Option(label=say("which_order.another"))] * has_others,
    )


def _passed_over(utterance: Utterance, skill: Skill) -> list[str]:
    """The orders that we have just shown, if the answer was "Another order"."""
    last = utterance.recall.question
    if not last or (last.skill, last.about) != (skill.name, "order_id"):
        return []
    is_a_pick = utterance.is_guided and not utterance.mentions and last.args == utterance.args
    return [option.value for option in last.options if option.value and is_a_pick]


def _is_of_use(order: Order, skill: Skill) -> bool:
    may_be_there = order.status == "shipped" and order.may_have_arrived
    stage = "delivered" if may_be_there else order.status
    return skill.name not in _STAGES or stage in _STAGES[skill.name]


def _things(utterance: Utterance) -> list[str]:
    """The goods that this message names, or else the request, or else what led to our menu."""
    earlier = [mention.value for mention in utterance.earlier if mention.kind in GOODS]
    return utterance.values(*GOODS) or utterance.args.get("skus") or earlier


async def _own_orders(ctx: Context) -> list[Order]:
    return [order for order in await recent_orders(ctx, _RECENT_ORDERS) if order.items]


async def _holding(ctx: Context, orders: Sequence[Order], things: Sequence[str]) -> list[Order]:
    """Any of the things, since a message may name some only in passing."""
    found = list(filter(None, [await _lines_called(ctx, orders, name) for name in things]))
    # Of "the AirX earbuds", the more exact name counts.
    exact = [lines for lines in found if not any(other < lines for other in found)]
    numbers = {number for lines in exact for number, _ in lines}
    return [order for order in orders if order.order_id in numbers]


async def _lines_called(ctx: Context, orders: Sequence[Order], name: str) -> set[tuple[str, int]]:
    products = {product.offer.product_id for product in await candidates_for(ctx, name)}
    category = None if products else await category_named(ctx, name)
    lines = {(order.order_id, line.line): line for order in orders for line in order.items}
    return {
        key
        for key, line in lines.items()
        if line.product_id in products or (category and line.category == category)
    } or {key for key, line in lines.items() if is_called(name, line.name)}


def _option(order: Order, ctx: Context) -> Option:
    say = ctx.say
    label = say(
        "order.option" if order.ordered_at else "orders.line",
        order=order.order_id,
        items=first_of([line.name for line in order.items], _ITEMS_SHOWN, say),
        status=say.term("status", order.status),
        total=order.money(order.total),
        day=order.ordered_at and say.day(order.ordered_at),
    )
    return Option(label=label, value=order.order_id)
