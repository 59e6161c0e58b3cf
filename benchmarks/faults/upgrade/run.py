"""The release's shop, its processes replaced in the order of docs/deploying.md, and the audit."""

import asyncio
from itertools import cycle

import aiohttp

from benchmarks.faults import audit
from benchmarks.faults.customers import Record
from benchmarks.faults.outside import Outside
from benchmarks.faults.rig import Rig
from benchmarks.faults.run import Findings
from benchmarks.faults.troubles import Troubles
from benchmarks.faults.upgrade.callers import ERRANDS, Balancer, Caller, signed_in
from benchmarks.faults.upgrade.fleet import APIS, STRAY, Fleet
from deskhand.core.actions import Action
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import connect
from tests.support.release import unpack_release

AT_ONCE = 6
ORDERS = 400  # more than the traffic can get through
SECONDS = 240  # the bound on a run
SECONDS_A_STEP = 4
PROCESSES = ("worker-1", "worker-2", *APIS)
# The errands that are begun under the release, and left in these states until it has gone.
PARKED = (
    ("returns", "needs_confirmation"),
    ("returns something dear", "needs_confirmation"),
    ("returns something dear", "awaiting_approval"),
    ("cancels", "awaiting_approval"),
)

_MIGRATED_AT = "(SELECT max(applied_at) FROM deskhand.migrations)"
_RETURNS = f"""
    SELECT DISTINCT ON (1) event #>> '{{action,verdict,name}}',
           event #>> '{{action,verdict,waits_for}}' IS NOT DISTINCT FROM 'goods',
           at > {_MIGRATED_AT}
    FROM deskhand.events WHERE event #>> '{{action,tool}}' = 'apply_refund' ORDER BY 1, seq
"""
_HANDED_ON = f"""
    SELECT count(*) FROM deskhand.requests r WHERE accepted_at < {_MIGRATED_AT} AND NOT EXISTS (
        SELECT FROM deskhand.events WHERE request_id = r.id AND key LIKE 'replied:%' AND at < {_MIGRATED_AT})
"""
_SPOILT = """
    SELECT request_id, event->>'error' FROM deskhand.events
    WHERE event->>'error' IS NOT NULL AND (key LIKE 'replied:%' OR event->>'kind' = 'step_ended')
"""


class BankTroubles(Troubles):
    """The carrier behaves, so that any step that fails is the upgrade's fault."""

    def draw(self, service, *details):
        return None if service == "carrier" else super().draw(service, *details)


async def run(home, seed):
    found, record, release = Findings(), Record(), unpack_release(home / "release")
    async with (
        Outside(seed) as outside,
        Rig(home, outside.url) as rig,
        Fleet(rig, release, outside.url) as fleet,
        aiohttp.ClientSession() as http,
    ):
        outside.troubles = BankTroubles(seed)
        balancer = Balancer(http, map(fleet.url_of, APIS))
        errands = zip(range(600_000, 600_000 + ORDERS), cycle([e for e, _ in PARKED] + [*ERRANDS]))
        callers = [Caller(balancer, record, str(order), errand) for order, errand in errands]
        await fleet.open_shop([caller.purchase for caller in callers])
        await asyncio.gather(*(fleet.start(name, release) for name in (*PROCESSES, STRAY)))
        try:
            async with asyncio.timeout(SECONDS):
                await _upgrade_under_load(fleet, outside, callers)
        except TimeoutError:
            found.problems.append("the conversations did not end in time")
        callers = [caller for caller in callers if caller.messages]
        async with connect(rig.settings, Registry(rig.settings), rig.addresses) as client:
            returns = await client.pool.fetch(_RETURNS)
            for order, waits_for_goods, _ in returns:
                if not waits_for_goods:  # as the release offered it
                    record.released[order] = 0
            for check in (
                audit.workflows(client, 30),
                audit.unanswered(client, record),
                audit.money(client, record, outside.payouts),
                audit.returns(record, outside),
                _undisturbed(client, callers, returns),
                _shut_out(http, fleet, callers[0]),
                _rebuilt(client),
            ):
                found.problems += [problem async for problem in check]
            handed_on = await client.pool.fetchval(_HANDED_ON)
    found.problems += balancer.errors
    found.counts = {
        "conversations": len(callers),
        "messages": len(record.accepted),
        "messages that the release accepted and this code answered": handed_on,
        "returns on the release's terms": sum(not waits for _, waits, _ in returns),
        "returns that waited for their goods": sum(waits for _, waits, _ in returns),
        **balancer.refusals,
        "s, the longest wait for a reply": round(max(one.longest_wait for one in callers)),
    }
    return found


async def _upgrade_under_load(fleet, outside, callers):
    parked, coming = callers[: len(PARKED)], iter(callers[len(PARKED) :])
    is_over = asyncio.Event()

    async def keep_talking():
        while not is_over.is_set():
            await next(coming).go_on()
            await asyncio.sleep(0.5)

    await asyncio.gather(
        *(one.go_on(state) for one, (_, state) in zip(parked, PARKED, strict=True))
    )
    async with asyncio.TaskGroup() as tasks:
        for _ in range(AT_ONCE):
            tasks.create_task(keep_talking())
        for name in ("worker-1", "api-1"):
            await asyncio.sleep(SECONDS_A_STEP)
            await fleet.replace(name)
        await outside.hold_next_parcel()  # so that a request is left in the middle of its plan
        await asyncio.gather(fleet.replace("api-2"), fleet.replace("worker-2"))
        await asyncio.gather(*map(fleet.until_at_work, PROCESSES))
        for one in parked:
            tasks.create_task(one.go_on())
        await asyncio.sleep(2 * SECONDS_A_STEP)
        is_over.set()


async def _shut_out(http, fleet, caller):
    path = f"{fleet.url_of(STRAY)}/api/conversations/stray/messages"
    headers = signed_in("customer", f"c{caller.order}")
    async with http.post(path, json={"text": "Hello"}, headers=headers) as answer:
        if answer.status != 503 or "request_id" in await answer.json():
            yield f"an API of the release did not refuse a message: {answer.status}"


async def _undisturbed(client, callers, returns):
    """No customer could tell, but for a wait."""
    for request, error in await client.pool.fetch(_SPOILT):
        yield f"request {request} met an error: {error}"
    for one in callers:
        if one.errand == "tracks":
            if "Ningbo" not in one.first["reply"]:
                yield f"the customer of order {one.order} was not told where it is"
        elif one.state != "done":
            yield f"the customer of order {one.order} {one.errand}, and it ended as {one.state}"
    for order, waits_for_goods, is_after_migration in returns:
        if is_after_migration and not waits_for_goods:
            yield f"order {order} was offered on the release's terms after the migration"


async def _rebuilt(client):
    """A rebuild spells out the defaults that the release's actions lack, so compare them as read."""

    async def read():
        rows = await client.pool.fetch("SELECT * FROM deskhand.actions ORDER BY id")
        return [{**row, "action": Action(**row["action"])} for row in rows]

    before = await read()
    async for problem in audit.rebuilt(client):
        if not problem.startswith("deskhand.actions ") or before != await read():
            yield problem
