"""The agent and the people who work in Chatwoot take turns."""

from deskhand.core.events import Rated
from deskhand.desk.drafts import Drafts
from deskhand.desk.handovers import Handovers
from tests.channels.chatwoot.conftest import offered, requests_in, settled, state_of, titles
from tests.support import eventually


async def test_a_hand_over_leaves_a_private_summary_and_opens_the_conversation(bot, chatwoot):
    chat = chatwoot.conversation("c1001")
    await chat.ask("I want to talk to a person")
    await settled(bot)
    [note], [request] = chat.notes, await requests_in(bot, chat)
    assert chat.status == "open"
    assert "talk to a person" in note
    assert "customer c1001" in note

    await chat.write("Where is order 88234?")
    await chat.staff_write("It is at the depot.")
    await Handovers(bot.client).reply(request.conversation_id, "Sorry for the wait.", by="Bo")
    await settled(bot)
    assert [reply["content"] for reply in chat.replies[1:]] == ["Sorry for the wait."]
    await chat.next_reply()

    await chat.set_status("resolved")
    await settled(bot)
    assert (await Handovers(bot.client).get(request.conversation_id)).since is None
    assert "88234" in (await chat.ask("Where is order 88234?"))["content"]


async def test_the_bot_is_silent_from_a_persons_reply_until_it_is_resolved(bot, chatwoot, order):
    chat = chatwoot.conversation("c1003")
    await chat.staff_write("A note to myself", private=True)
    await chat.staff_write("An automation's greeting", sender=None)
    _, request = await offered(bot, chat, order)

    person = chat.add("outgoing", content="Is it the blue one?", sender={"type": "user"})
    webhooks = [chat.webhook(person), chat.written("yes")]  # both while it is still pending
    for webhook in webhooks:
        await chatwoot.deliver(webhook)
    await settled(bot)
    assert (chat.status, len(chat.replies), chat.notes) == ("open", 1, [])

    await chat.set_status("resolved")  # with the yes unanswered, which was meant for the person
    assert "check the details" in (await chat.next_reply())["content"]
    assert await state_of(bot, request) == "needs_confirmation"


async def test_a_message_just_before_it_is_resolved_is_answered(bot, chatwoot):
    chat = chatwoot.conversation("c1001")
    await chat.ask("I want to talk to a person")
    await chat.staff_write("It is at the depot.")
    await chat.write("Where is order 88234?")
    await settled(bot)
    await chat.set_status("resolved")
    assert "88234" in (await chat.next_reply())["content"]


async def test_a_reply_that_a_person_has_overtaken_is_not_posted(bot, chatwoot):
    chat = chatwoot.conversation("c1001")
    chat.faults = [503] * 100
    await chat.write("Where is order 88234?")
    await eventually(lambda: len(chat.faults) < 100)
    await chat.staff_write("Let me look.")
    await settled(bot)
    assert (chat.status, chat.replies) == ("open", [])


async def test_an_outcome_is_noted_while_staff_have_it_and_posted_afterwards(bot, chatwoot, order):
    chat = chatwoot.conversation("c1003")
    _, request = await offered(bot, chat, order)
    await chat.ask("yes")
    await chat.staff_write("I will see to it.")
    await settled(bot)
    await bot.decide(request)
    [note] = await eventually(lambda: chat.notes)
    await settled(bot)
    assert "has been sent back" in note
    assert len(chat.replies) == 2

    await chat.set_status("resolved")
    assert "has been sent back" in (await chat.next_reply())["content"]
    await settled(bot)
    assert (len(chat.replies), len(chat.notes)) == (3, 1)


async def test_a_late_outcome_asks_for_a_rating_which_a_click_gives(bot, chatwoot, order):
    chat = chatwoot.conversation("c1003")
    _, request = await offered(bot, chat, order)
    await chat.ask("yes")
    await chat.set_status("resolved")
    await bot.decide(request)
    outcome = await chat.next_reply()
    assert "has been sent back" in outcome["content"]
    await chat.click(outcome, titles(outcome)[4])
    await chat.next_reply()
    rating = (await requests_in(bot, chat))[-1]
    assert (await bot.log(rating)).all(Rated) == [Rated(score=5)]


async def test_a_draft_is_posted_only_once_it_is_sent(bot, chatwoot, order, monkeypatch):
    monkeypatch.setitem(vars(bot.client.settings), "drafts", "chatwoot")
    chat = chatwoot.conversation("c1003")
    notice, request = await offered(bot, chat, order)
    assert (chat.replies, chat.notes, titles(notice)) == ([notice], [], [])
    assert order not in notice["content"]
    [draft] = await Drafts(bot.client).of(request.conversation_id)
    await Drafts(bot.client).send(draft.id, "Bo")
    await chat.click(await chat.next_reply(), "Confirm")
    assert await state_of(bot, request) == "awaiting_approval"
    assert len(chat.replies) == 2
