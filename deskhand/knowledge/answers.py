"""Help pages that staff write at the desk. No import replaces or removes one."""

import re
from datetime import datetime

from deskhand.core.errors import Missing
from deskhand.core.model import Record
from deskhand.db.connection import Connection, Queryable
from deskhand.knowledge.documents import one_section
from deskhand.knowledge.storage import remove_document, store_document


class Answer(Record, frozen=True):
    id: str
    pack: str
    title: str
    text: str
    keywords: str
    written_by: str
    written_at: datetime

    @property
    def document(self) -> str:
        """With neither a file's ending nor a site's beginning, it is no imported document's name."""
        return f"answers/{self.id}"


async def add(db: Connection, pack: str, title: str, text: str, keywords: str, by: str) -> Answer:
    [row] = await db.fetch(
        """
        INSERT INTO knowledge.answers (pack, title, text, keywords, written_by)
        VALUES ($1, $2, $3, $4, $5) RETURNING *
        """,
        pack,
        title,
        text,
        keywords,
        by,
    )
    return await _published(db, Answer(**row))


async def change(
    db: Connection, answer_id: str, title: str, text: str, keywords: str, by: str
) -> Answer:
    answer = await _one(
        db,
        """
        UPDATE knowledge.answers
        SET title = $2, text = $3, keywords = $4, written_by = $5, written_at = now()
        WHERE id = $1 RETURNING *
        """,
        answer_id,
        title,
        text,
        keywords,
        by,
    )
    return await _published(db, answer)


async def remove(db: Connection, answer_id: str) -> None:
    answer = await _one(db, "DELETE FROM knowledge.answers WHERE id = $1 RETURNING *", answer_id)
    await remove_document(db, answer.pack, answer.document)


async def get(db: Queryable, answer_id: str) -> Answer:
    return await _one(db, "SELECT * FROM knowledge.answers WHERE id = $1", answer_id)


async def every(db: Queryable) -> list[Answer]:
    """The last written first."""
    rows = await db.fetch("SELECT * FROM knowledge.answers ORDER BY written_at DESC")
    return [Answer(**row) for row in rows]


async def _one(db: Queryable, query: str, answer_id: str, *more: str) -> Answer:
    if row := await db.fetchrow(query, answer_id, *more):
        return Answer(**row)
    raise Missing(f"There is no answer {answer_id!r}. Somebody may have removed it.")


async def _published(db: Connection, answer: Answer) -> Answer:
    keywords = re.split(r"[,，、\n]", answer.keywords)
    document = one_section(answer.document, answer.title, answer.text, keywords)
    await store_document(db, answer.pack, document)
    return answer
