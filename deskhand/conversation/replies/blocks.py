"""Code's own paragraphs of a reply. With no model, or no prose that passes, they stand alone."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from deskhand.actions.wording import notes_on, observations_of, status_of, told
from deskhand.conversation.replies.conflicts import conflicts_of
from deskhand.core.actions import Action
from deskhand.core.attachments import acknowledgement
from deskhand.core.events import Note, Planned, Replied, Status, StepEnded
from deskhand.core.events.request_log import RequestLog
from deskhand.core.evidence import EvidenceRules, Fact, merge
from deskhand.core.language.voice import Markdown, Voice, escape
from deskhand.core.plans.procedures import EXECUTION_REPORT
from deskhand.core.questions import Choice
from deskhand.core.text import digest

# When parts of a reply differ, the first of these speaks for the request.
_PRECEDENCE: tuple[Status, ...] = (
    "failed",
    "handed_off",
    "needs_confirmation",
    "needs_input",
    "awaiting_approval",
    "waiting",
    "partial",
    "answered",
)


@dataclass(frozen=True)
class Block:
    """What one step has to say."""

    id: str
    text: str
    conflicts: str = ""  # told even where prose speaks for the block
    is_fixed: bool = False  # no prose can speak for it
    action: Action | None = None

    @property
    def mark(self) -> str:
        return self.action.mark if self.action else self.id

    @property
    def is_offer(self) -> bool:
        return self.action is not None and self.action.state == "needs_confirmation"


@dataclass(frozen=True)
class Wording:
    """The model's part of a reply, checked."""

    text: str
    asks: bool
    facts: Sequence[Fact]  # those that it takes from the case file, and not from a step
    marks: Sequence[str]  # of the draft that it was written for


@dataclass(frozen=True)
class Draft:
    say: Voice
    blocks: list[Block]
    notes: list[Note]
    facts: list[Fact]
    status: Status
    choices: list[Choice]
    is_miss: bool
    reminders: Sequence[Action] = ()  # earlier offers, to be shown again
    wording: Wording | None = None
    about_files: str = ""  # what became of those that came with the message; it is said first

    @property
    def marks(self) -> list[str]:
        return [*(block.mark for block in self.blocks), *(digest(note.text) for note in self.notes)]

    @property
    def offers(self) -> list[Action]:
        return [block.action for block in self.blocks if block.action and block.is_offer]

    @property
    def only_hands_over(self) -> bool:
        return not (self.blocks or self.wording) and all(
            n.status == "handed_off" for n in self.notes
        )

    def without(self, marks: Collection[str]) -> "Draft":
        blocks = [block for block in self.blocks if block.mark not in marks]
        notes = [note for note in self.notes if digest(note.text) not in marks]
        return replace(self, blocks=blocks, notes=notes)

    def with_note(self, note: Note) -> "Draft":
        return replace(self, notes=[*self.notes, note]).with_status(note.status)

    def with_status(self, status: Status) -> "Draft":
        return replace(self, status=min(self.status, status, key=_PRECEDENCE.index))

    def reminding_of(self, offers: Sequence[Action]) -> "Draft":
        """A reply that shows an offer asks nothing else, so they wait while anything is asked."""
        is_free = self.status not in ("failed", "handed_off", "needs_confirmation", "needs_input")
        return replace(self, reminders=offers if is_free else ())

    def around_prose(self) -> tuple[list[str], list[str]]:
        """What code says whatever the prose is: outcomes above it, and the rest below."""
        above = [block.text for block in self.blocks if block.action and not block.is_offer]
        reads = [block for block in self.blocks if not block.action]
        below = [self.say.paragraphs(b.text if b.is_fixed else None, b.conflicts) for b in reads]
        return above, [*filter(None, below), *self._closing()]

    def text(self) -> str:
        if self.wording:
            above, below = self.around_prose()
            parts = [*above, self.wording.text, *below]
        else:
            shown = (b for b in self.blocks if not b.is_offer)
            parts = [*(self.say.paragraphs(b.text, b.conflicts) for b in shown), *self._closing()]
        return self.say.paragraphs(self.about_files, *dict.fromkeys([*parts, *self._reminding()]))

    def asked(self) -> str:
        """The end of its text, which holds its offers or its choices."""
        return self.say.paragraphs(*self._asked(), *self._reminding())

    def _closing(self) -> list[str]:
        return [*(note.text for note in self.notes), *self._asked()]

    def _asked(self) -> list[str]:
        """It comes last, and is numbered in the order of `offers` or `choices`."""
        if self.status == "needs_input" and self.choices:
            return [numbered(escape(choice.label) for choice in self.choices)]
        return self._asking([block.text for block in self.blocks if block.is_offer])

    def _reminding(self) -> list[str]:
        return self._asking([told(offer, self.say) for offer in self.reminders])

    def _asking(self, offers: Sequence[str]) -> list[str]:
        if offers[1:]:
            return [numbered(offers), self.say("action.ask_all")]
        return [self.say.sentences(offer, self.say("action.ask")) for offer in offers]


