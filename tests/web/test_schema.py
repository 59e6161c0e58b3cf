"""Schemathesis, against the description that the server gives of itself."""

import asyncio
import sys

import pytest

from tests.web.support import new_id

CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"


@pytest.mark.slow
async def test_no_generated_call_gets_a_500_or_an_answer_that_is_not_described(
    open_shop, serve, tmp_path
):
    api = await serve((await open_shop(http_messages_per_minute=1000)).client)
    staff, conversation = api.staff("fuzzer", "admin"), new_id()
    asked = await staff.say(conversation, "I want to talk to a person")
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        [dictionaries.conversations]
        values = ["{conversation}"]
        [dictionaries.requests]
        values = ["{asked["request_id"]}"]
        [phases.coverage]
        unexpected-methods = []
        [parameters]
        "path.conversation_id" = {{ dictionary = "conversations", probability = 0.5 }}
        "path.request_id" = {{ dictionary = "requests", probability = 0.5 }}
        """
    )
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{api.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {staff.token}", "--checks", CHECKS),
        *("--phases", "examples,coverage,fuzzing", "--max-examples", "5", "--seed", "1"),
        *("--exclude-operation-id", "follow_conversation"),  # a stream never ends; see below
        *("--exclude-path", "/api/sessions/end"),  # every later call would get a 401
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    report = (await process.communicate())[0].decode()
    assert process.returncode == 0, report
    await staff.get("/api/me")  # it was signed in to the end


async def test_a_stream_refuses_what_it_cannot_resume(api):
    for conversation, last in (
        ("a", "-1"),
        ("a", "x"),
        ("a", str(2**63)),
        ("%00", "0"),
        ("x" * 129, "0"),
    ):
        path = f"/api/conversations/{conversation}/events"
        assert (
            await api.staff().call("GET", path, headers={"Last-Event-ID": last})
        ).status_code == 422
