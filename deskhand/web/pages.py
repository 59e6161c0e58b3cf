"""The pages: static files that hold no data, and the packs' words for what they show."""

from collections.abc import Sequence
from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deskhand.core.text import Language, known_language
from deskhand.settings.shop import shop_for
from deskhand.web.service import Here, WithToken

STATIC = Path(__file__).with_name("static")
DESK_PAGES = ("inbox", "customers", "runs", "insights", "account", "team")

_TERMS = (
    "tool",
    "source",
    "field",
    "spec",
    "status",
    "value",
    "category",
    "unit",
    "basis",
    "subject",
    "outcome",
)

router = APIRouter(include_in_schema=False)


@router.get("/shop")
async def shop(here: Here, _: WithToken) -> dict[str, str]:
    """What a customer may know of the shop's file."""
    return shop_for(here.client.settings).model_dump(include={"name", "hours"})


@router.get("/wording")
async def wording(here: Here, language: str = "") -> dict[str, str | dict[str, str]]:
    """The phrases that customers read, and the shop's zone. `language` is whatever a page declares."""
    settings = here.client.settings
    try:
        language = known_language(language)
    except ValueError:
        language = settings.language
    say = here.client.registry[settings.pack].voice(language)
    phrases = {
        key.removeprefix("page."): str(say.pick(texts))
        for key, texts in say.phrases.items()
        if key.startswith("page.")
    }
    return {"language": language, "time_zone": settings.timezone.key, "phrases": phrases}


@router.get("/terms")
async def terms(here: Here, caller: WithToken, language: Language) -> dict[str, dict[str, str]]:
    """By pack, what it calls its tools, sources and fields."""
    bearer, _ = caller
    return {
        name: {
            key: agent.voice(language).pick(phrase)
            for key, phrase in agent.phrases.items()
            if key.partition(".")[0] in _TERMS
        }
        for name, agent in here.client.registry.agents.items()
        if bearer.staff or not agent.pack.for_staff
    }


def add_pages(app: FastAPI) -> None:
    """Addresses are relative throughout, so a proxy can serve it all under a path of its own."""
    app.add_route("/chat", lambda _: FileResponse(STATIC / "page.html"))
    for name in DESK_PAGES:
        app.add_route(f"/{name}", lambda _: FileResponse(STATIC / "desk.html"))
    app.add_route("/docs", lambda _: FileResponse(STATIC / "docs.html"))
    app.add_route("/", lambda _: RedirectResponse("chat"))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/swagger", StaticFiles(packages=[("fastapi_swagger", "resources")]))


class SafeHeaders:
    """A page can run only our own scripts, and can be framed only by the shop's own sites."""

    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        self._app = app
        framers = " ".join(origins) or "'none'"
        self._policy = (
            "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'; "
            "img-src 'self' data: blob:; "  # Swagger UI's icons, and photos fetched with a token
            f"frame-ancestors {framers}"
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Content-Security-Policy", self._policy)
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "no-referrer"
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
            await send(message)

        await self._app(scope, receive, with_headers)
