import re

import pytest

from deskhand.channels.mail.polling import poll
from deskhand.core.actions import Decision
from deskhand.core.visitors import is_visitor
from deskhand.db import conversations
from deskhand.desk.handovers import Handovers
from deskhand.ops.erasure import erase
from tests.channels.mail.shapes import PROGRAMS, apple_mail, gmail, outlook, passed, written
from tests.support import eventually
from tests.support.channels import all_sent
from tests.support.smtp import SHOP_ADDRESS, text_of
from tests.support.uploads import PHOTO

ANN, CY = "c1001@example.com", "c1003@example.com"
WHERE = "Where is order 88234?"


def forged(sender):
    return [passed(sender, verdict="fail"), passed(sender)]


async def test_a_customer_gets_one_answer_in_their_thread_at_their_own_address(desk):
    mail = written("", ANN, subject=WHERE, Reply_To="other@mail.example")
    answer = await desk.answer_to(mail)
    assert "88234" in text_of(answer)
    assert "**" not in text_of(answer)
    assert "automated" in text_of(answer)
    assert (answer["Subject"], answer["In-Reply-To"]) == (f"Re: {WHERE}", mail["Message-ID"])
    assert answer["Auto-Submitted"] == "auto-replied"
    assert (await desk.last_message()).received.customer_id == "c1001"


@pytest.mark.parametrize(
    ("subject", "text", "tool"),
    [
        ("Enquiry", "Dear Sir,\n\nRefund order {}, I no longer need it", "apply_refund"),
        ("About my recent order {}", "Refund it, I no longer need it", "apply_refund"),
        ("Cancel my order", "{}", "cancel_order"),
    ],
)
async def test_a_subject_adds_to_the_request_and_does_not_muddle_it(desk, subject, text, tool):
    order = await desk.new_order()
    answer = await desk.answer_to(written(text.format(order), CY, subject=subject.format(order)))
    log = await desk.last_message()
    steps = (await desk.shop.client.view(log.request_id)).steps
    assert (steps[-1].tool, steps[-1].args["order_id"]) == (tool, order)
    assert "could not handle" not in text_of(answer)
    assert log.text.startswith(subject.format(order))  # for staff, and for a model


@pytest.mark.parametrize("program", PROGRAMS)
async def test_a_yes_in_reply_confirms_the_offer(desk, program):
    offer, action = await desk.offer()
    assert "reply to this email with “yes”" in text_of(offer)
    await desk.answer_to(program("Yes please", CY, offer))
    assert await desk.state_of(action) == "awaiting_approval"


async def test_a_yes_counts_though_the_smtp_server_has_not_acknowledged_the_offer(desk):
    mail = written(f"Refund order {await desk.new_order()}, I no longer need it", CY)
    before, desk.smtp.replies_to_lose = len(desk.smtp.mails), 1000
    desk.account.deliver(mail)
    await poll(desk.shop.client)
    [offer, *_] = await eventually(lambda: desk.smtp.mails[before:])
    [action] = (await desk.last_message()).actions.values()
    desk.account.deliver(gmail("yes", CY, offer))
    await poll(desk.shop.client)
    desk.smtp.replies_to_lose = 0
    await all_sent(desk.shop.db)
    assert await desk.state_of(action.id) == "awaiting_approval"


async def test_a_quoted_yes_confirms_nothing(desk):
    offer, action = await desk.offer()
    await desk.deliver(*(written("> yes", CY, answers=offer), outlook("", CY, offer)))
    assert await desk.state_of(action) == "needs_confirmation"


async def test_a_yes_to_an_older_mail_does_not_confirm_a_newer_offer(desk):
    hello = await desk.answer_to(written("Hello", CY))
    refund = f"Refund order {await desk.new_order()}, I no longer need it"
    await desk.answer_to(gmail(refund, CY, hello))
    [action] = (await desk.last_message()).actions.values()
    shown_again = await desk.answer_to(gmail("yes", CY, hello))
    assert await desk.state_of(action.id) == "needs_confirmation"
    await desk.answer_to(gmail("yes", CY, shown_again))
    assert await desk.state_of(action.id) == "awaiting_approval"


async def test_a_yes_counts_where_the_smtp_server_has_replaced_the_message_id(desk):
    offer, action = await desk.offer()
    offer.replace_header("Message-ID", "<0100@relay.example>")
    await desk.answer_to(apple_mail("yes", CY, offer))
    assert await desk.state_of(action) == "awaiting_approval"


@pytest.mark.parametrize(("sender", "results"), [(CY, forged(CY)), (CY, []), (ANN, None)])
async def test_nobody_else_can_answer_in_a_customers_thread(desk, sender, results):
    offer, action = await desk.offer()
    theirs = (await desk.last_message()).conversation_id
    await desk.answer_to(gmail("yes", sender, offer, results=results))
    assert (await desk.last_message()).conversation_id != theirs
    assert await desk.state_of(action) == "needs_confirmation"


async def test_a_forged_sender_is_a_visitor_who_cannot_join_by_guessing_an_id(desk):
    first = written(WHERE, ANN, results=forged(ANN))
    await desk.answer_to(first)
    log = await desk.last_message()
    assert is_visitor(log.received.customer_id)
    await desk.answer_to(written("Hello", ANN, answers=first, results=[]))
    assert (await desk.last_message()).conversation_id != log.conversation_id


async def test_a_follow_up_to_their_own_mail_stays_in_its_conversation(desk):
    first = written(WHERE, ANN)
    answers = await desk.deliver(first, written("And order 88232?", ANN, answers=first))
    assert re.search("88234.*88232", "".join(map(text_of, answers)), re.DOTALL)
    assert (await desk.last_message()).entries[0].seq > 1


