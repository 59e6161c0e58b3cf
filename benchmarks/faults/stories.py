"""Each customer's story, from the event log and the troubles, to diagnose a failure from."""

from collections import defaultdict

from benchmarks.faults.model import ORDER
from deskhand.core.events import (
    ActionChanged,
    Entry,
    ModelCalled,
    Planned,
    Received,
    Replied,
    StepEnded,
)

_EVENTS = """
    SELECT e.*, concat(address, ' ', customer_id) AS whose
    FROM deskhand.events e JOIN deskhand.conversations ON id = conversation_id
    LEFT JOIN deskhand.threads USING (conversation_id)
"""


async def stories(client, customers, diary):
    """A text for each order. It has the kills that fell within it."""
    lines = defaultdict(list)
    for row in await client.pool.fetch(_EVENTS):
        if words := _words(Entry(**row).event):
            order = ORDER.search(row["whose"].replace("c", " "))
            lines[order and order[0]].append((row["at"], f"{row['request_id']} {words}"))
    for at, about, what in diary:
        lines[about].append((at, f"! {what}"))

    def story(one):
        own = sorted(lines[one.order])
        kills = [kill for kill in lines["kill"] if own and own[0] < kill < own[-1]]
        told = (f"  {at:%H:%M:%S.%f} {what}" for at, what in sorted(own + kills))
        return "\n".join([f"Order {one.order}: {one.errand}", *told])

    return {one.order: story(one) for one in customers}


def _words(event):
    match event:
        case Received():
            return f"from {event.acted_by or event.customer_id}: {event.text!r}"
        case Planned():
            return f"planned by {event.route.layer}: {[one.tool for one in event.schedule.tasks]}"
        case ModelCalled():
            return f"model's {event.purpose}: {event.failure or 'answered'}"
        case StepEnded():
            return f"{event.tool}: {event.outcome.status} {event.error or ''}"
        case Replied():
            said = f"{event.text[:300]!r} {event.error or ''}"
            return f"reply by {event.by or 'the agent'}, {event.status}: {said}"
        case ActionChanged(action=action):
            return f"action {action.id} is {action.state} {action.error or ''}"
    return event.kind if event.kind == "gave_back" else None
