"""Giving a mail to its conversation, or to staff if the agent must not answer it."""

import contextlib
import logging
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from deskhand.channels.incoming import id_for, is_received, receive
from deskhand.channels.mail.headers import deliveries_among
from deskhand.channels.mail.reading import Mail
from deskhand.channels.mail.thread import CHANNEL, Details
from deskhand.core.errors import Conflict, InvalidInput, NotTheirs, TooFast
from deskhand.core.events import Received, Replied
from deskhand.core.language.credentials import is_only_a_code, without_codes
from deskhand.core.language.voice import headline
from deskhand.core.messages import MAX_MESSAGE_CHARACTERS
from deskhand.core.text import reply_language
from deskhand.core.tools import NoAnswer, Unavailable
from deskhand.core.visitors import is_visitor, visitor_at
from deskhand.db import codes, conversations, event_log, mails, threads
from deskhand.db.connection import is_outage
from deskhand.db.threads import Thread
from deskhand.runtime.attachments import with_files
from deskhand.runtime.client import Client, compose
from deskhand.settings.drafts import names_in
from deskhand.settings.shop import away_until

logger = logging.getLogger(__name__)

_MOST_REFERENCES = 10  # and the first, as RFC 5537 has a long list cut
_PATIENCE = timedelta(minutes=2)  # with a shop that cannot say who the sender is


def request_id_of(mail: Mail) -> str:
    return id_for(CHANNEL, mail.key)


async def take(client: Client, mail: Mail, place: str, arrived_at: datetime) -> None:
    """Once this returns, the mail is stored, or needs no answer. A repeat changes nothing."""
    request_id = request_id_of(mail)
    if mail.is_automatic:
        logger.info("An automatic mail gets no answer")
    elif not await is_received(client, request_id):
        with contextlib.suppress(Conflict):  # another worker has stored it in the same moment
            await _Intake(client, mail, place, request_id).run(arrived_at)


@dataclass(frozen=True)
class _Earlier:
    """The conversation that a mail carries on."""

    thread: Thread
    seen: int  # the place in its log of the reply that the mail answers


