"""Exits 1 if a promise was broken. That installation's home is then kept, for its logs."""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path

import pytest

from benchmarks.faults.run import BACKENDS, staged
from benchmarks.faults.upgrade.run import run as run_upgrade
from tests.support import forget_settings

RESUME_SECONDS = 7
CONVERSATIONS_A_CRASH = 30
SHARES = {"bank": 2, "shopify": 1, "woocommerce": 1}
STORIES_SHOWN = 3


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--conversations", type=int, default=500)
    parser.add_argument("--crashes", type=int, help="by default, one for 30 conversations")
    parser.add_argument("--resumes", type=int, default=3, help="worker kills to time")
    parser.add_argument("--backends", nargs="+", choices=BACKENDS, default=BACKENDS)
    parser.add_argument(
        "--upgrade",
        choices=("too", "only", "no"),
        default="too",
        help="the rolling upgrade from the last release",
    )
    parser.add_argument(
        "--without-key",
        dest="honours_keys",
        action="store_false",
        help="take the idempotency key out of the bank's calls; the run must then fail",
    )
    options = parser.parse_args()
    if options.crashes is None:
        options.crashes = options.conversations // CONVERSATIONS_A_CRASH
    return options


def share_of(total, backend, backends):
    """The shares add up to the total."""
    weights = [SHARES[one] for one in backends]
    before = sum(weights[: backends.index(backend)])
    return total * (before + SHARES[backend]) // sum(weights) - total * before // sum(weights)


async def play(home, backend, options):
    if backend == "upgrade":
        return await run_upgrade(home, options.seed)
    totals = options.conversations, options.crashes
    conversations, crashes = (share_of(total, backend, options.backends) for total in totals)
    resumes = options.resumes if backend == "bank" else 0  # they need its carrier
    async with staged(home, options.seed, backend, honours_keys=options.honours_keys) as stage:
        return await stage.play(conversations, crashes, resumes)


def holds(backend, options):
    home, began = Path(tempfile.mkdtemp(prefix=f"deskhand-faults-{backend}-")), time.monotonic()
    print(f"Seed {options.seed}, {backend}, in {home}", flush=True)
    found = asyncio.run(play(home, backend, options))
    for name, count in found.counts.items():
        print(f"{count:6} {name}")
    for seconds in found.resume_seconds:
        print(f"{seconds:6.1f} s from a worker's death to the reply")
        if seconds > RESUME_SECONDS:
            found.problems.append(f"a request took {seconds:.1f} s to resume")
    print(f"{time.monotonic() - began:6.0f} s in all\n")
    if found.problems:
        report(found, home / "logs")
    else:
        shutil.rmtree(home)
    return not found.problems


def report(found, logs):
    (logs / "stories.txt").write_text("\n\n".join(found.stories.values()), "utf-8")
    print(*found.stories_behind_problems()[:STORIES_SHOWN], sep="\n\n")
    print(*(f"FAILED: {problem}" for problem in found.problems), sep="\n")
    print(f"The logs, and every order's story, are in {logs}.\n")


def main():
    options = parse_options()
    forget_settings()
    parts = {"too": [*options.backends, "upgrade"], "only": ["upgrade"], "no": options.backends}
    try:
        failed = [part for part in parts[options.upgrade] if not holds(part, options)]
    except pytest.skip.Exception as lack:  # the tests' servers say so of Dovecot, npm and git
        sys.exit(lack.msg)
    if failed:
        sys.exit(f"Failed with {' and '.join(failed)}.")
    print("Every check held.")


if __name__ == "__main__":
    main()
