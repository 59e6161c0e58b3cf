"""The embedded PostgreSQL: on loopback, with a generated password."""

import contextlib
import os
import secrets
import shutil
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil

from deskhand.core.errors import DeskhandError
from deskhand.ops.embedded.daemons import LOOPBACK, Daemon, end, start_on_free_ports
from deskhand.ops.embedded.programs import find_postgres, postgres_account
from deskhand.settings import Settings

USUAL_PORT = 54320
_FAST_SHUTDOWN = signal.SIGINT


class EmbeddedPostgres:
    def __init__(self, settings: Settings) -> None:
        self.daemon = Daemon("postgres", settings.home, _FAST_SHUTDOWN)
        self._settings = settings
        self._folder = settings.home / "postgres"
        self._data = self._folder / "data"
        self._password = self._folder / "password"

    @property
    def url(self) -> str:
        [port] = self.daemon.last_launch().ports
        password = self._password.read_text()
        return f"postgresql://deskhand:{password}@{LOOPBACK}:{port}/postgres?sslmode=disable"

    @property
    def exists(self) -> bool:
        return self._data.exists()

    def start(self) -> None:
        if self.daemon.process():
            self.daemon.wait_until(self._is_ready)
            return
        version = self._data / "PG_VERSION"
        programs = find_postgres(
            self._settings, int(version.read_text()) if version.exists() else None
        )
        if not version.exists():
            self._create(programs)
        start_on_free_ports(self.daemon, [USUAL_PORT], lambda ports: self._launch(programs, ports))

    def stop(self) -> None:
        self.daemon.stop()
        self._clear_lock_file()

    def _create(self, programs: Path) -> None:
        """Built aside and then renamed, so that an interrupted start leaves no half a database."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        shutil.rmtree(self._folder / "new", ignore_errors=True)
        self._password.touch(mode=0o600)
        self._password.write_text(secrets.token_urlsafe(24))
        with self._entered() as (folder, options):
            command: list[str | Path] = [
                programs / "initdb",
                "-D",
                folder / "new",
                "--pwfile",
                folder / "password",
            ]
            flags = [
                "--username=deskhand",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale",
            ]
            done = subprocess.run([*command, *flags], capture_output=True, text=True, **options)
        if done.returncode:
            raise DeskhandError(
                f"Could not create a database in {self._folder}:\n{done.stderr.strip()}"
            )
        (self._folder / "new").rename(self._data)

    def _launch(self, programs: Path, ports: list[int]) -> None:
        self._clear_lock_file()
        flags = ["-p", str(ports[0]), "-h", LOOPBACK, "-k", ""]
        flags += ["-c", "log_error_verbosity=terse"]  # an error's detail quotes the row
        with self._entered() as (folder, options):
            self.daemon.start(
                [programs / "postgres", "-D", folder / "data", *flags],
                ports,
                ready_words="ready to accept connections",
                **options,
            )
        self.daemon.wait_until(self._is_ready)

    @contextlib.contextmanager
    def _entered(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """The path by which Postgres reaches its folder, and the options to run it with.

        Root's home is closed to `nobody`. Rather than open it up, hand over this one folder
        as an open descriptor, which needs no access to the folders above it.
        """
        account = postgres_account()
        if not account:
            yield self._folder, {}
            return
        if self._folder.stat().st_uid != account["user"]:
            for path in [self._folder, *self._folder.rglob("*")]:
                os.chown(path, account["user"], account["group"], follow_symlinks=False)
        descriptor = os.open(self._folder, os.O_RDONLY)
        try:
            folder = Path(f"/proc/self/fd/{descriptor}") if psutil.LINUX else self._folder
            yield folder, {**account, "pass_fds": [descriptor], "env": {"PATH": os.defpath}}
        finally:
            os.close(descriptor)

    def _lock_file(self) -> list[str]:
        try:
            return (self._data / "postmaster.pid").read_text(errors="replace").splitlines()
        except FileNotFoundError:
            return []

    def _is_ready(self) -> bool:
        return "ready" in [line.strip() for line in self._lock_file()[7:]]

    def _clear_lock_file(self) -> None:
        """Postgres will not start if the pid in its lock file has gone to another process."""
        with contextlib.suppress(psutil.Error, OSError, LookupError, ValueError):
            pid, _, started = self._lock_file()[:3]
            holder = psutil.Process(int(pid))
            is_its_server = (
                holder.name() == "postgres" and abs(holder.create_time() - int(started)) < 5
            )
            if is_its_server and self._works_in_our_data(holder):  # we have lost our record of it
                end(holder, _FAST_SHUTDOWN)
        (self._data / "postmaster.pid").unlink(missing_ok=True)

    def _works_in_our_data(self, process: psutil.Process) -> bool:
        """A copy of a running home has a lock file that names the original's server."""
        try:
            return self._data.samefile(process.cwd())
        except psutil.AccessDenied:
            return False
