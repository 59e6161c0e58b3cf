"""What is counted and timed. Labels are names from code and settings, never ids or anyone's words."""

from prometheus_client import Counter, Gauge, Histogram

from deskhand.core.events import Event, ModelCalled, Planned, Received, StepEnded

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(f"deskhand_{name}", meaning, labels)


def _histogram(name: str, meaning: str, *labels: str) -> Histogram:
    return Histogram(f"deskhand_{name}_seconds", meaning, labels, buckets=_SECONDS)


MESSAGES = _counter("messages", "Messages accepted", "pack")
ROUTES = _counter("routes", "Requests planned", "layer", "mode")
STEPS = _counter("steps", "Steps ended", "tool", "status")
ACTIONS = _counter("actions", "Actions that entered a state", "tool", "state")
TOKENS = _counter("model_tokens", "Tokens used", "model", "kind")
WEBHOOKS = _counter("webhook_attempts", "Attempts at a webhook", "type", "outcome")
REPLIES = _histogram("reply", "From a message to its first reply", "status")
MODEL_CALLS = _histogram("model_call", "Calls to a model", "model", "outcome")
ACTIVITIES = _histogram("activity", "Attempts at an activity", "activity", "outcome")
HTTP = _histogram("http_request", "From a request to its headers", "method", "route", "status")
BACKLOG = Gauge("deskhand_backlog", "What waits, in the whole shop", ["kind"])
BACKLOG_AGE = Gauge("deskhand_backlog_oldest_seconds", "How long the oldest has waited", ["kind"])
WORKER_UP = Gauge("deskhand_worker_up", "1 while a worker reaches Postgres and Temporal")


def count(event: Event) -> None:
    """Called once for each event that this process logs."""
    match event:
        case Received(acted_by=None):
            MESSAGES.labels(event.pack).inc()
        case Planned(round=0):
            ROUTES.labels(event.route.layer, event.route.mode).inc()
        case StepEnded():
            STEPS.labels(event.tool, event.shown_status).inc()
        case ModelCalled():
            MODEL_CALLS.labels(event.model, event.failure or "ok").observe(event.seconds)
            TOKENS.labels(event.model, "prompt").inc(max(0, event.prompt_tokens))
            TOKENS.labels(event.model, "completion").inc(max(0, event.completion_tokens))
