"""The bank and the carrier, served beside the model. The bank keeps its own record."""

import asyncio
import time
from datetime import UTC, datetime
from decimal import Decimal

from aiohttp import web

from benchmarks.faults.model import Model
from benchmarks.faults.troubles import Troubles
from tests.support.loopback import Loopback


class Outside:
    def __init__(self, seed, honours_keys=True):
        self.payouts = []
        self.first_asked = {}  # when the bank was first asked to pay each order
        self.troubles = Troubles(seed)
        self._held = None
        self._honours_keys = honours_keys
        self._keys = set()

    async def __aenter__(self):
        self._server = await Loopback(
            web.post("/v1/chat/completions", Model(self.troubles).complete),
            web.post("/refunds", self._refund),
            web.get("/parcels/{number}", self._track),
        ).start()
        self.url = self._server.url
        return self

    async def __aexit__(self, *failure):
        await self._server.stop()

    def hold_next_parcel(self):
        """The carrier leaves its next call unanswered. The result is the caller's port."""
        self._held = asyncio.get_running_loop().create_future()
        return self._held

    async def _refund(self, request):
        body, key = await request.json(), request.headers["Idempotency-Key"]
        order, bad_answer = body["order"], self.troubles.bad_answer
        self.first_asked.setdefault(order, time.monotonic())
        # A success from a bank that has not paid is a lie that no client could see through.
        bad = await bad_answer(request, "bank, before paying", order, 0.2, ("error", "hang"))
        if bad is not None:
            return bad
        if not (self._honours_keys and key in self._keys):
            self._keys.add(key)
            self.payouts.append((order, Decimal(body["cents"]) / 100))
        bad = await bad_answer(request, "bank, after paying", order, 0.4)
        return web.json_response({}, status=201) if bad is None else bad

    async def _track(self, request):
        number = request.match_info["number"]
        if self._held and not self._held.done():
            self._held.set_result(request.transport.get_extra_info("peername")[1])
            await asyncio.Event().wait()
        order, now = number.removeprefix("T"), datetime.now(UTC).isoformat()
        if (bad := await self.troubles.bad_answer(request, "carrier", order, 0.3)) is not None:
            return bad
        whose = {"tracking_no": number, "order_id": order, "customer": f"c{order}"}
        where = {"status": "in_transit", "location": "Ningbo", "expected_at": now, "events": []}
        return web.json_response({**whose, **where, "carrier": "Post", "updated_at": now})
