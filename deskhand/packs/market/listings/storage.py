"""Storing listings, a batch at a time."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice

from deskhand import Json, Queryable
from deskhand.packs.market.glossary import fold, matches_in
from deskhand.packs.market.listings.tagging import is_telling, tags_of
from deskhand.packs.market.listings.terms import marked, terms_for
from deskhand.sdk.knowledge import VectorIndex

BATCH = 1000
MAX_TITLE = 300  # characters
MAX_DETAILS = 600

_SIZE = re.compile(r"\b(?:\d?x*[sml]|\dx|\d[\w.]*|size)\b|\W+")
BY_MEANING = VectorIndex(
    table="market.listings", column="title", embeddings="market.embeddings", key="listing_id"
)
_FORGET_RETITLED = """
DELETE FROM market.embeddings e
USING market.listings l
JOIN jsonb_populate_recordset(NULL::market.listings, $1) new
    USING (platform, listing_id, variant)
WHERE e.listing_id = l.id AND l.title <> new.title
"""
_COLUMNS = (
    *("title", "brand", "url", "price", "currency", "rating", "sold", "in_stock"),
    *("family", "kinds", "traits", "hints", "details"),
)
_UPSERT = f"""
INSERT INTO market.listings (platform, listing_id, variant, {", ".join(_COLUMNS)}, terms)
SELECT platform, listing_id, variant, {", ".join(_COLUMNS)}, array_to_tsvector(words)
FROM ROWS FROM (
    jsonb_populate_recordset(NULL::market.listings, $1), jsonb_to_recordset($1) AS (words text[])
)
ON CONFLICT (platform, listing_id, variant) DO UPDATE SET
    {", ".join(f"{column} = excluded.{column}" for column in _COLUMNS)},
    terms = excluded.terms, imported_at = now()
"""


@dataclass(frozen=True, kw_only=True)
class Listing:
    platform: str
    id: str
    variant: str = ""
    title: str
    price: Decimal | None = None
    currency: str | None = None
    rating: float | None = None  # out of 5
    sold: int | None = None
    in_stock: bool = True
    brand: str | None = None
    url: str | None = None
    categories: Sequence[str] = ()  # the widest first
    attributes: Mapping[str, str] = field(default_factory=dict)
    description: str = ""


def platform_name(written: str) -> str:
    return " ".join(fold(written).split())


async def store_listings(db: Queryable, listings: Iterable[Listing]) -> int:
    """Returns how many different ones there were. `db` must be in a transaction."""
    rest = iter(listings)
    # Until this commits, a worker would see the old titles and store vectors for them.
    await db.execute("LOCK TABLE market.embeddings IN SHARE ROW EXCLUSIVE MODE")
    has_vectors = await db.fetchval("SELECT EXISTS (SELECT FROM market.embeddings)")
    # Of a listing that is repeated the last counts, and one statement cannot store it twice.
    while batch := {(one.platform, one.id, one.variant): one for one in islice(rest, BATCH)}:
        rows = [_row(one) for one in batch.values()]
        if has_vectors:
            await db.execute(_FORGET_RETITLED, rows)
        await db.execute(_UPSERT, rows)
    await db.execute(
        """
        DELETE FROM market.platforms;
        INSERT INTO market.platforms
        SELECT platform, count(*), array_remove(array_agg(DISTINCT currency), NULL),
               bool_and(listing_id LIKE 'demo-%')
        FROM market.listings GROUP BY 1;
        -- Every search would read through the terms that the index has yet to file.
        SELECT gin_clean_pending_list('market.listings_by_term');
        ANALYZE market.listings
        """
    )
    stored: int = await db.fetchval(
        "SELECT count(*) FROM market.listings WHERE imported_at = now()"
    )
    return stored


def _details(one: Listing) -> str:
    """What best says what the thing is comes first, since a reader may get only the beginning."""
    pairs = [(f"{name}: {value}", is_telling(name)) for name, value in one.attributes.items()]
    parts = [
        " > ".join(one.categories[-2:]),
        one.variant and f"variant: {one.variant}",
        *(pair for pair, tells in pairs if tells and not pair.endswith(f": {one.variant}")),
        # Many a description only repeats the title.
        "" if one.title[:40] in one.description[:100] else one.description.strip()[:240],
        *(pair for pair, tells in pairs if not tells),
    ]
    return " ".join("; ".join(filter(None, parts)).split())[:MAX_DETAILS]


def _row(one: Listing) -> Json:
    title = " ".join(one.title.split())[:MAX_TITLE]
    tags = tags_of(title, one.categories, one.brand or "", one.attributes, one.description)
    words = " ".join([title, one.brand or "", *one.categories[-1:]])
    terms = terms_for(words, tags.kinds, tags.traits, tags.hints)
    terms |= {f"@{one.platform}", *marked("=", tags.sure)}
    as_given = (
        "platform",
        "variant",
        "brand",
        "url",
        "price",
        "currency",
        "rating",
        "sold",
        "in_stock",
    )
    return {name: getattr(one, name) for name in as_given} | {
        "listing_id": one.id,
        "title": title,
        "family": _family(title),
        "kinds": tags.kinds,
        "traits": tags.traits,
        "hints": tags.hints,
        "details": _details(one),
        "words": terms,
    }


def _family(title: str) -> int:
    """The same for titles that differ only in colour or size."""
    text = fold(title)
    for match in reversed(matches_in(text)):
        if match.concept.kind == "colour":
            text = text[: match.start] + text[match.end :]
    digest = hashlib.blake2b((_SIZE.sub("", text) or title).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
