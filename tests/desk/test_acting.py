"""Staff acting for a customer, and what they see of one."""

import asyncio
import uuid
from dataclasses import dataclass
from decimal import Decimal

import asyncpg
import pytest

from deskhand.core.actions import Decision, Report
from deskhand.core.errors import Conflict, Forbidden, InvalidInput, InvalidPlan
from deskhand.core.events.views import customer_view_of
from deskhand.core.staff import Member
from deskhand.db import conversations, handovers, projections
from deskhand.desk.acting import Acting, Instruction, Wish
from deskhand.desk.approvals import TooLate
from deskhand.desk.customers import Customers
from deskhand.desk.handovers import Handovers
from deskhand.desk.work import at_rest, report_work
from deskhand.web.events import announcement_of
from tests.packs.store.returns.conftest import (
    buyer,  # noqa: F401
    days_ago,
    jacket_shop,  # noqa: F401
    line,
    outcome,
    own_shop,  # noqa: F401
)

REASON = "They have threatened a bad review"
LAMP_AND_MUG = line("lamp", 60), line("mug", 30)


@dataclass
class AtTheDesk:
    """A member of staff, who acts on the buyer's latest order."""

    buyer: object
    role: str

    @property
    def acting(self):
        return Acting(self.buyer.shop.client, Member(name=f"the {self.role}", role=self.role))

    def wish(self, tool, override=False, waive_goods=False, **args):
        flags = {"override": override, "waive_goods": waive_goods}
        args = {"order_id": self.buyer.number, **args}
        return Wish(customer_id=self.buyer.id, tool=tool, args=args, **flags)

    async def previews(self, tool, **args):
        return await self.acting.preview(self.wish(tool, **args))

    async def fills_in(self, tool, **args):
        terms = (await self.previews(tool, **args)).terms
        wish = dict(self.wish(tool, **args))
        return Instruction(**wish, terms=terms, reason=REASON, request_id=uuid.uuid4().hex)

    async def does(self, tool, state="done", **args):
        """The request, once the customer has been told that its action is in that state."""
        action = await self.acting.act(await self.fills_in(tool, **args))
        return await self.buyer.shop.until(action, state)


@pytest.fixture
def agent(buyer):  # noqa: F811
    return AtTheDesk(buyer, "agent")


@pytest.fixture
def supervisor(buyer):  # noqa: F811
    return AtTheDesk(buyer, "supervisor")


async def paid_back(buyer):  # noqa: F811
    return [amount for order, amount in await buyer.shop.ledger() if order == buyer.number]


async def test_a_goodwill_is_paid_once_however_often_it_is_sent_and_its_reason_stays_with_staff(
    agent,
):
    buyer, shop = agent.buyer, agent.buyer.shop  # noqa: F811
    await buyer.buys(*LAMP_AND_MUG)
    await shop.ask("转人工", customer=buyer.id, conversation=buyer.id)
    form = await agent.fills_in("give_goodwill", amount="12.50")

    sent = await asyncio.gather(*(agent.acting.act(form) for _ in range(3)))
    view = await shop.until(sent[0], "done")
    assert {action.id for action in [*sent, await agent.acting.act(form)]} == {sent[0].id}
    assert await paid_back(buyer) == ["12.50"]
    with pytest.raises(Conflict, match="sent before"):
        await agent.acting.act(form.model_copy(update={"args": form.args | {"amount": "13"}}))

    assert view.conversation_id == buyer.id
    assert "已办理" in view.reply
    assert "补偿退款" in view.reply
    assert (view.actions[0].mandate.by, view.actions[0].mandate.reason) == ("the agent", REASON)
    seen = customer_view_of(await shop.log(view), shop.client.installation).model_dump_json()
    assert REASON not in seen
    assert "the agent" not in seen
    later = await shop.ask("谢谢", customer=buyer.id, conversation=buyer.id)
    assert later.status == "handed_off"

    await projections.rebuild(shop.db)
    assert (await shop.client.view(view.request_id)).actions == view.actions
    listed = await conversations.latest_requests(shop.db, about=buyer.id, before=None, most=5)
    assert [request.by_staff for request in listed] == [False, True, False]


