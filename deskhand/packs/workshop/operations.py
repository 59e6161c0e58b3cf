"""The repairs that the workshop offers."""

from collections.abc import Sequence
from decimal import Decimal

from pydantic import BaseModel, Field

from deskhand import Queryable
from deskhand.packs.workshop.vehicles import Texts
from deskhand.sdk.knowledge import terms_of


class Operation(BaseModel):
    code: str
    name: Texts
    cues: str  # a pattern for what else it is called
    trade: str
    hours: Decimal
    labour: Decimal | None = None
    per_item: bool | None = None
    pieces: list[int] = Field(default_factory=list)  # how many it takes of each of its parts


async def operations(db: Queryable) -> list[Operation]:
    """The most often ordered first."""
    rows = await db.fetch(
        """
        SELECT o.*, ARRAY(SELECT quantity FROM workshop.operation_parts WHERE operation = code) AS pieces
        FROM workshop.operations o
        LEFT JOIN (SELECT operation, count(*) FROM workshop.items GROUP BY 1) used ON operation = code
        WHERE NOT is_retired ORDER BY used.count DESC NULLS LAST, code
        """
    )
    return [Operation(**row) for row in rows]


def closest(known: Sequence[Operation], words: str) -> list[Operation]:
    """Those that share any of these words, the likeliest first. A rarer word counts for more."""
    said = set(terms_of(words))
    shared = {
        one.code: said.intersection(terms_of(" ".join([one.code, *one.name.values()])))
        for one in known
    }
    having = {term: sum(term in terms for terms in shared.values()) for term in said}
    return sorted(
        (one for one in known if shared[one.code]),
        key=lambda one: -sum(1 / having[term] for term in shared[one.code]),
    )
