"""For a pack whose facts come from outside systems."""

from deskhand.core.checks import Check
from deskhand.core.evidence import EvidenceRules
from deskhand.core.tools import InDoubt, NotSent, Pending, TurnedDown
from deskhand.llm.breaker import CircuitBreaker
from deskhand.sdk.pack import Daily, Live
from deskhand.sdk.tools import Sender

__all__ = [
    "Check",
    "CircuitBreaker",
    "Daily",
    "EvidenceRules",
    "InDoubt",
    "Live",
    "NotSent",
    "Pending",
    "Sender",
    "TurnedDown",
]
