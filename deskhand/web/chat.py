"""The routes for whoever talks to the agent: a customer, or a member of staff."""

from typing import Annotated, Self

from fastapi import APIRouter, Header, HTTPException, Query, Response
from pydantic import Field, model_validator
from sse_starlette import EventSourceResponse

from deskhand.core.errors import Missing, NotTheirs, SignedOut
from deskhand.core.events import ButtonPress
from deskhand.core.messages import MAX_MESSAGE_CHARACTERS, identifier
from deskhand.core.model import Record, Written
from deskhand.core.text import Language
from deskhand.db import actions, buttons, conversations, feed
from deskhand.db.conversations import Conversation, Listed
from deskhand.runtime.attachments import with_uploaded
from deskhand.runtime.client import compose
from deskhand.web.events import is_reply
from deskhand.web.exchange import RESPONSES, WAIT_SECONDS, Request, Wait, exchange, request_for
from deskhand.web.outages import promptly
from deskhand.web.service import Here, Service, SignedIn
from deskhand.web.stream import BATCH, stream
from deskhand.web.tokens import Bearer

MOST_CONVERSATIONS = 50
SEND_SECONDS = 30  # after which a stream that nobody reads is dropped

router = APIRouter(tags=["Conversations"])

Terms = Annotated[
    str | None,
    Field(pattern=r"^[0-9a-f]{1,64}$", description="The action's terms, as they were shown"),
]
UploadId = Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]


class Page(Written, frozen=True):
    """What the customer is looking at."""

    order: str | None = None
    product: str | None = None


class Unread(Record, frozen=True):
    replies: int


class Message(Written, frozen=True):
    text: str | None = Field(None, examples=["Where is order 88234?"])
    confirm: str | None = Field(None, description="The id of an action to confirm")
    decline: str | None = Field(None, description="The id of an action to decline")
    terms: Terms = None
    choice: str | None = Field(
        None, description="The id of one of a reply's `choices`, or `person`"
    )
    attachments: list[UploadId] = Field([], max_length=40, description="The ids of uploaded files")
    request_id: str | None = Field(None, description="Makes a repeat of the call safe")
    context: Page | None = None
    language: Language | None = Field(None, description="Of the reply; by default the message's")
    pack: str | None = Field(None, description="For a new conversation; by default the shop's")

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if self.confirm is not None and self.decline is not None:
            raise ValueError("give `confirm` or `decline`, not both")
        if self.choice is not None and self.answer:
            raise ValueError("give `choice`, or `confirm` or `decline`, not both")
        if (self.text, self.choice, self.answer) == (None, None, None) and not self.attachments:
            raise ValueError(
                "give `text`, `attachments`, a `choice`, or an action's id as `confirm` or `decline`"
            )
        return self

    @property
    def answer(self) -> ButtonPress | None:
        action_id = self.decline if self.confirm is None else self.confirm
        if action_id is None:
            return None
        return ButtonPress(action_id=action_id, confirms=self.confirm is not None, terms=self.terms)


