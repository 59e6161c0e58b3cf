"""The moves of a write that leaves for a live backend, where it cannot be rolled back."""

from datetime import datetime, timedelta

from deskhand.core.actions import UNDER_WAY, Action, Dispatch, Finding

# Backends forget keys, often after a day. Past this, sending again could pay again.
KEY_IS_TRUSTED_FOR = timedelta(hours=1)
MOST_TIME_PENDING = timedelta(days=10)


def dispatched(action: Action, now: datetime, *, takes_key: bool) -> Action:
    until = now + KEY_IS_TRUSTED_FOR if takes_key else None
    return action.changed(dispatch=Dispatch(at=now, repeatable_until=until))


def repeated(action: Action, now: datetime, *, takes_key: bool) -> Action:
    """It was sent and we have no answer: it goes again under its key, or else to a person."""
    if not (sent := _in_flight(action)):
        return action
    if takes_key and sent.repeatable_until and now < sent.repeatable_until:
        return action.changed(dispatch=sent.model_copy(update={"count": sent.count + 1}))
    return handed_to_staff(action, now, action.error or "the worker stopped while sending it")


def not_sent(action: Action, now: datetime, cause: str) -> Action:
    """Back to before it was marked, unless an earlier sending may have arrived."""
    if (sent := _in_flight(action)) and sent.count == 1:
        return action.changed(dispatch=None)
    return unanswered(action, now, cause)


def unanswered(action: Action, now: datetime, cause: str) -> Action:
    if not (sent := _in_flight(action)):
        return action
    if sent.repeatable_until is None:
        return handed_to_staff(action, now, cause)
    return to_follow_up(action, now, cause)


def to_follow_up(action: Action, now: datetime, cause: str) -> Action:
    """Its outcome is not known, and Deskhand goes on trying to learn it."""
    if _in_flight(action) and action.is_about_to_end:
        return action.entering("unknown", now, error=cause)
    return action


def pending(action: Action, now: datetime, cause: str, job: str | None = None) -> Action:
    """The backend has it, so it is never sent again."""
    if not (sent := _in_flight(action)):
        return action
    if now > sent.at + MOST_TIME_PENDING:
        return handed_to_staff(action, now, f"still pending after {MOST_TIME_PENDING.days} days")
    if sent.is_pending:
        return action
    dispatch = sent.model_copy(update={"is_pending": True, "repeatable_until": None})
    request = (action.verdict.request or {}) | {"job": job}
    verdict = action.verdict.model_copy(update={"request": request})
    return action.entering("running", now, dispatch=dispatch, verdict=verdict, error=None)


def turned_down(action: Action, now: datetime, cause: str) -> Action:
    """A no to a repeat may mean "already done", so it settles nothing."""
    if not (sent := _in_flight(action)):
        return action
    if sent.count > 1:
        return handed_to_staff(action, now, f"sent again, and turned down: {cause}")
    return failed(action, now, cause)


def busy(action: Action, now: datetime, cause: str) -> Action:
    """Said to a repeat, it may mean that the first sending is still under way."""
    if (sent := _in_flight(action)) and sent.count > 1 and sent.repeatable_until:
        return to_follow_up(action, now, cause)
    return turned_down(action, now, cause)


def failed(action: Action, now: datetime, cause: str) -> Action:
    """The backend is certain not to have made it."""
    if not (sent := _in_flight(action)):
        return action
    dispatch = sent.model_copy(update={"was_turned_down": True})
    return action.entering("failed", now, dispatch=dispatch, error=cause)


def handed_to_staff(action: Action, now: datetime, cause: str) -> Action:
    if not (sent := _in_flight(action)):
        return action
    dispatch = sent.model_copy(update={"needs_person": True})
    return action.entering("unknown", now, dispatch=dispatch, error=cause)


def found(action: Action, finding: Finding, now: datetime) -> Action:
    """A write that was made stays open until a worker has entered it in the pack's books."""
    if not (action.needs_person and action.dispatch):
        return action
    dispatch = action.dispatch.model_copy(update={"needs_person": False, "finding": finding})
    if finding.was_made:
        return action.changed(dispatch=dispatch)
    if not dispatch.count:
        return action.entering("running", now, dispatch=None, error=None, looked_up_at=now)
    return action.entering("failed", now, dispatch=dispatch, error="staff found it was not made")


def unfinished(action: Action, now: datetime, cause: str) -> Action:
    """Back to staff, but only once, so that no backend can keep it open for good."""
    sent = action.dispatch
    if not (sent and sent.finding and action.state in UNDER_WAY) or sent.was_left_unfinished:
        return action
    again = {"needs_person": True, "finding": None, "was_left_unfinished": True}
    error = (
        f"{sent.finding.by} found it made, but it could not be finished: {cause.rstrip('.')}. "
        "Finish it in the backend, and settle it again"
    )
    return action.changed(dispatch=sent.model_copy(update=again), error=error)


def _in_flight(action: Action) -> Dispatch | None:
    """Its dispatch, unless it has ended or is in a person's hands."""
    sent = action.dispatch
    is_ours = sent and action.state in UNDER_WAY and not sent.needs_person and not sent.finding
    return sent if is_ours else None
