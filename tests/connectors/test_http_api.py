"""What an HTTP API is sent, and how much of its answer is read."""

import json
from types import SimpleNamespace

import pytest
from aiohttp import web

from deskhand.connectors.config import BackendConfig, Pages
from deskhand.connectors.http_api import HttpApi
from deskhand.connectors.paging import read_pages
from deskhand.core.tools import Unavailable
from tests.connectors.conftest import written
from tests.support.loopback import Loopback

ALL = [{"id": number} for number in range(1, 6)]
COLOURS, MIX = ["blue", "black"], {"R": 100, "G": 200}


@pytest.fixture(scope="module")
async def server():
    scripted = SimpleNamespace()

    async def answer(request):
        scripted.asked.append(request.raw_path)
        reply = scripted.answer(request.query)
        return reply if isinstance(reply, web.Response) else web.json_response(reply)

    loopback = await Loopback(web.get("/{path:.*}", answer)).start()
    scripted.url, scripted.asked = loopback.url, []
    yield scripted
    await loopback.stop()


def describe(folder, server, path="/things", **operation):
    server.asked, server.answer = [], lambda query: {}
    paths = {path: {"get": {"operationId": "things", **operation}}}
    document = {"openapi": "3.1.0", "servers": [{"url": server.url}], "paths": paths}
    (folder / "api.json").write_text(json.dumps(document))


def in_query(*names):
    return [{"name": name, "in": "query"} for name in names]


@pytest.fixture
async def api(tmp_path):
    opened = HttpApi("api", BackendConfig(openapi="api.json"), tmp_path)
    yield opened
    await opened.close()


@pytest.mark.parametrize(
    ("how", "value", "sent"),
    [
        ({"in": "query"}, COLOURS, "/things?c=blue&c=black"),
        ({"in": "query"}, MIX, "/things?R=100&G=200"),
        ({"in": "query", "explode": False}, ["a,b", "c"], "/things?c=a%2Cb,c"),
        ({"in": "query", "explode": False}, MIX, "/things?c=R,100,G,200"),
        ({"in": "query", "style": "pipeDelimited"}, COLOURS, "/things?c=blue%7Cblack"),
        ({"in": "query", "style": "spaceDelimited"}, COLOURS, "/things?c=blue%20black"),
        ({"in": "query", "style": "deepObject"}, MIX, "/things?c%5BR%5D=100&c%5BG%5D=200"),
        ({"in": "query", "content": {"application/json": {}}}, [1], "/things?c=%5B1%5D"),
        ({"in": "path"}, COLOURS, "/things/blue,black"),
        ({"in": "path", "style": "label", "explode": True}, COLOURS, "/things/.blue.black"),
        ({"in": "path", "style": "matrix", "explode": True}, MIX, "/things/;R=100;G=200"),
    ],
)
async def test_a_parameter_is_spelled_in_its_style(api, server, tmp_path, how, value, sent):
    path = "/things/{c}" if how["in"] == "path" else "/things"
    describe(tmp_path, server, path, parameters=[{"name": "c", **how}])
    await api.call("things", {"c": value})
    assert server.asked == [sent]


async def test_an_operation_is_sent_to_its_own_server(api, server, tmp_path):
    describe(tmp_path, server, servers=[{"url": f"{server.url}/v2"}])
    await api.call("things", {})
    assert server.asked == ["/v2/things"]


def two_from(start):
    return ALL[int(start) : int(start) + 2]


def by_link(query):
    at = int(query.get("at", 0))
    headers = {"Link": f'</things?at={at + 2}>; rel="next"'} if at < 4 else {}
    return web.json_response(two_from(at), headers=headers)


def by_number(query):
    page = two_from(int(query.get("page", 1)) * 2 - 2)
    return web.json_response(page, headers={"X-WP-TotalPages": "3"})


def by_cursor(query):
    at = int(query.get("cursor", 0))
    return {"items": two_from(at), "next_cursor": str(at + 2) if at < 4 else None}


def by_last_id(query):
    at = int(query.get("starting_after", 0))
    return {"items": two_from(at), "has_more": at < 4}


def by_offset(query):
    at = int(query.get("offset", 0))
    return {"items": two_from(at), "offset": at, "total": 5}


def by_its_own_way(query):
    at = int(query.get("from", 0))
    return {"items": two_from(at), "resume": at + 2 if at < 4 else None}


