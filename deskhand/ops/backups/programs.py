"""Running pg_dump and pg_restore."""

import os
import subprocess
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from deskhand.core.errors import DeskhandError
from deskhand.ops.embedded.programs import find_postgres_client
from deskhand.settings import Settings


def run(settings: Settings, major: int, url: str, command: Sequence[str]) -> None:
    name, *options = command
    program = find_postgres_client(settings, name, major)
    address, password = without_secret(url)
    try:
        done = subprocess.run(
            [program, "--no-password", "--dbname", address, *options],
            env={**os.environ, "PGPASSWORD": password} if password else None,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except OSError as error:
        raise DeskhandError(f"Cannot run {program}: {error.strerror}.") from None
    if done.returncode:
        # Later lines can quote a row.
        lines = done.stderr.decode(errors="replace").splitlines()
        cause = next((line for line in lines if "error" in line), f"exit code {done.returncode}")
        raise DeskhandError(f"{name} failed, and nothing was changed. {cause}")


def without_secret(url: str) -> tuple[str, str]:
    """The URL without its password, and that password. Anyone can read a process's arguments."""
    parts = urlsplit(url)
    user, at, hosts = parts.netloc.rpartition("@")
    name, _, password = user.partition(":")
    options = []
    for option in filter(None, parts.query.split("&")):
        if option.startswith("password="):
            password = option.removeprefix("password=")
        else:
            options.append(option)
    query = f"?{'&'.join(options)}" if options else ""
    return f"{parts.scheme}://{name}{at}{hosts}{parts.path}{query}", unquote(password)
