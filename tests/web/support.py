"""The API on a real socket, and callers of it."""

import contextlib
import json
import ssl
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import httpx2

from deskhand.web.server import listen, serving
from deskhand.web.tokens import Bearer, Tokens

_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # saves loading certificates for each client


def new_id():
    return uuid.uuid4().hex


@dataclass
class Api:
    url: str
    tokens: Tokens
    http: httpx2.AsyncClient

    def token(self, name="c1001", role="customer", seconds=600, staff_role=None):
        until = datetime.now(UTC) + timedelta(seconds=seconds)
        return self.tokens.issue(Bearer(role, name, until, staff_role))

    def customer(self, name="c1001", **options):
        return Caller(self, self.token(name, **options))

    def staff(self, name="supervisor", role=None):
        return Caller(self, self.token(name, "staff", staff_role=role))


@dataclass
class Caller:
    api: Api
    token: str | None

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    async def call(self, method, path, body=None, headers=(), **options):
        headers = {**self.headers, **dict(headers)}
        return await self.api.http.request(
            method, self.api.url + path, json=body, headers=headers, **options
        )

    async def get(self, path, status=200):
        return checked(await self.call("GET", path), status)

    async def post(self, path, status=200, **body):
        return checked(await self.call("POST", path, body), status)

    async def say(self, conversation, text=None, status=200, wait=120, **body):
        path = f"/api/conversations/{quote(conversation, safe='')}/messages?wait={wait}"
        return await self.post(path, status, text=text, **body)

    @contextlib.asynccontextmanager
    async def events(self, conversation, after=None):
        url = f"{self.api.url}/api/conversations/{quote(conversation, safe='')}/events"
        headers = self.headers | ({"Last-Event-ID": str(after)} if after else {})
        # A client of its own, since a pool slows down with each connection that it holds.
        async with http_client() as http, http.stream("GET", url, headers=headers) as response:
            assert response.status_code == 200
            async with contextlib.aclosing(_events_in(response)) as events:
                yield events

    async def events_until(self, conversation, name, after=None, **fields):
        async with self.events(conversation, after) as events:
            return await until(events, name, **fields)


def checked(response, status):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


async def _events_in(response):
    fields = {}
    async for line in response.aiter_lines():
        name, _, value = line.partition(": ")
        fields[name] = value
        if not line and "id" in fields:
            yield {"id": int(fields["id"]), "event": fields["event"], **json.loads(fields["data"])}
            fields = {}


async def until(events, name, **fields):
    """The events up to the first one of that name with those fields."""
    seen = []
    async for event in events:
        seen.append(event)
        if event["event"] == name and fields.items() <= event.items():
            return seen
    raise AssertionError(f"The stream ended after {seen}")


def http_client():
    return httpx2.AsyncClient(timeout=60, trust_env=False, verify=_NO_TLS)


@contextlib.asynccontextmanager
async def served(client):
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with http_client() as http, serving(client, listener) as service:
            yield Api(url, service.tokens, http)
