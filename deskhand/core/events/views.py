"""A request as other programs see it, folded from its events."""

from datetime import datetime, timedelta
from decimal import Decimal

from deskhand.core.actions import Action, Decided, Goods, Mandate, Report, State, WaitsFor
from deskhand.core.attachments import Attachment, RefusedFile
from deskhand.core.contracts import Installation
from deskhand.core.events import (
    ModelCalled,
    Planned,
    Replied,
    Route,
    Status,
    StepEnded,
    StepStarted,
)
from deskhand.core.events.request_log import RequestLog
from deskhand.core.evidence import Fact
from deskhand.core.language.voice import Voice, headline
from deskhand.core.model import Json, Record
from deskhand.core.plans.procedures import Setback
from deskhand.core.plans.tasks import StepStatus
from deskhand.core.questions import Choice
from deskhand.core.text import cut_text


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
    pack: str
    tool: str
    args: Json
    to_customer: Decimal
    currency: str | None
    settled_with: str
    state: State
    reason: str | None
    summary: str
    terms: str
    verdict: Json
    decision: Decided | None
    mandate: Mandate | None
    name: str
    awaits: list[str]
    waits_for: WaitsFor | None
    goods: list[Goods]
    return_number: str | None
    tracking_no: str | None
    was_replaced: bool
    receipt: Report | None
    report: Report | None
    stopped_by: str | None = None
    covers: list[str]  # of a quote: the tools that its yes extends to
    setback: Setback | None  # it is recorded, but did not go as planned
    asked_at: datetime
    since: datetime
    expires_at: datetime | None
    reminded: bool
    escalated: bool

    @classmethod
    def of(
        cls, action: Action, installation: Installation, say: Voice | None = None
    ) -> "ActionView":
        """In the language of `say`, or else the one that it was asked for in."""
        verdict = action.verdict
        summary, explanation, settled_with = (
            headline(say.retell(words) if say else words)
            for words in (verdict.summary, verdict.explanation, verdict.settled_with)
        )
        reasons = {
            "awaiting_approval": explanation,
            "queued": explanation,
            "refused": explanation,
            "rejected": last.note if (last := action.report or action.decision) else None,
        }
        derived = {
            "workflow_id": installation.action_workflow(action.id),
            "reason": reasons.get(action.state, action.error),
            "summary": summary,
            "settled_with": settled_with,
            "terms": verdict.terms,
            "waits_for": verdict.waits_for if verdict.awaits else None,
            "verdict": verdict.model_dump(
                mode="json", include={"outcome", "rule", "policy_version", "inputs"}
            ),
        }
        return cls(**{**dict(verdict), **dict(action.caller), **dict(action), **derived})

    def for_customer(self) -> "ActionView":
        """Without the policy's workings, the names and notes of staff, or an error's cause."""
        was_told = self.state in ("awaiting_approval", "queued", "refused")
        was_told &= self.mandate is None or self.state == "refused"
        hidden: Json = {"verdict": {}, "decision": None, "receipt": None, "report": None}
        hidden |= {"mandate": None, "stopped_by": None, "reminded": False, "escalated": False}
        return self.model_copy(update={**hidden, "reason": self.reason if was_told else None})


class Offer(Record, frozen=True):
    """What a reply asks the customer to confirm."""

    action_id: str
    terms: str

    @classmethod
    def all_in(cls, reply: Replied) -> list["Offer"]:
        return [cls(action_id=action_id, terms=terms) for action_id, terms in reply.offers]


class Usage(Record, frozen=True):
    model_calls: int
    tokens: int
    model_errors: list[str]


class RequestView(Record, frozen=True):
    request_id: str
    conversation_id: str
    workflow_id: str
    text: str
    attachments: list[Attachment]
    refused_files: list[RefusedFile]
    rating: int | None  # of the conversation, if this message gave it
    status: Status
    reply: str
    choices: list[Choice]
    offers: list[Offer]
    error: str | None
    route: Route
    steps: list[StepView]
    facts: list[Fact]
    actions: list[ActionView]
    usage: Usage


