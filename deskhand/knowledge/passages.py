"""Reading passages back, with what is needed to cite them."""

from collections.abc import Sequence
from datetime import datetime

from pydantic import Field

from deskhand.core.model import Record
from deskhand.core.text import Language
from deskhand.db.connection import Queryable


class Passage(Record, frozen=True):
    document: str  # the name it was stored under
    title: str
    section: str  # empty for text above the first heading
    part: int
    language: Language
    text: str
    stored_at: datetime
    score: float = 0.0
    keywords: str = Field(default="", exclude=True)

    @property
    def url(self) -> str | None:
        """A document from the web is stored under its address."""
        return self.document if self.document.startswith(("http://", "https://")) else None


_CLOSING = " ?.!:。"
_COLUMNS = (
    "d.name AS document, d.title, d.language, d.stored_at, p.section, p.part, p.text, p.keywords"
)


async def load(db: Queryable, ids: Sequence[int]) -> dict[int, Passage]:
    rows = await db.fetch(
        f"""
        SELECT p.id, {_COLUMNS}
        FROM knowledge.passages p JOIN knowledge.documents d ON d.id = document_id WHERE p.id = ANY($1)
        """,
        ids,
    )
    return {row["id"]: Passage(**row) for row in rows}


async def under_heading(db: Queryable, pack: str, words: str, language: Language) -> list[Passage]:
    """The section that has just these words as its heading, with or without "Title: " before it."""
    rows = await db.fetch(
        f"""
        SELECT p.id, {_COLUMNS}
        FROM knowledge.passages p JOIN knowledge.documents d ON d.id = document_id
        WHERE d.pack = $1 AND $2 <> '' AND lower($2) IN (
            rtrim(lower(normalize(p.section, NFKC)), $3),
            rtrim(lower(normalize(d.title || ': ' || p.section, NFKC)), $3)
        )
        ORDER BY d.language <> $4, d.name, p.section_no, p.part LIMIT 2
        """,
        pack,
        words.rstrip(_CLOSING),
        _CLOSING,
        language,
    )
    translated = await translations(db, [row["id"] for row in rows], language)
    found = (translated.get(row["id"], Passage(**row)) for row in rows)
    # Two languages may spell a heading alike, and then lead to one passage.
    once = {(one.document, one.text): one for one in found}
    return [one.model_copy(update={"score": 1.0}) for one in once.values()]


async def translations(db: Queryable, ids: Sequence[int], language: Language) -> dict[int, Passage]:
    """The same place in a document of the same family, if the two have as many sections."""
    rows = await db.fetch(
        f"""
        SELECT DISTINCT ON (found.id) found.id, {_COLUMNS}
        FROM knowledge.passages found
        JOIN knowledge.documents source ON source.id = found.document_id
        JOIN knowledge.documents d
          ON (d.pack, d.family, d.sections) = (source.pack, source.family, source.sections)
        JOIN knowledge.passages p ON p.document_id = d.id AND p.section_no = found.section_no
        WHERE found.id = ANY($1) AND source.language <> $2 AND d.language = $2
        ORDER BY found.id, abs(p.part - found.part), p.id
        """,
        ids,
        language,
    )
    return {row["id"]: Passage(**row) for row in rows}
