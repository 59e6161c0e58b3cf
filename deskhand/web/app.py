"""Putting the routes, the pages and the guards together."""

import asyncio
from typing import Literal

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from deskhand.ops.telemetry.asgi import Measured
from deskhand.web import (
    accounts,
    approvals,
    attachments,
    chat,
    chatwoot,
    customers,
    drafts,
    handoffs,
    history,
    hooks,
    insights,
    offers,
    pack_pages,
    pages,
    queue,
    runs,
    visitors,
    widget,
    work,
)
from deskhand.web.outages import check_postgres, check_temporal, check_workers
from deskhand.web.problems import BodyLimit, documented, explain_errors
from deskhand.web.service import Here, Service

_DESCRIPTION = """\
Send `Authorization: Bearer TOKEN`, with a token from `deskhand token` or from the shop's own login.
Money is a decimal string. Expect new fields, new events and new status values."""


def create_app(service: Service) -> FastAPI:
    app = FastAPI(
        title="Deskhand",
        version="1",
        description=_DESCRIPTION,
        docs_url=None,  # FastAPI's own pages load their scripts from a CDN
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    usual_errors = documented(401, 403, 404, 422, 429, 503)
    for router in (
        chat.router,
        attachments.router,
        visitors.router,
        accounts.router,
        queue.router,
        approvals.router,
        customers.router,
        handoffs.router,
        drafts.router,
        runs.router,
        history.router,
        insights.router,
        work.router,
        pages.router,
        pack_pages.router,
    ):
        app.include_router(router, prefix="/api", responses=usual_errors)
    registry = service.client.registry
    for router in (*work.pack_routers(registry), *pack_pages.routers(registry)):
        app.include_router(router, responses=usual_errors)
    app.include_router(chatwoot.router)
    app.include_router(hooks.router)
    app.get("/healthz", tags=["Operating"], responses=documented(503))(health)
    app.include_router(offers.router)
    app.include_router(widget.router)
    pages.add_pages(app)
    pack_pages.add_pages(app, registry)
    explain_errors(app)

    app.add_middleware(BodyLimit, but_for="/api/attachments")
    app.add_middleware(pages.SafeHeaders, service.origins)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=service.origins,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "Last-Event-ID"],
        expose_headers=["Retry-After"],
    )
    app.add_middleware(Measured)
    return app


async def health(here: Here) -> dict[Literal["status"], Literal["ok"]]:
    """Whether this process can reach Postgres and Temporal, and a worker is at work."""
    await asyncio.gather(check_postgres(here.client), check_temporal(here.client))
    await check_workers(here.client)
    return {"status": "ok"}
