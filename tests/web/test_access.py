"""Who may call what. The routes are read from the app, so a new one cannot go untried."""

import re
import time
from collections import defaultdict
from dataclasses import replace

import jwt
import pytest

from deskhand.core.visitors import new_visitor
from deskhand.web.tokens import BadToken, Tokens
from tests.support.uploads import PHOTO
from tests.web.support import Caller, new_id

OPEN_TO_ANYONE = {
    ("GET", "/healthz"),
    ("POST", "/api/visitors"),
    ("GET", "/api/shop/token"),
    ("POST", "/api/sessions"),
}
# What each answers to a customer who gives the ids of another's conversation and request.
OPEN_TO_CUSTOMERS = {
    ("POST", "/api/conversations/{conversation_id}/messages"): 403,
    ("GET", "/api/conversations/{conversation_id}/events"): 403,
    ("POST", "/api/conversations/{conversation_id}/sign-in"): 403,
    ("GET", "/api/conversations/{conversation_id}/unread"): 403,
    ("GET", "/api/requests/{request_id}"): 404,
    ("GET", "/api/attachments/{attachment_id}"): 404,
    ("POST", "/api/attachments"): 415,
    ("GET", "/api/conversations"): 200,
    ("GET", "/api/terms"): 200,
    ("GET", "/api/shop"): 200,
}
UNLISTED = {("GET", f"/api/{name}") for name in ("terms", "shop", "pages", "packs")}
ROLES = ("technician", "agent", "supervisor", "admin")
# The lowest role that may call each, by method and path. An agent may call all the rest.
LOWEST_ROLE = {
    r"GET /api/(me|terms|shop|pages|work|queue.*|workshop/(jobs|repairs))": "technician",
    r"POST /api/(sessions/end|me/password|work/.*/report|queue/.*)": "technician",
    r"POST /api/(approvals/.*|actions/.*/settle|webhooks/enable|answers.*)": "supervisor",
    r"\w+ /api/staff.*": "admin",
}
SECRET = "s" * 32


async def routes_of(api):
    paths = (await Caller(api, None).get("/openapi.json"))["paths"]
    return {(method.upper(), path) for path in paths for method in paths[path]} | UNLISTED


async def test_every_route_with_every_role(api):
    """With ids of nothing and empty bodies, so that a call which is let in changes nothing."""
    ids = defaultdict(new_id, item_id="repair:nothing")
    for method, path in sorted(await routes_of(api) - OPEN_TO_ANYONE):
        rules = (
            role for rule, role in LOWEST_ROLE.items() if re.fullmatch(rule, f"{method} {path}")
        )
        let_in = ROLES[ROLES.index(next(rules, "agent")) :]
        url = f"{api.url}{path.format_map(ids)}?language=en"
        for role in ROLES:
            headers = api.staff(new_id(), role).headers
            body = {} if method == "POST" else None
            async with api.http.stream(method, url, headers=headers, json=body) as response:
                status = response.status_code
            assert status not in (401, 500), (method, path, role)
            assert (status != 403) == (role in let_in), (method, path, role, status)


async def test_every_route_turns_away_whoever_it_is_not_for(api, web_shop, new_order):
    owner, conversation = api.customer("c1003"), new_id()
    asked = await owner.say(conversation, f"Refund order {new_order}, I changed my mind")
    ids = defaultdict(lambda: "nothing", **asked, action_id=asked["actions"][0]["id"])
    photo = await owner.call("POST", "/api/attachments", content=PHOTO.content)
    ids["item_id"] = f"approval:{ids['action_id']}"
    ids["attachment_id"] = photo.json()["id"]
    await owner.say(conversation, confirm=ids["action_id"], attachments=[ids["attachment_id"]])
    await owner.say(conversation, "I want to talk to a person")
    visitor = api.token(new_visitor(), "visitor")
    routes = await routes_of(api)
    assert routes > OPEN_TO_ANYONE | OPEN_TO_CUSTOMERS.keys()
    logged = await web_shop.db.fetchval(
        "SELECT count(*) FROM deskhand.events WHERE key ~ '^(received|gave)'"
    )

    for route in sorted(routes - OPEN_TO_ANYONE):
        method, path = route[0], route[1].format_map(ids) + "?language=en"
        body = {"approve": True} if "approvals" in path else {"text": "hello"}
        body = {"visitor_token": visitor} if "sign-in" in path else body
        expected = {
            None: 401,
            api.token("c1003", seconds=-1): 401,
            api.token("supervisor", "staff", seconds=-1): 401,
            replace(api, tokens=Tokens(SECRET)).token("supervisor", "staff"): 401,
            api.token("somebody else"): OPEN_TO_CUSTOMERS.get(route, 403),
            visitor: OPEN_TO_CUSTOMERS.get(route, 403),
        }
        if route not in OPEN_TO_CUSTOMERS:
            expected[owner.token] = 403
        for token, status in expected.items():
            response = await Caller(api, token).call(
                method, path, body if method == "POST" else None
            )
            assert response.status_code == status, (route, response.text)
            assert not re.search(f"{new_order}|c1003|{conversation}", response.text)

    assert logged == await web_shop.db.fetchval(
        "SELECT count(*) FROM deskhand.events WHERE key ~ '^(received|gave)'"
    )
    assert (await web_shop.staff.action(ids["action_id"])).state == "awaiting_approval"


