"""The records that a write is judged on, and the verdict in the customer's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property

from deskhand import Context, Json, Verdict, Write
from deskhand.packs.store.backends import backend_of, find_customer, find_order
from deskhand.packs.store.orders.payments import Payment
from deskhand.packs.store.policy.figures import Policy, policy_for
from deskhand.packs.store.policy.rules import (
    RETURNS,
    Case,
    Goods,
    Kind,
    Ruling,
    is_credited,
    rule_on,
)
from deskhand.packs.store.records.effects import beyond_payment, lines_in, skus_in
from deskhand.packs.store.records.order import Line, Order, as_owner
from deskhand.packs.store.records.pricing import ZERO, Bill, Return, Sum, Unknown
from deskhand.packs.store.verdicts.arguments import RefundTo
from deskhand.packs.store.verdicts.explanations import as_fault, explanation
from deskhand.packs.store.verdicts.goods_first import with_goods_first
from deskhand.packs.store.verdicts.recent_refunds import returned_lately
from deskhand.packs.store.verdicts.rejections import was_rejected
from deskhand.packs.store.verdicts.stated_reason import AssessedReason, ask_why, assess_reason
from deskhand.packs.store.verdicts.under_way import UnderWay
from deskhand.packs.store.verdicts.units import Obstacle, Units, counts_of, units_effect
from deskhand.sdk.money import exact

_LOCK = """
    SELECT FROM store.orders
    WHERE upper(ltrim(order_id, '#')) = upper(ltrim($1, '#')) OR upper(tracking_no) = upper($1)
    FOR NO KEY UPDATE
