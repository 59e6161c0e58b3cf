"""Nearest passages by meaning, in pgvector."""

from deskhand.db.connection import Queryable
from deskhand.knowledge.embedder import Scale, Vector


async def pgvector_schema(db: Queryable) -> str | None:
    """Where the extension is installed, quoted. Some hosts keep it off the search path."""
    query = "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector'"
    schema: str | None = await db.fetchval(query)
    return schema


async def nearest(
    db: Queryable, pack: str, space: str, vector: Vector, scale: Scale, limit: int
) -> dict[int, float]:
    """Passage ids, nearest first, each with a closeness: 0 if unrelated, 1 if the same."""
    schema = await pgvector_schema(db)
    if schema is None:
        return {}
    rows = await db.fetch(
        f"""
        SELECT passage_id, {schema}.cosine_distance(
            embedding::{schema}.vector, (SELECT $3::real[]::{schema}.vector)
        ) AS distance
        FROM knowledge.embeddings
        JOIN knowledge.passages p ON p.id = passage_id
        JOIN knowledge.documents d ON d.id = document_id
        WHERE pack = $1 AND space = $2 AND cardinality(embedding) = cardinality($3::real[])
        ORDER BY distance, passage_id LIMIT $4
        """,
        pack,
        space,
        vector,
        limit,
    )
    return {key: max(0.0, 1 - distance / (1 - scale.floor)) for key, distance in rows}
