"""What must be asked, with no model, before a step can run: which order, which items, and why."""

from collections.abc import Awaitable, Callable, Sequence, Set
from dataclasses import replace

from deskhand import Context, Json, NotFound, Option, Question, ToolError, Unclear, Voice
from deskhand.packs.store.backends import backend_of
from deskhand.packs.store.backends.glances import order_if_at_hand, order_to_pick_from
from deskhand.packs.store.dialogue.which_order import (
    is_unknown,
    order_named,
    order_pointed_at,
    which_order,
)
from deskhand.packs.store.mentions.order_numbers import labelled
from deskhand.packs.store.mentions.recognise import recognise
from deskhand.packs.store.policy.figures import policy_for
from deskhand.packs.store.policy.reasons import REASONS
from deskhand.packs.store.policy.rules import arrival
from deskhand.packs.store.records.order import Line, Order
from deskhand.packs.store.returns.tracking import awaited_returns
from deskhand.packs.store.support.help_pages import find_pages
from deskhand.packs.store.support.troubleshooting import guide_for, guides_about, remedies
from deskhand.packs.store.verdicts.units import chosen_units
from deskhand.sdk.dialogue import MOST_OPTIONS, Skill, Utterance, option_in
from deskhand.sdk.plans import literal
from deskhand.sdk.text import WORD, clauses_in, cut_text, matches, normalise

_MOST_TO_READ = 2
_SHORTEST_CODE = 8
_LONGEST_ACCOUNT = 4000  # bytes
_REFUND_TO = ("original", "store_credit")
_A_PART = r"(?<!this )(?<!that )\bone\b|\b(?:something|an item)\b|一[件个]"


async def complete_args(ctx: Context, utterance: Utterance, skill: Skill) -> Json | Question:
    if skill.name == "diagnose-fault":
        return await _with_a_guide(ctx, utterance)
    args, question = await _with_an_order(
        ctx, replace(utterance, args=_with_counts(utterance)), skill
    )
    if not question and skill.recipe.hand_over:
        return args  # nothing here would use the answers
    if not question and skill.name == "order-inquiry":
        return await _about_a_denied_delivery(ctx, replace(utterance, args=args)) or args
    if not question and skill.writes and "order_id" in args and "skus" in skill.recipe.slots:
        order = await _order(ctx, args["order_id"], order_to_pick_from)
        if "new_skus" in skill.recipe.slots.keys() - args.keys() and "reason" not in args:
            utterance = replace(
                utterance, is_guided=True
            )  # only a fault earns a new one of the same
        question = await _about_items(ctx, utterance, order, args) if order else None
        if order and not question and utterance.is_guided and "reason" in skill.recipe.slots:
            question = _about_the_reason(ctx.say, utterance, order, args)
    if not question and utterance.is_guided and "order_id" in args:
        question = await _about_the_rest(ctx, utterance, skill.recipe.slots.keys() - args.keys())
    if not question:
        is_a_claim = skill.name == "file-claim" and not skill.missing(args)
        return {"details": literal(_account(utterance))} | args if is_a_claim else args
    is_reason_open = question.about != "refund_to" and args.get("reason") not in REASONS
    known = {name: value for name, value in args.items() if name != "reason" or not is_reason_open}
    return question.model_copy(update={"skill": skill.name, "args": known})


async def _with_an_order(
    ctx: Context, utterance: Utterance, skill: Skill
) -> tuple[Json, Question | None]:
    """The arguments with the order that is meant, or else without one, and the question."""
    slot, args = skill.recipe.slots.get("order_id"), dict(utterance.args)
    if not (slot and slot.ask):
        may_point = slot and not skill.writes and "return_no" not in args
        pointed = may_point and await order_pointed_at(ctx, utterance)
        return ({"order_id": literal(pointed)} | args if pointed else args), None
    if "order_id" not in args:
        if utterance.is_guided and (named := await order_named(ctx, utterance)):
            return args | {"order_id": literal(named)}, None
        return args, await which_order(ctx, utterance, skill)
    number = args["order_id"]
    is_sure = _is_surely_meant_as_an_order(number, utterance, skill)
    if is_sure and not skill.writes:
        return args, None  # its tool looks it up, and says if there is none
    try:
        order = await order_if_at_hand(ctx, number)
    except ToolError as error:
        if is_sure or not (ctx.customer_id and isinstance(error, NotFound)):
            return args, None
    else:
        return args | {"order_id": literal(order.order_id)} if order else args, None
    del args["order_id"]
    question = await which_order(ctx, replace(utterance, args=args), skill)
    if question is None:
        return utterance.args, None
    text = ctx.say.sentences(ctx.say("which_order.unknown", order=number), question.text)
    return args, question.model_copy(update={"text": text})


