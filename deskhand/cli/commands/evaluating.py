"""`eval`, `save-case` and `stats`."""

import logging
import sys
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from deskhand.cli.display import printable
from deskhand.cli.options import AsJson
from deskhand.cli.session import Session, open_session
from deskhand.core.errors import InvalidInput
from deskhand.evaluation import runner
from deskhand.evaluation.cases import CaseFile, read_cases
from deskhand.evaluation.junit import as_junit
from deskhand.evaluation.measures import Measures
from deskhand.evaluation.recording import record
from deskhand.evaluation.traffic import measure_traffic
from deskhand.evaluation.trial import Trial
from deskhand.runtime.client import Client

_UNPRICED = (
    "unknown: set DESKHAND_PRICE_… for the model, and DESKHAND_PRICE_FALLBACK_… for any fallback"
)

commands = typer.Typer()

OnePack = Annotated[str | None, typer.Option(metavar="NAME", help="Only this pack's.")]


@commands.command("eval")
def evaluate(
    ctx: typer.Context,
    files: Annotated[
        list[Path] | None, typer.Argument(help="Cases, as YAML; the packs' own if left out.")
    ] = None,
    pack: OnePack = None,
    simulated: Annotated[
        bool, typer.Option("--simulated", help="The cases in which a model plays the customer.")
    ] = False,
    sample: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only N cases, evenly spread.")
    ] = None,
    repeat: Annotated[int, typer.Option(metavar="K", min=1, help="Run each case K times.")] = 1,
    threshold: Annotated[
        float, typer.Option(metavar="RATE", min=0, max=1, help="Exit 1 below this success rate.")
    ] = 0.9,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play cases against a scratch copy of the data, and score them."""
    here = open_session(ctx, as_json)
    cases = _chosen(here, files or [], pack, sample, simulated)
    _write(junit, "")  # a wrong path is better known now than after the run
    # A retried activity is no news, and Temporal would print its traceback among the results.
    logging.getLogger("temporalio.activity").setLevel(logging.ERROR)

    async def play(client: Client) -> list[Trial]:
        trials = []
        async for trial in runner.run(client, cases, repeat, here.hooks.working):
            here.console.print(_line(trial), soft_wrap=True)
            trials.append(trial)
        return trials

    report = runner.report_on(here.run(play, "own"), repeat, here.settings)
    _write(junit, as_junit(report.trials))
    here.emit(report)
    if report.total:
        here.console.print("", _report_table(report))
    if fault := _fault_in(report, threshold):
        print(f"Error: {fault}", file=sys.stderr)
        sys.exit(1)


@commands.command()
def save_case(ctx: typer.Context, conversation_id: str) -> None:
    """Print a conversation as a case for `eval`, which expects what happened."""
    here = open_session(ctx)
    print(here.run(lambda client: record(client, conversation_id)), end="")


@commands.command()
def stats(
    ctx: typer.Context,
    days: Annotated[float, typer.Option(min=0, max=36_500, help="How far to look back.")] = 7,
    pack: OnePack = None,
    as_json: AsJson = False,
) -> None:
    """Measure live traffic as `eval` measures cases."""
    here = open_session(ctx, as_json)
    name = pack and here.registry[pack].pack.name
    measures = here.run(lambda client: measure_traffic(client, timedelta(days=days), name))
    here.emit(measures)
    if not measures.total:
        here.console.print(f"No messages in {days:g} days.")
        return
    table, ratings = _table(measures, "messages"), measures.ratings
    if ratings.count:
        table.add_row("Rating", f"{ratings.mean:.1f} of 5 ({ratings.count:,} given)")
    here.console.print(table)


def _chosen(
    here: Session, paths: Sequence[Path], pack: str | None, sample: int | None, simulated: bool
) -> list[CaseFile]:
    if not (pack or paths) and "pack" in here.settings.model_fields_set:
        pack = here.settings.pack
    agents = [here.registry[pack]] if pack else here.registry.agents.values()
    pattern = "cases/simulated/*.yaml" if simulated else "cases/*.yaml"
    own = (path for agent in agents for path in sorted(agent.pack.folder.glob(pattern)))
    files = [read_cases(path, here.registry, here.settings.pack) for path in paths or own]
    cases = [case for file in files for case in file.cases if pack in (None, case.pack)]
    cases = [case for case in cases if case.goal or not simulated]
    if not cases:
        which = ("cases with a goal" if simulated else "cases") + (
            f" for the pack {pack!r}" if pack else ""
        )
        raise InvalidInput(f"There are no {which}. Name a file that has some.")
    [((_, name), uses)] = Counter((case.pack, case.name) for case in cases).most_common(1)
    if uses > 1:  # pass^k and the JUnit report know a case by its name
        raise InvalidInput(f"The name {name!r} is used in {uses} files. Give each case its own.")
    count = min(sample or len(cases), len(cases))
    kept = [cases[place * len(cases) // count] for place in range(count)]
    return [
        file.model_copy(update={"cases": [case for case in file.cases if case in kept]})
        for file in files
    ]


def _fault_in(report: runner.Report, threshold: float) -> str | None:
    if error := next((trial.error for trial in report.trials if trial.error), None):
        return f"{report.errors} of the runs could not be judged. {error}"
    if report.success_rate is None:
        return f"every case was skipped. {report.trials[0].skipped}"
    if report.success_rate < threshold:
        return f"the success rate is {report.success_rate:.1%}, below {threshold:.1%}."
    return None


def _line(trial: Trial) -> Text:
    name = printable(f"{trial.pack}/{trial.case}")
    if trial.skipped:
        return Text.assemble(("- ", "yellow"), name, (f" is skipped. {trial.skipped}", "dim"))
    if not (trial.misses or trial.error):
        return Text.assemble(("✓ ", "green"), name)
    lines = [f"{miss.stage}: {miss.detail}" for miss in trial.misses]
    if trial.error:
        lines.append(trial.error)
    if trial.ending:  # nobody wrote this conversation, so the misses mean little without it
        lines += [*trial.transcript, f"({trial.ending.replace('_', ' ')})"]
    details = indent(printable("\n".join(lines)), "    ")
    return Text.assemble(("✗ ", "red"), name, (f"\n{details}", "dim"))


def _report_table(report: runner.Report) -> Table:
    table = _table(report, "runs")
    table.add_row(f"pass^{report.k}", f"{report.pass_k:.1%}")
    for label, count in (
        ("Customers' tokens", report.customer_tokens),
        ("Skipped", report.skipped),
        ("Not judged", report.errors),
    ):
        if count:
            table.add_row(label, f"{count:,}")
    return table


def _table(measures: Measures, unit: str) -> Table:
    failures = ", ".join(f"{stage} {count}" for stage, count in measures.failures.items() if count)
    table, cost = Table.grid(padding=(0, 2)), measures.cost
    for row in (
        (
            "Success",
            f"{measures.success_rate:.1%} ({measures.succeeded} of {measures.total} {unit})",
        ),
        ("Failures", failures or "none"),
        ("Mean steps", str(measures.mean_steps)),
        ("p95 latency", f"{measures.p95_latency_ms} ms"),
        ("Tokens", f"{measures.tokens:,} in {measures.model_calls:,} model calls"),
        ("Cost", _UNPRICED if cost is None else f"{cost:.4f} {measures.currency}"),
    ):
        table.add_row(*row)
    return table


def _write(path: Path | None, text: str) -> None:
    try:
        if path:
            path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InvalidInput(f"Cannot write {path}: {error.strerror}. Check the path.") from None
