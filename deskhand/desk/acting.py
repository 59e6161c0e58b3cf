"""Staff acting for a customer: a preview of a write, and then the write on exactly those terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

import asyncpg
from pydantic import Field, StrictBool, ValidationError

from deskhand.actions import mandates, offers
from deskhand.core.actions import Action, Mandate
from deskhand.core.cards import mask_cards
from deskhand.core.contracts import Caller
from deskhand.core.errors import Conflict, InvalidInput, explain
from deskhand.core.events.views import ActionView
from deskhand.core.language.voice import Markdown, Voice, headline
from deskhand.core.messages import checked_customer, identifier
from deskhand.core.model import Json, Record, Written
from deskhand.core.money import Money
from deskhand.core.staff import Member
from deskhand.core.text import Language, clean, clean_json, digest, jsonable
from deskhand.db import actions, conversations
from deskhand.db.connection import short_transaction
from deskhand.desk.approvals import TooLate, wake
from deskhand.desk.customers import asking_the_pack
from deskhand.packs.loading.agent import Agent
from deskhand.runtime.client import Client
from deskhand.sdk.desk import Detail
from deskhand.sdk.tools import Write, WriteTool

Wait = Literal["supervisor", "goods", "task"]


class Wish(Written, frozen=True):
    customer_id: str
    pack: str | None = None
    tool: str
    args: Json
    override: StrictBool = Field(False, description="Make an exception, if the policy refuses it")
    waive_goods: StrictBool = Field(False, description="The customer need send nothing back")


class Instruction(Wish, frozen=True):
    request_id: str = Field(description="Your own id for it. Sending it again changes nothing")
    terms: str = Field(description="The preview's")
    reason: str = Field(max_length=2000, description="For the record, not the customer")
    conversation_id: str | None = Field(
        None, description="Where the customer is told; by default their latest"
    )
    customer_agreed: StrictBool = Field(False, description="To a charge, which needs it")


class Preview(Record, frozen=True):
    terms: str
    outcome: Literal["allow", "supervisor", "refuse"]
    rule: str
    summary: str
    explanation: str
    to_customer: Decimal
    currency: str | None
    amount: str  # in the reader's words, with no sign
    parts: list[Detail]
    settled_with: str
    conditions: list[str]
    waits: list[Wait]
    replaces: list[str]  # the summaries of open actions that it would withdraw
    can_override: bool = False  # it is refused, and would not be as an exception


@dataclass(frozen=True)
class Acting:
    client: Client
    member: Member
    language: Language | None = None  # that they read; by default the shop's

    async def preview(self, wish: Wish) -> Preview:
        caller = self._caller(wish, request_id="", conversation_id="")
        draft = await self._draft(wish, caller, self._mandate(wish))
        assert caller.customer_id
        others = await actions.open_for(
            self.client.pool, [caller.customer_id], draft.verdict.resource
        )
        preview = self._preview(draft, others)
        if draft.verdict.outcome != "refuse" or wish.override:
            return preview
        excepted = wish.model_copy(update={"override": True})
        other = await self._draft(excepted, caller, self._mandate(excepted))
        return preview.model_copy(update={"can_override": other.verdict.outcome != "refuse"})

    async def act(self, asked: Instruction) -> ActionView:
        """The write in Postgres is the request, so it needs no worker.

        Raises `TooLate` if its terms are no longer the preview's, and `InvalidInput` if it is refused.
        """
        mandate = self._mandate(asked, clean(asked.reason).strip(), asked.customer_agreed)
        if not mandate.reason:
            raise InvalidInput(
                "Give a reason. It is for the record, and the customer never sees it."
            )
        own_id = identifier(asked.request_id, "request id")
        caller = await self._in_its_conversation(asked, f"act-{digest(mandate.by, own_id)[:24]}")
        if not (action := await actions.find(self.client.pool, _action_id(caller))):
            action = await self._open(await self._draft(asked, caller, mandate), asked.terms)
        wanted = (caller.customer_id, asked.tool, self._args(asked), mandate)
        if (action.caller.customer_id, action.tool, action.args, action.mandate) != wanted:
            raise Conflict(self._words("acting.sent_before", action))
        if not action.is_closed:
            await wake(self.client, action)
        return self.client.action_view(action, self.language)

    async def _open(self, draft: Action, terms: str) -> Action:
        try:
            async with short_transaction(self.client.pool) as db:
                await actions.lock_resource(db, draft.verdict.resource)
                if first := await actions.find(db, draft.id):
                    return first
                others = await actions.open_on(db, draft)
                self._check(draft, self._preview(draft, others), terms)
                rivals = _rivals(draft, others)
                action = mandates.through_its_gates(
                    draft.model_copy(update={"replaces": offers.agreed_to(rivals)}),
                    await actions.now(db),
                    self.client.timeouts,
                    decides=self.member.may("decide"),
                )
                gone = await mandates.open_action(db, action, rivals)
        except asyncpg.UniqueViolationError:  # the same write is open under another of their ids
            raise TooLate(self._words("acting.under_way", draft)) from None
        for old in gone:
            await wake(self.client, old)
        return action

    def _check(self, draft: Action, preview: Preview, terms: str) -> None:
        assert draft.mandate
        if preview.terms != terms:
            raise TooLate(self._words("acting.changed", draft))
        if preview.outcome == "refuse":
            raise InvalidInput(preview.explanation)
        if preview.to_customer < 0 and not draft.mandate.customer_agreed:
            raise InvalidInput(self._words("acting.needs_agreement", draft))

    async def _draft(self, wish: Wish, caller: Caller, mandate: Mandate) -> Action:
        """Judged as the customer, so that only their own records can be reached."""
        agent, tool = self._agent(wish.pack), self._tool(wish)
        args, now = self._args(wish), await actions.now(self.client.pool)
        ctx = agent.context(self.client.pool, caller)
        write = Write(**vars(ctx), asked_at=now, key="", mandate=mandate)
        async with asking_the_pack(self._say(caller)):
            verdict = await tool.judge(write, tool.args.model_validate(args))
        return Action(
            id=_action_id(caller),
            sameness=digest(caller.pack, tool.name, verdict.resource, verdict.effect),
            caller=caller,
            tool=tool.name,
            args=args,
            asked_at=now,
            since=now,
            verdict=verdict,
            mandate=mandate,
        )

    def _preview(self, draft: Action, others: Sequence[Action]) -> Preview:
        verdict, say = draft.verdict, self._say(draft.caller)
        desk, rivals = self._agent(draft.caller.pack).pack.desk, _rivals(draft, others)
        if verdict.outcome != "refuse" and (obstacle := self._obstacle(draft, others)):
            refusal = {"outcome": "refuse", "rule": "under_way", "explanation": obstacle}
            verdict, rivals = verdict.model_copy(update=refusal), []
        waits: dict[Wait, bool] = {
            "supervisor": verdict.outcome == "supervisor" and not self.member.may("decide"),
            "goods": verdict.outcome != "refuse" and verdict.waits_for == "goods",
            "task": verdict.outcome != "refuse" and verdict.waits_for == "task",
        }
        amount = verdict.currency and Money(abs(verdict.to_customer), verdict.currency)
        # A preview is judged in the shop's language, and the write in its customer's.
        shops = self._agent(draft.caller.pack).voice(self.client.settings.language)
        terms = verdict.model_copy(
            update={"conditions": [*map(shops.retell, verdict.conditions)]}
        ).terms

        def plain(words: str) -> str:
            return headline(say.retell(words))

        return Preview(
            **verdict.model_dump(include={"outcome", "rule", "to_customer", "currency"}),
            terms=digest(terms, verdict.outcome, verdict.rule, [a.id for a in rivals]),
            summary=plain(verdict.summary),
            explanation=plain(verdict.explanation),
            amount=plain(say.spell(amount)) if amount else "",
            parts=desk.parts(verdict, say) if desk else [],
            settled_with=plain(verdict.settled_with),
            conditions=[*map(plain, verdict.conditions)],
            waits=[wait for wait, does in waits.items() if does],
            replaces=[plain(old.verdict.summary) for old in rivals],
        )

    def _obstacle(self, draft: Action, others: Sequence[Action]) -> Markdown | None:
        """The same write is not opened twice, and an agent takes none out of a supervisor's hands."""
        say = self._say(draft.caller)
        for other in others:
            if other.sameness == draft.sameness and other.state != "needs_confirmation":
                return say("acting.under_way", what=Markdown(other.verdict.summary))
        for other in () if self.member.may("decide") else _rivals(draft, others):
            if other.state == "awaiting_approval":
                return say("acting.undecided", what=Markdown(other.verdict.summary))
        return None

    async def _in_its_conversation(self, asked: Instruction, request_id: str) -> Caller:
        db, caller = self.client.pool, self._caller(asked, request_id, request_id)
        assert caller.customer_id
        if (where := asked.conversation_id) is not None:
            known = await conversations.find(db, identifier(where, "conversation id"))
            if not known or (known.customer_id, known.pack) != (caller.customer_id, caller.pack):
                raise InvalidInput("That is not one of this customer's conversations.")
        where = where or await conversations.latest_of(db, caller.customer_id, caller.pack)
        if where is None:
            return caller
        language = await conversations.language_of(db, where) or caller.language
        return caller.model_copy(update={"conversation_id": where, "language": language})

    def _caller(self, wish: Wish, request_id: str, conversation_id: str) -> Caller:
        self.member.require("serve")
        return Caller(
            request_id=request_id,
            conversation_id=conversation_id,
            customer_id=checked_customer(wish.customer_id),
            pack=self._agent(wish.pack).pack.name,
            language=self.client.settings.language,
        )

    def _mandate(self, wish: Wish, reason: str = "", customer_agreed: bool = False) -> Mandate:
        return Mandate(
            by=self.member.name,
            reason=mask_cards(reason),
            overrides=wish.override,
            waives_goods=wish.waive_goods,
            customer_agreed=customer_agreed,
        )

    def _agent(self, pack: str | None) -> Agent:
        return self.client.registry.agent(pack or self.client.settings.pack, self.member.name)

    def _tool(self, wish: Wish) -> WriteTool:
        agent = self._agent(wish.pack)
        named = agent.pack.desk.writes if agent.pack.desk else ()
        tools = {one: tool for one in named if (tool := agent.write_tool(one, at_the_desk=True))}
        if wish.tool not in tools:
            raise InvalidInput(
                f"Staff cannot use {wish.tool!r} here. Those that they can: {', '.join(tools) or 'none'}."
            )
        return tools[wish.tool]

    def _args(self, wish: Wish) -> Json:
        try:
            args = self._tool(wish).args.model_validate(clean_json(wish.args))
        except ValidationError as error:
            raise InvalidInput("; ".join(explain(error))) from None
        stored: Json = jsonable(args.model_dump(mode="json", exclude_unset=True))
        return stored

    def _say(self, caller: Caller) -> Voice:
        return self._agent(caller.pack).voice(self.language or self.client.settings.language)

    def _words(self, phrase: str, action: Action) -> str:
        return headline(self._say(action.caller)(phrase, what=Markdown(action.verdict.summary)))


def _action_id(caller: Caller) -> str:
    return digest(caller.request_id)[:16]


def _rivals(draft: Action, others: Sequence[Action]) -> list[Action]:
    """With the same write, if the customer has only been offered it."""
    offered = (one for one in others if one.state == "needs_confirmation")
    twins = [one for one in offered if one.sameness == draft.sameness]
    return sorted([*twins, *offers.rivals_of(draft, others)], key=lambda one: one.id)
