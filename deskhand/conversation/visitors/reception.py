"""Deciding a visitor's turn."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from deskhand.conversation.next_steps import NextSteps
from deskhand.conversation.planning.decisions import Decision
from deskhand.conversation.routing.steps import joined
from deskhand.conversation.turn import Turn
from deskhand.conversation.visitors import questions
from deskhand.conversation.visitors.details import Details, details_in
from deskhand.conversation.visitors.questions import ask
from deskhand.conversation.visitors.screening import held_back
from deskhand.conversation.visitors.status import status_tasks
from deskhand.conversation.visitors.waiting import kept_open
from deskhand.core.contracts import CODE_WORKFLOW
from deskhand.core.errors import TooFast
from deskhand.core.events import Note, Planned, Route
from deskhand.core.visitors import Visit
from deskhand.db import codes
from deskhand.db import visitors as stored
from deskhand.sdk.visitors import Visitors

Decide = Callable[[Turn], Awaitable[tuple[Turn, Decision]]]  # as for any customer

_CERTAIN = Route(layer="rule", mode="skill", confidence=1)
_MOST_ORDERS = 3


async def receive(turn: Turn, visitors: Visitors, decide: Decide) -> tuple[Turn, Decision]:
    """An answer to our own question needs no planner. Anything else is planned, and then screened."""
    before = await stored.visit_before(turn.ctx.db, turn.log)
    here = _Reception(turn, visitors, before).knowing(is_asking=False)
    if decision := await here.after_a_code_or_a_pick():
        return turn, decision
    is_asked = before.is_asking and before.needs == "status"
    given = await details_in(turn, visitors, is_asked_for=is_asked)
    here = here.knowing(email=given.email or before.email, orders=given.orders or before.orders)
    is_an_answer = _is_an_answer(given, before)
    if turn.log.received.is_signed_out:  # no rule or model may see what is the customer's
        waiting = before.request_id if is_an_answer else turn.log.request_id
        return turn, await here.knowing(needs="sign_in", request_id=waiting).go_on()
    if is_an_answer:
        needs = "status" if _is_a_look_up(turn, given, before) else before.needs
        return turn, await here.knowing(needs=needs or "status").go_on()
    turn, decision = await decide(turn)
    turn = turn.in_language(decision.batch.language) if decision.batch else turn
    if not held_back(turn.agent, visitors, decision):
        return turn, await kept_open(turn, replace(decision, visit=here.visit), here.visit)
    return turn, await replace(here, turn=turn).screened(decision, before)


async def screened(turn: Turn, decision: Decision) -> Decision:
    """For a request's later batches."""
    if not (visitors := turn.visitors):
        return decision
    visit = turn.log.all(Planned)[-1].visit or Visit()
    return await _Reception(turn, visitors, visit).screened(decision, visit)


def _is_an_answer(given: Details, before: Visit) -> bool:
    if given.email:
        return given.is_all or (before.is_asking and not given.asks_for_more)
    return bool(given.orders) and given.is_all and before.is_asking and before.needs == "status"


def _is_a_look_up(turn: Turn, given: Details, before: Visit) -> bool:
    """A number with an address gets its status, unless a code is waiting for just that address."""
    is_another_address = given.email != before.email and given.orders == before.orders
    is_for_a_code = turn.runtime.settings.smtp_url and (not before.email or is_another_address)
    return bool(given.email and given.orders and not is_for_a_code)


@dataclass(frozen=True)
class _Reception:
    turn: Turn
    visitors: Visitors
    visit: Visit

    def knowing(self, **news: object) -> "_Reception":
        return replace(self, visit=self.visit.model_copy(update=news))

    async def after_a_code_or_a_pick(self) -> Decision | None:
        turn, say = self.turn, self.turn.ctx.say
        if mistake := turn.log.received.bad_code:
            return self._decided(ask(turn, say(f"visitor.{mistake}_code"), "new_code"))
        match questions.picked(turn):
            case "person":
                note = Note(text=say("reply.handed_off"), status="handed_off", cause="asked")
                return self._decided(NextSteps(notes=[note]))
            case "code" | "new_code":
                here = self.knowing(needs="sign_in")
                return here._decided(await here._sign_in(afresh=True))
        return None

    async def screened(self, decision: Decision, before: Visit) -> Decision:
        held = held_back(self.turn.agent, self.visitors, decision)
        if held is None:
            return replace(decision, visit=self.visit)
        if any(note.status == "handed_off" for note in held.rest.notes):
            return replace(decision, next_steps=held.rest, wants_results=False, visit=self.visit)
        here = self.knowing(
            needs=held.needs,
            orders=held.orders or self.visit.orders,
            request_id=self.turn.log.request_id,
        )
        is_again = (before.email, before.orders) == (here.visit.email, here.visit.orders)
        own = await here.go_on(wants_more=is_again)
        # The model's note goes too: it was written for results that the reply will not have.
        return replace(own, route=decision.route, next_steps=joined(held.rest, own.next_steps))

    async def go_on(self, *, wants_more: bool = False) -> Decision:
        if self.visit.needs == "status":
            return self._decided(self._status(wants_more=wants_more))
        return self._decided(await self._sign_in())

    def _decided(self, next_steps: NextSteps) -> Decision:
        return Decision(_CERTAIN, next_steps, visit=self.knowing(is_asking=True).visit)

    def _status(self, *, wants_more: bool) -> NextSteps:
        turn, say = self.turn, self.turn.ctx.say
        orders, email = self.visit.orders[:_MOST_ORDERS], self.visit.email
        if not orders:
            return ask(turn, say("visitor.ask_order" if email else "visitor.ask_both"), "code")
        if not email:
            return ask(turn, say("visitor.ask_email"))
        look_up = NextSteps(status_tasks(turn.agent, self.visitors, orders, email))
        if wants_more:
            return joined(look_up, ask(turn, say("visitor.no_more"), "code"))
        return look_up

    async def _sign_in(self, *, afresh: bool = False) -> NextSteps:
        """What is said here is the same whether or not the address is a customer's."""
        turn, say, email = self.turn, self.turn.ctx.say, self.visit.email
        runtime, caller = turn.runtime, turn.caller
        if not runtime.settings.smtp_url:
            return ask(turn, say("visitor.sign_in_first"))
        if not email:
            return ask(turn, say("visitor.ask_address"))
        last = await codes.of_visitor(runtime.pool, str(caller.customer_id))
        is_earlier = last and last.caller.request_id != caller.request_id
        if afresh or not (last and is_earlier and last.is_live and last.email == email):
            order = next(iter(self.visit.orders), None)
            try:
                async with runtime.pool.acquire() as db, db.transaction():
                    code_id = await codes.ask_for(db, runtime.settings, caller, email, order)
            except TooFast:
                return ask(turn, say("visitor.too_many_codes"))
            await runtime.workflows.start_job(CODE_WORKFLOW, code_id)
        return ask(turn, say("visitor.code_sent", email=email), "new_code")
