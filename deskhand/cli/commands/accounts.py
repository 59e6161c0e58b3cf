"""`staff`: accounts for the desk."""

import sys
from typing import Annotated

import typer
from rich.table import Table

from deskhand.cli.desk_address import desk_address
from deskhand.cli.display import printable
from deskhand.cli.options import AsJson
from deskhand.cli.session import Session, open_session
from deskhand.core.staff import Role
from deskhand.db import staff
from deskhand.desk import accounts
from deskhand.runtime.client import Client

commands = typer.Typer()
staff_commands = typer.Typer(help="Accounts for the desk.", no_args_is_help=True)
commands.add_typer(staff_commands, name="staff")

Name = Annotated[str, typer.Argument(metavar="NAME", help="As customers and the record see it.")]


@staff_commands.command()
def add(
    ctx: typer.Context,
    name: Name,
    role: Annotated[Role, typer.Option(help="What they may do.")],
    as_json: AsJson = False,
) -> None:
    """Add an account, and print a one-time link to sign in with."""
    here = open_session(ctx, as_json)
    account = here.run(lambda client: accounts.add(client.pool, name, role))
    here.console.print(printable(f"Added {account.name}, as {role}."))
    _print_link(here, account.name, role=role)


@staff_commands.command("list")
def list_staff(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Show the accounts."""
    here = open_session(ctx, as_json)

    async def read(client: Client) -> tuple[list[staff.Account], list[str]]:
        return await staff.current(client.pool), await staff.removed(client.pool)

    current, removed = here.run(read)
    here.emit(current)
    table = Table("Name", "Role", "Password", box=None)
    for one in current:
        table.add_row(printable(one.name), one.role, "set" if one.password_hash else "none yet")
    if current:
        here.console.print(table)
    if removed:
        here.console.print(printable(f"Removed, or locked by a restore: {', '.join(removed)}."))
        here.console.print("To let one in again: deskhand staff add NAME --role ROLE")
    elif not current:
        here.console.print("There are no accounts. Add one: deskhand staff add")


@staff_commands.command()
def link(ctx: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Print a new one-time link, as for somebody who has forgotten their password."""
    _print_link(open_session(ctx, as_json), name)


@staff_commands.command()
def password(ctx: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Set a password, typed at a prompt or piped in."""
    here = open_session(ctx, as_json)
    if sys.stdin.isatty():
        typed = typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    else:
        typed = sys.stdin.readline().rstrip("\r\n")
    here.emit(here.run(lambda client: accounts.set_password(client.pool, name, typed)))
    here.console.print("The password is set, and earlier sessions have ended.")


@staff_commands.command("role")
def set_role(ctx: typer.Context, name: Name, role: Role, as_json: AsJson = False) -> None:
    """Change somebody's role, at once."""
    here = open_session(ctx, as_json)
    account = here.run(lambda client: accounts.set_role(client.pool, name, role))
    here.emit(account)
    here.console.print(printable(f"{account.name} now has the role {role}."))


@staff_commands.command()
def remove(ctx: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Remove somebody, and end every token in their name at once."""
    here = open_session(ctx, as_json)
    had_account = here.run(lambda client: accounts.remove(client.pool, name))
    here.emit({"name": name, "had_account": had_account})
    done = f"Removed {name}." if had_account else f"{name} had no account: check the spelling."
    here.console.print(printable(f"{done} No token in that name works now."))


def _print_link(here: Session, name: str, **more: str) -> None:
    secret = here.run(lambda client: accounts.new_link(client.pool, name))
    address = f"{desk_address(here.settings)}/inbox#link={secret}"
    here.emit({"name": name, **more, "link": address})
    here.console.print(
        "This link signs them in once, within 24 hours, while `deskhand serve` runs:"
    )
    here.console.print(address, soft_wrap=True)
