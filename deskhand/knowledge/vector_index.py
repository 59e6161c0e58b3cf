"""Searching a large table of a pack's by meaning, with an HNSW index in pgvector."""

import time
from dataclasses import dataclass

import asyncpg

from deskhand.db.connection import Pool, Queryable
from deskhand.knowledge.embedder import BATCH, Embedder, embedder_for
from deskhand.knowledge.indexing import SET_ASIDE_SECONDS, Indexer
from deskhand.knowledge.vectors import pgvector_schema
from deskhand.settings import Settings

_NEAREST = 400
_MOST_INDEXED = 2000  # dimensions, for pgvector's HNSW


@dataclass(frozen=True, kw_only=True)
class VectorIndex:
    table: str  # it has a rising `id bigint`
    column: str  # of the text
    embeddings: str  # a table of (`key`, space text, embedding real[]), keyed by the first two
    key: str

    async def keep_embedded(self, pool: Pool, settings: Settings) -> None:
        """For `Pack.background`. With no embedding model it returns at once."""
        if embedder := embedder_for(settings):
            indexer = _TableIndexer(self, pool, embedder, settings.model_timeout)
            await indexer.run(settings.model_cooldown)

    async def nearest(self, pool: Queryable, settings: Settings, query: str) -> dict[int, float]:
        """Ids with their closeness, up to 1. None with no model or pgvector, or in a transaction."""
        embedder = embedder_for(settings)
        if not (embedder and isinstance(pool, asyncpg.Pool)):
            return {}
        schema = await pgvector_schema(pool)
        if not (schema and (embedded := await embedder.embed_query(query, settings))):
            return {}
        vector, scale = embedded
        column, condition = _indexed(schema, embedder, len(vector))
        async with pool.acquire() as db, db.transaction():
            await db.execute(f"SET LOCAL hnsw.ef_search = {_NEAREST}")
            rows = await db.fetch(
                f"""
                SELECT {self.key}, {column} OPERATOR({schema}.<=>) $1::real[]::{schema}.vector AS distance
                FROM {self.embeddings} WHERE {condition} ORDER BY distance LIMIT {_NEAREST}
                """,
                vector,
            )
        return {key: 1 - distance / (1 - scale.floor) for key, distance in rows}


class _TableIndexer(Indexer):
    """It goes on from the last id, and only now and then looks back for changed texts."""

    def __init__(self, index: VectorIndex, pool: Pool, embedder: Embedder, timeout: float) -> None:
        super().__init__(pool, embedder, timeout)
        self._index, self._tables = index, (index.table, index.embeddings)
        self._is_current = f"own.{index.column}::text IS NOT DISTINCT FROM new.text"
        self._after, self._began = 0, time.monotonic()

    async def _prepare(self) -> None:
        await super()._prepare()
        schema, scale = await pgvector_schema(self._pool), self._embedder.scale
        assert schema is not None
        assert scale is not None
        column, condition = _indexed(schema, self._embedder, scale.size)
        if scale.size <= _MOST_INDEXED:
            await self._pool.execute(
                f"""
                CREATE INDEX IF NOT EXISTS nearest_{self._embedder.space}_{scale.size}
                ON {self._index.embeddings} USING hnsw ({column} {schema}.vector_cosine_ops)
                WHERE {condition}
                """
            )

    async def _waiting(self) -> dict[int, str]:
        if time.monotonic() - self._began > SET_ASIDE_SECONDS:
            self._after, self._began = 0, time.monotonic()
        index = self._index
        newest = await self._pool.fetchval(f"SELECT coalesce(max(id), 0) FROM {index.table}")
        rows = await self._pool.fetch(
            f"""
            SELECT id, {index.column} AS text FROM {index.table} own
            WHERE id > $2 AND id <> ALL($3) AND NOT EXISTS (
                SELECT FROM {index.embeddings} e WHERE e.{index.key} = own.id AND space = $1
            ) ORDER BY id LIMIT $4
            """,
            self._embedder.space,
            self._after,
            list(self._refused),
            BATCH,
        )
        self._after = rows[0]["id"] - 1 if rows else newest
        return {row["id"]: row["text"] for row in rows}


def _indexed(schema: str, embedder: Embedder, size: int) -> tuple[str, str]:
    """The index's expression and condition, which a query must repeat to the letter."""
    condition = f"space = '{embedder.space}' AND cardinality(embedding) = {size}"
    return f"(embedding::{schema}.vector({size}))", condition
