"""Requests as an operator studies them: why each went as it did, how long it took, what it cost."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query

from deskhand.core.events import ActionChanged, ModelCalled, Planned, Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.events.views import view_of
from deskhand.core.messages import identifier
from deskhand.core.model import Record
from deskhand.db.conversations import Listed
from deskhand.desk import search
from deskhand.llm.cost import cost_of
from deskhand.web.exchange import Request
from deskhand.web.markup import html_of
from deskhand.web.outages import promptly
from deskhand.web.service import Here, needs

PAGE_SIZE = 50

router = APIRouter(tags=["Staff"], dependencies=[Depends(needs("serve"))])

Grounds = Literal[
    "with_staff",
    "aside",
    "written_plan",
    "button",
    "response",
    "rule",
    "classifier",
    "model",
    "none",
]


class ModelCall(Record, frozen=True):
    purpose: str
    model: str
    prompt_tokens: int
    completion_tokens: int
    failure: str | None
    start_ms: int
    end_ms: int


class Milestone(Record, frozen=True):
    kind: Literal["planned", "replied", "action"]
    state: str  # the plan's mode, the reply's status or the action's state
    tool: str | None = None  # the action's
    ms: int


class Run(Request, frozen=True):
    customer_id: str | None
    staff: str | None
    pack: str
    accepted_at: datetime
    reply_html: str
    grounds: Grounds | None  # for its route; None until it has one
    model_calls: list[ModelCall]
    milestones: list[Milestone]
    cost: Decimal | None  # None if a model that it called has no prices set
    cost_currency: str


@router.get("/runs")
async def list_runs(
    here: Here,
    about: Annotated[
        str | None,
        Query(
            description="A customer's, conversation's or request's id; "
            "or else part of a name, an order or words, in any letter case"
        ),
    ] = None,
    before: Annotated[str | None, Query(description="The last request of the page before")] = None,
) -> list[Listed]:
    """Everyone's requests, newest first, 50 at a time."""
    before = identifier(before, "id") if before else None
    return await promptly(search.latest_requests(here.client, about or "", before, PAGE_SIZE))


@router.get("/runs/{request_id:path}")
async def get_run(here: Here, request_id: str) -> Run:
    """A request, with the grounds for its route, its timeline and its cost."""
    client = here.client
    log = await promptly(client.log(request_id))
    view, message = view_of(log, client.installation), log.received
    return Run(
        **dict(view),
        temporal_url=client.link_to(view.workflow_id),
        customer_id=message.customer_id,
        staff=message.staff,
        pack=message.pack,
        accepted_at=log.entries[0].at,
        reply_html=html_of(view.reply),
        grounds=_grounds(log),
        model_calls=_model_calls(log),
        milestones=_milestones(log),
        cost=cost_of(log.all(ModelCalled), client.settings),
        cost_currency=client.settings.price_currency,
    )


def _grounds(log: RequestLog) -> Grounds | None:
    if (plan := log.plan(0)) is None:
        return None
    if plan.is_with_staff:
        return "with_staff"
    if plan.is_aside:
        return "aside"
    if log.received.plan:
        return "written_plan"
    if log.received.answer:
        return "button"
    return "response" if plan.route.layer == "rule" and not plan.route.skills else plan.route.layer


def _model_calls(log: RequestLog) -> list[ModelCall]:
    calls = []
    for entry in log.entries:
        if isinstance(call := entry.event, ModelCalled):
            end = _ms(log, entry.at)
            start = max(0, end - round(call.seconds * 1000))
            calls.append(ModelCall(**dict(call), start_ms=start, end_ms=end))
    return calls


def _milestones(log: RequestLog) -> list[Milestone]:
    found = []
    states: dict[str, str] = {}
    for entry in log.entries:
        ms = _ms(log, entry.at)
        match entry.event:
            case Planned(route=route):
                found.append(Milestone(kind="planned", state=route.mode, ms=ms))
            case Replied(status=status, is_echo=False):
                found.append(Milestone(kind="replied", state=status, ms=ms))
            case ActionChanged(action=action) if states.get(action.id) != action.state:
                states[action.id] = action.state
                found.append(Milestone(kind="action", state=action.state, tool=action.tool, ms=ms))
    return found


def _ms(log: RequestLog, moment: datetime) -> int:
    return max(0, int((moment - log.entries[0].at).total_seconds() * 1000))