def _is_surely_meant_as_an_order(number: str, utterance: Utterance, skill: Skill) -> bool:
    """It is called one, or is all that a look-up asks about. Another may be a hotline or a sum."""
    is_the_question = not (utterance.is_guided or skill.writes or clauses_in(utterance.text)[1:])
    return is_the_question or any(mention.value == number for mention in labelled(utterance.text))


async def _order(
    ctx: Context,
    number: str,
    read: Callable[[Context, str], Awaitable[Order | None]] = order_if_at_hand,
) -> Order | None:
    """None leaves it to the tool, which says what is wrong, and may wait for a live backend."""
    try:
        return await read(ctx, number)
    except ToolError:
        return None


def _with_counts(utterance: Utterance) -> Json:
    """The list of items has an entry for each unit."""
    counts, names = dict(utterance.values("count")), utterance.args.get("skus", [])
    if not counts.keys() & set(names) or len(set(names)) < len(names):
        return utterance.args
    return utterance.args | {"skus": [name for name in names for _ in range(counts.get(name, 1))]}


async def _about_items(
    ctx: Context, utterance: Utterance, order: Order, args: Json
) -> Question | None:
    say, held = ctx.say, _by_sku(order)
    if "skus" not in args:
        is_open = utterance.is_guided or matches([_A_PART], utterance.text)
        is_open |= _follows_an_offer_for_a_part(utterance, order)
        if not is_open or sum(line.held for line in held) < 2:
            return None
        options = [option for line in held for option in _amounts(line, [], say)]
        if held[1:]:
            everything = Option(label=say("items.all"), cues=[r"^(all|both|都)"], args={"skus": []})
            options.insert(min(len(options), MOST_OPTIONS - 1), everything)
        return Question(
            text=say("items.which", order=order.order_id), about="skus", options=options
        )
    for name in args["skus"]:
        if args["skus"].count(name) > 1 or name in dict(utterance.values("count")):
            continue
        try:
            units, _ = await chosen_units(ctx, order, [name])
        except Unclear:
            return None
        line = next((one for one in held for some in units[:1] if one.sku == some.line.sku), None)
        if line and line.held > 1 and line.sku != name:
            options = _amounts(line, [other for other in args["skus"] if other != name], say)
            text = say("items.how_many", name=line.label(say))
            return Question(text=text, about="skus", options=options)
    return None


def _by_sku(order: Order) -> list[Line]:
    """What they still hold, as one line for each SKU, since a write can name no more than that."""
    lines: dict[str, Line] = {}
    for line in (one for one in order.items if one.held):
        first = lines.get(line.sku)
        more = {"quantity": first.quantity + line.held} if first else {}
        lines[line.sku] = (first or line).model_copy(update=more)
    return list(lines.values())


def _follows_an_offer_for_a_part(utterance: Utterance, order: Order) -> bool:
    """After an offer to exchange one item, "refund it" need not mean the whole order."""
    offers = [one for log in utterance.recall.earlier[-1:] for one in log.actions.values()]
    has_a_part = any(one.verdict.name == order.order_id and one.args.get("skus") for one in offers)
    return has_a_part and not utterance.values("order")


def _amounts(line: Line, others: Sequence[str], say: Voice) -> list[Option]:
    """One, two and so on, as far as a list can hold, and all."""
    counts = sorted({*range(1, min(line.held, MOST_OPTIONS)), line.held})
    name = line.label(say)
    return [
        Option(
            label=say("order.several", name=name, n=n) if line.held > 1 else name,
            args={"skus": [*others, *[literal(line.sku)] * n]},
        )
        for n in counts
    ]


def _about_the_reason(
    say: Voice, utterance: Utterance, order: Order, args: Json
) -> Question | None:
    """Their own words are passed on only once they have said that no listed reason fits."""
    words, last = args.get("reason"), utterance.recall.question
    if words in REASONS or "new_skus" in args or order.status != "delivered":
        return None
    if last and last.about == "refund_to":
        return None  # the reason came before that question
    options = [Option(label=say(f"why.{reason}"), value=reason) for reason in REASONS]
    if words is None:
        return Question(text=say("why.ask"), about="reason", options=options)
    if last and last.about == "reason" and last.options[len(options) :]:
        return None if words == literal(last.options[len(options)].value) else last
    own = Option(label=say("why.own_words"), value=utterance.text)
    drop = Option(
        label=say("guide.drop"), move="decline_action"
    )  # they may have changed their mind
    return Question(text=say("why.closest"), about="reason", options=[*options, own, drop])


async def _about_the_rest(
    ctx: Context, utterance: Utterance, unfilled: Set[str]
) -> Question | None:
    """What has a default, but may have been said in words that were not understood."""
    say = ctx.say
    if "title" in unfilled:
        me = Option(label=say("invoice_to.me"), args={"title": None})
        return Question(text=say("invoice_to.ask"), about="title", options=[me])
    said = normalise("\n".join(log.text for log in utterance.recall.earlier))
    if "refund_to" in unfilled and any(m.kind == "refund_to" for m in await recognise(said, None)):
        options = [Option(label=say(f"refund_to.{to}"), value=to) for to in _REFUND_TO]
        return Question(text=say("refund_to.ask"), about="refund_to", options=options)
    return None


