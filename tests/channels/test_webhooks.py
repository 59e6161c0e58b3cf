import asyncio
import base64
import hmac
from dataclasses import replace
from datetime import timedelta

import pytest
from pydantic import ValidationError
from standardwebhooks import Webhook

import worker
from deskhand.channels import webhooks
from deskhand.core.events import Replied, webhook_events
from deskhand.core.text import digest
from deskhand.db import actions, outbox, projections
from deskhand.desk.handovers import Handovers
from deskhand.settings import Settings
from tests.support import eventually
from tests.support.peers import SECRET
from tests.support.shop import refund

NEXT_SECRET = "whsec_" + base64.b64encode(b"the key that replaces the first").decode()


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(webhooks, "POLL_SECONDS", 0.03)
    monkeypatch.setattr(webhooks, "PAUSES", (0.05, 0.05, 0.05))
    monkeypatch.setattr(webhook_events, "LATE_AFTER", timedelta(minutes=5))


async def drained(shop):
    await eventually(lambda: shop.db.fetchval("SELECT count(*) = 0 FROM deskhand.webhook_outbox"))


async def test_an_approval_is_announced_from_its_start_to_the_late_reply(receiver, open_shop):
    shop = await open_shop(**receiver.settings, approval_remind="0.3s", approval_escalate="0.6s")
    await shop.ask("Where is order 88231?")
    await shop.ask("Refund order 88231", conversation="talk")
    view = await shop.ask("yes", conversation="talk")
    await eventually(lambda: "approval.escalated" in receiver.types)
    await shop.decide(view)
    told = await shop.until(view, "done")
    await drained(shop)

    bodies = sorted((post.json for post in receiver.posts), key=lambda body: body["data"]["seq"])
    assert [body["type"] for body in bodies] == [
        "approval.needed", "approval.reminder", "approval.escalated", "reply.late",
    ]  # fmt: skip
    action, late = bodies[0]["data"]["action"], bodies[-1]["data"]
    assert (action["id"], action["to_customer"]) == (view.actions[0].id, "1999.00")
    assert (late["customer_id"], late["conversation_id"]) == ("c1001", "talk")
    assert (late["reply"], late["status"]) == (told.reply, "answered")

    receiver.is_answering.clear()
    await projections.rebuild(shop.db)
    assert await outbox.undelivered(shop.db) == []


async def test_news_that_a_quick_yes_was_told_is_not_told_again_late(open_shop, monkeypatch):
    shop, followers = await open_shop(), actions.followers
    has_looked, has_said_yes = asyncio.Event(), asyncio.Event()

    async def lagging(db, action_id):
        found = await followers(db, action_id)
        has_looked.set()
        await has_said_yes.wait()
        return found

    await outbox.subscribe(shop.db)
    monkeypatch.setattr(actions, "followers", lagging)
    offer = await shop.ask([refund("88231")], conversation="talk")
    await has_looked.wait()
    await shop.ask("yes", conversation="talk")
    has_said_yes.set()
    await shop.until(offer, "awaiting_approval")
    assert [one.type for one in await outbox.undelivered(shop.db)] == ["approval.needed"]


async def test_a_hand_over_and_the_staffs_reply_are_signed_with_each_secret(receiver, open_shop):
    shop = await open_shop(**receiver.settings | {"webhook_secret": f"{SECRET} {NEXT_SECRET}"})
    await shop.ask("转人工", conversation="help")
    await drained(shop)
    await Handovers(shop.client).reply("help", "您好，我来帮您", by="supervisor")
    await drained(shop)
    assert receiver.types == ["conversation.handed_off", "reply.late"]

    post = receiver.posts[1]
    assert Webhook(NEXT_SECRET).verify(post.body, post.headers)["data"]["by"] == "supervisor"
    signed = "{webhook-id}.{webhook-timestamp}.".format_map(post.headers).encode() + post.body
    digest = hmac.digest(base64.b64decode(SECRET.removeprefix("whsec_")), signed, "sha256")
    assert f"v1,{base64.b64encode(digest).decode()}" in post.headers["webhook-signature"].split()


async def test_failures_are_retried_then_given_up_and_can_be_sent_again(
    receiver, open_shop, monkeypatch, caplog
):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 1)
    shop = await open_shop(**receiver.settings)
    receiver.is_answering.clear()
    receiver.script = [(500, {}), (307, {"location": "/elsewhere"}), (429, {"retry-after": "x"})]
    await shop.ask([refund("88231")], yes=True)
    await eventually(lambda: "TimeoutError" in caplog.text)
    receiver.is_answering.set()

    async def given_up():
        return [one for one in await outbox.undelivered(shop.db) if one.due_at is None]

    [lost] = await eventually(given_up)
    assert (lost.attempts, lost.failure) == (4, "HTTP 429")

    assert await outbox.retry_now(shop.db) == 1
    await drained(shop)
    assert {(post.headers["webhook-id"], post.body) for post in receiver.posts} == {
        (lost.id, receiver.posts[0].body)
    }
    assert "in-the-url" not in caplog.text


