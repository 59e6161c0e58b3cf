"""Matching conversations by what staff type: a customer, an order or any words.

`deskhand.desk.search.match_for` gives a `Match`, and any query can then use its condition.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import asyncpg

from deskhand.db.connection import Pool, Queryable

_MOST_LISTED = 3000  # messages. Words that are in more are soon met, in whatever order one looks
_SHORTEST_PREFIX = 4  # so that "refund" finds "refunded", and "cat" does not find "category"


class Parameters(list[object]):
    """A query's values, for one that is put together from parts."""

    def add(self, value: object) -> str:
        """Its placeholder."""
        self.append(value)
        return f"${len(self)}"


async def fetch_tailored(pool: Pool, query: str, values: Sequence[object]) -> list[asyncpg.Record]:
    """Planned for these very values, and not compiled, which would take longer than the query."""
    async with pool.acquire() as db, db.transaction(readonly=True):
        await db.execute("SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL jit = off")
        return await db.fetch(query, *values)


@dataclass(frozen=True)
class Match:
    customers: Sequence[str] = ()  # all of whose conversations match
    conversations: Sequence[str] = ()
    query: str | None = None  # a tsquery
    is_common: bool = False  # too many hold the words for `conversations` to list them

    def condition(self, values: Parameters, conversation: str, customer: str) -> str:
        """SQL, given the columns that hold a conversation's id and its customer's."""
        either = [_among(values, customer, self.customers)]
        either.append(_among(values, conversation, self.conversations))
        if self.is_common:
            either.append(self.is_said(values, f"w.conversation_id = {conversation}"))
        return f"({' OR '.join(either)})"

    def request_condition(self, values: Parameters, request: str, customer: str) -> str:
        """The same for one request, given the alias of its row. The words must be its own."""
        own = f"w.conversation_id = {request}.conversation_id AND w.request_id = {request}.id"
        said = self.is_said(values, own)
        if not self.is_common:
            said = f"{_among(values, f'{request}.conversation_id', self.conversations)} AND {said}"
        return f"({_among(values, customer, self.customers)} OR ({said}))"

    def is_said(self, values: Parameters, where: str) -> str:
        # As an aggregate, it reads these few rows and never the whole index of a common word.
        query = f"{values.add(self.query)}::text::tsquery"
        return f"(SELECT bool_or(w.words @@ (SELECT {query})) FROM deskhand.words w WHERE {where})"


def _among(values: Parameters, column: str, ids: Sequence[str]) -> str:
    """A subquery is hashed even in a cached plan, where `= ANY` would walk the list for each row."""
    return f"{column} IN (SELECT unnest({values.add(ids)}::text[]))" if ids else "false"


async def customers_with_id(db: Queryable, text: str) -> list[str]:
    """In any letter case."""
    rows = await db.fetch(
        """
        SELECT DISTINCT customer_id FROM deskhand.conversations
        WHERE deskhand.folded(customer_id) = deskhand.folded($1)
        """,
        text,
    )
    return [row["customer_id"] for row in rows]


async def match(db: Queryable, text: str, customers: Sequence[str]) -> Match:
    """Those customers' conversations, the one that has this id, and any with these words.

    The words must all be in one message or reply, in any order.
    """
    [(words, named)] = await db.fetch(
        """
        SELECT tsvector_to_array(deskhand.words_of($1)),
               ARRAY(SELECT id FROM deskhand.conversations WHERE id = $1
                     UNION SELECT conversation_id FROM deskhand.requests WHERE id = $1)
        """,
        text,
    )
    if not words:
        return Match(customers, named)
    query = " & ".join(map(_term, words))
    saying: list[str] = await db.fetchval(
        "SELECT deskhand.conversations_saying($1::text::tsquery, $2)", query, _MOST_LISTED
    )
    if len(saying) == _MOST_LISTED:
        return Match(customers, named, query, is_common=True)
    return Match(customers, list({*named, *saying}), query)


def _term(word: str) -> str:
    """`words_of` leaves no quote or backslash. A lone Chinese character is found by its pairs."""
    is_lone_character = len(word) == 1 and word >= "\u3040"
    is_prefix = is_lone_character or (word.isalpha() and len(word) >= _SHORTEST_PREFIX)
    return f"'{word}':*" if is_prefix else f"'{word}'"
