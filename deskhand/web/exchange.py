"""Accepting a request and waiting for its first reply, for every route that starts one."""

import time
from typing import Annotated, Any

from fastapi import Query, Response

from deskhand.core.errors import Missing
from deskhand.core.events import Received
from deskhand.core.events.views import RequestView, customer_view_of, view_of
from deskhand.db import conversations
from deskhand.db.listener import rung
from deskhand.web.outages import Outage, check_temporal, promptly
from deskhand.web.problems import documented
from deskhand.web.service import Service
from deskhand.web.tokens import Bearer

WAIT_SECONDS = 120
CHECK_SECONDS = 3  # of silence, before asking whether the services are still there
CLOSING_SECONDS = 3

Wait = Annotated[float, Query(ge=0, le=900, description="Seconds to wait for the first reply")]


class Request(RequestView, frozen=True):
    temporal_url: str | None = None


RESPONSES: dict[int | str, dict[str, Any]] = {
    202: {"model": Request, "description": "It is accepted, and has no reply yet"},
    **documented(400, 409, 413),
}


async def request_for(here: Service, bearer: Bearer, request_id: str) -> Request:
    client = here.client
    log = await promptly(client.log(request_id))
    # A visitor's conversation can change hands, and a customer's may have begun as a visitor's.
    if not bearer.staff and (
        log.received.visitor or log.received.customer_id != bearer.customer_id
    ):
        known = await promptly(conversations.find(client.pool, log.conversation_id))
        if not (known and bearer.may_read(known)):
            raise Missing(request_id)
    say = client.voice_for(log.caller)
    if not bearer.staff:
        return Request(**dict(customer_view_of(log, client.installation, say)))
    view = view_of(log, client.installation, say)
    return Request(**dict(view), temporal_url=client.link_to(view.workflow_id))


async def exchange(
    here: Service,
    bearer: Bearer,
    message: Received,
    response: Response,
    *,
    conversation_id: str | None,
    request_id: str | None,
    wait: float,
) -> Request:
    client, limit = here.client, here.client.settings.http_messages_per_minute
    most = client.settings.max_backlog
    request_id = await promptly(
        client.accept(message, conversation_id, request_id, limit, max_backlog=most)
    )
    try:
        request = await request_for(here, bearer, request_id)
        if request.status == "working":  # else it is a repeat, which needs no Temporal
            await promptly(client.start(request_id, message), "Temporal")
            request = await _first_reply(here, bearer, request, wait)
    except Outage as outage:
        raise Outage(outage.service, kept_as=request_id) from outage
    response.status_code = 202 if request.status == "working" else 200
    return request


async def _first_reply(here: Service, bearer: Bearer, request: Request, wait: float) -> Request:
    deadline = time.monotonic() + wait
    with here.client.listener.bell(request.conversation_id) as bell:
        while True:
            bell.clear()
            request = await request_for(here, bearer, request.request_id)
            if here.is_closing:
                deadline = min(deadline, time.monotonic() + CLOSING_SECONDS)
            left = deadline - time.monotonic()
            if request.status != "working" or left <= 0:
                return request
            await rung(bell, min(left, CHECK_SECONDS))
            if not bell.is_set() and left > CHECK_SECONDS:
                await check_temporal(here.client)
