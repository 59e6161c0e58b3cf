"""A request's side of an action: proposing it, answering for the customer, and awaiting it."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from deskhand.actions import gates, offers
from deskhand.actions.consent import takes_nothing_back
from deskhand.actions.wording import outcome_of
from deskhand.conversation import draft_mode
from deskhand.conversation.citations import passages_in
from deskhand.conversation.steps.step_log import begin, finish
from deskhand.conversation.steps.tool_calls import Attempt
from deskhand.core.actions import AT_A_GATE, Action, Verdict
from deskhand.core.contracts import ActionMove, ToolCall
from deskhand.core.errors import RetryLater, returned
from deskhand.core.events import Followed, Planned, Replied, StepEnded
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.voice import Voice
from deskhand.core.plans.tasks import Outcome
from deskhand.core.text import digest
from deskhand.core.tools import Args
from deskhand.db import actions, conversations, event_log, handovers
from deskhand.db.connection import Connection, short_transaction
from deskhand.db.listener import rung
from deskhand.runtime.worker import Runtime
from deskhand.sdk.tools import Write, WriteTool

# A reply waits this long for a write that is under way; after that, a later reply tells its end.
WAIT_FOR_COMMIT = timedelta(seconds=20)
_MOST_SECONDS_HELD = 2  # a waiter then gives up its place in the worker, which the commit may need


async def propose(runtime: Runtime, tool: WriteTool, call: ToolCall, attempt: int) -> Outcome:
    """Judge a write and open its action, or join the one that is open already."""
    ended = await begin(runtime, tool.name, call)
    log = await event_log.of_request(runtime.pool, call.caller.request_id)
    if call.step in log.actions:
        return await _after(runtime, log.actions[call.step])
    if ended:
        return ended.outcome
    ctx = runtime.registry[call.caller.pack].context(runtime.pool, call.caller)
    write = Write(**vars(ctx), asked_at=log.entries[0].at, key="")

    async def judge(args: Args) -> Verdict:
        return returned(await tool.judge(write, args), Verdict, f"The judge of {tool.name}")

    verdict = await Attempt(runtime, tool, call, ctx.say, attempt).guarded(judge)
    if isinstance(verdict, StepEnded):
        return (await finish(runtime, call, verdict)).outcome
    async with short_transaction(runtime.pool) as db:
        await actions.lock_resource(db, verdict.resource)
        draft = _draft(tool, call, log, verdict)
        corrects = task.corrects if (task := log.tasks().get(call.step)) else None
        rivals = offers.rivals_of(draft, await actions.open_on(db, draft), corrects)
        draft = draft.model_copy(update={"replaces": offers.agreed_to(rivals)})
        # A yes in advance would act on an offer that no member of staff has read.
        takes_yes = log.received.yes and not await draft_mode.applies(db, runtime, log)
        is_agreed = _is_agreed(log, call, draft, yes=takes_yes)
        action = await _open_or_join(runtime, db, is_agreed, tool, draft)
        await _follow(db, call, action)
        gone = await offers.replace(db, call.caller, action, rivals)
    return await _after(runtime, action, gone)


async def respond(runtime: Runtime, move: ActionMove, call: ToolCall) -> Outcome:
    """Carry out what the customer said of an action. The planner has checked that it is theirs."""

    def step(action: Action, now: datetime) -> Action:
        match move:
            case "confirm_action" if not is_overtaken:
                return gates.confirmed(action, call.args["terms"], now, runtime.timeouts)
            case "decline_action":
                return gates.declined(action, now)
            case "drop_action" if action.state == "needs_confirmation":
                return gates.replaced(action, now)
            case "withdraw_action":
                return gates.withdrawn(action, now)
        return action

    await begin(runtime, move, call)
    say = runtime.registry[call.caller.pack].voice(call.caller.language)
    async with short_transaction(runtime.pool) as db:
        action, gone = await actions.get(db, call.args["action_id"]), []
        others = await actions.open_on(db, action) if action.replaces else []
        rivals = [other for other in others if other.id in action.replaces]
        action = await actions.get(db, action.id, lock=True)
        if await _follow(db, call, action):
            is_overtaken = await _is_overtaken(db, call, say)
            action, _ = await actions.apply(db, action, step)
            gone = await offers.replace(db, call.caller, action, rivals)
    return await _after(runtime, action, gone)


async def _is_overtaken(db: Connection, call: ToolCall, say: Voice) -> bool:
    """Whether words have come, or staff taken over, since the yes was read. The offer stays open."""
    if "read_to" not in call.args:
        return False
    if await handovers.is_left_to_staff(db, await event_log.of_request(db, call.caller.request_id)):
        return True
    later = await conversations.arrived_after(db, call.caller.conversation_id, call.args["read_to"])
    return not all(takes_nothing_back(entry.event, say) for entry in later)


async def await_action(runtime: Runtime, call: ToolCall) -> Outcome:
    """How a step's action stands once it has stopped moving; a failure if it never opened one."""
    log = await event_log.of_request(runtime.pool, call.caller.request_id)
    if (action := log.actions.get(call.step)) is None:
        return Outcome(status="failed", reason="unavailable")
    say = runtime.registry[call.caller.pack].voice(call.caller.language)
    with runtime.listener.bell(action.caller.conversation_id) as bell:
        while True:
            bell.clear()
            action = await actions.get(runtime.pool, action.id)
            seconds_left = (action.since + WAIT_FOR_COMMIT - datetime.now(UTC)).total_seconds()
            if not action.is_about_to_end or seconds_left <= 0:
                return outcome_of(action, say)
            if not await rung(bell, min(seconds_left, _MOST_SECONDS_HELD)):
                raise RetryLater("The write is under way", 0.1)


