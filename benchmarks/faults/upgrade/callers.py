"""Customers and staff who call the HTTP API, which is the same in both releases."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass
from itertools import cycle

import aiohttp
import jwt

from benchmarks.faults.customers import CHEAP, DEAR, Record
from benchmarks.faults.upgrade.fleet import SECRET
from deskhand.core.actions import UNDER_WAY

# By errand: what is said, and the status and the product of the order that it is about.
ERRANDS = {
    "tracks": ("Where is order {}?", "shipped", CHEAP),
    "returns": ("I want to return order {}", "delivered", CHEAP),
    "cancels": ("Cancel order {}", "pending", DEAR),
    "returns something dear": ("Refund order {}", "delivered", DEAR),
}


def signed_in(role, name):
    claims = {"aud": "deskhand", "role": role, "sub": name, "exp": int(time.time()) + 3600}
    return {"Authorization": f"Bearer {jwt.encode(claims, SECRET, 'HS256')}"}


class Balancer:
    """It tries the API processes in turn. A call that is refused goes to the next."""

    def __init__(self, http, urls):
        self.refusals = Counter()
        self.errors = []
        self._http = http
        self._urls = cycle(urls)

    async def call(self, role, name, path, body=None):
        headers = signed_in(role, name)
        while True:
            method, url = "POST" if body else "GET", next(self._urls) + path
            try:
                async with self._http.request(method, url, json=body, headers=headers) as response:
                    if response.status in (200, 409):  # a repeated decision is too late
                        return await response.json()
                    if response.status in (202, 503):
                        self.refusals[f"calls answered {response.status}, and sent again"] += 1
                    else:
                        self.errors.append(f"{method} {path} was answered {response.status}")
            except aiohttp.ClientConnectionError:
                self.refusals["calls that found a port closed"] += 1
            await asyncio.sleep(0.1)


@dataclass
class Caller:
    """One customer with one order, and the staff who deal with it."""

    balancer: Balancer
    record: Record
    order: str
    errand: str
    messages: int = 0
    longest_wait: float = 0
    first: dict | None = None  # the request that began the errand
    state: str | None = None

    @property
    def purchase(self):
        _, status, sku = ERRANDS[self.errand]
        whose = {"order_id": self.order, "customer_id": f"c{self.order}"}
        return {**whose, "skus": [sku], "status": status, "tracking_no": f"T{self.order}"}

    async def go_on(self, until=None):
        """Through each gate, to the action's end or to that state. It can be called again."""
        if not self.messages:
            self.first = await self._say(ERRANDS[self.errand][0].format(self.order))
        while self.first["actions"]:
            path = f"/api/requests/{self.first['request_id']}"
            [action] = (await self.balancer.call("staff", "supervisor", path))["actions"]
            self.state = action["state"]
            if self.state == until:
                return
            if self.state == "needs_confirmation" and self.messages < 4:
                self.record.confirmed.add(self.order)
                await self._say("yes please")
            elif self.state == "awaiting_approval":
                self.record.approved.add(self.order)
                await self._as_staff(f"/api/approvals/{action['id']}", {"approve": True})
            elif self.state == "awaiting_report":
                self.record.released.setdefault(self.order, time.monotonic())
                await self._as_staff(f"/api/work/{action['id']}/report", {"outcome": "received"})
            elif self.state not in UNDER_WAY:
                return
            await asyncio.sleep(0.3)

    async def _say(self, text):
        self.messages += 1
        body, began = (
            {"text": text, "request_id": f"{self.order}-{self.messages}"},
            time.monotonic(),
        )
        self.record.accepted.add(body["request_id"])
        path = f"/api/conversations/{self.order}/messages"
        view = await self.balancer.call("customer", f"c{self.order}", path, body)
        self.longest_wait = max(self.longest_wait, time.monotonic() - began)
        return view

    async def _as_staff(self, path, body):
        await self.balancer.call("staff", "supervisor", path, body)
