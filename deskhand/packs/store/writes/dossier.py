"""The records that a write is judged on, and the verdict in the customer's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

import asyncpg

from deskhand import Context, Verdict, Write
from deskhand.core.model import Json
from deskhand.core.money import exact
from deskhand.packs.store.orders import Line, Order, find_order
from deskhand.packs.store.policy import policy_for
from deskhand.packs.store.reasons import cause_in, says_opened
from deskhand.packs.store.rules import Case, Goods, Kind, last_day_of_returns, rule_on
from deskhand.packs.store.tools.payment import Payment, payment_for

_LOCK = """
    SELECT FROM store.orders
    WHERE upper(ltrim(order_id, '#')) = upper(ltrim($1, '#')) OR upper(tracking_no) = upper($1)
    FOR NO KEY UPDATE
"""


@dataclass(frozen=True)
class Dossier:
    ctx: Context
    asked_at: datetime
    order: Order
    payment: Payment

    @classmethod
    async def open(cls, ctx: Write, number: str) -> "Dossier":
        if not isinstance(ctx.db, asyncpg.Pool):
            # It is being committed, and an import must not change the order meanwhile.
            await ctx.db.execute(_LOCK, number)
        return cls(ctx, ctx.asked_at, await find_order(ctx, number), await payment_for(ctx, number))

    @property
    def nothing_left(self) -> str | None:
        """The obstacle where no money remains, which an imported order's lines do not show."""
        if self.payment.paid > self.payment.refunded or not self.order.total:
            return None
        return "already_refunded" if self.payment.paid else "not_paid"

    def verdict(
        self,
        kind: Kind,
        summary: str,
        effect: Json,
        *,
        amount: Decimal = Decimal(0),
        units: Sequence[Line] = (),
        reason: str = "",
        **particulars: Any,
    ) -> Verdict:
        say, order, zone = self.ctx.say, self.order, self.ctx.settings.timezone
        policy = policy_for(self.ctx.settings)
        goods = {unit.sku: Goods(**unit.model_dump()) for unit in units}
        if says_opened(reason) and len(goods) == 1:
            goods = {sku: one.model_copy(update={"opened": True}) for sku, one in goods.items()}
        case = Case(
            kind=kind,
            status=order.status,
            asked_at=self.asked_at,
            delivered_at=order.delivered_at,
            may_have_arrived=order.may_have_arrived,
            timezone=zone.key,
            cause=cause_in(reason),
            goods=list(goods.values()),
            to_customer=exact(amount, order.currency),
            paid=self.payment.paid,
            refunded=self.payment.refunded,
            currency=order.currency,
            **particulars,
        )
        ruling = rule_on(case, policy)
        names = {unit.sku: unit.name for unit in units}
        conditions = [say(f"condition.{when}", name=names[sku]) for sku, when in ruling.provided]
        if case.cause == "fault" and ruling.outcome != "refuse":
            conditions.append(say("condition.faulty"))
        days = policy.returns.days
        figures = {
            "status": say.term("status", order.status),
            "days": days,
            "last_day": order.delivered_at and last_day_of_returns(order.delivered_at, days, zone),
            "limit": order.money(policy.limit_for(order.currency)),
        }
        return Verdict(
            outcome=ruling.outcome,
            rule=ruling.rule,
            policy_version=policy.version,
            inputs=case.model_dump(mode="json"),
            resource=order.subject,
            name=order.order_id,
            effect=effect,
            to_customer=exact(Decimal(0), order.currency)
            if ruling.outcome == "refuse"
            else case.to_customer,
            currency=order.currency,
            conditions=conditions,
            summary=summary,
            explanation="" if ruling.outcome == "allow" else say(f"rule.{ruling.rule}", **figures),
        )
