"""Statuses beyond the usual: a failed payment, and a word that only the shop's staff can read."""

from typing import NewType

from deskhand.sdk.text import clean

CustomStatus = NewType("CustomStatus", str)

CALLED_OFF = ("cancelled", "payment_failed")  # each is also the rule that refuses a write

_LONGEST = 40


def custom_status(word: str) -> CustomStatus:
    """In quotation marks, so that it is shown as it is and never taken for a status of ours."""
    return CustomStatus(f"“{' '.join(clean(word).split())[:_LONGEST]}”")


def is_custom(status: str) -> bool:
    return status.startswith("“")
