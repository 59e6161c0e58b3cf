"""The inbox's routes: the one queue, and an item of it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import AwareDatetime, Field

from deskhand.core.model import Written
from deskhand.db.queue import Kind, Show
from deskhand.desk.queue import Item, Listing, Queue
from deskhand.web.outages import promptly
from deskhand.web.problems import documented
from deskhand.web.service import AnyStaff, Here, Reads

router = APIRouter(tags=["Queue"])


async def _queue(here: Here, member: AnyStaff, language: Reads = None) -> Queue:
    return Queue(here.client, member, language)


Mine = Annotated[Queue, Depends(_queue)]


class Read(Written, frozen=True):
    up_to: AwareDatetime = Field(description="The item's `news_at`, as it was shown")


class Handling(Written, frozen=True):
    instead_of: str | None = Field(None, description="The colleague to take it from")


@router.get("/queue")
async def list_queue(
    queue: Mine,
    kind: Kind | None = None,
    show: Show = "all",
    about: Annotated[str, Query(description="A customer, an order, a return or any words")] = "",
    skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
    also: Annotated[list[str] | None, Query(max_length=50, description="Ids to report on")] = None,
) -> Listing:
    """All that waits for staff, oldest first, 50 at a time. A technician gets only repairs."""
    return await promptly(queue.listing(kind, show, about, skip, also or ()))


@router.get("/queue/{item_id:path}")
async def get_item(queue: Mine, item_id: str) -> Item:
    """An item in full, or how it ended."""
    return await promptly(queue.item(item_id))


@router.post("/queue/{item_id:path}/read", status_code=204, responses=documented(400, 413))
async def mark_read(queue: Mine, item_id: str, body: Read) -> None:
    """It is unread again when the customer next writes."""
    await promptly(queue.mark_read(item_id, body.up_to))


@router.post("/queue/{item_id:path}/handle", status_code=204, responses=documented(400, 409, 413))
async def handle(queue: Mine, item_id: str, body: Handling | None = None) -> None:
    """Tell colleagues that you are handling it. It does not lock them out."""
    await promptly(queue.handle(item_id, body.instead_of if body else None))


@router.post("/queue/{item_id:path}/release", status_code=204)
async def release(queue: Mine, item_id: str) -> None:
    """Take your name off it."""
    await promptly(queue.release(item_id))
