"""Every error as a status and `{"error": "cause and remedy"}`."""

from collections.abc import Mapping
from typing import Any, Literal

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deskhand.core.errors import (
    Conflict,
    DeskhandError,
    Forbidden,
    InvalidInput,
    Missing,
    NoAccount,
    NotTheirs,
    Overloaded,
    SignedOut,
    TooFast,
    explain_one,
    model_in,
)
from deskhand.core.model import Record
from deskhand.core.text import clean
from deskhand.desk.approvals import TooLate
from deskhand.web.outages import Outage
from deskhand.web.tokens import BadToken

MAX_BODY_BYTES = 128 * 1024
MAX_HOOK_BYTES = 4 * 1024 * 1024  # a shop sends a whole product, with all its variants

_MEANINGS = {
    400: "The body cannot be read",
    401: "The token is missing, not valid or expired",
    403: "It is for staff or for another role, or belongs to somebody else",
    404: "There is no such thing, or none of the caller's",
    409: "The request id is in use for something else, or it is too late",
    413: "The body or the message is too large",
    415: "The file is not a photo or a PDF",
    422: "The input is wrong",
    429: "Too many calls; see `Retry-After`",
    503: "A service is away, or too many messages wait. A message with a `request_id` here is kept",
}


Code = Literal["signed_out", "network_limit"]


class Problem(Record, frozen=True):
    error: str
    # For a client that has its own words, where the status says too little.
    code: Code | None = None
    request_id: str | None = None


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": _MEANINGS[status]} for status in statuses}


def explain_errors(app: FastAPI) -> None:
    for kind in (DeskhandError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _respond)


async def _respond(request: Request, error: Exception) -> JSONResponse:
    match error:
        case HTTPException(status_code=404, detail="Not Found"):
            return _problem(404, "Nothing is served at that path. /docs lists the routes.")
        case HTTPException(status_code=405):
            cause = f"That path does not take {request.method}. /docs lists the routes."
            return _problem(405, cause, error.headers)
        case HTTPException():
            return _problem(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            return _problem(422, _mistakes(request, error))
        case BadToken():
            return _problem(401, error, {"WWW-Authenticate": "Bearer"})
        case Forbidden():
            return _problem(403, error)
        case SignedOut():
            cause = (
                "Your sign-in to that conversation has ended. Sign in again on the shop's site, "
                "or begin a new conversation."
            )
            return _problem(403, cause, code="signed_out")
        case NotTheirs():
            return _problem(403, "That conversation is somebody else's. Choose another id.")
        case NoAccount():
            return _problem(404, error)
        case Missing():  # in the same words whether it is nobody's or somebody else's
            return _problem(404, "Nothing was found by that id. Check it.")
        case Conflict() | TooLate():
            return _problem(409, error)
        case InvalidInput():
            return _problem(422, error)
        case TooFast():
            code: Code | None = "network_limit" if error.of_a_network else None
            return _problem(429, error, {"Retry-After": str(error.seconds)}, code=code)
        case Overloaded():
            return _problem(503, error, {"Retry-After": str(error.seconds)})
        case Outage():
            return _problem(503, error, {"Retry-After": "5"}, error.kept_as)
        case DeskhandError():
            raise error  # it is for the operator: the server logs it, and answers as below
    return _problem(500, "Something went wrong on our side. The server's log has the cause.")


def _problem(
    status: int,
    cause: object,
    headers: Mapping[str, str] | None = None,
    request_id: str | None = None,
    code: Code | None = None,
) -> JSONResponse:
    problem = Problem(error=clean(str(cause)), code=code, request_id=request_id)
    return JSONResponse(problem.model_dump(exclude_none=True), status, headers)


def _mistakes(request: Request, error: RequestValidationError) -> str:
    if isinstance(error.body, bytes) or error.errors()[0]["type"] == "json_invalid":
        return "Send the body as valid JSON, with `Content-Type: application/json`."
    body = getattr(request.scope.get("route"), "body_field", None)
    model = model_in(body.field_info.annotation) if body else None
    return "; ".join(
        explain_one(
            mistake | {"loc": mistake["loc"][1:] or mistake["loc"]},
            model if mistake["loc"][0] == "body" else None,
        )
        for mistake in error.errors()[:10]
    )


class BodyLimit:
    """Starlette has such a limit, but answers in plain text that does not say what it is."""

    def __init__(self, app: ASGIApp, but_for: str) -> None:
        self._app = app
        self._but_for = but_for  # the path of a route that has a limit of its own

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        declared, size = int(Headers(scope=scope).get("content-length", 0)), 0
        most = MAX_HOOK_BYTES if scope["path"].startswith("/hooks/") else MAX_BODY_BYTES

        async def limited() -> Message:
            nonlocal size
            if declared <= most:
                message = await receive()
                size += len(message.get("body", b""))
                if size <= most:
                    return message
            raise HTTPException(413, f"The body is larger than {most:,} bytes. Send less.")

        is_limited = scope["method"] == "POST" and scope["path"] != self._but_for
        await self._app(scope, limited if is_limited else receive, send)
