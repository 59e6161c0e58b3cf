"""A step as a workflow sees it: what it needs to be run, and how it has ended."""

from typing import Any, Literal

from pydantic import Field

from deskhand.core.model import Json, Record
from deskhand.core.plans.conditions import Condition
from deskhand.core.plans.plan import OnFailure
from deskhand.core.tools import FailureKind

REACT = "react"  # the tool name of a step that is worked out round by round

StepStatus = Literal["done", "failed", "skipped", "waiting"]
SkipReason = Literal["condition", "dependency", "budget", "stopped"]


class Task(Record, frozen=True):
    """A validated step, with all that a workflow needs to schedule it."""

    id: str
    tool: str
    args: Json = Field(default_factory=dict)
    when: Condition | None = None
    for_each: str | list[Any] | None = None
    after: list[str] = Field(default_factory=list)
    on_failure: OnFailure = "skip"
    keep: list[str] = Field(default_factory=list)  # the result's fields that later steps read
    is_branch: bool = False  # a recipe's own conditional step, not worth a word unless it runs
    writes: bool = False
    corrects: str | None = None  # the offer that this write replaces, even if for other goods
    is_local: bool = False
    backend: str
    timeout: float
    attempts: int


class Outcome(Record, frozen=True):
    """How a step ended. The whole result is in the event log; `values` is the part to keep."""

    status: StepStatus
    summary: str | None = None
    values: Json = Field(default_factory=dict)
    reason: FailureKind | SkipReason | None = None
    cause: str | None = None  # the step that this one followed or copied
    is_under_way: bool = False  # a write that is waiting for no person
