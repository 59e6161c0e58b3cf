"""What clients, workflows and activities send each other. Histories keep it, sealed."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from deskhand.core.messages import CustomerId
from deskhand.core.model import Json, Record
from deskhand.core.plans.run_kinds import ORDINARY, PROCEDURE, RunKind
from deskhand.core.plans.tasks import Outcome, Task
from deskhand.core.text import Language

REQUEST_WORKFLOW = "Request"
PLAN_ACTIVITY = "plan"
REPLAN_ACTIVITY = "replan"
SUMMARIZE_ACTIVITY = "summarize"
REASON_ACTIVITY = "reason"
AWAIT_ACTION_ACTIVITY = "await_action"
ACTION_ENDED_SIGNAL = "action_ended"

ACTION_WORKFLOW = "Action"
REVIEW_ACTIVITY = "review_action"
DECISION_ACTIVITY = "record_decision"
COMMIT_ACTIVITY = "commit_action"
DECIDE_SIGNAL = "decide"
WAKE_SIGNAL = "wake"

DELIVERY_WORKFLOW = "Delivery"
SEND_ACTIVITY = "send_reply"
GIVE_UP_ACTIVITY = "give_up_reply"

ORDER_STATUS_ACTIVITY = "visitor_order_status"
CODE_WORKFLOW = "Code"
MAIL_CODE_ACTIVITY = "mail_code"

CHATWOOT_WORKFLOW = "Chatwoot"
CHATWOOT_ACTIVITY = "read_chatwoot"

DAILY_WORKFLOW = "Daily"
DAILY_ACTIVITY = "run_daily_jobs"

SYNC_WORKFLOW = "Sync"
BEGIN_SYNC_ACTIVITY = "begin_sync"
SYNC_STEP_ACTIVITY = "sync_step"
SCHEDULED_SYNC_WORKFLOW = "ScheduledSync"
START_SYNCS_ACTIVITY = "start_syncs"

# Steps that only the engine plans, from what the customer says of an action.
ActionMove = Literal[
    "confirm_action", "decline_action", "drop_action", "withdraw_action", "show_action"
]


class Installation(Record, frozen=True):
    """One database's share of a Temporal namespace."""

    id: str
    restored_at: datetime | None = None  # when it was last restored from a backup
    # A restore could not tell which earlier replies were sent, or which staff tokens were ended.
    in_doubt_before: datetime | None = None

    def is_from_backup(self, moment: datetime) -> bool:
        """Whether what came then may have been dealt with by the installation that was backed up."""
        return self.restored_at is not None and moment < self.restored_at

    def may_have_sent(self, written_at: datetime) -> bool:
        return bool(self.in_doubt_before and written_at < self.in_doubt_before)

    @property
    def task_queue(self) -> str:
        return f"deskhand-{self.id}"

    def request_workflow(self, request_id: str) -> str:
        return f"request-{self.id}-{request_id}"

    def action_workflow(self, action_id: str) -> str:
        return f"action-{self.id}-{action_id}"

    def job(self, workflow: str, key: str) -> str:
        return f"{workflow.lower()}-{self.id}-{key}"

    def sync_workflow(self, pack: str) -> str:
        return f"sync-{self.id}-{pack}"

    def schedule(self, workflow: str) -> str:
        return f"{workflow}-{self.id}"


class Caller(Record, frozen=True):
    """Who is asking. It comes from the accepted message, never from a plan."""

    request_id: str
    conversation_id: str
    customer_id: CustomerId | None = None
    staff: str | None = None
    pack: str
    language: Language = "en"


class Limits(Record, frozen=True):
    """The guards that a workflow enforces, fixed when its request is planned."""

    seconds: float
    tool_calls: int
    backend_calls: int
    replans: int
    rounds: int = 0  # how often the planner may ask to see results
    repeat_calls: bool = False
    is_procedure: bool = False  # how `kind` is stored

    @property
    def kind(self) -> RunKind:
        return PROCEDURE if self.is_procedure else ORDINARY


class Schedule(Record, frozen=True):
    """One batch of steps."""

    caller: Caller
    limits: Limits
    tasks: list[Task] = Field(default_factory=list)
    wants_results: bool = False  # the planner goes on once these have ended


class ToolCall(Record, frozen=True):
    caller: Caller
    step: str
    args: Json = Field(default_factory=dict)
    keep: list[str] = Field(default_factory=list)


class StepResult(Record, frozen=True):
    """A step whose end only the workflow saw: no activity has logged it."""

    step: str
    tool: str
    args: Json = Field(default_factory=dict)
    outcome: Outcome
    is_fan_out: bool = False


class Progress(Record, frozen=True):
    """Where a run stands, when it asks for a new plan or a reply."""

    request_id: str
    endings: list[StepResult] = Field(default_factory=list)
    held: list[str] = Field(default_factory=list)  # steps that wait for an action to end
    round: int = 0
    halt: Literal["stopped", "out_of_time", "crashed"] | None = None
    error: str | None = None


class ReactRound(Record, frozen=True):
    call: ToolCall
    round: int
    progress: Progress


class ReactBatch(Record, frozen=True):
    """One round of a ReAct step: calls to make, or how the step ends."""

    tasks: list[Task] = Field(default_factory=list)
    outcome: Outcome | None = None


class ActionStatus(Record, frozen=True):
    """Where an action stands, for its workflow."""

    state: str
    label: str
    is_closed: bool = False
    seconds_to_wait: float | None = None

    @property
    def is_due(self) -> bool:
        """Whether it is to be committed now."""
        return not self.is_closed and self.seconds_to_wait is None


class SyncState(Record, frozen=True):
    """How far a pass over a pack's source has come."""

    pack: str
    place: Json | None = None  # in the pack's own terms; None before the pass has begun
    done: int = 0
    notes: list[str] = Field(default_factory=list)
    is_finished: bool = False


class Signalled(Record, frozen=True):
    """A `decide` signal, not yet checked."""

    action_id: str
    payload: str
