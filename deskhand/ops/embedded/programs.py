"""Finding Temporal and Postgres: in a setting, on PATH, or installed from conda-forge."""

import asyncio
import logging
import os
import pwd
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock

from deskhand.core.errors import DeskhandError, InvalidInput
from deskhand.settings import Settings

logger = logging.getLogger(__name__)

POSTGRES_MAJOR = 18  # for a new home, unless one with pgvector is at hand
OLDEST_POSTGRES = 14


def postgres_account() -> dict[str, Any]:
    """Options for a subprocess. Postgres refuses to run as root, so root runs it as `nobody`."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": [], "cwd": "/"}


def find_temporal(settings: Settings) -> Path:
    if settings.temporal_bin:
        if not (settings.temporal_bin.is_file() and os.access(settings.temporal_bin, os.X_OK)):
            raise InvalidInput(f"DESKHAND_TEMPORAL_BIN: {settings.temporal_bin} is not a program.")
        return settings.temporal_bin
    if on_path := shutil.which("temporal"):
        return Path(on_path)
    downloads = settings.cache_folder / "temporal-download"
    if downloaded := _program_in(downloads):
        return downloaded
    try:
        return _install(settings, "temporal", ["temporalio-cli>=1.4"]) / "temporal"
    except DeskhandError as error:
        if downloaded := _download_temporal(downloads):
            return downloaded
        raise DeskhandError(f"{error} Or put the Temporal CLI on PATH.") from None


def find_postgres(settings: Settings, major: int | None) -> Path:
    """The folder of its programs. A home that has data needs the major version that wrote it."""
    if folder := settings.postgres_bin:
        found = _major_version(folder)
        if found is None:
            raise InvalidInput(
                f"DESKHAND_POSTGRES_BIN: cannot run {folder / 'postgres'}{_as_whom()}."
            )
        if major not in (None, found):
            raise InvalidInput(
                f"DESKHAND_POSTGRES_BIN is PostgreSQL {found}; this home needs {major}."
            )
        return folder
    if on_path := shutil.which("postgres"):
        folder = Path(on_path).resolve().parent
        found = _major_version(folder) or 0
        if found >= OLDEST_POSTGRES and major in (None, found) and _has_pgvector(folder):
            return folder
    major = major or POSTGRES_MAJOR
    folder = _install(settings, f"postgresql-{major}", [f"postgresql={major}", "pgvector"])
    if _major_version(folder) is None:
        raise DeskhandError(
            f"Cannot run {folder / 'postgres'}{_as_whom()}. Set DESKHAND_CACHE to an open folder."
        )
    return folder


def find_postgres_client(settings: Settings, name: str, major: int) -> Path:
    """Such as pg_dump. Another major version's may not read the server, or write for it."""
    on_path = shutil.which(name)
    for program in (settings.postgres_bin and settings.postgres_bin / name, on_path):
        if program and _version_of(Path(program), as_server=False) == major:
            return Path(program)
    try:
        return find_postgres(settings, major) / name
    except DeskhandError as error:
        raise DeskhandError(f"{error} Or put PostgreSQL {major}'s {name} on PATH.") from None


def _as_whom() -> str:
    return " as the user `nobody`" if postgres_account() else ""


def _ask(program: Path, flag: str, *, as_server: bool = True) -> str:
    """A client runs as we do. Root in a container may be unable to become anyone else."""
    account = postgres_account() if as_server else {}
    try:
        done = subprocess.run([program, flag], capture_output=True, text=True, **account)
    except OSError:
        return ""
    return str(done.stdout).strip()


def _major_version(folder: Path) -> int | None:
    return _version_of(folder / "postgres")


def _version_of(program: Path, *, as_server: bool = True) -> int | None:
    found = re.search(r"\(PostgreSQL\) (\d+)", _ask(program, "--version", as_server=as_server))
    return int(found[1]) if found else None


def _has_pgvector(folder: Path) -> bool:
    shared = _ask(folder / "pg_config", "--sharedir")
    return bool(shared) and Path(shared, "extension", "vector.control").exists()


def _install(settings: Settings, name: str, packages: Sequence[str]) -> Path:
    cache = settings.cache_folder
    prefix, complete = cache / name, cache / name / ".complete"
    if complete.exists():
        return prefix / "bin"
    umask = os.umask(0o022)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "install.lock"):
            if not complete.exists():
                logger.info("Installing %s from conda-forge into %s (once)", name, prefix)
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_from_conda_forge(packages, prefix, cache))
                complete.touch()
    except Exception as error:  # rattler's errors share no base class
        raise DeskhandError(
            f"Could not install {name} into {cache}: {str(error).strip() or type(error).__name__}. "
            "Check the network, and that DESKHAND_CACHE can be written."
        ) from None
    finally:
        os.umask(umask)
    return prefix / "bin"


async def _from_conda_forge(packages: Sequence[str], prefix: Path, cache: Path) -> None:
    import rattler  # large, and needed only once

    records = await rattler.solve(
        ["conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


def _download_temporal(folder: Path) -> Path | None:
    """The SDK's own download, which it offers only as part of starting a server."""
    from temporalio.testing import WorkflowEnvironment

    async def start_and_stop() -> None:
        await (await WorkflowEnvironment.start_local(download_dest_dir=str(folder))).shutdown()

    try:
        folder.mkdir(parents=True, exist_ok=True)
        asyncio.run(start_and_stop())
    except (OSError, RuntimeError):
        return None
    return _program_in(folder)


def _program_in(folder: Path) -> Path | None:
    programs = (path for path in sorted(folder.glob("temporal*")) if os.access(path, os.X_OK))
    return next((path for path in programs if path.suffix != ".downloading"), None)
