"""For a pack that keeps its tables in step with an outside system."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from deskhand.core.actions import Action, Report
from deskhand.core.model import Json
from deskhand.knowledge.storage import transaction
from deskhand.sdk.tools import Context, Write

__all__ = ["Batch", "Report", "Source", "Stale", "transaction"]


@dataclass(frozen=True)
class Batch:
    """How a sync stands after one of its steps."""

    place: Json | None  # where the next step begins; None after the last
    done: int
    total: int
    notes: Sequence[str] = ()  # for the operator


@dataclass(frozen=True)
class Stale:
    """Something to look at afresh: one of the pack's records, or an action that awaits goods."""

    kind: Literal["record", "action"]
    id: str


class Source(Protocol):
    """Any of these calls may be repeated, and is if it raises `Unavailable`."""

    @property
    def name(self) -> str: ...

    @property
    def counted(self) -> str:
        """What a sync counts, in the plural."""

    @property
    def variables(self) -> Collection[str]:
        """Optional: the settings that connect it. An evaluation on the demo's data runs without them."""
        return ()

    async def sync(self, ctx: Context, place: Json) -> Batch:
        """One short step of a pass over everything. The first has an empty place."""

    async def subscribe(self, url: str) -> None: ...

    async def read_webhook(
        self, ctx: Context, headers: Mapping[str, str], body: bytes
    ) -> Sequence[Stale]:
        """Raises `InvalidInput` unless it is genuine. Its sender is waiting, so it calls nobody."""

    async def refresh(self, ctx: Context, record_id: str) -> None: ...

    async def follow_return(self, ctx: Write, action: Action) -> Report | None:
        """Make the outside system show how it stands. Returns what staff have said of it there."""
