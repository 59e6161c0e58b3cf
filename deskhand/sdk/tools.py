"""Declaring a tool, and what it may rely on while it runs."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from inspect import cleandoc
from typing import Any, TypeVar, cast, get_type_hints

import asyncpg
from pydantic import BaseModel

from deskhand.core.actions import Mandate, Report, Verdict
from deskhand.core.earlier import Earlier
from deskhand.core.language.voice import Voice
from deskhand.core.model import Json
from deskhand.core.text import Language, base_of
from deskhand.core.tools import Args, Chained, Preference, Result, Signature
from deskhand.db import actions, preferences
from deskhand.db.connection import Connection, Queryable
from deskhand.sdk.actions import Actions
from deskhand.settings import Settings
from deskhand.settings.shop import shop_for

A = TypeVar("A", bound=Args)


@dataclass(frozen=True)
class Context:
    """What a tool may rely on. The customer is None for a guest, a visitor and staff."""

    db: Queryable
    customer_id: str | None
    staff: str | None
    now: datetime
    settings: Settings
    say: Voice
    pack: str = field(kw_only=True)  # its name; for one that extends another, that other's
    live: Mapping[str, "Tool"] = field(default_factory=dict, kw_only=True)  # see `Live.records`
    earlier: Earlier = field(default_factory=Earlier, kw_only=True)  # see `Chained`
    # For a pack to keep what it has fetched. It lasts for one call of a tool, or one plan.
    memo: dict[str, Any] = field(default_factory=dict, kw_only=True, compare=False, repr=False)

    @property
    def language(self) -> Language:
        """Without its region: `pt` where `say.language` is `pt-BR`."""
        return base_of(self.say.language)

    @property
    def hours(self) -> str:
        """When staff are there, as the shop wrote it, or empty."""
        return shop_for(self.settings).hours

    @property
    def actions(self) -> Actions:
        return Actions(self.db, self.pack, self.customer_id, self.say)

    async def preferences(self) -> list[Preference]:
        """What the customer has told this pack to remember, the latest first."""
        kept = await preferences.of_customer(self.db, self.customer_id) if self.customer_id else []
        return [(one.kind, one.value) for one in kept if one.pack == self.pack]


@dataclass(frozen=True, kw_only=True)
class Tool(Signature):
    run: Callable[[Context, Any], Awaitable[Result]]

    @property
    def looks_back(self) -> bool:
        """Whether it reads its request's earlier steps."""
        return bool(self.allowed or self.terminal or issubclass(self.args, Chained))


def tool(
    *,
    backend: str,
    public: bool = False,
    for_staff: bool = False,
    local: bool = False,
    timeout: float | None = None,
    attempts: int | None = None,
    terminal: bool = False,
    interim: bool = False,
    each: str | None = None,
    allowed: Callable[[Earlier], bool] | None = None,
) -> Callable[[Callable[[Context, A], Awaitable[Result]]], Tool]:
    """Declare a read tool. Its name, description, arguments and result are the function's.

    `backend` is the source named for its facts, and the unit by which calls are limited.
    A `public` tool returns nothing personal. A `local` one is quick, and reads only `ctx.db`.
    """

    def declare(run: Callable[[Context, A], Awaitable[Result]]) -> Tool:
        hints = get_type_hints(run)
        if len(hints) != 3 or "return" not in hints:
            raise TypeError(f"write `async def {run.__name__}(ctx: Context, args: A) -> R`")
        _, args, result = hints.values()
        return Tool(
            name=run.__name__,
            description=" ".join(cleandoc(run.__doc__ or "").split()),
            args=args,
            result=result,
            backend=backend,
            public=public,
            for_staff=for_staff,
            local=local,
            timeout=timeout,
            attempts=attempts,
            terminal=terminal,
            interim=interim,
            each=each,
            allowed=allowed,
            run=run,
        )

    return declare


