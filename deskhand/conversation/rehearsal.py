"""What a guest's first message would get from rules and the help pages. Nothing is logged or sent."""

from datetime import UTC, datetime

from deskhand.conversation.planning.decisions import Decision, planned_for
from deskhand.conversation.replies.posting import draft_of
from deskhand.conversation.routing import router
from deskhand.conversation.steps.tool_calls import read
from deskhand.conversation.turn import Turn
from deskhand.core.contracts import ToolCall
from deskhand.core.events import Entry, Event, Received
from deskhand.core.events.recall import Recall
from deskhand.core.events.request_log import RequestLog
from deskhand.core.plans.references import references_in, resolve
from deskhand.core.plans.tasks import Task
from deskhand.core.text import reply_language
from deskhand.runtime.worker import Runtime
from deskhand.sdk.tools import Tool

_ID = "rehearsal"


async def rehearse(runtime: Runtime, pack: str, text: str) -> tuple[RequestLog, str | None]:
    """Its log and its reply. There is no reply if it needs more than public look-ups."""
    language = reply_language(text, runtime.settings.language)
    events: list[Event] = [Received(pack=pack, text=text, language=language)]
    log = _log_of(events)
    turn = Turn(runtime, log, log.caller, text, Recall([]), [])
    routing = await router.route(turn)
    events.append(planned_for(turn, Decision(routing.route, routing.next_steps)))
    for task in routing.next_steps.tasks:
        tool = turn.agent.tools.get(task.tool)
        if not (isinstance(tool, Tool) and tool.public and _stands_alone(task, tool)):
            return _log_of(events), None
        call = ToolCall(caller=turn.caller, step=task.id, args=resolve(task.args, {}))
        events.append(await read(runtime, tool, call, attempt=2))
    log = _log_of(events)
    return log, draft_of(runtime, log).text()


def _stands_alone(task: Task, tool: Tool) -> bool:
    return not (task.when or task.for_each or any(references_in(task.args)) or tool.looks_back)


def _log_of(events: list[Event]) -> RequestLog:
    now = datetime.now(UTC)
    return RequestLog(
        [
            Entry(conversation_id=_ID, request_id=_ID, seq=seq, at=now, event=event)
            for seq, event in enumerate(events, 1)
        ]
    )
