"""An order's status where it is a word of the shop's own, whose meaning only its staff know."""

from typing import NewType

from deskhand.sdk.text import clean

CustomStatus = NewType("CustomStatus", str)

_LONGEST = 40


def custom_status(word: str) -> CustomStatus:
    """In quotation marks, so that it is shown as it is and never taken for a status of ours."""
    return CustomStatus(f"“{' '.join(clean(word).split())[:_LONGEST]}”")


def is_custom(status: str) -> bool:
    return status.startswith("“")