"""


@dataclass(frozen=True)
class Price:
    """What a write would change, and the money that would move."""

    effect: Json
    due: Sum = field(default_factory=Sum)
    worth: Decimal | None = ZERO  # as in `Case`
    unknown: Unknown | None = None
    basis: Return | None = None


@dataclass(frozen=True)
class Review:
    ctx: Context
    asked_at: datetime
    order: Order
    payment: Payment
    policy: Policy
    under_way: UnderWay
    stated: AssessedReason = field(default_factory=AssessedReason)
    refund_to: RefundTo = "original"

    @classmethod
    async def open(
        cls, ctx: Context, number: str, reason: str = "", refund_to: RefundTo = "original"
    ) -> "Review":
        if isinstance(ctx, Write) and ctx.in_transaction:
            # It is being committed. Neither an import nor the customer's next write may cut in.
            await ctx.lock(f"customer:{as_owner(ctx.customer_id)}")
            await ctx.db.execute(_LOCK, number)
        order = await find_order(ctx, number)
        under_way = await UnderWay.on(ctx, order)
        return cls(
            ctx,
            ctx.asked_at if isinstance(ctx, Write) else ctx.now,
            *under_way.booked(order, Payment.of(order)),
            policy_for(ctx.settings),
            under_way,
            await assess_reason(ctx, reason),
            refund_to,
        )

    @cached_property
    def bill(self) -> Bill:
        return self.order.bill(self.payment.paid, self.payment.refunded)

    @property
    def offered(self) -> Verdict | None:
        """The action's last verdict, when it is judged again."""
        return self.ctx.verdict if isinstance(self.ctx, Write) else None

    @property
    def can_ask(self) -> bool:
        """Nobody is there to answer when an action is judged again."""
        return self.offered is None

    @property
    def left(self) -> Decimal:
        return exact(self.bill.left, self.order.currency)

    @property
    def is_partly_sent(self) -> bool:
        order = self.order
        return len({order.has_sent(line) for line in [*order.items, *order.gone_items]}) > 1

    @property
    def nothing_left(self) -> Obstacle | None:
        """The obstacle where no money remains, which an imported order's lines do not show."""
        if self.left > 0 or not self.order.total:
            return None
        return Obstacle("already_refunded" if self.payment.paid else "not_paid")

    async def price_of_return(self, units: Sequence[Units], *, is_sent: bool = True) -> Price:
        is_faulty = self.stated.cause == "fault"
        basis = self.bill.returning(counts_of(units), is_faulty=is_faulty, is_sent=is_sent)
        quoted = await backend_of(self.ctx).worth(self.ctx, self.order, counts_of(units))
        if quoted and quoted.total != basis.worth.total:
            basis = replace(basis, worth=quoted)
        due = basis.under(self.policy.charges)
        unknown = self.bill.unknown if self.payment.paid else None
        return self.as_offered(Price(units_effect(units), due, basis.worth.total, unknown, basis))

    def as_offered(self, price: Price) -> Price:
        """What the customer was offered for these goods stands against a change in the rounding.

        If an earlier version made the offer, by the goods' prices, it stands as long as it can be paid.
        """
        offered, lines = self.offered, lines_in(price.effect)
        if offered is None or offered.outcome == "refuse" or offered.to_customer > self.left:
            return price
        if skus_in(offered.effect) != skus_in(price.effect):
            return price
        if lines_in(offered.effect) not in (lines, {}):  # a whole cancellation named no lines
            return price
        effect = {name: value for name, value in offered.effect.items() if name != "refund_to"}
        before = Case(**offered.inputs)
        if before.worth is None:
            is_news = self.payment.refunded > before.refunded
            unknown = price.unknown if is_news and price.unknown == "refunded_elsewhere" else None
            return Price(effect, Sum(offered.to_customer), None, unknown)
        has_moved = (before.paid, before.refunded) != (self.payment.paid, self.payment.refunded)
        if not has_moved or abs(price.due.total - offered.to_customer) > self.bill.rounding(lines):
            return price
        due = Sum(**before.parts) if before.parts else Sum(offered.to_customer)
        return replace(price, effect=effect, due=due)

    async def verdict(
        self,
        kind: Kind,
        summary: str,
        price: Price,
        *,
        units: Sequence[Units] = (),
        obstacle: Obstacle | None = None,
        is_like_for_like: bool = False,
    ) -> Verdict:
        ctx, order, policy = self.ctx, self.order, self.policy
        lines = sorted({f"line:{some.line.line}" for some in units})
        obstacle = self.under_way.obstacle(kind, order, units, obstacle)
        case = self._case(kind, price, units, is_like_for_like)
        if case.cost and case.worth is not None:
            key = ctx.key if isinstance(ctx, Write) else ""
            had = await returned_lately(ctx, case, key, order.subject, lines)
            case = case.model_copy(update={"returned_lately": had})
        if await was_rejected(ctx, order, kind, lines):
            case = case.model_copy(update={"was_rejected": True})
        to_credit = is_credited(case, policy)
        if to_credit and not (await find_customer(ctx)).can_hold(order.currency):
            rule = "credit_in_other_currency" if case.wants_credit else "credit_impossible"
            obstacle = obstacle or Obstacle(rule)
        case = case.model_copy(update={"obstacle": obstacle and obstacle.rule})
        ruling = rule_on(case, policy)
        is_refused = ruling.outcome == "refuse"
        if (
            is_refused
            and case.doubt
            and not self.stated.is_opened  # which a reason from the list would leave unsaid
            and self.can_ask
            and as_fault(case, policy).outcome != "refuse"
        ):
            raise ask_why(ctx.say)
        verdict = Verdict(
            outcome=ruling.outcome,
            rule=ruling.rule,
            policy_version=policy.version,
            inputs=case.recorded(),
            resource=order.subject,
            name=order.order_id,
            effect=price.effect | ({"refund_to": "store_credit"} if to_credit else {}),
            to_customer=exact(ZERO, order.currency) if is_refused else case.to_customer,
            currency=order.currency,
            needs_consent=kind != "goodwill",  # it takes nothing from the customer
            conditions=list(self._conditions(case, ruling, units)),
            touches=[kind] if kind in ("address", "invoice") else lines,
            can_be_overwritten=kind == "address",
            settled_with=self._method(to_credit) if case.to_customer and not is_refused else "",
            summary=summary,
            explanation=explanation(ctx, order, case, ruling, policy, obstacle),
        )
        return with_goods_first(verdict, units, policy, ctx.say, self.offered)

    def _case(
        self, kind: Kind, price: Price, units: Sequence[Units], is_like_for_like: bool
    ) -> Case:
        order, stated, basis = self.order, self.stated, price.basis
        mandate = self.ctx.mandate if isinstance(self.ctx, Write) else None
        lines = [some.line for some in units]
        goods = list(dict.fromkeys(Goods(**dict(line)) for line in lines))
        if stated.is_opened and len({one.sku for one in goods}) == 1:
            goods = [one.model_copy(update={"opened": True}) for one in goods]
        if self._is_earlier_offer:
            goods = [
                one.model_copy(update={"is_final_sale": False, "is_replacement": False})
                for one in goods
            ]
        return Case(
            kind=kind,
            status=self._status(kind, units),
            asked_at=self.asked_at,
            delivered_at=order.delivered_at,
            may_have_arrived=order.may_have_arrived,
            timezone=self.ctx.settings.timezone.key,
            reason=stated.reason,
            cause=stated.cause,
            doubt=stated.doubt if kind in RETURNS else None,
            goods=goods,
            is_like_for_like=is_like_for_like,
            to_customer=exact(price.due.total, order.currency),
            paid=self.payment.paid,
            refunded=self.payment.refunded,
            currency=order.currency,
            shipped_at=None if self._is_earlier_offer else order.shipped_at,
            is_partly_sent=self.is_partly_sent,
            worth=price.worth,
            parts=price.due.parts,
            worth_before=basis.worth_before if basis else ZERO,
            shipping=basis.shipping if basis else ZERO,
            is_all_faulty=bool(basis and basis.shipping and basis.is_all_faulty),
            unknown=_unknown_of(lines) or price.unknown,
            refunded_elsewhere=order.refunded_elsewhere,
            units_elsewhere=order.units_elsewhere,
            wants_credit=self.refund_to == "store_credit",
            goodwill=order.goodwill,
            beyond_payment=beyond_payment(price.effect),
            is_money_promised=kind == "goodwill" and self.under_way.is_money_promised,
            overrides=bool(mandate and mandate.overrides),
            waives_goods=bool(mandate and mandate.waives_goods and kind in RETURNS),
        )

    @property
    def _is_earlier_offer(self) -> bool:
        """An earlier version made it, so facts that it did not go by are not held against it."""
        return self.offered is not None and "worth" not in self.offered.inputs

    def _status(self, kind: Kind, units: Sequence[Units]) -> str:
        """Of an order that is partly sent, it is the units' own that counts."""
        order = self.order
        if order.status == "cancelled" or not self.is_partly_sent:
            return order.status
        if not units and kind == "change":
            return "pending"
        sent = [order.has_sent(some.line) for some in units] or [True]
        if not (all(sent) if kind in RETURNS else any(sent)):
            return "pending"
        return "shipped" if order.status == "pending" else order.status

    def _conditions(self, case: Case, ruling: Ruling, units: Sequence[Units]) -> Iterator[str]:
        say, names = self.ctx.say, {some.line.sku: some.line.name for some in units}
        for sku, when in dict.fromkeys(ruling.provided):
            yield say(f"condition.{when}", name=names[sku])
        if ruling.outcome != "refuse" and case.cause == "fault":
            yield say(f"condition.{case.reason or 'faulty'}")
        if ruling.outcome != "refuse" and case.doubt == "unread":
            yield say("condition.undamaged")

    def _method(self, to_credit: bool) -> str:
        say, method = self.ctx.say, self.order.payment_method
        if to_credit:
            return say("settled.store_credit")
        return say("settled.method", method=method) if method else ""


def _unknown_of(lines: Sequence[Line]) -> Unknown | None:
    if any(line.may_be_swapped for line in lines):
        return "swapped_before"
    return "which_was_refunded" if any(line.may_be_refunded for line in lines) else None
