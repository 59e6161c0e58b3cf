"""An OpenAI-compatible server on loopback that answers from a script."""

import asyncio
import json

from aiohttp import web

from tests.support.loopback import Loopback

HANG = object()


def completion(content, finish_reason="stop", usage=(100, 20), **message):
    body = {
        "choices": [{"finish_reason": finish_reason, "message": {"content": content, **message}}]
    }
    if usage:
        body["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return web.json_response(body)


def error(status, code="", headers=None):
    return web.json_response(
        {"error": {"code": code, "message": code}}, status=status, headers=headers
    )


def plan(*steps):
    return {"steps": list(steps)}


def skill(name, id=None, when=None, **args):
    return {"skill": name, "args": args, "id": id, "when": when}


def summary(advice="", order=()):
    return {"order": list(order), "advice": advice}


class ScriptedModel:
    """A call that the script did not expect fails the test, as does a line left unused."""

    def __init__(self):
        self.requests = []
        self.headers = []
        self._script = []
        self._unexpected = 0

    def script(self, *answers):
        self._script += answers

    def prompt(self, index):
        return "\n".join(message["content"] for message in self.requests[index]["messages"])

    async def __aenter__(self):
        self._server = await Loopback(web.post("/v1/chat/completions", self._answer)).start()
        self.url = f"{self._server.url}/v1"
        return self

    async def __aexit__(self, *failure):
        await self._server.stop()
        assert not self._unexpected, "the model was called more often than scripted"
        assert not self._script, "some scripted answers were never asked for"

    async def _answer(self, request):
        self.requests.append(await request.json())
        self.headers.append(request.headers)
        if not self._script:
            self._unexpected += 1
            return error(400)
        answer = self._script.pop(0)
        if answer is HANG:
            await asyncio.Event().wait()
        if isinstance(answer, web.Response):
            return answer
        return completion(answer if isinstance(answer, str) else json.dumps(answer))
