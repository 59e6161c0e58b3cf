"""What is sent and what comes back, with no servers."""

import json
from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.connectors.answers import as_built_in, belongs_to, fields_of, lines_for, search
from deskhand.connectors.config import BackendConfig, ToolConfig
from deskhand.connectors.http_api import HttpApi
from deskhand.connectors.openapi import Document
from deskhand.connectors.schemas import fitted
from deskhand.core.tools import TurnedDown
from deskhand.packs.store.records.parcel import Parcel

NODE = {"$ref": "#/components/schemas/Node"}
DOCUMENT = {
    "openapi": "3.0.3",
    "servers": [{"url": "http://127.0.0.1/{v}", "variables": {"v": {"default": "v2"}}}],
    "paths": {
        "/nodes/{id}": {
            "put": {
                "parameters": [
                    {"name": "id", "in": "path", "schema": {"type": "integer"}},
                    {"name": "dry", "in": "query", "schema": {"type": "boolean"}},
                ],
                "requestBody": {"content": {"application/x-www-form-urlencoded": {"schema": NODE}}},
            }
        }
    },
    "components": {
        "schemas": {
            "Node": {
                "allOf": [{"required": ["name", "made"], "properties": {"name": {}}}],
                "properties": {"parent": NODE, "made": {"readOnly": True}},
            }
        }
    },
}


@pytest.mark.parametrize(
    ("answer", "is_theirs"),
    [
        ({"orders": {"by": "7"}}, True),
        ({"orders": [{"by": 7}, {"by": "7"}]}, True),
        ({"orders": [{"by": 7}, {"by": 8}]}, False),
        ({"orders": [{"by": 7}, {}]}, False),
        ({"orders": [{"by": 7}, {"by": None}]}, False),
        ({"orders": {"by": "07"}}, False),
        ({"orders": []}, False),
        ({"text": "7"}, False),
        ([], False),
    ],
)
def test_an_answer_is_theirs_only_if_all_of_it_is(answer, is_theirs):
    assert belongs_to("7", answer, "orders.by") is is_theirs
    assert not belongs_to(None, answer, "orders.by")


@pytest.mark.parametrize("owner", ["by", "items.by"])
def test_the_owner_of_a_list_is_found_with_or_without_its_name(owner):
    assert belongs_to("7", [{"by": 7, "items": [{"sku": "A"}]}, {"by": 7}], owner)
    for answer in ([], [{"by": 7}, {"by": 8}], [{"by": 7}, {}]):
        assert not belongs_to("7", answer, owner)


def test_an_owner_inside_the_entries_is_not_passed_over():
    assert not belongs_to("7", [{"by": 7, "items": [{"by": 8}]}], "items.by")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("items[].place", ["Leeds"]),
        ("[].place", ["Leeds"]),
        ("length(items)", 1),
        ("items[0].items", [1, 2]),
        ("items[0].items.items", None),
    ],
)
def test_an_answer_that_is_a_list_is_read_as_items(expression, value):
    assert search(expression, [{"place": "Leeds", "items": [1, 2]}]) == value


def test_a_field_with_nothing_in_it_is_not_listed():
    assert lines_for({"meta": {"next": None}, "tags": [], "note": ""}, say=None) == []


def test_only_an_email_address_is_the_same_in_another_case():
    assert belongs_to("kim@example.com", {"by": "Kim@Example.com"}, "by")
    assert not belongs_to("kim", {"by": "Kim"}, "by")


@given(st.integers(0, 10**12))
def test_an_amount_reaches_the_wire_to_the_cent(cents):
    amount = Decimal(cents).scaleb(-2)
    for kind in ("number", "string"):
        assert Decimal(json.dumps(fitted(amount, {"type": kind})).strip('"')) == amount


def test_a_value_is_spelled_as_the_schema_asks_or_not_sent():
    optional_number = {"anyOf": [{"type": "integer"}, {"type": "null"}]}
    assert fitted(["12"], {"items": optional_number}) == [12]
    assert fitted(12, {"type": "string"}) == "12"
    assert fitted("007", None) == "007"
    with pytest.raises(TurnedDown):
        fitted(Decimal("45.10"), {"type": "integer"})


async def test_an_operation_is_read_through_references_and_each_value_put_in_its_place(tmp_path):
    document = Document.parse(json.dumps(DOCUMENT))
    route = document.routes["PUT /nodes/{id}"]
    assert set(route.required) == {"id", "name"}
    api = HttpApi("api", BackendConfig(openapi="unused", query={"shop": "s1"}), tmp_path)
    values = {"id": "7", "dry": True, "name": "a b", "parent": None, "header.X-Key": "k"}
    request = api._request(document, route.name, route.arguments(values))
    await api.close()
    assert str(request.url) == "http://127.0.0.1/v2/nodes/7?dry=true&shop=s1"
    assert (request.read(), request.headers["X-Key"]) == (b"name=a+b", "k")


@pytest.mark.parametrize("text", ["<html>", "{", "swagger: '2.0'", "openapi: 3.1.0\npaths: [1]"])
def test_what_is_no_document_is_refused_in_words(text):
    with pytest.raises(ValueError, match=r"^its? "):
        Document.parse(text)


def test_a_carriers_answer_becomes_the_stores_parcel():
    config = ToolConfig(
        backend="carrier",
        result={
            "carrier": "'DHL'",
            "status": "scans[-1].code",
            "updated_at": "scans[-1].time",
            "events": "scans[].{at: time, status: code}",
        },
        values={"status": {30: "in_transit"}},
    )
    answer = {"tracking_no": 123, "scans": [{"time": "2026-03-01 09:00", "code": 30}]}
    fields = fields_of(answer, config, with_the_rest=True)
    parcel = as_built_in(Parcel, fields, ZoneInfo("Europe/Berlin"))
    assert (parcel.tracking_no, parcel.status, parcel.aliases()) == ("123", "in_transit", {})
    assert parcel.events[0].status == "in_transit"
    assert parcel.updated_at == datetime(2026, 3, 1, 8, tzinfo=UTC)


@pytest.mark.parametrize(
    ("content", "words"),
    [({"multipart/form-data": {}}, "its body is multipart/form-data"), ({}, "takes no parameters")],
)
def test_an_operation_that_can_be_sent_nothing_says_why(content, words):
    paths = {"/files": {"post": {"requestBody": {"content": content}}}}
    document = Document.parse(json.dumps({"openapi": "3.1.0", "paths": paths}))
    [problem] = document.routes["POST /files"].problems_with({"file": "$args.file"})
    assert words in problem
