"""Reading a workflow's history as the Temporal UI shows it."""

import json
from dataclasses import dataclass


@dataclass
class Activity:
    id: int
    name: str
    label: str
    is_local: bool
    attempts: int = 1
    result: object = None

    @property
    def gave_way(self):
        return (
            self.is_local and self.result is None and self.name in ("plan", "replan", "summarize")
        )


def activities_in(history):
    """In the order begun. A history has local ones in the order ended."""
    return sorted(as_recorded(history), key=lambda one: one.id)


def as_recorded(history):
    found = {}
    for event in history.events:
        label = _read([event.user_metadata.summary])
        match event.WhichOneof("attributes"):
            case "activity_task_scheduled_event_attributes":
                asked = event.activity_task_scheduled_event_attributes
                name = asked.activity_type.name
                found[event.event_id] = Activity(int(asked.activity_id), name, label, False)
            case "activity_task_started_event_attributes":
                start = event.activity_task_started_event_attributes
                found[start.scheduled_event_id].attempts = start.attempt
            case "activity_task_completed_event_attributes":
                end = event.activity_task_completed_event_attributes
                found[end.scheduled_event_id].result = _read(end.result.payloads)
            case "marker_recorded_event_attributes":
                details = event.marker_recorded_event_attributes.details
                data, result = _read(details["data"].payloads), _read(details["result"].payloads)
                found[event.event_id] = Activity(
                    data["seq"], data["activity_type"], label, True, data["attempt"], result
                )
    return list(found.values())


def _read(payloads):
    return json.loads(payloads[0].data) if payloads and payloads[0].data else None