@router.post("/conversations/{conversation_id:path}/messages", responses=RESPONSES)
async def send_message(
    here: Here,
    bearer: SignedIn,
    conversation_id: str,
    body: Message,
    response: Response,
    wait: Wait = WAIT_SECONDS,
) -> Request:
    """Send a message or a choice, or confirm or decline an action. A new id opens that conversation."""
    client, text, answer, language = here.client, body.text, body.answer, body.language
    known = await own_conversation(here, bearer, conversation_id)
    pack = body.pack or (known.pack if known else client.settings.pack)
    if client.registry[pack].pack.for_staff and not bearer.staff:
        raise HTTPException(403, f"The pack {pack!r} is for staff only.")
    if bearer.role == "visitor" and pack != client.settings.pack:
        raise HTTPException(403, f"Visitors reach only the pack in DESKHAND_PACK, not {pack!r}.")
    if text and len(text) > MAX_MESSAGE_CHARACTERS:
        raise HTTPException(
            413, f"The message has over {MAX_MESSAGE_CHARACTERS:,} characters. Send it in parts."
        )
    if answer:
        offered_in = await _language_of_offer(here, conversation_id, answer)
        language = language or offered_in
        say = client.registry[pack].voice(language)
        text = text or say("button.confirm" if answer.confirms else "button.decline")
    message = compose(
        client.registry,
        (text or "") if body.choice is None else "…",
        pack=pack,
        customer_id=bearer.customer_id,
        staff=bearer.staff,
        language=language,
        answer=answer,
        context=dict(body.context or ()),
        has_files=bool(body.attachments) and not answer,
        takes_rating=True,
    )
    if body.attachments:
        message = await promptly(with_uploaded(client, message, conversation_id, body.attachments))
    if body.choice is not None:
        message = await promptly(client.with_choice(message, conversation_id, body.choice))
    return await exchange(
        here,
        bearer,
        message,
        response,
        conversation_id=conversation_id,
        request_id=body.request_id,
        wait=wait,
    )


@router.get(
    "/conversations/{conversation_id:path}/events",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {}}, "description": "Server-sent events"}},
)
async def follow_conversation(
    here: Here,
    bearer: SignedIn,
    conversation_id: str,
    last_event_id: Annotated[int, Header(ge=0, lt=2**63)] = 0,
) -> Response:
    """All that has happened after `Last-Event-ID`, then whatever happens next.

    The events are `message`, `plan`, `step_start`, `step_wait`, `step_end`, `reply`, `status`,
    `action`, `given_back`, `taken_up` and `rated`.
    A stream may be opened before the first message is sent.
    """
    await own_conversation(here, bearer, conversation_id)
    events = stream(here, bearer, conversation_id, last_event_id)
    return EventSourceResponse(events, sep="\n", send_timeout=SEND_SECONDS)


@router.get("/conversations/{conversation_id:path}/unread")
async def count_unread(
    here: Here,
    bearer: SignedIn,
    conversation_id: str,
    after: Annotated[int, Query(ge=0, lt=2**63, description="The id of the last event seen")] = 0,
) -> Unread:
    """How many `reply` events a stream would send, for a client that holds none open."""
    await own_conversation(here, bearer, conversation_id)
    later = await promptly(feed.after(here.client.pool, conversation_id, after, BATCH))
    return Unread(replies=sum(is_reply(item.event) for item in later))


@router.get("/conversations")
async def list_conversations(here: Here, bearer: SignedIn) -> list[Listed]:
    """The first request of each of the caller's last 50 conversations, newest first."""
    pool = here.client.pool
    return await promptly(
        conversations.opened_by(pool, bearer.customer_id, bearer.staff, MOST_CONVERSATIONS)
    )


@router.get("/requests/{request_id:path}")
async def get_request(here: Here, bearer: SignedIn, request_id: str) -> Request:
    """A request as it stands now. A customer gets it without what is written for staff."""
    return await request_for(here, bearer, request_id)


async def own_conversation(
    here: Service, bearer: Bearer, conversation_id: str
) -> Conversation | None:
    identifier(conversation_id, "conversation id")
    known = await promptly(conversations.find(here.client.pool, conversation_id))
    if known and not bearer.may_read(known):
        was_theirs = known.visitor_id == bearer.customer_id
        raise (SignedOut if was_theirs else NotTheirs)(conversation_id)
    return known


async def _language_of_offer(here: Service, conversation_id: str, answer: ButtonPress) -> Language:
    """Raises unless the action has come up in this conversation."""
    for action in await promptly(actions.followed_in(here.client.pool, conversation_id)):
        if action.id == answer.action_id:
            shown = buttons.language_of_offer(here.client.pool, conversation_id, action.id)
            return await promptly(shown) or action.caller.language
    raise Missing(answer.action_id)
