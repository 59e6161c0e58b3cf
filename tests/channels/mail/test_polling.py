import asyncio
import ssl
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest
from imapclient.exceptions import LoginError
from pydantic import SecretStr

from deskhand.channels.mail import doctor, intake, mailbox, polling
from deskhand.channels.mail.polling import poll
from deskhand.core.tools import Unavailable
from deskhand.db import mailboxes, threads
from deskhand.desk.drafts import Drafts
from deskhand.desk.handovers import Handovers
from tests.channels.mail.conftest import mail_shop
from tests.channels.mail.shapes import gmail, written
from tests.packs.store.backends import holders
from tests.packs.store.backends.test_contract import LAMP
from tests.support.channels import all_sent
from tests.support.smtp import text_of

ANN = "c1001@example.com"
WHERE = "Where is order 88234?"


async def test_old_mail_is_never_answered_even_when_the_server_renumbers_it(servers, dovecot):
    account, earlier = dovecot.new_account(), datetime.now(UTC) - timedelta(hours=1)
    old, taken, missed = (written(WHERE, f"{name}@mail.example") for name in ("a", "b", "c"))
    account.deliver(old, arrived_at=earlier)
    async with mail_shop(servers, account) as desk:
        assert await desk.deliver(written(WHERE, ANN), arrived_at=earlier - timedelta(30)) == []
        await desk.answer_to(taken)

        with account.signed_in() as imap:
            imap.delete_folder("Support")
            imap.create_folder("Support")
        account.deliver(old, arrived_at=earlier)
        [answer] = await desk.deliver(
            taken, missed, arrived_at=datetime.now(UTC) + timedelta(hours=1)
        )
        assert answer["To"] == "c@mail.example"

        # Nor is mail from before a restore, which the old installation may have answered.
        client, later = desk.shop.client, datetime.now(UTC) + timedelta(minutes=30)
        restored = client.installation.model_copy(update={"restored_at": later})
        account.deliver(written(WHERE, "d@mail.example"), arrived_at=later - timedelta(minutes=1))
        sent = len(desk.smtp.mails)
        await poll(replace(client, installation=restored))
        await all_sent(desk.shop.db)
        [handover] = await Handovers(client).oldest()
        assert "answered already" in handover.summary
        assert len(desk.smtp.mails) == sent

        # What it had read and no longer had was erased there, and is not fetched back.
        account.deliver(*(written(WHERE, f"{name}@mail.example") for name in ("e", "f")))
        await client.pool.execute("UPDATE deskhand.mailboxes SET old_last_uid = last_uid + 1")
        await poll(replace(client, installation=restored))
        assert await threads.at(client.pool, "mail", "f@mail.example")
        assert not await threads.at(client.pool, "mail", "e@mail.example")


async def test_a_worker_polls_by_itself_and_two_robots_cannot_loop(servers, dovecot):
    options = {"mail_replies_per_day": 2, "mail_poll": 0.2}
    async with mail_shop(servers, dovecot.new_account(), **options) as desk:
        desk.account.deliver(written(WHERE, ANN, results=[]))
        second = await desk.answer_to(gmail(WHERE, ANN, await desk.smtp.next_to(ANN), results=[]))
        assert await desk.deliver(gmail("Ticket 7 is open", ANN, second, results=[])) == []
        [handover] = await Handovers(desk.shop.client).oldest()
        assert "more mails than" in handover.summary
        assert [line.text for line in handover.transcript] == ["Ticket 7 is open"]
        assert "88234" in text_of(await desk.answer_to(written(WHERE, ANN)))  # with proof


@pytest.mark.parametrize(
    ("failure", "pauses"), [(ConnectionRefusedError, [15]), (LoginError, [30, 15])]
)
async def test_a_refused_sign_in_lengthens_the_pause_and_an_outage_does_not(
    monkeypatch, failure, pauses
):
    settings = SimpleNamespace(imap_url="imap://127.0.0.1", mail_poll=timedelta(seconds=15))
    monkeypatch.setattr(polling, "poll", AsyncMock(side_effect=[failure, asyncio.CancelledError]))
    monkeypatch.setattr(polling, "asyncio", clock := AsyncMock())
    with pytest.raises(asyncio.CancelledError):
        await polling.keep_polling(SimpleNamespace(settings=settings))
    assert [call.args[0] for call in clock.sleep.await_args_list] == pauses


async def test_a_mail_is_taken_once_whenever_the_poll_is_cut_off(desk):
    """Cancelling leaves Postgres as a kill would. Each try gets a little further than the last."""
    before = len(desk.smtp.mails)
    mails = [written(WHERE, ANN) for _ in range(3)]
    desk.account.deliver(*mails)
    for milliseconds in range(0, 150, 5):
        polling = asyncio.create_task(poll(desk.shop.client))
        await asyncio.wait([polling], timeout=milliseconds / 1000)
        polling.cancel()
        await asyncio.gather(polling, return_exceptions=True)
    await desk.deliver()
    answered = [answer["In-Reply-To"] for answer in desk.smtp.mails[before:]]
    assert sorted(answered) == sorted(mail["Message-ID"] for mail in mails)


