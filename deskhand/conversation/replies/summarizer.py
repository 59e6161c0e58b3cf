"""The summarizer: what a reply has besides code's blocks, above all the model's prose."""

from dataclasses import replace

from deskhand.conversation import case_file
from deskhand.conversation.model_calls import ModelCalls
from deskhand.conversation.replies import handoff, writer
from deskhand.conversation.replies.blocks import Draft, Wording
from deskhand.conversation.replies.posting import Finish
from deskhand.conversation.turn import Turn
from deskhand.core.actions import Action
from deskhand.core.contracts import Progress
from deskhand.core.events import Intent, Note, Planned, Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.plans.procedures import EXECUTION_REPORT


async def summarize(turn: Turn, so_far: Draft, progress: Progress) -> Finish:
    """What to add to the draft. An action may move on while the model writes, so it is added later."""
    log, say = turn.log, turn.ctx.say
    is_first = not log.all(Replied)
    reminders = [offer for offer in turn.offers if is_first and offer.id not in _own(log)]
    wording = None if progress.halt else await _wording(turn, so_far, reminders)

    def finish(draft: Draft) -> Draft:
        if wording and list(wording.marks) == draft.marks:  # or an action has moved on meanwhile
            draft = replace(draft, wording=wording, facts=[*draft.facts, *wording.facts])
        if progress.halt == "stopped" and not log.kind.ends_in_a_report:
            draft = draft.with_note(
                Note(text=say("reply.handed_off"), status="handed_off", cause="failed_step")
            )
        elif progress.halt == "crashed":
            draft = draft.with_note(Note(text=say("reply.failed"), status="failed"))
        elif is_first:
            draft = _as_intended(draft, log)
        return handoff.if_due(draft, turn).reminding_of(reminders)

    return finish


def _own(log: RequestLog) -> set[str]:
    return {action.id for action in (*log.actions.values(), *log.replaced)}


def _as_intended(draft: Draft, log: RequestLog) -> Draft:
    """The status that the planner's intent gives it, and words for that if the model has none."""
    say, intent = draft.say, log.intent or Intent()
    asks = intent.then in ("ask", "unclear") or bool(draft.wording and draft.wording.asks)
    if draft.wording:
        draft = replace(draft, is_miss=False)
    elif asks and draft.status != "needs_input" and not draft.offers:
        draft = draft.with_note(Note(text=say("reply.vague")))
    elif not (draft.blocks or draft.notes or log.is_aside):
        phrase = "react.gave_up" if log.intent else "reply.nothing_to_do"
        draft = draft.with_note(
            Note(text=say(phrase), status="partial" if log.intent else "answered")
        )
        draft = replace(draft, is_miss=bool(log.intent))
    if log.all(Planned)[-1].schedule.wants_results:
        draft = draft.with_note(Note(text=say("reply.unfinished"), status="partial"))
    draft = replace(draft, is_miss=draft.is_miss or intent.then == "unclear")
    return draft.with_status("needs_input") if asks and log.kind.asks_questions else draft


async def _wording(turn: Turn, draft: Draft, reminders: list[Action]) -> Wording | None:
    log, models = turn.log, ModelCalls(turn.runtime, turn.log)
    if not (models.is_possible and log.text and _is_time_for_prose(log)):
        return None
    tools = (turn.agent.tools.get(end.tool) for end in log.ended().values())
    if any(tool and tool.terminal for tool in tools):
        return None  # such a tool words the answer itself
    if not log.intent and not any(plan.wants_advice for plan in log.all(Planned)):
        return None
    if _offer_says_it_all(log, draft):
        return Wording("", asks=False, facts=(), marks=draft.marks)
    if not _has_more_to_say(log, draft):
        return None
    return await writer.write(
        await case_file.gather(turn), draft.reminding_of(reminders), models.ask
    )


def _offer_says_it_all(log: RequestLog, draft: Draft) -> bool:
    """The planner has left no note, and what it looked up was only groundwork for the offer."""
    intent, last = log.intent, log.all(Planned)[-1].schedule.tasks
    is_silent = intent and not (intent.note or intent.later) and all(task.writes for task in last)
    return bool(
        is_silent and draft.offers and draft.say.speaks("action.ask") and not _is_refused(log)
    )


def _has_more_to_say(log: RequestLog, draft: Draft) -> bool:
    if log.kind.ends_in_a_report or any(not block.is_fixed for block in draft.blocks):
        return True
    intent = log.intent
    return intent is not None and bool(
        intent.note
        or intent.later
        or intent.then in ("ask", "unclear")
        or _is_refused(log)
        or not any(draft.around_prose())
        or not draft.say.speaks("action.ask")  # code's own words would all be in English
    )


def _is_refused(log: RequestLog) -> bool:
    return any(action.state == "refused" for action in log.actions.values())


def _is_time_for_prose(log: RequestLog) -> bool:
    """Once: with the first reply, or with a procedure's execution report."""
    replies = log.all(Replied)
    if log.kind.ends_in_a_report:
        report = log.ended().get(EXECUTION_REPORT)
        return bool(report and report.text) and all(EXECUTION_REPORT not in r.told for r in replies)
    return not replies
