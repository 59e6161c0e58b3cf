"""Taking a conversation and giving it back, so that no message ends with nobody."""

from datetime import UTC, datetime, timedelta

import pytest

from deskhand.conversation.replies import summarizer
from deskhand.core.actions import Decision, Finding, Report
from deskhand.core.events import Replied
from deskhand.db import conversations, handovers
from deskhand.desk.handovers import Handovers
from tests.support.shop import states
from tests.web.support import new_id


@pytest.fixture(scope="module")
async def shop(servers, tmp_path_factory):
    """It is open only on the day after tomorrow."""
    details = tmp_path_factory.mktemp("shop") / "shop.toml"
    details.write_text(f'hours = "{datetime.now(UTC) + timedelta(days=2):%A} 9-17"')
    async with servers.shop(shop=details, timezone="UTC") as opened:
        yield opened


@pytest.fixture
def desk(shop):
    return Handovers(shop.client)


async def last_request(shop, talk):
    return await shop.client.reply_to(await handovers.latest_request(shop.db, talk))


async def test_the_agent_answers_what_staff_give_back_unanswered(shop, api, desk):
    customer, staff, talk = api.customer(), api.staff("Ann"), new_id()
    path = f"/api/handoffs/{talk}"
    await customer.say(talk, "Where is order 88231?")
    for _ in range(2):
        await staff.post(f"{path}/take", 204)
    taken = await staff.get(path)
    assert (bool(taken["since"]), taken["cause"]) == (True, "taken")
    assert (await customer.say(talk, "Anyone?"))["reply"] == ""
    await staff.post(f"{path}/reply", 204, text="I am here.", id="1")
    await customer.say(talk, "Where is order 88234?")
    await staff.post(f"{path}/give-back", 204)

    answer = await last_request(shop, talk)
    assert answer.text == "Where is order 88234?"
    await staff.post(f"{path}/reply", 204, text="I am here.", id="1")
    await staff.post(f"{path}/reply", 409, text="Other words", id="1")
    lines = [(line.speaker, line.text) for line in (await desk.get(talk)).transcript[-4:]]
    assert lines == [
        ("customer", "Anyone?"),
        ("Ann", "I am here."),
        ("customer", answer.text),
        ("agent", answer.reply),
    ]
    assert "88234" in answer.reply
    unseen = "SELECT count(*) FROM deskhand.unseen_replies WHERE conversation_id = $1"
    assert await shop.db.fetchval(unseen, talk) == 2  # so that it is mailed if they have left
    await staff.post("/api/handoffs/nothing/take", 404)
    await staff.get("/api/handoffs/nothing", 404)


async def test_thanks_need_no_answer_and_a_hand_over_says_when_staff_are_back(shop, desk):
    talk = new_id()
    view = await shop.ask("I want to talk to a person", conversation=talk)
    assert "at 09:00 (UTC)" in view.reply
    assert (await desk.get(talk)).cause == "asked"
    thanks = await shop.ask("Thanks, bye", conversation=talk)
    await desk.give_back(talk, "Ann")
    assert (thanks.reply, await handovers.latest_request(shop.db, talk)) == ("", thanks.request_id)


async def test_who_writes_after_staff_have_gone_home_is_told_once(shop):
    talk, details = new_id(), shop.client.settings.shop
    closed = details.read_text()
    details.write_text("")
    await shop.ask("I want to talk to a person", conversation=talk)
    details.write_text(closed)
    replies = [(await shop.ask("Hello?", conversation=talk)).reply for _ in range(2)]
    assert ("will be back on" in replies[0], replies[1]) == (True, "")


async def test_a_message_that_no_worker_has_seen_is_answered_once(shop, desk):
    talk = new_id()
    request_id = await shop.client.accept(shop.message("Where is order 88234?"), talk)
    await desk.take(talk, "Ann")
    await desk.give_back(talk, "Ann")
    await shop.client.workflows.start_request(request_id)
    assert "88234" in (await last_request(shop, talk)).reply
    assert [line.speaker for line in (await desk.get(talk)).transcript] == ["customer", "agent"]
    assert (await shop.client.view(request_id)).status == "answered"  # and not still with staff


async def test_taking_over_in_mid_turn_drops_the_answer_and_its_offer(shop, desk, monkeypatch):
    talk, summarize = new_id(), summarizer.summarize

    async def overtaken(*arguments):
        monkeypatch.undo()
        await desk.take(talk, "Ann")
        return await summarize(*arguments)

    monkeypatch.setattr(summarizer, "summarize", overtaken)
    view = await shop.ask("Refund order 88232, it is broken", conversation=talk)
    await shop.until(view, "withdrawn")
    await shop.history(view)
    assert not any(reply.text or reply.offers for reply in (await shop.log(view)).all(Replied))

    await desk.give_back(talk, "Ann")
    offer = await last_request(shop, talk)
    assert (states(offer), len(offer.offers)) == (["needs_confirmation"], 1)


async def test_a_yes_that_staff_overtake_confirms_nothing(shop, desk, monkeypatch):
    talk, last_reply_before = new_id(), conversations.last_reply_before
    offer = await shop.ask("Refund order 88231", conversation=talk)

    async def overtaken(db, log):
        monkeypatch.undo()
        await desk.take(talk, "Ann")
        return await last_reply_before(db, log)

    monkeypatch.setattr(conversations, "last_reply_before", overtaken)
    assert (await shop.ask("yes", conversation=talk)).reply == ""
    await desk.give_back(talk, "Ann")
    again = await last_request(shop, talk)
    assert (states(again), again.offers) == (["needs_confirmation"], offer.offers)


async def test_staff_see_the_address_that_a_visitor_gave(api, desk):
    visitor, talk = api.customer(), new_id()
    visitor.token = (await api.http.post(f"{api.url}/api/visitors")).json()["token"]
    await visitor.say(talk, choice="person")
    await visitor.say(talk, "Write to Jo@mail.example")
    assert (await desk.get(talk)).who == "jo@mail.example (not verified)"


def test_a_card_number_in_a_note_is_masked():
    note = {"by": "Ann", "note": "card 4111 1111 1111 1111"}
    for made in (
        Decision(approve=True, **note),
        Report(outcome="done", **note),
        Finding(was_made=True, **note),
    ):
        assert "4111" not in made.note
