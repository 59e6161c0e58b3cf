"""A request as other programs see it, folded from its events."""

from datetime import datetime, timedelta
from decimal import Decimal

from deskhand.core.actions import Action, Decided, Report, State
from deskhand.core.contracts import Installation, StepStatus
from deskhand.core.events import (
    ModelCalled,
    Planned,
    Replied,
    Route,
    Status,
    StepEnded,
    StepStarted,
)
from deskhand.core.evidence import Fact
from deskhand.core.model import Json, Record
from deskhand.core.story import Story
from deskhand.core.voice import headline


class StepView(Record, frozen=True):
    id: str
    tool: str
    args: Json
    status: StepStatus = "waiting"
    summary: str | None = None
    result: Json | None = None
    error: str | None = None
    start_ms: int | None = None
    end_ms: int | None = None


class ActionView(Record, frozen=True):
    id: str
    workflow_id: str
    request_id: str
    conversation_id: str
    customer_id: str | None
    tool: str
    args: Json
    to_customer: Decimal
    currency: str | None
    state: State
    reason: str | None
    summary: str
    verdict: Json
    decision: Decided | None
    name: str
    awaits: list[str]
    report: Report | None
    asked_at: datetime
    since: datetime
    expires_at: datetime | None
    reminded: bool
    escalated: bool

    @classmethod
    def of(cls, action: Action, installation: Installation) -> "ActionView":
        verdict = action.verdict
        reasons = {
            "awaiting_approval": headline(verdict.explanation),
            "queued": headline(verdict.explanation),
            "refused": headline(verdict.explanation),
            "rejected": action.decision.note if action.decision else None,
        }
        derived = {
            "workflow_id": installation.action_workflow(action.id),
            "reason": reasons.get(action.state, action.error),
            "summary": headline(verdict.summary),
            "verdict": verdict.model_dump(
                mode="json", include={"outcome", "rule", "policy_version", "inputs"}
            ),
        }
        return cls(**{**dict(verdict), **dict(action.caller), **dict(action), **derived})


class Usage(Record, frozen=True):
    model_calls: int
    tokens: int
    model_errors: list[str]


class RequestView(Record, frozen=True):
    request_id: str
    conversation_id: str
    workflow_id: str
    text: str
    status: Status
    reply: str
    error: str | None
    route: Route
    steps: list[StepView]
    facts: list[Fact]
    actions: list[ActionView]
    usage: Usage


def view_of(story: Story, installation: Installation) -> RequestView:
    plans, calls = story.all(Planned), story.all(ModelCalled)
    latest = [Replied(id="", status="working", text=""), *story.all(Replied)][-1]
    return RequestView(
        request_id=story.request_id,
        conversation_id=story.conversation_id,
        workflow_id=installation.request_workflow(story.request_id),
        text=story.received.text,
        status=latest.status,
        reply=latest.text,
        error=latest.error,
        route=plans[0].route if plans else Route(),
        steps=_steps(story),
        facts=latest.facts,
        actions=list(
            {a.id: ActionView.of(a, installation) for a in story.actions.values()}.values()
        ),
        usage=Usage(
            model_calls=len(calls),
            tokens=sum(call.prompt_tokens + call.completion_tokens for call in calls),
            model_errors=[f"{call.model}: {call.detail}" for call in calls if call.failure],
        ),
    )


def _steps(story: Story) -> list[StepView]:
    def ms(moment: datetime) -> int:
        return max(0, (moment - story.entries[0].at) // timedelta(milliseconds=1))

    steps: dict[str, Json] = {
        task.id: {"tool": task.tool, "args": task.args} for task in story.tasks().values()
    }
    for entry in story.entries:
        match entry.event:
            case StepStarted() as start:
                step = steps.setdefault(start.step, {"tool": start.tool})
                step.update(args=start.args, start_ms=ms(start.started_at))
            case StepEnded() as end:
                step = steps.setdefault(end.step, {"tool": end.tool, "args": end.args})
                step.update(status=end.outcome.status, summary=end.outcome.summary)
                step.update(result=end.result, error=end.error)
                step.update(args=end.args or step["args"])
                if "start_ms" in step:
                    step["end_ms"] = max(step["start_ms"], ms(entry.at))
    for name, action in story.actions.items():
        steps[name].setdefault("summary", action.state.replace("_", " "))
    fanned_out = {name.partition("[")[0] for name in steps if "[" in name}
    shown = sorted(steps.keys() - fanned_out - story.untaken_branches(), key=story.place)
    return [StepView(id=name, **steps[name]) for name in shown]
