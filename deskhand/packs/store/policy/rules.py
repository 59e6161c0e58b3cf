"""The policy's rules: pure functions of a case and the policy's figures."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta, tzinfo
from decimal import Decimal
from typing import Literal
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from pydantic import AwareDatetime, BaseModel, Field

from deskhand import Json
from deskhand.packs.store.policy.figures import Policy
from deskhand.packs.store.policy.reasons import Reason
from deskhand.packs.store.records.pricing import ZERO, Unknown
from deskhand.packs.store.records.status import CALLED_OFF, is_custom

Kind = Literal[
    "refund", "exchange", "change", "cancel", "cancel_units", "address", "invoice", "goodwill"
]
Cause = Literal["none", "fault", "damage"]
Doubt = Literal[
    "unread", "damage"
]  # of a reason in words: they say nothing sure, or hint at damage

RETURNS: tuple[Kind, ...] = ("refund", "exchange")

# Refusals that are the shop's own choice, so that a supervisor can make an exception.
_BY_CHOICE = (
    "past_window",
    "repair_instead",
    "past_warranty",
    "final_sale",
    "excluded_always",
    "excluded_opened",
    "same_item",
    "not_delivered",
    "whole_order_only",
    "no_store_credit",
)


class Goods(BaseModel, frozen=True):
    sku: str
    product_id: str | None = None
    category: str | None = None
    opened: bool | None = None
    warranty_months: int | None = None
    is_final_sale: bool = False
    is_replacement: bool = False  # it was itself sent for a unit that was at fault


class Case(BaseModel, frozen=True):
    """All that a ruling depends on. It is recorded with the verdict."""

    kind: Kind
    status: str
    asked_at: AwareDatetime
    delivered_at: AwareDatetime | None = None
    may_have_arrived: bool = False
    timezone: str
    reason: Reason | None = None
    cause: Cause = "none"
    doubt: Doubt | None = None
    goods: list[Goods] = Field(default_factory=list)
    is_like_for_like: bool = False
    to_customer: Decimal = Decimal(0)
    paid: Decimal = Decimal(0)
    refunded: Decimal = Decimal(0)
    currency: str
    obstacle: str | None = None  # what the records rule out, whatever the policy says

    # These are recorded only where they apply.
    shipped_at: AwareDatetime | None = None
    is_partly_sent: bool = False
    worth: Decimal | None = None  # what was paid for the units; None if they went by their prices
    parts: dict[str, Decimal] = Field(default_factory=dict)  # of `to_customer`
    worth_before: Decimal = ZERO
    shipping: Decimal = ZERO
    is_all_faulty: bool = False
    unknown: Unknown | None = None
    refunded_elsewhere: Decimal = ZERO
    units_elsewhere: dict[str, int] = Field(default_factory=dict)  # refunded there, by line
    wants_credit: bool = False
    returned_lately: Decimal = ZERO  # to this customer, with replacements and what is under way
    goodwill: Decimal = ZERO  # given on this order before
    beyond_payment: Decimal = ZERO  # of a goodwill
    is_money_promised: bool = False  # of a goodwill: a refund on the order is yet to be paid
    was_rejected: bool = False  # a supervisor has said no, and that is not to be got round
    overrides: bool = False  # staff ask for an exception to the policy
    waives_goods: bool = False  # staff let the customer keep the goods

    @property
    def is_replacement(self) -> bool:
        return self.kind == "exchange" and (self.is_like_for_like or self.cause == "fault")

    @property
    def cost(self) -> Decimal:
        """What counts towards the customer's limit."""
        if self.is_replacement:
            return max(self.worth or ZERO, self.to_customer)
        return max(self.to_customer, ZERO)

    def recorded(self) -> Json:
        names = list(Case.model_fields)
        given = self.model_dump(mode="json", exclude_defaults=True)
        usual = self.model_dump(mode="json", include=set(names[: names.index("shipped_at")]))
        return usual | {name: value for name, value in given.items() if name not in usual}


@dataclass(frozen=True)
class Ruling:
    outcome: Literal["allow", "supervisor", "refuse"]
    rule: str
    provided: list[tuple[str, str]] = field(default_factory=list)  # (SKU, what it must not be)
    also: list[str] = field(default_factory=list)  # further rules that a supervisor should know of


def arrival(
    delivered_at: datetime | None, shipped_at: datetime | None, policy: Policy
) -> datetime | None:
    """When the goods count as delivered."""
    in_transit = timedelta(days=policy.returns.days_in_transit)
    return delivered_at or (shipped_at + in_transit if shipped_at else None)


def is_credited(case: Case, policy: Policy) -> bool:
    """Whether its money goes to store credit."""
    is_unwanted = case.kind in RETURNS and case.cause != "fault" and case.worth is not None
    is_only_remedy = is_unwanted and policy.returns.store_credit == "only"
    return case.to_customer > 0 and (case.wants_credit or is_only_remedy)


def may_keep(case: Case, policy: Policy) -> bool:
    """All that has left the order counts, or it could be kept one unit at a time."""
    worth = ZERO if case.worth is None else case.worth + case.worth_before
    return 0 < worth <= policy.keep_limit_for(case.currency)


def last_day_of_returns(delivered_at: datetime, days: int, zone: tzinfo) -> date:
    return delivered_at.astimezone(zone).date() + timedelta(days=days)


def last_day_of_warranty(delivered_at: datetime, months: int, zone: tzinfo) -> date:
    return delivered_at.astimezone(zone).date() + relativedelta(months=months)


