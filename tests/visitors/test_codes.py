"""Signing in by a mailed code."""

import asyncio

import pytest

import worker
from deskhand.core.errors import NotTheirs
from deskhand.db import actions
from deskhand.db.codes import MOST_TRIES
from deskhand.db.projections import rebuild
from deskhand.desk.handovers import Handovers
from deskhand.ops.erasure import erase, erase_conversation
from tests.support.shop import states
from tests.support.smtp import text_of
from tests.support.visitors import EMAIL, Visitor, code_mailed, end_sign_in, other_than

LIST = f"Show my orders. My email is {EMAIL}"


async def signed_in(visitor, smtp):
    await visitor.say(LIST)
    code = await code_mailed(smtp)
    assert "88231" in (await visitor.say(code)).reply
    return code


async def test_a_write_waits_for_the_code_and_is_then_taken_up(shop, smtp, visitor):
    asked = await visitor.say("Refund order 88232, it is broken")
    assert ("Which email address" in asked.reply, asked.actions) == (True, [])
    await visitor.say(EMAIL)
    code = await code_mailed(smtp)
    assert "not right" in (await visitor.say(other_than(code))).reply
    assert "¥399" in (await visitor.say("How much is the AirX?")).reply

    offer = await visitor.say(f"The code is {code[:3]} {code[3:]}")
    assert states(offer) == ["needs_confirmation"]
    assert "¥299" in offer.reply
    [entry] = await shop.staff.entries([await actions.get(shop.db, offer.actions[0].id)])
    assert entry.messages == ["Refund order 88232, it is broken"]
    assert states(await visitor.say("yes")) == ["done"]
    assert await shop.ledger() == [("88232", "299.00")]

    job = await visitor.mailing_ended()
    history = await job.fetch_history()
    assert await worker.replay(history, shop.client.temporal.data_converter) is None
    stored = await shop.db.fetchval("SELECT json_agg(c)::text FROM deskhand.codes c")
    assert "The code is ••••••" in await visitor.events()
    for kept in (await visitor.events(), stored, history.to_json()):
        assert f'"{code}"' not in kept
        assert f"{code[:3]} {code[3:]}" not in kept


async def test_that_one_still_means_the_order_that_was_looked_up(smtp, visitor):
    await visitor.say(f"88235 {EMAIL}")
    assert EMAIL in (await visitor.say("Cancel it")).reply
    offer = await visitor.say(await code_mailed(smtp))
    assert [action.args["order_id"] for action in offer.actions] == ["88235"]
    assert states(await visitor.say("no")) == ["declined"]


async def test_a_pick_from_a_menu_is_taken_up(smtp, visitor):
    menu = await visitor.say("Refund 88237, my nephew broke it")
    await visitor.press(menu, "Return something for a refund")
    await visitor.say(EMAIL)
    assert "order 88237" in (await visitor.say(await code_mailed(smtp))).reply


@pytest.mark.parametrize("words", ["didnt get any code", "nothing has arrived", "没收到啊"])
async def test_however_they_say_that_no_code_came_they_can_have_another(smtp, visitor, words):
    await visitor.say(f"Cancel order 88235. My email is {EMAIL}")
    await code_mailed(smtp)
    assert (await visitor.say(words)).choices[0].label in ("Send a new code", "重新发送验证码")
    await visitor.say("1")
    assert states(await visitor.say(await code_mailed(smtp))) == ["needs_confirmation"]
    await visitor.say("no")


async def test_a_status_needs_no_code_while_one_is_awaited(smtp, visitor):
    await visitor.say(f"Cancel order 88235. My email is {EMAIL}")
    code = await code_mailed(smtp)
    assert "SF8823400004" in (await visitor.say(f"88234 {EMAIL}")).reply
    assert "cancellation of order **88235**" in (await visitor.say(code)).reply
    await visitor.say("no")


async def test_asking_twice_about_an_order_offers_the_rest_for_a_code(smtp, visitor):
    await visitor.say(f"Where is order 88234? {EMAIL}")
    await visitor.press(await visitor.say("Show the details of order 88234"), "Email me a code")
    assert "AirX" in (await visitor.say(await code_mailed(smtp))).reply


async def test_the_mail_is_in_the_visitors_language_and_wide_digits_are_read(smtp, visitor):
    await visitor.say(f"查看我的订单列表，邮箱是{EMAIL}")
    mail = await smtp.next_to(EMAIL)
    assert mail["Subject"] == "您的验证码"
    wide = "".join(chr(ord(digit) + 0xFEE0) for digit in text_of(mail).split()[1])
    assert "您的订单" in (await visitor.say(f"验证码是{wide}")).reply


async def test_a_strangers_address_gets_the_same_replies_and_no_mail(shop, smtp):
    known, unknown, address = Visitor(shop), Visitor(shop), "stranger@example.com"
    theirs = await known.say(LIST)
    nobodys = await unknown.say(LIST.replace(EMAIL, address))
    assert nobodys.reply == theirs.reply.replace(EMAIL, address)
    wrong = other_than(await code_mailed(smtp))
    await unknown.mailing_ended()
    assert smtp.to(address) == []
    assert (await known.say(wrong)).reply == (await unknown.say(wrong)).reply


