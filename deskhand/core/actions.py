"""An action as it is stored. What moves it from state to state is in `deskhand.actions`."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictBool, computed_field, model_validator

from deskhand.core.cards import Masked
from deskhand.core.contracts import Caller
from deskhand.core.language.origins import restored, stored
from deskhand.core.language.voice import Worded
from deskhand.core.model import Json, Record, Written
from deskhand.core.plans.procedures import Setback
from deskhand.core.text import digest, jsonable
from deskhand.core.tools import Name

State = Literal[
    "needs_confirmation",
    "awaiting_approval",
    "queued",
    "awaiting_report",
    "running",
    "unknown",
    "done",
    "refused",
    "declined",
    "rejected",
    "withdrawn",
    "expired",
    "failed",
]
AT_A_GATE = ("needs_confirmation", "awaiting_approval", "queued", "awaiting_report")
UNDER_WAY = ("running", "unknown")
# A stage of a procedure, staff looking into a claim, goods coming back, or staff making the write.
WaitsFor = Literal["work", "claim", "goods", "task"]
RECEIVED, IN_PART, NOT_AS_DESCRIBED, WAIVED = OF_GOODS = (
    "received",
    "received_in_part",
    "not_as_described",
    "waived",
)
DONE, NOT_POSSIBLE = OF_A_TASK = ("done", "not_possible")
_WORDED = ("summary", "explanation", "conditions", "settled_with", "instructions")


class Goods(Record, frozen=True):
    """Units of one kind that the customer is to send back."""

    sku: str
    label: str
    count: int


class Verdict(Record, frozen=True):
    """What a pack's policy makes of a write, with all that it went by."""

    outcome: Literal["allow", "supervisor", "refuse"]
    rule: str
    policy_version: str
    inputs: Json
    resource: str  # what the write changes; writes to one resource never overlap
    name: str  # what the customer calls that resource
    # Exactly what would change, spelled one way: as JSON, so that it is the same once stored.
    effect: Annotated[Json, AfterValidator(jsonable)]
    to_customer: Decimal = Decimal(0)
    currency: str | None = None
    conditions: list[Worded] = Field(default_factory=list)  # what the customer vouches for
    needs_consent: bool = True
    covers: list[str] = Field(default_factory=list)  # as a quote: the tools that its yes extends to
    quote: str | None = None  # the key of an earlier write of the request whose yes covers this one
    is_queued: bool = False  # what it needs is taken; it is judged again until that is free
    awaits: list[str] = Field(default_factory=list)  # the outcomes of outside work that it records
    waits_for: WaitsFor = "work"  # what those are outcomes of
    goods: list[Goods] = Field(default_factory=list)
    instructions: Worded = ""  # how to send them
    part_of: str | None = None  # the terms that were agreed to, if only a part is carried out
    # The parts of the resource that it is about. A later offer on any of them replaces it.
    touches: list[str] = Field(default_factory=list)
    can_be_overwritten: bool = False  # a later write on those parts leaves no trace of it
    settled_with: Worded = ""  # where its money goes or comes from: "your store credit"
    summary: Worded  # for the customer, as a noun phrase: "a refund of…"
    explanation: Worded = ""
    request: Json | None = None  # what a backend is sent, fixed so that any repeat is the same

    @property
    def terms(self) -> str:
        """What a confirmation or an approval is given for."""
        amount = f"{self.to_customer.normalize():f}"
        own = digest(self.resource, self.effect, amount, self.currency, self.conditions)
        return self.part_of or own

    def after_goods(self, goods: Iterable[Goods], instructions: str) -> "Verdict":
        """The same, but not carried out until staff have received these goods."""
        wait = {"waits_for": "goods", "awaits": list(OF_GOODS)}
        return self.model_copy(update={**wait, "goods": list(goods), "instructions": instructions})

    def is_for_more_than(self, receipt: "Report") -> bool:
        came = len(receipt.items)
        return receipt.outcome == IN_PART and sum(one.count for one in self.goods) > came

    def by_staff(self) -> "Verdict":
        """The same, but carried out by staff, and committed once they report it done."""
        return self.model_copy(update={"waits_for": "task", "awaits": list(OF_A_TASK)})


class Decision(Written, frozen=True):
    """A supervisor's word. This is also the payload of the `decide` signal."""

    approve: StrictBool
    by: Name
    note: Masked | None = Field(default=None, max_length=2000)
    at_once: StrictBool = False  # without waiting for the goods


