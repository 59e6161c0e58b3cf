"""For staff: the routes that packs declare to start work, and reporting how outside work went."""

from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter, Depends, Response
from pydantic import Field, create_model

from deskhand.core.actions import Report
from deskhand.core.events.views import ActionView
from deskhand.core.model import Written
from deskhand.core.text import Language
from deskhand.core.tools import Name
from deskhand.desk.approvals import Waiting
from deskhand.desk.work import report_work, stop_work, waiting_work
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import compose
from deskhand.sdk.pack import StaffRoute
from deskhand.web.exchange import RESPONSES, WAIT_SECONDS, Request, Wait, exchange
from deskhand.web.outages import promptly
from deskhand.web.problems import documented
from deskhand.web.service import AnyStaff, Here, Reads, Serving, SignedIn, needs

router = APIRouter(tags=["Work"], dependencies=[Depends(needs("work"))])


class WorkReport(Written, frozen=True):
    outcome: Name = Field(description="One of the action's `awaits`")
    note: str | None = Field(None, max_length=2000)
    items: list[Name] = Field(
        [], description="With `received_in_part`, a SKU for each unit; of a repair, the ids picked"
    )


@router.get("/work")
async def list_work(here: Here, member: AnyStaff, language: Reads = None) -> list[Waiting]:
    """Returns to receive, tasks, claims and repairs, oldest first. A technician gets their own."""
    return await promptly(waiting_work(here.client, language, member))


@router.post("/work/{action_id}/report", responses=documented(400, 409, 413))
async def report(here: Here, member: AnyStaff, action_id: str, body: WorkReport) -> ActionView:
    """Say how the work went, in the token's name. Sending the same report again is harmless."""
    written = Report(**dict(body), by=member.name)
    return await promptly(report_work(here.client, action_id, written, member))


@router.post("/work/{action_id}/stop", responses=documented(409))
async def stop(here: Here, member: Serving, action_id: str) -> list[ActionView]:
    """Stop waiting, and release what the work holds."""
    return await promptly(stop_work(here.client, action_id, member.name))


def pack_routers(registry: Registry) -> Iterator[APIRouter]:
    for pack, agent in registry.agents.items():
        for route in agent.pack.routes:
            yield _router_for(pack, route)


def _router_for(pack: str, route: StaffRoute) -> APIRouter:
    """The pack's own body, with the fields that every way of starting a request has."""
    whole_body = create_model(
        route.body.__name__,
        __base__=route.body,
        request_id=(str | None, Field(None, description="Makes a repeat of the call safe")),
        conversation_id=(str | None, Field(None, description="By default a new one")),
        language=(Language | None, Field(None, description="Of the replies")),
    )

    async def start(
        here: Here, bearer: SignedIn, body: Any, response: Response, wait: Wait = WAIT_SECONDS
    ) -> Request:
        own = {name: getattr(body, name) for name in route.body.model_fields}
        plan = route.plan(route.body.model_construct(**own))
        message = compose(
            here.client.registry, plan, pack=pack, staff=bearer.staff, language=body.language
        )
        return await exchange(
            here,
            bearer,
            message,
            response,
            conversation_id=body.conversation_id,
            request_id=body.request_id,
            wait=wait,
        )

    start.__annotations__["body"] = whole_body
    own_router = APIRouter(tags=["Work"], dependencies=[Depends(needs("serve"))])
    name = f"{pack}_{route.path.strip('/').replace('/', '_')}"
    own_router.post(route.path, name=name, description=route.summary, responses=RESPONSES)(start)
    return own_router
