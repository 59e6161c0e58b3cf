"""`languages`: what the shop can say in each, and a file to translate."""

import sys
from collections import Counter
from typing import Annotated

import typer

from deskhand.cli.options import AsJson, PackName
from deskhand.cli.session import open_session
from deskhand.core.text import known_language, name_of_language
from deskhand.packs.loading import translations
from deskhand.runtime.client import checked_language

commands = typer.Typer()
languages = typer.Typer(help="The languages of replies. Needs no services.", no_args_is_help=True)
commands.add_typer(languages, name="languages")


@languages.command("list")
def list_languages(ctx: typer.Context, pack: PackName = None, as_json: AsJson = False) -> None:
    """Check the language files, and count the phrases that each language has."""
    here = open_session(ctx, as_json)
    phrases = here.registry[pack or here.settings.pack].phrases
    found = Counter(tag for texts in phrases.values() for tag in texts)
    if place := here.settings.languages:  # a file that is not yet filled in is listed too
        found.update({known_language(path.stem): 0 for path in translations.language_files(place)})
    counts = found.most_common()
    here.emit([{"language": tag, "phrases": count, "of": len(phrases)} for tag, count in counts])
    for tag, count in counts:
        here.console.print(f"{tag:<8}{name_of_language(tag):<24}{count} of {len(phrases)}")


@languages.command()
def template(
    ctx: typer.Context,
    language: Annotated[str, typer.Argument(metavar="TAG", help="Such as it or pt-BR.")],
    pack: PackName = None,
) -> None:
    """Print a language file to fill in, with the translations that there already are."""
    here = open_session(ctx)
    name = here.registry[pack or here.settings.pack].pack.name
    packs = {name: agent.phrases for name, agent in here.registry.agents.items()}
    text = translations.template(checked_language(language) or "en", name, packs)
    sys.stdout.buffer.write(f"{text}\n".encode())  # a file, so UTF-8 in any terminal
