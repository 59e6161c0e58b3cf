"""The repairs that a quote is asked for: by id and quantity, or in words."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from deskhand import Args, Context, Markdown, Name, NotFound, Voice
from deskhand.packs.workshop.operations import Operation, closest, operations
from deskhand.packs.workshop.repair_names import INSPECTION, Named, named_in
from deskhand.packs.workshop.vehicles import Texts
from deskhand.sdk.dialogue import MOST_OPTIONS
from deskhand.sdk.text import matches, normalise

MOST_REPAIRS = 20
MOST_OF_ONE = 99


class Wanted(Args, frozen=True):
    id: Name
    quantity: int = Field(default=1, ge=1, le=MOST_OF_ONE)


Repairs = Annotated[list[Wanted | Name], Field(min_length=1, max_length=MOST_REPAIRS)]


def as_text(code: str, quantity: int) -> str:
    """For where only text fits, such as a mention or a choice. `read` takes it exactly."""
    return code if quantity == 1 else f"{quantity} × {code}"


def label(name: Texts, quantity: int, say: Voice) -> Markdown:
    one = say.pick(name)
    return say.spell(one) if quantity == 1 else say("repair.times", name=one, count=quantity)


def read(given: Wanted | str, known: Sequence[Operation]) -> list[Named]:
    """What one entry of a list of repairs names. A road test is nothing: every order ends with one."""
    by_code = {one.code.casefold(): one for one in known}
    if isinstance(given, Wanted):
        return [Named(0, 0, given.id, by_code.get(given.id.casefold()), given.quantity)]
    exact = re.fullmatch(r"(?:([1-9]\d?) × )?(.+)", given)
    if exact and (operation := by_code.get(exact[2].casefold())):
        return [Named(0, 0, given, operation, int(exact[1] or 1))]
    named = named_in(f"replace {normalise(given)}", known)
    if any(one.name for one in named) or matches([INSPECTION], given):
        return named
    return [Named(0, 0, given)]


async def find_repairs(ctx: Context, given: Sequence[Wanted | str]) -> list[tuple[Operation, int]]:
    """Each with its quantity. None of them may be in doubt."""
    known, say = await operations(ctx.db), ctx.say
    found: dict[str, tuple[Operation, int]] = {}
    named = [one for entry in given for one in read(entry, known)]
    for one in named or [Named(0, 0, str(given[0]))]:
        if one.operation is None:
            likely = (closest(known, one.words) or known)[:MOST_OPTIONS]
            offered = [say("part.label", name=say.pick(op.name), sku=op.code) for op in likely]
            raise NotFound("repair.unknown", name=one.words, known=offered or None)
        if one.quantity is None:
            raise NotFound("repair.uncounted", name=one.words, code=one.operation.code)
        _, earlier = found.get(one.operation.code, (None, 0))
        found[one.operation.code] = one.operation, max(_times(one.operation, one.quantity), earlier)
    return list(found.values())


def _times(operation: Operation, quantity: int) -> int:
    """Of a job that a car needs only once, a quantity can only be that of its parts."""
    if operation.per_item is not False:
        return quantity
    if quantity not in (1, *operation.pieces):
        raise NotFound("repair.only_once", code=operation.code, count=quantity)
    return 1
