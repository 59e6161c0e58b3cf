"""Draft mode: nothing that the agent writes reaches a customer until staff send it."""

import asyncio
import json

import pytest

from deskhand.cli.commands.drafting import with_questions
from deskhand.core.errors import InvalidInput
from deskhand.core.staff import Member
from deskhand.db import handovers
from deskhand.desk.acting import Acting, Instruction, Wish
from deskhand.desk.approvals import TooLate
from deskhand.desk.drafts import Drafts
from deskhand.desk.handovers import Handovers
from deskhand.ops.erasure import erase
from deskhand.settings.drafts import check_names
from tests.support.model import call, check, plan, summary
from tests.support.shop import refund, states
from tests.web.support import new_id

NOTICE = "Thank you. A member of staff will answer you here."


@pytest.fixture(scope="module")
async def shop(servers):
    async with servers.shop(drafts="Chat, mail", http_messages_per_minute=1000) as opened:
        yield opened


@pytest.fixture
def desk(shop):
    return Drafts(shop.client)


@pytest.fixture
async def order(shop):
    """A delivered order of c1003's, large enough to need a supervisor."""
    agent = shop.client.registry["store"]
    return await agent.pack.new_demo_record(agent.context(shop.db))


async def drafted(shop, talk, text, customer="c1001", **options):
    """The request, and the draft that then waits."""
    view = await shop.ask(text, conversation=talk, customer=customer, **options)
    draft = (await Drafts(shop.client).of(talk))[0]
    assert draft.fate is None
    return view, draft


async def test_an_offer_stays_unseen_and_cannot_be_accepted_until_it_is_sent(
    shop, api, desk, order
):
    customer, staff, talk = api.customer("c1003"), api.staff("Ann", "agent"), new_id()
    asked = await customer.say(talk, f"Refund order {order}, I changed my mind")
    assert (asked["status"], asked["reply"]) == ("waiting", NOTICE)
    [first] = await desk.of(talk)
    [offer] = first.offers
    questions = {draft.id: words for draft, words in await with_questions(shop.client)}
    assert questions[first.id] == f"c1003 wrote: “Refund order {order}, I changed my mind”"
    early = [await customer.say(talk, "yes"), await customer.say(talk, confirm=offer.action_id)]
    assert [one["reply"] for one in early] == ["", ""]
    events = await customer.events_until(talk, "status", request_id=early[1]["request_id"])
    views = [await customer.get(f"/api/requests/{one['request_id']}") for one in (asked, *early)]
    seen = json.dumps([events, views, await customer.get("/api/conversations")])
    assert not any(word in seen for word in ("vacuum", "1399.00", "_refund", offer.action_id))
    assert (await shop.staff.action(offer.action_id)).state == "needs_confirmation"

    assert "stale" in (await staff.post(f"/api/drafts/{first.id}/send", 409))["error"]
    draft = (await desk.of(talk))[0]
    for _ in range(2):
        sent = await staff.post(f"/api/drafts/{draft.id}/send", text="It is *free* to return.")
    assert (sent["fate"], sent["decided_by"]) == ("edited", "Ann")
    *_, reply = await customer.events_until(talk, "reply", status="needs_confirmation")
    assert reply["text"] == f"It is *free* to return.\n\n{first.closing}"
    assert (await customer.get(f"/api/requests/{asked['request_id']}"))["reply"] == reply["text"]
    assert not (await shop.client.log(asked["request_id"])).has_unsent_news

    agreed = await customer.say(talk, "yes")
    assert (agreed["reply"], agreed["actions"][0]["state"]) == ("", "awaiting_approval")
    await shop.decide(await shop.client.view(agreed["request_id"]))
    await shop.until(await shop.client.view(asked["request_id"]), "done")
    await shop.until(await shop.client.view(agreed["request_id"]), "done")
    views = [await customer.get(f"/api/requests/{one['request_id']}") for one in (asked, agreed)]
    assert "sent back" not in json.dumps(views)
    assert (await shop.client.log(asked["request_id"])).has_unsent_news
    _, outcome = await drafted(shop, talk, "Where is my order?", "c1003")
    assert "has been sent back" in outcome.text  # which a newer message does not lose


async def test_a_no_does_not_bring_an_unsent_offer_to_light(api, desk, order):
    customer, talk = api.customer("c1003"), new_id()
    await customer.say(talk, f"Refund order {order}, I changed my mind")
    [draft] = await desk.of(talk)
    no = await customer.say(talk, decline=draft.offers[0].action_id)
    events = await customer.events_until(talk, "status", request_id=no["request_id"])
    assert "vacuum" not in json.dumps([no, events])


async def test_an_offer_that_is_left_out_cannot_be_accepted(shop, desk, order):
    talk = new_id()
    view, draft = await drafted(shop, talk, [refund(order)], "c1003", yes=True)
    assert states(view) == ["needs_confirmation"]
    with pytest.raises(InvalidInput, match="empty"):
        await desk.send(draft.id, "Ann", with_closing=False)
    await desk.send(draft.id, "Ann", "Shall we repair it?", with_closing=False)
    await shop.history(view)
    await shop.ask("yes", conversation=talk, customer="c1003")
    assert states(await shop.client.view(view.request_id)) == ["withdrawn"]
    assert [one.request_id for one in await desk.of(talk)].count(view.request_id) == 1


