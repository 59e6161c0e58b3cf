"""Starting, stopping and describing what one home runs."""

import contextlib
import hashlib
import logging
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from deskhand.core.errors import DeskhandError
from deskhand.core.model import Json
from deskhand.db.connection import without_password
from deskhand.ops.embedded.daemons import Daemon, lock_of
from deskhand.ops.embedded.postgres import EmbeddedPostgres
from deskhand.ops.embedded.shutdown import time_to_stop
from deskhand.ops.embedded.temporal_server import EmbeddedTemporal
from deskhand.ops.embedded.watchdog import WATCHDOG
from deskhand.packs.loading.loader import stamp_of_additions
from deskhand.packs.loading.skills.finding import stamp
from deskhand.runtime.client import Addresses
from deskhand.settings import Settings

logger = logging.getLogger(__name__)

WORKER_READY = "The worker is ready"
_CODE_FOLDERS = ("activities", "deskhand", "skills", "workflows")

# A command that has its "own" worker may have trial settings, which the background one must not get.
WorkerWish = Literal["up_to_date", "as_it_was", "none", "own"]


class Services:
    """The embedded servers, for whichever of the two has no address set, and a background worker."""

    def __init__(self, settings: Settings, worker_script: Path, *, watched: bool = False) -> None:
        """They can be `watched` only if the settings are the environment's, which a watchdog inherits."""
        self._settings = settings
        self._is_watched = watched
        self._owed = settings.home / "worker.owed"  # while the servers run but none was started
        self._worker_script = worker_script
        self.postgres = EmbeddedPostgres(settings)
        self.temporal = EmbeddedTemporal(settings)
        self.worker = Daemon("worker", settings.home, stop_seconds=time_to_stop(settings) + 1)
        self.watchdog = Daemon(WATCHDOG, settings.home)
        self._embedded: list[EmbeddedPostgres | EmbeddedTemporal] = []
        if not settings.database_url:
            self._embedded.append(self.postgres)
        if not settings.temporal_address:
            self._embedded.append(self.temporal)

    def start(self, worker: WorkerWish) -> Addresses:
        """Start whatever is not running, and return when it is ready."""
        if not self._embedded and worker != "up_to_date":
            if worker != "own":
                self._warn_if_outdated()
            return self.addresses
        with self._locked():
            is_cold = not any(server.daemon.process() for server in self._embedded)
            if is_cold and self._embedded:
                logger.info("Starting the services in %s", self._settings.home)
            for server in self._embedded:
                server.start()
            earlier = self.worker.last_launch().pid
            launched = self._tend_worker(worker, is_cold)
            if self._is_watched:
                self._tend_watchdog(has_new_worker=self.worker.last_launch().pid != earlier)
        # The lock is released first, because the worker takes it to find the servers.
        if launched:
            self.worker.wait_until(self.worker.has_spoken)
        return self.addresses

    @contextlib.contextmanager
    def database(self) -> Iterator[str]:
        """Its URL. If it was stopped, it runs only meanwhile, and nothing else is started."""
        if url := self._settings.database_url:
            yield url.get_secret_value()
            return
        with contextlib.ExitStack() as stack:
            stack.enter_context(self._locked())
            was_stopped = not (self.postgres.daemon.process() or self.postgres.daemon.has_died())
            self.postgres.start()
            if was_stopped:
                stack.callback(self.postgres.stop)
            else:
                stack.close()  # other commands need the lock
            yield self.postgres.url

    def revive(self) -> None:
        """Restart what has died, and nothing that was stopped."""
        with self._locked():
            for server in self._embedded:
                if server.daemon.has_died():
                    server.start()
            if self.worker.has_died() or (self.worker.process() and self._have_ports_moved()):
                self._launch_worker()

    def stop(self) -> None:
        if self._settings.home.exists():
            with self._locked():
                self.watchdog.stop()
                self.worker.stop()
                self.temporal.stop()
                self.postgres.stop()

    def describe(self) -> Json:
        settings = self._settings
        temporal = self._state(self.temporal.daemon, settings.temporal_address)
        if temporal["running"]:
            temporal |= {"address": self.temporal.address, "ui": self.temporal.ui}
        url = settings.database_url
        postgres = self._state(
            self.postgres.daemon, without_password(url.get_secret_value()) if url else None
        )
        if postgres["running"]:
            postgres["address"] = without_password(self.postgres.url)
        worker = self._state(self.worker, None)
        if worker["running"]:
            model = self.worker.last_launch().tags.get("model")
            changes = self._changes()
            worker |= {"model": model or None, "outdated": bool(changes), "changes": changes}
        return {
            "home": str(settings.home),
            "temporal": temporal,
            "postgres": postgres,
            "worker": worker,
            "worker_pid": worker["pid"],
            "watchdog": self._state(self.watchdog, None),
        }

    @property
    def addresses(self) -> Addresses:
        settings = self._settings
        ui = None if settings.temporal_address else self.temporal.ui
        url = settings.database_url
        return Addresses(
            temporal=settings.temporal_address or self.temporal.address,
            temporal_ui=settings.temporal_ui or ui,
            database_url=url.get_secret_value() if url else self.postgres.url,
        )

    def _tend_worker(self, wish: WorkerWish, is_cold: bool) -> bool:
        if wish == "own":
            is_tended = self.worker.process() or self.watchdog.process()
            if not is_tended and (is_cold or self.worker.has_died()):
                self.worker.stop()  # or a watchdog with these settings would revive it
                self._owed.touch()
            return False
        is_cold |= self._owed.exists()
        self._owed.unlink(missing_ok=True)
        if self.worker.process():
            if not self._have_ports_moved() and not (wish == "up_to_date" and self._changes()):
                self._warn_if_outdated()
                return wish == "up_to_date"
            logger.info("Restarting the background worker with the current settings")
        elif wish != "up_to_date" and self.worker.has_died() and self.watchdog.process():
            return False  # the watchdog has that worker's settings, which this command may lack
        elif wish == "none" or (wish == "as_it_was" and not is_cold and not self.worker.has_died()):
            self.worker.stop()  # forget one that has died, so that no later command revives it
            return False
        self._launch_worker()
        return True

    def _launch_worker(self) -> None:
        command, tags = [sys.executable, str(self._worker_script)], self._worker_tags()
        self.worker.end()
        self.worker.start(command, tags=tags, ready_words=WORKER_READY)

    def _tend_watchdog(self, *, has_new_worker: bool) -> None:
        """It is replaced along with the worker, so that it restarts that with the same settings."""
        if has_new_worker or not self.watchdog.process():
            self.watchdog.stop()
            names = [*(server.daemon.name for server in self._embedded), self.worker.name]
            starter = self._worker_script.with_name("starter.py")
            self.watchdog.start([sys.executable, starter, WATCHDOG, self._settings.home, *names])

    def _ports(self) -> str:
        return str([server.daemon.last_launch().ports for server in self._embedded])

    def _have_ports_moved(self) -> bool:
        return self.worker.last_launch().tags.get("ports") != self._ports()

    def _worker_tags(self) -> dict[str, str]:
        root = self._worker_script.parent
        files = [path for name in _CODE_FOLDERS for path in sorted((root / name).rglob("*.*"))]
        edits = [path.stat().st_mtime_ns for path in files if "__pycache__" not in path.parts]
        settings, skills = self._settings, self._settings.skills
        state = {
            **settings.fingerprint(),
            **stamp_of_additions(settings),
            # Those that name no pack belong to the default one.
            "your skills": skills and (stamp(skills), settings.pack),
            "Deskhand's code": edits,
        }
        digests = {
            name: hashlib.sha256(repr(it).encode()).hexdigest() for name, it in state.items()
        }
        return {**digests, "ports": self._ports(), "model": settings.model or ""}

    def _changes(self) -> list[str]:
        """What differs between the running worker and one that was started now."""
        if not self.worker.process():
            return []
        then, now = self.worker.last_launch().tags, self._worker_tags()
        named = [n for n in now if n != "model" and then.get(n, now[n]) != now[n]]
        return named or ([] if then == now else ["its settings or code"])

    def _warn_if_outdated(self) -> None:
        if changes := self._changes():
            logger.warning(
                "The background worker is outdated in %s. Run `deskhand up` to restart it.",
                ", ".join(changes),
            )

    def _state(self, daemon: Daemon, external_address: str | None) -> Json:
        if external_address:
            return {"embedded": False, "running": None, "address": external_address}
        if process := daemon.process():
            state = "running" if daemon.has_spoken() else "starting"
        elif daemon.has_died():
            state = "restarting" if self.watchdog.process() else "dead"
        else:
            state = "stopped"
        return {
            "embedded": True,
            "running": bool(process),
            "state": state,
            "pid": process.pid if process else None,
            "log": str(daemon.log),
        }

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        home = self._settings.home
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            with lock_of(home):
                yield
        except OSError as error:
            raise DeskhandError(
                f"Cannot use {error.filename or home}: {error.strerror}. Check DESKHAND_HOME."
            ) from None
