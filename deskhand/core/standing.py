"""Where an action stands, in one sentence for the customer."""

from datetime import date, datetime, timedelta, tzinfo

from deskhand.core.actions import WAIVED, Action
from deskhand.core.language.voice import Markdown, Voice

_UNDONE = ("refused", "declined", "rejected", "withdrawn", "expired", "failed")


def standing(action: Action, say: Voice) -> Markdown:
    """One sentence on where it stands."""
    if action.account:
        return say.retell(action.account)
    return say(
        f"action.{phrase_for(action)}",
        what=Markdown(action.verdict.summary),
        name=action.verdict.name,
        until=action.expires_at and _as_told(action.expires_at, say.zone),
        number=action.return_number,
        tracking_no=action.tracking_no,
    )


def phrase_for(action: Action) -> str:
    special = {
        "looking": action.is_unpromised and action.is_open,
        "looked": action.is_unpromised,
        "needs_person": action.needs_person,
        "turned_down": action.dispatch and action.dispatch.was_turned_down,
        "replaced": action.was_replaced,
        "claimed": action.waits_for == "claim",
        "passed_on": action.waits_for == "task",
        "on_its_way": action.waits_for == "goods" and action.tracking_no,
        "goods_overdue": action.waits_for == "goods" and action.reminded,
        "send_goods": action.waits_for == "goods",
        "not_possible": action.state == "rejected" and action.report,
        "under_review": action.state == "awaiting_approval" and not action.expires_at,
        "refused_on_arrival": action.state == "refused" and _holds_goods(action),
        "not_accepted": action.state in _UNDONE and _holds_goods(action),
        "return_expired": action.state == "expired" and action.return_number,
    }
    return next((phrase for phrase, applies in special.items() if applies), action.state)


def _as_told(deadline: datetime, zone: tzinfo) -> date:
    """Only one that comes as a day ends can be told as that day, with no time."""
    last_day = (deadline - timedelta.resolution).astimezone(zone).date()
    return last_day if last_day < deadline.astimezone(zone).date() else deadline


def _holds_goods(action: Action) -> bool:
    return action.receipt is not None and action.receipt.outcome != WAIVED