async def test_a_mail_that_was_stored_before_the_cursor_moved_is_not_taken_again(desk, monkeypatch):
    async def lost(*_):
        raise ConnectionError

    before = len(desk.smtp.mails)
    with monkeypatch.context() as patch:
        patch.setattr(mailboxes, "advance", lost)
        with pytest.raises(ConnectionError):
            await desk.deliver(written(WHERE, ANN))
    await desk.deliver()
    assert len(desk.smtp.mails) == before + 1


async def test_two_workers_and_two_copies_make_one_answer(desk):
    before, mail = len(desk.smtp.mails), written(WHERE, ANN, results=[])
    desk.account.deliver(mail, b"Received: by another way\r\n" + bytes(mail))
    await asyncio.gather(poll(desk.shop.client), desk.deliver())
    await desk.deliver()
    assert len(desk.smtp.mails) == before + 1
    with desk.account.signed_in() as imap:
        imap.select_folder("Support", readonly=True)
        assert imap.search("SEEN") == []


async def test_a_mail_that_is_too_large_is_left_in_the_mailbox_for_staff(desk, monkeypatch):
    monkeypatch.setattr(mailbox, "MOST_BYTES", 100)
    answer = await desk.answer_to(written(WHERE, ANN, subject="Photos"))
    assert "could not read" in text_of(answer)
    handover = await Handovers(desk.shop.client).get((await desk.last_message()).conversation_id)
    assert (handover.customer_id, handover.transcript[0].text) == ("c1001", "Photos")


@pytest.mark.parametrize(
    ("changes", "statuses"),
    [
        ({}, ["ok", "ok"]),
        ({"imap_password": SecretStr("wrong")}, ["ok", "failed"]),
        ({"smtp_password": SecretStr("wrong")}, ["failed", "ok"]),
        ({"mail_authserv_id": None}, ["ok", "ok", "warning"]),
    ],
)
async def test_doctor_signs_in_to_both_servers(desk, changes, statuses):
    settings = desk.shop.client.settings.model_copy(update=changes)
    assert [check.status async for check in doctor.mail_checks(settings)] == statuses


async def test_doctor_says_how_to_trust_a_certificate(desk, monkeypatch):
    error = ssl.SSLCertVerificationError(1, "[SSL: CERTIFICATE_VERIFY_FAILED] unknown issuer")
    monkeypatch.setattr(doctor.smtp, "connection", Mock(side_effect=error))
    monkeypatch.setattr(mailbox, "opened", Mock(side_effect=error))
    checks = doctor.mail_checks(desk.shop.client.settings)
    assert ["SSL_CERT_FILE" in check.detail async for check in checks] == [True, True]


async def test_in_draft_mode_nothing_is_mailed_until_staff_send_it(servers, dovecot):
    async with mail_shop(servers, dovecot.new_account(), drafts="mail") as desk:
        assert "88234" in (await desk.shop.ask(WHERE)).reply  # the chat is not drafted
        assert await desk.deliver(written("Refund order 88232, it is broken", ANN)) == []
        assert await desk.deliver(written("I want to talk to a person", ANN)) == []
        [draft] = await Drafts(desk.shop.client).waiting()
        await Drafts(desk.shop.client).send(draft.id, "Kim", "So sorry.")
        mail = await desk.smtp.next_to(ANN)
        assert text_of(mail).startswith("So sorry.")
        await all_sent(desk.shop.db)
        assert await desk.deliver(gmail("yes", ANN, mail)) == []
        assert await desk.state_of(draft.offers[0].action_id) == "done"


async def test_mail_waits_in_the_mailbox_while_the_backlog_is_half_full(desk):
    client = desk.shop.client
    busy = replace(client, settings=client.settings.model_copy(update={"max_backlog": 2}))
    await desk.answer_to(written(WHERE, ANN))
    last = (await desk.last_message()).request_id
    desk.account.deliver(written(WHERE, ANN))
    async with desk.shop.db.acquire() as db, db.transaction():  # so that no sweep sees it
        mark = "UPDATE deskhand.requests SET status = $2 WHERE id = $1"
        await db.execute(mark, last, "working")
        await poll(replace(busy, pool=db))
        await db.execute(mark, last, "answered")
    assert (await desk.last_message()).request_id == last
    assert len(await desk.deliver()) == 1


async def test_a_mail_waits_for_the_shop_to_say_whose_it_is(servers, dovecot, monkeypatch):
    async with (
        holders.running(holders.WooShop()) as admin,
        mail_shop(servers, dovecot.new_account(), **admin.environment) as desk,
    ):
        number = admin.add_order(ANN, [LAMP], "shipped", tracking_no="1Z999")
        where = f"Where is order {number}?"
        admin.is_down = True
        with pytest.raises(Unavailable):
            await desk.deliver(written(where, ANN))
        admin.is_down = False
        [answer] = await desk.deliver()
        assert "1Z999" in text_of(answer)

        admin.is_down = True
        monkeypatch.setattr(intake, "_PATIENCE", timedelta(0))
        assert "order system is unavailable" in text_of(await desk.answer_to(written(where, ANN)))
        [handover] = await Handovers(desk.shop.client).oldest()
        assert "could not be reached" in handover.summary
