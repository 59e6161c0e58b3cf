"""`import`: showing its progress and its report."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console

from deskhand.cli.options import AsJson
from deskhand.cli.session import open_session
from deskhand.core.errors import InvalidInput
from deskhand.core.sites import Site
from deskhand.importing.job import Job, Report
from deskhand.importing.numbers import currencies_for
from deskhand.knowledge.crawling.addresses import given_address, is_address
from deskhand.ops.daily import schedule_jobs
from deskhand.ops.data_import import KNOWLEDGE, importer_for, run_import, write_templates
from deskhand.ops.site_import import import_site
from deskhand.runtime.client import Client

_PROBLEMS_SHOWN = 20
_SECONDS_BETWEEN_LINES = 5

commands = typer.Typer()


@commands.command("import")
def import_file(
    ctx: typer.Context,
    kind: Annotated[
        str,
        typer.Argument(help="products, orders, customers, knowledge, workshop, listings or rates."),
    ],
    file: Annotated[
        str,
        typer.Argument(help="CSV, TSV or xlsx; a workshop's folder; for knowledge, also a URL."),
    ],
    currency: Annotated[
        str | None, typer.Option(metavar="CODE", help="For prices that name none.")
    ] = None,
    platform: Annotated[
        str | None, typer.Option(metavar="NAME", help="The marketplace that listings are from.")
    ] = None,
    dates: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, typer.Option(help="How to read 03/04/2026.")
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None, typer.Option(help="The decimal mark, to read 1.234.")
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=HEADING", help="Your heading for one of our columns."),
    ] = None,
    status: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD=STATUS", help="What one of your order statuses means."),
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="HEADING", help="A column to leave unread.")
    ] = None,
    pack: Annotated[
        str | None, typer.Option(metavar="NAME", help="The pack that knowledge is for.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")] = False,
    templates: Annotated[
        bool, typer.Option("--templates", help="Write empty files to fill in, and import nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Import your own data. A second import updates the first."""
    here = open_session(ctx, as_json)
    job = Job(
        Path(file),
        currency=_currency_code(currency),
        platform=platform,
        dates=dates,
        decimal=None if decimal is None else "." if decimal == "point" else ",",
        columns=_column_map(column or []),
        ignored=ignore or [],
        statuses=_status_map(status or [], kind),
    )
    pack = pack or here.settings.pack
    owner, _ = importer_for(
        here.registry, kind, pack
    )  # a wrong kind is named before services start
    if templates:
        written = write_templates(owner, kind, job.path)
        here.emit({"written": list(map(str, written))})
        told = "\n".join(f"Wrote {path}" for path in written)
        here.console.print(told or f"{file} has all the files already.", soft_wrap=True)
        return
    site = None
    if kind == KNOWLEDGE and is_address(file):
        site = Site(pack=pack, url=str(given_address(file)))
    elif not job.path.exists():
        or_site = " For a web site, begin its address with https://." if kind == KNOWLEDGE else ""
        raise InvalidInput(f"There is no {file}. Check the path.{or_site}")

    async def load(client: Client) -> Report:
        if site:
            return await import_site(client, site, progress, dry_run=dry_run)
        agent, importer = importer_for(client.registry, kind, pack)
        zoned = replace(job, progress=progress, zone=client.settings.timezone)
        report = await run_import(client.pool, agent, importer, zoned, dry_run=dry_run)
        if agent.pack.daily and not dry_run:
            await schedule_jobs(client)
        return report

    with _progress() as progress:
        report = here.run(load)
    here.emit(report)
    for line in _lines(kind, report):
        here.console.print(line, soft_wrap=True)
    if report.problems and not report.imported:
        print("Error: nothing could be imported. Correct the problems listed.", file=sys.stderr)
        sys.exit(2)


def _currency_code(given: str | None) -> str | None:
    meant = currencies_for(given) if given else None
    if given and (not meant or len(meant) > 1):
        raise InvalidInput(f"--currency {given} is not a currency's code. Write one such as USD.")
    return meant[0] if meant else None


def _column_map(pairs: Sequence[str]) -> dict[str, str]:
    columns = {name.strip().lower(): rest for name, _, rest in (p.partition("=") for p in pairs)}
    if not all(columns.values()):
        raise InvalidInput("--column takes NAME=HEADING, such as --column price=Preis.")
    return columns


def _status_map(pairs: Sequence[str], kind: str) -> dict[str, str]:
    if pairs and kind != "orders":
        raise InvalidInput("--status is only for an import of orders.")
    statuses = {word.strip(): ours for word, _, ours in (p.rpartition("=") for p in pairs)}
    if not all(statuses):
        raise InvalidInput('--status takes WORD=STATUS, such as --status "On hold=unpaid".')
    return statuses


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """On standard error: a spinner at a terminal, and a line now and then in a log."""
    console = Console(stderr=True, markup=False, highlight=False)
    last_line = time.monotonic()

    def log(doing: str) -> None:
        nonlocal last_line
        if time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            console.print(doing)

    if console.is_terminal:
        with console.status("Importing") as status:
            yield status.update
    else:
        yield log


def _lines(kind: str, report: Report) -> Iterator[str]:
    done = "A dry run would import" if report.dry_run else "Imported"
    source = f", read as {report.format}" if report.format else ""
    yield f"{done} {kind}: {report.imported:,}{source}."
    if report.dry_run and report.notes:
        yield "Nothing was changed. The real import would report:"
    yield from report.notes
    if count := len(report.problems) + report.more_problems:
        yield f"Problems: {count:,}"
    for problem in report.problems[:_PROBLEMS_SHOWN]:
        yield f"  Row {problem.row}, {problem.message}" if problem.row else f"  {problem.message}"
    if count > _PROBLEMS_SHOWN:
        yield f"  and {count - _PROBLEMS_SHOWN:,} more; --json lists {len(report.problems):,}."
