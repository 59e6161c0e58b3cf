"""A visitor's token: what it opens, for how long, and how many a network gets."""

import hashlib
import hmac
import time
from urllib.parse import urlencode

import jwt
import pytest

from deskhand.core.visitors import new_visitor
from tests.support.visitors import EMAIL, code_mailed, end_sign_in
from tests.web.support import Caller, checked, new_id, served, until

SHOPIFY = {"SHOPIFY_SHOP": "acme", "SHOPIFY_CLIENT_ID": "id", "SHOPIFY_CLIENT_SECRET": "hush"}


@pytest.fixture(scope="module")
async def api(mailing_shop):
    async with served(mailing_shop.client) as api:
        yield api


async def arrive(api, address=None, status=200):
    headers = {"X-Forwarded-For": address} if address else {}
    session = checked(await Caller(api, None).call("POST", "/api/visitors", None, headers), status)
    return Caller(api, session.get("token"))


async def test_a_code_opens_that_one_conversation_for_a_time(api, shop, smtp):
    visitor, customer, here, other = await arrive(api), api.customer(), new_id(), new_id()
    theirs = await customer.say(other, "Where is order 88234?")
    first = await visitor.say(here, f"Show my orders. My email is {EMAIL}")
    await customer.get(f"/api/requests/{first['request_id']}", 404)
    orders = await visitor.say(here, await code_mailed(smtp))
    assert "88231" in orders["reply"]

    seen = await visitor.events_until(here, "message", signed_in=True)
    assert seen[-1]["text"] == "••••••"
    assert [one["conversation_id"] for one in await visitor.get("/api/conversations")] == [here]
    await visitor.get(f"/api/requests/{theirs['request_id']}", 404)
    await visitor.say(other, "Show my orders", 403)
    await customer.get(f"/api/requests/{first['request_id']}")

    async with visitor.events(here, after=seen[-1]["id"]) as events:
        await until(events, "reply")
        await end_sign_in(shop, here)
        await customer.say(here, "Where is order 88234?")
        assert [event async for event in events] == []
    ended = await visitor.say(here, "Show my orders", 403)
    assert (ended.get("code"), "Sign in again" in ended["error"]) == ("signed_out", True)
    assert await visitor.get(f"/api/conversations/{here}/unread", 403) == ended
    for stranger in (await arrive(api), api.customer("c1002")):
        assert await stranger.say(here, "Hello", 403) == await stranger.say(other, "Hello", 403)
    await visitor.get(f"/api/requests/{orders['request_id']}", 404)
    assert await visitor.get("/api/conversations") == []


async def test_a_customer_who_logs_in_carries_the_conversation_on(api, shop):
    visitor, customer, here = await arrive(api), api.customer(), new_id()
    asked, path = await visitor.say(here, "Show my orders"), f"/api/conversations/{here}/sign-in"
    await customer.post(path, 403, visitor_token=(await arrive(api)).token)
    await customer.post(path, 403, visitor_token=api.token("c1002"))
    await customer.post(path, 401, visitor_token="forged")

    body = {"visitor_token": visitor.token, "request_id": new_id()}
    orders = await customer.post(path, **body)
    assert "88231" in orders["reply"]
    assert await customer.post(path, **body) == orders
    await api.customer("c1002").post(path, 403, visitor_token=visitor.token)
    await visitor.say(here, "Show my orders", 403)
    await visitor.get(f"/api/requests/{asked['request_id']}", 404)


async def test_a_shops_token_cannot_name_a_visitor_and_a_random_one_still_works(api, shop):
    def signed(role, sub):
        claims = {"aud": "deskhand", "role": role, "sub": sub, "exp": time.time() + 60}
        return Caller(api, jwt.encode(claims, api.tokens.secret, "HS256"))

    await signed("customer", new_visitor()).get("/api/conversations", 401)
    await signed("visitor", "c1001").get("/api/conversations", 401)
    random = signed("customer", f"visitor-{new_id()}")
    assert "¥399" in (await random.say(new_id(), "How much is the AirX?"))["reply"]
    assert "cannot find order" in (await random.say(new_id(), "Where is order 88234?"))["reply"]
    await (await arrive(api)).say(new_id(), "Hello", 403, pack="market")


