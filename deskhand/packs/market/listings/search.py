"""Searching one platform's listings, in SQL."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from deskhand import Queryable
from deskhand.packs.market.glossary import concepts, kind_of
from deskhand.packs.market.listings.candidates import Candidate
from deskhand.packs.market.listings.terms import (
    NEVER,
    Need,
    any_of,
    being,
    stating,
    term,
    touching,
    written,
)
from deskhand.packs.market.reading.phrases import Phrase

POOL = 2000  # matches that are scored. If there are more, so are as many of the most promising
RANKED = 300  # rows, among which the variants of one thing are then folded
FAR_DEARER = Decimal("1.5")  # times the price, at which a look-alike no longer hides a cheaper one
MAX_TITLE = 200
NUDGE = 0.06  # for a remembered like, which is too little to outrank a better match
ADULT = "adults only"  # such goods are shown only to those who ask for them
OPPOSITES = {"men": "women", "women": "men"}

_SEARCH = """
WITH passing AS NOT MATERIALIZED (
    SELECT id, family, rating, terms, price * usd AS usd
    FROM market.listings LEFT JOIN market.rates USING (currency)
    WHERE {scope} AND terms @@ $1::tsquery AND in_stock
      AND ($2::numeric IS NULL OR round(price * usd, 2) <= $2)
      AND ($3::numeric IS NULL OR round(price * usd, 2) >= $3)
      AND ($4::real IS NULL OR rating >= $4)
), pool AS (
    SELECT * FROM passing LIMIT {pool}
), scored AS (
    SELECT id, family, rating, usd::float8, ({relevance})::float8 AS relevance,
           ({liking})::float8 AS liking
    FROM (
        SELECT * FROM pool UNION ALL (
            SELECT * FROM passing
            WHERE (SELECT count(*) FROM pool) = {pool} AND terms @@ $7::tsquery
              AND id NOT IN (SELECT id FROM pool)
            LIMIT {pool}
        )
    ) both_kinds
), ranked AS (
    SELECT id, family, relevance, usd,
           relevance + liking + coalesce(rating, 4) / 20 - $5::float8 * ln(1 + coalesce(usd, 20)) AS rank
    FROM scored ORDER BY rank DESC, id LIMIT {ranked} + 1
), folded AS (
    SELECT * FROM (
        SELECT *, count(*) OVER () AS ranked, row_number() OVER better AS place,
               min(usd) OVER better AS least_above
        FROM ranked WINDOW better AS (
            PARTITION BY family ORDER BY rank DESC, id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        )
    ) placed WHERE place = 1 OR least_above > usd * {far_dearer}
)
SELECT l.id AS key, platform, listing_id AS id, left(title, {title}) AS title, brand, price, currency,
       round(rating::numeric, 2)::float8 AS rating, sold, imported_at AS as_of, kinds, traits, hints,
       relevance, ranked, tsvector_to_array(terms) AS terms
