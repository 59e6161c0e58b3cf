"""Backing an installation up, and restoring it. Postgres holds all that is needed."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Mapping
from pathlib import Path

from deskhand.core.errors import DeskhandError
from deskhand.db import actions, migrate, restores
from deskhand.db.connection import Pool, open_pool, without_password
from deskhand.ops.backups import files
from deskhand.ops.backups.files import Label
from deskhand.ops.backups.programs import run
from deskhand.settings import Settings

NOTHING_TO_BACK_UP = "There is no installation to back up. Check DESKHAND_HOME and DATABASE_URL."


async def back_up(settings: Settings, url: str, path: Path) -> Label:
    """pg_dump reads one snapshot, and holds no writer up."""
    async with _opened(url) as pool:
        if await migrate.installation_of(pool) is None:
            raise DeskhandError(NOTHING_TO_BACK_UP)
        label = Label(
            made_at=await actions.now(pool),
            postgres=await restores.major_version(pool),
            migrations=sorted(await migrate.applied_in(pool)),
        )

    def dump() -> None:
        with files.writing(path, label) as aside:
            run(settings, label.postgres, url, ["pg_dump", "--format=custom", f"--file={aside}"])

    await asyncio.to_thread(dump)
    return label


def check(path: Path, packs: Mapping[str, Path]) -> Label:
    """Raises unless it is a whole backup that this release can open. It needs no service."""
    label = files.label_of(path)
    if newer := migrate.unknown_among(set(label.migrations), packs):
        raise DeskhandError(f"{path} was made by a newer Deskhand ({newer}). Upgrade this one.")
    return label


async def restore(
    settings: Settings, url: str, path: Path, label: Label, packs: Mapping[str, Path]
) -> restores.Contents:
    """The data comes in one transaction. If this then dies, the next start does the rest."""
    async with _opened(url) as pool:
        major = await restores.major_version(pool)
        if major < label.postgres:
            raise DeskhandError(
                f"{path} is from PostgreSQL {label.postgres}, and this is {major}. Restore it to a "
                "server that is at least as new: see DATABASE_URL and DESKHAND_POSTGRES_BIN."
            )
        async with pool.acquire() as db, migrate.held_off(db):
            if not await restores.is_empty(db):
                raise DeskhandError(_why_not(settings, url))
            await restores.announce(db)
            command = ["pg_restore", "--single-transaction", "--no-owner", "--no-privileges"]
            command += ["--no-comments", "--no-tablespaces", "--", str(path)]
            try:
                await asyncio.to_thread(run, settings, major, url, command)
            except DeskhandError:
                await restores.call_off(db)
                raise
        await migrate.migrate(pool, packs)
        await pool.execute("ANALYZE")  # a dump holds no statistics for the query planner
        return await restores.contents(pool)


def _why_not(settings: Settings, url: str) -> str:
    if settings.database_url:
        return (
            f"The database at {without_password(url)} is not empty, so nothing was restored. "
            "Create a new database, and name it in DATABASE_URL."
        )
    return (
        f"{settings.home} already has an installation, so nothing was restored. "
        "Set DESKHAND_HOME to a new folder."
    )


@contextlib.asynccontextmanager
async def _opened(url: str) -> AsyncIterator[Pool]:
    pool = await open_pool(url, size=1, statement_cache=0)
    try:
        yield pool
    finally:
        pool.terminate()
