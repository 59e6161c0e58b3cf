"""What visitors may do in a day, counted in Postgres so that every process shares the count."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from deskhand.core.errors import TooFast
from deskhand.core.text import digest
from deskhand.db.connection import Connection, Queryable

# An office or a mobile carrier puts many people behind one address.
VISITORS_IN_A_NETWORK = 5

Counted = Literal["sessions", "messages", "guesses", "codes", "tokens"]

# A day begins with its first use. Rows are taken in one order, so that no two callers deadlock.
_ADD = """
    INSERT INTO deskhand.allowances AS old
    SELECT key, $2, now() + interval '1 day' FROM unnest($1::text[]) key ORDER BY key
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN old.expires_at > now() THEN greatest(old.used + $2, 0) ELSE greatest($2, 0) END,
        expires_at = CASE WHEN old.expires_at > now() THEN old.expires_at ELSE excluded.expires_at END
    RETURNING key, used, ceil(extract(epoch FROM expires_at - now()))::int AS seconds_left
"""


@dataclass(frozen=True)
class Allowance:
    of: Counted
    holder: str  # a visitor, a network, an email address, an order, or everybody
    most: int
    of_a_network: bool = False

    @property
    def key(self) -> str:
        return digest(self.of, self.holder)


async def of_visitor(db: Queryable, visitor_id: str, of: Counted, most: int) -> list[Allowance]:
    """Their own, and their network's, if they have come over HTTP."""
    shared = await of_network(db, visitor_id, of, most * VISITORS_IN_A_NETWORK)
    return [Allowance(of, visitor_id, most), *shared]


async def of_network(db: Queryable, visitor_id: str, of: Counted, most: int) -> list[Allowance]:
    rows = await db.fetch("SELECT network FROM deskhand.visitors WHERE id = $1", visitor_id)
    return [Allowance(of, row["network"], most, of_a_network=True) for row in rows]


def of_all_visitors(tokens: int) -> Allowance:
    return Allowance("tokens", "everybody", tokens)


def of_mailbox(email: str, of: Counted, most: int) -> Allowance:
    """A tag after "+" leads to the same mailbox."""
    name, _, domain = email.rpartition("@")
    return Allowance(of, f"{name.partition('+')[0]}@{domain}", most)


async def take(db: Connection, allowances: Sequence[Allowance]) -> None:
    """One from each, or else none from any. Raises `TooFast`."""
    by_key = {one.key: one for one in allowances}
    async with db.transaction():
        rows = await db.fetch(_ADD, list(by_key), 1)
        if spent := [(by_key[key], left) for key, used, left in rows if used > by_key[key].most]:
            # The one that lasts longest, since no earlier try can pass. In a tie, their own.
            one, left = max(spent, key=lambda pair: (pair[1], not pair[0].of_a_network))
            raise TooFast(f"{one.most} {one.of}", left, per="day", of_a_network=one.of_a_network)


async def add(db: Queryable, allowances: Sequence[Allowance], amount: int) -> None:
    """For what is known only afterwards. A negative amount gives back."""
    await db.execute(_ADD, [one.key for one in allowances], amount)


async def is_used_up(db: Queryable, allowances: Sequence[Allowance]) -> bool:
    rows = await db.fetch(
        "SELECT key, used FROM deskhand.allowances WHERE key = ANY($1) AND expires_at > now()",
        [one.key for one in allowances],
    )
    used = {row["key"]: row["used"] for row in rows}
    return any(used.get(one.key, 0) >= one.most for one in allowances)
