"""The one model that every contender talks to. It plans by JSON or by tool calls, as it is asked."""

import asyncio
import json
import re

from aiohttp import web

from benchmarks.race.scene import ROUTINE
from tests.support.loopback import Loopback

CALLS = {
    "compare_products": {"product_a": "AirX", "product_b": "BandPro"},
    "recommend_bundle": {
        "base_product": "Phone S1",
        "budget": 1000,
        "preferences": ["sport"],
        "owned": ["Phone S1"],
    },
    "query_order": {"order_id": "88231"},
}
SKILLS = ["product-comparison", "iot-bundle", "order-inquiry"]
PROSE = "AirX suits running, and BandPro suits long trips."


class MockModel:
    def __init__(self):
        self.seconds = 0.0
        self.calls = 0

    async def __aenter__(self):
        self._server = await Loopback(web.post("/v1/chat/completions", self._complete)).start()
        self.url = f"{self._server.url}/v1"
        return self

    async def __aexit__(self, *failure):
        await self._server.stop()

    async def _complete(self, request):
        self.calls += 1
        message = _answer(await request.json())
        await asyncio.sleep(self.seconds)
        reason = "tool_calls" if "tool_calls" in message else "stop"
        choice = {"index": 0, "finish_reason": reason, "message": {"role": "assistant", **message}}
        usage = {"prompt_tokens": 500, "completion_tokens": 50, "total_tokens": 550}
        about = {"id": "mock", "object": "chat.completion", "created": 1, "model": "mock"}
        return web.json_response({**about, "choices": [choice], "usage": usage})


def _answer(body):
    last = body["messages"][-1]
    if last["role"] == "tool":
        return {"content": PROSE}
    if body.get("tools"):
        names = ["query_order"] if ROUTINE in str(last["content"]) else CALLS
        functions = ({"name": name, "arguments": json.dumps(CALLS[name])} for name in names)
        calls = [{"id": f"call_{f['name']}", "type": "function", "function": f} for f in functions]
        return {"content": None, "tool_calls": calls}
    purpose = body["response_format"]["json_schema"]["name"]
    return {"content": json.dumps(_BY_PURPOSE[purpose](last["content"]))}


def _plan(prompt):
    steps = [{"skill": s, "args": args} for s, args in zip(SKILLS, CALLS.values(), strict=True)]
    return {"language": "en", "steps": steps, "then": "answer", "note": "Answer all three parts."}


def _summary(prompt):
    blocks = (f"{{block:{name}}}" for name in re.findall(r"\(block ([^,)]+)", prompt))
    return {"reply": "\n".join([PROSE, *blocks]), "sources": []}


def _check(prompt):
    """It vouches for its own sentence, and for no other."""
    sentences = re.findall(r'(?m)^(\d+)\. (".*")$', prompt.rpartition("# The sentences")[2])
    others = (int(number) for number, text in sentences if json.loads(text) != PROSE)
    return {"unsupported": [{"number": number, "why": "no such fact"} for number in others]}


_BY_PURPOSE = {"plan": _plan, "summary": _summary, "check": _check}
