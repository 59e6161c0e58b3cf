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
from tests.support.forked import Forked


class Home:
    def __init__(self, folder, **variables):
        self.folder = folder
        self.path = folder / "home"
        usual = {"DESKHAND_HOME": str(self.path), "DESKHAND_POLICY": str(PAYING_AT_ONCE)}
        self.variables = {**usual, "COLUMNS": "120", **variables}

    def start(self, *arguments, script=None, stdin=subprocess.DEVNULL, **variables):
        """It is forked, unless a `script` is named, which gets a new interpreter."""
        options = {
            "env": {**os.environ, **self.variables, **variables},
            "cwd": self.folder,
            "stdin": stdin,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        if script is None:
            return Forked(arguments, **options)
        command = [sys.executable, ROOT / script, *map(str, arguments)]
        return subprocess.Popen(command, text=True, **options)

    def run(self, *arguments, exits=0, **variables):
        process = self.start(*arguments, **variables)
        out, err = process.communicate()
        assert process.returncode == exits, out + err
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
