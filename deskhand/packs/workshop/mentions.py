"""Recognising vehicles, repairs, technicians and work orders in a message."""

import re
from collections.abc import Sequence

from deskhand import Mention, Queryable
from deskhand.packs.workshop.operations import operations
from deskhand.packs.workshop.repair_names import TAKEN, Named, after_its_verb, named_in
from deskhand.packs.workshop.repairs import as_text
from deskhand.packs.workshop.technicians import technicians
from deskhand.packs.workshop.vehicles import plates_in, vehicles_in

_ORDER = re.compile(r"\bWO-?(\d{1,12})\b", re.IGNORECASE | re.ASCII)
# A plate or a VIN that is not on file is still a vehicle, so that the reply can say so.
_NUMBER = re.compile(
    r"[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-Z][ ·]?[A-Z0-9]{5,6}\b"
    r"|\b[A-Z0-9]{17}\b",
    re.ASCII,
)


async def recognise(text: str, db: Queryable | None) -> list[Mention]:
    found = [Mention("work_order", f"WO-{m[1]}", *m.span()) for m in _ORDER.finditer(text)]
    numbers = [Mention("vehicle", match[0], *match.span()) for match in _NUMBER.finditer(text)]
    if db is None:
        return found + numbers
    for start, end in await plates_in(db, _without(text, found + numbers)):
        numbers.append(Mention("vehicle", text[start:end], start, end))
    vehicles = await _vehicles(text, db, numbers)
    found += vehicles
    for technician in await technicians(db):
        if match := technician.named_in(_without(text, found)):
            found.append(Mention("technician", technician.id, *match.span()))
    for one in named_in(_without(text, found), await operations(db)):
        if not _is_among_several(one, vehicles, text):
            # One that is in doubt keeps its words, so that the adviser can be asked about them.
            value = one.operation and one.quantity and as_text(one.operation.code, one.quantity)
            span = after_its_verb(text, *one.name) if one.name else (one.start, one.end)
            found.append(Mention("repair", value or one.words, *span, masks=bool(one.name)))
    return sorted(found, key=lambda mention: mention.start)


def _without(text: str, mentions: Sequence[Mention]) -> str:
    for one in mentions:
        text = text[: one.start] + TAKEN * (one.end - one.start) + text[one.end :]
    return text


async def _vehicles(text: str, db: Queryable, numbers: Sequence[Mention]) -> list[Mention]:
    """Beside a number that is not on file, a model's name must not stand for another car."""
    known = [
        Mention("model", text[slice(*span)], *span)
        if len(some) != 1
        else Mention("vehicle", some[0].plate, *span)
        for span, some in (await vehicles_in(db, text)).items()
    ]
    unknown = [n for n in numbers if not any(one.overlaps(n.start, n.end) for one in known)]
    has_a_plate = len(unknown) < len(numbers)
    return known if has_a_plate or not unknown else unknown


def _is_among_several(repair: Named, vehicles: Sequence[Mention], text: str) -> bool:
    """In a sentence about two cars, rules cannot tell whose repair it is, so it is asked for."""
    sentence = next(s for s in re.finditer(r"[^.!?;。\n]+", text) if s.end() > repair.start)
    return len({one.value for one in vehicles if one.overlaps(*sentence.span())}) > 1
