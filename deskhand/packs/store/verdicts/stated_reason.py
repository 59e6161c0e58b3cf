"""What a write's `reason` counts as under the policy."""

from dataclasses import dataclass

from deskhand import Context, Option, Unclear, Voice, Write
from deskhand.packs.store.policy.reasons import (
    REASONS,
    Reason,
    hints_at_damage,
    reason_in,
    says_opened,
)
from deskhand.packs.store.policy.rules import Case, Cause, Doubt

_CAUSES: dict[Reason, Cause] = {
    "not_wanted": "none",
    "faulty": "fault",
    "wrong_item": "fault",
    "arrived_damaged": "fault",
    "damaged_by_customer": "damage",
}


@dataclass(frozen=True)
class AssessedReason:
    reason: Reason | None = None
    cause: Cause = "none"
    doubt: Doubt | None = None
    is_opened: bool = False
    unread: str = ""  # words that are no known reason, and have not been judged before


async def assess_reason(ctx: Context, words: str) -> AssessedReason:
    if not words.strip():
        return AssessedReason()
    if case := await _judged_before(ctx, words):
        is_opened = len({g.sku for g in case.goods}) == 1 and all(g.opened for g in case.goods)
        return AssessedReason(case.reason, case.cause, case.doubt, is_opened and says_opened(words))
    if reason := reason_in(words):
        return AssessedReason(reason, _CAUSES[reason])
    doubt: Doubt = "damage" if hints_at_damage(words) else "unread"
    return AssessedReason(doubt=doubt, is_opened=says_opened(words), unread=words)


async def _judged_before(ctx: Context, words: str) -> Case | None:
    """An action's words are read once, so that what was agreed to outlasts a change of reader."""
    if not isinstance(ctx, Write) or ctx.verdict is None or words in REASONS:
        return None
    action = await ctx.actions.get(ctx.key)
    return Case(**ctx.verdict.inputs) if action.args.get("reason") == words else None


def ask_why(say: Voice) -> Unclear:
    options = (Option(label=say(f"reason.{reason}"), value=reason) for reason in REASONS)
    return Unclear("write.why").among("reason", options)
