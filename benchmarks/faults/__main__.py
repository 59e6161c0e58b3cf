"""Exits 1 if a promise was broken. The home is then kept, for its logs."""

import argparse
import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.faults.run import run
from tests.support import forget_settings

RESUME_SECONDS = 7


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--conversations", type=int, default=500)
    parser.add_argument("--crashes", type=int, default=16)
    parser.add_argument("--resumes", type=int, default=3, help="worker kills to time")
    parser.add_argument(
        "--without-key",
        dest="honours_keys",
        action="store_false",
        help="take the idempotency key out of the bank's calls; the run must then fail",
    )
    forget_settings()
    home = Path(tempfile.mkdtemp(prefix="deskhand-faults-"))
    found = asyncio.run(run(home, **vars(parser.parse_args())))
    for name, count in found.counts.items():
        print(f"{count:6} {name}")
    for seconds in found.resume_seconds:
        print(f"{seconds:6.1f} s from a worker's death to the reply")
        if seconds > RESUME_SECONDS:
            found.problems.append(f"a request took {seconds:.1f} s to resume")
    if found.problems:
        sys.exit("\n".join([*found.problems, f"Failed. The logs are in {home / 'logs'}."]))
    shutil.rmtree(home)
    print("Every check held.")


if __name__ == "__main__":
    main()
