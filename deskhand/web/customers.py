"""Routes for looking a customer up, and for acting on their behalf."""

from collections.abc import Coroutine
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, HTTPException, Query

from deskhand.core.events.views import ActionView
from deskhand.desk.acting import Acting, Instruction, Preview, Wish
from deskhand.desk.customers import PACK_SECONDS, Customer, Customers, ShopAway
from deskhand.sdk.desk import Match
from deskhand.web.outages import PATIENCE_SECONDS, promptly
from deskhand.web.problems import documented
from deskhand.web.service import Here, Reads, Serving

T = TypeVar("T")

router = APIRouter(tags=["Staff"])


@router.get("/customers")
async def find_customers(
    here: Here,
    _: Serving,
    about: Annotated[str, Query(description="An id, a name, an email address or an order number")],
    pack: str | None = None,
    language: Reads = None,
) -> list[Match]:
    """The best matches first."""
    return await _patiently(Customers(here.client, pack, language).find(about))


@router.get("/customers/{customer_id:path}")
async def get_customer(
    here: Here,
    _: Serving,
    customer_id: str,
    pack: str | None = None,
    action_id: Annotated[str | None, Query(description="Put those on its order first")] = None,
    record: Annotated[str | None, Query(description="An order to include, however old")] = None,
    language: Reads = None,
) -> Customer:
    """Their profile and orders, what staff can do on each, and what has been decided before."""
    customers = Customers(here.client, pack, language)
    return await _patiently(customers.get(customer_id, action_id=action_id, record=record))


@router.post("/acts/preview", responses=documented(400, 413))
async def preview_act(here: Here, member: Serving, body: Wish, language: Reads = None) -> Preview:
    """What a write on a customer's behalf would come to, and wait for. It changes nothing."""
    return await _patiently(Acting(here.client, member, language).preview(body))


@router.post("/acts", responses=documented(400, 409, 413))
async def act(here: Here, member: Serving, body: Instruction, language: Reads = None) -> ActionView:
    """Ask for it in the token's name, if its terms are still the preview's."""
    return await _patiently(Acting(here.client, member, language).act(body))


async def _patiently(work: Coroutine[Any, Any, T]) -> T:
    """A live shop may be asked, which is slower than Postgres."""
    try:
        return await promptly(work, seconds=2 * PACK_SECONDS + PATIENCE_SECONDS)
    except ShopAway as error:
        raise HTTPException(503, str(error), {"Retry-After": "5"}) from None