async def test_an_outcome_comes_days_later_as_one_mail_and_once(desk):
    offer, action = await desk.offer()
    waiting = await desk.answer_to(gmail("yes", CY, offer))
    before, desk.smtp.replies_to_lose = len(desk.smtp.mails), 1
    await desk.shop.staff.decide(action, Decision(approve=True, by="supervisor"))
    await eventually(lambda: desk.shop.staff.is_told(action))
    await all_sent(desk.shop.db)
    lost, again = desk.smtp.mails[before:]
    assert (lost["Message-ID"], text_of(lost)) == (again["Message-ID"], text_of(again))
    assert "has been sent back" in text_of(again)
    assert again["In-Reply-To"] == waiting["In-Reply-To"]


async def test_staff_answer_by_mail_and_the_agent_is_silent(desk):
    handed = await desk.answer_to(written("I want to talk to a person", ANN))
    conversation = (await desk.last_message()).conversation_id
    assert await desk.deliver(gmail(WHERE, ANN, handed)) == []
    await Handovers(desk.shop.client).reply(conversation, "It left on Monday.", by="Kim")
    await all_sent(desk.shop.db)
    assert text_of(desk.smtp.mails[-1]) == "It left on Monday.\n"


async def test_a_reply_that_the_server_rejects_is_left_to_staff(desk):
    desk.smtp.refusals["gone@mail.example"] = "550 No such user"
    assert await desk.deliver(written("Hello", "gone@mail.example")) == []
    handover = await Handovers(desk.shop.client).get((await desk.last_message()).conversation_id)
    assert "code 550" in handover.summary


async def test_machines_get_no_answer(desk):
    ours = await desk.answer_to(written(WHERE, ANN))
    last = (await desk.last_message()).request_id
    away = written("I am away", ANN, answers=ours, Auto_Submitted="auto-replied")
    bounce = written("No such user", "MAILER-DAEMON@mail.example", Return_Path="<>")
    news = written("Sale!", "news@mail.example", List_Id="<news.mail.example>")
    assert await desk.deliver(away, bounce, news, ours, written("Hello", SHOP_ADDRESS)) == []
    assert (await desk.last_message()).request_id == last


async def test_mail_that_cannot_be_read_goes_to_staff_and_holds_up_no_other(desk):
    with_staff = set(await conversations.with_staff(desk.shop.db))
    nested = "".join(
        f"Content-Type: multipart/mixed; boundary={n}\r\n\r\n--{n}\r\n" for n in range(1000)
    )
    answers = await desk.deliver(
        b"\xff\xfe no header",
        f"From: deep@mail.example\r\n{nested}".encode(),
        written("word " * 2000, "long@mail.example"),
        written(WHERE, ANN),
    )
    texts = {answer["To"]: text_of(answer) for answer in answers}
    assert "88234" in texts.pop(ANN)
    assert texts.keys() == {"deep@mail.example", "long@mail.example"}
    assert all("member of staff" in text for text in texts.values())
    new = [
        one
        for one in await Handovers(desk.shop.client).oldest()
        if one.conversation_id not in with_staff
    ]
    assert sorted("could not be read" in one.summary for one in new) == [False, True, True]
    assert any("long@mail.example is too long" in one.summary for one in new)
    assert "too long" in texts["long@mail.example"]


async def test_erasure_leaves_no_trace_of_a_customers_mail(desk):
    mail = written("Hello", "c1002@example.com")
    await desk.answer_to(mail)
    await desk.answer_to(written("Hello", "c1002@example.com", results=[]))  # as a visitor
    count = "SELECT count(*) FROM deskhand.sent_mails"
    before = await desk.shop.db.fetchval(count)
    await erase(desk.shop.client, "c1002", wait=60)
    assert await desk.shop.db.fetchval(count) == before - 2
    assert not await desk.shop.db.fetch("SELECT FROM deskhand.threads WHERE address ~ 'c1002'")
    assert await desk.deliver() == []


@pytest.mark.parametrize("answered", ["the conversation", "the code's own mail"])
async def test_a_sender_without_proof_signs_in_with_a_code(desk, answered):
    sender, order = f"{len(answered)}@mail.example", await desk.new_order()
    refund = f"Refund order {order}, I no longer need it"
    asked = await desk.answer_to(written(refund, sender, results=[]))
    before = len(desk.smtp.to(CY))
    await desk.deliver(gmail(CY, sender, asked, results=[]))
    [with_code] = await eventually(lambda: desk.smtp.to(CY)[before:])
    code = re.search(r"\b\d{6}\b", text_of(with_code))[0]

    parent = desk.smtp.to(sender)[-1] if answered == "the conversation" else with_code
    offer = await desk.answer_to(outlook(code, sender, parent, results=[]))
    log = await desk.last_message()
    assert (log.received.customer_id, code in log.received.text) == ("c1003", False)
    await desk.answer_to(gmail("yes", sender, offer, results=[]))
    assert [await desk.state_of(one.id) for one in log.actions.values()] == ["awaiting_approval"]


async def test_a_photo_is_attached_and_a_signatures_logo_is_not(desk):
    mail = written("", ANN, rich='<img src="cid:logo">')
    mail.get_body(("html",)).add_related(PHOTO.content[:999], "image", "jpeg", cid="<logo>")
    mail.add_attachment(PHOTO.content, "image", "jpeg", filename="损坏.jpg")
    await desk.answer_to(mail)
    assert [file.name for file in (await desk.last_message()).received.attachments] == ["损坏.jpg"]
