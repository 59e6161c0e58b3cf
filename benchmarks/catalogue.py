"""CPU time of the first message after a large catalogue is imported.

Run from the repository's root: python -m benchmarks.catalogue [PRODUCTS]
The worker runs in this process, and the real command imports in another.
"""

import asyncio
import csv
import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import psutil

import worker
from benchmarks.importing import ROOT, cpu_seconds, run_import
from deskhand.ops.embedded.services import Services
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import Addresses, Client, compose, connect
from deskhand.settings import Settings

MOST_CPU_SECONDS = 0.5
BRANDS = ["Alder", "Birchwood", "Corvin", "Dunmore", "Elmstead", "Fenwick", "Garnet", "Holloway"]
MATERIALS = ["Leather", "Steel", "Cotton", "Bamboo", "Ceramic", "Canvas", "Walnut", "Copper"]
KINDS = ["Jacket", "Kettle", "Backpack", "Lamp", "Mug", "Blanket", "Stool", "Wallet", "Vase"]


def write_products(path: Path, count: int) -> str:
    """Each has a name and a model number of its own. Returns the last one's name."""
    chance = random.Random(1)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["sku", "name", "category", "price", "currency", "stock"])
        for number in range(count):
            brand, material, kind = map(chance.choice, (BRANDS, MATERIALS, KINDS))
            name = f"{brand} {brand[0]}{number} {material} {kind}"
            writer.writerow([f"SKU-{number}", name, f"{kind}s", chance.randint(5, 500), "USD", 9])
    return name


async def ask(client: Client, text: str, postgres: psutil.Process) -> tuple[str, float, float]:
    """The reply, and the CPU time of this process and of Postgres."""

    def database() -> float:
        return sum(map(cpu_seconds, [postgres, *postgres.children()]))

    message = compose(client.registry, text, pack="store", customer_id="c1")
    database_before, before = database(), time.process_time()
    view = await client.reply_to(await client.submit(message))
    return view.reply or "", time.process_time() - before, database() - database_before


async def measure(
    settings: Settings, addresses: Addresses, postgres: psutil.Process, count: int
) -> dict[str, float]:
    path = settings.home / "products.csv"
    name = write_products(path, count)
    question = f"How much is the {name}?"
    async with connect(settings, Registry(settings), addresses) as client, worker.running(client):
        await ask(client, question, postgres)  # a worker's very first message loads more code
        imported = await asyncio.to_thread(run_import, settings.home, path, postgres, "products")
        reply, first, first_in_database = await ask(client, question, postgres)
        _, second, second_in_database = await ask(client, question, postgres)
    if name not in reply or "$" not in reply:
        sys.exit(f"The reply does not give the price of {name}: {reply}")
    return {
        "products": count,
        "import_cpu_seconds": imported["cpu_seconds"],
        "import_peak_mb": imported["peak_mb"],
        "first_cpu_seconds": first,
        "first_postgres_cpu_seconds": first_in_database,
        "second_cpu_seconds": second,
        "second_postgres_cpu_seconds": second_in_database,
    }


def main() -> None:
    if os.environ.get("DATABASE_URL"):
        sys.exit("Unset DATABASE_URL: this fills a database with made-up products.")
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(home=Path(folder), model=None)
        services = Services(settings, ROOT / "worker.py")
        try:
            addresses = services.start("none")
            postgres = psutil.Process(services.describe()["postgres"]["pid"])
            figures = asyncio.run(measure(settings, addresses, postgres, count))
        finally:
            services.stop()
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))
    if figures["first_cpu_seconds"] + figures["first_postgres_cpu_seconds"] > MOST_CPU_SECONDS:
        sys.exit(f"The first message took over {MOST_CPU_SECONDS} s of CPU time.")


if __name__ == "__main__":
    main()
