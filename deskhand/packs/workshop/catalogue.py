"""Vehicles and repair operations, and finding them by the words that staff use."""

import re
from collections.abc import Sequence
from decimal import Decimal

from pydantic import BaseModel

from deskhand import Context, NotFound, Unclear, Voice
from deskhand.core.routing.mentions import normalise
from deskhand.core.text import Language
from deskhand.core.voice import Markdown
from deskhand.db.connection import Queryable

Texts = dict[Language, str]
Span = tuple[int, int]

_FLAGS = re.IGNORECASE | re.ASCII
_MOST_SHOWN = 6


class Vehicle(BaseModel):
    plate: str
    vin: str | None
    year: int
    make: str
    model: str
    platform: str
    mileage: int
    fault_codes: list[str] | None

    def label(self, say: Voice) -> Markdown:
        return say("vehicle.label", **dict(self))


class Operation(BaseModel):
    code: str
    name: Texts
    cues: str
    trade: str
    hours: Decimal


async def operations(db: Queryable) -> list[Operation]:
    return [
        Operation(**row)
        for row in await db.fetch("SELECT * FROM workshop.operations ORDER BY code")
    ]


def repairs_in(text: str, known: Sequence[Operation]) -> list[tuple[Span, Operation]]:
    """In the order named. Where two overlap, the longer wording wins."""
    found = [
        (match.span(), operation)
        for operation in known
        for pattern in (rf"\b{re.escape(operation.code)}\b", operation.cues)
        for match in re.finditer(pattern, text, _FLAGS)
    ]
    kept: list[tuple[Span, Operation]] = []
    for (start, end), operation in sorted(found, key=lambda one: one[0][0] - one[0][1]):
        if all(end <= taken[0] or taken[1] <= start for taken, _ in kept):
            kept.append(((start, end), operation))
    return sorted(kept, key=lambda one: one[0])


async def find_repairs(ctx: Context, names: Sequence[str]) -> list[Operation]:
    """Each name is a code, or words for one or more repairs."""
    known = await operations(ctx.db)
    found: dict[str, Operation] = {}
    for name in names:
        named = repairs_in(normalise(name), known)
        if not named:
            raise NotFound("repair.unknown", name=name, known=[one.code for one in known] or None)
        found |= {operation.code: operation for _, operation in named}
    return list(found.values())


async def vehicles_in(db: Queryable, text: str) -> dict[Span, list[Vehicle]]:
    """What each name in the text could mean. A plate or a VIN outweighs a model's name."""
    rows = await db.fetch(
        """
        SELECT * FROM workshop.vehicles
        WHERE strpos($1, upper(plate)) > 0 OR strpos($1, upper(vin)) > 0 OR strpos($2, upper(model)) > 0
        ORDER BY plate
        """,
        re.sub(r"[ ·]", "", text.upper()),
        text.upper(),
    )
    vehicles = [Vehicle(**row) for row in rows]
    exact: dict[Span, list[Vehicle]] = {}
    by_model: dict[Span, list[Vehicle]] = {}
    for vehicle in vehicles:
        for number in filter(None, (vehicle.plate, vehicle.vin)):
            spaced = "[ ·]?".join(map(re.escape, number))
            exact |= {span: [vehicle] for span in _spans(spaced, text)}
        for span in _spans(re.escape(vehicle.model), text):
            by_model.setdefault(span, []).append(vehicle)
    longest = dict(sorted(by_model))  # "Q5 Sportback" is not also a "Q5"
    return exact or {span: _of_the_year(by_model[span], text) for span in longest.items()}


def _spans(name: str, text: str) -> list[Span]:
    start = r"(?<![a-z0-9])" if name.isascii() else ""
    return [match.span() for match in re.finditer(rf"{start}{name}(?![a-z0-9])", text, _FLAGS)]


def _of_the_year(vehicles: list[Vehicle], text: str) -> list[Vehicle]:
    years = re.findall(r"\b(?:19|20)\d\d\b(?! ?(?:km|公里|年\d))", text, re.ASCII)
    return [vehicle for vehicle in vehicles if not years or str(vehicle.year) in years]


async def find_vehicle(ctx: Context, name: str) -> Vehicle:
    named = (await vehicles_in(ctx.db, normalise(name))).values()
    found = list({vehicle.plate: vehicle for some in named for vehicle in some}.values())
    if not found:
        raise NotFound("vehicle.unknown", name=name)
    if found[1:]:
        raise Unclear("vehicle.several", name=name, plates=[v.plate for v in found[:_MOST_SHOWN]])
    return found[0]
