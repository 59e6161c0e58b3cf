"""Keeping the index of names current. It takes seconds to build for a large catalogue, so it is stored."""

import asyncio
import hashlib
import inspect
import logging
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from uuid import UUID

from deskhand import Queryable, Settings
from deskhand.packs.store.products.names import Named, NameIndex
from deskhand.packs.store.products.packed import Packed
from deskhand.sdk.text import normalise

logger = logging.getLogger(__name__)

QUIET_SECONDS = 10

_MOST_ORDER_WORDS = 30_000
_VERSION = "SELECT version FROM store.names_version"
_STORED = """
    SELECT part, keys, members, numbers FROM store.name_index WHERE version = $1 AND code = $2
"""
# One statement, so that nobody reads a mixture of two indexes.
_STORE = """
    INSERT INTO store.name_index
    SELECT part, version, $2, keys, members, numbers
    FROM store.names_version,
         unnest($3::text[], $4::bytea[], $5::bytea[], $6::bytea[]) AS parts (part, keys, members, numbers)
    WHERE version = $1 ORDER BY part FOR SHARE OF names_version
    ON CONFLICT (part) DO UPDATE SET (version, code, keys, members, numbers)
        = (excluded.version, excluded.code, excluded.keys, excluded.members, excluded.numbers)
"""

_builder = ThreadPoolExecutor(1)
_indexes: dict[UUID, Future[NameIndex]] = {}


async def name_index(db: Queryable) -> NameIndex:
    return await index_at(db, await db.fetchval(_VERSION))


async def index_at(db: Queryable, version: UUID) -> NameIndex:
    """The stored one if it is of this very version. If not, the caller waits for a new one."""
    if version not in _indexes:
        if stored := await db.fetch(_STORED, version, _CODE):
            parts = {part: Packed(*packed) for part, *packed in stored}
            _begin(version, partial(NameIndex, parts))
        else:
            _begin(version, await _build_from(db))
    index = _indexes[version]
    return index.result() if index.done() else await asyncio.shield(asyncio.wrap_future(index))


async def store_index(db: Queryable) -> None:
    """For whoever has changed many names, so that the next customer does not wait."""
    version = await db.fetchval(_VERSION)
    if not await db.fetchval(f"SELECT EXISTS ({_STORED})", version, _CODE):
        parts = (await index_at(db, version)).parts
        packed = [part.stored for part in parts.values()]
        await db.execute(_STORE, version, _CODE, list(parts), *zip(*packed, strict=True))


async def keep_indexed(pool: Queryable, settings: Settings) -> None:
    """After a sync or an upgrade, once the names have stopped changing."""
    earlier = None
    while True:
        await asyncio.sleep(QUIET_SECONDS)
        try:
            version = await pool.fetchval(_VERSION)
            if version == earlier:
                await store_index(pool)
            earlier = version
        except Exception as error:
            logger.warning("The index of product names must wait: %s", type(error).__name__)


def _begin(version: UUID, make: Callable[[], NameIndex]) -> None:
    if version not in _indexes:  # messages that arrive meanwhile share the one build
        _indexes.clear()
        _indexes[version] = _builder.submit(make)


async def _build_from(db: Queryable) -> Callable[[], NameIndex]:
    products = await db.fetch(
        """
        SELECT product_id, category, array_remove(ARRAY[name, name_zh] || aliases, NULL),
               published, bool_or(listed_sku IS NOT NULL), array_agg(sku), jsonb_agg(options)
        FROM store.products WHERE published OR listed_sku IS NOT NULL GROUP BY 1, 2, 3, 4
        """
    )
    words = await db.fetch(
        "SELECT * FROM store.order_words ORDER BY kind DESC LIMIT $1", _MOST_ORDER_WORDS
    )
    items, shapes = ([w for kind, w in words if kind == own] for own in ("item", "shape"))
    return partial(NameIndex.of, (Named(*row) for row in products), items, shapes)


def _digest_of_code() -> str:
    here = Path(__file__)
    files = [*sorted(here.parent.glob("*.py")), here.parents[1] / "lexicon.yaml"]
    sources = (file.read_bytes() for file in [*files, Path(inspect.getfile(normalise))])
    return hashlib.sha256(b"".join([*sources, sys.byteorder.encode()])).hexdigest()


# An index that another release built may read names otherwise, so it is not used.
_CODE = _digest_of_code()
