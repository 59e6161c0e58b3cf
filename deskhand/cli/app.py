"""The list of commands. Only the module of the one that is run is imported, so `--help` is quick."""

import json
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup
from typer.main import get_group

# Each command's module, and its line in `--help` unless it is hidden.
COMMANDS = {
    "init": (
        "init",
        "Set a shop up in this folder: connect it, sync it, check it, and get a first answer.",
    ),
    "doctor": (
        "backends",
        "Check the services, the model and the connectors, and say what to fix.",
    ),
    "erase": (
        "housekeeping",
        "Erase a customer's conversations, memory and histories for good, or a guest's.",
    ),
    "rebuild": (
        "housekeeping",
        "Derive the conversations, requests and actions again from the event log.",
    ),
    "backup": ("backups", "Save the installation's data to a file, while it runs."),
    "restore": ("backups", "Restore a backup into a new home, or an empty database."),
    "serve": ("serving", "Serve the HTTP API and the pages."),
    "token": ("serving", "Print a bearer token for the HTTP API and the pages."),
    "import": ("importing", "Import your own data."),
    "sync": (
        "syncing",
        "Bring the catalogue and the policy pages up to date from the connected shop.",
    ),
    "up": ("operating", "Start Temporal, Postgres and a worker in the background."),
    "down": ("operating", "Stop the background services."),
    "status": ("operating", "Describe the background services."),
    "watchdog": ("watchdog", None),
    "revive": ("operating", None),
    "demo": ("tour", "Start everything with the demo shop, and take a short tour."),
    "worker": ("operating", "Run a worker in the foreground."),
    "ask": ("asking", "Send one message and print the reply."),
    "chat": ("chat", "Hold a conversation, or resume one."),
    "run": ("asking", "Validate a written plan and run it."),
    "route": ("routing", "Show how a message is routed with no model."),
    "skills": ("skill_list", "List the skills and check them."),
    "trace": ("inspecting", "Show a request as it stands now, with a timeline of its steps."),
    "replay": ("inspecting", "Replay histories against this code; exit 1 on a mismatch."),
    "eval": ("evaluating", "Play cases against a scratch copy of the data, and score them."),
    "save-case": (
        "evaluating",
        "Print a conversation as a case for `eval`, which expects what happened.",
    ),
    "stats": ("evaluating", "Measure live traffic as `eval` measures cases."),
    "policy": ("policy_report", "The shop's policy file."),
    "staff": ("accounts", "Accounts for the desk."),
    "approvals": ("staffing", "The supervisor's queue."),
    "actions": ("backends", "Writes that may or may not have been made."),
    "handoffs": ("staffing", "Conversations that were handed to staff."),
    "drafts": ("drafting", "Replies that the agent has drafted for staff."),
    "preferences": ("staffing", "What customers have said of their tastes."),
    "webhooks": ("housekeeping", "Webhooks that are not yet delivered."),
    "knowledge": ("knowledge", "The addresses that help pages are read from."),
    "languages": ("languages", "The languages of replies."),
    "work": ("working", "What is waited for: returns, tasks, claims and repairs."),
}


def load_command(name: str) -> Any:
    parent = typer.Typer(rich_markup_mode=None)
    parent.add_typer(import_module(f"deskhand.cli.commands.{COMMANDS[name][0]}").commands)
    return get_group(parent).commands[name]


class _LazyGroup(TyperGroup):
    """Lists stand-ins, and swaps in the real command once it is chosen."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, (_, summary) in COMMANDS.items():
            self.commands[name] = TyperCommand(name, help=summary, hidden=summary is None)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        ctx.meta["as_json"] = "--json" in args
        if args[0] in COMMANDS:
            self.commands[args[0]] = load_command(args[0])
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:
            from deskhand.core.errors import message_of  # slow to import

            # Typer passes on pydantic's own text.
            error.message = message_of({"msg": error.message})
            if ctx.meta.get("as_json"):
                typer.echo(json.dumps({"error": error.format_message()}))
            raise


app = typer.Typer(
    name="deskhand",
    cls=_LazyGroup,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version  # slow to import

        typer.echo(f"deskhand {version('deskhand')}")
        raise typer.Exit


@app.callback()
def deskhand(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """A customer-service agent for shops. Try `deskhand demo`."""
