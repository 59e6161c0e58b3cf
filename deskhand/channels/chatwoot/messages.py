"""A customer's message or click in Chatwoot, as Deskhand's message."""

from dataclasses import dataclass, replace
from datetime import timedelta

from deskhand.channels import incoming
from deskhand.channels.buttons import buttons_of
from deskhand.channels.chatwoot import NAME, storage
from deskhand.channels.chatwoot.api import Chatwoot
from deskhand.channels.chatwoot.events import Attachment, Message
from deskhand.channels.chatwoot.rendering import value_of
from deskhand.core.errors import NotTheirs
from deskhand.core.events import Received
from deskhand.core.messages import one_spelling
from deskhand.core.tools import Unavailable
from deskhand.core.visitors import is_visitor, visitor_at
from deskhand.db import conversations, deliveries, event_log, threads
from deskhand.db.threads import Thread
from deskhand.runtime.attachments import Upload, most_bytes, with_files
from deskhand.runtime.client import Client, compose

# Chatwoot can announce a file before it has stored it.
FILE_WAIT = timedelta(seconds=20)


@dataclass(frozen=True)
class Incoming:
    client: Client
    chatwoot: Chatwoot
    message: Message
    age: timedelta

    @property
    def address(self) -> str:
        return self.chatwoot.address_of(self.message.conversation.id)

    @property
    def request_id(self) -> str:
        """Chatwoot repeats a click with every later update of the message that it was on."""
        return incoming.id_for(NAME, self.address, self.message.id, self.message.clicked)

    async def accept(self) -> bool:
        """False for a click on a button that we never showed."""
        earlier = await threads.at(self.client.pool, NAME, self.address)
        written = await self._from_sender(earlier)
        pressed = await self._as_press(written)
        if self.message.clicked and not pressed:
            return False
        received = pressed or await self._with_files(written)
        new = incoming.id_for(NAME, self.request_id)
        try:
            await self._store(received, earlier[0].conversation_id if earlier else new)
        except NotTheirs:
            await self._store(received, new)
        return True

    async def _store(self, received: Received, conversation_id: str) -> None:
        pool, inbox = self.client.pool, {"inbox": self.message.conversation.channel}
        if not (received.answer or received.choice):
            await storage.mark_shown(pool, conversation_id, self.message.id)
            unseen = await storage.first_reply_after(pool, conversation_id, self.message.id)
            received = received.model_copy(update={"written_before": unseen})
        if (sender := self.message.sender) and self.message.is_by_customer:
            inbox |= {"name": sender.name, "email": sender.email}
        thread = Thread(
            conversation_id=conversation_id, channel=NAME, address=self.address, details=inbox
        )
        limit = self.client.settings.http_messages_per_minute
        await self.client.accept(received, conversation_id, self.request_id, limit, thread=thread)

    async def _from_sender(self, earlier: list[Thread]) -> Received:
        """The message with its sender and its words, if it has any."""
        visitor, customer = visitor_at(NAME, self.address), await self._customer(earlier)
        return compose(
            self.client.registry,
            "…" if self.message.clicked else self.message.content or "",
            pack=self.client.settings.pack,
            customer_id=customer or visitor,
            visitor_id=visitor if customer else None,
            has_files=bool(self.message.attachments),
            takes_rating=True,
        )

    async def _customer(self, earlier: list[Thread]) -> str | None:
        """Chatwoot keeps its mark of proof when an identifier changes, so only the first counts."""
        signed = self.message.conversation.signed_identifier
        if not signed or is_visitor(signed):
            return None
        for thread in earlier:
            known = await conversations.find(self.client.pool, thread.conversation_id)
            owner = known.customer_id if known else None
            if owner != one_spelling(signed) and not is_visitor(owner):
                return None
        return signed

    async def _as_press(self, received: Received) -> Received | None:
        """The widget reports a button's value. WhatsApp sends its label, as a reply to our post."""
        pool, message = self.client.pool, self.message
        on = message.id if message.clicked else message.content_attributes.in_reply_to
        posted = await storage.delivery_posted_as(pool, self.address, on) if on else None
        delivery = await deliveries.find(pool, posted) if posted else None
        if delivery is None or message.attachments:
            return None
        caller = (await event_log.of_request(pool, delivery.entry.request_id)).caller
        say = self.client.registry[caller.pack].voice(caller.language)
        for place, button in enumerate(buttons_of(delivery.reply, say)):
            name = value_of(delivery, place) if message.clicked else button.label
            if name == (message.clicked or message.content):
                return button.pressed(received).model_copy(update={"language": caller.language})
        return None

    async def _with_files(self, received: Received) -> Received:
        uploads = [await self._fetch(one) for one in self.message.attachments]
        return await with_files(self.client, received, uploads, self.request_id)

    async def _fetch(self, attachment: Attachment) -> Upload:
        url = attachment.data_url or ""
        try:
            upload = await self.chatwoot.download(url, most_bytes(self.client.settings))
            return replace(upload, is_file=attachment.is_file)
        except Unavailable:
            if self.age < FILE_WAIT:
                raise
            return Upload("attachment")
