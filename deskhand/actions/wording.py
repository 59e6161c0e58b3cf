"""What the customer is told of an action, and what it means for the step that began it."""

from collections.abc import Sequence

from deskhand.core.actions import Action
from deskhand.core.events import Note, Status
from deskhand.core.evidence import Claim, Observation
from deskhand.core.language.voice import Markdown, Voice, headline
from deskhand.core.money import Money
from deskhand.core.plans.tasks import Outcome
from deskhand.core.standing import phrase_for, standing
from deskhand.core.text import cut_text

_STATUSES: dict[str, Status] = {
    "needs_confirmation": "needs_confirmation",
    "awaiting_approval": "awaiting_approval",
    "queued": "waiting",
    "awaiting_report": "waiting",
    "running": "waiting",
    "unknown": "waiting",
    "failed": "partial",
}
_IN_FULL = {
    "needs_confirmation": "only offered, and awaits the customer's yes",
    "awaiting_approval": "agreed to, and awaits a supervisor",
    "goods": "agreed to, and is not carried out until the goods have come back",
    "task": "passed on to staff, who have not carried it out yet",
    "claim": "with staff",
    "work": "with staff",
    "running": "under way",
}
_WITH_THE_AMOUNT = ("needs_confirmation", "awaiting_approval", "done")
_FOR_STAFF = ("needs_person", "not_possible", "not_accepted")


def status_of(action: Action) -> Status:
    if action.waits_for == "claim":
        return "answered"
    return _STATUSES.get(action.state, "answered")


def notes_on(actions: Sequence[Action], say: Voice) -> list[Note]:
    """What only a person can settle takes its conversation to staff."""
    for action in actions:
        phrase = phrase_for(action)
        if phrase == "turned_down" and _is_owed(action):
            phrase = "not_possible"
        if phrase == "refused_on_arrival":
            phrase = "not_accepted"
        if phrase in _FOR_STAFF:
            summary = say(f"for_staff.{phrase}", what=Markdown(action.verdict.summary))
            text = say("reply.handed_off")
            return [
                Note(
                    text=text, status="handed_off", cause="failed_write", summary=headline(summary)
                )
            ]
    return []


def _is_owed(action: Action) -> bool:
    """The shop has the goods back, or its own books show a payment that then failed."""
    return bool(action.receipt or (action.dispatch and action.dispatch.is_pending))


def told(action: Action, say: Voice) -> Markdown:
    if action.account:
        return say.retell(action.account)
    verdict, state, phrase = action.verdict, action.state, phrase_for(action)
    if action.is_unpromised:
        return standing(action, say)
    parts = [standing(action, say)]
    if state == "needs_confirmation" and action.consent:
        parts.insert(0, say("action.changed"))
    # A customer for whom staff asked saw no offer, so the wait tells the amount as one would.
    is_unoffered = action.mandate and action.waits_for in ("goods", "task")
    tense = "needs_confirmation" if is_unoffered else state
    if tense in _WITH_THE_AMOUNT and verdict.to_customer and verdict.currency:
        direction = "back" if verdict.to_customer > 0 else "due"
        parts.append(
            say(
                f"money.{direction}_{tense}",
                amount=Money(abs(verdict.to_customer), verdict.currency),
                method=Markdown(verdict.settled_with) or say("money.original"),
            )
        )
    is_explained = state in ("needs_confirmation", "awaiting_approval", "queued", "refused")
    if phrase == "refused_on_arrival":  # the cause may be good news, so it leads
        parts.insert(0, Markdown(action.explanation))
    elif is_explained or action.waits_for == "work":
        parts.append(Markdown(action.explanation))
    if state == "needs_confirmation":
        if verdict.outcome == "supervisor" and not (verdict.explanation or action.mandate):
            parts.append(say("action.needs_supervisor"))
        parts += map(Markdown, verdict.conditions)
        parts += [say("action.replaces")] if action.replaces else []
    if action.waits_for == "goods" and not action.tracking_no:
        parts += map(Markdown, verdict.conditions if action.mandate else ())  # they saw no offer
        parts.append(Markdown(verdict.instructions))
        if "action.give_tracking" in say.phrases:  # only a pack's own tool can take the number
            parts.append(say("action.give_tracking"))
        parts.append(say("action.once_checked"))
    if _was_approved(action) and phrase in ("send_goods", "passed_on"):
        parts.insert(0, say("action.approved"))
    is_going_ahead = state == "done" or action.waits_for == "task"
    if action.mandate and action.mandate.waives_goods and is_going_ahead:
        parts.append(say("receipt.waived"))
    if action.receipt and not (action.report or verdict.is_for_more_than(action.receipt)):
        if action.receipt.outcome == "not_as_described" and action.decision and is_going_ahead:
            parts.insert(0, say("action.approved"))  # or it would be paid for no reason given
        parts.insert(0, say(f"receipt.{action.receipt.outcome}"))
    return say.sentences(*parts)


def _was_approved(action: Action) -> bool:
    """As news. It is none if the customer asked for nothing, or if nobody had to wait for it."""
    decision, asker = action.decision, action.mandate and action.mandate.by
    return bool(decision and decision.by != asker and not (action.receipt or action.is_a_gift))


def state_for_a_model(action: Action) -> str:
    if action.was_replaced:
        return "dropped"
    return _IN_FULL.get(action.waits_for or action.state, action.state)


def outcome_of(action: Action, say: Voice) -> Outcome:
    summary = cut_text(headline(standing(action, say)), 200, "…")
    if action.is_open:
        return Outcome(status="waiting", summary=summary, is_under_way=action.is_about_to_end)
    if action.setback:
        kind = "changed" if action.setback == "replan" else "error"
        return Outcome(status="failed", summary=summary, reason=kind)
    if action.state == "done":
        return Outcome(status="done", summary=summary, values=action.result or {})
    reason = {"refused": "refused", "failed": "error"}.get(action.state, "called_off")
    return Outcome(status="failed", summary=summary, reason=reason)


def observations_of(action: Action, step: str) -> list[Observation]:
    if action.is_unpromised:
        return []
    verdict = action.verdict
    amount = Money(verdict.to_customer, verdict.currency) if verdict.currency else None
    facts = {"action_state": action.state, "to_customer": amount, "rule": verdict.rule}
    claims = Claim.all(f"action:{action.id}", facts)
    return [claim.observed(source="actions", step=step, at=action.since) for claim in claims]
