"""Times whole processes."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = os.environ.get("BEHAVIORLOCK", str(ROOT / "scripts/behaviorlock"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    processor_seconds: float = 0.0
    own_megabytes: float = 0.0


def watch_memory(pid, ended, peaks):
    """The kernel reports the peak of the largest process in a tree, which may be a Node. This is that of the first."""
    while not ended.wait(0.1):
        try:
            peaks += map(int, re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()))
        except OSError:
            return


def run(command, directory, environment=None, exit_codes=(0,)):
    """Returns the wall and processor time, the peak resident size of the largest and the first process, and the output."""
    with tempfile.TemporaryFile() as log:
        start = time.monotonic()
        process = subprocess.Popen(command, cwd=directory, env={**os.environ, **(environment or {})}, stdout=log, stderr=log)
        ended, peaks = threading.Event(), [0]
        threading.Thread(target=watch_memory, args=(process.pid, ended, peaks)).start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.monotonic() - start
        finally:
            ended.set()
        log.seek(0)
        output = log.read().decode(errors="replace")
    if os.waitstatus_to_exitcode(status) not in exit_codes:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{output[-2000:]}")
    return Cost(seconds, usage.ru_maxrss / 1024, output, usage.ru_utime + usage.ru_stime, max(peaks) / 1024)


def median(costs, field="seconds"):
    return statistics.median(getattr(cost, field) for cost in costs)


def peak(costs, field="megabytes"):
    return round(max(getattr(cost, field) for cost in costs))


def header(*names):
    row(*names)
    print("|" + "---|" * len(names))


def row(*cells):
    print("| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |")
