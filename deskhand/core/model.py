"""The two bases of Deskhand's data."""

from typing import Any

from pydantic import BaseModel

Json = dict[str, Any]


class Record(BaseModel, frozen=True):
    """Stored or sent by Deskhand itself.

    Old records are decoded by new code, so a new field needs a default and no field is tightened.
    """


class Written(BaseModel, frozen=True, extra="forbid", coerce_numbers_to_str=True):
    """Written by a person or a model, so an unknown field is a mistake worth reporting."""
