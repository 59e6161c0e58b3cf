"""Times the queue, searches and Insights over HTTP. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx2

from benchmarks.desk import samples
from benchmarks.desk.seed import FIRST_ORDER, SURNAMES, THINGS, chance, seed
from deskhand.evaluation.measures import percentile
from deskhand.ops.embedded.services import Services
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import Addresses, Client, connect
from deskhand.settings import Settings
from deskhand.web.server import listen, serving
from deskhand.web.tokens import Bearer
from tests.support import forget_settings

ROOT = Path(__file__).resolve().parents[2]
TARGET_MS = 300


def calls(conversations: int, items: int) -> dict[str, Callable[[], str]]:
    def order() -> int:
        return FIRST_ORDER + chance.randrange(conversations)

    return {
        "Queue: first page": lambda: "queue",
        "Queue: unread approvals": lambda: "queue?kind=approval&show=unread",
        "Queue: a deep page": lambda: f"queue?skip={items * 9 // 10}",
        "Queue: a name": lambda: "queue?about=maria",
        "Queue: a common word": lambda: "queue?about=order",
        "Search: a common word": lambda: "history?about=order",
        "Search: a common phrase": lambda: "history?about=where is my order",
        "Search: Chinese": lambda: "history?about=运费",
        "Search: a rare word": lambda: f"history?about={chance.choice(THINGS[100:1000])}",
        "Search: a common name": lambda: "history?about=maria",
        "Search: a rare name": lambda: f"history?about={chance.choice(SURNAMES)}",
        "Search: an order": lambda: f"history?about={order()}",
        "Search: words and outcome": lambda: "history?about=shipping&outcome=handed_over",
        "Runs: an order": lambda: f"runs?about={order()}",
        "Insights: 7 days": lambda: "insights?days=7",
        "Insights: 30 days": lambda: "insights?days=30",
    }


async def measure(client: Client, conversations: int, times: int) -> bool:
    """Whether every call met the target."""
    slowest = 0.0
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/api/"
        async with (
            serving(client, listener) as service,
            httpx2.AsyncClient(base_url=url, timeout=120, trust_env=False) as http,
        ):
            token = service.tokens.issue(Bearer("staff", "Mia", datetime.now(UTC) + timedelta(1)))
            http.headers["Authorization"] = f"Bearer {token}"
            items = (await http.get("queue")).raise_for_status().json()["total"]
            print(f"{conversations:,} conversations and {items:,} open items; {times} calls each\n")
            print("| Call | First | Median | p95 |\n|---|---|---|---|")
            for name, path in calls(conversations, items).items():
                first, *rest = [await _timed(http, path()) for _ in range(times + 1)]
                p95 = percentile(rest, 95) or 0
                slowest = max(slowest, p95)
                print(
                    f"| {name} | {first:.0f} ms | {statistics.median(rest):.0f} ms | {p95:.0f} ms |"
                )
    return slowest < TARGET_MS


async def _timed(http: httpx2.AsyncClient, path: str) -> float:
    began = time.perf_counter()
    (await http.get(path)).raise_for_status()
    return (time.perf_counter() - began) * 1000


async def run(settings: Settings, addresses: Addresses, conversations: int, times: int) -> bool:
    async with connect(settings, Registry(settings), addresses) as client:
        count = "SELECT count(*) FROM deskhand.conversations WHERE id LIKE 'talk-%'"
        if not await client.pool.fetchval(count):
            await samples.hold(client)
            async with client.pool.acquire() as db, db.transaction():
                await seed(db, conversations)
            await client.pool.execute("VACUUM ANALYZE")
            await client.pool.execute("CHECKPOINT")  # or the seeding is still being written out
        return await measure(client, await client.pool.fetchval(count), times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", type=int, default=100_000)
    parser.add_argument("--times", type=int, default=40, help="how often each call is timed")
    parser.add_argument("--keep", type=Path, help="a folder to keep the data in, for another run")
    options = parser.parse_args()
    gc.set_threshold(20_000)  # as `deskhand serve` runs
    with tempfile.TemporaryDirectory() as folder:
        home = (options.keep or Path(folder)) / "desk-benchmark"
        forget_settings()
        settings = Settings(home=home.resolve())
        services = Services(settings, ROOT / "worker.py")
        try:
            addresses = services.start("none")
            is_met = asyncio.run(run(settings, addresses, options.conversations, options.times))
        finally:
            services.stop()
    print(f"\nThe target of {TARGET_MS} ms at p95 is {'met' if is_met else 'missed'}.")
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
