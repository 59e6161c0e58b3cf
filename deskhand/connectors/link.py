"""One tool's way to its backend: what is sent, and who may see what comes back."""

import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_precision
from jmespath.exceptions import JMESPathError

from deskhand.connectors.answers import (
    belongs_to,
    fields_of,
    meets,
    misspelling_in,
    names_no_owner,
    search,
)
from deskhand.connectors.backend import Backend, Operation
from deskhand.connectors.config import ToolConfig
from deskhand.connectors.paging import Answer, read_pages
from deskhand.connectors.refusals import Absent, Forbidden, Refusal
from deskhand.core.actions import Verdict
from deskhand.core.model import Json
from deskhand.core.plans.references import references_in, resolve
from deskhand.core.tools import IS_ID, Args, InDoubt, NotFound, NotSent, TurnedDown, Unavailable
from deskhand.sdk.tools import Context, Write

logger = logging.getLogger(__name__)

CUSTOMER, KEY = "$caller.customer_id", "$action.key"
OF_THE_CALLER = (CUSTOMER, "$caller.staff", "$caller.language")
AMOUNTS = ("$action.amount", "$action.minor_units")
OF_THE_MONEY = (*AMOUNTS, "$action.currency")


def sent_by(config: ToolConfig, args: type[Args], unsent: Collection[str] = ()) -> Json:
    if config.send is not None:
        return config.send
    return {name: f"$args.{name}" for name in args.model_fields if name not in unsent}


def references_of(sent: Json) -> set[str]:
    return set(map(str, references_in(sent)))


@dataclass(frozen=True)
class Link:
    backend_called: Callable[[str], Backend]
    call: str
    sent: Json
    config: ToolConfig
    named: Collection[str] = ()  # as in `Live`

    @property
    def backend(self) -> Backend:
        return self.backend_called(self.config.backend)

    @property
    def takes_key(self) -> bool:
        return KEY in references_of(self.sent)

    def check_caller(self, ctx: Context) -> None:
        is_personal = self.config.owner and not ctx.staff
        if ctx.customer_id is None and (is_personal or CUSTOMER in references_of(self.sent)):
            raise NotFound("connector.sign_in")

    async def reach(self) -> None:
        await self.backend.operation(self.call, self.sent, afresh=True)

    async def read(self, ctx: Context, args: Args) -> Answer:
        """What is somebody else's looks exactly like what does not exist."""
        self.check_caller(ctx)
        owner = None if ctx.staff else self.config.owner
        answer = await self._find(ctx, args)
        if answer and (not owner or self._is_theirs(ctx, answer, owner)):
            return answer
        ids = [value for name, value in args if value and name in ids_of(type(args))]
        phrase = "connector.not_found" if owner else "connector.no_record"
        raise NotFound(phrase, what=ids or ctx.say("connector.that"))

    async def _find(self, ctx: Context, args: Args) -> Answer | None:
        """None only if the backend has said that there is no such record."""
        config = self.config
        seconds = (config.timeout or ctx.settings.step_timeout) / 2
        try:
            operation, arguments = await self._prepared(
                {"args": _without_blanks(args, args.model_dump()), "caller": _caller(ctx)}
            )
            body, is_cut = await read_pages(
                self.backend, operation, arguments, config.pages, seconds
            )
        except Refusal as refusal:
            if self._means_absent(refusal):
                return None
            logger.warning("%s turned down %s: %s", self.backend.name, self.call, refusal)
            if isinstance(refusal, Forbidden):
                raise NotSent(
                    f"{self.backend.name}: the credentials may not use {self.call}"
                ) from None
            remedy = "If that means there is no such record, say so in the tool's `not_found_if`"
            raise Unavailable(f"{self.backend.name}: {refusal}. {remedy}") from None
        body = self.backend.without_secrets(body)
        if meets(config.not_found_if, body) or self._is_refusal(body):
            return None
        return Answer(body, is_cut)

    def _means_absent(self, refusal: Refusal) -> bool:
        # If the backend does not know who is asking, it is we who are forbidden.
        is_not_theirs = isinstance(refusal, Forbidden) and CUSTOMER in references_of(self.sent)
        is_declared = meets(self.config.not_found_if, refusal.answer)
        return isinstance(refusal, Absent) or is_not_theirs or is_declared

    def _is_theirs(self, ctx: Context, answer: Answer, owner: str) -> bool:
        if names_no_owner(answer.body, owner):
            logger.warning("An answer to %s has no %s, so it is withheld", self.call, owner)
            if answer.is_cut or meets("error || errors || text", answer.body):
                raise Unavailable(f"{self.backend.name} answered {self.call} with no record")
        return belongs_to(ctx.customer_id, answer.body, owner)

    async def write(self, ctx: Write, args: Args, verdict: Verdict) -> Json:
        amount, currency = verdict.to_customer, verdict.currency
        action = {"key": ctx.key, "amount": amount, "currency": currency}
        action["minor_units"] = currency and int(amount.scaleb(get_currency_precision(currency)))
        judged = _without_blanks(args, _as_judged(args, verdict, self.named))
        values = {"args": judged, "caller": _caller(ctx), "action": action}
        _, arguments = await self._prepared(values)
        answer = self.backend.without_secrets((await self.backend.call(self.call, arguments)).body)
        if self._is_refusal(answer):
            raise TurnedDown(f"the answer meets `{self.config.refused_if}`")
        if self.config.refused_if and (slip := misspelling_in(self.config.refused_if, answer)):
            raise InDoubt(f"it may have been refused: `refused_if` reads {slip}")
        try:
            return fields_of(answer, self.config) if self.config.result else {}
        except JMESPathError:  # it has been made all the same
            logger.warning("The answer to %s does not fit its `result`", self.call)
            return {}

    async def _prepared(self, values: Json) -> tuple[Operation, Json]:
        operation = await self.backend.operation(self.call, self.sent)
        return operation, operation.arguments(resolve(self.sent, values))

    def _is_refusal(self, answer: Any) -> bool:
        return bool(self.config.refused_if and search(self.config.refused_if, answer))


def ids_of(args: type[Args]) -> list[str]:
    return [name for name, field in args.model_fields.items() if IS_ID in field.metadata]


def _caller(ctx: Context) -> Json:
    return {"customer_id": ctx.customer_id, "staff": ctx.staff, "language": ctx.say.language}


def _without_blanks(args: Args, values: Json) -> Json:
    """A model often gives "" for what it means to leave out, and a backend may clear a field by it."""
    fields = type(args).model_fields
    return {
        name: None if value in ("", []) and not fields[name].is_required() else value
        for name, value in values.items()
    }


def _as_judged(args: Args, verdict: Verdict, named: Collection[str]) -> Json:
    """What was checked and confirmed, in place of what was typed: the order's own id, its SKUs."""
    return {
        name: typed
        if isinstance(typed, Decimal)
        else verdict.effect.get(name, verdict.name if name in named else typed)
        for name, typed in args
    }