def draft_reply(log: RequestLog, rules: EvidenceRules, say: Voice) -> Draft:
    ends = log.standing_ends()
    reads = [end for end in ends if end.step not in log.actions]
    actions = _standing_actions(log)
    observations = [seen for end in reads for seen in end.observations]
    observations += [s for step, action in actions.items() for s in observations_of(action, step)]
    aliases = {name: main for end in reads for name, main in end.aliases.items()}
    facts = merge(observations, aliases, rules)

    blocks = [*_of_reads(reads, facts, say), *_of_actions(log, actions, say)]
    blocks.sort(key=lambda block: log.place(block.id))
    blocks[:0] = [Block(a.id, told(a, say), is_fixed=True, action=a) for a in log.replaced]
    others = [b for b in blocks if b.action and not b.action.was_replaced]
    if others and all(block.is_offer for block in others):
        blocks = [_superseded(block, say) for block in blocks]
    notes = [
        *(end.note for end in ends if end.note),
        *notes_on(list(actions.values()), say),
        *(() if log.kind.ends_in_a_report else _unfinished(log, ends, say)),
        *(_offers(log.asking_ends()) if log.kind.asks_questions else ()),
        *(note for plan in log.all(Planned) for note in plan.notes),
    ]

    statuses = {"answered", *map(_status_of, reads), *(note.status for note in notes)}
    statuses |= {status_of(action) for action in actions.values()}
    if actions and not log.kind.asks_questions:
        statuses.discard("needs_input")
    if log.awaits_its_report or log.tasks().keys() - log.ended().keys() - log.actions.keys():
        statuses.add("waiting")
    status = next(one for one in _PRECEDENCE if one in statuses)

    question = log.question if status == "needs_input" and not log.all(Replied) else None
    is_miss = not actions and (any(e.is_miss for e in reads) or any(n.is_miss for n in notes))
    is_miss &= all(end.is_miss or end.outcome.status != "done" for end in reads)
    choices, message = question.choices if question else [], log.received
    files = acknowledgement(message.attachments, message.refused_files, say)
    about_files = "" if log.all(Replied) else files
    return Draft(say, blocks, notes, facts, status, choices, is_miss, about_files=about_files)


def _superseded(block: Block, say: Voice) -> Block:
    """Beside a new offer, spelling out the old one would only invite a mix-up."""
    is_old_offer = block.action and block.action.was_replaced and not block.action.consent
    return replace(block, text=say("action.superseded")) if is_old_offer else block


def _of_reads(reads: Sequence[StepEnded], facts: Sequence[Fact], say: Voice) -> Iterator[Block]:
    covered = {step for end in reads for step in end.covers}
    for end in reads:
        conflicts = say.paragraphs(*conflicts_of(end, facts, say))
        is_broken = end.outcome.reason in ("unavailable", "error", "no_answer")
        is_fixed = is_broken or bool(end.question) or end.step == EXECUTION_REPORT
        if (end.text or conflicts) and not (end.step in covered and end.outcome.status == "done"):
            yield Block(end.step, end.text or "", conflicts, is_fixed)


