"""Finding any conversation, and reading the whole of it."""

from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from deskhand.core.errors import InvalidInput, Missing
from deskhand.core.messages import identifier
from deskhand.db import history
from deskhand.db.history import Outcome, Summary, Turn, Wanted
from deskhand.desk import search
from deskhand.desk.handovers import Handovers
from deskhand.desk.insights import midnight
from deskhand.runtime.client import Client
from deskhand.web.handoffs import Handoff, ShownLine
from deskhand.web.outages import promptly
from deskhand.web.service import Here, needs

PAGE_SIZE = 50

router = APIRouter(tags=["Staff"], dependencies=[Depends(needs("serve"))])

_Day = Annotated[date, Field(ge=date(2, 1, 1), lt=date(9999, 1, 1))]


class WholeConversation(Summary, frozen=True):
    transcript: list[ShownLine]
    turns: list[Turn]


@router.get("/history")
async def find_conversations(
    here: Here,
    about: Annotated[str, Query(description="An id, part of a name, an order or words")] = "",
    customer: Annotated[str, Query(description="An id, or part of a name")] = "",
    outcome: Outcome | None = None,
    first: Annotated[_Day | None, Query(alias="from", description="In the shop's zone")] = None,
    last: Annotated[_Day | None, Query(alias="to", description="That day too")] = None,
    before: Annotated[str, Query(description="The last conversation of the page before")] = "",
) -> list[Summary]:
    """Everyone's conversations, newest first, 50 at a time."""
    if first and last and first > last:
        raise InvalidInput("The first day is after the last. Swap them.")
    client, zone = here.client, here.client.settings.timezone
    matches = []
    if search.searched(about):
        matches.append(await promptly(search.match_for(client, about)))
    if search.searched(customer):
        matches.append(await promptly(search.match_for_customer(client, customer)))
    wanted = Wanted(
        matches=matches,
        since=midnight(first, zone) if first else None,
        until=midnight(last + timedelta(days=1), zone) if last else None,
        outcome=outcome,
        before=identifier(before, "conversation id") if before else None,
    )
    return await promptly(_named(client, wanted))


@router.get("/history/{conversation_id:path}")
async def read_conversation(here: Here, conversation_id: str) -> WholeConversation:
    """All that was said in it, and by whom, and the request that each turn was."""
    client = here.client
    handover = await promptly(Handovers(client).get(conversation_id))
    turns = await promptly(history.turns_of(client.pool, conversation_id))
    for summary in await promptly(_named(client, Wanted(conversation_id=conversation_id))):
        transcript = Handoff.of(handover).transcript
        return WholeConversation(**dict(summary), transcript=transcript, turns=turns)
    raise Missing(f"There is no conversation {conversation_id!r}.")


async def _named(client: Client, wanted: Wanted) -> list[Summary]:
    found = await history.latest(client.pool, wanted, PAGE_SIZE)
    names = await search.names_of(client, (one.customer_id for one in found))
    return [
        one.model_copy(update={"customer_name": names.get(one.customer_id or "")}) for one in found
    ]
