"""A procedure is a plan of dependent writes that is seen through as a whole, however long it takes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from deskhand.core.plans.run_kinds import ORDINARY, PROCEDURE, RunKind
from deskhand.core.plans.tasks import Task
from deskhand.core.tools import Result

EXECUTION_REPORT = "execution_report"  # the step that the engine adds at a procedure's end

Setback = Literal["replan", "stop"]


class Account(Result):
    """A write's result that tells what happened in its own words, which may be bad news."""

    def setback(self) -> Setback | None:
        """What the plan must do if it cannot go on as it was. The write itself stands."""
        return None


def setback_of(account: Account) -> Setback | None:
    """Checked, since an action that was stored with any other value could not be read again."""
    setback = account.setback()
    if setback not in (*get_args(Setback), None):
        name = type(account).__name__
        raise ValueError(f'{name}.setback() must return "replan", "stop" or None')
    return setback


@dataclass(frozen=True, kw_only=True)
class Stages:
    """All that validation needs to know of a procedure.

    A step that calls one of `tools` is critical: its failure is never skipped. `check` gives the
    problems of a plan that has such a step, and is told whether the plan is a replan.
    """

    tools: Sequence[str]
    check: Callable[[Sequence[Task], bool], Iterable[str]]

    def are_in(self, tasks: Iterable[Task]) -> bool:
        return any(task.tool in self.tools for task in tasks)


def kind_of_run(tasks: Iterable[Task], stages: Stages | None) -> RunKind:
    return PROCEDURE if stages and stages.are_in(tasks) else ORDINARY
