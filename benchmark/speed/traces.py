"""Times profile and validate against sha256sum, on the trace of a real build and on one ten times as long."""

import re
import tempfile
from pathlib import Path

import recipe
from timing import LAUNCHER, header, median, peak, row, run

# Offline, one falls back to configure and make, and the other to node-gyp.
PACKAGES = ("optipng-bin@8.1.0", "bcrypt@5.1.1")
BEFORE = "2025-06-01"


def record(work):
    trace = work / "build.strace"
    if not trace.exists():
        with tempfile.TemporaryDirectory(dir=work) as project:
            recipe.install(PACKAGES, BEFORE, Path(project), work)
            recipe.rebuild(Path(project), ("-y", "-s", "1024"))
            Path(project, "trace").rename(trace)
    return trace


def lengthen(trace, target, size):
    """Repeats the build inside its shell, as a loop would, until the file is about that large."""
    with trace.open("rb") as source, target.open("wb") as out:
        shell = source.readline().split()[0]
        source.seek(0)
        fork, end, offset = None, None, 0
        for line in source:
            if line.startswith(shell + b" "):
                fork = offset if fork is None and re.match(rb"\d+ +(vfork|clone3?)\(", line) else fork
                end = offset if b" exit_group(" in line else end
            offset += len(line)
        repeats = max(1, round(size / offset))
        for first, last in [(0, fork), *[(fork, end)] * repeats, (end, offset)]:
            source.seek(first)
            # A child starts with this process's resident size as its peak, so that must stay small.
            for at in range(first, last, 1 << 20):
                out.write(source.read(min(1 << 20, last - at)))


def measure(work, runs):
    recorded = record(work)
    header("Command", "Trace, MB", "Behaviors", "`sha256sum`, s", "Time, s", "Times `sha256sum`", "Peak resident, MB")
    for size in (50e6, 500e6):
        trace = work / f"build-{size / 1e6:.0f}.strace"
        if not trace.exists():
            lengthen(recorded, work / "draft.strace", size)
            (work / "draft.strace").rename(trace)
        sums, costs = [], {"profile": [], "validate": []}
        for _ in range(runs):
            sums.append(run(["sha256sum", trace], work))
            with tempfile.TemporaryDirectory(dir=work) as output:
                options = ["--package", "build@1.0.0", "--trace", trace, "--work", "/work", "--output", "profile.json"]
                costs["profile"].append(run([LAUNCHER, "profile", *options], output))
                costs["validate"].append(run([LAUNCHER, "validate", "--profile", "profile.json"], output))
        behaviors = re.search(r"(\d+) behaviors", costs["profile"][0].output)[1]
        for verb, taken in costs.items():
            row(f"`{verb}`", round(trace.stat().st_size / 1e6), behaviors, median(sums), median(taken), median(taken) / median(sums), peak(taken))
