"""The market, measured: `python benchmarks/listings.py [LISTINGS]`, or `--requests FILE`.

With `--requests`, it sends each line of the file to the running installation as a conversation of
its own, and prints each reply with what it listed. A line may go on with ` >> ` and a further
message. The installation's settings decide whether a model reads them.

Otherwise it times item_search, by words alone, on made-up listings in a home of its own. Half of
them are on one platform, a few products are far commoner than the rest, and searches follow the
same odds.
"""

import argparse
import asyncio
import csv
import random
import re
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

from deskhand.importing.job import Job
from deskhand.ops.data_import import importer_for, run_import
from deskhand.ops.embedded.services import Services
from deskhand.packs.loading.registry import Registry
from deskhand.packs.market.glossary import concepts
from deskhand.packs.market.pricing.rates import sample_rates, store_rates
from deskhand.packs.market.tools.search import Query, item_search
from deskhand.runtime.client import compose, connect
from deskhand.settings import Settings

ROOT = Path(__file__).resolve().parents[1]
SEARCHES = 1000
COLUMNS = [
    "id",
    "platform",
    "title",
    "category",
    "material",
    "brand",
    "price",
    "currency",
    "rating",
]
PLATFORMS = ["one"] * 5 + ["two", "three", "four", "five", "six"]
CURRENCIES = {"USD": 1, "EUR": 0.9, "CNY": 7, "MXN": 18, "IDR": 16_000}

chance = random.Random(1)


def of_kind(*kinds):
    return [concept for concept in concepts().values() if concept.kind in kinds]


PRODUCTS = chance.sample(of_kind("product"), len(of_kind("product")))
ODDS = [1 / rank for rank in range(1, len(PRODUCTS) + 1)]
MATERIALS, BRANDS = of_kind("material"), of_kind("brand")[1:]
TRAITS = of_kind("colour", "audience", "use", "feature", "quality")
WORDS = ["".join(chance.choices("bdfgklmnprstaeiou", k=7)) for _ in range(20_000)]


def write_listings(path, count):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(COLUMNS)
        for number in range(count):
            [product] = chance.choices(PRODUCTS, ODDS)
            language = chance.choice(["en", "en", "zh"])
            names = [one.spelled(language) for one in (*chance.sample(TRAITS, 4), product)]
            currency, scale = chance.choice(list(CURRENCIES.items()))
            row = [number, chance.choice(PLATFORMS), " ".join([*chance.sample(WORDS, 5), *names])]
            row += [product.name, chance.choice(MATERIALS).name, chance.choice(BRANDS).name]
            row += [f"{(0.5 + chance.lognormvariate(2.5, 1)) * scale:.2f}", currency]
            rows.writerow([*row, chance.choice([0, 3.9, 4.3, 4.6, 4.9])])


def some_query():
    [product] = chance.choices(PRODUCTS, ODDS)
    language = chance.choice(["en", "zh"])
    return Query(
        query=" ".join(
            c.spelled(language) for c in (*chance.sample(TRAITS, chance.randrange(2)), product)
        ),
        platform=chance.choice(PLATFORMS),
        price_usd_max=chance.choice([None, 10, 40]),
        min_rating=chance.choice([None, None, 4.5]),
        brand_exclude=[c.name for c in chance.sample(BRANDS, chance.randrange(2))],
        exclude=[c.name for c in chance.sample(MATERIALS, chance.randrange(2))],
        prefer=[c.name for c in chance.sample(TRAITS, chance.randrange(3))],
    )


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


async def run(settings, addresses, path):
    async with connect(settings, Registry(settings), addresses) as client:
        agent, importer = importer_for(client.registry, "listings", "market")
        began, before = time.monotonic(), peak_megabytes()
        report = await run_import(client.pool, agent, importer, Job(path))
        print(
            f"imported {report.imported:,} listings in {time.monotonic() - began:.0f} s; "
            f"peak memory went from {before:.0f} to {peak_megabytes():.0f} MB",
            flush=True,
        )
        await store_rates(client.pool, sample_rates().values())
        ctx, times, answered = agent.context(client.pool), [], 0
        for _ in range(SEARCHES):
            query, began = some_query(), time.monotonic()
            answered += bool((await item_search.run(ctx, query)).candidates)
            times.append((time.monotonic() - began) * 1000)
        cuts = statistics.quantiles(times, n=100)
        print(
            f"item_search, {SEARCHES} searches of which {answered} found something: "
            f"p50 {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, p99 {cuts[98]:.0f} ms"
        )


async def converse(client, line):
    lines, conversation, listed = [], None, []
    for text in line.split(" >> "):
        message = compose(client.registry, text, pack="market")
        view = await client.reply_to(await client.submit(message, conversation))
        conversation = view.conversation_id
        results = (step.result for step in view.steps if step.tool == "shopping_summary")
        listed = next(filter(None, results), {"candidates": []})["candidates"]
        lines += [f"> {text}", re.sub(r"\]\(http[^)]*\)", "]", view.reply)]
        lines.append(f"({view.status}, {view.usage.model_calls} model calls, {view.request_id})")
        for one in listed:
            query = "SELECT title, details FROM market.listings WHERE id = $1"
            title, details = await client.pool.fetchrow(query, one["key"])
            lines.append(f"  * {one['platform']}:{one['id']} {title} | {details[:300]}")
    return "\n".join(filter(None, "\n".join(lines).splitlines())), bool(listed)


async def try_requests(path):
    requests = [line for line in path.read_text("utf-8").splitlines() if line.strip()]
    settings = Settings()
    addresses = Services(settings, ROOT / "worker.py").addresses
    async with connect(settings, Registry(settings), addresses) as client:
        if not await client.has_worker():
            sys.exit("No worker is running. Run `deskhand up` first.")
        ends = await asyncio.gather(*(converse(client, line) for line in requests))
    for number, (text, _) in enumerate(ends, 1):
        print(f"===== {number}\n{text}")
    print(f"{sum(has_list for _, has_list in ends)} of {len(ends)} requests ended in a list")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("listings", nargs="?", type=int, default=200_000)
    parser.add_argument("--requests", type=Path, metavar="FILE")
    options = parser.parse_args()
    if options.requests:
        asyncio.run(try_requests(options.requests))
        return
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # for root, Postgres runs as another user
        path = Path(folder) / "listings.csv"
        write_listings(path, options.listings)
        own = {"database_url": None, "temporal_address": None, "embedding_model": None}
        settings = Settings(home=Path(folder) / "home").model_copy(update=own)
        services = Services(settings, ROOT / "worker.py")
        try:
            asyncio.run(run(settings, services.start("none"), path))
        finally:
            services.stop()


if __name__ == "__main__":
    main()