@pytest.mark.parametrize(
    ("answer", "parameters", "pages", "count", "is_cut"),
    [
        (by_link, [], {}, 5, False),
        (by_number, ["page"], {}, 5, False),
        (by_cursor, ["cursor"], {}, 5, False),
        (by_last_id, ["starting_after"], {}, 5, False),
        (lambda query: two_from(query.get("offset", 0)), ["offset"], {}, 5, False),
        (by_offset, ["page", "offset"], {}, 5, False),
        (by_number, ["page", "offset"], {}, 5, False),
        (by_its_own_way, ["from"], {"next": "resume", "send_as": "from"}, 5, False),
        (by_link, [], {"most": 2}, 4, True),
        (by_number, [], {}, 2, True),
        (by_cursor, [], {}, 2, True),
        (lambda query: by_cursor({}), ["cursor"], {}, 2, True),
        (lambda query: {"items": two_from(0), "next": "http://127.0.0.1:1/more"}, [], {}, 2, True),
        (lambda query: {"items": two_from(0), "total": 4510}, [], {}, 2, False),
    ],
)
async def test_a_list_is_read_to_its_end_or_known_to_be_cut(
    api, server, tmp_path, answer, parameters, pages, count, is_cut
):
    describe(tmp_path, server, parameters=in_query(*parameters))
    server.answer = answer
    operation = (await api.operations())["things"]
    found = await read_pages(api, operation, {}, Pages(**pages), seconds=600)
    items = found.body if isinstance(found.body, list) else found.body["items"]
    assert (items, found.is_cut) == (ALL[:count], is_cut)
    if isinstance(found.body, dict) and not is_cut:
        assert not any(map(found.body.get, ("next_cursor", "has_more", "resume")))


@pytest.mark.parametrize(
    ("answer", "is_cut"),
    [
        ({"lines": [1], "tags": ["gift"], "next": "/things?at=1"}, True),
        ({"lines": [1], "tags": ["gift"], "total_pages": 2}, True),
        ({"lines": [1], "tags": ["gift"], "total_pages": 1, "next": None}, False),
        ({"title": "One record", "next": "/things/2"}, False),
    ],
)
async def test_an_answer_that_goes_on_is_cut_if_its_list_is_in_doubt(
    api, server, tmp_path, answer, is_cut
):
    describe(tmp_path, server)
    server.answer = lambda query: answer
    found = await read_pages(api, (await api.operations())["things"], {}, Pages(), seconds=600)
    assert found == (answer, is_cut)


async def test_an_error_on_a_later_page_is_an_outage(api, server, tmp_path):
    describe(tmp_path, server)
    server.answer = lambda query: web.Response(status=404) if query else by_link(query)
    with pytest.raises(Unavailable, match="a later page"):
        await read_pages(api, (await api.operations())["things"], {}, Pages(), seconds=600)


async def test_a_result_that_is_cut_twice_says_so_once(open_shop, server, tmp_path):
    describe(tmp_path, server)
    tool = {"backend": "api", "description": "List things.", "read_only": True, "public": True}
    config = {"backends": {"api": {"openapi": "api.json"}}, "tools": {"things": tool}}
    shop = await open_shop(connectors=written(tmp_path, config))
    server.answer = lambda request: web.json_response({"note": "long " * 20_000})
    result, view = await shop.call("things")
    assert result["truncated"]
    assert view.reply.count("has been cut") == 1


async def test_the_customer_is_told_what_is_cut_missing_or_unavailable(open_shop, server, tmp_path):
    describe(tmp_path, server)
    tool = {
        "backend": "api",
        "description": "List things.",
        "read_only": True,
        "public": True,
        "pages": {"most": 2},
        "not_found_if": "http_status == `400` && code == 'no_things'",
    }
    config = {"backends": {"api": {"openapi": "api.json"}}, "tools": {"things": tool}}
    shop = await open_shop(connectors=written(tmp_path, config))
    server.answer = by_link
    result, view = await shop.call("things")
    assert result == {"items": ALL[:4], "truncated": True}
    assert view.reply.endswith(shop.client.registry["store"].context(shop.db).say("step.cut"))

    for reply, is_outage in (
        ({"status": 400, "text": '{"code": "no_things"}'}, False),
        ({"status": 400, "text": '{"code": "bad_filter"}'}, True),
        ({"status": 404, "text": "{}"}, False),
        ({"status": 404, "text": '{"code": "rest_no_route"}'}, True),
        ({"status": 404, "text": "<html>nginx</html>"}, True),
    ):
        server.answer = lambda query, reply=reply: web.Response(**reply)
        result, view = await shop.call("things")
        assert (result, view.steps[0].error.startswith("unavailable")) == (None, is_outage), reply


async def test_an_optional_argument_that_is_empty_is_left_out(open_shop, server, tmp_path):
    describe(tmp_path, server, parameters=in_query("note", "count"))
    args = {"note": "optional text", "count": "optional integer"}
    tool = {"backend": "api", "description": "x", "read_only": True, "public": True, "args": args}
    config = {"backends": {"api": {"openapi": "api.json"}}, "tools": {"things": tool}}
    shop = await open_shop(connectors=written(tmp_path, config))
    await shop.call("things", note="", count=0)
    assert server.asked == ["/things?count=0"]