async def test_a_receiver_that_is_gone_is_disabled_and_nothing_is_lost(receiver, open_shop, caplog):
    shop = await open_shop(**receiver.settings)
    receiver.script = [(410, {})]
    await shop.ask("I want to talk to a person", conversation="help")
    await eventually(lambda: "Webhooks are disabled" in caplog.text)
    assert await outbox.disabled_since(shop.db)
    await Handovers(shop.client).reply("help", "Hello", by="supervisor")
    await outbox.drop_older_than(shop.db, timedelta(0))
    endpoint = digest(receiver.settings["webhook_url"])
    assert await outbox.claim(shop.db, endpoint, 10, timedelta(0)) == []
    assert await outbox.enable(shop.db, but_for=endpoint) == 0  # as a worker does when it starts
    assert len(receiver.posts) == 1

    assert await outbox.retry_now(shop.db) == 2
    await drained(shop)
    assert sorted(receiver.types[1:]) == ["conversation.handed_off", "reply.late"]
    assert await outbox.disabled_since(shop.db) is None


async def test_webhooks_outlast_their_worker_and_several_send_each_once(receiver, open_shop):
    shop = await open_shop(**receiver.settings, with_worker=False, shutdown_grace=0.05)
    async with worker.running(replace(shop.client, settings=Settings())):
        await shop.ask("I want to talk to a person", conversation="help")
    assert await outbox.undelivered(shop.db) == []  # nobody has asked for webhooks yet

    receiver.is_answering.clear()
    async with worker.running(shop.client) as runtime:
        await Handovers(shop.client).reply("help", "cut off", by="supervisor")
        await eventually(lambda: receiver.posts)
    cut_off = receiver.posts.pop()
    for number in range(30):
        await Handovers(shop.client).reply("help", f"line {number}", by="supervisor")

    async with webhooks.delivering(runtime), webhooks.delivering(runtime):
        await eventually(lambda: len(receiver.posts) == 2 * webhooks.AT_ONCE)
        receiver.is_answering.set()
        await eventually(lambda: len(receiver.posts) >= 30)
        await asyncio.sleep(0.2)
        assert sorted(post.json["data"]["reply"] for post in receiver.posts) == sorted(
            f"line {number}" for number in range(30)
        )
        await shop.db.execute("UPDATE deskhand.webhook_outbox SET due_at = due_at - $1::interval", webhooks.LEASE)  # fmt: skip
        await drained(shop)
    assert [post.body for post in receiver.posts[30:]] == [cut_off.body]


@pytest.mark.parametrize(
    ("reply", "is_first", "minutes", "expected"),
    [
        ({}, True, 0, []),
        ({}, True, 6, ["reply.late"]),
        ({}, False, 0, ["reply.late"]),
        ({"is_echo": True}, False, 6, []),
        ({"text": ""}, True, 6, []),
        ({"is_held": True, "draft": "d1", "text": ""}, False, 0, ["draft.waiting"]),
        ({"hands_over": True}, True, 6, ["conversation.handed_off", "reply.late"]),
    ],
)
def test_a_reply_is_late_when_nobody_is_waiting_for_it(reply, is_first, minutes, expected):
    said = Replied(**{"id": "0", "status": "answered", "text": "Done."} | reply)
    waited = timedelta(minutes=minutes)
    assert webhook_events.of_reply(said, is_first=is_first, waited=waited) == expected


@pytest.mark.parametrize(
    ("asked", "seconds"), [("120", 120), ("9" * 400, 1000), ("-3", 5), ("²", 5)]
)
def test_the_receiver_may_ask_for_a_longer_pause_within_bounds(monkeypatch, asked, seconds):
    monkeypatch.setattr(webhooks, "PAUSES", (5, 1000))
    assert seconds <= webhooks.pause_after(1, asked).total_seconds() <= seconds * 1.1


@pytest.mark.parametrize(
    ("url", "secret", "complaint"),
    [
        ("https://shop.example/hooks", None, "needs a secret"),
        ("https://shop.example/hooks", " ", "needs a secret"),
        ("https://shop.example/hooks", "hunter2", "whsec_"),
        ("https://shop.example/hooks", "whsec_c2hvcnQ=", "24 to 64 bytes"),
        ("https://shop.example/hooks", f"{SECRET} whsec_密钥", "base64"),
        ("shop.example/hooks", SECRET, "an address"),
        ("https://shop.example:port/", SECRET, "an address"),
    ],
)
def test_a_mistake_in_the_settings_is_found_at_once(url, secret, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Settings(webhook_url=url, **({"webhook_secret": secret} if secret else {}))
