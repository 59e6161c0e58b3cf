"""What an erasure reports."""

from datetime import datetime

from pydantic import Field

from deskhand.core.model import Record


class Erased(Record, frozen=True):
    """How many records of each kind were removed, and how many were kept on purpose."""

    removed: dict[str, int] = Field(default_factory=dict)
    kept: dict[str, int] = Field(default_factory=dict)


class Receipt(Erased, frozen=True):
    id: str
    customer_id: str
    started_at: datetime
    finished_at: datetime | None
