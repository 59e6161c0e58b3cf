"""One line of what `deskhand doctor` found."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["ok", "warning", "failed"]
    detail: str  # unless all is well, it says what to do