async def test_a_network_and_a_visitor_are_limited_across_processes(open_shop):
    shop = await open_shop(
        with_worker=False, visitor_sessions_per_day=6, visitor_messages_per_day=1
    )
    async with served(shop.client) as one, served(shop.client) as two:
        visitors = [await arrive((one, two)[n % 2], f"2001:db8::{n}") for n in range(6)]
        crowded = await Caller(one, None).call(
            "POST", "/api/visitors", None, {"X-Forwarded-For": "2001:db8::beef"}
        )
        assert "6 sessions a day, shared by everybody on" in checked(crowded, 429)["error"]
        await arrive(two, "198.51.100.7, 2001:db8::1", 429)  # only the proxy's own entry counts
        neighbour = await arrive(one, "2001:db8:0:1::1")

        repeat = {"wait": 0, "request_id": new_id()}
        for _ in range(2):
            await visitors[0].say("first", "Hello", 202, **repeat)
        refusal = await visitors[0].say("first", "Hello", 429)
        assert ("1 messages a day." in refusal["error"], refusal.get("code")) == (True, None)
        for visitor, status in zip(visitors[1:], [202] * 4 + [429], strict=True):
            last = await visitor.say(new_id(), "Hello", status, wait=0)
        assert "5 messages a day, shared by everybody on your network" in last["error"]
        assert last["code"] == "network_limit"
        await neighbour.say(new_id(), "Hello", 202, wait=0)


async def test_a_header_from_anyone_but_the_proxy_is_not_believed(open_shop):
    shop = await open_shop(with_worker=False, visitor_sessions_per_day=1, http_proxies="10.0.0.0/8")
    async with served(shop.client) as api:
        await arrive(api, "198.51.100.1")
        await arrive(api, "198.51.100.2", 429)


async def test_a_shop_can_take_no_visitors(open_shop):
    async with served((await open_shop(with_worker=False, visitors=False)).client) as api:
        await arrive(api, status=403)
        await Caller(api, api.token(new_visitor(), "visitor")).get("/api/conversations", 401)


def proxied(secret="hush", extra=(), **changes):
    query = {"shop": "acme.myshopify.com", "path_prefix": "/apps/deskhand"}
    query |= {"timestamp": int(time.time()), "logged_in_customer_id": "7001"} | changes
    signed = query | ({"extra": ",".join(extra)} if extra else {})
    text = "".join(sorted(f"{name}={value}" for name, value in signed.items()))
    signature = hmac.new(secret.encode(), text.encode(), hashlib.sha256).hexdigest()
    pairs = [*query.items(), *(("extra", one) for one in extra), ("signature", signature)]
    return f"/api/shop/token?{urlencode(pairs)}"


async def test_shopifys_app_proxy_gives_a_token_only_for_what_it_has_signed(api, open_shop):
    await Caller(api, None).get(proxied(), 401)
    async with served((await open_shop(with_worker=False, **SHOPIFY)).client) as own:
        anyone = Caller(own, None)
        for path in (proxied(), proxied(extra=["1", "2"])):
            assert own.tokens.read((await anyone.get(path))["token"]).customer_id == "7001"
        for guest in ("", "7001,"):
            assert (await anyone.get(proxied(logged_in_customer_id=guest)))["token"] is None
        for path in (
            proxied(secret="other"),
            proxied().replace("7001", "7002"),
            proxied().partition("&signature")[0],
            proxied() + "%C3%A9",
            proxied(shop="other.myshopify.com"),
            proxied(timestamp=int(time.time()) - 600),
            proxied(m="logged_in_customer_id="),
        ):
            await anyone.get(path, 401)
