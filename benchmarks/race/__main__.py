"""Runs the race in a home of its own, prints the figures and writes benchmarks/results.json."""

import argparse
import asyncio
import json
import os
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from rich.console import Console
from rich.table import Table

from benchmarks.race import footprint, resuming
from benchmarks.race.lane import Heat, Lane
from benchmarks.race.mock_model import MockModel
from benchmarks.race.scene import MODEL_SECONDS, ROUTINE, THREE_PARTS, critical_path, model_calls
from deskhand.evaluation.measures import percentile
from deskhand.ops.embedded.services import Services
from deskhand.packs.loading.registry import Registry
from deskhand.runtime.client import connect
from deskhand.settings import Settings
from tests.support import forget_settings

ROOT = Path(__file__).parents[2]
ON_TEMPORAL = ["openai_agents", "pydantic_ai"]
CONTENDERS = ["deskhand", *ON_TEMPORAL, "langgraph", "bare"]
WARM_UP = [Heat(THREE_PARTS, 2), Heat(THREE_PARTS, 32, at_once=8), Heat(ROUTINE, 8, at_once=8)]
HEATS = {
    "alone": Heat(THREE_PARTS, 40),
    "crowd": Heat(THREE_PARTS, 128, at_once=32),
    "routine_crowd": Heat(ROUTINE, 128, at_once=32),
    "slow": Heat(THREE_PARTS, 2, is_slow=True),
    "routine": Heat(ROUTINE, 2, is_slow=True),
}
COMPARED = [
    "overhead_p50_ms",
    "overhead_p95_ms",
    "throughput",
    "history_bytes",
    "history_events",
    "slow_ms",
    "routine_ms",
]


async def race(addresses, rounds):
    """Each round runs every heat for every contender, starting with a different one."""
    results = defaultdict(lambda: defaultdict(list))
    async with MockModel() as model:
        lanes = [Lane(name, addresses, model.url) for name in CONTENDERS]
        try:
            for lane in lanes:
                for heat in WARM_UP:
                    await lane.run(heat)
            for round in range(rounds):
                print(f"Round {round + 1} of {rounds}", flush=True)
                first = round % len(lanes)
                for name, heat in HEATS.items():
                    for lane in lanes[first:] + lanes[:first]:
                        results[lane.name][name].append(await run_checked(lane, heat, model))
        finally:
            for lane in lanes:
                lane.close()
    return {name: figures_of(name, results[name]) for name in CONTENDERS}


async def run_checked(lane, heat, model):
    """A contender that skipped some of the work must not be timed."""
    model.seconds, model.calls = MODEL_SECONDS * heat.is_slow, 0
    times = await lane.run(heat)
    if heat.text == THREE_PARTS:
        assert model.calls == model_calls(lane.name) * heat.requests, lane.name
        assert times.tool_calls == 3 * heat.requests, lane.name
    else:
        assert times.tool_calls == heat.requests, lane.name
    return times


def figures_of(contender, heats):
    def every(heat, what):
        return [value for times in heats[heat] for value in getattr(times, what)]

    def throughput(heat):
        return median(len(times.latencies) / times.seconds for times in heats[heat])

    slow = median(every("slow", "latencies"))
    alone = every("alone", "latencies")
    return {
        "overhead_p50_ms": 1000 * median(alone),
        "overhead_p95_ms": 1000 * percentile(alone, 95),
        "throughput": throughput("crowd"),
        "routine_throughput": throughput("routine_crowd"),
        "history_bytes": median(every("alone", "history_bytes") or [0]),
        "history_events": median(every("alone", "history_events") or [0]),
        "slow_ms": 1000 * slow,
        "over_critical_path_ms": 1000 * (slow - critical_path(contender)),
        "routine_ms": 1000 * median(every("routine", "latencies")),
    }


def ratios_of(figures):
    """Against whichever Temporal peer is better at each, but for the last two."""
    ours, ratios = figures["deskhand"], {}
    for name in COMPARED:
        best = max if name == "throughput" else min
        theirs = best(figures[peer][name] for peer in ON_TEMPORAL)
        ratios[f"{name.removesuffix('_ms')}_ratio"] = ours[name] / theirs
    return {
        **ratios,
        "routine_throughput_ratio": ours["routine_throughput"]
        / figures["langgraph"]["routine_throughput"],
        "critical_path_ratio": ours["slow_ms"] / 1000 / critical_path("deskhand"),
    }


def show(figures, summary):
    table = Table("", *CONTENDERS, box=None)
    for name in figures["deskhand"]:
        table.add_row(name, *(f"{figures[one][name]:.1f}" for one in CONTENDERS))
    Console().print(table, "", *(f"{name}: {value}" for name, value in summary.items()), sep="\n")


async def with_client(settings, addresses, work):
    async with connect(settings, Registry(settings), addresses) as client:
        return await work(client)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--approvals", type=int, default=2000)
    options = parser.parse_args()
    forget_settings()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)  # away from any .env
        os.environ["DESKHAND_HOME"] = str(Path(folder, "home"))
        settings = Settings()
        services = Services(settings, ROOT / "worker.py")
        try:
            addresses = services.start("none")
            asyncio.run(with_client(settings, addresses, lambda client: client.load_demo()))
            figures = asyncio.run(race(addresses, options.rounds))
            summary = {**ratios_of(figures), "help_seconds": footprint.help_seconds()}
            services.start("up_to_date")
            pid, approvals = services.worker.process().pid, options.approvals
            summary["parked_megabytes"] = asyncio.run(
                with_client(
                    settings, addresses, lambda c: footprint.parked_megabytes(c, pid, approvals)
                )
            )
        finally:
            services.stop()
        summary["resume_seconds"] = asyncio.run(resuming.slowest_seconds(Path(folder, "killed")))
    summary = {name: round(value, 3) for name, value in summary.items()}
    show(figures, summary)
    written = {**summary, **vars(options), "contenders": figures}
    (ROOT / "benchmarks" / "results.json").write_text(json.dumps(written, indent=2) + "\n")


if __name__ == "__main__":
    main()
