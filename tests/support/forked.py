"""Commands run in processes that are forked from one which has already imported everything.

Importing is nine tenths of a short command's time. Each still has a process, an environment,
a folder, streams and an exit code of its own.
"""

import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import connection

_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload(["tests.support.preloaded"])
_REAPING = threading.Lock()  # an exit code can be read only once, and each start tries them all


class Forked:
    """`deskhand ARGUMENTS`, to be used as a `Popen` in text mode is."""

    def __init__(self, arguments, *, env, cwd, stdin, stdout, stderr):
        self.args = [*map(str, arguments)]
        (self.stdin, self.stdout, self.stderr), theirs = zip(
            _ends(stdin, "w"), _ends(stdout, "r"), _ends(stderr, "r"), strict=True
        )
        with _REAPING, contextlib.ExitStack() as stack:
            sent = [stack.enter_context(connection.Connection(end)) for end in theirs]
            self._process = _FORKING.Process(
                target=_run, args=(self.args, env, cwd, sent), daemon=True
            )
            self._process.start()
        self.pid = self._process.pid

    def poll(self):
        with _REAPING:
            return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        if not connection.wait([self._process.sentinel], timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def communicate(self, input="", timeout=None):
        with ThreadPoolExecutor() as threads:
            read = [pipe and threads.submit(pipe.read) for pipe in (self.stdout, self.stderr)]
            try:
                if self.stdin:
                    with contextlib.suppress(BrokenPipeError), self.stdin:
                        self.stdin.write(input)
                self.wait(timeout)
            finally:
                self.kill()  # if time has run out
        with self:
            return tuple(text and text.result() for text in read)

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        for pipe in filter(None, (self.stdout, self.stderr, self.stdin)):
            pipe.close()
        self.wait()


def _ends(stream, mode):
    """Our file, if it is a pipe, and a descriptor for the command."""
    if stream == subprocess.DEVNULL:
        return None, os.open(os.devnull, os.O_RDWR)
    if stream != subprocess.PIPE:
        return None, os.dup(stream)
    ours, theirs = os.pipe() if mode == "r" else reversed(os.pipe())
    return os.fdopen(ours, mode, encoding="utf-8"), theirs


def _run(arguments, env, cwd, streams):
    import starter

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    # As in a terminal. Tests that were started in the background would pass on "ignore".
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number, stream in enumerate(streams):
        with stream:
            os.dup2(stream.fileno(), number)
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = os.fdopen(2, "w", 1, "utf-8", "backslashreplace", closefd=False)
    starter.main(arguments)
