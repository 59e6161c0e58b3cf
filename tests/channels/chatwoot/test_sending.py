"""Each reply is posted once, though Chatwoot's call has no idempotency key."""

from deskhand.channels.chatwoot.channel import ECHO_WAIT
from deskhand.channels.doctor import delivery_checks
from deskhand.desk.handovers import Handovers
from tests.channels.chatwoot.conftest import requests_in, settled
from tests.channels.chatwoot.server import WHATSAPP
from tests.support import eventually


async def tried_again(shop):
    """Waits until a post that is in doubt has had a further attempt, from start to end."""
    query = "SELECT count(*) FROM deskhand.deliveries WHERE state = 'queued' AND attempts > 2"
    await eventually(lambda: shop.db.fetchval(query))


async def test_a_post_whose_answer_is_lost_is_known_by_its_webhook(bot, chatwoot):
    chat = chatwoot.conversation("c1001")
    chat.faults = [429, "lose the answer"]
    reply = await chat.ask("Where is order 88234?")
    await tried_again(bot)
    await chat.announce(reply)
    await settled(bot)
    assert chat.replies == [reply]


async def test_a_post_in_doubt_is_repeated_when_no_webhook_comes(bot, chatwoot):
    chat = chatwoot.conversation("c1001")
    chat.faults = [502]
    await chat.write("Where is order 88234?")
    await tried_again(bot)
    assert chat.replies == []
    await bot.db.execute(
        "UPDATE deskhand.chatwoot_posts SET posted_at = posted_at - $1::interval", ECHO_WAIT
    )
    await settled(bot)
    assert len(chat.replies) == 1


async def test_a_reply_that_whatsapp_refuses_goes_to_staff(bot, chatwoot):
    chat = chatwoot.conversation("c1001", inbox=WHATSAPP)
    reply = await chat.ask("Where is order 88234?")
    for _ in range(2):
        await chat.update(reply, external_error="131047: Re-engagement message")
    await settled(bot)
    [note], [check] = chat.notes, await delivery_checks(bot.db)
    assert chat.status == "open"
    assert "Re-engagement message" in note
    assert "Re-engagement message" in check.detail


async def test_a_reply_to_a_deleted_conversation_goes_to_the_inbox(bot, chatwoot):
    chat = chatwoot.conversation("c1001")
    chatwoot.conversations[chat.id] = None
    await chat.write("Where is order 88234?")
    await settled(bot)
    [request] = await requests_in(bot, chat)
    assert (
        "no such conversation" in (await Handovers(bot.client).get(request.conversation_id)).summary
    )
