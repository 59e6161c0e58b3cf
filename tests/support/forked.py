"""Commands run in processes that are forked from one which has already imported everything.

Importing is nine tenths of a short command's time. Each still has a process, an environment,
a folder and an exit code of its own.
"""

import multiprocessing
import os
import sys
import tempfile
import time
from pathlib import Path

_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload(["tests.support.preloaded"])


def run_forked(arguments, env, cwd):
    """Its exit code, its output and its errors."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("out", "err")]
        process = _FORKING.Process(target=_run, args=(arguments, env, cwd, files))
        process.start()
        try:
            process.join()
        finally:
            process.kill()  # if the test has run out of time
        return process.exitcode, *(file.read_text(encoding="utf-8") for file in files)


def _run(arguments, env, cwd, files):
    import starter

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream, path in zip((sys.stdout, sys.stderr), files, strict=True):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), stream.fileno())
    starter.main(arguments)
