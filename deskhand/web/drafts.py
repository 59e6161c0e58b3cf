"""The routes for the agent's drafts."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import Field, StrictBool

from deskhand.core.model import Written
from deskhand.db.drafts import Rates
from deskhand.desk.drafts import Drafts, DraftView
from deskhand.desk.queue import Queue
from deskhand.web.markup import html_of
from deskhand.web.outages import promptly
from deskhand.web.problems import documented
from deskhand.web.service import Here, Serving, needs

MOST_LISTED = 200

router = APIRouter(tags=["Drafts"], dependencies=[Depends(needs("serve"))])


class Edit(Written, frozen=True):
    text: str | None = Field(None, description="Markdown, in place of the draft's `text`")
    with_closing: StrictBool = Field(True, description="Whether its offers or choices are sent")


class ShownDraft(DraftView, frozen=True):
    html: str
    closing_html: str

    @classmethod
    def of(cls, draft: DraftView) -> "ShownDraft":
        return cls(**dict(draft), html=html_of(draft.text), closing_html=html_of(draft.closing))


@router.get("/drafts")
async def list_drafts(here: Here, conversation_id: str | None = None) -> list[ShownDraft]:
    """The 200 that have waited longest, or one conversation's last 20, newest first."""
    desk = Drafts(here.client)
    found = desk.of(conversation_id) if conversation_id else desk.waiting(MOST_LISTED)
    return [ShownDraft.of(one) for one in await promptly(found)]


@router.get("/drafts/rates")
async def get_draft_rates(here: Here, days: Annotated[int, Query(ge=1, le=3660)] = 7) -> Rates:
    """How often drafts went out unchanged, in all and by channel and skill."""
    return await promptly(Drafts(here.client).rates(days))


@router.post("/drafts/{draft_id}/send", responses=documented(400, 409, 413))
async def send_draft(
    here: Here, member: Serving, draft_id: str, body: Edit | None = None
) -> ShownDraft:
    """Send it, as it is or edited. A repeat of the call is sent once."""
    edit, desk = body or Edit(), Drafts(here.client)
    sending = desk.send(draft_id, member.name, edit.text, with_closing=edit.with_closing)
    return ShownDraft.of(await promptly(sending))


@router.post("/drafts/{draft_id}/discard", responses=documented(409))
async def discard_draft(here: Here, member: Serving, draft_id: str) -> ShownDraft:
    """Drop it and its offers. The conversation is then with staff."""
    draft = await promptly(Drafts(here.client).discard(draft_id, member.name))
    await promptly(Queue(here.client, member).handle_if_free(f"handover:{draft.conversation_id}"))
    return ShownDraft.of(draft)
