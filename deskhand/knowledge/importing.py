"""Importing a pack's documents from a file or a folder."""

from deskhand.core.errors import InvalidInput
from deskhand.core.text import clean
from deskhand.db.connection import Queryable
from deskhand.importing.job import Job
from deskhand.knowledge.documents import SUFFIXES, find_documents, find_skipped, read_document
from deskhand.knowledge.storage import store_document

MAX_DOCUMENTS = 20_000


async def import_documents(db: Queryable, pack: str, job: Job) -> int:
    """A document replaces the one of its name: its path within the folder, or its file's name."""
    found = find_documents(job.path)
    skipped = find_skipped(job.path) if job.path.is_dir() else {}
    if not found and not skipped:
        raise InvalidInput(f"{job.path} holds no {', '.join(SUFFIXES)} file. Check the path.")
    if len(found) > MAX_DOCUMENTS:
        raise InvalidInput(f"{job.path} holds over {MAX_DOCUMENTS:,} documents. Name a subfolder.")
    for name, reason in skipped.items():
        job.report.problem(None, f"{clean(name)} was skipped: {reason}")
    imported = 0
    for name, path in found.items():
        try:
            document = read_document(name, path)
        except InvalidInput as error:
            if not job.path.is_dir():
                raise
            job.report.problem(None, str(error))
            continue
        await store_document(db, pack, document)
        if document.left_out:
            job.report.problem(None, document.left_out)
        imported += 1
        if imported % 100 == 0:
            job.progress(f"Processed {imported:,} of {len(found):,} documents")
    return imported
