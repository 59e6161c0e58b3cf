import asyncio

import pytest

from deskhand.core.errors import DeskhandError
from deskhand.db import actions, outbox, projections
from deskhand.desk.handovers import Handovers
from deskhand.ops.erasure import erase
from tests.support import eventually
from tests.support.shop import refund

SUMMARIES = [f"deskhand.{name}" for name in projections.SUMMARIES]
DAMAGE = """
    UPDATE deskhand.words SET words = '';
    UPDATE deskhand.request_figures SET steps = 99;
    DELETE FROM deskhand.payouts;
    UPDATE deskhand.requests SET status = 'failed';
    DELETE FROM deskhand.conversations;
    DELETE FROM deskhand.followers;
    UPDATE deskhand.actions SET state = 'done', is_open = false, due_at = NULL, action = '{}';
    INSERT INTO deskhand.requests VALUES ('stray', 'nowhere', 1, now(), 'answered')
"""


async def snapshot(db):
    return {
        table: await db.fetch(f"SELECT * FROM {table} ORDER BY 1, 2")
        for table in (*projections.TABLES, *SUMMARIES)
    }


async def damaged_and_rebuilt(db):
    before = await snapshot(db)
    await db.execute(DAMAGE)
    damaged = await snapshot(db)
    assert all(damaged[table] != rows for table, rows in before.items() if rows)
    counts = await projections.rebuild(db)
    assert await snapshot(db) == before
    assert counts == {table: len(before[table]) for table in projections.TABLES}


def is_anyone_blocked(db):
    return db.fetchval(
        "SELECT count(*) FROM pg_stat_activity "
        "WHERE datname = current_database() AND wait_event_type = 'Lock'"
    )


async def test_damaged_projections_come_back_whole_and_the_shop_goes_on(open_shop):
    shop = await open_shop()
    await outbox.subscribe(shop.db)
    texts = ["88231", "hello", "99999", "I want a person", "compare AirX and BandPro"]
    await asyncio.gather(
        *(shop.ask(text, conversation=f"c{n % 2}") for n, text in enumerate(texts))
    )
    await shop.ask("88231", customer=None)
    await Handovers(shop.client).give_back("c1", "staff")
    await shop.ask("I want a person", conversation="with staff")
    for conversation, answer in (("z", "no"), ("a", "yes")):
        offer = await shop.ask("refund 88231", conversation=conversation)
        await shop.ask(answer, conversation=conversation)
    await shop.until(offer, "awaiting_approval")
    webhooks = await outbox.undelivered(shop.db)

    await damaged_and_rebuilt(shop.db)

    assert await outbox.undelivered(shop.db) == webhooks != []
    await shop.decide(offer)
    await shop.until(offer, "done")
    assert await shop.ledger() == [("88231", "1999.00")]


async def test_a_rebuild_brings_back_nothing_that_was_erased(open_shop):
    shop = await open_shop()
    await shop.until(await shop.ask([refund("88232")], yes=True), "done")
    theirs = await shop.ask([refund("77001", reason="faulty")], customer="c1002", yes=True)
    await shop.until(theirs, "awaiting_approval")
    await erase(shop.client, "c1001", wait=90)

    await damaged_and_rebuilt(shop.db)

    rows = str(await snapshot(shop.db))
    assert "c1002" in rows
    assert "c1001" not in rows


async def test_a_message_that_comes_during_a_rebuild_waits_and_is_answered(open_shop, monkeypatch):
    shop = await open_shop()
    first = await shop.ask("Where is 88234?", conversation="c")
    derive_all, derived, go_on = projections._derive_all, asyncio.Event(), asyncio.Event()

    async def slowly(db):
        await derive_all(db)
        derived.set()
        await go_on.wait()

    monkeypatch.setattr(projections, "_derive_all", slowly)
    rebuilding = asyncio.create_task(projections.rebuild(shop.db))
    await derived.wait()
    asking = asyncio.create_task(shop.ask("Where is 88235?", conversation="c"))
    await eventually(lambda: is_anyone_blocked(shop.db))
    assert await shop.db.fetchval("SELECT id FROM deskhand.requests") == first.request_id
    go_on.set()
    await rebuilding

    assert (await asking).status == "answered"
    assert await shop.db.fetchval("SELECT count(*) FROM deskhand.requests") == 2


async def test_it_gives_way_to_a_writer_that_takes_the_tables_in_another_order(open_shop):
    shop = await open_shop()
    offer = await shop.ask([refund("88232")])
    async with shop.db.acquire() as db, db.transaction():
        await actions.get(db, offer.actions[0].id, lock=True)
        before = await snapshot(shop.db)
        with pytest.raises(DeskhandError, match="nothing was rebuilt"):
            await projections.rebuild(shop.db, wait=0)
        assert await snapshot(shop.db) == before

        rebuilding = asyncio.create_task(projections.rebuild(shop.db, wait=120))
        await eventually(lambda: is_anyone_blocked(shop.db))
        await db.execute("UPDATE deskhand.conversations SET last_seq = last_seq")
    assert (await rebuilding)["deskhand.actions"] == 1


async def test_every_table_is_known_as_a_projection_or_a_source(shop):
    tables = await shop.db.fetch(
        "SELECT 'deskhand.' || tablename FROM pg_tables WHERE schemaname = 'deskhand'"
    )
    sources = {
        "deskhand.events",
        "deskhand.migrations",
        "deskhand.installation",
        "deskhand.preferences",
        "deskhand.webhook_subscription",
        "deskhand.webhook_outbox",
        "deskhand.erasures",
        "deskhand.histories_to_erase",
        "deskhand.token_secret",
        "deskhand.proofs",
        "deskhand.staff",
        "deskhand.queue_handlers",
        "deskhand.queue_reads",
        "deskhand.signed_out_tokens",
        "deskhand.heartbeats",
        "deskhand.claims",
        "deskhand.history_key",
        "deskhand.attachments",
        "deskhand.threads",
        "deskhand.deliveries",
        "deskhand.drafts",
        "deskhand.disabled_webhooks",
        "deskhand.visitors",
        "deskhand.allowances",
        "deskhand.codes",
        "deskhand.chatwoot_conversations",
        "deskhand.chatwoot_inbox",
        "deskhand.chatwoot_posts",
        "deskhand.link_secret",
        "deskhand.mailboxes",
        "deskhand.sent_mails",
        "deskhand.unseen_replies",
        "deskhand.answered_questions",
        "deskhand.stale",
        "deskhand.syncs",
    }
    assert {row[0] for row in tables} == {*projections.TABLES, *SUMMARIES, *sources}
