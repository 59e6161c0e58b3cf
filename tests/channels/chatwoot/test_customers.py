"""Who is writing, and how they answer: by buttons, by words and with files."""

import re

from deskhand.channels.chatwoot.rendering import note_of
from deskhand.ops.erasure import erase
from tests.channels.chatwoot.conftest import offered, requests_in, settled, state_of, titles
from tests.channels.chatwoot.server import WHATSAPP
from tests.support.smtp import text_of
from tests.support.uploads import PHOTO


async def senders_in(shop, chat):
    await settled(shop)
    return [(await shop.log(view)).received.customer_id for view in await requests_in(shop, chat)]


async def test_only_a_signed_identifier_makes_a_customer(bot, chatwoot):
    signed = chatwoot.conversation("c1001", email="c1002@example.com")
    claimed = chatwoot.conversation("c1001", verified=False, email="c1001@example.com")
    for chat in (signed, claimed):
        await chat.ask("Where is my order?")
    [visitor] = await senders_in(bot, claimed)
    assert await senders_in(bot, signed) == ["c1001"]
    assert visitor.startswith("~visitor-")
    assert "8823" not in claimed.replies[0]["content"]


async def test_erasure_leaves_nothing_of_a_contact(bot, chatwoot):
    async def rows():
        tables = ("threads", "chatwoot_conversations", "chatwoot_posts", "chatwoot_inbox")
        return [await bot.db.fetchval(f"SELECT count(*) FROM deskhand.{one}") for one in tables]

    await settled(bot)
    before = await rows()
    await chatwoot.conversation("leaver").ask("Hello")
    await settled(bot)
    await erase(bot.client, "leaver", wait=60)
    assert await rows() == before


async def test_a_visitor_signs_in_with_a_mailed_code_and_confirms(bot, chatwoot, mail_server):
    chat = chatwoot.conversation(inbox=WHATSAPP)
    await chat.ask("Refund order 88232, it is broken")
    await chat.ask("c1001@example.com")
    [code] = re.findall(r"\b\d{6}\b", text_of(await mail_server.next_to("c1001@example.com")))
    offer = await chat.ask(code)
    await settled(bot)
    request = (await requests_in(bot, chat))[-1]
    assert (titles(offer), code in request.text) == (["Confirm", "Decline"], False)
    await chat.write("Confirm")
    await bot.until(request, "done")


async def test_a_visitor_whom_the_site_signs_in_keeps_the_conversation(bot, chatwoot):
    chat = chatwoot.conversation()
    await chat.ask("hello")
    chat.contact["identifier"], chat.is_verified = "c1001", True
    await chat.ask("Where is order 88234?")
    assert (await senders_in(bot, chat))[1] == "c1001"
    assert len({view.conversation_id for view in await requests_in(bot, chat)}) == 1


async def test_an_identifier_that_changes_under_its_proof_counts_for_nothing(bot, chatwoot):
    chat = chatwoot.conversation("c1002")
    await chat.ask("hello")
    chat.contact["identifier"] = "c1001"
    await chat.ask("Where is order 88234?")
    await chat.ask("Where is order 88234?")
    first, *later = await senders_in(bot, chat)
    assert (first, [one[:9] for one in later]) == ("c1002", ["~visitor-"] * 2)


async def test_a_button_confirms_once_and_a_guessed_value_not_at_all(bot, chatwoot, order):
    chat = chatwoot.conversation("c1003")
    offer, request = await offered(bot, chat, order)
    assert (offer["content_type"], titles(offer)) == ("input_select", ["Confirm", "Decline"])
    assert "source_id" not in offer  # which would keep it from WhatsApp

    for guess in ("Confirm", "yes", "0", request.actions[0].id):
        await chat.click(offer, "Confirm", guess)
    assert await state_of(bot, request) == "needs_confirmation"

    await chat.click(offer, "Confirm")
    await chat.update(offer)  # as when it is marked as read
    assert await state_of(bot, request) == "awaiting_approval"
    assert len(await requests_in(bot, chat)) == 2


