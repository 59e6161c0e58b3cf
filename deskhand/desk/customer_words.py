"""What a customer wrote in asking for something, for the member of staff who decides on it."""

from itertools import takewhile

from deskhand.core.events import Received
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.voice import headline
from deskhand.core.questions import option_in
from deskhand.db import conversations, event_log
from deskhand.db.connection import Queryable


async def words_of(db: Queryable, request_id: str, *, with_lead_up: bool) -> list[str]:
    """The lead-up is what they wrote while the agent was still asking them questions."""
    message = await event_log.find(db, request_id, "received")
    if not isinstance(message, Received):
        return []
    if not (with_lead_up or message.sign_in):
        return [message.text]
    log = await event_log.of_request(db, request_id)
    if message.sign_in:
        return [log.text]  # that of the request which had waited for it
    earlier = await conversations.earlier_logs(db, log)
    asking = list(takewhile(lambda one: one.question, reversed(earlier)))[::-1]
    return list(map(_spelled_out, [*asking, log], [None, *asking]))


def _spelled_out(log: RequestLog, before: RequestLog | None) -> str:
    """A choice's number means nothing without the list."""
    options = before.question.options if before and before.question else []
    option = option_in(log.text, options) if log.text.isdecimal() else None
    return headline(option.label) if option else log.text
