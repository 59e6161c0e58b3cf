"""A backup's file: pg_dump's archive, then a line with a label, then a checksum of both.

pg_restore ignores what follows an archive, and would not notice damage to the SQL inside it.
"""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import IO

from pydantic import ValidationError

from deskhand.core.errors import DeskhandError, InvalidInput
from deskhand.core.model import Record

_ARCHIVE = b"PGDMP"
_LABEL = b"\nDeskhand backup "
_CHECKSUM_BYTES = 64
_BLOCK_BYTES = 1 << 20


class Label(Record, frozen=True):
    made_at: datetime
    installation: str  # its id
    postgres: int  # its major version
    migrations: list[tuple[str, str]]


@contextlib.contextmanager
def writing(path: Path, label: Label) -> Iterator[Path]:
    """A file for the archive, which only its owner can read. It takes the name once it is whole."""
    try:
        target = path.resolve()
        if target.exists() and not (target.is_file() and _start_of(target) in (_ARCHIVE, b"")):
            raise InvalidInput(f"{path} exists, and is not a backup. Name another file.")
        descriptor, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
        aside = Path(name)
        try:
            with os.fdopen(descriptor, "r+b") as file:
                yield aside
                file.seek(0, os.SEEK_END)
                file.write(_LABEL + label.model_dump_json().encode() + b"\n")
                file.write(_checksum(file, file.tell()))
                file.flush()
                os.fsync(descriptor)
            aside.replace(target)
        finally:
            aside.unlink(missing_ok=True)
    except OSError as error:
        raise DeskhandError(f"Cannot write {path}: {error.strerror}.") from None


def label_of(path: Path) -> Label:
    """It reads the whole file, and raises unless that is as it was written."""
    try:
        if (path.exists() and not path.is_file()) or _start_of(path) != _ARCHIVE:
            raise InvalidInput(f"{path} is not a file that `deskhand backup` made.")
        with path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - _BLOCK_BYTES))
            _, has_label, end = file.read().rpartition(_LABEL)
            if not has_label:
                raise InvalidInput(f"{path} is cut short, or `deskhand backup` did not make it.")
            if _checksum(file, size - _CHECKSUM_BYTES) != end[-_CHECKSUM_BYTES:]:
                raise InvalidInput(f"{path} is damaged: its checksum is wrong. Use another copy.")
        return Label.model_validate_json(end[:-_CHECKSUM_BYTES])
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError:
        raise DeskhandError(f"{path} was made by a newer Deskhand. Upgrade this one.") from None


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(_ARCHIVE))


def _checksum(file: IO[bytes], size: int) -> bytes:
    """Of its first bytes. It leaves the file just after them."""
    digest = hashlib.sha256()
    file.seek(0)
    for start in range(0, size, _BLOCK_BYTES):
        digest.update(file.read(min(_BLOCK_BYTES, size - start)))
    return digest.hexdigest().encode()
