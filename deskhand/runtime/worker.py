"""What one worker's activities share."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskhand.core.local_tries import give_way
from deskhand.runtime.client import Client

if TYPE_CHECKING:  # it imports the openai package, which is slow
    from deskhand.llm.endpoint import Endpoint


class Runtime:
    def __init__(self, client: Client, endpoints: "Sequence[Endpoint]" = ()) -> None:
        self.settings = settings = client.settings
        self.registry = client.registry
        self.pool = client.pool
        self.listener = client.listener
        self.workflows = client.workflows
        self.endpoints = endpoints
        self.backend_slots: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(settings.backend_calls_per_worker)
        )
        self.timeouts = client.timeouts

    def expect_model(self) -> None:
        """What follows would call the model, so a local try ends here if there is one to call."""
        if any(endpoint.is_up for endpoint in self.endpoints):
            give_way()