def rule_on(case: Case, policy: Policy) -> Ruling:
    ruling, doubts = _by_the_policy(case, policy), _doubts(case)
    if ruling.outcome == "refuse":
        if not (case.overrides and ruling.rule in _BY_CHOICE) or case.kind == "change":
            return ruling
        if impossible := case.obstacle or _too_much(case):
            return Ruling("refuse", impossible)
        doubts += ["outside_policy", ruling.rule]
    elif ruling.outcome == "supervisor":
        doubts.append(ruling.rule)
    if not doubts:
        return ruling
    if doubts != [ruling.rule] and (limit := _for_a_supervisor(case, policy)):
        doubts.append(limit)
    rule, *also = dict.fromkeys(doubts)
    return replace(ruling, outcome="supervisor", rule=rule, also=also)


def _doubts(case: Case) -> list[str]:
    """An approval is given for the first rule, so those that can arise after it come first."""
    is_goodwill = case.kind == "goodwill"
    is_for_units = case.kind in (*RETURNS, "cancel_units") or (
        case.kind == "change" and case.to_customer > 0
    )
    applies = {
        "goodwill_given": is_for_units and case.goodwill > 0,
        "beyond_payment": case.beyond_payment > 0,
        "money_promised": is_goodwill and case.is_money_promised,
        "rejected_before": case.was_rejected,
        "goods_waived": case.waives_goods,
        "custom_status": case.kind in RETURNS and is_custom(case.status),
    }
    return [rule for rule, does in applies.items() if does]


def _too_much(case: Case) -> str | None:
    is_covered = case.to_customer - case.beyond_payment <= case.paid - case.refunded
    return None if is_covered else "more_than_paid"


def _by_the_policy(case: Case, policy: Policy) -> Ruling:
    if refusal := _wrong_status(case) or case.obstacle:
        return Ruling("refuse", refusal)
    if case.kind == "change" and case.is_like_for_like:
        return Ruling("refuse", "same_item")
    if case.kind == "cancel_units" and not policy.cancellations.partial:
        return Ruling("refuse", "not_pending" if case.is_partly_sent else "whole_order_only")
    if refusal := _too_much(case):
        return Ruling("refuse", refusal)
    if is_credited(case, policy) and policy.returns.store_credit == "never":
        return Ruling("refuse", "no_store_credit")
    ruling = _on_return(case, policy) if case.kind in RETURNS else Ruling("allow", case.kind)
    if ruling.outcome == "allow" and (rule := _for_a_supervisor(case, policy)):
        return Ruling("supervisor", rule, ruling.provided)
    return ruling


def _for_a_supervisor(case: Case, policy: Policy) -> str | None:
    if case.unknown:
        return case.unknown
    if case.is_replacement and any(goods.is_replacement for goods in case.goods):
        return "replaced_before"
    if case.to_customer > 0 and case.to_customer + case.refunded > policy.limit_for(case.currency):
        return "above_limit"
    if case.cost and case.cost + case.returned_lately > policy.customer_limit_for(case.currency):
        return "above_customer_limit"
    return None


def _wrong_status(case: Case) -> str | None:
    if case.kind == "goodwill":
        return None
    if case.status in CALLED_OFF:
        return case.status
    if is_custom(case.status):
        return None  # a supervisor decides on a return, and other changes become tasks for staff
    is_received = case.status == "delivered" or (case.status == "shipped" and case.may_have_arrived)
    if case.kind in RETURNS:
        if case.status == "pending":
            return "still_pending" if case.kind == "refund" else "change_instead"
        return None if is_received else "not_delivered"
    if case.kind == "invoice" or case.status == "pending":
        return None
    if case.kind == "address" or not is_received:
        return "not_pending"
    return "exchange_instead" if case.kind == "change" else "return_instead"


def _on_return(case: Case, policy: Policy) -> Ruling:
    if case.cause == "damage":
        return Ruling("supervisor", "customer_damage")
    zone = ZoneInfo(case.timezone)
    asked_on = case.asked_at.astimezone(zone).date()
    arrived_at = arrival(case.delivered_at, case.shipped_at, policy)
    if arrived_at and asked_on > last_day_of_returns(arrived_at, policy.returns.days, zone):
        if case.cause != "fault" or case.reason == "wrong_item":  # which no repair would mend
            return Ruling("refuse", "past_window")
        terms = [
            policy.warranty.months if g.warranty_months is None else g.warranty_months
            for g in case.goods
        ]
        is_covered = asked_on <= last_day_of_warranty(arrived_at, max(terms, default=0), zone)
        return Ruling("refuse", "repair_instead" if is_covered else "past_warranty")
    ruling = Ruling("allow", "faulty") if case.cause == "fault" else _without_reason(case, policy)
    if ruling.outcome == "allow" and case.doubt == "damage":
        return Ruling("supervisor", "possible_damage", ruling.provided)
    if ruling.outcome == "allow" and arrived_at is None and not is_custom(case.status):
        return Ruling("supervisor", "unknown_delivery_date", ruling.provided)
    return ruling


def _without_reason(case: Case, policy: Policy) -> Ruling:
    if case.is_like_for_like:
        return Ruling("refuse", "same_item")
    provided: list[tuple[str, str]] = []
    for goods in case.goods:
        if goods.is_final_sale or policy.is_final_sale(goods.sku, goods.product_id):
            return Ruling("refuse", "final_sale")
        when = policy.exclusion_for(goods.category)
        if when == "always" or (when == "opened" and goods.opened):
            return Ruling("refuse", f"excluded_{when}")
        # An opened phone may not have been activated, so only a sealed one is sure to qualify.
        if when != "never" and goods.opened is not False:
            provided.append((goods.sku, when))
    return Ruling("allow", "no_reason", provided)
