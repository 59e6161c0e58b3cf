"""What the old installation sent, erased or revoked after its backup, with and without it at hand."""

import asyncio
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import worker
from deskhand.channels.chatwoot import storage
from deskhand.channels.handover import take
from deskhand.channels.outgoing import Outgoing
from deskhand.core.errors import DeskhandError
from deskhand.core.events import Replied
from deskhand.db import event_log, heartbeats, mailboxes, mails, outbox, staff, unseen_replies
from deskhand.db.threads import Thread
from deskhand.desk import accounts
from deskhand.desk.handovers import Handovers
from deskhand.ops.backups import old_installation
from deskhand.ops.erasure import erase, erase_conversation
from deskhand.runtime.client import connect
from deskhand.settings import Settings
from deskhand.web.service import Service
from deskhand.web.tokens import BadToken, Bearer, Tokens
from tests.channels.test_delivery import Pigeon
from tests.ops.test_backups import backed_up, restore
from tests.support.shop import Shop, refund

PASSWORD = "from the backup"
_DELIVERIES = "SELECT id FROM deskhand.deliveries ORDER BY conversation_id"


@dataclass
class Old:
    shop: Shop
    backup: Path
    rejected: str

    @property
    def url(self):
        return self.shop.client.addresses.database_url


async def answered_late(shop, name, *, in_chat=False):
    """Its reply is queued, and so is a webhook about it."""
    thread = None if in_chat else Thread(conversation_id=name, channel="pigeon", address=name)
    await shop.client.accept(shop.message("Hello"), name, name, thread=thread)
    caller = (await shop.client.log(name)).caller
    async with shop.db.acquire() as db, db.transaction():
        await event_log.write(db, caller, Replied(id="first", status="answered", text=""))
        await event_log.write(
            db, caller, Replied(id="late", status="answered", text=name, is_late=True)
        )


async def send_queued(client, only=None):
    pigeon = Pigeon()
    rows = await client.pool.fetch(
        "SELECT id, conversation_id FROM deskhand.deliveries ORDER BY seq"
    )
    for delivery_id, name in rows:
        if only in (None, name):
            await Outgoing(client, {"pigeon": pigeon}).send(delivery_id)
    return [text for texts in pigeon.sent.values() for text in texts if text]


async def column(db, query):
    return sorted(row[0] for row in await db.fetch(query))


@pytest.fixture(scope="module")
async def old(servers, tmp_path_factory):
    async with servers.shop(with_worker=False) as shop:
        db, client = shop.db, shop.client
        async with worker.running(client):
            theirs = await shop.ask([refund("77001", reason="faulty")], customer="c1002", yes=True)
            other = await shop.ask([refund("88231", reason="faulty")], yes=True)
            for name in ("guest", "kept"):
                await shop.ask("Hello", customer=None, conversation=name)
        for name in ("Lu", "Pia"):
            await staff.add(db, name, "supervisor")
            await accounts.set_password(db, name, PASSWORD)
        await outbox.subscribe(db)
        for name in ("sent", "unsent"):
            await answered_late(shop, name)
            await storage.add_arrival(db, name, None)
        for name in ("seen", "unseen"):
            await answered_late(shop, name, in_chat=True)
        await mailboxes.start(db, "inbox", 1, last_uid=5)
        path = await backed_up(shop, tmp_path_factory.mktemp("backups"))

        sent, unsent = [row[0] for row in await db.fetch(_DELIVERIES)]
        await storage.begin_post(db, sent, "reply")
        await mails.bundle(db, unsent)
        await take(client, "sent", by="Pia")
        await Handovers(client).reply("sent", "And this, which the backup lacks.", by="Pia")
        await mails.bundle(db, sent)
        await send_queued(client, only="sent")
        await db.execute("DELETE FROM deskhand.webhook_outbox WHERE conversation_id <> 'unsent'")
        await storage.drop_arrival(db, await storage.next_arrival(db, "sent"))
        await unseen_replies.mark_seen(db, "seen", 99)
        await db.execute("UPDATE deskhand.mailboxes SET last_uid = 7")
        await client.accept(shop.message("Hello", None), "kept", "mail-kept")
        await staff.remove(db, "Lu")
        await staff.set_role(db, "Pia", "agent")
        await staff.sign_out(db, "a session", datetime.now(UTC) + timedelta(hours=1))
        async with worker.running(client):
            for view in (theirs, other):
                await shop.decide(view, approve=False)
                await shop.until(view, "rejected")
            await asyncio.gather(
                erase(client, "c1002", 60), erase_conversation(client, "guest", 60)
            )
        await db.execute("DELETE FROM deskhand.heartbeats")
        yield Old(shop, path, other.actions[0].id)


