"""`init`: from an empty folder to a first answer."""

import logging
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli import display
from deskhand.cli.commands.asking import as_object, watch
from deskhand.cli.commands.backends import examined
from deskhand.cli.commands.init import files
from deskhand.cli.commands.init.interview import Interview
from deskhand.cli.commands.init.questions import MODEL, PLACE, SHOP_FILE, try_the_model
from deskhand.cli.commands.syncing import sync_all
from deskhand.cli.options import AsJson
from deskhand.cli.session import Session, open_session
from deskhand.core.errors import InvalidInput
from deskhand.core.model import Json
from deskhand.importing.files import read_text
from deskhand.packs.loading.loader import built_in_packs
from deskhand.packs.loading.plugins import outside_packs
from deskhand.runtime.client import Client
from deskhand.sdk.setup import Answers, Ask, Setup, SetupFile
from deskhand.settings import Settings

logger = logging.getLogger(__name__)

NEW_HOME = "data"
ANSWER_SECONDS = 900

commands = typer.Typer()


# The flags depend on the pack, so they are read, and help is given, only once that is known.
@commands.command(
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def init(ctx: typer.Context) -> None:
    """Set a shop up in this folder: connect it, sync it, check it, and get a first answer."""
    exported = dict(os.environ)  # before .env is read into it
    here = open_session(ctx, "--json" in ctx.args)
    setup = _setup_of(here.settings)
    of_files = [ask for file in (SHOP_FILE, *setup.files) for ask in file.questions]
    questions = [*setup.questions, *MODEL, *of_files, *PLACE]

    def run(overwrite: bool, no_input: bool, as_json: bool, **given: str | None) -> None:
        flags = {name.replace("_", "-"): one for name, one in given.items() if one is not None}
        interview = Interview(questions, flags, is_live=_has_a_terminal() and not no_input)
        texts = _interview(here, interview, setup, overwrite)
        written = _write(here, interview, texts, exported)
        _start(Session(here.hooks, as_json), setup, written, interview.answers)

    command = typer.Typer(rich_markup_mode=None, add_completion=False)
    command.command(help=init.__doc__)(_with_flags(run, questions))
    typer.main.get_command(command).main(
        ctx.args, ctx.command_path, help_option_names=["-h", "--help"]
    )


def _has_a_terminal() -> bool:
    return sys.stdin.isatty()


def _setup_of(settings: Settings) -> Setup:
    """Without the registry, which would refuse the very settings that are to be mended."""
    for pack in (*built_in_packs(), *outside_packs(settings.pack_path)):
        if pack.name == settings.pack:
            return pack.setup or Setup()
    raise InvalidInput(f"There is no pack {settings.pack!r}. Check DESKHAND_PACK.")


def _with_flags(run: Callable[..., None], questions: Sequence[Ask]) -> Callable[..., None]:
    def flag(name: str, meaning: str) -> object:
        return Annotated[bool, typer.Option(name, help=meaning)]

    def option(ask: Ask) -> object:
        also = f" Or set {ask.variable}." if ask.is_secret else ""
        meaning = ask.question + ("" if ask.question.endswith("?") else ".") + also
        return Annotated[str | None, typer.Option(f"--{ask.name}", help=meaning)]

    options = {ask.name.replace("-", "_"): option(ask) for ask in questions}
    switches = {
        "overwrite": flag("--overwrite", "Replace the files that are already here."),
        "no_input": flag("--no-input", "Ask nothing, as when there is no terminal."),
        "as_json": AsJson,
    }
    run.__annotations__ = options | switches
    parameters = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None if name in options else False)
        for name in run.__annotations__
    ]
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return run


def _interview(
    here: Session, interview: Interview, setup: Setup, overwrite: bool
) -> dict[Path, str]:
    """Returns the text of each file that is to be written."""
    for variable in ("DESKHAND_PACK", "DESKHAND_PACK_PATH"):  # a new shell must open the same pack
        if value := os.environ.get(variable):
            interview.keep(variable, value)
    interview.ask_until_it_works(setup.questions, setup.check, drops_the_rest=True)
    interview.ask_until_it_works(MODEL, try_the_model)
    texts = {}
    for file in (SHOP_FILE, *setup.files):
        path = Path(os.environ.get(file.variable) or file.name)
        interview.keep(file.variable, str(path))
        path = path.expanduser()
        interview.recall(file.questions, _earlier_answers(file, path))
        if overwrite or not path.exists() or interview.agrees(f"{path} exists. Replace it?"):
            interview.ask(file.questions)
            texts[path] = file.text(interview.answers)
        elif _would_change(interview, file, path):
            here.console.print(f"Kept {path} as it is. Add --overwrite to replace it.")
    if not files.DOTENV.exists():  # a new shop must not share the demo's database
        interview.answers["home"] = interview.answers["home"] or NEW_HOME
    interview.ask(PLACE)
    return texts


def _earlier_answers(file: SetupFile, path: Path) -> Answers:
    try:
        return file.answers_in(read_text(path)) if path.exists() else {}
    except (InvalidInput, ValueError):  # a broken file can still be replaced
        return {}


def _would_change(interview: Interview, file: SetupFile, path: Path) -> bool:
    if interview.is_live or interview.flags.keys().isdisjoint(ask.name for ask in file.questions):
        return False
    interview.ask(file.questions)
    return file.text(interview.answers) != read_text(path)


def _write(
    here: Session, interview: Interview, texts: dict[Path, str], exported: Mapping[str, str]
) -> list[str]:
    for path, text in texts.items():
        files.write(path, text)
    files.write_dotenv(interview.variables)
    written = [*map(str, texts), str(files.DOTENV)]
    here.console.print(f"Wrote {', '.join(written)}.")
    for variable, value in interview.variables.items():
        if exported.get(variable) and exported[variable] != value:
            logger.warning("Unset %s in your shell, where it overrides .env.", variable)
    return written


def _start(here: Session, setup: Setup, written: Sequence[str], answers: Answers) -> None:
    synced = here.run(lambda client: sync_all(here, client), "up_to_date")
    here.console.line()
    report = examined(here)
    answer = here.run(lambda client: _first_answer(here, client, setup))
    here.emit({"written": written, "synced": synced, **report, "answer": answer})
    here.console.print(f"\n{next_steps(setup, answers)}")
    if not report["ok"]:
        sys.exit(1)


def next_steps(setup: Setup, answers: Answers) -> str:
    use = "run `deskhand chat --customer ID` or `deskhand serve` from here."
    first = setup.still_to_do(answers)
    return f"{first}\nThen {use}" if first else f"Next, {use}"


async def _first_answer(here: Session, client: Client, setup: Setup) -> Json:
    ctx = client.registry[client.settings.pack].context(client.pool)
    text = await setup.first_message(ctx) if setup.first_message else "Hello"
    here.console.print(f"\nA visitor asks: {display.printable(text)}")
    view = await watch(here, client, await client.submit(here.compose(text, None)), ANSWER_SECONDS)
    display.print_reply(here.console, view, client.link_to(view.workflow_id))
    return as_object(view, client)
