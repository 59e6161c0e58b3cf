"""Time and memory of `deskhand import orders`, and order look-ups before and after it.

Run from the repository's root: python benchmarks/importing.py [LINES ...]
Each size is imported by the real command into a new home that already holds 1,000 lines.
"""

import asyncio
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import psutil

from deskhand.db.connection import open_pool
from deskhand.ops.embedded.services import Services
from deskhand.packs.loading.registry import Registry
from deskhand.packs.store.backends import find_order
from deskhand.settings import Settings

ROOT = Path(__file__).parents[1]
FIRST_LINES = 1000
LOOK_UPS = 2000
COLUMNS = "order_id customer_id status ordered_at delivered_at tracking_no sku name quantity"


def write_orders(path: Path, lines: int, prefix: str) -> list[tuple[str, str]]:
    """Orders of one to four lines, of 5,000 SKUs. Returns some numbers, with their customers."""
    chance, start, sample = random.Random(1), datetime.fromisoformat("2024-01-01"), []
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow([*COLUMNS.split(), "unit_price", "currency", "address"])
        number = 1000
        while lines:
            number += 1
            order, customer = f"#{prefix}{number}", f"{prefix}-{chance.randrange(number // 3)}"
            ordered = start + timedelta(seconds=chance.randrange(60_000_000))
            head = [order, customer, "delivered", ordered, ordered + timedelta(days=3)]
            tracking, address = f"SF{chance.randrange(10**12)}", f"{number} High Street, Leeds"
            for item in chance.sample(range(5000), min(lines, chance.randint(1, 4))):
                goods = [f"SKU-{item}", f"Article {item}", chance.randint(1, 3), f"{item / 7:.2f}"]
                writer.writerow([*head, tracking, *goods, "USD", address])
                lines -= 1
            if chance.random() * len(sample) < 50:
                sample.append((order, customer))
    return sample


def run_import(
    home: Path, path: Path, postgres: psutil.Process, kind: str = "orders"
) -> dict[str, float]:
    command = [sys.executable, str(ROOT / "starter.py"), "import", kind, str(path), "--json"]
    began, database_before = time.monotonic(), cpu_seconds(postgres)
    process = subprocess.Popen(
        command, env={**os.environ, "DESKHAND_HOME": str(home)}, cwd=home, stdout=subprocess.PIPE
    )
    assert process.stdout
    report = json.loads(process.stdout.read())
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.monotonic() - began
    if status or report["problems"]:
        sys.exit(f"The import failed: {report}")
    time.sleep(0.5)  # for Postgres to collect the process that served it
    return {
        kind: report["imported"],
        "seconds": seconds,
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "postgres_cpu_seconds": cpu_seconds(postgres) - database_before,
        "peak_mb": usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
    }


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:4])


async def look_up_ms(url: str, settings: Settings, orders: list[tuple[str, str]]) -> float:
    """The median of the queries behind `query_order`."""
    agent, times = Registry(settings)["store"], []
    pool = await open_pool(url, size=2, statement_cache=settings.database_statement_cache)
    for number, customer in random.Random(1).choices(orders, k=LOOK_UPS):
        ctx = replace(agent.context(pool), customer_id=customer)
        began = time.perf_counter()
        await find_order(ctx, number)
        times.append(time.perf_counter() - began)
    await pool.close()
    return statistics.median(times) * 1000


def measure(lines: int, folder: Path) -> dict[str, float]:
    settings = Settings(home=folder / "home")
    services = Services(settings, ROOT / "worker.py")
    try:
        url = services.start("none").database_url
        postgres = psutil.Process(services.describe()["postgres"]["pid"])
        few = write_orders(folder / "few.csv", FIRST_LINES, "A")
        many = write_orders(folder / "many.csv", lines, "B")
        run_import(settings.home, folder / "few.csv", postgres)
        before = asyncio.run(look_up_ms(url, settings, few))
        figures = run_import(settings.home, folder / "many.csv", postgres)
        after = asyncio.run(look_up_ms(url, settings, many))
        again = run_import(settings.home, folder / "many.csv", postgres)
    finally:
        services.stop()
    return {
        "lines": lines,
        **figures,
        "seconds_again": again["seconds"],
        "look_up_ms_before": before,
        "look_up_ms_after": after,
    }


def main() -> None:
    if os.environ.get("DATABASE_URL"):
        sys.exit("Unset DATABASE_URL: this fills a database with made-up orders.")
    for lines in [int(argument) for argument in sys.argv[1:]] or [100_000, 1_000_000]:
        with tempfile.TemporaryDirectory() as folder:
            figures = measure(lines, Path(folder))
        print(json.dumps({name: round(value, 2) for name, value in figures.items()}), flush=True)


if __name__ == "__main__":
    main()
