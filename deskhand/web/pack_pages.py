"""The pages that packs add to the desk, and the routes behind them."""

from collections.abc import Iterator
from dataclasses import replace
from inspect import getdoc
from typing import Annotated, Any, get_type_hints

from fastapi import APIRouter, Depends, FastAPI, Query
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Field, create_model

from deskhand.core.errors import InvalidInput, Missing
from deskhand.core.language.voice import headline
from deskhand.core.model import Record
from deskhand.core.staff import Member, Right
from deskhand.core.text import Language, clean_json
from deskhand.core.tools import NotFound, ToolError
from deskhand.db.connection import Queryable, short_transaction
from deskhand.packs.loading.agent import Agent
from deskhand.packs.loading.registry import Registry
from deskhand.sdk.pages import StaffCall
from deskhand.sdk.tools import Context
from deskhand.web.outages import promptly
from deskhand.web.pages import STATIC
from deskhand.web.problems import documented
from deskhand.web.service import AnyStaff, Here, Reads, needs

router = APIRouter(include_in_schema=False)


class PackPage(Record, frozen=True):
    name: str
    pack: str
    title: str
    right: Right
    module: str
    is_in_use: bool


class Business(Record, frozen=True):
    name: str
    title: str
    hint: str | None  # of what to ask it
    is_default: bool


@router.get("/packs", dependencies=[Depends(needs("serve"))])
async def list_packs(here: Here, language: Reads = None) -> list[Business]:
    """For staff to choose from in the chat."""
    found, settings = [], here.client.settings
    for name, agent in here.client.registry.agents.items():
        say = agent.voice(language or settings.language)
        title, hint = agent.pack.title, agent.pack.hint
        found.append(
            Business(
                name=name,
                title=say.pick(title) if title else name.capitalize(),
                hint=say.pick(hint) if hint else None,
                is_default=name == settings.pack,
            )
        )
    return found


@router.get("/pages")
async def list_pages(here: Here, member: AnyStaff, language: Reads = None) -> list[PackPage]:
    found = []
    for pack, agent in here.client.registry.agents.items():
        ctx = _context(agent, here.client.pool, member, language)
        for page in agent.pack.pages:
            own = {"title": ctx.say.pick(page.title), "module": f"packs/{pack}/{page.name}.js"}
            is_in_use = not page.is_in_use or await promptly(page.is_in_use(ctx))
            found.append(
                PackPage(name=page.name, pack=pack, right=page.right, is_in_use=is_in_use, **own)
            )
    return found


def add_pages(app: FastAPI, registry: Registry) -> None:
    for pack, agent in registry.agents.items():
        for page in agent.pack.pages:
            app.add_route(f"/{page.name}", lambda _: FileResponse(STATIC / "desk.html"))
        if agent.pack.pages:
            app.mount(f"/packs/{pack}", StaticFiles(directory=agent.pack.folder / "pages"))


def routers(registry: Registry) -> Iterator[APIRouter]:
    for pack, agent in registry.agents.items():
        for call in agent.pack.calls:
            yield _router_for(pack, call)


def _context(agent: Agent, db: Queryable, member: Member, language: Language | None) -> Context:
    say = agent.voice(language or agent.settings.language)
    return replace(agent.context(db), staff=member.name, say=say)


def _router_for(pack: str, call: StaffCall) -> APIRouter:
    *_, own, result = get_type_hints(call.run).values()
    whole = create_model(
        own.__name__,
        __base__=own,
        language=(Language | None, Field(None, description="The reader's; by default the shop's")),
    )

    async def run(here: Here, member: Member, given: Any, db: Queryable) -> Any:
        ctx = _context(here.client.registry[pack], db, member, given.language)
        args = own(**clean_json(given.model_dump(exclude={"language"})))
        try:
            return await call.run(ctx, member, args)
        except ToolError as error:
            kind = Missing if isinstance(error, NotFound) else InvalidInput
            raise kind(headline(ctx.say(error.phrase, **error.values))) from None

    async def write(here: Here, member: Member, given: Any) -> Any:
        async with short_transaction(here.client.pool) as db:
            return await run(here, member, given, db)

    async def answer(here: Here, member: AnyStaff, given: Any) -> Any:
        is_read = call.method == "GET"
        work = run(here, member, given, here.client.pool) if is_read else write(here, member, given)
        return await promptly(work)

    answer.__annotations__["given"] = Annotated[whole, Query()] if call.method == "GET" else whole
    own_router = APIRouter(tags=["Work"], dependencies=[Depends(needs(call.right))])
    own_router.add_api_route(
        f"/api/{pack}/{call.name}",
        answer,
        methods=[call.method],
        name=f"{pack}_{call.name}",
        description=getdoc(call.run),
        response_model=result,
        responses=documented(400, 409, 413),
    )
    return own_router
