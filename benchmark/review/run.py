#!/usr/bin/env python3
"""Reviews the update that lockfiles.sh made from each kind of lockfile, and times it against npm ci.

Usage: run.py DIR [RUNS [KIND...]]

It fails unless every kind gives the same findings from one cache, within a heap of 256 MB, and a second run observes
nothing. Runs with empty caches may differ where a script races its own time-out; that is printed.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KINDS = {"npm": "package-lock.json", "pnpm": "pnpm-lock.yaml", "yarn": "yarn.lock", "berry": "yarn.lock", "bun": "bun.lock"}
LAUNCHER = os.environ.get("BEHAVIORLOCK", str(Path(__file__).resolve().parents[2] / "scripts/behaviorlock"))


def measure(command, directory, environment, exit_codes):
    """Returns the wall seconds, the processor seconds, and the peak resident megabytes of the largest process."""
    start = time.monotonic()
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, cwd=directory, env={**os.environ, **environment}, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in exit_codes:
            log.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{log.read().decode(errors='replace')[-2000:]}")
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def review(root, kind, scratch):
    output = scratch / "report.json"
    command = [LAUNCHER, "review", "--phase", "lifecycle", "--format", "json", "--output", str(output)]
    for side in ("base", "head"):
        command += [f"--{side}", str(root / side / kind / KINDS[kind])]
    environment = {"XDG_CACHE_HOME": str(scratch / "cache"), "BEHAVIORLOCK_JAVA_OPTS": "-Xmx256m"}
    return measure(command, scratch, environment, (0, 1)), json.loads(output.read_text())


def npm_ci(root, scratch):
    for name in ("package.json", "package-lock.json"):
        shutil.copy(root / "head/npm" / name, scratch)
    return measure(["npm", "ci", "--ignore-scripts", "--no-audit", "--cache", str(scratch / "cache")], scratch, {}, (0,))


def findings(report):
    fields = ("package", "type", "operation", "target", "arguments")
    return {json.dumps([added["ruleId"]] + [added["behavior"].get(field) for field in fields]) for added in report["added"]}


def main():
    root = Path(sys.argv[1]).resolve()
    runs = int(sys.argv[2]) if len(sys.argv) > 2 else 3
    kinds = [kind for kind in KINDS if kind == "npm" or kind in (sys.argv[3:] or KINDS)]
    subprocess.run([LAUNCHER, "version"], check=True)
    installs, first, second, reports = [], {kind: [] for kind in kinds}, {kind: [] for kind in kinds}, {}
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as scratch:
            installs.append(npm_ci(root, Path(scratch)))
        for kind in kinds:
            with tempfile.TemporaryDirectory() as scratch:
                cost, reports[kind] = review(root, kind, Path(scratch))
                first[kind].append(cost)
                cost, again = review(root, kind, Path(scratch))
                second[kind].append(cost)
            if findings(again) != findings(reports[kind]):
                sys.exit(f"the second run of {kind} gave other findings")
            if differences := findings(again) ^ findings(reports["npm"]):
                owners = sorted({json.loads(finding)[1] for finding in differences})
                print(f"observed separately, {kind} and npm differ in {len(differences)} findings of {owners}")
            repeated = [row["name"] for row in again["packages"] if row["status"] == "observed" and not row["cached"]]
            if repeated:
                sys.exit(f"the second run of {kind} observed {repeated} again")

    with tempfile.TemporaryDirectory() as scratch:
        shared = {kind: findings(review(root, kind, Path(scratch))[1]) for kind in kinds if len(kinds) > 1}
    for kind, found in shared.items():
        if found != shared["npm"]:
            sys.exit(f"{kind} and npm differ in: {sorted(found ^ shared['npm'])}")

    def median(costs, column):
        return statistics.median(cost[column] for cost in costs)

    print(f"npm ci: {median(installs, 0):.1f} s, {median(installs, 1):.1f} processor seconds")
    print("| Lockfile | Accounted for | Observed | Findings | Empty caches | Of `npm ci` | Processor | Second run | Peak resident |")
    print("|---|---|---|---|---|---|---|---|---|")
    for kind, report in reports.items():
        observed = sum(row["status"] == "observed" for row in report["packages"])
        wall = median(first[kind], 0)
        print(
            f"| {kind} | {len(report['packages'])} | {observed} | {len(report['added'])} | {wall:.1f} s "
            f"| {wall / median(installs, 0):.2f} | {median(first[kind], 1):.1f} s | {median(second[kind], 0):.1f} s "
            f"| {max(cost[2] for cost in first[kind]):.0f} MB |"
        )


if __name__ == "__main__":
    main()
