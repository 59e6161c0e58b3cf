"""The supervisor's routes: approvals, and writes in doubt."""

from datetime import datetime

from fastapi import APIRouter, Depends
from pydantic import Field, StrictBool

from deskhand.core.actions import Decision, Finding
from deskhand.core.events.views import ActionView
from deskhand.core.model import Record, Written
from deskhand.core.text import clean
from deskhand.db import outbox
from deskhand.desk import unknown_outcomes
from deskhand.desk.approvals import Staff, Waiting
from deskhand.web.chat import Terms
from deskhand.web.outages import promptly
from deskhand.web.problems import documented
from deskhand.web.service import Deciding, Here, Reads, needs

MOST_LISTED = 200

router = APIRouter(tags=["Staff"], dependencies=[Depends(needs("serve"))])

_CAN_BE_LATE = documented(400, 409, 413)


class Ruling(Written, frozen=True):
    approve: StrictBool
    note: str | None = Field(None, max_length=2000, description="For the record, not the customer")
    at_once: StrictBool = Field(False, description="Do not wait for a return's goods")
    terms: Terms = None


class Found(Written, frozen=True):
    was_made: StrictBool = Field(description="Whether the backend made the write")
    note: str | None = Field(None, max_length=2000, description="For the record, not the customer")


class Disabled(Record, frozen=True):
    since: datetime


@router.get("/approvals")
async def list_approvals(here: Here, language: Reads = None) -> list[Waiting]:
    """The 200 oldest actions that await approval, each with its verdict and evidence."""
    return await promptly(Staff(here.client, language).queue(MOST_LISTED))


@router.post("/approvals/{action_id}", responses=_CAN_BE_LATE)
async def decide(here: Here, member: Deciding, action_id: str, body: Ruling) -> ActionView:
    """Approve or reject, in the token's name. A worker then carries an approved action out."""
    note = clean(body.note or "") or None
    decision = Decision(approve=body.approve, by=member.name, note=note, at_once=body.at_once)
    return await promptly(here.staff.decide(action_id, decision, body.terms))


@router.get("/actions/unknown")
async def list_in_doubt(here: Here, language: Reads = None) -> list[ActionView]:
    """The writes that a live backend may or may not have made, which a person must look up."""
    return await promptly(unknown_outcomes.in_doubt(here.client, language))


@router.post("/actions/{action_id}/settle", responses=_CAN_BE_LATE)
async def settle(here: Here, member: Deciding, action_id: str, body: Found) -> ActionView:
    """Record what the backend shows, in the token's name. Nothing is sent to it again."""
    finding = Finding(was_made=body.was_made, by=member.name, note=clean(body.note or "") or None)
    return await promptly(unknown_outcomes.settle(here.client, action_id, finding))


@router.get("/webhooks/disabled")
async def list_disabled_webhooks(here: Here) -> list[Disabled]:
    """One entry while webhooks are held because their receiver answered 410, and else none."""
    since = await promptly(outbox.disabled_since(here.client.pool))
    return [Disabled(since=since)] if since else []


@router.post("/webhooks/enable", status_code=204, dependencies=[Depends(needs("decide"))])
async def enable_webhooks(here: Here) -> None:
    """Send the webhooks that are held, and those to come."""
    await promptly(outbox.enable(here.client.pool))
