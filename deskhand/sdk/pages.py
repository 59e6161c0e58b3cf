"""For a pack that gives staff pages of its own, and the routes behind them."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from deskhand.core.errors import Conflict, Missing
from deskhand.core.staff import Member, Right, name_key
from deskhand.core.text import Language
from deskhand.sdk.tools import Context

__all__ = ["Conflict", "DeskPage", "Member", "Missing", "StaffCall", "name_key"]


@dataclass(frozen=True)
class StaffCall:
    """A route at /api/PACK/NAME, which answers at once.

    `run` is `async (ctx, member, args) -> result`, and its annotations and docstring describe the
    route. The arguments are the query of a GET, or the body of a POST, which runs in a transaction.
    """

    name: str
    run: Callable[[Context, Member, Any], Awaitable[BaseModel]]
    method: Literal["GET", "POST"] = "GET"
    right: Right = "serve"


@dataclass(frozen=True)
class DeskPage:
    """A page at /NAME, drawn by the `Page` that pages/NAME.js in the pack's folder exports."""

    name: str
    title: Mapping[Language, str]
    right: Right = "serve"
    # If not, the bar leaves it out.
    is_in_use: Callable[[Context], Coroutine[Any, Any, bool]] | None = None
