"""Vehicles, and finding them by the words that staff use."""

import re

from pydantic import BaseModel

from deskhand import Context, Markdown, NotFound, Queryable, Unclear, Voice
from deskhand.sdk.text import Language, normalise

Texts = dict[Language, str]
Span = tuple[int, int]

GAP = "[-·• ]"  # within a plate
_FLAGS = re.IGNORECASE | re.ASCII
_MOST_SHOWN = 6
_MOST_MODELS = 100  # listed in a prompt


class Vehicle(BaseModel):
    plate: str
    vin: str | None
    year: int | None
    make: str
    model: str
    platform: str
    mileage: int | None
    fault_codes: list[str] | None

    @property
    def name(self) -> str:
        return " ".join(str(part) for part in (self.year, self.make, self.model) if part)

    def label(self, say: Voice) -> Markdown:
        return say("vehicle.label" if self.year else "vehicle.label_no_year", **dict(self))

    def takes(self, fits: str) -> bool:
        """Whether a part is for it that is listed for this platform or model."""
        own = (self.platform, self.model, f"{self.make} {self.model}")
        return fits.casefold() in map(str.casefold, own)


def bare(plate: str) -> str:
    return re.sub(GAP, "", plate).upper()


async def vehicles_in(db: Queryable, text: str) -> dict[Span, list[Vehicle]]:
    """What each name in the text could mean. A plate or a VIN outweighs a model's name."""
    rows = await db.fetch(
        """
        SELECT * FROM workshop.vehicles
        WHERE strpos($1, bare_plate) > 0 OR strpos($1, upper(vin)) > 0 OR strpos($2, upper(model)) > 0
        ORDER BY plate
        """,
        bare(text),
        text.upper(),
    )
    exact: dict[Span, list[Vehicle]] = {}
    by_model: dict[Span, list[Vehicle]] = {}
    for row in rows:
        vehicle = Vehicle(**row)
        for number in map(bare, filter(None, (vehicle.plate, vehicle.vin))):
            if number in bare(text):
                spaced = f"{GAP}?".join(map(re.escape, number))
                exact |= {span: [vehicle] for span in _spans(spaced, text)}
        make, model = re.escape(vehicle.make), re.escape(vehicle.model)
        is_a_count = vehicle.model.isdecimal() and len(vehicle.model) < 3  # as of a Mazda 2
        for span in _spans(f"{make} ?{model}" if is_a_count else f"(?:{make} ?)?{model}", text):
            by_model.setdefault(span, []).append(vehicle)
    # "Q5 Sportback" is not also a "Q5", nor "AB12 CDE" the plate "AB12".
    found = exact or {span: _of_the_year(some, text) for span, some in by_model.items()}
    return {
        span: some
        for span, some in found.items()
        if not any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in found)
    }


async def models_on_file(db: Queryable) -> list[str]:
    """Each with its years. None if there are too many, since a part would pass for the whole."""
    rows = await db.fetch(
        """
        SELECT make || ' ' || model || coalesce(' (' || string_agg(DISTINCT year::text, ', ') || ')', '')
        FROM workshop.vehicles GROUP BY make, model ORDER BY make, model LIMIT $1
        """,
        _MOST_MODELS + 1,
    )
    return [] if rows[_MOST_MODELS:] else [name for (name,) in rows]


async def plates_in(db: Queryable, text: str) -> list[Span]:
    """Whatever has letters and digits where the plates on file have them."""
    shapes = await db.fetch(
        """
        SELECT DISTINCT regexp_replace(regexp_replace(upper(plate), '[A-Z]', 'A', 'g'), '[0-9]', '9', 'g')
        FROM workshop.vehicles
        WHERE bare_plate ~ '^[A-Z0-9]{5,}$' AND bare_plate ~ '[A-Z]' AND bare_plate ~ '[0-9]'
        """
    )
    marks = {"A": "[A-Z]", "9": "[0-9]"}
    patterns = ("".join(marks.get(mark, f"{GAP}?") for mark in shape) for (shape,) in shapes)
    found = (re.finditer(rf"\b{pattern}\b", text, re.ASCII) for pattern in patterns)
    return sorted({match.span() for matches in found for match in matches})


def _spans(name: str, text: str) -> list[Span]:
    start = r"(?:(?<![a-z0-9])|(?![a-z0-9]))"
    return [match.span() for match in re.finditer(rf"{start}{name}(?![a-z0-9])", text, _FLAGS)]


def _of_the_year(vehicles: list[Vehicle], text: str) -> list[Vehicle]:
    years = re.findall(r"\b(?:19|20)\d\d\b(?! ?(?:km|miles|公里|年\d))", text, re.ASCII)
    return [one for one in vehicles if not years or {str(one.year), one.model} & {*years}]


async def find_vehicle(ctx: Context, name: str) -> Vehicle:
    named = (await vehicles_in(ctx.db, normalise(name))).values()
    found = list({vehicle.plate: vehicle for some in named for vehicle in some}.values())
    if not found:  # only the make alone, since a "Volvo XC90" is not the one Volvo on file
        rows = await ctx.db.fetch(
            "SELECT * FROM workshop.vehicles WHERE upper(make) = upper($1) ORDER BY plate LIMIT $2",
            *(normalise(name), _MOST_SHOWN),
        )
        found = [Vehicle(**row) for row in rows]
    if not found:
        raise NotFound("vehicle.unknown", name=name)
    if found[1:]:
        plates = [f"{one.plate} ({one.name})" for one in found[:_MOST_SHOWN]]
        raise Unclear("vehicle.several", name=name, plates=plates)
    return found[0]
