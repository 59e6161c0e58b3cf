"""Fetching new mail. The cursor moves only once a mail is stored, and a repeat is recognised."""

import asyncio
import logging
from datetime import datetime

from deskhand.channels.mail import intake, reading
from deskhand.channels.mail.mailbox import Mailbox, opened
from deskhand.db import backlog, mailboxes
from deskhand.db.connection import is_outage
from deskhand.db.mailboxes import Cursor
from deskhand.runtime.client import Client

logger = logging.getLogger(__name__)

SECONDS_AFTER_A_FAILURE = 30  # providers lock an account that keeps failing to sign in


async def keep_polling(client: Client) -> None:
    while client.settings.imap_url:
        try:
            await poll(client)
        except Exception as error:
            name = type(error).__name__
            logger.warning("New mail must wait: %s. `deskhand doctor` says more.", name)
            if not is_outage(error):
                await asyncio.sleep(SECONDS_AFTER_A_FAILURE)
        await asyncio.sleep(client.settings.mail_poll.total_seconds())


async def poll(client: Client) -> None:
    async with opened(client.settings) as mailbox:
        cursor = await _cursor_in(client, mailbox)
        last_uid = cursor.last_uid
        while arrivals := await mailbox.arrivals_after(last_uid):
            # Mail can wait where it is, so it leaves half of the room to those who cannot. It
            # stops only between batches, so that a retraction is seen with its yes.
            if await backlog.has_reached(client.pool, (client.settings.max_backlog + 1) // 2):
                return
            for last_uid, arrived_at in arrivals.items():
                if arrived_at >= cursor.not_before.replace(microsecond=0):  # IMAP has only seconds
                    await _take(client, mailbox, cursor, last_uid, arrived_at)
                await mailboxes.advance(client.pool, cursor, last_uid, arrived_at)


async def _cursor_in(client: Client, mailbox: Mailbox) -> Cursor:
    cursor = await mailboxes.find(client.pool, mailbox.name)
    if cursor is None:  # what is there already was written to the people who read it before
        last_uid = await mailbox.last_uid()
        await mailboxes.start(client.pool, mailbox.name, mailbox.uid_validity, last_uid)
    elif cursor.uid_validity != mailbox.uid_validity:
        await mailboxes.renumber(client.pool, cursor, mailbox.uid_validity)
    else:
        return cursor
    return await _cursor_in(client, mailbox)


async def _take(
    client: Client, mailbox: Mailbox, cursor: Cursor, uid: int, arrived_at: datetime
) -> None:
    if fetched := await mailbox.fetch(uid):
        place = f"{mailbox.name}, UIDVALIDITY {mailbox.uid_validity}, UID {uid}"
        mail = await asyncio.to_thread(reading.read, fetched, place, client.settings)
        if cursor.was_erased(uid, intake.request_id_of(mail)):
            return
        await intake.take(client, mail, place, arrived_at)
