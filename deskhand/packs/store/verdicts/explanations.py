"""A ruling in the customer's words: its cause, what could be done instead, and the sum's parts."""

from collections.abc import Iterator

from deskhand import Context, Markdown, Money, Voice, Write
from deskhand.packs.store.backends import backend_of
from deskhand.packs.store.lists import first_of
from deskhand.packs.store.policy.figures import CUSTOMER_DAYS, Policy
from deskhand.packs.store.policy.rules import (
    Case,
    Ruling,
    arrival,
    is_credited,
    last_day_of_returns,
    rule_on,
)
from deskhand.packs.store.records.order import Order
from deskhand.packs.store.verdicts.units import MOST_NAMED, Obstacle, Units, held_units, listed

_OF_THE_WINDOW = ("past_window", "repair_instead", "past_warranty")
_TOO_LATE = ("not_pending", "return_instead", "exchange_instead")
_FOR_STAFF = ("outside_policy", "beyond_payment", "money_promised", "goods_waived")


def explanation(
    ctx: Context,
    order: Order,
    case: Case,
    ruling: Ruling,
    policy: Policy,
    obstacle: Obstacle | None,
) -> str:
    say = ctx.say
    if obstacle and obstacle.rule == ruling.rule:
        return obstacle.explain(say)
    if ruling.rule in _TOO_LATE and case.is_partly_sent and _unsent(order):
        return say.sentences(*_partly_sent(ctx, order, case, policy))
    cause = None if ruling.outcome == "allow" else _cause(ctx, order, case, ruling.rule, policy)
    if ruling.outcome == "refuse":
        return say.sentences(cause, *_instead(ctx, order, case, ruling.rule, policy))
    is_imposed = is_credited(case, policy) and not case.wants_credit
    by_staff = isinstance(ctx, Write) and ctx.mandate  # who see the parts in a table
    parts = None if by_staff else _parts(say, case)
    also = (_cause(ctx, order, case, rule, policy) for rule in ruling.also)
    words = [parts, say("rule.credit_only") if is_imposed else None, cause, *also]
    return say.sentences(*words) if any(words) else ""


def as_fault(case: Case, policy: Policy) -> Ruling:
    return rule_on(case.model_copy(update={"cause": "fault", "doubt": None}), policy)


def _cause(ctx: Context, order: Order, case: Case, rule: str, policy: Policy) -> str:
    arrived_at, days = arrival(case.delivered_at, case.shipped_at, policy), policy.returns.days
    status = "shipped" if case.is_partly_sent and order.status == "pending" else order.status
    return ctx.say(
        f"desk_rule.{rule}" if rule in _FOR_STAFF else f"rule.{rule}",
        status=ctx.say.term("status", status),
        days=days,
        last_day=arrived_at and last_day_of_returns(arrived_at, days, ctx.settings.timezone),
        limit=order.money(policy.limit_for(order.currency)),
        customer_limit=order.money(policy.customer_limit_for(order.currency)),
        customer_days=CUSTOMER_DAYS,
        left=order.money(case.paid - case.refunded),
        goodwill=order.money(case.goodwill),
        beyond=order.money(case.beyond_payment),
        paid=order.money(case.paid),
        elsewhere=order.money(order.refunded_elsewhere),
    )


def _unsent(order: Order) -> list[Units]:
    return [some for some in held_units(order) if not order.has_sent(some.line)]


def _partly_sent(ctx: Context, order: Order, case: Case, policy: Policy) -> Iterator[str]:
    say = ctx.say
    yield say("rule.partly_sent")
    if case.kind in ("cancel", "cancel_units"):
        by_unit = policy.cancellations.partial and backend_of(ctx).changes_units
        items = first_of(listed(_unsent(order), say), MOST_NAMED, say)
        yield say("instead.unsent" if by_unit else "instead.unsent_by_staff", items=items)
    if case.kind != "address":
        yield say("instead.sent_part")


def _instead(ctx: Context, order: Order, case: Case, rule: str, policy: Policy) -> Iterator[str]:
    say = ctx.say
    if rule in _OF_THE_WINDOW and case.shipped_at and not case.delivered_at:
        days = policy.returns.days_in_transit
        yield say("instead.from_dispatch", day=say.day(case.shipped_at), days=days)
    if rule == "not_pending" and case.kind != "address":
        yield say("instead.after_delivery")
    skus = {g.sku for g in case.goods if not policy.is_final_sale(g.sku, g.product_id)}
    rest = [one for one in held_units(order) if one.line.sku in skus and not one.line.is_final_sale]
    if rule == "final_sale" and rest:
        yield say("instead.others", items=first_of(listed(rest, say), MOST_NAMED, say))
    is_unexplained = rule == "past_window" and case.reason is None
    if is_unexplained and as_fault(case, policy).rule == "repair_instead":
        yield say("instead.repair")


def named_parts(case: Case, say: Voice) -> list[tuple[Markdown, Money]]:
    """As the money moves: a charge's parts are given as a charge."""
    sign, is_swap = -1 if case.to_customer < 0 else 1, case.kind in ("exchange", "change")
    return [
        (
            say(f"field.{'difference' if is_swap and name == 'price' else name}"),
            Money(sign * amount, case.currency),
        )
        for name, amount in case.parts.items()
    ]


def _parts(say: Voice, case: Case) -> str | None:
    parts = [say("sum.part", name=name, amount=amount) for name, amount in named_parts(case, say)]
    return say("sum.parts", parts=parts) if parts else None
