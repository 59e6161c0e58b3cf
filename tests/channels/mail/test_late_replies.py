from datetime import timedelta

import pytest

from deskhand.channels.mail.late_replies import mail_unseen
from deskhand.db import threads
from deskhand.desk.handovers import Handovers
from tests.channels.mail.shapes import gmail
from tests.support import eventually
from tests.support.acting import acted_for
from tests.support.channels import all_sent
from tests.support.shop import refund
from tests.support.smtp import text_of
from tests.web.support import served

CY = "c1003@example.com"


async def approved_in_chat(desk):
    view = await desk.shop.ask([refund(await desk.new_order())], customer="c1003", yes=True)
    await desk.shop.decide(view)
    return await desk.shop.until(view, "done")


async def mailed(desk):
    before = len(desk.smtp.mails)
    await mail_unseen(desk.shop.client, timedelta(0))
    await all_sent(desk.shop.db)
    return desk.smtp.mails[before:]


async def test_an_outcome_follows_them_by_mail_until_they_are_back_in_the_chat(desk):
    chat = (await approved_in_chat(desk)).conversation_id
    [mail] = await mailed(desk)
    assert (mail["To"], mail["Subject"]) == (CY, "About your request")
    assert "has been sent back" in text_of(mail)
    assert await mailed(desk) == []

    await desk.answer_to(gmail("Hello", CY, mail))
    assert (await desk.last_message()).conversation_id == chat

    args = {"order_id": await desk.new_order(), "amount": "5"}
    await acted_for(desk.shop, "c1003", "give_goodwill", args, "done")
    await all_sent(desk.shop.db)
    assert "a goodwill refund" in text_of(desk.smtp.mails[-1])

    await desk.shop.ask("Hello", customer="c1003", conversation=chat)
    assert await desk.deliver() == []
    assert await threads.of(desk.shop.db, chat) is None


async def test_nothing_is_mailed_to_a_customer_who_has_written_since(desk):
    chat = (await approved_in_chat(desk)).conversation_id
    await desk.shop.ask("Hello", customer="c1003", conversation=chat)
    assert await mailed(desk) == []


async def test_nothing_is_mailed_that_their_own_stream_has_shown(desk):
    chat = (await approved_in_chat(desk)).conversation_id
    async with served(desk.shop.client) as api:
        await api.staff().events_until(chat, "reply", status="answered")
        assert await desk.shop.db.fetch("SELECT FROM deskhand.unseen_replies")
        async with api.customer("c1003").events(chat):
            unseen = "SELECT NOT EXISTS (SELECT FROM deskhand.unseen_replies)"
            await eventually(lambda: desk.shop.db.fetchval(unseen))
    assert await mailed(desk) == []


@pytest.mark.parametrize(("customer", "to"), [("c1001", ["c1001@example.com"]), ("nobody", [])])
async def test_a_reply_by_staff_is_mailed_only_to_an_address_on_record(desk, customer, to):
    view = await desk.shop.ask("I want to talk to a person", customer=customer)
    await Handovers(desk.shop.client).reply(view.conversation_id, "How can I help?", by="Kim")
    assert [mail["To"] for mail in await mailed(desk)] == to