def _account(utterance: Utterance) -> str:
    """For staff: what they wrote on the way to a claim."""
    last = utterance.recall.question
    is_a_pick = last and option_in(utterance.text, last.options)
    said = [*utterance.recall.lead_up, *([] if is_a_pick else [utterance.text])]
    return cut_text("\n".join(said), _LONGEST_ACCOUNT, "…")


async def about_a_parcel_sent_back(ctx: Context, utterance: Utterance) -> Question | None:
    """While a return is awaited, a long code that is none of their orders may be its parcel's."""
    codes = _codes_in(utterance)
    returns = await awaited_returns(ctx) if codes else []
    ours = " ".join(f"{one.return_number} {one.verdict.name}" for one in returns).upper()
    for code in codes if returns else ():
        if code.upper() not in ours and await _is_no_order(ctx, code, utterance):
            say, args = ctx.say, {"tracking_no": literal(code)}
            yes = Option(label=say("diagnosis.yes"), value=code, skill="return-tracking", args=args)
            no = Option(label=say("diagnosis.no"), skill="list-orders")
            return Question(text=say("returns.is_it_tracking", tracking_no=code), options=[yes, no])
    return None


def _codes_in(utterance: Utterance) -> list[str]:
    """Its long words that are mostly digits, unless they are known to be something else."""
    known = [m for m in utterance.mentions if m.kind in ("order", "contact", "address", "tax_id")]
    words = [
        word[0]
        for word in WORD.finditer(utterance.text)
        if not any(mention.overlaps(*word.span()) for mention in known)
    ]
    return [
        code
        for code in (*utterance.values("order"), *words)
        if len(code) >= _SHORTEST_CODE and 2 * sum(map(str.isdigit, code)) >= len(code)
    ]


async def _is_no_order(ctx: Context, code: str, utterance: Utterance) -> bool:
    """A live backend is not asked here, so what looks like an order is left to the tools."""
    return (
        code not in utterance.values("order")
        if backend_of(ctx).is_remote
        else await is_unknown(ctx, code)
    )


async def _about_a_denied_delivery(ctx: Context, utterance: Utterance) -> Question | None:
    """To someone who says that it has not come, "it was delivered" is no answer."""
    if not utterance.is_negated:
        return None
    order = await _order(ctx, utterance.args["order_id"]) if "order_id" in utterance.args else None
    if order is None or not (order.status == "delivered" or _is_overdue(ctx, order)):
        return None
    phrase = "problem.denied_delivery" if order.status == "delivered" else "problem.overdue"
    say, subject = ctx.say, {"order_id": literal(order.order_id)}
    lost = subject | {"kind": "not_received"}
    return Question(
        text=say(phrase, order=order.order_id),
        options=[
            Option(label=say("problem.report_lost"), skill="file-claim", args=lost),
            Option(
                label=say("problem.track"), skill="order-inquiry", args=subject | {"tracking": True}
            ),
            Option(label=say("choice.human-handoff"), skill="human-handoff"),
        ],
    )


def _is_overdue(ctx: Context, order: Order) -> bool:
    """Many shops never learn of a delivery, so their orders stay `shipped`."""
    due = order.status == "shipped" and arrival(None, order.shipped_at, policy_for(ctx.settings))
    return bool(due and due < ctx.now)


async def _with_a_guide(ctx: Context, utterance: Utterance) -> Json | Question:
    """A fault that no guide or page plainly covers gets choices, and no guess."""
    say, symptom, product = (
        ctx.say,
        utterance.args.get("symptom", ""),
        utterance.args.get("product"),
    )
    if await guide_for(ctx, symptom, product):
        return utterance.args
    mentions = [*utterance.mentions, *utterance.earlier]
    number = next((mention.value for mention in mentions if mention.kind == "order"), None)
    order = await _order(ctx, number) if number else None
    bought = [line.sku for line in order.items] if order else []
    for sku in bought:
        if await guide_for(ctx, symptom, sku):
            return utterance.args | {"product": literal(sku)}
    found = await find_pages(ctx, symptom)
    if found and found[0].match != "weak":
        return utterance.args
    walks = [
        Option(
            label=say("diagnosis.walk_through", fault=say.pick(guide.title)),
            skill="diagnose-fault",
            args={"symptom": say.pick(guide.title), "product": literal(device)},
        )
        for device in ([product] if product else bought)
        for guide in await guides_about(ctx, device)
    ][:_MOST_TO_READ]
    reading = [
        Option(
            label=say("guide.page", heading=page.label),
            skill="policy-answer",
            args={"query": literal(page.query)},
        )
        for page in found
    ]
    options = [*(walks or reading[:_MOST_TO_READ]), *remedies(say, product, number)]
    return Question(text=say("diagnosis.what_now"), options=options)
