"""No write keeps an order locked for long, whatever becomes of its worker."""

import asyncio
import socket
from itertools import repeat

import pytest

from deskhand.db.connection import is_outage, short_transaction
from tests.support import eventually
from tests.support.shop import refund

LOCK = "SELECT FROM store.orders WHERE order_id = '88232' FOR NO KEY UPDATE"
WAITERS = "SELECT array(SELECT DISTINCT waitstart FROM pg_locks WHERE waitstart IS NOT NULL)"


async def under_lock(shop, work):
    async with short_transaction(shop.db, seconds=3) as db:
        await db.execute(LOCK)
        await work(db)


async def test_the_locks_of_a_worker_that_hangs_are_let_go(shop):
    async def hang(db):
        await shop.db.execute(LOCK, timeout=60)  # which ends only once Postgres has cut it off

    [error] = await asyncio.gather(under_lock(shop, hang), return_exceptions=True)
    assert is_outage(error)
    assert not isinstance(error, TimeoutError)


async def test_so_are_those_of_a_write_that_is_cancelled_between_two_batches(shop):
    has_begun = asyncio.Event()

    def rows():
        has_begun.set()
        yield from repeat(["x" * 100], 10**7)

    writing = asyncio.create_task(
        under_lock(shop, lambda db: db.executemany("SELECT $1::text", rows()))
    )
    await has_begun.wait()
    writing.cancel()
    await shop.db.execute(LOCK, timeout=60)
    [error] = await asyncio.gather(writing, return_exceptions=True)
    assert isinstance(error, asyncio.CancelledError) or is_outage(error)


async def test_a_commit_that_cannot_get_its_lock_gives_up_and_is_tried_again(open_shop):
    shop, waits = await open_shop(step_timeout=2), set()

    async def has_tried_twice():
        waits.update(await shop.db.fetchval(WAITERS))
        return len(waits) > 1

    offer = await shop.ask([refund("88232")], conversation="c")
    async with shop.db.acquire() as importer, importer.transaction():
        await importer.execute(LOCK)
        await shop.send("yes", conversation="c")
        await eventually(has_tried_twice)
    await shop.until(offer, "done")
    assert await shop.ledger() == [("88232", "299.00")]


def test_a_missing_file_is_no_outage_though_a_missing_socket_is(tmp_path):
    with pytest.raises(FileNotFoundError) as of_a_file:
        (tmp_path / "absent").read_text()
    with socket.socket(socket.AF_UNIX) as own, pytest.raises(FileNotFoundError) as of_a_socket:
        own.connect(str(tmp_path / "absent"))
    assert (is_outage(of_a_file.value), is_outage(of_a_socket.value)) == (False, True)
