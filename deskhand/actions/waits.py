"""The moves of an action that waits for the world outside: its turn, goods, or somebody's work.

A return goes: running → awaiting goods → running → awaiting staff, if they carry it out → running.
"""

from collections import Counter
from datetime import datetime

from deskhand.actions.gates import with_staff
from deskhand.core.actions import (
    AT_A_GATE,
    IN_PART,
    NOT_AS_DESCRIBED,
    NOT_POSSIBLE,
    RECEIVED,
    WAIVED,
    Action,
    Report,
    Timeouts,
    Verdict,
)


def held(action: Action, now: datetime, timeouts: Timeouts) -> Action:
    """A write that is through its gates, at the next wait that its verdict names, if any."""
    verdict, decision = action.verdict, action.decision
    if verdict.waits_for == "task" and action.report is None:
        return with_staff(action, "awaiting_report", now, timeouts)
    if verdict.waits_for != "goods" or action.receipt:
        return action
    if decision and decision.at_once and decision.terms == verdict.terms:
        return action.changed(receipt=Report(outcome=WAIVED, by=decision.by))
    return action.entering(
        "awaiting_report",
        now,
        return_number=f"R-{action.id[:8].upper()}",
        remind_at=now + timeouts.return_remind,
        expires_at=timeouts.return_deadline(now),
    )


def in_view_of_receipt(action: Action, verdict: Verdict) -> Verdict:
    """Whatever a pack's judge overlooks, goods that are wrong or missing are not paid for unseen."""
    receipt = action.receipt
    if receipt is None or verdict.outcome == "refuse":
        return verdict
    if receipt.outcome == NOT_AS_DESCRIBED or verdict.is_for_more_than(receipt):
        return verdict.model_copy(update={"outcome": "supervisor", "rule": receipt.outcome})
    return verdict


def admitted(action: Action, now: datetime) -> Action:
    return action.entering("running", now) if action.state == "queued" else action


def takes_a_report(action: Action) -> bool:
    """Goods that come after their return has expired are still in the shop's hands."""
    is_late = action.state == "expired" and bool(action.return_number) and not action.receipt
    return action.state == "awaiting_report" or is_late


def problem_with(report: Report, action: Action) -> str | None:
    """Why it cannot be a report on what this action awaits."""
    awaits, expected = action.verdict.awaits, {one.sku: one.count for one in action.verdict.goods}
    if report.outcome not in awaits:
        return f"{report.outcome!r} is not one of its outcomes. Use one of: {', '.join(awaits)}."
    if action.verdict.waits_for == "work":
        return None  # its tool checks the rest
    if action.verdict.waits_for != "goods" or report.outcome != IN_PART:
        return f"Items are named only with {IN_PART}." if report.items else None
    listed = ", ".join(f"{sku} × {count}" for sku, count in expected.items())
    if not report.items:
        return f"Name the units that have come, each by its SKU (--item). Expected: {listed}."
    if extra := next(iter(Counter(report.items) - Counter(expected)), None):
        fault = "is named too often" if extra in expected else "is not in this return"
        return f"{extra!r} {fault}. Expected: {listed}."
    if Counter(report.items) == Counter(expected):
        return f"Those are all of its units. Report {RECEIVED} instead."
    return None


def reported(action: Action, report: Report, now: datetime) -> Action:
    if not takes_a_report(action) or problem_with(report, action):
        return action
    if action.verdict.waits_for == "goods":
        return action.entering("running", now, receipt=report, is_closed=False)
    is_given_up = action.waits_for == "task" and report.outcome == NOT_POSSIBLE
    return action.entering("rejected" if is_given_up else "running", now, report=report)


def stopped(action: Action, now: datetime, by: str | None = None) -> Action:
    """Staff can end any wait, even one that the customer could no longer take back."""
    return action.entering("withdrawn", now, stopped_by=by) if action.state in AT_A_GATE else action