FROM (SELECT * FROM folded ORDER BY rank DESC, id LIMIT $6::int + 1) best JOIN market.listings l USING (id)
ORDER BY rank DESC, l.id
"""


@dataclass(frozen=True, kw_only=True)
class Search:
    platform: str
    phrase: Phrase
    names: Sequence[str] = ()  # other words for it, of which any one will do
    require: Sequence[str] = ()
    exclude: Sequence[str] = ()
    remembered: Sequence[str] = ()
    price_usd_max: Decimal | None = None
    price_usd_min: Decimal | None = None
    min_rating: float | None = None
    limit: int = 20


@dataclass
class Hits:
    candidates: list[Candidate] = field(default_factory=list)
    truncated: bool = False


def subject_of(phrase: Phrase) -> list[Need]:
    """All that a listing must meet to be what the phrase names."""
    product = [any_of(map(being, phrase.products))] if phrase.products else []
    return [*product, *map(stating, phrase.musts)]


async def by_words(db: Queryable, search: Search) -> Hits:
    """All that may be the thing, the likeliest first. The picker decides which are."""
    phrase = search.phrase
    if search.names:
        # A product that only a part of its name makes known, as a "bottle warmer", is no lead.
        products = [] if phrase.musts else phrase.products
        return await _fetch(db, search, [any_of([*map(being, products), *_named(search)])])
    needs = subject_of(phrase)[: 1 if phrase.products else None]
    needs = needs or [stating(word) for word in phrase.likes[:1]]
    return await _fetch(db, search, needs) if needs else Hits()


def _named(search: Search) -> list[Need]:
    return [written(name) for name in search.names]


async def among(db: Queryable, search: Search, closeness: Mapping[int, float]) -> Hits:
    """Those of these listings that pass the filters, the closest first."""
    return await _fetch(db, search, [], closeness)


async def _fetch(
    db: Queryable,
    search: Search,
    needs: Sequence[Need],
    closeness: Mapping[int, float] | None = None,
) -> Hits:
    phrase, is_thrifty = search.phrase, "cheap" in search.phrase.likes
    arguments: list[object] = [
        " & ".join(_conditions(search, needs)),
        *(search.price_usd_max, search.price_usd_min, search.min_rating),
        0.12 if is_thrifty else 0.005,
        search.limit,
        _promising(search),
    ]

    def place(value: object) -> str:
        arguments.append(value)
        return f"${len(arguments)}"

    def total(weighted: Sequence[tuple[str, float]]) -> str:
        parts = (f"(terms @@ {place(q)}::tsquery)::int * {w:f}::float8" for q, w in weighted)
        return " + ".join(["0", *parts])

    scope, relevance = "true", "0.7 + " + total(_signs_of_relevance(search))
    if closeness is not None:
        keys = f"{place(list(closeness))}::bigint[]"
        scope = f"id = ANY({keys})"
        relevance += f" - 0.5 + ({place(list(closeness.values()))}::float8[])[array_position({keys}, id)] / 2"
    liking = total([(stating(word).tsquery, _worth(word)) for word in phrase.likes])
    sql = _SEARCH.format(
        scope=scope,
        relevance=relevance,
        liking=liking,
        pool=POOL,
        ranked=RANKED,
        title=MAX_TITLE,
        far_dearer=FAR_DEARER,
    )
    rows = await db.fetch(sql, *arguments)
    found = []
    for row in rows[: search.limit]:
        terms = set(row["terms"])
        missing = [word for word in phrase.musts if not stating(word).is_met_by(terms)]
        if phrase.products and not subject_of(phrase)[0].is_met_by(terms):
            missing = [*phrase.products, *missing]
        sure = [name[1:] for name in row["terms"] if name.startswith("=")]
        fields = {**row, "relevance": round(row["relevance"], 3)}
        found.append(Candidate(**fields, sure=sure, missing=missing))
    return Hits(found, len(rows) > search.limit or any(row["ranked"] > RANKED for row in rows))


def _conditions(search: Search, needs: Sequence[Need]) -> list[str]:
    wanted = [term(f"@{search.platform}"), *needs, *map(stating, search.require)]
    conditions = [need.tsquery for need in wanted]
    conditions += [f"!{touching(word).tsquery}" for word in search.exclude]
    if ADULT not in search.phrase.musts:
        conditions.append(f"!{stating(ADULT).tsquery}")
    for_whom = [word for word in search.phrase.likes if word in OPPOSITES]
    for word in for_whom if len(for_whom) == 1 else ():
        conditions.append(f"({stating(word).tsquery} | !{stating(OPPOSITES[word]).tsquery})")
    return conditions


def _promising(search: Search) -> str:
    """It surely is the product, and has something that the shopper would like."""
    likes = [
        word for word in (*search.phrase.likes, *search.remembered) if kind_of(word) != "ranking"
    ]
    needs = [
        any_of(being(name, "=") for name in search.phrase.products),
        any_of(map(stating, likes)),
    ]
    return " & ".join(need.tsquery for need in needs if need.ways) or NEVER.tsquery


def _signs_of_relevance(search: Search) -> list[tuple[str, float]]:
    phrase = search.phrase
    said = [*phrase.products, *phrase.musts, *phrase.likes, *search.require]
    asked = {name for word in said if word in concepts() for name in concepts()[word].lineage}
    signs = [(stating(word).tsquery, NUDGE) for word in search.remembered]
    if phrase.products:
        signs.append((any_of(being(name, "=") for name in phrase.products).tsquery, 0.3))
        signs += [(stating(word).tsquery, 0.25) for word in phrase.musts]
    signs += [(need.tsquery, 0.3) for need in _named(search)]
    # Nobody who asks for a coat means one for a dog, or for a child.
    if "pet" not in asked:
        signs.append((stating("pet").tsquery, 0.4 if asked & {"dog", "cat"} else -0.5))
    if not asked & {"children", "toy"}:
        adults = any_of(map(stating, OPPOSITES)).tsquery
        signs.append((f"{stating('children').tsquery} & !{adults}", -0.2))
    return signs


def _worth(word: str) -> float:
    return 0.1 if kind_of(word) in ("quality", None) else 0.3
