import asyncio
import inspect
import os
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAYING_AT_ONCE = Path(__file__).with_name("paying_at_once.toml")
SHARED = ROOT.parent / "shared"


def forget_settings():
    """A developer's own model, database or shop must never be reached from a test or a benchmark."""
    kept = ("DESKHAND_CACHE", "DESKHAND_TEMPORAL_BIN", "DESKHAND_POSTGRES_BIN")
    ours = "DESKHAND_ OPENAI_ OTEL_ TAVILY_ TEMPORAL_ DATABASE_URL SHOPIFY_ WOOCOMMERCE_"
    for name in set(os.environ) - set(kept):
        if name.startswith(tuple(ours.split())):
            del os.environ[name]
    os.environ["DESKHAND_MARKET_RATES_URL"] = "off"


async def eventually(check, seconds=120):
    """The first truthy thing that `check` returns."""
    pause = 0.02
    async with asyncio.timeout(seconds):
        while True:
            found = check()
            if found := await found if inspect.isawaitable(found) else found:
                return found
            await asyncio.sleep(pause)
            pause = min(1.1 * pause, 0.2)  # a long wait should leave the cores to others
