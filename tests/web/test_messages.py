import asyncio
import json
from dataclasses import replace

import pytest

from deskhand.web.problems import MAX_BODY_BYTES
from tests.support.lab import step
from tests.support.shop import Shop
from tests.web.support import new_id, until


async def test_a_message_returns_its_request_at_the_first_reply(api):
    asked = await api.customer().say(
        "a/b 1", "Has it arrived?", context={"order": 88231}, request_id="r/1 ?"
    )
    assert (asked["status"], asked["conversation_id"]) == ("answered", "a/b 1")
    assert "SF1234567890" in asked["reply"]
    assert await api.customer().get("/api/requests/r%2F1%20%3F") == asked
    assert (await api.staff().get("/api/requests/r%2F1%20%3F"))["temporal_url"].startswith("http")


async def test_a_repeated_request_id_is_answered_once_and_any_other_reuse_is_refused(api):
    conversation, request_id = new_id(), new_id()
    answers = await asyncio.gather(
        *(api.customer().say(conversation, "hello", request_id=request_id) for _ in range(5))
    )
    assert all(answer == answers[0] for answer in answers)
    assert len(await api.staff().get(f"/api/runs?about={conversation}")) == 1
    other_text = await api.customer().say(conversation, "bye", status=409, request_id=request_id)
    assert (
        await api.customer("c1002").say(new_id(), "hello", status=409, request_id=request_id)
        == other_text
    )


async def test_an_action_is_confirmed_by_its_id_even_after_other_talk(api, new_order):
    customer, conversation = api.customer("c1003"), new_id()
    [offer] = (await customer.say(conversation, f"订单 {new_order} 我要退款，不想要了"))["actions"]
    await customer.say(conversation, "谢谢")
    request_id = new_id()
    confirmed = await customer.say(
        conversation, confirm=offer["id"], terms=offer["terms"], request_id=request_id
    )
    assert (confirmed["status"], confirmed["text"]) == ("awaiting_approval", "确认")
    await customer.say(conversation, "确认", decline=offer["id"], request_id=request_id, status=409)


async def test_a_declined_action_cannot_be_confirmed(api, new_order):
    customer, conversation = api.customer("c1003"), new_id()
    [offer] = (await customer.say(conversation, f"Refund order {new_order}, I changed my mind"))[
        "actions"
    ]
    for word in ("decline", "confirm"):
        assert (await customer.say(conversation, **{word: offer["id"]}))["actions"][0][
            "state"
        ] == "declined"


@pytest.mark.parametrize("names_its_terms", [True, False])
async def test_a_confirmation_covers_only_the_terms_that_were_shown(
    api, web_shop, bench, names_its_terms
):
    customer, conversation, name = api.customer(), new_id(), new_id()
    [old] = (await web_shop.ask([step("pay", 10, "pay", name)], conversation=conversation)).actions
    bench.values[name] = 20
    await web_shop.ask([step("pay", 10, "pay", name)])  # asking again elsewhere changes its terms
    async with customer.events(conversation) as events:
        for _ in range(2):  # the new ones reach this conversation, but the sender has not looked
            await until(events, "reply")
    stale = await customer.say(
        conversation, confirm=old.id, terms=old.terms if names_its_terms else None
    )
    assert stale["status"] == "needs_confirmation"
    assert f"20 for {name}" in stale["reply"]
    assert name not in bench.payouts.values()
    [done] = (await customer.say(conversation, confirm=old.id, terms=stale["actions"][0]["terms"]))[
        "actions"
    ]
    assert (done["state"], done["to_customer"]) == ("done", "20")


