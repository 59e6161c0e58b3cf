"""The offers that a mail made, for the page that its link opens."""

from dataclasses import dataclass

from deskhand.channels.buttons import Button, buttons_of
from deskhand.channels.incoming import id_for, is_received, receive
from deskhand.channels.mail.channel import replies_of
from deskhand.channels.mail.links import delivery_named_by
from deskhand.channels.mail.thread import CHANNEL, Details
from deskhand.core.events import Received
from deskhand.core.language.voice import Voice
from deskhand.db import actions, deliveries, mails
from deskhand.db.deliveries import Delivery
from deskhand.runtime.client import Client


@dataclass(frozen=True)
class MailedOffers:
    delivery: Delivery
    pack: str
    say: Voice
    text: str  # Markdown
    buttons: dict[int, Button]  # by their place in the reply; only those that can still be pressed
    is_answered: bool


async def behind(client: Client, token: str) -> MailedOffers | None:
    """It only reads. None if the link is forged or has expired, or its conversation is gone."""
    delivery_id = await delivery_named_by(client, token)
    delivery = await deliveries.find(client.pool, delivery_id) if delivery_id else None
    if delivery is None:
        return None
    entries = await mails.replies_in(client.pool, delivery.id)
    reply, caller = replies_of(entries)[-1], (await client.log(entries[-1].request_id)).caller
    if (say := client.voice_for(caller)) is None:
        return None
    answered = {
        one for one, _ in reply.offers if await is_received(client, _request_id(delivery, one))
    }
    waiting = {
        (action.id, action.verdict.terms)
        for action in await actions.followed_in(client.pool, caller.conversation_id)
        if action.state == "needs_confirmation" and action.id not in answered
    }
    buttons = {
        place: button
        for place, button in enumerate(buttons_of(reply, say))
        if button.answer and (button.answer.action_id, button.answer.terms) in waiting
    }
    return MailedOffers(delivery, caller.pack, say, reply.text, buttons, bool(answered))


async def press(client: Client, offers: MailedOffers, button: Button) -> None:
    """As the mail's recipient, with no more rights than a reply of theirs would have."""
    assert button.answer
    thread = offers.delivery.thread
    sender = Details(**thread.details).customer_id
    message = Received(customer_id=sender, pack=offers.pack, language=offers.say.language)
    request_id = _request_id(offers.delivery, button.answer.action_id)
    await receive(client, thread, button.pressed(message), request_id)


def _request_id(delivery: Delivery, action_id: str) -> str:
    """One for each offer of a mail, so that a second press changes nothing."""
    return id_for(f"{CHANNEL}-press", delivery.id, action_id)
