"""A `react` step: the planner's rounds, held to one goal, with a result of their own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deskhand.conversation import case_file
from deskhand.conversation.model_calls import ModelCalls
from deskhand.conversation.planning import shortlist
from deskhand.conversation.planning.prompts import Brief
from deskhand.conversation.planning.rounds import Batch, Round
from deskhand.conversation.steps.chaining import earlier_in
from deskhand.conversation.steps.step_log import begin, catch_up, finish
from deskhand.conversation.turn import Turn, turn_of
from deskhand.core.contracts import ReactBatch, ReactRound
from deskhand.core.errors import InvalidPlan
from deskhand.core.events import Intent, Note, Planned, Reasoned, StepEnded, Then
from deskhand.core.plans.react import ReactArgs
from deskhand.core.plans.tasks import REACT, Outcome, Task
from deskhand.core.plans.validation import validate
from deskhand.db import event_log
from deskhand.runtime.worker import Runtime

_ENDINGS: Sequence[Then] = ("look", "answer", "ask", "hand_over", "replan")
_TASK = (
    "You are working on one step of a plan: {goal}\n"
    'Call tools only. Put your conclusion in "note". "then" may also be "replan", if what you '
    "have found changes the plan."
)
_AT_A_TERMINAL = "\nMore tools are offered as results come in. End with one of these: {tools}."


async def reason(runtime: Runtime, reasoning: ReactRound) -> ReactBatch:
    call = reasoning.call
    if (end := await begin(runtime, REACT, call)) and end.outcome.status == "skipped":
        return ReactBatch(outcome=end.outcome)  # by a run whose workflow task was then lost
    log = await catch_up(runtime, reasoning.progress, only_reported=True)
    earlier = [done for done in log.all(Reasoned) if done.step == call.step]
    logged = next((done for done in earlier if done.round == reasoning.round), None)
    if logged is None:
        logged = await _Step(await turn_of(runtime, log), reasoning, earlier).next_round()
        if not await event_log.append(runtime.pool, call.caller, logged):
            return await reason(runtime, reasoning)
    if logged.end is None:
        return ReactBatch(tasks=logged.tasks)
    end = await finish(runtime, call, logged.end)
    return ReactBatch(outcome=end.outcome.model_copy(update={"values": end.result or {}}))


@dataclass(frozen=True)
class _Step:
    turn: Turn
    reasoning: ReactRound
    earlier: Sequence[Reasoned]

    async def next_round(self) -> Reasoned:
        this = Reasoned(step=self.reasoning.call.step, round=self.reasoning.round)
        if end := self._end_reached():
            return this.model_copy(update={"end": end})
        batch = await self._propose()
        if batch is None:
            tasks = await self._by_the_recipe() if self._terminals else []
            return this.model_copy(update={"tasks": tasks, "end": None if tasks else self._lost()})
        tasks, intent = batch.next_steps.tasks, batch.intent
        end = None if tasks or intent.then == "look" else self._concluded(intent)
        fields = {"tasks": tasks, "intent": intent, "activated": batch.activated, "end": end}
        return this.model_copy(update=fields)

    @cached_property
    def _args(self) -> ReactArgs:
        return ReactArgs(**self.reasoning.call.args)

    @cached_property
    def _terminals(self) -> list[str]:
        """If the pack offers any from the start, the model cannot end in its own words."""
        tools = self.turn.agent.tools
        return [n for n in self.turn.agent.pack.always_offered if n in tools and tools[n].terminal]

    @property
    def _prefix(self) -> str:
        parent = self.reasoning.call.step.replace("[", "_").rstrip("]")
        return f"{parent[:50]}_{self.reasoning.round}_"

    def _end_reached(self) -> StepEnded | None:
        """Ends that need no further call to the model."""
        log, tools = self.turn.log, self.turn.agent.tools
        for last in self.earlier[-1:]:
            for task in last.tasks:
                end, tool = log.ended().get(task.id), tools.get(task.tool)
                if tool and tool.terminal and end and end.outcome.status == "done":
                    return self._end(Outcome(status="done"), result=end.result)
                if task.id in log.actions or (end and end.question):
                    return self._end(Outcome(status="done"))
                if end and end.outcome.reason == "budget":
                    return self._end(Outcome(status="skipped", reason="budget"))
            if last.intent and last.intent.then != "look" and not self._terminals:
                return self._concluded(last.intent)
        return None

    async def _propose(self) -> Batch | None:
        turn, agent, args = self.turn, self.turn.agent, self._args
        models = ModelCalls(turn.runtime, turn.log)
        if not models.is_possible or self.reasoning.round > turn.runtime.settings.max_rounds:
            return None
        case = await case_file.gather(turn)
        activated = [name for done in self.earlier for name in done.activated]
        if args.skill:
            offered = shortlist.for_a_skill(agent, [args.skill, *activated], is_guest=case.is_guest)
        else:
            likely = turn.log.all(Planned)[0].route.candidates
            offered = shortlist.for_a_request(
                agent, turn.text, activated, likely, is_guest=case.is_guest
            )
        so_far = earlier_in(turn.log, agent)
        allowed = [tool for tool in offered.tools if tool.is_allowed(so_far)]

        task = _TASK.format(goal=case_file.quoted(args.goal or "Answer the latest message."))
        task += _AT_A_TERMINAL.format(tools=", ".join(self._terminals)) if self._terminals else ""
        brief = Brief(replace(offered, tools=allowed, runs_skills=False), task, endings=_ENDINGS)
        round = Round(agent, case, brief, turn.caller.language, self._prefix, self._problems_of)
        return await round.propose(models.ask)

    def _problems_of(self, tasks: Sequence[Task]) -> list[str]:
        return (
            ["call a tool; you cannot end in your own words"]
            if self._terminals and not tasks
            else []
        )

    async def _by_the_recipe(self) -> list[Task]:
        """What the message gets with no model, for when the model has failed to reach an end."""
        agent = self.turn.agent
        if any(task.id.endswith("_recipe") for done in self.earlier for task in done.tasks):
            return []
        hint = self.turn.log.all(Planned)[0].hint
        steps = [one.model_copy(update={"id": f"{self._prefix}recipe"}) for one in hint[:1]]
        try:
            tasks = validate(steps, agent.toolbox)
        except InvalidPlan:
            return []
        is_safe = all(task.tool in agent.tools and not task.writes for task in tasks)
        return tasks if is_safe and any(task.tool in self._terminals for task in tasks) else []

    def _concluded(self, intent: Intent) -> StepEnded:
        done, result = Outcome(status="done"), {"answer": intent.note}
        if self._args.optional and intent.then != "answer":
            return self._end(done)
        if intent.then == "replan":
            summary = "found something that changes the plan"
            changed = Outcome(status="failed", reason="changed", summary=summary)
            return self._end(changed, result=result, error=f"changed: {intent.note}")
        if intent.then == "hand_over":
            text, summary = self.turn.ctx.say("reply.handed_off"), intent.summary or intent.note
            note = Note(text=text, status="handed_off", cause="model", summary=summary)
            return self._end(done, result=result, note=note)
        return self._end(done, result=result)

    def _lost(self) -> StepEnded:
        """There is no model, or it has reached no conclusion."""
        say, task = self.turn.ctx.say, self.reasoning.call.step.partition("[")[0]
        if self._args.optional:
            return self._end(Outcome(status="done"))
        if not self.earlier and self.turn.log.tasks()[task].is_branch:
            # A recipe's further step: what the recipe has found so far still stands.
            return self._end(Outcome(status="done"), text=say("react.or_a_person"))
        text = say("react.gave_up" if self.earlier else "react.no_model")
        failed = Outcome(status="failed", reason="no_answer", summary=text)
        return self._end(failed, text=text, error=f"no_answer: {text}")

    def _end(self, outcome: Outcome, **fields: object) -> StepEnded:
        return StepEnded.model_validate(
            {"step": self.reasoning.call.step, "tool": REACT, "outcome": outcome, **fields}
        )
