"""The real command line, run as a user would, in a home of its own."""

import contextlib
import json
import os
import subprocess
import sys
import time

import psutil

from deskhand.ops.embedded.daemons import Daemon, is_alive
from tests.support import PAYING_AT_ONCE, ROOT
from tests.support.forked import run_forked


class Home:
    def __init__(self, folder, **variables):
        self.folder = folder
        self.path = folder / "home"
        usual = {"DESKHAND_HOME": str(self.path), "DESKHAND_POLICY": str(PAYING_AT_ONCE)}
        self.variables = {**usual, "COLUMNS": "120", **variables}

    def start(self, *arguments, script="starter.py", stdin=subprocess.DEVNULL, **variables):
        return subprocess.Popen(
            [sys.executable, ROOT / script, *map(str, arguments)],
            env={**os.environ, **self.variables, **variables},
            cwd=self.folder,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, *arguments, exits=0, script=None, **variables):
        """It has a new interpreter, as with `start`, only if `script` is named."""
        if script:
            process = self.start(*arguments, script=script, **variables)
            out, err = process.communicate()
            code = process.returncode
        else:
            env = {**os.environ, **self.variables, **variables}
            code, out, err = run_forked([*map(str, arguments)], env, self.folder)
        assert code == exits, out + err
        assert "Traceback" not in err
        return subprocess.CompletedProcess(arguments, exits, out, err)

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def crash(self, *services):
        """They stay down, since their watchdog is killed first."""
        for name in ("watchdog", *services):
            kill(Daemon(name, self.path).process().pid)


def kill(pid):
    """SIGKILL a process that the test started, and its children."""
    parent = psutil.Process(pid)
    parent.suspend()  # or it could start a child that is not in the list
    family = [parent, *parent.children(recursive=True)]
    for process in family:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    while any(map(is_alive, family)):
        time.sleep(0.01)
