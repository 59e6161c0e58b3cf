"""One request's events, and the questions that the engine asks of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile, pairwise
from typing import Any, TypeVar

from deskhand.core.actions import AT_A_GATE, Action
from deskhand.core.contracts import Caller
from deskhand.core.events import (
    Entry,
    Intent,
    Planned,
    Rated,
    Reasoned,
    Received,
    Replied,
    StepEnded,
    StepStarted,
)
from deskhand.core.plans.procedures import EXECUTION_REPORT
from deskhand.core.plans.run_kinds import ORDINARY, RunKind
from deskhand.core.plans.tasks import Task
from deskhand.core.questions import Question

E = TypeVar("E")


@dataclass(frozen=True)
class RequestLog:
    entries: Sequence[Entry]
    actions: Mapping[str, Action] = field(default_factory=dict)  # by step, as they stand now
    replaced: Sequence[Action] = ()  # earlier ones, whose place its own have taken

    @property
    def request_id(self) -> str:
        return self.entries[0].request_id

    @property
    def conversation_id(self) -> str:
        return self.entries[0].conversation_id

    @cached_property
    def received(self) -> Received:
        return self.all(Received)[0]

    @property
    def text(self) -> str:
        """Its message, and the later ones that were read with it. After a sign-in, what it resumes."""
        if resumed := next((plan.resumes for plan in self.all(Planned)), None):
            return resumed
        later = (text for plan in self.all(Planned) for _, text in plan.also_read)
        return "\n".join([self.received.text, *later])

    @property
    def read_by(self) -> str | None:
        return next((plan.read_by for plan in self.all(Planned)), None)

    @property
    def own_replies(self) -> list[Replied]:
        """The agent's. Staff may write while it is still at work, which does not end its turn."""
        return [reply for reply in self.all(Replied) if not reply.by]

    @property
    def has_a_write(self) -> bool:
        """Whether one of its actions is more than an offer, so that the customer must hear of it."""
        return any(a.state not in ("needs_confirmation", "refused") for a in self.actions.values())

    @property
    def has_an_agreed_write(self) -> bool:
        return any(a.consent or not a.verdict.needs_consent for a in self.actions.values())

    @property
    def is_held(self) -> bool:
        """Whether its reply was kept for staff to send, or still may be."""
        replies = self.own_replies
        is_unsaid = all(reply.is_left for reply in replies)
        may_be = is_unsaid and any(plan.may_be_held for plan in self.all(Planned))
        return may_be or any(reply.is_held for reply in replies)

    @property
    def has_unsent_news(self) -> bool:
        """Whether its latest news is in a draft. An echo of that only repeats the earlier words."""
        match self.all(Replied):
            case [*_, before, last] if last.is_echo and last.told and last.text == before.text:
                return True  # one that tells nothing only brings the status up to date
            case [*_, last]:
                return last.is_held
        return False

    @property
    def is_aside(self) -> bool:
        return any(plan.is_aside for plan in self.all(Planned))

    @property
    def rating(self) -> int | None:
        return next((rated.score for rated in self.all(Rated)), None)

    @property
    def intent(self) -> Intent | None:
        """The last that the model has stated."""
        stated = (getattr(entry.event, "intent", None) for entry in reversed(self.entries))
        return next(filter(None, stated), None)

    @property
    def caller(self) -> Caller:
        if plans := self.all(Planned):
            return plans[0].schedule.caller
        return Caller(
            request_id=self.request_id,
            conversation_id=self.conversation_id,
            customer_id=self.received.customer_id,
            staff=self.received.staff,
            pack=self.received.pack,
            language=self.received.language or "en",
        )

    @property
    def kind(self) -> RunKind:
        kind = ORDINARY
        for plan in self.all(Planned):
            kind = kind.followed_by(plan.schedule.limits.kind)
        return kind

    @property
    def awaits_its_report(self) -> bool:
        steps = (end.step for end in self.all(StepEnded))
        return self.kind.ends_in_a_report and EXECUTION_REPORT not in steps

    @property
    def is_at_rest(self) -> bool:
        """Whether all its news is told, and no worker has more to do until someone acts."""
        replies, actions = self.all(Replied), self.actions.values()
        told = {mark for reply in replies for mark in reply.told}
        is_moving = any(a.is_about_to_end or a.state == "unknown" for a in actions)
        if not replies or is_moving or any(action.mark not in told for action in actions):
            return False
        is_over = not self.kind.ends_in_a_report or replies[-1].status != "waiting"
        return is_over or any(action.state in AT_A_GATE for action in actions)

    @property
    def question(self) -> Question | None:
        """What its reply asks, of those questions that code can carry on from."""
        replies = self.all(Replied)
        is_sent = any(reply.sent_by and reply.status == "needs_input" for reply in replies)
        if not is_sent and any(reply.is_left or reply.is_held for reply in replies):
            return None  # it was never asked
        asked = [
            *(p.question for p in self.all(Planned)),
            *(e.question for e in self.asking_ends()),
        ]
        return next(filter(None, asked), None)

    def asking_ends(self) -> list[StepEnded]:
        """Those that ask something, unless a later step speaks for them."""
        ends = self.standing_ends()
        covered = {step for end in ends for step in end.covers}
        return [end for end in ends if end.question and end.step not in covered]

    def all(self, kind: type[E]) -> list[E]:
        if kind not in self._by_kind:
            self._by_kind[kind] = [e.event for e in self.entries if isinstance(e.event, kind)]
        return [*self._by_kind[kind]]

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        return {}

    def plan(self, round: int) -> Planned | None:
        return next((plan for plan in self.all(Planned) if plan.round == round), None)

    def tasks(self) -> dict[str, Task]:
        """In the order planned, with a ReAct step's calls just before it."""
        tasks: dict[str, Task] = {}
        for task in (task for plan in self.all(Planned) for task in plan.schedule.tasks):
            rounds = (done for done in self.all(Reasoned) if done.step.partition("[")[0] == task.id)
            tasks |= {call.id: call for done in rounds for call in done.tasks} | {task.id: task}
        return tasks

    def tool_of(self, step: str) -> str:
        return self.tasks()[step.partition("[")[0]].tool

    def round_of(self, step: str) -> int:
        task = step.partition("[")[0]
        plans = self.all(Planned)
        return next((p.round for p in plans if any(t.id == task for t in p.schedule.tasks)), 0)

    def untaken_branches(self) -> set[str]:
        """A recipe's conditional steps that were not needed, or not yet."""
        needed = {start.step.partition("[")[0] for start in self.all(StepStarted)}
        needed |= {
            end.step
            for end in self.all(StepEnded)
            if end.outcome.reason not in ("condition", "dependency")
        }
        return {task.id for task in self.tasks().values() if task.is_branch} - needed

    def place(self, step: str) -> tuple[int, int]:
        """Sorts steps as they were planned, whatever order they ran in."""
        task, _, index = step.removesuffix("]").partition("[")
        return self._places.get(task, len(self._places)), int(index or 0)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {task: place for place, task in enumerate(self.tasks())}

    def ended(self) -> dict[str, StepEnded]:
        ends = sorted(self.all(StepEnded), key=lambda end: self.place(end.step))
        return {end.step: end for end in ends}

    def standing_ends(self) -> list[StepEnded]:
        """The ends that a reply tells: not those that the planner saw, and then got past."""
        untold = self.untaken_branches()
        for seen, plan in pairwise(self.all(Planned)):
            if seen.schedule.wants_results and plan.schedule.tasks:
                own = {task.id for task in seen.schedule.tasks}
                untold |= {s for s, e in self.ended().items() if s in own and _is_dead_end(e)}
        return [end for step, end in self.ended().items() if step not in untold]

    def rounds(self) -> list[list[StepEnded]]:
        """The ends of each of a procedure's plans. A fan-out that made calls is told by those."""
        given = {start.step: start.args for start in self.all(StepStarted)}
        ends = {  # a call's arguments are logged when it starts
            step: end.model_copy(update={"args": given.get(step, end.args)})
            for step, end in self.ended().items()
        }
        fanned_out = {step.partition("[")[0] for step in ends if "[" in step}
        plans = dropwhile(
            lambda plan: plan.schedule.limits.kind is not self.kind, self.all(Planned)
        )
        planned = ({task.id for task in plan.schedule.tasks} for plan in plans)
        return [
            [
                e
                for step, e in ends.items()
                if step.partition("[")[0] in own and step not in fanned_out
            ]
            for own in planned
            if own
        ]


def _is_dead_end(end: StepEnded) -> bool:
    return end.is_miss or end.outcome.reason in ("not_found", "unclear", "invalid")
