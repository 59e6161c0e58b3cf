"""When an outside service fails, and how. The seed decides."""

import asyncio
from collections import Counter
from datetime import UTC, datetime
from random import Random

from aiohttp import web

RUBBISH = (
    "<html>Bad gateway</html>",
    '{"choices": [{"message": {"content": "\\u0000 lol"}}]}',
    "[",
)


class Troubles:
    def __init__(self, seed):
        self.counts = Counter()
        self.diary = []  # when, about what, and what happened
        self.is_calm = False
        self._seed = seed
        self._tries = Counter()

    def draw(self, service, about, odds, kinds):
        """The dice depend on what is asked and how often, so the order of calls does not matter."""
        self._tries[service, about] += 1
        dice = Random(f"{self._seed} {service} {about} {self._tries[service, about]}")
        if self.is_calm or dice.random() >= odds:
            return None
        kind = dice.choice(kinds)
        self.counts[f"{service}: {kind}"] += 1
        self.diary.append((datetime.now(UTC), about, f"{service}: {kind}"))
        return kind

    async def bad_answer(self, request, service, about, odds, kinds=("error", "hang", "rubbish")):
        """What an HTTP service answers in place of the truth, or None if it behaves."""
        match self.draw(service, about, odds, kinds):
            case None:
                return None
            case "hang":
                await asyncio.Event().wait()
            case "drop" if request.transport:
                request.transport.abort()
            case "rubbish":
                return web.Response(text=RUBBISH[len(self.diary) % len(RUBBISH)])
        return web.Response(text=RUBBISH[0], status=503)
