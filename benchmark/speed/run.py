#!/usr/bin/env python3
"""Measures BehaviorLock against the baselines in benchmark/SPEED.md, and prints Markdown tables.

Downloads, lockfiles and traces are made once and stay in the work directory. A slow result is no failure, and a
wrong one is.
"""

import argparse
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True

import batch  # noqa: E402
import deep  # noqa: E402
import diffs  # noqa: E402
import reviews  # noqa: E402
import traces  # noqa: E402
from timing import LAUNCHER, ROOT  # noqa: E402


def start(_work, _runs):
    test = ["-Dtest=StartBenchmark", "-Dsurefire.failIfNoSpecifiedTests=false"]
    subprocess.run(["mvn", "-B", "-q", "test", "-pl", "behaviorlock-isolation-bwrap", "-am", *test], cwd=ROOT, check=True)


ROWS = {
    "review": reviews.measure,
    "deep": deep.libraries,
    "growth": deep.growth,
    "diff": diffs.measure,
    "trace": traces.measure,
    "start": start,
    "batch": batch.measure,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; the default is all")
    parser.add_argument("--runs", type=int, default=3, help="how many runs a median is taken of (3)")
    parser.add_argument("--work", type=Path, default=ROOT / "target/speed", help="the work directory (target/speed)")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {unknown.pop()}; choose from {', '.join(ROWS)}")
    if options.runs < 1:
        parser.error("--runs must be 1 or more")
    sys.stdout.reconfigure(line_buffering=True)
    options.work.mkdir(parents=True, exist_ok=True)
    subprocess.run([LAUNCHER, "version"], check=True)
    for name in options.rows or ROWS:
        print(f"\n## {name}\n")
        ROWS[name](options.work.resolve(), options.runs)


if __name__ == "__main__":
    main()