def _standing_actions(log: RequestLog) -> dict[str, Action]:
    """By step. Not one that was refused or dropped, if the planner then made the same offer good."""
    steps = {action.id: step for step, action in log.actions.items()}
    actions = {step: log.actions[step] for step in steps.values()}

    def is_made_good(step: str, action: Action) -> bool:
        later = [a for s, a in actions.items() if log.round_of(s) > log.round_of(step)]
        if action.was_replaced:
            return any(other.sameness == action.sameness for other in later)
        same = (action.tool, action.verdict.resource)
        return action.state == "refused" and any(
            (a.tool, a.verdict.resource) == same for a in later
        )

    if log.kind.tells_every_write:
        return actions
    return {step: action for step, action in actions.items() if not is_made_good(step, action)}


def _of_actions(log: RequestLog, actions: Mapping[str, Action], say: Voice) -> Iterator[Block]:
    for step, action in actions.items():
        tool, opening = log.tool_of(step), None
        is_earlier = tool == action.tool and action.caller.request_id != log.request_id
        if is_earlier and action.state != "needs_confirmation":
            opening = say("action.already_open")
        elif (
            tool == "confirm_action" and action.state == "needs_confirmation" and not action.consent
        ):
            opening = say("action.not_shown")  # a later message came before the yes took effect
        text = say.sentences(None if log.all(Replied) else opening, told(action, say))
        yield Block(step, text, is_fixed=True, action=action)


def numbered(items: Iterable[str]) -> str:
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))


def _offers(ends: Sequence[StepEnded]) -> Iterator[Note]:
    for end in ends:
        if end.question and end.question.offer:
            yield Note(text=end.question.offer, status="needs_input")


def _status_of(end: StepEnded) -> Status:
    if end.outcome.reason == "unclear" or end.question:
        return "needs_input"
    is_settled = end.outcome.status != "failed" or end.outcome.reason in (
        "refused",
        "called_off",
        "changed",
    )
    return "answered" if is_settled else "partial"


def _unfinished(log: RequestLog, ends: Sequence[StepEnded], say: Voice) -> Iterator[Note]:
    """Where each chain stopped, and what a budget left undone."""
    skipped = [end for end in ends if end.outcome.status == "skipped"]
    stranded = [e for e in skipped if e.outcome.reason == "dependency" and not _is_redone(e, log)]
    for failed in ends:
        task = failed.step.partition("[")[0]
        lost = [end for end in stranded if end.outcome.cause == task]
        # A model that changes the plan drops the rest on purpose, but a write's setback does not.
        is_setback = failed.step in log.actions and log.actions[failed.step].setback
        if lost and (is_setback or failed.outcome.reason not in ("unclear", "changed")):
            phrase = "reply.chain_off" if failed.outcome.reason == "called_off" else "reply.chain"
            text = say(phrase, at=say.term("tool", failed.tool), rest=_tasks(lost, say))
            yield Note(text=text, status="partial" if is_setback else _status_of(failed))
    if unpaid := [end for end in skipped if end.outcome.reason == "budget"]:
        yield Note(text=say("reply.budget", rest=_tasks(unpaid, say)), status="partial")


def _is_redone(skipped: StepEnded, log: RequestLog) -> bool:
    """Whether the plan that was made in its place got as far as its tool, and so speaks for it."""
    cause = log.tasks().get(skipped.outcome.cause or "")
    if not (cause and cause.on_failure == "replan"):
        return False
    reached = {s: end.tool for s, end in log.ended().items() if end.outcome.status != "skipped"}
    reached |= {step: action.tool for step, action in log.actions.items()}
    return any(
        tool == skipped.tool and log.round_of(step) > log.round_of(skipped.step)
        for step, tool in reached.items()
    )


def _tasks(ends: Sequence[StepEnded], say: Voice) -> Markdown:
    return say.series(dict.fromkeys(say.term("tool", end.tool) for end in ends))
