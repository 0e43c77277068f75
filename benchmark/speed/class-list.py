#!/usr/bin/env python3
"""Writes the launcher's list of classes to archive, from what the common commands load. Run it with JDK 17.

A list that has fallen behind the code costs start-up time and nothing else.
"""

import re
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

from timing import LAUNCHER, ROOT, run  # noqa: E402

PAIR = ["esbuild@0.21.4", "esbuild@0.21.5", "--before", "2025-06-01", "--phase", "lifecycle"]
INERT = [ROOT / "benchmark/inert/baseline", ROOT / "benchmark/inert/nx"]
LOCKFILE = ROOT / "behaviorlock-npm-lockfile/src/test/resources/dev/behaviorlock/npm/lockfile/npm-11/package-lock.json"
COMMANDS = [
    ["diff", *PAIR],
    ["diff", *PAIR, "--format", "json"],
    ["diff", "swagger-ui-dist@5.17.14", "swagger-ui-dist@5.18.0", "--before", "2025-06-01", "--phase", "lifecycle"],
    ["diff", *INERT],
    ["diff", *INERT, "--phase", "all", "--keep", "."],
    ["diff", "axios@1.7.7", "axios@1.7.9", "--before", "2025-03-01"],
    ["compare", "--baseline", "baseline.profile.json", "--candidate", "candidate.profile.json", "--format", "markdown"],
    ["profile", "--package", "demo@1.0.0", "--trace", ROOT / "benchmark/demo/new.strace", "--output", "demo.json"],
    ["validate", "--profile", "demo.json"],
    ["review", "--base", LOCKFILE, "--head", LOCKFILE, "--format", "sarif"],
]


def main():
    entries = set()
    with tempfile.TemporaryDirectory() as scratch:
        environment = {
            "XDG_CACHE_HOME": scratch,
            "BEHAVIORLOCK_CLASS_ARCHIVE": "off",
            "BEHAVIORLOCK_JAVA_OPTS": "-XX:DumpLoadedClassList=loaded",
        }
        for command in COMMANDS:
            run([LAUNCHER, *command], scratch, environment, (0, 1))
            entries |= {re.sub(r" id: \d+$", "", line) for line in Path(scratch, "loaded").read_text().splitlines()}
    # Proxies are made at run time and have no file. A lambda must follow the class that holds it.
    kept = sorted((entry for entry in entries if not re.match(r"#|jdk/proxy|.*\$Proxy\d", entry)), key=lambda entry: (entry[0] == "@", entry))
    target = ROOT / "behaviorlock-cli/src/main/dist/jvm/classes.txt"
    target.write_text("".join(f"{line}\n" for line in ["# Written by benchmark/speed/class-list.py.", *kept]))


if __name__ == "__main__":
    main()
