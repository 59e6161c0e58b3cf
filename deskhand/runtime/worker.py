"""What one worker's activities share."""

import asyncio
import copy
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskhand.core.errors import NeedsModel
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
        self._is_local = False

    def for_local_activities(self) -> "Runtime":
        local = copy.copy(self)
        local._is_local = True
        return local

    def expect_model(self) -> None:
        """Raises `NeedsModel` in a local activity, if there is a model to call."""
        if self._is_local and any(endpoint.is_up for endpoint in self.endpoints):
            raise NeedsModel

    def expect_embedder(self) -> None:
        if self._is_local and self.settings.embedding_model:
            raise NeedsModel
