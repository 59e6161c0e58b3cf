"""A request as other programs see it, folded from its events."""

from datetime import datetime, timedelta

from pydantic import Field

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
    actions: list[Json] = Field(default_factory=list)
    usage: Usage


def view_of(story: Story, installation: Installation) -> RequestView:
    plans, calls = story.all(Planned), story.all(ModelCalled)
    latest = [Replied(status="working", text=""), *story.all(Replied)][-1]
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
        usage=Usage(
            model_calls=len(calls),
            tokens=sum(call.prompt_tokens + call.completion_tokens for call in calls),
            model_errors=[f"{call.model}: {call.detail}" for call in calls if call.failure],
        ),
    )


def _steps(story: Story) -> list[StepView]:
    def ms(moment: datetime) -> int:
        return max(0, (moment - story.entries[0].at) // timedelta(milliseconds=1))

    steps: dict[str, Json] = {}
    for entry in story.entries:
        match entry.event:
            case Planned(schedule=schedule):
                for task in schedule.tasks:
                    steps[task.id] = {"tool": task.tool, "args": task.args}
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
    fanned_out = {name.partition("[")[0] for name in steps if "[" in name}
    shown = sorted(steps.keys() - fanned_out - story.untaken_branches(), key=story.place)
    return [StepView(id=name, **steps[name]) for name in shown]