@dataclass(frozen=True, kw_only=True)
class ModelStep(Tool):
    """A step that a model improves. `run` is its fallback, whose result is also the draft."""

    prompt: str
    schema: type[BaseModel]
    show: Callable[[Context, Any], str | Json | None]
    adopt: Callable[[Context, Any, Any], Awaitable[Result]]


def model_step(
    *,
    prompt: str,
    schema: type[BaseModel],
    show: Callable[[Context, Any], str | Json | None],
    adopt: Callable[[Context, Any, Any], Awaitable[Result]],
) -> Callable[[Tool], ModelStep]:
    """Make a tool the fallback of a model step. The engine calls the model; the tool never does.

    `show` gives the model its data from the tool's result, or None if there is nothing to ask.
    `adopt` joins that result with the model's answer, an instance of `schema`.
    """

    def declare(fallback: Tool) -> ModelStep:
        # The engine bounds the wait for a model, and each pause for a busy one costs an attempt.
        fields: dict[str, Any] = vars(fallback) | {
            "timeout": 86_400,
            "attempts": 12,
            "local": False,
        }
        return ModelStep(**fields, prompt=prompt, schema=schema, show=show, adopt=adopt)

    return declare


@dataclass(frozen=True)
class Write(Context):
    """What a write tool may rely on. While it commits, `db` is the engine's transaction."""

    asked_at: datetime
    key: str  # the idempotency key; empty until there is an action
    report: Report | None = None  # of the outside work that its verdict awaited
    verdict: Verdict | None = None  # the last one on this action, when it is judged again
    receipt: Report | None = None  # of the goods that it awaited
    mandate: Mandate | None = None  # if staff ask for it on the customer's behalf

    @property
    def in_transaction(self) -> bool:
        """Whether this is the last judging or the commit, so that a lock lasts until the end."""
        return not isinstance(self.db, asyncpg.Pool)

    async def lock(self, resource: str) -> None:
        """Keep writes to a further resource waiting until this one's transaction has ended."""
        await actions.lock_resource(cast("Connection", self.db), resource)


@dataclass(frozen=True)
class Sender:
    """How a write reaches a live backend. `reach` sends nothing, and raises if it is away."""

    reach: Callable[[], Awaitable[object]]
    send: Callable[[Write, Any, Verdict], Awaitable[Json]]
    takes_key: bool
    # After a lost answer: whether the backend shows it as made. Raises as `send` does.
    follow_up: Callable[[Write, Verdict], Awaitable[bool]] | None = None
    # After a restore: the same, by its key alone, since its verdict may have no request yet.
    look_up: Callable[[Write, Verdict], Awaitable[bool]] | None = None
    # After staff have found it made: a last step that moves no money, and is safe to repeat.
    finish: Callable[[Write, Verdict], Awaitable[None]] | None = None


@dataclass(frozen=True, kw_only=True)
class WriteTool(Signature):
    """A tool that changes something, and so runs only through the gates that `judge` names.

    `judge` writes nothing, and runs again just before `commit`. A tool that writes outside our
    database needs `find`, which returns the result already stored under the key, if any.
    `verbs` is a pattern for the words that restate it in a yes, such as "refund".
    """

    judge: Callable[[Write, Any], Awaitable[Verdict]]
    commit: Callable[[Write, Verdict], Awaitable[Result]]
    find: Callable[[Write], Awaitable[Result | None]] | None = None
    # What staff should know before they carry it out, read afresh each time that it is shown.
    caution: Callable[[Write, Verdict], Awaitable[str]] | None = None
    # Why a report on the work that it awaits cannot be taken, if it cannot.
    check_report: Callable[[Write, Verdict, Report], Awaitable[str | None]] | None = None
    # Whether that work is this technician's to see and report. By default none is.
    is_for: Callable[[Write, Verdict, str], Awaitable[bool]] | None = None
    sender: Sender | None = None  # a connector's; `commit` then only keeps our own books
    verbs: str = "(?!)"
    writes: bool = True