def _draft(tool: WriteTool, call: ToolCall, log: RequestLog, verdict: Verdict) -> Action:
    asked_at = log.entries[0].at
    sameness = digest(call.caller.pack, tool.name, verdict.resource, verdict.effect)
    return Action(
        # One request has one id for one write, so a replan that proposes it again finds the first.
        id=digest(log.request_id, str(asked_at), sameness)[:16],
        sameness=sameness,
        caller=call.caller,
        tool=tool.name,
        args=call.args,
        asked_at=asked_at,
        since=asked_at,
        verdict=verdict,
    )


async def _open_or_join(
    runtime: Runtime, db: Connection, yes: bool, tool: WriteTool, draft: Action
) -> Action:
    for twin in await actions.twins(db, draft):
        twin = await _asked_again(runtime, db, tool, twin, draft, yes=yes)
        if twin.state != "expired" or twin.id == draft.id:
            return twin
    draft = draft.model_copy(update={"consent": draft.verdict.terms if yes else None})
    action = gates.gated(draft, draft.verdict, await actions.now(db), runtime.timeouts)
    return await actions.save(db, action.model_copy(update={"is_closed": not action.is_open}))


def _is_agreed(log: RequestLog, call: ToolCall, draft: Action, *, yes: bool) -> bool:
    """Whether a quote's confirmation covers the write, or one was given with the message."""
    is_quoted = any(
        quote.id == draft.verdict.quote
        and quote.state == "done"
        and quote.consent == quote.verdict.terms
        and draft.tool in quote.verdict.covers
        for quote in log.actions.values()
    )
    is_too_late = log.all(Replied) and not log.kind.advance_yes_lasts
    return is_quoted or (yes and not is_too_late and not _may_be_swayed(log, call))


def _may_be_swayed(log: RequestLog, call: ToolCall) -> bool:
    """A write that a model planned after reading a document is shown to the customer first."""
    first = {task.id for task in log.all(Planned)[0].schedule.tasks}
    has_read = any(passages_in(end) for end in log.ended().values())
    return has_read and call.step.partition("[")[0] not in first


async def _asked_again(
    runtime: Runtime, db: Connection, tool: WriteTool, twin: Action, draft: Action, *, yes: bool
) -> Action:
    """What the customer says now is judged too, as of when they first asked."""
    if twin.state not in AT_A_GATE or twin.has_begun:
        return twin
    write = runtime.registry[twin.caller.pack].write_context(db, twin)
    verdict = await tool.judge(write, tool.args.model_validate(draft.args))
    twin, _ = await actions.apply(
        db, twin, lambda a, now: gates.restated(a, draft.args, verdict, now, runtime.timeouts)
    )
    if yes:
        twin, _ = await actions.apply(
            db, twin, lambda a, now: gates.confirmed(a, verdict.terms, now, runtime.timeouts)
        )
    return twin


async def _follow(db: Connection, call: ToolCall, action: Action) -> bool:
    """False if an earlier attempt got here."""
    event = Followed(step=call.step, action_id=action.id)
    if await event_log.find(db, call.caller.request_id, event.key):
        return False
    await event_log.write(db, call.caller, event)
    return True


async def _after(runtime: Runtime, action: Action, replaced: Sequence[Action] = ()) -> Outcome:
    for changed in (*replaced, action):
        if not changed.is_closed:
            await runtime.workflows.wake_action(changed)
    return outcome_of(action, runtime.registry[action.caller.pack].voice(action.caller.language))
