"""When to ask for a rating: once, when a conversation is resolved and nothing else is asked."""

from deskhand.conversation.replies.blocks import Draft, numbered
from deskhand.conversation.turn import Turn
from deskhand.core import ratings
from deskhand.core.events import Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.voice import Voice, escape
from deskhand.db import actions, conversations, event_log
from deskhand.db.connection import Queryable
from deskhand.db.ratings import is_asked
from deskhand.settings import Settings


def says_goodbye(turn: Turn) -> bool:
    """Whether they close with thanks or goodbye, after something was done for them."""
    log, question = turn.log, turn.recall.question
    if not log.received.takes_rating or log.actions or (question and not question.is_a_menu):
        return False
    was_served = any(one.ended() or one.intent or one.actions for one in turn.recall.earlier)
    return was_served and ratings.is_closing(turn.text, turn.ctx.say)


def tells_an_outcome(news: Draft, log: RequestLog) -> bool:
    """A refusal by staff counts too, or only the pleased would be asked."""
    states = {block.action.state for block in news.blocks if block.action}
    has_more = bool(log.intent and log.intent.later)
    return not has_more and not states.isdisjoint(("done", "rejected"))


async def is_due(db: Queryable, settings: Settings, log: RequestLog) -> bool:
    """For a request that has resolved its conversation, as far as its own log can show."""
    message, conversation_id = log.received, log.conversation_id
    if not (settings.ratings and message.takes_rating) or message.staff:
        return False
    return not (
        await is_asked(db, conversation_id)
        or await conversations.is_busy_after(db, log)
        or any(action.is_open for action in await actions.followed_in(db, conversation_id))
        or await _has_more_open(db, log)
        or await _has_steps_to_come(db, log)
    )


async def _has_more_open(db: Queryable, log: RequestLog) -> bool:
    """On the same record, as a return is after its tracking number, whichever conversation began it."""
    ids = [log.caller.customer_id or ""]
    resources = {action.verdict.resource for action in log.actions.values()}
    return any([await actions.open_for(db, ids, resource) for resource in resources])


async def _has_steps_to_come(db: Queryable, log: RequestLog) -> bool:
    """Whether a further write has waited for one of these, and is about to be offered."""
    done = [action for action in log.actions.values() if action.state == "done"]
    for request_id in {action.caller.request_id for action in done}:
        own = log if request_id == log.request_id else await event_log.of_request(db, request_id)
        begun = {step.partition("[")[0] for step in (*own.ended(), *own.actions)}
        if any(task.writes and task.id not in begun for task in own.tasks().values()):
            return True
    return False


def asking(reply: Replied, say: Voice) -> Replied:
    """Its status stays, and no question is kept: whoever ignores it is heard as usual."""
    choices = ratings.choices(say)
    listed = numbered(escape(choice.label) for choice in choices)
    text = str(say.paragraphs(reply.text, say("rating.ask"), listed))
    return reply.model_copy(update={"text": text, "choices": choices, "asks_rating": True})
