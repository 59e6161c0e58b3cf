"""What one worker's activities share."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from deskhand.core.contracts import Caller
from deskhand.db.connection import Pool
from deskhand.llm.endpoint import Endpoint
from deskhand.pack import Context
from deskhand.registry import Registry
from deskhand.settings import Settings


class Runtime:
    def __init__(
        self, settings: Settings, registry: Registry, pool: Pool, endpoints: Sequence[Endpoint]
    ) -> None:
        self.settings = settings
        self.registry = registry
        self.pool = pool
        self.endpoints = endpoints
        self.backend_slots: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(settings.backend_calls_per_worker)
        )

    def context(self, caller: Caller) -> Context:
        return Context.now_for(self.pool, self.settings, caller)