def view_of(log: RequestLog, installation: Installation, say: Voice | None = None) -> RequestView:
    plans, calls = log.all(Planned), log.all(ModelCalled)
    latest = [Replied(id="", status="working", text=""), *log.all(Replied)][-1]
    return RequestView(
        request_id=log.request_id,
        conversation_id=log.conversation_id,
        workflow_id=installation.request_workflow(log.request_id),
        text=log.received.text,
        attachments=log.received.attachments,
        refused_files=log.received.refused_files,
        rating=log.rating,
        status=latest.status,
        reply=latest.text,
        choices=latest.choices,
        offers=Offer.all_in(latest),
        error=latest.error,
        route=plans[0].route if plans else Route(),
        steps=_steps(log),
        facts=latest.facts,
        actions=list(
            {a.id: ActionView.of(a, installation, say) for a in log.actions.values()}.values()
        ),
        usage=Usage(
            model_calls=len(calls),
            tokens=sum(call.prompt_tokens + call.completion_tokens for call in calls),
            model_errors=[f"{call.model}: {call.detail}" for call in calls if call.failure],
        ),
    )


def customer_view_of(
    log: RequestLog, installation: Installation, say: Voice | None = None
) -> RequestView:
    """The same shape, without what is written for staff and operators.

    That includes each step's raw result, which may hold a verdict or a model's unchecked words.
    """
    view, ends = view_of(log, installation, say), log.ended()
    if log.is_held:
        view = _as_far_as_sent(view, log)
    if log.received.acted_by and any(action.is_unpromised for action in log.actions.values()):
        view = view.model_copy(update={"steps": [], "actions": []})

    def step(whole: StepView) -> StepView:
        summary = summary_for_customer(ends[whole.id]) if whole.id in ends else whole.summary
        error = (summary or whole.status) if whole.error else None
        return whole.model_copy(update={"summary": summary, "result": None, "error": error})

    return view.model_copy(
        update={
            "error": None,
            "steps": [step(one) for one in view.steps],
            "facts": facts_for_customer(view.facts),
            "actions": [action.for_customer() for action in view.actions],
            "usage": view.usage.model_copy(update={"model_errors": []}),
        }
    )


def _as_far_as_sent(view: RequestView, log: RequestLog) -> RequestView:
    """Without the work behind a draft, which would give it away."""
    shown = {offer for reply in log.all(Replied) for offer in reply.offers}
    known = {action.id for action in log.actions.values() if is_agreed(action)}
    actions = [
        action.model_copy(update={"reason": None})
        for action in view.actions
        if action.id in known or (action.id, action.terms) in shown
    ]
    return view.model_copy(update={"route": Route(), "steps": [], "actions": actions})


def is_agreed(action: Action) -> bool:
    """Only a yes shows that the customer has seen these terms. They can say no to what they have not."""
    return action.consent == action.verdict.terms


def summary_for_customer(end: StepEnded) -> str | None:
    """Where only the workflow saw a step fail, its own summary is the backend's error."""
    if end.outcome.status == "done" or end.outcome.reason in ("refused", "called_off"):
        return end.outcome.summary
    return cut_text(headline(end.text), 200, "…") if end.text else None


def facts_for_customer(facts: list[Fact]) -> list[Fact]:
    """Without the name of the rule that a verdict went by."""
    return [fact for fact in facts if fact.field != "rule"]


def _steps(log: RequestLog) -> list[StepView]:
    def ms(moment: datetime) -> int:
        return max(0, (moment - log.entries[0].at) // timedelta(milliseconds=1))

    steps: dict[str, Json] = {
        task.id: {"tool": task.tool, "args": task.args} for task in log.tasks().values()
    }
    for entry in log.entries:
        match entry.event:
            case StepStarted() as start:
                step = steps.setdefault(start.step, {"tool": start.tool})
                step.update(args=start.args, start_ms=ms(start.started_at))
            case StepEnded() as end:
                step = steps.setdefault(end.step, {"tool": end.tool, "args": end.args})
                step.update(status=end.shown_status, summary=end.outcome.summary)
                step.update(result=end.result, error=end.error)
                step.update(args=end.args or step["args"])
                if "start_ms" in step:
                    step["end_ms"] = max(step["start_ms"], ms(entry.at))
    for name, action in log.actions.items():
        steps[name].setdefault("summary", action.state.replace("_", " "))
    fanned_out = {name.partition("[")[0] for name in steps if "[" in name}
    shown = sorted(steps.keys() - fanned_out - log.untaken_branches(), key=log.place)
    return [StepView(id=name, **steps[name]) for name in shown]