class Report(Written, frozen=True):
    """How outside work went, from whoever did it."""

    outcome: Name
    by: Name
    note: Masked | None = Field(default=None, max_length=2000)
    # Of goods, a SKU for each unit, if only some have come. Of work, whatever its tool asks for.
    items: list[Name] = Field(default_factory=list)


class Decided(Record, frozen=True):
    approve: bool
    by: str
    note: str | None = None
    verified: bool  # false for a raw signal, and for a typed name that is not among the accounts
    at_once: bool = False
    at: datetime
    terms: str
    rule: str | None = None  # the doubt that it settled

    def allows(self, verdict: Verdict) -> bool:
        return self.approve and self.terms == verdict.terms and self.rule in (None, verdict.rule)


class Mandate(Record, frozen=True):
    """Who asked for a write on the customer's behalf, and why. No customer or model sees it."""

    by: str
    reason: str
    overrides: bool = False  # they ask for an exception, if the policy would refuse it
    waives_goods: bool = False  # nothing need be sent back
    customer_agreed: bool = False  # they vouch for the customer's yes to a charge


class Finding(Written, frozen=True):
    """What a person found in the backend, of a write whose outcome was unknown."""

    was_made: StrictBool
    by: Name
    note: Masked | None = Field(default=None, max_length=2000)


class Dispatch(Record, frozen=True):
    """Stored before a write leaves for a live backend, so that no crash can hide that it left."""

    at: datetime
    count: int = 1  # 0 if it is in doubt only because it was restored from a backup
    repeatable_until: datetime | None = None  # None if the backend takes no key
    is_pending: bool = False  # the backend has accepted it, and has not finished
    was_turned_down: bool = False
    needs_person: bool = False
    finding: Finding | None = None
    was_left_unfinished: bool = False  # staff found it made, and were told that a step remains


@dataclass(frozen=True)
class Timeouts:
    confirmation: timedelta
    remind: timedelta
    escalate: timedelta
    expire: timedelta
    work: timedelta
    return_remind: timedelta
    return_expire: timedelta
    zone: tzinfo

    def return_deadline(self, now: datetime) -> datetime:
        """The end of the last day, so that the customer can be told a date."""
        due = now + self.return_expire
        if self.return_expire < timedelta(days=1):
            return due
        next_day = due.astimezone(self.zone).date() + timedelta(days=1)
        return datetime.combine(next_day, time.min, self.zone).astimezone(UTC)


