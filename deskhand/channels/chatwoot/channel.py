"""Posting replies and hand-overs to Chatwoot, each once."""

from dataclasses import dataclass
from datetime import timedelta

from deskhand.channels.chatwoot import NAME, storage
from deskhand.channels.chatwoot.api import Chatwoot
from deskhand.channels.chatwoot.rendering import message_of, note_of
from deskhand.channels.handover import staff_voice
from deskhand.channels.interface import Undeliverable, Withheld
from deskhand.core.errors import RetryLater
from deskhand.core.events import Replied
from deskhand.core.language.voice import Voice, escape
from deskhand.core.model import Json
from deskhand.core.tools import NotSent
from deskhand.core.visitors import is_visitor
from deskhand.db import conversations
from deskhand.db.deliveries import Delivery
from deskhand.runtime.client import Client

ECHO_WAIT = timedelta(seconds=60)


@dataclass(frozen=True)
class ChatwootChannel:
    client: Client
    chatwoot: Chatwoot

    async def send(self, delivery: Delivery, say: Voice) -> None:
        reply = delivery.reply
        if reply.id.startswith(f"{NAME}:"):  # a person wrote it there
            return
        is_withheld = bool(reply.text) and not await self._may_post(delivery)
        if reply.text and not is_withheld:
            await self._post(delivery, "reply", message_of(delivery, say))
        if is_withheld and (reply.is_late or _tells_an_outcome(reply)):
            staff = staff_voice(self.client)
            note = staff.paragraphs(staff("chatwoot.outcome"), reply.text)
            await self._post(delivery, "outcome", note_of(note))
        if reply.hands_over:
            await self._hand_over(delivery)
        if is_withheld:
            raise Withheld

    async def _may_post(self, delivery: Delivery) -> bool:
        """The agent keeps silent while staff have the conversation, but ends what it has begun."""
        pool = self.client.pool
        is_a_persons = delivery.reply.by or delivery.reply.sent_by
        if is_a_persons or (await storage.standing(pool, delivery.thread.address)).is_free:
            return True
        post = await storage.find_post(pool, storage.post_key(delivery.id, "reply"))
        return post is not None and post.message_id is not None

    async def _hand_over(self, delivery: Delivery) -> None:
        pool, thread, say = self.client.pool, delivery.thread, staff_voice(self.client)
        known = await conversations.find(pool, thread.conversation_id)
        customer = known.customer_id if known and not is_visitor(known.customer_id) else None
        note = say.paragraphs(
            escape(delivery.reply.summary or ""),
            say("chatwoot.customer", id=customer) if customer else say("chatwoot.visitor"),
        )
        # A note that is in doubt must not keep the customer waiting, so the status goes first.
        if not await storage.find_post(pool, storage.post_key(delivery.id, "summary")):
            await storage.mark_taken(pool, thread.address)
            await self.chatwoot.open_for_staff(thread.address)
        await self._post(delivery, "summary", note_of(note))

    async def _post(self, delivery: Delivery, part: storage.Part, message: Json) -> None:
        """Chatwoot takes no idempotency key, and shows a bot no list of messages.

        But it sends each message back as a webhook. So a post that may have got through is
        repeated only if that has not come in good time.
        """
        pool, key = self.client.pool, storage.post_key(delivery.id, part)
        if earlier := await storage.find_post(pool, key):
            if earlier.message_id is not None:
                return
            if earlier.age < ECHO_WAIT:
                raise RetryLater("Chatwoot may have this message already", 1)
        # Not in `source_id`: Chatwoot would take the message as one that WhatsApp already has.
        attributes = {**message.get("content_attributes", {}), "deskhand": key}
        await storage.begin_post(pool, delivery.id, part)
        try:
            message_id = await self.chatwoot.create_message(
                delivery.thread.address, {**message, "content_attributes": attributes}
            )
        except (NotSent, Undeliverable):
            if not earlier:
                await storage.cancel_post(pool, key)
            raise
        await storage.confirm_post(pool, key, message_id)


def _tells_an_outcome(reply: Replied) -> bool:
    """Whether it says what became of an action, and is not merely an offer of one."""
    states = {fact.value for fact in reply.facts if fact.field == "action_state"}
    return bool(states - {"needs_confirmation"})
