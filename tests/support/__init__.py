import asyncio
import inspect
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"


async def eventually(check, seconds=60):
    """The first truthy thing that `check` returns."""
    async with asyncio.timeout(seconds):
        while True:
            found = check()
            if found := await found if inspect.isawaitable(found) else found:
                return found
            await asyncio.sleep(0.03)
