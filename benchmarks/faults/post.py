"""The shop's mailbox, and an SMTP server that refuses mail, hangs, or takes it and hangs up."""

import asyncio
import contextlib
from collections import Counter, defaultdict

from deskhand.channels.plain_text import plain_text
from tests.channels.mail.shapes import SERVER_ID
from tests.support.dovecot import running_dovecot
from tests.support.smtp import SmtpServer, text_of

_TROUBLES = (*["refusal", "lost acknowledgement"] * 8, "hang")  # a hang costs 20 s


class Post(SmtpServer):
    def __init__(self, account, troubles):
        super().__init__()
        self.account = account
        self.written = Counter()  # by each address
        self.inboxes = defaultdict(list)
        self._troubles = troubles
        self._news = asyncio.Condition()

    @property
    def environment(self):
        pace = {"mail_poll": "1", "mail_unseen_after": "6"}
        settings = self.settings | self.account.settings | pace | {"mail_authserv_id": SERVER_ID}
        return {f"DESKHAND_{name.upper()}": value for name, value in settings.items()}

    async def send(self, mail, sender):
        await asyncio.to_thread(self.account.deliver, mail)
        self.written[sender] += 1

    async def arrival(self, address, reply, read=()):
        """Waits for a mail that holds that reply. No copy of one that has been `read` counts."""
        words, known = plain_text(reply), {mail["Message-ID"] for mail in read}

        def find():
            new = (mail for mail in self.inboxes[address] if mail["Message-ID"] not in known)
            return next((mail for mail in new if words in text_of(mail)), None)

        async with self._news:
            return await self._news.wait_for(find)

    async def handle_DATA(self, server, session, envelope):
        [address] = envelope.rcpt_tos
        trouble = self._troubles.draw("smtp", address.partition("@")[0], 0.25, _TROUBLES)
        if trouble == "refusal":
            return "451 Try again later"
        answer = await super().handle_DATA(server, session, envelope)
        self.inboxes[address].append(self.mails[-1])
        async with self._news:
            self._news.notify_all()
        if trouble == "hang":
            await asyncio.Event().wait()
        if trouble and server.transport:
            server.transport.abort()
        return answer


@contextlib.asynccontextmanager
async def open_post(troubles):
    async with running_dovecot() as dovecot, Post(dovecot.new_account(), troubles) as post:
        yield post
