"""Runs 1,000 pairs through batch, kills it once, resumes it, and fails if a result is wrong or anything grows."""

import collections
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import registry
from timing import LAUNCHER, header, row

PAIRS = 1000
KILL_AT = 200
STAGE = 200


class Sample(NamedTuple):
    done: int
    resident_megabytes: int
    descriptors: int
    threads: int
    disk_megabytes: float


def sample(pid, scratch):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    descriptors = len(os.listdir(f"/proc/{pid}/fd"))
    blocks = subprocess.run(["du", "-sk", "cache", "tmp"], cwd=scratch, capture_output=True, text=True).stdout.split()[::2]
    done = (scratch / "results.jsonl").read_bytes().count(b"\n")
    return Sample(done, int(status["VmRSS"].split()[0]) // 1024, descriptors, int(status["Threads"]), sum(map(int, blocks)) / 1024)


def watch(scratch, server, kill_at):
    environment = {name: value for name, value in os.environ.items() if not name.lower().startswith("npm_")}
    environment |= {
        "HOME": str(scratch),
        "XDG_CACHE_HOME": str(scratch / "cache"),
        "npm_config_registry": server.url,
        "no_proxy": "127.0.0.1",
        "BEHAVIORLOCK_JAVA_OPTS": f"-Djava.io.tmpdir={scratch / 'tmp'}",
    }
    command = [LAUNCHER, "batch", "pairs.tsv", "--phase", "lifecycle", "--output", "results.jsonl", "--cache-growth", "1MiB", "--quiet"]
    process = subprocess.Popen(command, cwd=scratch, env=environment, stdout=sys.stderr)
    samples = []
    try:
        while process.poll() is None and not (samples and samples[-1].done >= kill_at):
            time.sleep(0.5)
            try:
                samples.append(sample(process.pid, scratch))
            except (FileNotFoundError, KeyError):
                pass  # It has not opened its output yet, or has just ended.
    finally:
        process.kill()
    return samples, process.wait()


def check_results(output, kept):
    results = [json.loads(line) for line in output.splitlines()]
    if not output.startswith(kept):
        sys.exit("the lines from before the kill were not kept")
    if collections.Counter(result["old"] for result in results) != {f"p{number}@1.0.0": 1 for number in range(PAIRS)}:
        sys.exit("a pair was lost or repeated")
    for result in results:
        expected = registry.gains_script(int(result["old"][1:].split("@")[0]))
        if result["status"] != "complete" or any(added["ruleId"] == "BL700" for added in result["added"]) != expected:
            sys.exit(f"a wrong result: {json.dumps(result)[:2000]}")


def measure(work, _runs):
    server = registry.start()
    with tempfile.TemporaryDirectory(dir=work) as directory:
        scratch = Path(directory)
        (scratch / "tmp").mkdir()
        (scratch / "pairs.tsv").write_text("".join(f"p{number}@1.0.0\tp{number}@1.0.1\n" for number in range(PAIRS)))
        start = time.monotonic()
        before, killed = watch(scratch, server, KILL_AT)
        kept = (scratch / "results.jsonl").read_bytes().rpartition(b"\n")[0]
        after, ended = watch(scratch, server, PAIRS + 1)
        seconds = time.monotonic() - start
        if (killed, ended) != (-9, 1):
            sys.exit(f"the two runs ended with {killed} and {ended}")
        check_results((scratch / "results.jsonl").read_bytes(), kept)
    server.shutdown()

    header("Pairs done", "Peak resident, MB", "Descriptors", "Threads", "Cache and temporary files, MB")
    peaks = []
    for first in range(0, PAIRS, STAGE):
        peaks.append(Sample(*map(max, zip(*(taken for taken in before + after if first < taken.done <= first + STAGE)))))
        row(f"{first + 1} to {first + STAGE}", *peaks[-1][1:])
    print(f"\n{PAIRS} pairs in {seconds:.0f} s, with one kill; none lost or repeated")
    # The resumed process has warmed up by the middle stage.
    for name, middle, last in list(zip(Sample._fields, peaks[2], peaks[-1]))[1:]:
        if last > 1.5 * middle:
            sys.exit(f"{name} grew from {middle} to {last}")