async def test_anothers_request_and_action_are_like_ones_that_do_not_exist(api, new_order):
    asked = await api.customer("c1003").say(
        new_id(), f"Refund order {new_order}, I changed my mind"
    )
    other, own = api.customer("c1002"), new_id()
    await other.say(own, "hello")
    nothing = await other.get("/api/requests/nothing", 404)
    assert await other.get(f"/api/requests/{asked['request_id']}", 404) == nothing
    for word in ("confirm", "decline"):
        assert await other.say(own, status=404, **{word: asked["actions"][0]["id"]}) == nothing


async def test_staff_ask_as_staff_and_never_as_a_customer(api, web_shop):
    theirs, own = new_id(), new_id()
    await api.customer().say(theirs, "hello")
    await api.staff().say(theirs, "yes", status=403)
    asked = await api.staff("c1001").say(own, "Where is order 88231?")
    assert "SF1234567890" not in asked["reply"]
    assert (await web_shop.client.log(asked["request_id"])).caller.staff == "c1001"
    await api.customer("c1001").get(f"/api/requests/{asked['request_id']}", 404)
    assert [
        first["conversation_id"] for first in await api.staff("c1001").get("/api/conversations")
    ] == [own]


async def test_a_pack_for_staff_is_closed_to_customers(open_shop, serve, lab):
    lab.pack = replace(lab.pack, for_staff=True)
    api = await serve((await open_shop(lab=lab, pack="lab", with_worker=False)).client)
    await api.customer().say("a", "hello", status=403)
    await api.customer().say("a", "hello", status=403, pack="lab")
    await api.staff().say("a", "hello", status=202, wait=0)
    assert "lab" not in await api.customer().get("/api/terms?language=en")


def signed(algorithm="HS256", **changes):
    claims = {
        "aud": "deskhand",
        "sub": "c1",
        "role": "customer",
        "exp": int(time.time()) + 60,
        **changes,
    }
    claims = {name: value for name, value in claims.items() if value is not None}
    return jwt.encode(claims, None if algorithm == "none" else SECRET, algorithm)


def test_a_shops_own_login_can_issue_tokens_by_the_documented_claims():
    bearer = Tokens(SECRET).read(signed(iat=int(time.time()) + 5, email="a@example.com"))
    assert (bearer.customer_id, bearer.staff) == ("c1", None)
    assert Tokens(SECRET).read(signed(role="staff", sub="主管")).staff == "主管"


@pytest.mark.parametrize(
    "changes",
    [
        {"exp": None}, {"aud": None}, {"aud": "the shop's site"}, {"role": None}, {"role": "admin"}, {"role": ["staff"]},
        {"sub": None}, {"sub": ""}, {"sub": 7}, {"sub": "a\0b"}, {"exp": 2 * 10**12}, {"algorithm": "none"},
    ],
    ids=str,
)  # fmt: skip
def test_a_token_with_a_claim_missing_or_wrong_is_refused(changes):
    with pytest.raises(BadToken, match="not valid"):
        Tokens(SECRET).read(signed(**changes))


async def test_each_installation_generates_its_own_secret_unless_one_is_set(api, shop, web_shop):
    assert await Tokens.of(web_shop.client) == api.tokens != await Tokens.of(shop.client)
    settings = type(shop.client.settings)(token_secret=SECRET)
    assert await Tokens.of(replace(web_shop.client, settings=settings)) == Tokens(SECRET)


async def test_only_the_shops_own_sites_may_call_from_a_browser_or_frame_the_pages(
    api, serve, web_shop
):
    site = "https://shop.example"
    settings = web_shop.client.settings.model_copy(
        update={"http_origins": f"{site}, https://m.shop.example"}
    )
    opened = await serve(replace(web_shop.client, settings=settings))
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type",
    }
    for server, origin, allowed in (
        (opened, site, site),
        (opened, "https://else.example", None),
        (api, site, None),
    ):
        answer = await Caller(server, None).call(
            "OPTIONS", "/api/approvals", headers={**asks, "Origin": origin}
        )
        assert answer.headers.get("access-control-allow-origin") == allowed
    for server, framers in ((opened, f"{site} https://m.shop.example"), (api, "'none'")):
        page = await Caller(server, None).call("GET", "/chat")
        assert page.headers["content-security-policy"].endswith(f"frame-ancestors {framers}")
