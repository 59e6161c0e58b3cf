"""Matching conversations by what staff type: a customer, an order or any words.

`deskhand.desk.search.match_for` gives a `Match`, and any query can then use its condition.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import asyncpg

from deskhand.db.connection import Pool, Queryable

_MOST_LISTED = 3000  # what has more matches is soon met, in whatever order one looks
_SHORTEST_PREFIX = 4  # so that "refund" finds "refunded", and "cat" does not find "category"

_SAYING = "SELECT deskhand.conversations_saying($1::text::tsquery, $2)"
_THEIRS = """
    SELECT ARRAY(SELECT id FROM unnest($1::text[]) customer, LATERAL (
        SELECT id FROM deskhand.conversations WHERE customer_id = customer OFFSET 0
    ) own LIMIT $2)
"""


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
    """What is rare is listed, for a query to look up. What is common is tested row by row."""

    conversations: Sequence[str] = ()
    customers: Sequence[str] = ()  # all of whose conversations match
    query: str | None = None  # the words, as a tsquery
    has_common_customers: bool = False
    has_common_words: bool = False

    def condition(self, values: Parameters, conversation: str, customer: str) -> str:
        """SQL, given the columns that hold a conversation's id and its customer's."""
        either = [_among(values, conversation, self.conversations)]
        if self.has_common_customers:
            either.append(_among(values, customer, self.customers))
        if self.has_common_words:
            either.append(self._is_said(values, f"w.conversation_id = {conversation}"))
        return f"({' OR '.join(either)})"

    def request_condition(self, values: Parameters, request: str, customer: str) -> str:
        """The same for one request, given the alias of its row. The words must be its own."""
        conversation = f"{request}.conversation_id"
        own = f"w.conversation_id = {conversation} AND w.request_id = {request}.id"
        fits = f"({_among(values, customer, self.customers)} OR {self._is_said(values, own)})"
        if self.has_common_words:
            return fits
        return f"{self.condition(values, conversation, customer)} AND {fits}"

    def _is_said(self, values: Parameters, where: str) -> str:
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
    query = " & ".join(map(_term, words)) or None
    saying, theirs = await _listed(db, _SAYING, query), await _listed(db, _THEIRS, customers)
    return Match(
        conversations=list({*named, *(saying or ()), *(theirs or ())}),
        customers=customers,
        query=query,
        has_common_customers=theirs is None,
        has_common_words=saying is None,
    )


async def _listed(db: Queryable, query: str, wanted: Sequence[str] | None) -> list[str] | None:
    """None if there are too many."""
    found: list[str] = await db.fetchval(query, wanted, _MOST_LISTED) if wanted else []
    return found if len(found) < _MOST_LISTED else None


def _term(word: str) -> str:
    """`words_of` leaves no quote or backslash. A lone Chinese character is found by its pairs."""
    is_lone_character = len(word) == 1 and word >= "\u3040"
    is_prefix = is_lone_character or (word.isalpha() and len(word) >= _SHORTEST_PREFIX)
    return f"'{word}':*" if is_prefix else f"'{word}'"
