"""Times each depth of review of the project in benchmark/review against npm ci, both with empty caches."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import LAUNCHER, ROOT, header, median, peak, row, run

DEPTHS = {"`review --phase lifecycle`": ["--phase", "lifecycle"], "`review --phase all`": ["--phase", "all"], "`review`": []}
AGAIN = "`review` again"


def lockfiles(work):
    directory = work / "lockfiles"
    if not (directory / "head/berry/yarn.lock").exists():
        subprocess.run([ROOT / "benchmark/review/lockfiles.sh", directory], check=True, stdout=sys.stderr)
    return directory


def npm_ci(project, scratch):
    for name in ("package.json", "package-lock.json"):
        shutil.copy(project / "head/npm" / name, scratch)
    return run(["npm", "ci", "--ignore-scripts", "--no-audit", "--cache", scratch / "cache"], scratch)


def review(project, options, scratch):
    sides = [word for side in ("base", "head") for word in (f"--{side}", project / side / "npm/package-lock.json")]
    command = [LAUNCHER, "review", *sides, *options, "--format", "json", "--output", "report.json"]
    cost = run(command, scratch, {"XDG_CACHE_HOME": str(scratch / "cache")}, (0, 1))
    return cost, json.loads((scratch / "report.json").read_text())


def observed(report):
    return [package for package in report["packages"] if package["status"] == "observed"]


def measure(work, runs):
    project = lockfiles(work)
    installs, costs, reports = [], {name: [] for name in [*DEPTHS, AGAIN]}, {}
    for _ in range(runs):
        with tempfile.TemporaryDirectory(dir=work) as scratch:
            installs.append(npm_ci(project, Path(scratch)))
        for depth, options in DEPTHS.items():
            with tempfile.TemporaryDirectory(dir=work) as scratch:
                for name in [depth] if options else [depth, AGAIN]:
                    cost, reports[name] = review(project, options, Path(scratch))
                    costs[name].append(cost)
        if repeated := [package["name"] for package in observed(reports[AGAIN]) if not package["cached"]]:
            sys.exit(f"the second run observed {repeated} again")
    header("Command", "Observed", "Time, s", "Of `npm ci`", "Processor, s", "JVM resident, MB")
    row("`npm ci --ignore-scripts`", "", median(installs), "", median(installs, "processor_seconds"), "")
    for name, taken in costs.items():
        times = median(taken), median(taken) / median(installs), median(taken, "processor_seconds")
        row(name, len(observed(reports[name])), *times, peak(taken, "own_megabytes"))
