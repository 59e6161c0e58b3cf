"""Background processes that outlive the command which started them."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock
from pydantic import Field, ValidationError

from deskhand.core.errors import DeskhandError
from deskhand.core.model import Record

LOOPBACK = "127.0.0.1"
START_SECONDS = 90
STOP_SECONDS = 20
LOG_BYTES = 10_000_000
OLD_LOGS = 3


class Launch(Record, frozen=True):
    """What is remembered of a process. Its start time tells it from a later one with its pid."""

    pid: int = 0
    started: float = 0
    ports: list[int] = Field(default_factory=list)
    tags: dict[str, str] = Field(default_factory=dict)
    log_offset: int = 0
    ready_words: str = ""  # what it writes to its log once it is ready
    has_spoken: bool = False


class DiedAtStart(DeskhandError):
    pass


def readable(line: str) -> str:
    """A line of a JSON log as its message, with each exception and the place that raised it."""
    try:
        entry = json.loads(line)
        message, trace = entry["message"], entry.get("error", "").splitlines()
    except (ValueError, LookupError, TypeError):
        return line
    kept = [one for one, after in pairwise([*trace, ""]) if not one[:1] == after[:1] == " "]
    return "\n".join([message, *kept])


@dataclass(frozen=True)
class Daemon:
    name: str
    home: Path
    stop_signal: signal.Signals = signal.SIGTERM
    stop_seconds: float = STOP_SECONDS

    @property
    def log(self) -> Path:
        return self.home / "logs" / f"{self.name}.log"

    @property
    def _file(self) -> Path:
        return self.home / "run" / f"{self.name}.json"

    def last_launch(self) -> Launch:
        try:
            return Launch.model_validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            return Launch()

    def process(self) -> psutil.Process | None:
        launch = self.last_launch()
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(launch.pid)
            if launch.pid and abs(_age_mark(process) - launch.started) < 1 and is_alive(process):
                return process
        return None

    def has_died(self) -> bool:
        """It is gone, and nobody stopped it."""
        return bool(self.last_launch().pid) and not self.process()

    def start(
        self,
        command: Sequence[str | Path],
        ports: Sequence[int] = (),
        tags: dict[str, str] | None = None,
        ready_words: str = "",
        **options: Any,
    ) -> None:
        self.log.parent.mkdir(exist_ok=True)
        with self.log.open("ab") as log:
            offset = log.tell()
            try:
                child = psutil.Popen(
                    [str(part) for part in command],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                    **options,
                )
            except OSError as error:
                raise DeskhandError(f"Cannot run {command[0]}: {error.strerror}.") from None
        launch = Launch(
            pid=child.pid,
            started=_age_mark(child),
            ports=ports,
            tags=tags or {},
            log_offset=offset,
            ready_words=ready_words,
        )
        self._remember(launch)

    def output(self) -> str:
        """The first things that the last launch wrote."""
        with contextlib.suppress(FileNotFoundError), self.log.open("rb") as log:
            log.seek(self.last_launch().log_offset)
            return log.read(100_000).decode(errors="replace")
        return ""

    def has_spoken(self) -> bool:
        """Whether it has said that it is ready. Remembered, since logs get rotated and deleted."""
        launch = self.last_launch()
        if not launch.has_spoken and launch.ready_words in self.output():
            self._amend(launch, has_spoken=True)
            return True
        return launch.has_spoken

    def log_is_full(self) -> bool:
        return self.log.exists() and self.log.stat().st_size > LOG_BYTES

    def rotate_log(self) -> None:
        """Copied and emptied, not renamed, because the process keeps the file open."""
        has_spoken = self.has_spoken()
        shutil.copy(self.log, f"{self.log}.0")
        os.truncate(self.log, 0)
        for age in reversed(range(OLD_LOGS)):
            with contextlib.suppress(FileNotFoundError):
                Path(f"{self.log}.{age}").replace(f"{self.log}.{age + 1}")
        self._amend(self.last_launch(), log_offset=0, has_spoken=has_spoken)

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while self.process():
            if is_ready():
                return
            if time.monotonic() > deadline:
                raise DeskhandError(
                    f"{self.name} is not ready after {START_SECONDS} s. See {self.log}."
                )
            time.sleep(0.05)
        last_words = "\n".join(map(readable, self.output().strip().splitlines()[-5:]))
        raise DiedAtStart(f"{self.name} stopped while starting. From {self.log}:\n{last_words}")

    def end(self) -> None:
        """It stays on record, and so counts as dead until it is started again."""
        if process := self.process():
            end(process, self.stop_signal, self.stop_seconds)

    def stop(self) -> None:
        self.end()
        if self._file.exists():
            self._remember(Launch(ports=self.last_launch().ports))

    def kill(self) -> None:
        if process := self.process():
            end(process, signal.SIGKILL)

    def _amend(self, launch: Launch, **changes: object) -> None:
        if self.last_launch() == launch:  # or it has been stopped or restarted meanwhile
            self._remember(launch.model_copy(update=changes))

    def _remember(self, launch: Launch) -> None:
        self._file.parent.mkdir(exist_ok=True)
        draft = self._file.with_suffix(f".{os.getpid()}")
        draft.write_text(launch.model_dump_json())
        draft.replace(self._file)


def lock_of(home: Path) -> FileLock:
    """Held by whoever starts or stops any of a home's processes."""
    return FileLock(home / "lock")


def _age_mark(process: psutil.Process) -> float:
    # On Linux the start time moves when the clock is set; the time since boot does not.
    return process.create_time() - (psutil.boot_time() if psutil.LINUX else 0)


def is_alive(process: psutil.Process) -> bool:
    """Linux calls it a zombie when its first thread ends, but its ports are held until the last."""
    try:
        is_zombie = process.status() == psutil.STATUS_ZOMBIE
        return process.is_running() and (not is_zombie or process.num_threads() > 1)
    except psutil.Error:
        return False


def end(process: psutil.Process, politely: signal.Signals, seconds: float = STOP_SECONDS) -> None:
    for how in (politely, signal.SIGKILL):
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(how)
        deadline = time.monotonic() + seconds
        while is_alive(process) and time.monotonic() < deadline:
            time.sleep(0.02)


def free_ports(wished: Sequence[int]) -> list[int]:
    """Each wished-for port, or any free one in place of one that is taken."""
    with contextlib.ExitStack() as held:
        ports = []
        for wish in wished:
            probe = held.enter_context(socket.socket())
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((LOOPBACK, wish))
            except OSError:
                probe.bind((LOOPBACK, 0))
            ports.append(probe.getsockname()[1])
        return ports


def start_on_free_ports(
    daemon: Daemon, usual: Sequence[int], start: Callable[[list[int]], None]
) -> None:
    """Another home may take a port between our check and the server's bind, so try again.

    A server keeps the ports that it had while they are free, since its clients know no others.
    """
    had = daemon.last_launch().ports
    try:
        start(free_ports(had or usual))
    except DiedAtStart:
        time.sleep(1)
        start(free_ports(had or [0] * len(usual)))
