"""Backing an installation up, and restoring it. Postgres holds all that is needed."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator, Mapping
from pathlib import Path

import asyncpg

from deskhand.core.errors import DeskhandError
from deskhand.core.staff import Role
from deskhand.db import actions, migrate, restores, staff
from deskhand.db.connection import Connection, Pool, is_outage, open_pool, without_password
from deskhand.ops.backups import files, old_installation
from deskhand.ops.backups.files import Label
from deskhand.ops.backups.old_installation import CarriedOver, Stale
from deskhand.ops.backups.programs import run
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings

NOTHING_TO_BACK_UP = "There is no installation to back up. Check DESKHAND_HOME and DATABASE_URL."
_OR_WITHOUT = "Mend that and run the command again, or run it without --old."


class Restored(restores.Contents, frozen=True):
    carried_over: CarriedOver | None  # None if the old installation was not at hand
    locked_out: dict[str, Role | None]  # the accounts that were then removed, with their roles


async def back_up(settings: Settings, url: str, path: Path) -> Label:
    """pg_dump reads one snapshot, and holds no writer up."""
    async with _opened(url) as pool:
        if (installation := await migrate.installation_of(pool)) is None:
            raise DeskhandError(NOTHING_TO_BACK_UP)
        label = Label(
            made_at=await actions.now(pool),
            installation=installation.id,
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
    migrate.refuse_if_newer(str(path), set(label.migrations), packs)
    return label


async def restore(
    settings: Settings,
    registry: Registry,
    url: str,
    path: Path,
    label: Label,
    old_url: str | None = None,
) -> Restored:
    """Nothing can use the database until this has finished. If it dies, it can be run again."""
    async with contextlib.AsyncExitStack() as stack:
        pool = await stack.enter_async_context(_opened(url))
        old = await stack.enter_async_context(_opened(old_url, _OR_WITHOUT)) if old_url else None
        if old:
            with _reading_the_old():
                await old_installation.check(old, label)
        async with pool.acquire() as db, migrate.held_off(db):
            if await restores.is_empty(db):
                await _load(settings, db, url, path, label)
            elif await restores.unfinished(db) != label.made_at:
                await restores.refuse_if_unfinished(db)
                raise DeskhandError(_why_not(settings, url))
            async with db.transaction():
                await migrate.apply_new(db, registry.migrations)
                carried, locked_out = None, {}
                if old:
                    with _reading_the_old():
                        carried = await old_installation.carry_over(old, db, registry, label)
                else:
                    await restores.doubt_what_came_before(db)
                    locked_out = {one.name: one.role for one in await staff.current(db)}
                    for name in locked_out:
                        await staff.remove(db, name)
                await restores.finish(db)
        await pool.execute("ANALYZE")  # a dump holds no statistics for the query planner
        found = await restores.contents(pool)
        return Restored(**dict(found), carried_over=carried, locked_out=locked_out)


async def _load(settings: Settings, db: Connection, url: str, path: Path, label: Label) -> None:
    major = await restores.major_version(db)
    if major < label.postgres:
        raise DeskhandError(
            f"{path} is from PostgreSQL {label.postgres}, and this is {major}. Restore it to a "
            "server that is at least as new: see DATABASE_URL and DESKHAND_POSTGRES_BIN."
        )
    await restores.announce(db, label.made_at)
    command = ["pg_restore", "--single-transaction", "--no-owner", "--no-privileges"]
    command += ["--no-comments", "--no-tablespaces", "--", str(path)]
    try:
        await asyncio.to_thread(run, settings, major, url, command)
    except DeskhandError:
        await restores.call_off(db)
        raise


@contextlib.contextmanager
def _reading_the_old() -> Iterator[None]:
    """It may be damaged, which is why it is being replaced."""
    try:
        yield
    except Exception as error:
        if not (isinstance(error, asyncpg.PostgresError | Stale) or is_outage(error)):
            raise
        raise DeskhandError(
            f"Nothing could be carried over from --old: {error}. {_OR_WITHOUT}"
        ) from None


def _why_not(settings: Settings, url: str) -> str:
    if settings.database_url:
        return (
            f"The database at {without_password(url)} is not empty, so nothing was restored. "
            "Create a new database, and name it in DATABASE_URL."
        )
    return (
        f"{settings.home} already has an installation, so nothing was restored. "
        f"{old_installation.how_to_go_back(settings.home)}"
    )


@contextlib.asynccontextmanager
async def _opened(url: str, remedy: str | None = None) -> AsyncIterator[Pool]:
    pool = await open_pool(url, size=1, statement_cache=0, remedy=remedy)
    try:
        yield pool
    finally:
        pool.terminate()
