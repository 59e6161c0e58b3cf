"""What a stream says of each entry in the log. Only the fields named here ever leave it."""

from deskhand.core.contracts import Installation
from deskhand.core.events import (
    ActionChanged,
    Entry,
    Event,
    Followed,
    GaveBack,
    Planned,
    Rated,
    Received,
    Replied,
    StepEnded,
    StepStarted,
)
from deskhand.core.events.views import (
    ActionView,
    Offer,
    facts_for_customer,
    is_agreed,
    summary_for_customer,
)
from deskhand.core.model import Json
from deskhand.web.markup import html_of

Announcement = tuple[str, Json]


def announcement_of(
    entry: Entry, installation: Installation, *, to_staff: bool, may_be_held: bool = False
) -> Announcement | None:
    """At most one for an entry, so that no reconnect can fall between two with the same id."""
    if not to_staff and isinstance(entry.event, ActionChanged) and entry.event.action.is_unpromised:
        return None
    if may_be_held and not to_staff:
        told = _told_beside_a_draft(entry.event, installation)
    else:
        told = _told(entry.event, installation, to_staff)
    return told and (told[0], {"request_id": entry.request_id, "at": entry.at, **told[1]})


def is_reply(event: Event) -> bool:
    return isinstance(event, Replied) and bool(event.text) and not event.is_echo


def _told_beside_a_draft(event: Event, installation: Installation) -> Announcement | None:
    """Nothing of the work behind it, and of an action only what has come of the customer's yes."""
    if isinstance(event, Received | Replied | GaveBack | Rated):
        return _told(event, installation, to_staff=False)
    if isinstance(event, ActionChanged) and is_agreed(event.action):
        view = ActionView.of(event.action, installation).for_customer()
        return "action", {"action": view.model_copy(update={"reason": None})}
    return None


def _told(event: Event, installation: Installation, to_staff: bool) -> Announcement | None:
    match event:
        case Received() if event.takes_up:
            return "taken_up", {}
        case Received():
            return "message", {
                "text": event.text,
                "attachments": event.attachments,
                "signed_in": bool(event.sign_in),
                "by_staff": bool(event.acted_by),
            }
        case Planned():
            # A recipe's conditional step is announced by its start, if it is needed.
            tasks = [task for task in event.schedule.tasks if not task.is_branch]
            steps = [{"step": task.id, "tool": task.tool} for task in tasks]
            return "plan", {"route": event.route, "steps": steps}
        case StepStarted():
            return "step_start", {"step": event.step, "tool": event.tool}
        case Followed():
            return "step_wait", {"step": event.step, "action_id": event.action_id}
        case StepEnded():
            return "step_end", {
                "step": event.step,
                "tool": event.tool,
                "status": event.shown_status,
                "summary": summary_for_customer(event),
                **({"error": event.error} if to_staff else {}),
            }
        case Replied() if not is_reply(event):
            return "status", {"status": event.status}
        case Replied():
            return "reply", {
                "status": event.status,
                "text": event.text,
                "html": html_of(event.text),
                "by": event.by,
                "offers": Offer.all_in(event),
                "choices": event.choices,
                "facts": event.facts if to_staff else facts_for_customer(event.facts),
            }
        case ActionChanged(action=action):
            view = ActionView.of(action, installation)
            return "action", {"action": view if to_staff else view.for_customer()}
        case GaveBack():
            return "given_back", {}
        case Rated():
            return "rated", {"rating": event.score}
    return None