@dataclass(frozen=True)
class _Intake:
    client: Client
    mail: Mail
    place: str
    request_id: str

    async def run(self, arrived_at: datetime) -> None:
        if self.client.installation.is_from_backup(arrived_at):
            await self._leave_to_staff("backup.mail")
            return
        if self.mail.sender is None:
            await self._leave_to_staff("mail.unreadable")
            return
        earlier = await self._earlier(self.mail.sender)
        try:
            await self._check_limit(self.mail.sender, earlier)
            await self._answer(earlier)
        except TooFast:
            await self._leave_to_staff("mail.too_many")
        except (NoAnswer, Unavailable):
            if datetime.now(UTC) - arrived_at < _PATIENCE:
                raise
            await self._leave_to_staff("mail.shop_away", apology="mail.not_looked_up")
        except Exception as error:  # one mail must not hold up those behind it
            if is_outage(error):
                raise
            if not isinstance(error, InvalidInput):
                logger.exception("A mail could not be taken in, and goes to staff")
            if len(self.mail.text or "") > MAX_MESSAGE_CHARACTERS:
                await self._leave_to_staff("mail.overlong", apology="mail.too_long")
            else:
                await self._leave_to_staff("mail.unreadable", apology="mail.not_read")

    async def _earlier(self, sender: str) -> _Earlier | None:
        """Only among this sender's. Ids that senders choose can be guessed, so those need proof."""
        pool, references = self.client.pool, self.mail.references
        if answered := await mails.latest_of(pool, deliveries_among(references), sender):
            # It has arrived, even if the SMTP server never said so. A yes to it therefore counts.
            await mails.mark_sent(pool, answered.delivery_id)
            thread = await threads.of(pool, answered.conversation_id)
            return _Earlier(thread, answered.last_seq) if thread else None
        for thread in await threads.at(pool, CHANNEL, sender):
            is_named = not set(Details(**thread.details).references).isdisjoint(references)
            if (is_named and self.mail.is_vouched_for) or await self._brings_a_code_to(thread):
                return _Earlier(thread, seen=0)
        return None

    async def _brings_a_code_to(self, thread: Thread) -> bool:
        """A code comes in a mail of its own, and many will answer that one."""
        if not is_only_a_code(self.mail.text or ""):
            return False
        visitor = self._visitor(thread.conversation_id)
        code = await codes.of_visitor(self.client.pool, visitor)
        return bool(code and code.is_live)

    async def _check_limit(self, sender: str, earlier: _Earlier | None) -> None:
        """In a conversation that staff have, the agent is silent anyway."""
        pool, most = self.client.pool, self.client.settings.mail_replies_per_day
        if earlier and await conversations.with_staff(pool, earlier.thread.conversation_id):
            return
        if await mails.count_in_a_day(pool, sender, self.mail.is_vouched_for) >= most:
            raise TooFast(f"{most} mails", 86_400, per="day")

    async def _answer(self, earlier: _Earlier | None) -> None:
        if self.mail.text is None:
            raise InvalidInput("The mail cannot be read.")
        if earlier:
            with contextlib.suppress(NotTheirs):  # it is a customer's, and this mail has no proof
                await self._receive(self.mail.text, earlier)
                return
        await self._receive(self.mail.opening, None)

    async def _receive(self, text: str, earlier: _Earlier | None) -> None:
        conversation_id = earlier.thread.conversation_id if earlier else _new_id()
        message = await self._message(text, conversation_id, earlier)
        if text != self.mail.text and self.mail.text:
            message = message.model_copy(update={"has_subject": True})
        if earlier:  # mails cross, and a yes must not cover a later one than it answers
            message = message.model_copy(update={"written_before": earlier.seen + 1})
        thread = self._thread(conversation_id, message)
        await receive(self.client, thread, message, self.request_id)

    async def _leave_to_staff(self, cause: str, *, apology: str | None = None) -> None:
        """In a conversation of its own, stored together with its hand-over."""
        mail, settings, conversation_id = self.mail, self.client.settings, _new_id()
        agent = self.client.registry[settings.pack]
        text = mail.opening[:MAX_MESSAGE_CHARACTERS]
        say = agent.voice(reply_language(text, settings.language))
        customer_id = None
        with contextlib.suppress(NoAnswer, Unavailable):
            customer_id = await self._customer(None)
        message = Received(
            customer_id=customer_id or self._visitor(conversation_id),
            pack=settings.pack,
            text=text if customer_id else without_codes(text),
            whole_mail=mail.whole,
        )
        summary = agent.voice(settings.language)(cause, sender=mail.sender, place=self.place)
        told = apology and say.sentences(
            say(apology), say("reply.handed_off"), away_until(settings, say)
        )
        is_drafted = CHANNEL in names_in(settings.drafts)
        reply = Replied(
            id="0",
            status="handed_off",
            text=told if told and not is_drafted else "",
            hands_over=True,
            cause="unread",
            summary=headline(summary),
        )
        thread = self._thread(conversation_id, message) if mail.sender else None
        await event_log.accept(
            self.client.pool, conversation_id, self.request_id, message, thread=thread, reply=reply
        )

    async def _message(self, text: str, conversation_id: str, earlier: _Earlier | None) -> Received:
        client, visitor = self.client, self._visitor(conversation_id)
        known = await conversations.find(client.pool, conversation_id)
        customer_id = await self._customer(earlier)
        message = compose(
            client.registry,
            text,
            pack=known.pack if known else client.settings.pack,
            customer_id=customer_id or visitor,
            visitor_id=visitor if customer_id else None,
            has_files=bool(self.mail.files),
            takes_rating=True,
        )
        message = message.model_copy(update={"whole_mail": self.mail.whole})
        return await with_files(client, message, self.mail.files, self.request_id)

    async def _customer(self, earlier: _Earlier | None) -> str | None:
        if not (self.mail.sender and self.mail.is_vouched_for):
            return None
        if earlier and not is_visitor(known := Details(**earlier.thread.details).customer_id):
            return known
        agent = self.client.registry[self.client.settings.pack]
        if visitors := agent.pack.visitors:
            context = agent.context(self.client.pool)
            return await visitors.customer_at(context, self.mail.sender, None)
        return None

    def _visitor(self, conversation_id: str) -> str:
        return visitor_at(CHANNEL, f"{conversation_id} {self.mail.sender}")

    def _thread(self, conversation_id: str, message: Received) -> Thread:
        references = self.mail.references
        details = Details(
            customer_id=str(message.customer_id),
            is_vouched_for=self.mail.is_vouched_for,
            name=self.mail.name,
            subject=self.mail.subject,
            references=references[:1] + references[1:][-_MOST_REFERENCES:],
        )
        return details.thread(conversation_id, str(self.mail.sender))


def _new_id() -> str:
    return f"{CHANNEL}-{secrets.token_hex(10)}"
