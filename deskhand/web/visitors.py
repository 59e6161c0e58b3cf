"""The routes by which somebody with no token gets one, and by which a visitor signs in."""

import functools
import ipaddress
import logging
from datetime import UTC, datetime, timedelta

from fastapi import APIRouter, HTTPException, Response
from fastapi import Request as Call
from pydantic import Field

from deskhand.core.errors import InvalidInput, NotTheirs
from deskhand.core.events import Received
from deskhand.core.messages import identifier
from deskhand.core.model import Record, Written
from deskhand.core.visitors import SignIn
from deskhand.db import conversations, visitors
from deskhand.web.exchange import RESPONSES, WAIT_SECONDS, Request, Wait, exchange
from deskhand.web.outages import promptly
from deskhand.web.service import Here, SignedIn
from deskhand.web.tokens import BadToken, Bearer

logger = logging.getLogger(__name__)

VISITOR_TOKEN = timedelta(days=7)
SHOP_TOKEN = timedelta(hours=1)

router = APIRouter(tags=["Visitors"])


class Session(Record, frozen=True):
    token: str | None
    expires_at: datetime | None


class TakeOver(Written, frozen=True):
    visitor_token: str = Field(description="That of the visitor whose conversation it has been")
    request_id: str | None = Field(None, description="Makes a repeat of the call safe")


@router.post("/visitors")
async def open_session(here: Here, call: Call, response: Response) -> Session:
    """A token for somebody who has not signed in. It needs none."""
    settings, network = here.client.settings, network_of(call)
    if not settings.visitors:
        raise HTTPException(403, "This shop takes no visitors. Sign in.")
    here.count_call(network, of_a_network=True)
    until = datetime.now(UTC) + VISITOR_TOKEN
    visitor_id = await promptly(visitors.open_session(here.client.pool, settings, network, until))
    response.headers["Cache-Control"] = "no-store"
    return Session(token=here.tokens.issue(Bearer("visitor", visitor_id, until)), expires_at=until)


@router.get("/shop/token")
async def token_from_the_shop(here: Here, call: Call, response: Response) -> Session:
    """A customer's token, for a query that the shop's platform has signed. Null for a guest."""
    agent = here.client.registry[here.client.settings.pack]
    logged_in = agent.pack.visitors and agent.pack.visitors.logged_in
    if not logged_in:
        raise HTTPException(404, "No platform signs customers in for this shop.")
    try:
        customer_id = logged_in(agent.context(here.client.pool), call.query_params.multi_items())
    except InvalidInput as error:
        raise BadToken(str(error)) from None
    response.headers["Cache-Control"] = "no-store"
    if customer_id is None:
        return Session(token=None, expires_at=None)
    until = datetime.now(UTC) + SHOP_TOKEN
    return Session(
        token=here.tokens.issue(Bearer("customer", customer_id, until)), expires_at=until
    )


@router.post("/conversations/{conversation_id:path}/sign-in", responses=RESPONSES)
async def sign_in(
    here: Here,
    bearer: SignedIn,
    conversation_id: str,
    body: TakeOver,
    response: Response,
    wait: Wait = WAIT_SECONDS,
) -> Request:
    """As a customer, take over the conversation that you began as a visitor, and carry it on."""
    visitor = here.tokens.read(body.visitor_token)
    if (bearer.role, visitor.role) != ("customer", "visitor"):
        raise HTTPException(403, "Send a customer's token, and a visitor's as `visitor_token`.")
    identifier(conversation_id, "conversation id")
    known = await promptly(conversations.find(here.client.pool, conversation_id))
    if known is None:
        raise NotTheirs(conversation_id)
    message = Received(
        customer_id=bearer.customer_id,
        visitor_id=visitor.name,
        pack=known.pack,
        sign_in=SignIn(),
        takes_rating=True,
    )
    return await exchange(
        here,
        bearer,
        message,
        response,
        conversation_id=conversation_id,
        request_id=body.request_id,
        wait=wait,
    )


def network_of(call: Call) -> str:
    """The server has already put the address that a trusted proxy reports in the proxy's place."""
    host = call.client.host if call.client else ""
    if host not in (",".join(call.headers.getlist("x-forwarded-for")) or host):
        _warn_of_a_proxy()
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    if address.version == 4:
        return str(address)
    # One subscriber has all the addresses of a /64.
    return str(address.ipv4_mapped or ipaddress.ip_network((address.packed, 64), strict=False))


@functools.cache  # once is enough
def _warn_of_a_proxy() -> None:
    logger.warning(
        "A visitor came with X-Forwarded-For from an address that is not in DESKHAND_HTTP_PROXIES. "
        "If that is your proxy, add it, or all visitors will share one network's limits."
    )
