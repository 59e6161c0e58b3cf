"""`backup` and `restore`."""

import asyncio
import contextlib
import shlex
from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.display import printable
from deskhand.cli.options import AsJson
from deskhand.cli.session import open_session
from deskhand.core.errors import DeskhandError
from deskhand.ops import backups
from deskhand.ops.backups import old_installation

commands = typer.Typer()

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]
Old = Annotated[
    str | None,
    typer.Option(
        metavar="HOME|URL",
        help="The stopped installation that was backed up. Its later erasures and changes of "
        "staff are kept, and what it has sent is not sent again.",
    ),
]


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
def restore(ctx: typer.Context, file: File, old: Old = None, as_json: AsJson = False) -> None:
    """Restore a backup into a new home, or an empty database."""
    here = open_session(ctx, as_json)
    settings, registry = here.settings, here.registry
    label = backups.check(file, registry.migrations)
    the_old = (
        contextlib.nullcontext()
        if old is None
        else old_installation.database_of(old, settings, here.hooks.worker_script)
    )
    with the_old as old_url, here.services.database() as url:
        found = asyncio.run(backups.restore(settings, registry, url, file, label, old_url))
    warnings = _warnings(found)
    here.emit({"made_at": label.made_at, **dict(found), "warnings": warnings})
    lines = [
        f"Restored the backup of {label.made_at.astimezone(settings.timezone):%F %T %Z}.",
        f"  Conversations: {found.conversations:,}",
        f"  Open actions: {found.open_actions:,}",
        f"  Unanswered messages: {found.unanswered_messages:,}",
        f"  Staff: {', '.join(found.staff) or ('locked out' if found.locked_out else 'no accounts')}",
    ]
    if found.carried_over:
        lines += [
            f"  Erasures made again: {found.carried_over.erasures:,}",
            "Staff accounts are as the old installation left them, and what it sent is marked as sent.",
        ]
    lines += [
        "",
        *warnings,
        "Make sure that the old installation has stopped for good, then run `deskhand up`.",
    ]
    for line in lines:
        here.console.print(printable(line), soft_wrap=True)


def _warnings(found: backups.Restored) -> list[str]:
    warnings = []
    if found.carried_over:
        warnings += [
            f"Action {action_id} is open again, but ended as `{state}` after the backup."
            for action_id, state in found.carried_over.ended_actions.items()
        ]
    else:
        warnings += [
            "Customers who were erased since the backup are back, and nothing here says who they "
            "are. Before you serve, run `deskhand up --no-worker`, then `deskhand erase --customer "
            "ID` for each, from your receipts or their requests. If that names an open action, end "
            "it, run `deskhand up` and erase again.",
            "Every staff session and token has ended. Your own login's new tokens need `iat`. For "
            "anyone who has left, run `deskhand staff remove NAME` again.",
        ]
        if found.locked_out:
            warnings.append(
                "Every staff account is locked, since some may have been removed. Let in those who "
                "still work for you, with the role that they have now. Each gets a sign-in link:"
            )
            warnings += [
                f"  deskhand staff add {shlex.quote(name)} --role {role}"
                for name, role in found.locked_out.items()
            ]
        warnings.append(
            "If you still have the old home or database, restore afresh with --old, which does all that."
        )
    if count := found.replies_in_doubt:
        warnings.append(f"Replies that may have been sent already, and so go to staff: {count:,}.")
    if count := found.held_webhooks:
        warnings.append(
            f"Webhooks that may have been sent already, and so are held: {count:,}. "
            "`deskhand webhooks retry` sends them."
        )
    return warnings
