"""The installation that a backup was made of, when it is still at hand at the restore."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from deskhand.core.erasure import Subject
from deskhand.core.errors import DeskhandError, InvalidInput
from deskhand.core.messages import one_spelling
from deskhand.core.model import Record
from deskhand.db import carrying_over, erasures, heartbeats, migrate
from deskhand.db.connection import Connection, Queryable
from deskhand.ops.backups.files import Label
from deskhand.ops.embedded.services import Services
from deskhand.ops.erasure import erase_in_packs
from deskhand.packs.loading.registry import Registry
from deskhand.settings import Settings

_STILL_RUNS = "The old installation still has a worker, so nothing was restored. Stop it for good."


class Stale(Exception):
    """It is an earlier copy of the installation."""


class CarriedOver(Record, frozen=True):
    erasures: int
    ended_actions: dict[str, str]  # open again here, with the state in which each ended there


@contextlib.contextmanager
def database_of(place: str, settings: Settings, worker_script: Path) -> Iterator[str]:
    """The URL for a home or a URL. A home's Postgres runs only meanwhile."""
    if "://" in place:
        yield place
        return
    home = Path(place).expanduser().resolve()
    if home == settings.home.resolve() and not settings.database_url:
        raise InvalidInput(f"--old names the home to restore into. {how_to_go_back(home)}")
    theirs = settings.model_copy(update={"home": home, "database_url": None})
    services = Services(theirs, worker_script)
    if not services.postgres.exists:
        raise InvalidInput(f"--old takes a home or a database's URL, and {place} has no database.")
    if services.worker.process():
        raise DeskhandError(_STILL_RUNS)
    with services.database() as url:
        yield url


def how_to_go_back(home: Path) -> str:
    return (
        "Set DESKHAND_HOME to a new folder. Or, to restore in this place, run `deskhand down`, "
        f"rename the folder to {home}.old, and give that as --old."
    )


async def check(old: Queryable, label: Label) -> None:
    installation = await migrate.installation_of(old)
    if installation is None or installation.id != label.installation:
        raise InvalidInput(
            "--old is not the installation that this backup was made of, so nothing was restored."
        )
    if await carrying_over.has_table(old, "heartbeats") and await heartbeats.any_alive(old):
        raise DeskhandError(_STILL_RUNS)


async def carry_over(
    old: Queryable, db: Connection, registry: Registry, label: Label
) -> CarriedOver:
    """What must not be undone or done twice. Its other later records are left behind."""
    erased = await _erase_again(old, db, registry)
    # Only now, since the backup's last events may have been erased.
    ours, theirs = [await carrying_over.last_event_at(one) for one in (db, old)]
    if ours and not (theirs and theirs >= ours):
        raise Stale("it is older than the backup")
    await carrying_over.staff(old, db)
    await carrying_over.mailboxes(old, db, label.made_at)
    await carrying_over.webhooks(old, db)
    await carrying_over.replies(old, db)
    return CarriedOver(erasures=erased, ended_actions=await carrying_over.ended_actions(old, db))


async def _erase_again(old: Queryable, db: Connection, registry: Registry) -> int:
    """Their open actions go too: these had ended, or the first erasure would have been refused."""
    if not (receipts := await carrying_over.new_receipts(old, db)):
        return 0
    installation = await migrate.installation_of(db)
    assert installation
    subjects = [
        *(
            Subject(customer_id=one_spelling(one.customer_id))
            for one in receipts
            if one.customer_id
        ),
        *(
            Subject(conversation_id=one)
            for one in await carrying_over.erased_conversations(old, db)
        ),
    ]
    made = []
    for subject in subjects:
        by_packs = await erase_in_packs(registry, db, subject)
        made.append((await erasures.remove(db, subject, installation, by_packs)).id)
    await carrying_over.replace_receipts(db, made, receipts)
    return len(receipts)
