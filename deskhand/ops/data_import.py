"""Running an import: finding the pack that takes the file, and giving it one transaction."""

from pathlib import Path

from deskhand.core.errors import InvalidInput
from deskhand.db.connection import Pool
from deskhand.importing.job import Job, Report
from deskhand.knowledge.importing import import_documents
from deskhand.packs.loading.agent import Agent
from deskhand.packs.loading.registry import Registry
from deskhand.sdk.pack import Importer
from deskhand.sdk.tools import Context

KNOWLEDGE = "knowledge"  # every pack has documents


def importer_for(registry: Registry, kind: str, pack: str) -> tuple[Agent, Importer]:
    """`pack` is asked first; any other kind is found in whichever pack has it."""

    async def import_knowledge(ctx: Context, job: Job) -> int:
        return await import_documents(ctx.db, pack, job)

    if kind == KNOWLEDGE:
        return registry[pack], import_knowledge
    for agent in (registry[pack], *registry.agents.values()):
        if kind in agent.pack.importers:
            return agent, agent.pack.importers[kind]
    kinds = [kind for agent in registry.agents.values() for kind in agent.pack.importers]
    raise InvalidInput(f"Cannot import {kind!r}. Use one of: {', '.join([*kinds, KNOWLEDGE])}.")


def write_templates(agent: Agent, kind: str, folder: Path) -> list[Path]:
    """The files that were written. One that is there already is left as it is."""
    if kind not in agent.pack.templates:
        raise InvalidInput(
            f"There are no templates for {kind}. See docs/importing.md for its columns."
        )
    headings = {folder / name: row for name, row in agent.pack.templates[kind].items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        new = [path for path in headings if not path.exists()]
        for path in new:
            # With a byte-order mark, by which Excel knows to keep the file in UTF-8.
            path.write_text(",".join(headings[path]) + "\n", encoding="utf-8-sig")
    except OSError as error:
        raise InvalidInput(f"Cannot write to {folder}: {error.strerror}. Name a folder.") from None
    return new


async def run_import(
    pool: Pool, agent: Agent, importer: Importer, job: Job, *, dry_run: bool = False
) -> Report:
    """A dry run does all the work and rolls it back, so that its report is the real one."""
    async with pool.acquire() as db, db.transaction():
        # Two imports into one pack take turns, since they could deadlock.
        await db.execute("SELECT pg_advisory_xact_lock(hashtext($1))", f"import {agent.pack.name}")
        await db.execute("SAVEPOINT untouched")
        job.report.imported = await importer(agent.context(db), job)
        for mistake in await agent.mistakes(db):
            job.report.note(mistake)
        if dry_run:
            await db.execute("ROLLBACK TO untouched")
    job.report.dry_run = dry_run
    job.report.problems.sort(key=lambda problem: problem.row or 0)
    return job.report