class Action(Record, frozen=True):
    id: str  # also the idempotency key
    sameness: str  # of the write as first asked for; two open actions may not share it
    caller: Caller
    tool: str
    args: Json
    asked_at: datetime
    verdict: Verdict
    state: State = "running"
    since: datetime
    revision: int = 0  # counts every change
    news: int = 0  # counts the changes that the customer is told of
    consent: str | None = None  # the terms that the customer agreed to
    mandate: Mandate | None = None  # if staff asked for it; their word is then the consent
    replaces: list[str] = Field(default_factory=list)  # actions that a yes to this one withdraws
    was_replaced: bool = False
    decision: Decided | None = None
    return_number: str | None = None  # given once the goods are asked for
    tracking_no: str | None = None  # of the parcel that brings them
    receipt: Report | None = None  # of those goods
    report: Report | None = None  # of any other work that it awaited
    stopped_by: str | None = None  # the member of staff who ended its wait
    remind_at: datetime | None = None
    escalate_at: datetime | None = None
    expires_at: datetime | None = None
    reminded: bool = False
    escalated: bool = False
    dispatch: Dispatch | None = None
    looked_up_at: datetime | None = (
        None  # when a person found, after a restore, that it was not made
    )
    result: Json | None = None
    account: Worded | None = None  # the result in its own words, if it has any
    setback: Setback | None = None
    error: str | None = None
    is_closed: bool = False  # it has ended, and everyone who waited has been told

    @computed_field  # type: ignore[prop-decorator]
    @property
    def wording(self) -> Json:
        """What its words were made from, for a reader of another language."""
        words = {name: getattr(self.verdict, name) for name in _WORDED} | {"account": self.account}
        return {name: stored(one) for name, one in words.items() if one}

    @model_validator(mode="before")
    @classmethod
    def _with_wording(cls, data: Any) -> Any:
        match data:
            case {"verdict": dict(verdict), "wording": dict(wording)}:
                words = {name: restored(one) for name, one in wording.items()}
                return _reworded(data, words) | {"verdict": _reworded(verdict, words)}
        return data

    @property
    def is_open(self) -> bool:
        return self.state in (*AT_A_GATE, *UNDER_WAY)

    @property
    def waits_for(self) -> WaitsFor | None:
        return self.verdict.waits_for if self.state == "awaiting_report" else None

    @property
    def explanation(self) -> str:
        """For the customer. Why staff's own request needs a supervisor is the shop's business."""
        return "" if self.mandate and self.state != "refused" else self.verdict.explanation

    @property
    def is_a_gift(self) -> bool:
        """Staff's own idea, such as goodwill, which the customer need not have asked for."""
        return self.mandate is not None and not self.verdict.needs_consent

    @property
    def is_unpromised(self) -> bool:
        """A gift that has not been granted. To name it or its amount would read as a promise."""
        is_approved = self.decision is not None and self.decision.allows(self.verdict)
        is_granted = self.verdict.outcome == "allow" or is_approved or self.has_begun
        return self.is_a_gift and not is_granted

    @property
    def is_with_staff(self) -> bool:
        """They have been asked to carry it out, and may have done so."""
        return self.verdict.waits_for == "task" and bool(self.waits_for or self.report)

    @property
    def is_past_recall(self) -> bool:
        """Goods or money may have left."""
        return bool(self.tracking_no or self.receipt) or self.is_with_staff

    @property
    def can_be_withdrawn(self) -> bool:
        return self.state in AT_A_GATE and not self.is_past_recall

    @property
    def can_be_replaced(self) -> bool:
        if self.waits_for == "task":
            return self.verdict.can_be_overwritten
        is_early = self.state in ("needs_confirmation", "awaiting_approval")
        return self.can_be_withdrawn and (is_early or self.waits_for == "goods")

    @property
    def has_begun(self) -> bool:
        """The customer or staff have been asked to do their part, so its terms now stand."""
        return bool(self.return_number or self.receipt or self.report) or self.waits_for == "task"

    @property
    def is_about_to_end(self) -> bool:
        """Nobody need be told how it stands, since better news is seconds away."""
        return self.state == "running" and not (self.dispatch and self.dispatch.is_pending)

    @property
    def needs_person(self) -> bool:
        """Only somebody who looks in the backend can say whether it was made."""
        return self.state == "unknown" and self.dispatch is not None and self.dispatch.needs_person

    @property
    def mark(self) -> str:
        """What a reply notes when it has told the latest news."""
        return f"{self.id}:{self.news}"

    @property
    def due_at(self) -> datetime | None:
        """When its workflow next has something to do."""
        if self.state in AT_A_GATE:
            timers = (self.remind_at, self.escalate_at, self.expires_at)
            return min(filter(None, timers), default=None)
        return None if self.is_closed or self.needs_person else self.since

    def changed(self, **changes: Any) -> "Action":
        return self.model_copy(update={**changes, "revision": self.revision + 1})

    def entering(self, state: State, now: datetime, **changes: Any) -> "Action":
        timers: Json = dict.fromkeys(("remind_at", "escalate_at", "expires_at"))
        if state in AT_A_GATE:
            timers |= {"reminded": False, "escalated": False}
        return self.changed(
            **{**timers, "state": state, "since": now, "news": self.news + 1, **changes}
        )


def _reworded(fields: Json, words: Json) -> Json:
    """The same texts, which now know what they were made from."""
    return fields | {name: one for name, one in words.items() if one == fields.get(name)}


def ticked(action: Action, now: datetime) -> Action:
    """The action after the earliest timer that is due. Expiry overrides the others."""
    if action.expires_at and now >= action.expires_at:
        return action.entering("expired", now)
    if action.remind_at and now >= action.remind_at:
        is_for_customer = action.waits_for == "goods"
        return action.changed(remind_at=None, reminded=True, news=action.news + is_for_customer)
    if action.escalate_at and now >= action.escalate_at:
        return action.changed(escalate_at=None, escalated=True)
    return action


def tracked(action: Action, tracking_no: str) -> Action:
    """A parcel that is on its way does not expire. If it has not come in time, staff are told."""
    if action.waits_for != "goods":
        return action
    deadline = action.expires_at or action.escalate_at
    return action.changed(
        tracking_no=tracking_no, remind_at=None, escalate_at=deadline, expires_at=None
    )