async def test_a_choice_is_answered_by_its_button_or_its_number(bot, chatwoot):
    clicker, typist = chatwoot.conversation("c1001"), chatwoot.conversation("c1001")
    question = await clicker.ask("I want to return something")
    await clicker.click(question, titles(question)[1])
    await typist.ask("I want to return something")
    await settled(bot)
    await typist.write("2")
    clicked, typed = await clicker.next_reply(), await typist.next_reply()
    assert clicked["content"] == typed["content"] != question["content"]


async def test_on_whatsapp_a_button_comes_back_as_its_label(bot, chatwoot, order):
    chat = chatwoot.conversation("c1003", inbox=WHATSAPP)
    offer, request = await offered(bot, chat, order)
    assert titles(offer) == ["Confirm", "Decline"]
    await chat.ask("Decline", content_attributes={"in_reply_to": offer["id"]})
    assert await state_of(bot, request) == "declined"

    _, again = await offered(bot, chat, order)
    await chat.ask("Confirm", content_attributes={"in_reply_to": offer["id"]})  # the old button
    assert await state_of(bot, again) == "needs_confirmation"

    too_long = await chatwoot.conversation("c1001", inbox=WHATSAPP).ask(
        "I want to return something"
    )
    assert titles(too_long) == []
    assert "\n2. " in too_long["content"]


async def test_a_typed_yes_confirms_unless_it_was_written_before_the_offer(bot, chatwoot, order):
    chat = chatwoot.conversation("c1003")
    asking = chat.written(f"Refund order {order}, I changed my mind")
    early = chat.written("yes")
    await chatwoot.deliver(asking)
    await settled(bot)
    await chatwoot.deliver(early)
    request = (await requests_in(bot, chat))[0]
    assert await state_of(bot, request) == "needs_confirmation"
    await chat.write("yes")
    assert await state_of(bot, request) == "awaiting_approval"


async def test_a_typed_yes_confirms_an_offer_whose_post_was_never_answered(bot, chatwoot, order):
    chat = chatwoot.conversation("c1003")
    chat.faults = ["lose the answer"]
    await chat.announce(await chat.ask(f"Refund order {order}, I changed my mind"))
    await chat.write("yes")
    await settled(bot)
    assert await state_of(bot, (await requests_in(bot, chat))[0]) == "awaiting_approval"


async def test_files_are_fetched_from_chatwoot_and_from_nowhere_else(bot, chatwoot):
    photo = PHOTO.content
    chatwoot.files["eyJfcmFpbHMiOnt9fQ==--4f"] = photo
    chatwoot.files["large"] = photo + bytes(11 * 2**20)
    stored = f"{chatwoot.url}/rails/active_storage/blobs/redirect"
    urls = [
        f"{stored}/eyJfcmFpbHMiOnt9fQ==--4f/torn%20box.jpg",
        f"{stored}/large/large.jpg",
        f"{chatwoot.bot_url}/elsewhere.png",
    ]
    chat = chatwoot.conversation("c1001")
    images = [{"file_type": "image", "data_url": url} for url in urls]
    await chat.ask(None, attachments=[*images, {"file_type": "location", "data_url": None}])
    [request] = await requests_in(bot, chat)
    received = (await bot.log(request)).received
    assert [file.name for file in received.attachments] == ["torn box.jpg"]
    assert [file.cause for file in received.refused_files] == ["too_large", "lost", "wrong_kind"]
    assert chatwoot.fetched == list(chatwoot.files)


def test_words_are_not_run_as_a_template():
    content = note_of("{{contact.email}} {{{% raw %}")["content"]
    assert "{{" not in content
    assert "{%" not in content
    assert content.replace("\N{WORD JOINER}", "") == "{{contact.email}} {{{% raw %}"
