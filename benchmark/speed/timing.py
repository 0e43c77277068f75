"""Times whole processes."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = os.environ.get("BEHAVIORLOCK", str(ROOT / "scripts/behaviorlock"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(command, directory, environment=None, exit_codes=(0,)):
    """Returns the wall time, the peak resident size of the largest process, and what was printed."""
    with tempfile.TemporaryFile() as log:
        start = time.monotonic()
        process = subprocess.Popen(command, cwd=directory, env={**os.environ, **(environment or {})}, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        log.seek(0)
        output = log.read().decode(errors="replace")
    if os.waitstatus_to_exitcode(status) not in exit_codes:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{output[-2000:]}")
    return Cost(seconds, usage.ru_maxrss / 1024, output)


def median(costs):
    return statistics.median(cost.seconds for cost in costs)


def header(*names):
    row(*names)
    print("|" + "---|" * len(names))


def row(*cells):
    print("| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |")
