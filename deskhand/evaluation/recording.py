"""Turning a conversation that took place into a case."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence

import yaml

from deskhand.core.actions import AT_A_GATE, UNDER_WAY, Action
from deskhand.core.errors import InvalidInput
from deskhand.core.events import ActionChanged, Received, Replied
from deskhand.core.events.request_log import RequestLog
from deskhand.core.events.views import view_of
from deskhand.core.messages import identifier
from deskhand.core.model import Json
from deskhand.core.plans.run_kinds import ORDINARY
from deskhand.db import conversations
from deskhand.db.request_logs import logs_of
from deskhand.runtime.client import Client

Offers = Sequence[tuple[str, str]]  # actions' ids and terms


async def record(client: Client, conversation_id: str) -> str:
    """A file of one case, which expects what happened."""
    said = await conversations.said_in(client.pool, identifier(conversation_id, "conversation id"))
    asked = list(dict.fromkeys(entry.request_id for entry in said))
    answered = (log for log in await logs_of(client.pool, asked) if log.all(Replied))
    logs = [log for log in answered if log.received.text and not log.is_aside]
    if not logs:
        raise InvalidInput(
            f"There is no conversation {conversation_id!r} with an answered message."
        )
    offers = offers_in(entry.event for entry in said if isinstance(entry.event, Replied))
    opener, turns = logs[0].received, list(_turns(client, logs, offers))
    case = {"name": conversation_id, "pack": opener.pack, "customer": opener.customer_id}
    written = {"cases": [_filled({**case, "turns": turns})]}
    return yaml.safe_dump(written, allow_unicode=True, sort_keys=False, width=100)


def offers_in(replies: Iterable[Replied]) -> Offers:
    """In the order in which they were first shown. A case numbers them, since ids differ by run."""
    return list(dict.fromkeys(offer for reply in replies for offer in reply.offers))


def _turns(client: Client, logs: Sequence[RequestLog], offers: Offers) -> Iterator[Json]:
    """Messages, decisions and reports, in the order in which they came."""
    acts = {seq: turn for log in logs for seq, turn in _acts_of_staff(log)}
    messages = {
        log.entries[0].seq: _message(client, _as_it_rested(log, acts), offers) for log in logs
    }
    return (turn for _, turn in sorted((acts | messages).items()))


def _acts_of_staff(log: RequestLog) -> Iterator[tuple[int, Json]]:
    changes = [(e.seq, e.event.action) for e in log.entries if isinstance(e.event, ActionChanged)]
    before: dict[str, Action] = {}
    for place, (seq, action) in enumerate(changes):
        was, before[action.id] = before.get(action.id, action), action
        if not (act := _act_between(was, action)):
            continue
        later = (one.state for _, one in changes[place:] if one.id == action.id)
        rested = next((state for state in later if state not in UNDER_WAY), None)
        if (
            log.kind is ORDINARY
        ):  # a procedure names its records afresh, and goes on to its next stage
            act |= {"about": action.verdict.name, "facts": rested and {"action_state": rested}}
        yield seq, _filled(act)


def _act_between(was: Action, action: Action) -> Json | None:
    if (decision := action.decision) and decision != was.decision:
        if decision.approve:
            return {"decide": "approve", "at_once": decision.at_once}
        return {"decide": "reject"}
    if was.state in UNDER_WAY:  # a receipt that appears now is the supervisor's `at_once`
        return None
    for report, earlier in ((action.receipt, was.receipt), (action.report, was.report)):
        if report and report != earlier:
            return {"report": report.outcome, "items": report.items, "note": report.note}
    return None


def _as_it_rested(log: RequestLog, acts: Collection[int]) -> RequestLog:
    """Up to the reply that a run of the case will see, before staff or a timer moved it on."""
    replies = [(e.seq, e.event) for e in log.entries if isinstance(e.event, Replied)]
    next_act = min((seq for seq in acts if seq > replies[0][0]), default=math.inf)
    in_time = [(seq, reply) for seq, reply in replies if seq < next_act]
    last = next((seq for seq, reply in in_time if _is_at_rest(reply)), in_time[-1][0])
    return RequestLog([entry for entry in log.entries if entry.seq <= last])


def _is_at_rest(reply: Replied) -> bool:
    states = {str(fact.value) for fact in reply.facts if fact.field == "action_state"}
    is_parked = not states.isdisjoint(AT_A_GATE) and states.isdisjoint(UNDER_WAY)
    return reply.status != "waiting" or is_parked


def _message(client: Client, log: RequestLog, offers: Offers) -> Json:
    view, tools = view_of(log, client.installation), client.registry[log.caller.pack].tools
    # Times move from one run to the next.
    facts = (f for f in view.facts if f.field != "now" and not f.field.endswith("_at"))
    return _filled(
        {
            **_what_was_sent(log.received, offers),
            "confirmed": log.received.yes,
            "context": log.received.context,
            "skills": view.route.skills,
            "tools": {
                s.tool: s.args for s in view.steps if s.tool in tools and s.start_ms is not None
            },
            "facts": {f.field: f.value for f in facts if isinstance(f.value, str | int)},
            "status": view.status,
        }
    )


def _what_was_sent(message: Received, offers: Offers) -> Json:
    """A button is no word: it answers one offer, which may not be the latest, or the only one."""
    if button := message.answer:
        for place, (action_id, terms) in reversed(list(enumerate(offers, 1))):
            if action_id == button.action_id and button.terms in (None, terms):
                return {"press": "confirm" if button.confirms else "decline", "offer": place}
    return {"choice" if message.choice else "say": message.text}


def _filled(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}
