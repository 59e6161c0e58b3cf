"""An order's other writes that cannot be taken back, though the books do not show them yet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from deskhand import Action, Context, Write
from deskhand.packs.store.orders.payments import Payment
from deskhand.packs.store.policy.rules import Kind
from deskhand.packs.store.records.effects import against_payment, lines_in
from deskhand.packs.store.records.order import Order
from deskhand.packs.store.verdicts.units import Obstacle, Units, counts_of

_REFUNDS = ("refund", "cancel", "cancel_units", "goodwill")
_NO_UNITS = ("already_refunded", "not_that_many")


@dataclass(frozen=True)
class UnderWay:
    """Tasks that staff have been given, and returns whose goods have left the customer."""

    ctx: Context
    others: Sequence[Action] = ()
    is_money_promised: bool = False  # a refund has been agreed to, and is not paid yet

    @classmethod
    async def on(cls, ctx: Context, order: Order) -> "UnderWay":
        key = ctx.key if isinstance(ctx, Write) else None
        others = [a for a in await ctx.actions.open_on(order.subject, order.owners) if a.id != key]
        is_promised = any(map(_is_a_promise, others))
        return cls(ctx, [one for one in others if one.is_past_recall], is_promised)

    def booked(self, order: Order, payment: Payment) -> tuple[Order, Payment]:
        """The order as it will be once staff have paid, so that nothing is promised twice."""
        order, refunded = order.model_copy(deep=True), payment.refunded
        for task in filter(_is_to_be_paid, self.others):
            counts, is_faulty = lines_in(task.verdict.effect), _input(task, "cause") == "fault"
            refunded += against_payment(task.verdict)
            order.goodwill += task.verdict.to_customer * (_input(task, "kind") == "goodwill")
            for line in order.items:
                line.refunded += counts[line.line]
                line.faulty += counts[line.line] * is_faulty
        return order, payment.model_copy(update={"refunded": refunded})

    def obstacle(
        self, kind: Kind, order: Order, units: Sequence[Units], found: Obstacle | None
    ) -> Obstacle | None:
        """What stands in this write's way, given the obstacle that the booked order shows."""
        if kind == "goodwill" or (found and found.rule not in _NO_UNITS):
            return found
        rivals = [one for one in self.others if self._clashes(one, kind, order, units, found)]
        if not rivals:
            return found
        return Obstacle("under_way", instead=self.ctx.actions.describe(rivals[0]))

    def _clashes(
        self, other: Action, kind: Kind, order: Order, units: Sequence[Units], none_left: object
    ) -> bool:
        its_kind, its_lines = _input(other, "kind"), lines_in(other.verdict.effect)
        if its_kind == "cancel" or kind == its_kind == "invoice":
            return True
        if none_left:
            return _is_to_be_paid(other)
        if isinstance(self.ctx, Write) and self.ctx.receipt:
            return False  # of two returns of one unit, the one that has come is paid
        unbooked = (lines_in(one.verdict.effect) for one in self.others if not _is_to_be_paid(one))
        taken = sum(unbooked, Counter[int]()) + counts_of(units)
        short = {line.line for line in order.items if taken[line.line] > line.held}
        return bool(short & its_lines.keys() & counts_of(units).keys())


def _input(action: Action, name: str) -> object:
    return action.verdict.inputs.get(name)


def _is_a_promise(action: Action) -> bool:
    is_for_goods = action.verdict.to_customer > 0 and _input(action, "kind") != "goodwill"
    return is_for_goods and action.state != "needs_confirmation"


def _is_to_be_paid(action: Action) -> bool:
    return action.is_with_staff and _input(action, "kind") in _REFUNDS
