"""Sending a conversation's replies by mail: all that there is to say, in one."""

import asyncio
import contextlib
from collections.abc import Sequence
from email.message import EmailMessage

from deskhand.channels.interface import Undeliverable
from deskhand.channels.mail import smtp
from deskhand.channels.mail.headers import ids_for
from deskhand.channels.mail.links import link_to_offers
from deskhand.channels.mail.thread import Details
from deskhand.channels.plain_text import plain_text
from deskhand.core.events import Entry, Replied
from deskhand.core.language.voice import Voice
from deskhand.core.tools import Unavailable
from deskhand.db import conversations, mails
from deskhand.db.deliveries import Delivery
from deskhand.db.listener import rung
from deskhand.runtime.client import Client

SETTLE_SECONDS = 60  # after which a write that is still under way gets a mail of its own


class MailChannel:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._pool = client.pool

    async def send(self, delivery: Delivery, say: Voice) -> None:
        if await mails.leave_if_back_in_chat(self._pool, delivery.thread.conversation_id):
            return
        if not delivery.reply.text:
            return
        if not delivery.attempts:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._until_at_rest(delivery.entry), SETTLE_SECONDS)
        if not (entries := await mails.bundle(self._pool, delivery.id)):
            return  # it has been erased
        mail = self._mail(delivery, await self._text(delivery, entries, say), say)
        try:
            await smtp.send(self._client.settings, mail)
        except smtp.Rejected as error:
            raise Undeliverable(str(error)) from None
        except smtp.NotMailed as error:
            raise Unavailable(str(error)) from None
        await mails.mark_sent(self._pool, delivery.id)

    async def _until_at_rest(self, entry: Entry) -> None:
        """A second mail that is still being answered gets its answer in the same reply."""
        with self._client.listener.bell(entry.conversation_id) as bell:
            while not (await self._client.log(entry.request_id)).is_at_rest or (
                await conversations.has_unanswered(self._pool, entry.conversation_id)
            ):
                await rung(bell, 1.0)
                bell.clear()

    async def _text(self, delivery: Delivery, entries: Sequence[Entry], say: Voice) -> str:
        replies = replies_of(entries)
        parts = [plain_text(reply.text) for reply in replies]
        if replies[-1].offers:
            parts.append(plain_text(say("mail.how_to_confirm")))
            if link := await link_to_offers(self._client, delivery.id, entries[-1].at):
                parts.append(f"{plain_text(say('mail.or_on_the_page'))}\n{link}")
        note = (
            None if any(reply.by or reply.sent_by for reply in replies) else say("mail.automated")
        )
        closing = [say.shop, plain_text(note or "")]
        if signature := "\n".join(filter(None, closing)):
            parts.append(f"-- \n{signature}")
        return "\n\n".join(filter(None, parts))

    def _mail(self, delivery: Delivery, text: str, say: Voice) -> EmailMessage:
        settings, details = self._client.settings, Details(**delivery.thread.details)
        subject = details.subject or plain_text(say("mail.subject"))
        mail = smtp.new_mail(
            settings,
            to=delivery.thread.address,
            subject=f"Re: {subject}" if details.references else subject,
            text=text,
            key=delivery.id,
        )
        message_id, thread_id = ids_for(delivery.id, str(settings.mail_address))
        earlier, parent = details.references[:-1], details.references[-1:]
        mail.replace_header("Message-ID", message_id)
        mail["References"] = " ".join([*earlier, thread_id, *parent])
        if parent:
            mail["In-Reply-To"] = parent[0]
            mail.replace_header("Auto-Submitted", "auto-replied")
        return mail


def replies_of(entries: Sequence[Entry]) -> list[Replied]:
    return [entry.event for entry in entries if isinstance(entry.event, Replied)]
