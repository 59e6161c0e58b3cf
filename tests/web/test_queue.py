"""The one queue, over HTTP."""

import asyncio
from urllib.parse import quote

from deskhand.db import actions
from deskhand.desk import accounts
from deskhand.ops.erasure import erase
from tests.support.shop import refund

CLAIM = {"order_id": "88232", "kind": "not_received", "details": "100% of the box was empty"}


async def copies_of(shop, view, count):
    """More approvals like this one, with no workflow behind them."""
    first = await actions.get(shop.db, view.actions[0].id)
    async with shop.db.acquire() as db, db.transaction():
        for n in range(count):
            verdict = first.verdict.model_copy(update={"name": f"#W{n:04}"})
            await actions.save(db, first.changed(id=f"{n:016x}", sameness=str(n), verdict=verdict))


def ids(listing):
    return [item["id"] for item in listing["items"]]


async def test_every_item_is_counted_paged_and_found(open_shop, serve):
    shop = await open_shop(policy=None)
    api = await serve(shop.client)
    await shop.ask([refund("88232")], yes=True)
    await copies_of(shop, await shop.ask([refund("88231")], yes=True), 206)
    await shop.ask([{"id": "only", "tool": "file_claim", "args": CLAIM}])
    await shop.ask(
        "Get me a person, my Café grinder rattles", customer="c1002", conversation="a/b c"
    )
    sam = api.staff("Sam", "agent")

    pages = [await sam.get(f"/api/queue?kind=approval&skip={n}") for n in range(0, 250, 50)]
    assert len({id for page in pages for id in ids(page)}) == pages[0]["total"] == 207
    counts = {kind: count for kind, count in pages[0]["counts"].items() if count}
    assert counts == {"approval": 207, "return": 1, "claim": 1, "handover": 1}

    [handover] = (await sam.get("/api/queue?kind=handover"))["items"]
    [parcel] = (await sam.get("/api/queue?kind=return"))["items"]
    number = (await sam.get(f"/api/queue/{parcel['id']}"))["action"]["return_number"]
    for about, found in {
        "#w0205": [f"approval:{205:016x}"],
        number.lower(): [parcel["id"]],
        "CAFE grinder": [handover["id"]],
        "C1002": [handover["id"]],
        handover["customer_name"][:2]: [handover["id"]],
        "%": [],
        "'); --\0": [],
    }.items():
        listing = await sam.get(f"/api/queue?about={quote(about)}")
        assert (ids(listing), listing["total"]) == (found, len(found)), about

    technician = api.staff("Tess", "technician")
    assert (await technician.get("/api/queue"))["counts"] == {"repair": 0}
    assert await technician.get("/api/work") == []
    for id in (parcel["id"], f"repair:{parcel['ref']}", handover["id"]):
        await technician.get(f"/api/queue/{quote(id)}", 403)
    await technician.get(f"/api/queue?also={parcel['id']}", 403)


async def test_who_has_read_an_item_who_handles_it_and_how_it_ended(open_shop, serve):
    shop = await open_shop()
    api = await serve(shop.client)
    ann, bo = api.staff("Ann"), api.staff("Bo")
    await shop.ask("I want a person", conversation="talk")
    item = "/api/queue/handover:talk"

    async def shown(caller, show):
        return (await caller.get(f"/api/queue?show={show}"))["total"]

    await ann.post(f"{item}/read", 204, up_to=(await ann.get(item))["entry"]["news_at"])
    assert (await shown(ann, "unread"), await shown(bo, "unread")) == (0, 1)
    await shop.ask("Anybody there?", conversation="talk")
    assert await shown(ann, "unread") == 1

    tries = await asyncio.gather(*(one.call("POST", f"{item}/handle") for one in (ann, bo)))
    assert sorted(one.status_code for one in tries) == [204, 409]
    await ann.post(f"{item}/handle", 204, instead_of="bo")
    await bo.post(f"{item}/release", 204)
    assert [await shown(*pair) for pair in ((ann, "mine"), (bo, "mine"), (bo, "free"))] == [1, 0, 0]
    await accounts.remove(shop.db, "ann")
    assert await shown(bo, "free") == 1

    await bo.post(f"{item}/handle", 204)
    await bo.post("/api/handoffs/talk/give-back", 204)
    ended = (await bo.get("/api/queue?also=handover:talk"))["ended"]["handover:talk"]
    assert (ended["how"], ended["by"]) == ("given_back", "Bo")
    await shop.ask("I want a person", conversation="talk")
    assert await shown(bo, "free") == 1

    await bo.post("/api/handoffs/talk/give-back", 204)
    await erase(shop.client, "c1001", wait=30)
    assert not await shop.db.fetch(
        "SELECT item FROM deskhand.queue_reads UNION SELECT item FROM deskhand.queue_handlers"
    )
