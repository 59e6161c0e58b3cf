"""The entries of the event log. Transcripts, traces and projections are all read from these."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from deskhand.core.actions import Action
from deskhand.core.attachments import Attachment, RefusedFile
from deskhand.core.cards import Masked
from deskhand.core.contracts import Schedule
from deskhand.core.evidence import Fact, Observation
from deskhand.core.messages import CustomerId
from deskhand.core.model import Json, Record
from deskhand.core.plans.plan import Plan, Step
from deskhand.core.plans.tasks import Outcome, StepStatus, Task
from deskhand.core.questions import Choice, Question
from deskhand.core.text import Language
from deskhand.core.visitors import SignIn, Visit, is_visitor

Mode = Literal["knowledge", "skill", "plan", "react"]
Status = Literal[
    "working",
    "answered",
    "partial",
    "needs_input",
    "needs_confirmation",
    "awaiting_approval",
    "waiting",
    "handed_off",
    "failed",
]

# Why a conversation went to staff.
Cause = Literal[
    "asked",  # for a person, or for something that the shop leaves to one
    "misses",  # two messages in a row were not understood
    "model",  # it judged that a person is needed
    "failed_step",  # one that stops the run
    "failed_write",  # only a person can settle it
    "undelivered",  # a reply did not reach the customer
    "unread",  # a mail was malformed, one too many, or came while the shop was away
    "taken",  # by staff, of their own accord
    "discarded",  # staff threw the agent's draft away
]


class Route(Record, frozen=True):
    layer: Literal["rule", "classifier", "model", "none"] = "none"
    mode: Mode = "plan"
    skills: list[str] = Field(default_factory=list)
    candidates: list[str] = Field(default_factory=list)
    confidence: float = 0.0


class Note(Record, frozen=True):
    """A part of the reply that needs no tool, and the status that it gives the request."""

    text: str
    status: Status = "answered"
    is_miss: bool = False  # the message was not understood
    summary: str | None = None  # for staff, if it hands over
    cause: Cause | None = None  # if it hands over


class ButtonPress(Record, frozen=True):
    """A yes or no to one action, given by its id and not in words."""

    action_id: str
    confirms: bool
    terms: str | None = None  # those on the sender's screen, if it says


class Received(Record, frozen=True):
    kind: Literal["received"] = "received"
    customer_id: CustomerId | None = None
    staff: str | None = None  # the member of staff who is asking, in place of a customer
    acted_by: str | None = None  # it is no message: staff asked for a write for this customer
    visitor_id: str | None = None  # the visitor who has shown that they are this customer
    sign_in: SignIn | None = None
    bad_code: Literal["wrong", "old"] | None = None  # it held a code that did not sign them in
    is_signed_out: bool = False  # a visitor's, in a customer's conversation that they once had
    pack: str
    text: Masked = ""
    has_subject: bool = False  # the first line of `text` is from a mail's subject
    plan: Plan | None = None
    answer: ButtonPress | None = None
    choice: str | None = None  # the id of a choice that was pressed; `text` is then its label
    mode: Mode | None = None
    language: Language | None = None
    context: dict[str, str] = Field(default_factory=dict)  # what is on the customer's page
    written_before: int | None = None  # the place of a reply that it crossed on its way
    yes: bool = False  # the customer's consent, given in advance to what this request proposes
    attachments: list[Attachment] = Field(default_factory=list)
    refused_files: list[RefusedFile] = Field(default_factory=list)
    takes_rating: bool = False  # its sender stays in the conversation, and can be asked for one
    whole_mail: Masked = ""  # with what was forwarded or quoted in it; only staff read this
    # The requests that staff gave back unanswered. It repeats their words, and nobody sent it.
    takes_up: list[str] = Field(default_factory=list)

    @property
    def is_only_files(self) -> bool:
        return bool(self.attachments or self.refused_files) and not self.text

    @property
    def key(self) -> str:
        """Whatever looks for the customer's messages by their key passes over staff's requests."""
        return "acted" if self.acted_by else self.kind

    @property
    def visitor(self) -> str | None:
        """The one whose session it came by, signed in or not."""
        return self.customer_id if is_visitor(self.customer_id) else self.visitor_id


Then = Literal["look", "answer", "ask", "unclear", "hand_over", "replan"]


class Intent(Record, frozen=True):
    """What a model means to do once its batch of steps has run. No customer sees these words."""

    then: Then = "answer"
    note: str = ""  # what the reply is to say
    later: str = ""  # what is left to do once the offer is answered
    summary: str = ""  # for staff, if it hands over


class Planned(Record, frozen=True):
    kind: Literal["planned"] = "planned"
    round: int = 0
    route: Route
    schedule: Schedule
    steps: list[Step] = Field(default_factory=list)  # as proposed, for the next turn to revise
    hint: list[Step] = Field(default_factory=list)  # what rules made of the message
    question: Question | None = None
    notes: list[Note] = Field(default_factory=list)
    intent: Intent | None = None
    activated: list[str] = Field(default_factory=list)  # skills that the model asked to read
    also_read: list[tuple[str, str]] = Field(default_factory=list)  # later requests' ids and texts
    read_by: str | None = None  # the earlier request whose reply answers this one too
    wants_advice: bool = False
    is_with_staff: bool = False
    is_aside: bool = False  # only files or a rating: the next turn carries on from the one before
    may_be_held: bool = (
        False  # its reply may be a draft, so its steps are not shown to the customer
    )
    visit: Visit | None = None
    resumes: str | None = None  # the earlier message that it is for, now that they have signed in

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.round}"


class ModelCalled(Record, frozen=True):
    kind: Literal["model_called"] = "model_called"
    id: str
    purpose: str
    model: str
    is_fallback: bool = False
    seconds: float
    prompt_tokens: int = 0
    completion_tokens: int = 0
    failure: str | None = None
    detail: str | None = None
    pause: float = 0.0  # the wait before the next try

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"


class StepStarted(Record, frozen=True):
    kind: Literal["step_started"] = "step_started"
    step: str
    tool: str
    args: Json
    started_at: datetime

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.step}"


class StepEnded(Record, frozen=True):
    kind: Literal["step_ended"] = "step_ended"
    step: str
    tool: str
    args: Json = Field(default_factory=dict)
    outcome: Outcome
    result: Json | None = None
    error: str | None = None  # for the operator
    text: str | None = None  # for the customer
    covers: list[str] = Field(default_factory=list)  # steps whose text this one's replaces
    observations: list[Observation] = Field(default_factory=list)
    aliases: dict[str, str] = Field(default_factory=dict)
    topics: list[tuple[str, str]] = Field(default_factory=list)
    question: Question | None = None
    note: Note | None = None
    is_miss: bool = False  # it looked for an answer and found none
    has_called_off: bool = False  # as it was meant to: `outcome` is the write's, which was not made

    @property
    def key(self) -> str:
        return step_end_key(self.step)

    @property
    def shown_status(self) -> StepStatus:
        return "done" if self.has_called_off else self.outcome.status


def step_end_key(step: str) -> str:
    return f"step_ended:{step}"


class Reasoned(Record, frozen=True):
    kind: Literal["reasoned"] = "reasoned"
    step: str
    round: int
    activated: list[str] = Field(default_factory=list)
    tasks: list[Task] = Field(default_factory=list)
    intent: Intent | None = None
    end: StepEnded | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.step}:{self.round}"


class Replied(Record, frozen=True):
    kind: Literal["replied"] = "replied"
    id: str
    status: Status
    text: str
    facts: list[Fact] = Field(default_factory=list)
    error: str | None = None
    told: list[str] = Field(default_factory=list)  # marks of what no later reply need repeat
    offers: list[tuple[str, str]] = Field(default_factory=list)  # action ids and terms, as shown
    choices: list[Choice] = Field(default_factory=list)
    is_miss: bool = False
    summary: str | None = None  # for staff, if it hands over
    is_reminder: bool = False  # its offers are earlier ones, shown again below something else
    is_echo: bool = False  # it only updates this request; the conversation hears it through another
    asks_rating: bool = False  # its choices are the scores
    is_left: bool = False  # the agent has left the message to staff, unanswered
    is_late: bool = False  # it is its request's first, but nobody is waiting for it
    is_held: bool = (
        False  # the agent's words are kept from the customer; `text` is at most a notice
    )
    draft: str | None = None  # the id of the one that it holds back, or sends
    sent_by: str | None = None  # the member of staff who sent that draft
    hands_over: bool = False
    cause: Cause | None = None  # if it hands over; old logs have none
    by: str | None = None  # a member of staff

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"


class ActionChanged(Record, frozen=True):
    kind: Literal["action_changed"] = "action_changed"
    action: Action

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.action.id}:{self.action.revision}"


class Followed(Record, frozen=True):
    """From here on, a step stands for an action."""

    kind: Literal["followed"] = "followed"
    step: str
    action_id: str

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.step}"


class Replaced(Record, frozen=True):
    """An offer of this request has taken an earlier action's place."""

    kind: Literal["replaced"] = "replaced"
    action_id: str

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.action_id}"


class GaveBack(Record, frozen=True):
    kind: Literal["gave_back"] = "gave_back"
    id: str
    by: str

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"


class Rated(Record, frozen=True):
    """The customer's verdict on the whole conversation."""

    kind: Literal["rated"] = "rated"
    score: int  # from 1 to 5, the best

    @property
    def key(self) -> str:
        return self.kind


# An event's key is unique within its request, which makes appending idempotent.
Event = (
    Received
    | Planned
    | ModelCalled
    | StepStarted
    | StepEnded
    | Reasoned
    | Replied
    | ActionChanged
    | Followed
    | Replaced
    | GaveBack
    | Rated
)


class Entry(Record, frozen=True):
    """An event in its place in the log."""

    conversation_id: str
    seq: int
    request_id: str
    at: datetime
    event: Annotated[Event, Field(discriminator="kind")]