async def test_a_code_has_few_tries_however_they_are_sent(smtp, visitor):
    await visitor.say(LIST)
    code = await code_mailed(smtp)
    wrong = other_than(code)
    assert "not right" in (await visitor.say(f"{wrong} {code}")).reply
    await asyncio.gather(*(visitor.say(wrong) for _ in range(MOST_TRIES - 1)))
    spent = await visitor.say(code)
    assert "can no longer be used" in spent.reply
    assert await visitor.owner() == visitor.id
    assert code not in await visitor.events()

    await visitor.press(spent, "Send a new code")
    assert "88231" in (await visitor.say(await code_mailed(smtp))).reply


async def test_a_mail_that_may_not_have_gone_is_sent_again_with_a_code_that_works(smtp, visitor):
    smtp.replies_to_lose = 1
    await visitor.say(LIST)
    await smtp.next_to(EMAIL)
    assert "88231" in (await visitor.say(await code_mailed(smtp))).reply


async def test_a_code_expires(shop, smtp, visitor):
    await visitor.say(LIST)
    code = await code_mailed(smtp)
    await shop.db.execute("UPDATE deskhand.codes SET expires_at = now()")
    assert "can no longer be used" in (await visitor.say(code)).reply


async def test_a_code_works_once_for_one_visitor_in_one_conversation(shop, smtp, visitor):
    await visitor.say(LIST)
    code = await code_mailed(smtp)
    thief, elsewhere = Visitor(shop), Visitor(shop, visitor.id)
    await thief.say(code)
    first = await visitor.say(code, request_id=f"code-{visitor.conversation}")
    assert await visitor.say(code, request_id=first.request_id) == first
    assert "you are signed in" in (await visitor.say(code)).reply
    assert "can no longer be used" in (await elsewhere.say(code)).reply
    assert "88231" not in (await elsewhere.say("Show my orders")).reply
    assert [await one.owner() for one in (visitor, thief, elsewhere)] == [
        "c1001",
        thief.id,
        visitor.id,
    ]
    with pytest.raises(NotTheirs):
        await thief.say("Show my orders", conversation=visitor.conversation)


async def test_a_code_is_only_for_the_address_that_it_was_mailed_to(smtp, visitor):
    await visitor.say(LIST)
    own = await code_mailed(smtp)
    await visitor.say("c1002@example.com")
    await code_mailed(smtp, "c1002@example.com")
    assert "not right" in (await visitor.say(own)).reply


async def test_no_mailbox_is_flooded(shop, smtp):
    before, most = len(smtp.mails), shop.client.settings.visitor_codes_per_day
    first = Visitor(shop)
    for one in (first, first, *(Visitor(shop) for _ in range(most - 1))):
        assert "on its way" in (await one.say(LIST)).reply
        await one.mailing_ended()
    tagged = LIST.replace("@", "+more@")
    assert "any more codes today" in (await Visitor(shop).say(tagged)).reply
    assert len(smtp.mails) - before == most
    for _ in range(most):
        await smtp.next_to(EMAIL)


async def test_once_the_sign_in_has_ended_a_yes_confirms_nothing(shop, smtp, visitor):
    await signed_in(visitor, smtp)
    offer = await visitor.say("Cancel order 88235")
    await end_sign_in(shop, visitor.conversation)

    asked = await visitor.say("yes")
    assert ("a six-digit code" in asked.reply, "88235" in asked.reply) == (True, False)
    await smtp.next_to(EMAIL)
    await visitor.say("c1002@example.com")
    assert "not right" in (await visitor.say(await code_mailed(smtp, "c1002@example.com"))).reply
    await visitor.say(EMAIL)
    assert "88235" in (await visitor.say(await code_mailed(smtp))).reply
    assert states(await shop.client.view(offer.request_id)) == ["needs_confirmation"]
    assert states(await visitor.say("no")) == ["declined"]


async def test_a_channel_that_vouches_for_the_sender_brings_their_conversation(shop, visitor):
    await visitor.say("Hello")
    with pytest.raises(NotTheirs):
        await visitor.say("Show my orders", customer="c1001", visitor_id=Visitor(shop).id)
    view = await visitor.say("Show my orders", customer="c1001", visitor_id=visitor.id)
    assert ("88231" in view.reply, await visitor.owner()) == (True, "c1001")
    assert "88231" not in (await visitor.say("Show my orders")).reply
    with pytest.raises(NotTheirs):
        await visitor.say("Show my orders", customer="c1002", visitor_id=visitor.id)


async def test_it_is_the_customers_for_staff_a_rebuild_and_erasure(open_shop, smtp):
    shop = await open_shop(**smtp.settings)
    visitor, stranger = Visitor(shop), Visitor(shop)
    await signed_in(visitor, smtp)
    await visitor.say("I want to talk to a person")
    await stranger.say(LIST.replace(EMAIL, "stranger@example.com"))
    assert (await Handovers(shop.client).get(visitor.conversation)).customer_id == "c1001"

    conversations = "SELECT * FROM deskhand.conversations ORDER BY id"
    before = await shop.db.fetch(conversations)
    await rebuild(shop.db)
    assert await shop.db.fetch(conversations) == before

    await erase(shop.client, "c1001", wait=60)
    assert await visitor.events() is None
    await erase_conversation(shop.client, stranger.conversation, wait=60)
    assert await shop.db.fetch("SELECT * FROM deskhand.codes") == []
