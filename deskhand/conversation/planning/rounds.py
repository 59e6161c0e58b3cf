"""One round of the planner: show it the case file, and check the batch that it proposes.

A first plan, a look at results, a replan and a round of a `react` step are all this.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from deskhand.actions.moves import move_tasks
from deskhand.conversation.case_file import CaseFile
from deskhand.conversation.next_steps import NextSteps, next_steps_for
from deskhand.conversation.planning.batches import Proposal, invented_ids
from deskhand.conversation.planning.merging import grafted
from deskhand.conversation.planning.prompts import Brief, planning_prompt
from deskhand.conversation.repair import Ask, with_repair
from deskhand.core.errors import InvalidPlan
from deskhand.core.events import Intent, Note, Planned
from deskhand.core.model import Json
from deskhand.core.plans.plan import Step
from deskhand.core.plans.tasks import Task
from deskhand.core.text import KnownLanguage, Language, canonical
from deskhand.core.tools import Chained, Signature
from deskhand.packs.loading.agent import Agent

MOST_CALLS_FOR_EACH = 6
_LANGUAGE: TypeAdapter[Language] = TypeAdapter(KnownLanguage)


@dataclass(frozen=True)
class Batch:
    next_steps: NextSteps
    intent: Intent
    language: Language
    activated: list[str]


@dataclass(frozen=True)
class Round:
    agent: Agent
    case: CaseFile
    brief: Brief
    language: Language
    prefix: str = ""  # for the ids of its steps
    check: Callable[[Sequence[Task]], list[str]] = lambda tasks: []  # the caller's own problems

    async def propose(self, ask: Ask) -> Batch | None:
        """None if no model answers, or if its repaired batch is invalid too."""
        prompt = planning_prompt(self.case, self.brief, self.agent.toolbox.max_steps)
        written = self.case.log.received.plan
        shown = "\n".join(
            [prompt.messages[-1]["content"], written.model_dump_json() if written else ""]
        )

        async def checked(answer: Json) -> Batch:
            proposal = Proposal.read(answer)
            forgotten = list(self._forgotten(proposal))
            try:
                batch = self._batch(proposal, shown)
            except InvalidPlan as error:  # there is one repair, so it must hear of both
                raise InvalidPlan([*error.problems, *forgotten]) from None
            if forgotten:
                raise InvalidPlan(forgotten)
            return batch

        return await with_repair(ask, prompt, checked)

    def _batch(self, proposal: Proposal, shown: str) -> Batch:
        if problems := list(self._problems_of(proposal)):
            raise InvalidPlan(problems)
        log, intent, language = self.case.log, proposal.intent, self._language_of(proposal)
        say = self.agent.voice(language)
        steps = self._in_order(grafted(proposal.steps, log, self.prefix))
        toolbox = replace(self.agent.toolbox, is_for_replan=log.awaits_its_report)
        next_steps = next_steps_for(steps, toolbox, say)
        tasks = [self._with_inputs(task) for task in next_steps.tasks]

        problems = [*invented_ids(tasks, toolbox.tools, shown), *self.check(tasks)]
        problems += [f"the id {task.id!r} is taken" for task in tasks if task.id in log.tasks()]
        if intent.then == "look" and not (proposal.activate or self._has_news(tasks)):
            problems.append('"look" needs a call that has not been made yet; otherwise, reply')
        if problems:
            raise InvalidPlan(problems)

        unwanted = [action for action in self.case.actions if action.id in proposal.withdraw]
        withdrawals = [
            task.model_copy(update={"id": f"withdraw_{action.id}"})
            for action in unwanted
            for task in move_tasks(self.agent, "withdraw_action", [action])
        ]
        notes = list(next_steps.notes)
        if intent.then == "hand_over":
            summary = intent.summary or intent.note or None
            cause = next((note.cause for note in notes if note.cause), "model")
            notes = [note for note in notes if note.status != "handed_off"]
            notes.append(
                Note(
                    text=say("reply.handed_off"), status="handed_off", cause=cause, summary=summary
                )
            )
        next_steps = replace(next_steps, tasks=[*withdrawals, *tasks], notes=notes)
        return Batch(next_steps, intent, language, proposal.activate)

    def _problems_of(self, proposal: Proposal) -> Iterator[str]:
        shortlist = self.brief.shortlist
        if proposal.then not in self.brief.endings:
            yield f'"then" must be one of {", ".join(self.brief.endings)}'
        tools, skills = ({one.name for one in own} for own in (shortlist.tools, shortlist.skills))
        for step in proposal.steps:
            if step.skill and not (shortlist.runs_skills and step.skill in skills):
                yield f"the skill {step.skill!r} cannot be run here; call a tool"
            elif step.tool in self.agent.toolbox.tools and step.tool not in tools:
                yield f"{step.tool} is not on offer now"
            elif (tool := self.agent.tools.get(step.tool or "")) and tool.each:
                values = step.args.get(tool.each)
                if isinstance(values, list) and not 1 <= len(values) <= MOST_CALLS_FOR_EACH:
                    yield (
                        f"one call of {tool.name} takes 1 to {MOST_CALLS_FOR_EACH} values for "
                        f"{tool.each!r}, not {len(values)}"
                    )
        for name in proposal.activate:
            if name not in skills or name in (skill.name for skill in shortlist.in_play):
                yield f"the skill {name!r} is unknown, or in play already"
        in_reach = {action.id for action in self.case.actions if action.can_be_withdrawn}
        for action_id in set(proposal.withdraw) - in_reach:
            yield f"{action_id!r} has ended or is under way, so only staff could withdraw it"

    def _forgotten(self, proposal: Proposal) -> Iterator[str]:
        """The model may overrule the rules on a part of the message, but not overlook one."""
        named = {*proposal.skip, *(step.skill or step.tool for step in proposal.steps)}
        for skill in self.brief.parts if proposal.intent.then == "answer" else ():
            if named.isdisjoint([skill.name, *(step.tool for step in skill.recipe.steps)]):
                yield f'no step does the work of the skill {skill.name!r}; run it, or "skip" it'

    def _language_of(self, proposal: Proposal) -> Language:
        """It is fixed with a request's first plan, and the sender's own choice stands."""
        log = self.case.log
        if log.received.language or log.all(Planned):
            return self.language
        try:
            return _LANGUAGE.validate_python(proposal.language)
        except ValidationError:
            return self.language

    def _in_order(self, proposed: Sequence[Step]) -> list[Step]:
        """A list for a tool's `each` becomes a call for each. What looks back waits for the rest."""
        steps: list[Step] = []
        for step in proposed:
            tool = self.agent.tools.get(step.tool or "")
            if tool and _looks_back(tool):
                waits_for = [*step.depends_on, *(earlier.id for earlier in steps)]
                args = {name: value for name, value in step.args.items() if name != "inputs"}
                step = step.model_copy(update={"depends_on": waits_for, "args": args})
            if tool and tool.each and isinstance(values := step.args.get(tool.each), list):
                steps += [
                    step.model_copy(
                        update={"id": f"{step.id}_{n}", "args": step.args | {tool.each: value}}
                    )
                    for n, value in enumerate(values, 1)
                ]
            else:
                steps.append(step)
        return steps

    def _with_inputs(self, task: Task) -> Task:
        """Its own earlier calls are no input, or a repeat would never look like one."""
        tool = self.agent.tools.get(task.tool)
        if not (tool and issubclass(tool.args, Chained)):
            return task
        earlier = [name for name, made in self.case.log.tasks().items() if made.tool != task.tool]
        inputs = [*earlier, *task.args.get("inputs", ())]
        return task.model_copy(update={"args": task.args | {"inputs": inputs}})

    def _has_news(self, tasks: Sequence[Task]) -> bool:
        made = {canonical([one.tool, one.args]) for one in self.case.log.tasks().values()}
        return any(canonical([task.tool, task.args]) not in made for task in tasks)


def _looks_back(tool: Signature) -> bool:
    return tool.terminal or issubclass(tool.args, Chained)
