"""Giving every passage a vector from the current model, in a worker's background."""

import asyncio
import logging
import time
from collections.abc import Mapping, Sequence

import asyncpg

from deskhand.db.connection import Pool
from deskhand.knowledge.embedder import BATCH, Embedder, EmbeddingFailure, Vector, embedder_for
from deskhand.knowledge.vectors import pgvector_schema
from deskhand.settings import Settings

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.0
SET_ASIDE_SECONDS = 600.0


async def keep_embedded(pool: Pool, settings: Settings) -> None:
    """Runs until it is cancelled, through any outage. With no embedding model it returns at once."""
    embedder = embedder_for(settings)
    if embedder is None:
        return
    try:
        await Indexer(pool, embedder, settings.model_timeout).run(settings.model_cooldown)
    finally:
        await embedder.close()


class Indexer:
    _tables = ("knowledge.passages", "knowledge.embeddings")  # the rows, and their vectors
    # Whether a row still has the text that was embedded. Passages never change.
    _is_current = "true"

    def __init__(self, pool: Pool, embedder: Embedder, timeout: float) -> None:
        self._pool = pool
        self._embedder = embedder
        self._timeout = timeout
        self._is_prepared = False
        self._refused: dict[int, float] = {}

    async def run(self, cooldown: float) -> None:
        trouble = None
        while True:
            try:
                await self.catch_up()
                trouble = None
            except Exception as error:
                cause = str(error) if isinstance(error, EmbeddingFailure) else type(error).__name__
                if cause != trouble:
                    logger.warning("Passages cannot be embedded for now: %s", cause)
                trouble = cause
            await asyncio.sleep(cooldown if trouble else POLL_SECONDS)

    async def catch_up(self) -> None:
        if not self._is_prepared:
            await self._prepare()
            self._is_prepared = True
        now = time.monotonic()
        self._refused = {k: at for k, at in self._refused.items() if now - at < SET_ASIDE_SECONDS}
        while texts := await self._waiting():
            await self._embed(texts)

    async def _prepare(self) -> None:
        if await pgvector_schema(self._pool) is None:
            try:
                await self._pool.execute("CREATE EXTENSION IF NOT EXISTS vector SCHEMA knowledge")
            except asyncpg.UniqueViolationError:
                pass  # another worker has just created it
            except asyncpg.PostgresError as error:
                raise EmbeddingFailure(
                    f"{error.args[0]}. Install pgvector and run CREATE EXTENSION vector as a superuser"
                ) from None
        scale = await self._embedder.measure(self._timeout)
        # A local server can put another model behind the same name.
        _, embeddings = self._tables
        await self._pool.execute(
            f"DELETE FROM {embeddings} WHERE space = $1 AND cardinality(embedding) <> $2",
            self._embedder.space,
            scale.size,
        )

    async def _waiting(self) -> dict[int, str]:
        rows = await self._pool.fetch(
            """
            SELECT p.id, concat_ws(E'\n', title, section, nullif(keywords, ''), text) AS text
            FROM knowledge.passages p JOIN knowledge.documents d ON d.id = document_id
            WHERE p.id <> ALL($2)
              AND NOT EXISTS (SELECT FROM knowledge.embeddings WHERE passage_id = p.id AND space = $1)
            ORDER BY p.id LIMIT $3
            """,
            self._embedder.space,
            list(self._refused),
            BATCH,
        )
        return {row["id"]: row["text"] for row in rows}

    async def _embed(self, texts: Mapping[int, str]) -> None:
        try:
            vectors = await self._embedder.embed(list(texts.values()), self._timeout)
        except EmbeddingFailure as failure:
            await self._embedder.measure(self._timeout)  # raises if the endpoint is at fault
            await self._single_out(texts, failure)
            return
        await self._store(texts, vectors)

    async def _store(self, texts: Mapping[int, str], vectors: Sequence[Vector]) -> None:
        rows, embeddings = self._tables
        await self._pool.execute(
            f"""
            INSERT INTO {embeddings} SELECT id, $2, new.embedding
            FROM jsonb_to_recordset($1) new (id bigint, text text, embedding real[])
            JOIN {rows} own USING (id) WHERE {self._is_current}
            FOR KEY SHARE OF own ON CONFLICT DO NOTHING
            """,
            [
                {"id": key, "text": text, "embedding": vector}
                for (key, text), vector in zip(texts.items(), vectors, strict=True)
            ],
            self._embedder.space,
        )

    async def _single_out(self, texts: Mapping[int, str], failure: EmbeddingFailure) -> None:
        """A passage that the provider refuses must not hold up those after it."""
        for key, text in texts.items():
            if len(texts) > 1:
                await self._embed({key: text})
            else:
                logger.warning("Passage %d is set aside and will be tried again: %s", key, failure)
                self._refused[key] = time.monotonic()
