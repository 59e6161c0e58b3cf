"""Running a plan: every step waits for its own dependencies, and for nothing else."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from temporalio import workflow
from temporalio.exceptions import FailureError

from deskhand.core.contracts import (
    REASON_ACTIVITY,
    Progress,
    ReactBatch,
    ReactRound,
    Schedule,
    StepResult,
    ToolCall,
)
from deskhand.core.model import Json
from deskhand.core.plans.references import MissingValue
from deskhand.core.plans.run_kinds import RunKind
from deskhand.core.plans.scheduling import blocked, calls_of, gathered
from deskhand.core.plans.tasks import REACT, Outcome, Task
from deskhand.core.text import canonical
from workflows.calls import await_action, call_tool, cause_of, persist, ran_out_of_time

MAX_ARGUMENT_CHARACTERS = 64_000

_OVER_BUDGET = Outcome(status="skipped", reason="budget")
_STOPPED = Outcome(status="skipped", reason="stopped")


@dataclass(frozen=True)
class _Made:
    """A call that has been made, or is being made."""

    call: ToolCall
    outcome: asyncio.Task[Outcome]


class Execution:
    """One request's steps, over all of its plans, under one set of guards."""

    def __init__(self, schedule: Schedule) -> None:
        self._caller = schedule.caller
        self._limits = limits = schedule.limits
        self._deadline = workflow.now() + timedelta(seconds=limits.seconds)
        self._backends: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(limits.backend_calls)
        )
        self._made: dict[str, _Made] = {}
        self._called: set[str] = set()
        self._tasks: list[Task] = []
        self._outcomes: dict[str, Outcome] = {}
        self._endings: list[StepResult] = []
        self._is_stopped = False
        self._is_out_of_time = False
        self._wants_results = False
        self._wants_replan = False
        self._had_setback = False  # in this round, as against a person's no
        self._is_counted_replan = False  # whether this round is one
        self._round = 0
        self._replans = 0

    @property
    def wants_plan(self) -> bool:
        """Whether the planner has another turn: it asked for one, or a step failed."""
        if self._waiting() and not self._kind.can_replan_while_waiting:
            return False
        can_replan = self._wants_replan and (
            self._is_replan_free or self._replans < self._limits.replans
        )
        return (self._wants_results or can_replan) and self._has_calls_left and not self._halt

    def next_round(self) -> Progress:
        self._round += 1
        self._is_counted_replan = not (self._wants_results or self._is_replan_free)
        self._replans += self._is_counted_replan
        return self.progress()

    @property
    def _is_replan_free(self) -> bool:
        """A no to what a replan offered belongs to the setback that has been counted already."""
        is_only_a_no = self._is_counted_replan and self._wants_replan and not self._had_setback
        return is_only_a_no and workflow.patched("a-no-is-no-setback")

    @property
    def is_held(self) -> bool:
        """Whether something is left to do once an action ends."""
        waiting = self._waiting()
        awaited = {name for task in waiting for name in task.after}
        return self._halt is None and any(
            self._kind.waits_for(task, is_needed_later=task.id in awaited) for task in waiting
        )

    @property
    def _kind(self) -> RunKind:
        return self._limits.kind

    @property
    def _has_calls_left(self) -> bool:
        return len(self._called) < self._limits.tool_calls

    @property
    def _halt(self) -> Literal["stopped", "out_of_time"] | None:
        if self._is_stopped:
            return "stopped"
        return "out_of_time" if self._is_out_of_time or workflow.now() >= self._deadline else None

    def progress(self) -> Progress:
        return Progress(
            request_id=self._caller.request_id,
            endings=self._endings,
            held=[task.id for task in self._waiting()] if self.is_held else [],
            round=self._round,
            halt=self._halt,
        )

    async def run(self, batch: Schedule) -> None:
        if self._kind.followed_by(batch.limits.kind) is not self._kind:
            self._limits = batch.limits
            self._deadline = workflow.now() + timedelta(seconds=batch.limits.seconds)
        self._wants_results = batch.wants_results and self._round < self._limits.rounds
        self._wants_replan = self._had_setback = False
        await self._run_tasks(batch.tasks)

    async def _run_tasks(self, tasks: list[Task]) -> None:
        self._tasks += [task for task in tasks if task not in self._tasks]
        await asyncio.gather(*(self._run_task(task) for task in tasks))

    async def resume(self, waited: timedelta) -> None:
        """Look again at the steps that were waiting. Time spent on a person is not counted."""
        self._deadline += waited
        waiting = self._waiting()
        for task in waiting:
            del self._outcomes[task.id]
        await self._run_tasks(waiting)

    def _waiting(self) -> list[Task]:
        outcomes = ((task, self._outcomes.get(task.id)) for task in self._tasks)
        return [task for task, outcome in outcomes if outcome and outcome.status == "waiting"]

    async def _run_task(self, task: Task) -> None:
        await workflow.wait_condition(lambda: all(name in self._outcomes for name in task.after))
        self._outcomes[task.id] = await self._outcome_of(task)

    async def _outcome_of(self, task: Task) -> Outcome:
        if skipped := blocked(task, self._outcomes):
            return skipped if skipped.status == "waiting" else self._end(task, task.id, skipped)
        try:
            calls = calls_of(task, self._outcomes, self._limits.tool_calls)
        except MissingValue as error:
            failure = Outcome(status="failed", reason="invalid", summary=str(error))
            return self._heed(task, self._end(task, task.id, failure))
        if calls is None:
            return self._end(task, task.id, Outcome(status="skipped", reason="condition"))
        if task.for_each is None:
            return await self._call(task, task.id, calls[task.id])
        outcome = gathered(
            await asyncio.gather(*(self._call(task, *call) for call in calls.items())),
            needs_all=self._kind.needs_every_call(task),
        )
        if outcome.status != "waiting":
            brief = outcome.model_copy(update={"values": {}})
            self._endings.append(
                StepResult(step=task.id, tool=task.tool, outcome=brief, is_fan_out=True)
            )
        return outcome

    async def _call(self, task: Task, step: str, args: Json | None) -> Outcome:
        if args is None:
            return self._end(task, step, _OVER_BUDGET)
        key = canonical([task.tool, args])
        if len(key) > MAX_ARGUMENT_CHARACTERS:
            failure = Outcome(
                status="failed", reason="invalid", summary="the arguments are too large"
            )
            return self._heed(task, self._end(task, step, failure))
        if key in self._made and not self._limits.repeat_calls:
            return self._heed(task, await self._repeat(task, step, self._made[key]))
        if step not in self._called and not self._has_calls_left:
            return self._end(task, step, _OVER_BUDGET, args)
        self._called.add(step)
        call = ToolCall(caller=self._caller, step=step, args=args, keep=task.keep)
        if task.tool == REACT:
            return self._heed(task, await self._react(task, call))
        if task.writes:  # a repeated write is recognised in Postgres, across requests too
            outcome = await self._dispatch(task, call)
            if outcome.status == "done":
                self._made.clear()  # what was read before may no longer be true
            return outcome
        made = self._made[key] = _Made(call, asyncio.create_task(self._dispatch(task, call)))
        return await made.outcome

    async def _react(self, task: Task, call: ToolCall) -> Outcome:
        """The planner's loop again, for one step's goal. Its batches run under the same guards."""
        round = 0
        while not (halt := self._halt):
            round += 1
            reasoning = ReactRound(call=call, round=round, progress=self.progress())
            thought = await persist(
                REASON_ACTIVITY, reasoning, ReactBatch, f"{self._label(task)}, round {round}"
            )
            if thought.outcome:
                if thought.outcome.reason == "changed":
                    self._wants_replan = self._had_setback = True
                return thought.outcome
            await self._run_tasks(thought.tasks)
        return self._end(task, call.step, _STOPPED if halt == "stopped" else _OVER_BUDGET)

    async def _repeat(self, task: Task, step: str, made: _Made) -> Outcome:
        outcome = await made.outcome
        if outcome.status == "done" and not set(task.keep) <= set(made.call.keep):
            # Its activity finds the result in the log, and runs no tool.
            again = made.call.model_copy(update={"keep": task.keep})
            outcome = await self._dispatch(task, again)
        copy = outcome.model_copy(update={"cause": made.call.step, "values": {}})
        self._end(task, step, copy, made.call.args)
        return outcome

    async def _dispatch(self, task: Task, call: ToolCall) -> Outcome:
        async with self._backends[task.backend]:
            if halt := self._halt:
                return self._end(
                    task, call.step, _STOPPED if halt == "stopped" else _OVER_BUDGET, call.args
                )
            try:
                time_left = self._deadline - workflow.now()
                outcome = await call_tool(task, call, time_left, self._label(task))
            except FailureError as error:
                outcome = self._end(task, call.step, self._lost(error), call.args)
                if task.writes:  # find out whether it went through, before anything acts on it
                    outcome = await await_action(call)
            else:
                if outcome.is_under_way:
                    outcome = await await_action(call)
            return self._heed(task, outcome)

    def _label(self, task: Task) -> str:
        numbers = {one.id: number for number, one in enumerate(self._tasks, 1)}
        after = ", ".join(str(numbers[name]) for name in task.after if name in numbers)
        return f"Step {numbers[task.id]}" + (f", after {after}" if after else "")

    def _lost(self, error: FailureError) -> Outcome:
        if ran_out_of_time(error) or workflow.now() >= self._deadline:
            self._is_out_of_time = True
            return _OVER_BUDGET
        return Outcome(status="failed", reason="unavailable", summary=cause_of(error))

    def _heed(self, task: Task, outcome: Outcome) -> Outcome:
        """Have the run stop or replan, if this is a failure that calls for it."""
        if outcome.status == "failed":
            next_move = self._kind.after_failure(task, outcome)
            self._is_stopped |= next_move == "stop"
            self._wants_replan |= next_move == "replan"
            self._had_setback |= next_move == "replan" and outcome.reason != "called_off"
        return outcome

    def _end(self, task: Task, step: str, outcome: Outcome, args: Json | None = None) -> Outcome:
        brief = args if args and len(canonical(args)) < 1000 else {}
        self._endings.append(StepResult(step=step, tool=task.tool, args=brief, outcome=outcome))
        return outcome
