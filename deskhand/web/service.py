"""What one API process's routes share, and how they find out who is calling."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from deskhand.core.errors import TooFast
from deskhand.core.staff import DEFAULT_ROLE, Member, Right
from deskhand.core.text import Language
from deskhand.db import staff as accounts
from deskhand.desk.approvals import Staff
from deskhand.runtime.client import Client
from deskhand.web.outages import promptly
from deskhand.web.tokens import BadToken, Bearer, Tokens

CALLS_PER_MESSAGE = 20


class Service:
    def __init__(self, client: Client, tokens: Tokens) -> None:
        self.client = client
        self.tokens = tokens
        self.staff = Staff(client)
        self.origins = client.settings.http_origins.replace(",", " ").split()
        # Streams leave half of the pool to everything else.
        self.stream_slots = asyncio.Semaphore(client.settings.database_connections // 2)
        self.is_closing = False
        self._minute = 0
        self._calls: Counter[str] = Counter()

    def close(self) -> None:
        """Have streams end, and calls that wait for a reply answer with what there is."""
        self.is_closing = True
        self.client.listener.ring_all()

    async def member(self, bearer: Bearer) -> Member:
        """Read on every call, so that signing out, a removal and a new role work at once."""
        if await accounts.is_signed_out(self.client.pool, bearer.digest):
            raise BadToken("This session has ended. Sign in again.")
        if restored_at := self.client.installation.in_doubt_before:
            if bearer.issued_at is None:
                raise BadToken(
                    "This shop was restored from a backup, so a staff token needs `iat`."
                )
            if bearer.issued_at < restored_at.timestamp():
                raise BadToken("This session has ended. Sign in again.")
        account = await accounts.find(self.client.pool, bearer.name)
        if account is None:
            return Member(name=bearer.name, role=bearer.staff_role or DEFAULT_ROLE)
        if account.role is None:
            raise BadToken(f"{account.name} has been removed from the staff.")
        if bearer.issued_at is None and account.removed_at:
            raise BadToken(f"{account.name} was once removed, so a token in that name needs `iat`.")
        endings = filter(None, (account.removed_at, account.password_set_at))
        if bearer.issued_at is not None and any(
            bearer.issued_at < one.timestamp() for one in endings
        ):
            raise BadToken("This session has ended. Sign in again.")
        return Member(name=account.name, role=account.role)

    def count_call(self, caller: str, *, of_a_network: bool = False) -> None:
        """A wide limit on calls of any kind, kept in memory so that a flood costs Postgres nothing."""
        minute, second = divmod(int(time.monotonic()), 60)
        if minute != self._minute:
            self._minute, self._calls = minute, Counter()
        self._calls[caller] += 1
        most = CALLS_PER_MESSAGE * self.client.settings.http_messages_per_minute
        if self._calls[caller] > most:
            raise TooFast(f"{most} calls", 60 - second, of_a_network=of_a_network)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Here = Annotated[Service, Depends(_service)]
Reads = Annotated[Language | None, Query(description="The reader's; by default the shop's")]

_SCHEME = HTTPBearer(scheme_name="token", bearerFormat="JWT", auto_error=False)


async def _with_token(
    here: Here, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_SCHEME)]
) -> tuple[Bearer, Member | None]:
    if given is None:
        raise BadToken("Send a token: `Authorization: Bearer TOKEN`.")
    bearer = here.tokens.read(given.credentials)
    if bearer.role == "visitor" and not here.client.settings.visitors:
        raise BadToken("This shop no longer takes visitors. Sign in.")
    if bearer.customer_id:
        here.count_call(bearer.customer_id)
        return bearer, None
    member = await promptly(here.member(bearer))
    return replace(bearer, name=member.name), member


WithToken = Annotated[tuple[Bearer, Member | None], Depends(_with_token)]


async def _talker(caller: WithToken) -> Bearer:
    """Staff who may ask the agent can read about any customer."""
    bearer, member = caller
    if member:
        member.require("serve")
    return bearer


def needs(right: Right) -> Callable[[WithToken], Awaitable[Member]]:
    """A route's guard. It gives the member of staff, under the name that the record is to show."""

    async def guard(caller: WithToken) -> Member:
        _, member = caller
        if member is None:
            raise HTTPException(403, "This is for staff only.")
        member.require(right)
        return member

    return guard


SignedIn = Annotated[Bearer, Depends(_talker)]
AnyStaff = Annotated[Member, Depends(needs("work"))]
Serving = Annotated[Member, Depends(needs("serve"))]
Deciding = Annotated[Member, Depends(needs("decide"))]
Admin = Annotated[Member, Depends(needs("administer"))]


async def _staff_bearer(caller: WithToken, _: AnyStaff) -> Bearer:
    return caller[0]


StaffBearer = Annotated[Bearer, Depends(_staff_bearer)]
