"""Ordered SQL migrations, for the engine and for each pack."""

import contextlib
from collections.abc import AsyncIterator, Iterator, Mapping
from pathlib import Path
from zoneinfo import ZoneInfo

import asyncpg

from deskhand.core.contracts import Installation
from deskhand.core.errors import DeskhandError
from deskhand.db import restores
from deskhand.db.connection import Connection, Pool, Queryable, is_outage

ENGINE_MIGRATIONS = Path(__file__).with_name("migrations")
_PACKAGE = Path(__file__).parents[1]

LOCK = 0x6465736B  # "desk"


async def installation_of(db: Queryable) -> Installation | None:
    """None if no release has prepared this database."""
    if not await db.fetchval("SELECT to_regclass('deskhand.installation')"):
        return None
    return Installation(id=await db.fetchval("SELECT id FROM deskhand.installation"))


async def history_key(db: Queryable) -> bytes | None:
    """None until the database is migrated by a release that seals histories."""
    if not await db.fetchval("SELECT to_regclass('deskhand.history_key')"):
        return None
    key: bytes = await db.fetchval("SELECT key FROM deskhand.history_key")
    return key


async def migrate(pool: Pool, packs: Mapping[str, Path]) -> Installation:
    """Apply what is new, all or nothing. A second process waits, then finds nothing to do."""
    async with pool.acquire() as db, db.transaction():
        await db.execute("SELECT pg_advisory_xact_lock($1)", LOCK)
        await restores.refuse_if_unfinished(db)
        await apply_new(db, packs)
        [row] = await db.fetch("SELECT * FROM deskhand.installation")
        return Installation(**row)


async def apply_new(db: Connection, packs: Mapping[str, Path]) -> None:
    """In a transaction, while other processes are held off."""
    if not await db.fetchval("SELECT to_regclass('deskhand.migrations')"):
        await db.execute(
            """
            CREATE SCHEMA IF NOT EXISTS deskhand;
            CREATE TABLE deskhand.migrations (
                part text,
                name text,
                applied_at timestamptz NOT NULL DEFAULT now(),
                PRIMARY KEY (part, name)
            )
            """
        )
    applied = await applied_in(db)
    refuse_if_newer("The database", applied, packs)
    for (part, name), path in _known(packs).items():
        if (part, name) not in applied:
            with _naming(path):
                await db.execute(path.read_text(encoding="utf-8-sig"))
            await db.execute("INSERT INTO deskhand.migrations VALUES ($1, $2)", part, name)


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (asyncpg.PostgresError, UnicodeDecodeError) as error:
        if is_outage(error):
            raise
        raise DeskhandError(f"The migration {path} failed, so none was applied: {error}") from error


async def applied_in(db: Queryable) -> set[tuple[str, str]]:
    rows = await db.fetch("SELECT part, name FROM deskhand.migrations")
    return {(part, name) for part, name in rows}


def refuse_if_newer(what: str, applied: set[tuple[str, str]], packs: Mapping[str, Path]) -> None:
    """Migrations of a pack that is not installed do not count."""
    unknown = applied - _known(packs).keys()
    for part, folder in {"engine": ENGINE_MIGRATIONS, **packs}.items():
        name = max((name for own, name in unknown if own == part), default=None)
        if name and folder.is_relative_to(_PACKAGE):
            raise DeskhandError(
                f"{what} was migrated by a newer Deskhand ({name}). Upgrade this one."
            )
        if name:
            raise DeskhandError(
                f"{what} has the migration {name} of the pack {part!r}, which {folder} lacks. "
                "Put that file back, or load the version of the pack that has it."
            )


def _known(packs: Mapping[str, Path]) -> dict[tuple[str, str], Path]:
    folders = {"engine": ENGINE_MIGRATIONS, **packs}
    return {(part, f.name): f for part in folders for f in sorted(folders[part].glob("*.sql"))}


@contextlib.asynccontextmanager
async def held_off(db: Connection) -> AsyncIterator[None]:
    """Meanwhile no other process can prepare this database."""
    await db.execute("SELECT pg_advisory_lock($1)", LOCK)
    try:
        yield
    finally:
        await db.execute("SELECT pg_advisory_unlock($1)", LOCK)


async def own_zone(pool: Pool, if_new: ZoneInfo) -> ZoneInfo:
    """The installation's time zone, which is the same for all its processes wherever they run."""
    key = await pool.fetchval("SELECT timezone FROM deskhand.installation") or await pool.fetchval(
        "UPDATE deskhand.installation SET timezone = coalesce(timezone, $1) RETURNING timezone",
        if_new.key,
    )
    return ZoneInfo(key)