async def test_an_act_answers_a_hand_over_in_the_customers_own_language(supervisor):
    buyer, shop = supervisor.buyer, supervisor.buyer.shop  # noqa: F811
    buyer.under('refund_when = "received"')
    await buyer.buys(*LAMP_AND_MUG)
    for text in ("转人工", "台灯我想退掉"):
        await shop.ask(text, customer=buyer.id, conversation=buyer.id)
    seen = (await Handovers(shop.client).get(buyer.id)).transcript[-1].seq
    view = await supervisor.does("apply_refund", "awaiting_report", skus=["lamp"])
    assert view.reply.startswith("您的退货单号")
    await Handovers(shop.client).give_back(buyer.id, "Ann", seen)
    assert await handovers.latest_request(shop.db, buyer.id) == view.request_id


async def test_small_goodwills_add_up_to_the_limit(agent):
    buyer, shop = agent.buyer, agent.buyer.shop  # noqa: F811
    await buyer.buys(line("sofa", 900))
    forms = [await agent.fills_in("give_goodwill", amount=amount) for amount in ("60", "61")]
    sent = await asyncio.gather(*map(agent.acting.act, forms), return_exceptions=True)
    for action in (one for one in sent if not isinstance(one, TooLate)):
        await at_rest(shop.client, action.request_id)
    assert len(await paid_back(buyer)) == 1

    assert (await agent.previews("give_goodwill", amount="45")).waits == ["supervisor"]
    view = await agent.does("give_goodwill", "awaiting_approval", amount="45")
    assert outcome(view)[1] == "above_limit"
    asked = await shop.ask(
        f"What is the status of my refund for {buyer.number}?", customer=buyer.id
    )
    assert "$6" in asked.reply
    await shop.decide(view, approve=False)
    await shop.until(view, "rejected")
    log, installation = await shop.log(view), shop.client.installation
    stream = [
        announcement_of(e, installation, to_staff=False, may_be_held=True) for e in log.entries
    ]
    seen = f"{asked.reply} {customer_view_of(log, installation)} {stream}"
    assert not any(word in seen for word in ("$45", "45.00", "$100", "give_goodwill", "rejected"))
    assert (await agent.previews("give_goodwill", amount="1")).rule == "rejected_before"


async def test_a_return_after_a_goodwill_needs_a_supervisor_and_never_passes_the_payment(agent):
    buyer, shop = agent.buyer, agent.buyer.shop  # noqa: F811
    await buyer.buys(*LAMP_AND_MUG)
    await agent.does("give_goodwill", amount="60")

    view = await buyer.asks("apply_refund", "lamp", yes=True)
    assert outcome(view) == ("awaiting_approval", "goodwill_given", "30.00")
    assert "$60 has already been given" in view.actions[0].reason
    assert (await agent.previews("give_goodwill", amount="1")).rule == "money_promised"
    await shop.decide(view)
    await shop.until(view, "done")
    assert await paid_back(buyer) == ["60.00", "30.00"]


async def test_more_than_was_paid_is_said_plainly_and_kept_apart_in_the_ledger(agent, supervisor):
    buyer, shop = agent.buyer, agent.buyer.shop  # noqa: F811
    await buyer.buys(line("mug", 30))
    seen = await agent.previews("give_goodwill", amount="50")
    assert (seen.rule, seen.waits) == ("beyond_payment", ["supervisor"])
    assert seen.explanation.startswith("This is $20 more than is left of the $30")

    stale = await supervisor.fills_in("give_goodwill", amount="50")
    await agent.does("give_goodwill", amount="5")
    with pytest.raises(TooLate, match="changed since the preview"):
        await supervisor.acting.act(stale)
    [action] = (await supervisor.does("give_goodwill", amount="50")).actions
    assert (action.decision.by, action.decision.verified) == ("the supervisor", True)
    query = "SELECT to_customer, beyond_payment FROM store.ledger WHERE idempotency_key = $1"
    assert tuple(await shop.db.fetchrow(query, action.id)) == (25, 25)
    with pytest.raises(asyncpg.CheckViolationError):
        await shop.db.execute(
            "INSERT INTO store.ledger VALUES ('more', $1, 'goodwill', 1, 'USD')", buyer.number
        )