async def test_what_staff_do_takes_the_place_of_a_drafted_offer(shop, desk, order):
    talk, acting = new_id(), Acting(shop.client, Member(name="Ann", role="supervisor"))
    await drafted(shop, talk, [refund(order)], "c1003")
    wish = Wish(customer_id="c1003", tool="apply_refund", args={"order_id": order})
    form = {"terms": (await acting.preview(wish)).terms, "reason": "Asked", "request_id": talk}
    await shop.until(await acting.act(Instruction(**dict(wish), **form)), "done")
    assert [one.fate for one in await desk.of(talk)] == ["stale"]
    *_, notice, outcome = (await Handovers(shop.client).get(talk)).transcript
    assert (notice.text, outcome.text[:9]) == (NOTICE, "**Done:**")


async def test_choices_count_once_they_are_sent_and_one_of_two_staff_sends(shop, desk):
    talk = new_id()
    view, draft = await drafted(shop, talk, "Refund 88237, my nephew broke it")
    with pytest.raises(InvalidInput, match="offered no choice"):
        await shop.client.with_choice(shop.message("…"), talk, draft.choices[0].id)
    assert (await shop.log(view)).question is None
    tries = await asyncio.gather(*(desk.send(draft.id, by) for by in "AB"), return_exceptions=True)
    assert sorted(type(one).__name__ for one in tries) == ["DraftView", "TooLate"]
    assert (await shop.client.view(view.request_id)).choices == draft.choices
    _, next_one = await drafted(shop, talk, "1")
    assert "Which items" in next_one.text


async def test_a_second_question_keeps_the_answer_to_the_first(shop, desk):
    talk = new_id()
    await drafted(shop, talk, "Where is order 88234?")
    _, both = await drafted(shop, talk, "Where is order 88231?")
    assert ("88234" in both.text, "88231" in both.text) == (True, True)
    before = await desk.rates(2)
    await desk.send(both.id, "Ann", both.text.replace("\n", "\r\n"))
    after = await desk.rates(2)
    assert after.unchanged == after.channels["chat"].unchanged == before.unchanged + 1
    assert after.skills["order-inquiry"].share_unchanged == 1


async def test_a_discarded_draft_leaves_the_customer_with_staff(shop, desk, order):
    talk, staff = new_id(), Handovers(shop.client)
    view, draft = await drafted(shop, talk, f"Refund order {order}, it is broken", "c1003")
    for _ in range(2):
        await desk.discard(draft.id, "Ann")
    with pytest.raises(TooLate, match="Ann has already discarded"):
        await desk.send(draft.id, "Bo")
    await shop.history(view)
    taken = await staff.get(talk)
    assert (bool(taken.since), taken.cause, states(taken)) == (True, "discarded", ["withdrawn"])
    assert [line.text for line in taken.transcript[1:]] == [NOTICE]

    await staff.give_back(talk, "Ann")  # with no answer, so the agent tries again
    await shop.client.reply_to(await handovers.latest_request(shop.db, talk))
    again = (await desk.of(talk))[0]
    await staff.take(talk, "Bo")
    await staff.reply(talk, "I will ring you.", "Bo")
    assert [(one.fate, one.decided_by) for one in await desk.of(talk)] == [
        ("discarded", "Bo"),
        ("discarded", "Ann"),
    ]
    await staff.give_back(talk, "Bo")
    assert (await shop.staff.action(again.offers[0].action_id)).state == "withdrawn"


async def test_asking_for_a_person_needs_no_draft_and_erasure_takes_drafts_too(shop, desk):
    talk = new_id()
    await drafted(shop, talk, "What is your returns policy?", "leaver")
    view = await shop.ask("I want to talk to a person", conversation=talk, customer="leaver")
    assert (view.status, [one.fate for one in await desk.of(talk)]) == ("handed_off", ["stale"])
    await erase(shop.client, "leaver", wait=120)
    assert await desk.of(talk) == []


async def test_a_skills_tool_is_drafted_and_the_model_reads_what_was_sent(open_shop, model):
    shop, talk = await open_shop(model=model, drafts="process-refund"), new_id()
    assert "88234" in (await shop.ask("Where is order 88234?", conversation=talk)).reply
    write = call("apply_refund", order_id="88232", reason="defective")
    model.script(plan(write, note="Be sorry."), summary("What a pity."), check())
    view, draft = await drafted(shop, talk, "My 88232 came in pieces and I am upset")
    assert (view.reply, draft.text, draft.skills) == (NOTICE, "What a pity.", ["process-refund"])
    status = [{"id": "status", "tool": "query_refunds", "args": {}}]
    assert "88232" not in (await shop.ask(status)).reply  # in another conversation
    await Drafts(shop.client).send(draft.id, "Ann", "We do apologise.", with_closing=False)
    assert "88232" not in (await shop.ask(status)).reply

    model.script(plan(then="hand_over"))
    await shop.ask("And what happens to the box it came in", conversation=talk)
    prompt = json.dumps(model.requests[-1])
    assert "We do apologise." in prompt
    assert not any(words in prompt for words in ("What a pity", NOTICE, draft.offers[0].action_id))


def test_a_wrong_name_in_the_setting_is_refused():
    check_names("mail, process-refund", ["process-refund"])
    with pytest.raises(InvalidInput, match="DESKHAND_DRAFTS: 'email' is neither a channel"):
        check_names("chat,email", ["process-refund"])
