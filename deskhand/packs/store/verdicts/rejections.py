"""A supervisor's no, which asking again in other words must not get round."""

from collections.abc import Sequence

from deskhand import Action, Context, Write
from deskhand.packs.store.policy.rules import RETURNS, Kind
from deskhand.packs.store.records.order import Order


async def was_rejected(ctx: Context, order: Order, kind: Kind, lines: Sequence[str]) -> bool:
    """For staff, any no on these goods counts. For a customer, one about their condition."""
    by_staff = isinstance(ctx, Write) and ctx.mandate is not None
    if not (by_staff or kind in RETURNS):
        return False

    def counts(other: Action) -> bool:
        if other.decision is None or other.decision.approve:
            return False  # staff could not carry it out, which is no ruling
        if isinstance(ctx, Write) and other.decision.at > ctx.asked_at:
            return False
        touched = other.verdict.touches
        is_apart = lines and touched and set(lines).isdisjoint(touched)
        return not is_apart and (by_staff or _is_about_damage(other))

    return any(map(counts, await ctx.actions.rejected_on(order.subject, order.owners)))


def _is_about_damage(action: Action) -> bool:
    inputs = action.verdict.inputs
    is_admitted = "damage" in (inputs.get("cause"), inputs.get("doubt"))
    return is_admitted or action.verdict.rule == "not_as_described"