async def test_with_the_old_one_at_hand_nothing_comes_back_or_goes_again(servers, old):
    addresses, was = await servers.new_database(template="template1"), old.shop.client
    found = await restore(was, addresses.database_url, old.backup, old.url)
    assert dict(found.carried_over) == {"erasures": 2, "ended_actions": {old.rejected: "rejected"}}
    assert (found.open_actions, found.replies_in_doubt, found.held_webhooks) == (1, 0, 0)
    async with connect(was.settings, was.registry, addresses) as client:
        db = client.pool
        assert [(one.name, one.role) for one in await staff.current(db)] == [("Pia", "agent")]
        assert (await staff.find(db, "Lu")).removed_at
        assert await staff.is_signed_out(db, "a session")
        for same in (
            "SELECT id FROM deskhand.conversations",
            "SELECT id FROM deskhand.erasures WHERE finished_at IS NOT NULL",
            "SELECT c::text FROM store.customers c",
        ):
            assert await column(db, same) == await column(was.pool, same)
        assert await db.fetchval("SELECT count(*) FROM deskhand.erasures") == 2
        sent, unsent = [row[0] for row in await db.fetch(_DELIVERIES)]
        assert await storage.find_post(db, storage.post_key(sent, "reply"))
        assert await column(db, "SELECT delivery_id FROM deskhand.sent_mails") == [unsent]
        assert await send_queued(client) == ["unsent"]
        assert [one.conversation_id for one in await outbox.undelivered(db) if one.due_at] == [
            "unsent"
        ]
        cursor = await mailboxes.find(db, "inbox")
        mail = [(6, "mail-kept"), (7, "mail-erased"), (8, "mail-new")]
        assert [cursor.was_erased(*one) for one in mail] == [False, True, False]
        assert await storage.addresses_with_arrivals(db) == ["unsent"]
        assert await unseen_replies.overdue(db, timedelta(0)) == ["unseen"]


async def check_that_only_those_let_in_again_get_in(client, since):
    def member(name, issued_at):
        bearer = Bearer("staff", name, datetime.now(UTC), issued_at=issued_at)
        return Service(client, Tokens("unused")).member(bearer)

    await staff.add(client.pool, "Pia", "agent")
    for name in ("Lu", "Pia", "no account"):
        assert not await accounts.by_password(client.pool, name, PASSWORD, "here")
        for issued_at in (since, None):
            with pytest.raises(BadToken):
                await member(name, issued_at)
    with pytest.raises(BadToken, match="removed"):
        await member("Lu", time.time())
    assert (await member("Pia", time.time())).role == "agent"
    assert await member("no account", time.time())


async def test_without_it_what_may_have_gone_is_left_to_people(servers, old):
    """It first fails with the old one, which leaves a database that nothing may use."""
    addresses, was = await servers.new_database(template="template1"), old.shop.client
    await was.pool.execute("ALTER TABLE deskhand.webhook_outbox RENAME TO lost")
    try:
        with pytest.raises(DeskhandError, match="Nothing could be carried over"):
            await restore(was, addresses.database_url, old.backup, old.url)
    finally:
        await was.pool.execute("ALTER TABLE deskhand.lost RENAME TO webhook_outbox")
    with pytest.raises(DeskhandError, match="has not finished"):
        async with connect(was.settings, was.registry, addresses):
            pass

    began = time.time()
    found = await restore(was, addresses.database_url, old.backup)
    assert (found.carried_over, found.staff) == (None, [])
    assert found.locked_out == {"Lu": "supervisor", "Pia": "supervisor"}
    assert (found.replies_in_doubt, found.held_webhooks) == (2, 4)
    async with connect(was.settings, was.registry, addresses) as client:
        assert {"Lu", "Pia"} <= set(await staff.removed(client.pool))
        await check_that_only_those_let_in_again_get_in(client, since=began)
        assert await outbox.claim(client.pool, "receiver", 10, timedelta(0)) == []
        assert await outbox.retry_now(client.pool) == 4
        assert await send_queued(client) == []
        assert "may have been sent" in (await Handovers(client).get("sent")).summary
        await Handovers(client).reply("unsent", "Here it is.", by="Pia")
        assert await send_queued(client) == ["Here it is."]


async def test_it_must_be_the_same_installation_and_have_stopped(servers, old, shop):
    url, was = (await servers.new_database(template="template1")).database_url, old.shop.client
    with pytest.raises(DeskhandError, match="not the installation"):
        await restore(was, url, old.backup, shop.client.addresses.database_url)
    await heartbeats.beat(was.pool)
    try:
        with pytest.raises(DeskhandError, match="still has a worker"):
            await restore(was, url, old.backup, old.url)
    finally:
        await was.pool.execute("DELETE FROM deskhand.heartbeats")


def test_a_folder_that_is_no_old_home_is_refused(tmp_path):
    settings = Settings(home=tmp_path / "home")
    for place, cause in ((settings.home, "rename the folder"), (tmp_path, "has no database")):
        with (
            pytest.raises(DeskhandError, match=cause),
            old_installation.database_of(str(place), settings, Path()),
        ):
            pass
