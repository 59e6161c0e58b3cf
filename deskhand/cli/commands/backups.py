"""`backup` and `restore`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.display import printable
from deskhand.cli.options import AsJson
from deskhand.cli.session import open_session
from deskhand.core.errors import DeskhandError
from deskhand.ops import backups

commands = typer.Typer()

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]


@commands.command()
def backup(ctx: typer.Context, file: File, as_json: AsJson = False) -> None:
    """Save the installation's data to a file, while it runs."""
    here = open_session(ctx, as_json)
    if not (here.settings.database_url or here.services.postgres.exists):
        raise DeskhandError(backups.NOTHING_TO_BACK_UP)
    with here.services.database() as url:
        label = asyncio.run(backups.back_up(here.settings, url, file))
    here.emit({"file": str(file), "made_at": label.made_at, "bytes": file.stat().st_size})
    here.console.print(printable(f"Saved {file}."), soft_wrap=True)
    here.console.print(
        "It holds secrets and customers' words, so keep it private.\n"
        "It does not hold .env, or your policy, skills and other files."
    )


@commands.command()
def restore(ctx: typer.Context, file: File, as_json: AsJson = False) -> None:
    """Restore a backup into a new home, or an empty database."""
    here = open_session(ctx, as_json)
    packs = here.registry.migrations
    label = backups.check(file, packs)
    with here.services.database() as url:
        found = asyncio.run(backups.restore(here.settings, url, file, label, packs))
    here.emit({"made_at": label.made_at, **dict(found)})
    lines = [
        f"Restored the backup of {label.made_at.astimezone(here.settings.timezone):%F %T %Z}.",
        f"  Conversations: {found.conversations:,}",
        f"  Open actions: {found.open_actions:,}",
        f"  Unanswered messages: {found.unanswered_messages:,}",
        f"  Staff: {', '.join(found.staff) or 'no accounts'}",
        "",
        "Staff who were removed since then are back, and so are customers who were erased.",
        "Remove and erase them again. Make sure that the old installation has stopped for good,",
        "then run `deskhand up`.",
    ]
    for line in lines:
        here.console.print(printable(line), soft_wrap=True)
