"""The routes for conversations that staff have, or take."""

from fastapi import APIRouter, Depends
from pydantic import Field

from deskhand.core.model import Written
from deskhand.desk.handovers import Handover, Handovers, Line
from deskhand.desk.queue import Queue
from deskhand.web.markup import html_of
from deskhand.web.outages import promptly
from deskhand.web.problems import documented
from deskhand.web.service import Here, Reads, Serving, needs

MOST_LISTED = 200

router = APIRouter(tags=["Staff"], dependencies=[Depends(needs("serve"))])

_CAN_BE_LATE = documented(400, 409, 413)


class StaffReply(Written, frozen=True):
    text: str
    id: str | None = Field(None, description="Makes a repeat of the call safe")


class ShownLine(Line, frozen=True):
    html: str | None  # None for the customer's own words, which are not Markdown


class Handoff(Handover, frozen=True):
    transcript: list[ShownLine]  # type: ignore[assignment]

    @classmethod
    def of(cls, handover: Handover) -> "Handoff":
        lines = [
            ShownLine(**dict(line), html=None if line.speaker == "customer" else html_of(line.text))
            for line in handover.transcript
        ]
        return cls(**{**dict(handover), "transcript": lines})


@router.get("/handoffs")
async def list_handoffs(here: Here, language: Reads = None) -> list[Handoff]:
    """The 200 conversations that have been with staff longest."""
    handovers = await promptly(Handovers(here.client, language).oldest(MOST_LISTED))
    return [Handoff.of(one) for one in handovers]


@router.get("/handoffs/{conversation_id:path}")
async def get_handoff(here: Here, conversation_id: str, language: Reads = None) -> Handoff:
    """Any conversation, whole. `since` is null while the agent has it."""
    return Handoff.of(await promptly(Handovers(here.client, language).get(conversation_id)))


@router.post("/handoffs/{conversation_id:path}/take", status_code=204)
async def take(here: Here, member: Serving, conversation_id: str) -> None:
    """Take any conversation from the agent, even while it is answering."""
    await promptly(Handovers(here.client).take(conversation_id, member.name))
    await promptly(Queue(here.client, member).handle_if_free(f"handover:{conversation_id}"))


@router.post("/handoffs/{conversation_id:path}/reply", status_code=204, responses=_CAN_BE_LATE)
async def reply(here: Here, member: Serving, conversation_id: str, body: StaffReply) -> None:
    """Write to the customer."""
    await promptly(Handovers(here.client).reply(conversation_id, body.text, member.name, body.id))
    await promptly(Queue(here.client, member).handle_if_free(f"handover:{conversation_id}"))


@router.post(
    "/handoffs/{conversation_id:path}/give-back", status_code=204, responses=documented(409)
)
async def give_back(
    here: Here, member: Serving, conversation_id: str, seen: int | None = None
) -> None:
    """Let the agent answer again, unless the customer has written since the line `seen`."""
    await promptly(Handovers(here.client).give_back(conversation_id, member.name, seen))