async def test_an_exception_needs_a_supervisor_and_then_waits_for_its_goods(agent, supervisor):
    buyer, shop = agent.buyer, agent.buyer.shop  # noqa: F811
    buyer.under('refund_when = "received"')
    await buyer.buys(*LAMP_AND_MUG, delivered_at=days_ago(40), order_discount=9)
    refused = await agent.previews("apply_refund", skus=["lamp"])
    assert (refused.rule, refused.can_override) == ("past_window", True)
    with pytest.raises(InvalidInput, match="return window ended"):
        await agent.does("apply_refund", skus=["lamp"])

    seen = await agent.previews("apply_refund", skus=["lamp"], override=True)
    assert (seen.amount, seen.waits) == ("$54", ["supervisor", "goods"])
    assert [(part.label, part.value) for part in seen.parts] == [
        ("price", "$60"),
        ("discount", "-$6"),
    ]
    view = await agent.does("apply_refund", "awaiting_approval", skus=["lamp"], override=True)
    twice = await agent.previews("apply_refund", skus=["lamp"], override=True)
    assert (twice.outcome, twice.rule) == ("refuse", "under_way")
    await shop.decide(view)
    assert "you pay the postage" in (await shop.until(view, "awaiting_report")).reply
    await report_work(shop.client, view.actions[0].id, Report(outcome="received", by="Ann"))
    await shop.until(view, "done")

    gone = await supervisor.previews("apply_refund", skus=["lamp"], override=True)
    assert (gone.outcome, gone.rule) == ("refuse", "already_refunded")
    kept = await supervisor.does("apply_refund", skus=["mug"], override=True, waive_goods=True)
    assert "You do not need to send the goods back" in kept.reply
    assert await paid_back(buyer) == ["54.00", "27.00"]


async def test_staff_replace_an_open_offer_and_charge_only_with_the_customers_word(agent):
    buyer, shop = agent.buyer, agent.buyer.shop  # noqa: F811
    await buyer.buys(line("red", 80))
    offer = await buyer.asks("exchange_items", "red", new_skus=["gold"])
    assert (await agent.previews("exchange_items", skus=["red"], new_skus=["gold"])).replaces

    form = await agent.fills_in("exchange_items", skus=["red"], new_skus=["gold"])
    with pytest.raises(InvalidInput, match="charges the customer"):
        await agent.acting.act(form)
    action = await agent.acting.act(form.model_copy(update={"customer_agreed": True}))
    await shop.until(action, "done")
    assert (await shop.staff.action(offer.actions[0].id)).was_replaced
    assert await paid_back(buyer) == ["-20.00"]


@pytest.mark.parametrize("refund_when", ["received", "approved"], ids=["goods", "task"])
async def test_a_customer_who_saw_no_offer_hears_of_a_charge_before_it_is_made(agent, refund_when):
    policy = f'[returns]\nrefund_when = "{refund_when}"'
    agent.buyer.shop.client.settings.policy.write_text(policy, "utf-8")
    await agent.buyer.buys(line("red", 80))

    form = await agent.fills_in("exchange_items", skus=["red"], new_skus=["gold"])
    action = await agent.acting.act(form.model_copy(update={"customer_agreed": True}))

    view = await agent.buyer.shop.until(action, "awaiting_report")
    assert "$20 will be charged to your original payment." in view.reply


async def test_goodwill_on_an_imported_order_is_a_task_and_counts_while_it_is_open(supervisor):
    buyer, shop = supervisor.buyer, supervisor.buyer.shop  # noqa: F811
    shop.client.settings.policy.write_text("", "utf-8")
    await buyer.buys(line("mug", 30))
    view = await supervisor.does("give_goodwill", "awaiting_report", amount="40")
    [task] = await shop.staff.entries([(await shop.log(view)).actions["for_the_customer"]])
    assert (task.waits_for, task.caution[:12]) == ("task", "$10 of this ")
    assert (await buyer.agrees("apply_refund"))[0] == "refused"

    await report_work(shop.client, task.id, Report(outcome="done", by="Ann"))
    await shop.until(view, "done")
    await buyer.is_listed_with(line("mug", 30), total_refunded=30)
    [order] = (await Customers(shop.client).get(buyer.id)).cards
    figures = {detail.label: detail.value for detail in order.details}
    assert (figures["Gone back"], figures["Goodwill"]) == ("$30", "$40")


