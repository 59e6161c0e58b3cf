"""Which events the shop's own systems hear of, and in what words."""

from datetime import timedelta
from typing import Literal

from deskhand.core.actions import Action
from deskhand.core.contracts import Installation
from deskhand.core.events import ActionChanged, Entry, Rated, Replied
from deskhand.core.events.views import ActionView
from deskhand.core.model import Json

Announcement = Literal[
    "approval.needed",
    "approval.reminder",
    "approval.escalated",
    "work.needed",
    "work.reminder",
    "work.escalated",
    "conversation.handed_off",
    "conversation.rated",
    "draft.waiting",
    "reply.late",
]

WHY_DISABLED = (
    "Their receiver answered 410 Gone. They are kept until you run `deskhand webhooks retry` "
    "or change DESKHAND_WEBHOOK_URL."
)

# After this long, whoever sent a message is no longer expected to be waiting for its reply.
LATE_AFTER = timedelta(seconds=30)


def of_action(before: Action | None, after: Action) -> list[Announcement]:
    is_begun = before is None or (before.state, before.since) != (after.state, after.since)
    is_reminded = bool(before and after.reminded and not before.reminded)
    is_escalated = bool(before and after.escalated and not before.escalated)
    is_approval, is_work = after.state == "awaiting_approval", after.waits_for in ("task", "claim")
    applies: dict[Announcement, bool] = {
        "approval.needed": is_approval and is_begun,
        "approval.reminder": is_approval and is_reminded,
        "approval.escalated": is_approval and is_escalated,
        "work.needed": is_work and is_begun,
        "work.reminder": is_work and is_reminded,
        "work.escalated": after.waits_for is not None and is_escalated,
    }
    return [announcement for announcement, does in applies.items() if does]


def of_reply(reply: Replied, *, is_first: bool, waited: timedelta) -> list[Announcement]:
    is_spoken = bool(reply.text) and not reply.is_echo
    applies: dict[Announcement, bool] = {
        "conversation.handed_off": reply.hands_over,
        "draft.waiting": reply.is_held and bool(reply.draft),
        "reply.late": is_spoken and (not is_first or waited > LATE_AFTER),
    }
    return [announcement for announcement, does in applies.items() if does]


def body_of(
    announcement: str, entry: Entry, customer_id: str | None, installation: Installation
) -> Json:
    """Made from the event alone, so every attempt sends the same."""
    data: Json = {
        "conversation_id": entry.conversation_id,
        "request_id": entry.request_id,
        "customer_id": customer_id,
        "seq": entry.seq,
    }
    match entry.event:
        case ActionChanged(action=action):
            data["action"] = ActionView.of(action, installation)
        case Replied() as reply:
            data |= {"status": reply.status, "reply": reply.text, "by": reply.by}
            data |= {"draft_id": reply.draft} if reply.draft else {}
        case Rated(score=score):
            data["rating"] = score
    return {"type": announcement, "timestamp": entry.at, "data": data}
