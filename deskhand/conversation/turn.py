"""A message that is being answered, with what came before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deskhand.core.actions import Action
from deskhand.core.contracts import Caller
from deskhand.core.events import Replied
from deskhand.core.events.recall import Recall
from deskhand.core.events.request_log import RequestLog
from deskhand.core.language.credentials import without_address
from deskhand.core.text import Language
from deskhand.core.visitors import is_visitor
from deskhand.db import actions, conversations
from deskhand.packs.loading.agent import Agent
from deskhand.runtime.worker import Runtime
from deskhand.sdk.tools import Context
from deskhand.sdk.visitors import Visitors
from deskhand.settings.shop import shop_for


@dataclass(frozen=True)
class Turn:
    runtime: Runtime
    log: RequestLog
    caller: Caller
    text: str  # the message, and any that are read with it
    recall: Recall
    actions: Sequence[Action]  # the conversation's, oldest first
    is_left_to_rules: bool = False  # a model is set, but has given no plan

    @property
    def agent(self) -> Agent:
        return self.runtime.registry.agent_for(self.caller)

    def in_language(self, language: Language) -> "Turn":
        return replace(self, caller=self.caller.model_copy(update={"language": language}))

    @cached_property
    def ctx(self) -> Context:
        return self.agent.context(self.runtime.pool, self.caller)

    async def open_under_other_ids(self) -> Sequence[Action]:
        find = self.agent.pack.open_under_other_ids
        return await find(self.ctx) if find else ()

    @property
    def visitors(self) -> Visitors | None:
        """The pack's way to find out who they are, if this is a visitor's turn and it has one."""
        return self.agent.pack.visitors if is_visitor(self.caller.customer_id) else None

    @property
    def plain_text(self) -> str:
        """What rules read. A visitor's email address says who they are, and not what they want."""
        message = self.log.received
        is_a_visitors = is_visitor(message.customer_id) or message.sign_in
        return without_address(self.text) if is_a_visitors else self.text

    @property
    def is_an_answer(self) -> bool:
        """Whether the last turn was the model's, and ended in a question or an offer."""
        last = self.recall.earlier[-1] if self.recall.earlier else None
        replies = last.all(Replied) if last and last.intent else []
        said = [reply for reply in replies if not reply.is_held][:1]
        return any(reply.status in ("needs_input", "needs_confirmation") for reply in said)

    @property
    def left_to_do(self) -> str:
        """What the planner put off in the last turn, until its offer was answered."""
        intent = self.recall.earlier[-1].intent if self.recall.earlier else None
        return intent.later if intent else ""

    @property
    def hours(self) -> str:
        """When the shop's staff answer, if it has said. Staff themselves need no telling."""
        return "" if self.caller.staff else shop_for(self.runtime.settings).hours

    @property
    def offers(self) -> list[Action]:
        return [action for action in self.actions if action.state == "needs_confirmation"]


async def turn_of(runtime: Runtime, log: RequestLog) -> Turn:
    """As things stand now. Before its first plan, the caller's language is not yet known."""
    earlier = await conversations.earlier_logs(runtime.pool, log)
    has_actions = (earlier or log.actions) and not log.received.is_signed_out
    followed = await actions.followed_in(runtime.pool, log.conversation_id) if has_actions else []
    followed = [action for action in followed if not action.is_unpromised]
    # One message's offers were numbered in the order of its plan, and must keep those numbers.
    planned = dict.fromkeys(a.id for one in (*earlier, log) for a in one.actions.values())
    places = {action_id: place for place, action_id in enumerate(planned)}
    followed.sort(key=lambda action: (action.asked_at, places.get(action.id, 0)))
    return Turn(runtime, log, log.caller, log.text, Recall(earlier), followed)