async def test_nobody_else_reaches_goodwill_or_an_exception(agent):
    buyer, shop = agent.buyer, agent.buyer.shop  # noqa: F811
    await buyer.buys(*LAMP_AND_MUG)
    step = {"id": "gift", "tool": "give_goodwill", "args": {"order_id": buyer.number, "amount": 5}}
    for steps in ([step], [buyer.step("apply_refund", override=True)]):
        for who in ({"customer": buyer.id}, {"customer": None, "staff": "Ann"}):
            with pytest.raises(InvalidPlan):
                shop.message(steps, **who)
    with pytest.raises(Forbidden):
        await AtTheDesk(buyer, "technician").previews("give_goodwill", amount="5")

    form = await agent.fills_in("give_goodwill", amount="5")
    mistakes = {
        "Give a reason": {"reason": " \n"},
        "find order": {"customer_id": "somebody else"},
        "customer's conversations": {"conversation_id": "another"},
        "cannot use 'change_address'": {"tool": "change_address"},
        "greater than 0": {"args": form.args | {"amount": "-5"}},
        "finite": {"args": form.args | {"amount": "NaN"}},
        r"multiple of \$0.01": {"args": form.args | {"amount": Decimal("5.001")}},
    }
    for cause, mistake in mistakes.items():
        with pytest.raises(InvalidInput, match=cause):
            await agent.acting.act(form.model_copy(update=mistake))
    assert await paid_back(buyer) == []


async def test_a_refund_rejected_for_admitted_damage_is_shown_when_it_is_asked_for_again(agent):
    buyer, shop = agent.buyer, agent.buyer.shop  # noqa: F811
    buyer.under('refund_when = "received"')
    await buyer.buys(*LAMP_AND_MUG)
    first = await buyer.asks("apply_refund", "lamp", reason="damaged_by_customer", yes=True)
    assert (await agent.previews("apply_refund", skus=["lamp", "mug"])).rule == "under_way"
    await shop.staff.decide(first.actions[0].id, Decision(approve=False, by="Sam", note="Dropped"))

    again = await buyer.asks("apply_refund", "lamp", reason="faulty", yes=True)
    assert outcome(again) == ("awaiting_approval", "rejected_before", "60.00")
    await buyer.buys(line("pen", 5))
    await buyer.asks("apply_refund")
    seen = await Customers(shop.client).get(buyer.id, action_id=again.actions[0].id)
    now, before, _ = seen.actions
    assert seen.focus == now.resource == before.resource
    assert (before.state, before.decision.by, before.decision.note) == (
        "rejected",
        "Sam",
        "Dropped",
    )
    assert before.explanation == "Damage caused after delivery needs a supervisor's decision."
    assert before.conditions == ["The goods must reach us first, and you pay the postage."]
    assert "This is on the basis that the item is faulty." in now.conditions
    in_chinese = await Customers(shop.client, language="zh").get(buyer.id)
    assert in_chinese.actions[-1].explanation == "人为损坏需要由主管审批。"


async def test_a_customer_is_found_by_id_name_email_or_order(buyer):  # noqa: F811
    await buyer.buys(line("mug", 30))
    await buyer.shop.load(
        "customers", f"customer_id,name,email\n{buyer.id},María Ruiz,mr@x.example"
    )
    customers = Customers(buyer.shop.client)
    for words in (buyer.id.upper(), "ruiz MARÍA", " MR@x.example", f"#{buyer.number}"):
        assert [(m.customer_id, m.name) for m in await customers.find(words)] == [
            (buyer.id, "María Ruiz")
        ]
    assert await customers.find("%") == []