async def test_a_customer_is_not_shown_the_policys_workings_or_the_supervisors_note(
    api, web_shop, new_order
):
    customer, staff, conversation = api.customer("c1003"), api.staff("night manager"), new_id()
    check = [{"id": "check", "tool": "check_refund", "args": {"order_id": new_order}}]
    checked = await Shop(web_shop.client, "store").ask(
        check, customer="c1003", conversation=conversation
    )
    [offer] = (await customer.say(conversation, f"Refund order {new_order}, I changed my mind"))[
        "actions"
    ]
    request_id = (await customer.say(conversation, confirm=offer["id"]))["request_id"]
    await staff.post(f"/api/approvals/{offer['id']}", approve=False, note="a serial returner")
    ours, theirs = [
        json.dumps(
            [
                await caller.events_until(
                    conversation, "reply", request_id=request_id, status="answered"
                ),
                [
                    await caller.get(f"/api/requests/{one}")
                    for one in (checked.request_id, request_id)
                ],
            ]
        )
        for caller in (staff, customer)
    ]
    for private in (
        "serial returner",
        "night manager",
        "above_limit",
        "policy_version",
        "is_like_for_like",
    ):
        assert private in ours
        assert private not in theirs


async def test_a_customer_is_not_shown_an_operators_errors(api, web_shop):
    steps = [step("a", 9, "flaky", new_id()), step("b", "bug", "broken")]
    view = await web_shop.ask(steps)
    ours, theirs = [
        json.dumps(
            [
                await caller.events_until(view.conversation_id, "reply"),
                await caller.get(f"/api/requests/{view.request_id}"),
            ]
        )
        for caller in (api.staff(), api.customer())
    ]
    for private in ("HTTP 503", "KeyError"):
        assert private in ours
        assert private not in theirs


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 422, "give `text`"),
        ({"text": " "}, 422, "The message is empty"),
        ({"text": "hi", "customer_id": "c1002"}, 422, "unknown key 'customer_id'"),
        ({"txt": "hi"}, 422, "did you mean 'text'?"),
        ({"text": "hi", "context": {"orders": "1"}}, 422, "context: unknown key 'orders'; did"),
        ({"text": "hi", "request_id": "a\0"}, 422, "request id"),
        ({"text": "hi", "pack": "bakery"}, 422, "no pack 'bakery'"),
        ({"confirm": "a", "decline": "a"}, 422, "not both"),
        ({"text": "x" * 8001}, 413, "8,000 characters"),
        ({"text": "x" * MAX_BODY_BYTES}, 413, "131,072 bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_bad_input_is_told_its_cause(api, body, status, cause):
    assert (
        cause
        in (await api.customer().post("/api/conversations/bad/messages", status, **body))["error"]
    )


async def test_a_body_is_checked_whatever_its_headers_say(api):
    async def chunks():
        for _ in range(3):
            yield b" " * (MAX_BODY_BYTES // 2)

    call, path = api.customer().call, "/api/conversations/bad/messages"
    assert (await call("POST", path, content=chunks())).status_code == 413
    assert "Content-Type: application/json" in (await call("POST", path, data={"text": "hi"})).text


async def test_one_limit_on_a_customers_messages_holds_across_servers_and_spares_repeats(
    web_shop, serve
):
    settings = web_shop.client.settings.model_copy(update={"http_messages_per_minute": 3})
    servers = [await serve(replace(web_shop.client, settings=settings)) for _ in range(2)]
    callers = [server.customer("hasty") for server in servers]

    def send(number):
        body = {"text": "hello", "request_id": f"hasty-{number}"}
        return callers[number % 2].call(
            "POST", f"/api/conversations/hasty-{number}/messages?wait=0", body
        )

    answers = await asyncio.gather(*map(send, range(8)))
    refused = [answer for answer in answers if answer.status_code == 429]
    assert len(refused) == 5
    assert 0 < int(refused[0].headers["retry-after"]) <= 60
    assert "3 messages a minute" in refused[0].json()["error"]
    assert (await send([answer.is_success for answer in answers].index(True))).is_success
    await servers[0].customer("patient").say(new_id(), "hello")
    # Twice the allowance, since a minute may end meanwhile.
    reads = [await callers[0].call("GET", "/api/conversations") for _ in range(121)]
    assert any("60 calls a minute" in read.text for read in reads)
