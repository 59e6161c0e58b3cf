"""A variant as a file lists it, whatever the file's format."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from deskhand import InvalidInput, Json
from deskhand.packs.store.importers.cells import slug_of

MAX_PRODUCT_ROWS = 500_000  # a catalogue is held in memory, to tell its variants apart


T = TypeVar("T")


@dataclass(slots=True)
class ListedVariant:
    row: int
    sku: str  # it may be blank, or another variant's too
    product_id: str
    name: str
    options: dict[str, str]
    fields: Json  # more columns of store.products; one left out keeps its stored value

    @property
    def slug(self) -> str:
        """The SKU for a variant with none of its own. An order's line, by its name, finds it."""
        return slug_of(" ".join([self.name, *self.options.values()]))


@dataclass(frozen=True)
class OtherColumns:
    """A file's columns that are, or once may have been, specifications, as `spec_name` writes them."""

    shown: Collection[str] = ()
    unshown: Collection[str] = ()  # ignored, private, or named with --column


def held(rows: Iterable[T]) -> list[T]:
    found = list(islice(rows, MAX_PRODUCT_ROWS + 1))
    if len(found) > MAX_PRODUCT_ROWS:
        raise InvalidInput(f"The file has over {MAX_PRODUCT_ROWS:,} products. Split it in several.")
    return found
