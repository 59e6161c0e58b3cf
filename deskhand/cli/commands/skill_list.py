"""`skills`."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from deskhand.cli.display import printable
from deskhand.cli.options import AsJson
from deskhand.cli.session import open_session
from deskhand.core.model import Json
from deskhand.core.text import clean, clean_json
from deskhand.packs.loading.loader import PackLoader
from deskhand.packs.loading.skills import Loaded

commands = typer.Typer()


@commands.command()
def skills(
    ctx: typer.Context,
    folder: Annotated[Path | None, typer.Argument(help="In place of DESKHAND_SKILLS.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the skills and check them. Needs no services."""
    here = open_session(ctx, as_json)
    folder = folder.expanduser().resolve() if folder else here.settings.skills
    found = PackLoader(here.settings).survey(folder, strict=True)
    table = Table(box=None, pad_edge=False)
    for heading in ("Name", "Pack", "Mode", "Tools", "From"):
        table.add_column(heading, overflow="fold", no_wrap=heading == "Name")
    for one in found.loaded:
        skill = one.skill
        row = (skill.name, skill.pack, skill.mode, ", ".join(skill.tools), _origin(one, folder))
        table.add_row(*map(printable, row))
    here.console.print(table)
    if folder and not found.mistakes:
        own = sum(one.path.is_relative_to(folder) for one in found.loaded)
        here.console.print(f"\nSkills in {folder}: {own}. No mistakes.", soft_wrap=True)
    problems = [{**vars(mistake), "file": str(mistake.file)} for mistake in found.mistakes]
    report = {"skills": [_as_object(one) for one in found.loaded], "problems": problems}
    here.emit(clean_json(report | ({"error": found.complaint} if problems else {})))
    if problems:
        print(f"Error: {printable(clean(found.complaint))}", file=sys.stderr)
        sys.exit(2)


def _origin(one: Loaded, folder: Path | None) -> str:
    if one.is_built_in:
        return "built in"
    path = one.path.relative_to(folder) if folder and folder in one.path.parents else one.path
    return f"{path} (replaces the built-in)" if one.replaces_built_in else str(path)


def _as_object(one: Loaded) -> Json:
    return {
        **one.skill.model_dump(include={"name", "description", "pack", "tools"}),
        "mode": one.skill.mode,
        "path": str(one.path),
        "built_in": one.is_built_in,
        "replaces_built_in": one.replaces_built_in,
    }
